"""Bringing a database up to date. One version number covers the tables and the JSON in them."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from runpy import run_path

_APPLICATION_ID = int.from_bytes(b"Enfl", "big")


class UnusableDatabase(Exception):
    """Its message is one sentence for the person who hosts the bot."""


def migrations() -> list[Path]:
    """The migrations in order. Each is SQL, or Python with a function `migrate(connection)` that must not commit."""
    return sorted(file for file in Path(__file__).with_name("migrations").iterdir() if file.suffix in (".sql", ".py"))


def version_of(connection: sqlite3.Connection, name: str) -> int:
    """The database's version. Refuses another program's database, or one from a newer Enfilade."""
    [(version, application, tables)] = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    )
    if tables and application != _APPLICATION_ID:
        raise UnusableDatabase(f"{name} is another program's database: choose a different file.")
    if version > len(migrations()):
        raise UnusableDatabase(f"{name} was written by a newer Enfilade: upgrade this one to open it.")
    return int(version)


def migrate(path: Path) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = version_of(connection, str(path))
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        run(connection, migrations()[version:])


def run(connection: sqlite3.Connection, files: Iterable[Path]) -> None:
    """Runs each migration in a transaction of its own, which also sets the database's version."""
    for file in files:
        connection.commit()
        with connection:
            if file.suffix == ".sql":
                connection.executescript(f"BEGIN IMMEDIATE; {file.read_text('utf-8')}")
            else:
                connection.execute("BEGIN IMMEDIATE")
                run_path(str(file))["migrate"](connection)
            connection.execute(f"PRAGMA user_version = {int(file.name.partition('_')[0])}")
            connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
