"""Copying the database while the bot runs, and putting a copy back while it does not."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.database import lock_of, locked
from storage.migrate import UnusableDatabase, version_of

_IDS_SKIPPED = 100_000


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise UnusableDatabase(f"There is no database at {path}.")
    try:
        with closing(sqlite3.connect(path)) as connection:
            if not version_of(connection, str(path)):
                raise UnusableDatabase(f"{path} is empty, and not one of Enfilade's databases.")
            yield connection
    except (sqlite3.Error, OSError) as error:
        raise UnusableDatabase(f"{path} cannot be copied: {error}.") from error


def back_up(database: Path, copy: Path) -> int:
    """Copies the database, as of one moment, to a single file. Returns how many games it holds.

    An existing file is overwritten only if it is empty or an earlier backup.
    """
    if copy.resolve() == database.resolve() or any(Path(f"{copy}{suffix}").exists() for suffix in ("-wal", "-lock")):
        raise UnusableDatabase(f"{copy} is a database that a bot uses: give the backup another name.")
    if copy.exists() and (copy.is_dir() or copy.stat().st_size):
        try:
            with _reading(copy):
                pass
        except UnusableDatabase:
            raise UnusableDatabase(
                f"{copy} is there already, and is not a backup: give this one another name."
            ) from None
    with _reading(database) as connection:
        copy.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=copy.parent) as scratch:
            connection.execute("VACUUM INTO ?", (str(Path(scratch, "copy")),))
            Path(scratch, "copy").replace(copy)
        return _games(connection)


def restore(copy: Path, database: Path) -> int:
    """Puts a backup in the database's place, and returns how many games it holds.

    The old database is kept beside it, with `.replaced` after its name.
    """
    if database.is_dir():
        raise UnusableDatabase(f"{database} is a folder: name the database's own file.")
    with _reading(copy) as source:
        if copy.resolve() == database.resolve() or source.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise UnusableDatabase(f"{copy} is damaged, or is the database itself: choose another backup.")
        with locked(database), TemporaryDirectory(dir=database.parent) as scratch:
            with closing(sqlite3.connect(Path(scratch, "copy"), isolation_level=None)) as restored:
                source.backup(restored)
                # Ids given out since the backup are still on buttons in Discord, so they must not come round again.
                restored.execute("UPDATE games SET last_id = last_id + ?", (_IDS_SKIPPED,))
            games = _games(source)
            source.close()
            _copy_owner_and_mode(Path(scratch, "copy"), database)
            _set_aside(database)
            Path(scratch, "copy").replace(database)
    return games


def _copy_owner_and_mode(restored: Path, database: Path) -> None:
    """Gives the restored file the old one's owner and mode, since root often restores for a bot run by another user."""
    old = (database if database.exists() else database.parent).stat()
    if database.exists():
        restored.chmod(old.st_mode)
    if sys.platform != "win32" and os.geteuid() == 0:
        for file in (restored, lock_of(database)):
            os.chown(file, old.st_uid, old.st_gid)


def _set_aside(database: Path) -> None:
    kept = f"{database}.replaced"
    while Path(kept).exists():
        kept += ".replaced"
    for suffix in ("", "-wal", "-shm"):
        if Path(f"{database}{suffix}").exists():
            Path(f"{database}{suffix}").replace(f"{kept}{suffix}")


def _games(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT count(*) FROM games WHERE channel_id > 0").fetchone()[0])
