"""Backing a database up and restoring it, beside a bot that is running."""

import os
import sqlite3
from contextlib import closing

import pytest

from storage import backups
from storage.database import Database
from storage.migrate import UnusableDatabase

SHOT = 'dice 3 3 3\nann> /attack description:"Bob\'s torso, 2 yd"'


async def test_a_backup_taken_while_the_bot_runs_is_restored_and_played_on(alley, tmp_path):
    await alley.play(SHOT)
    assert backups.back_up(alley.server.database.path, tmp_path / "backups/monday.db") == 1
    await alley.play("gm> /game delete\ngm> [Delete]")
    with pytest.raises(UnusableDatabase, match="stop that one first"):
        backups.restore(tmp_path / "backups/monday.db", alley.server.database.path)

    await alley.server.database.__aexit__()
    backups.restore(tmp_path / "backups/monday.db", alley.server.database.path)
    await alley.server.database.__aenter__()
    # Bob fails to dodge, and 4d+2 does 6.
    assert "Bob HP 34/40" in await alley.public("restart\ndice 6 6 6  1 1 1 1\nbob> [Dodge]")
    with closing(sqlite3.connect(tmp_path / "games.db.replaced")) as replaced:
        assert replaced.execute("SELECT count(*) FROM games").fetchone() == (0,)


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="only root can give a file away")
async def test_a_database_restored_by_root_keeps_its_old_owner(alley, tmp_path):
    backups.back_up(alley.server.database.path, tmp_path / "copy.db")
    (folder := tmp_path / "data").mkdir()
    os.chown(folder, 1234, 1234)
    backups.restore(tmp_path / "copy.db", database := folder / "games.db")
    assert {(file.stat().st_uid, file.stat().st_gid) for file in folder.iterdir()} == {(1234, 1234)}
    os.chown(database, 4321, 4321)
    database.chmod(0o600)
    backups.restore(tmp_path / "copy.db", database)
    assert (database.stat().st_uid, database.stat().st_gid, database.stat().st_mode & 0o777) == (4321, 4321, 0o600)


async def test_a_backup_replaces_only_an_earlier_one(alley, tmp_path):
    database, notes = alley.server.database.path, tmp_path / "notes.txt"
    notes.write_text("Keep me")
    for target in (notes, database, tmp_path):
        with pytest.raises(UnusableDatabase, match="another name"):
            backups.back_up(database, target)
    assert notes.read_text() == "Keep me"
    assert [backups.back_up(database, tmp_path / "copy.db") for _ in range(2)] == [1, 1]
    with pytest.raises(UnusableDatabase, match="There is no database at"):
        backups.back_up(tmp_path / "missing.db", tmp_path / "copy.db")
    with pytest.raises(UnusableDatabase, match="cannot be copied"):
        backups.restore(notes, tmp_path / "new.db")


async def test_a_backup_never_replaces_the_database_of_a_bot_that_is_stopped(alley, tmp_path):
    async with Database(tmp_path / "other.db"):
        pass
    with pytest.raises(UnusableDatabase, match="another name"):
        backups.back_up(alley.server.database.path, tmp_path / "other.db")


async def test_a_backup_is_not_restored_in_place_of_a_folder(alley, tmp_path):
    backups.back_up(alley.server.database.path, tmp_path / "copy.db")
    (folder := tmp_path / "data").mkdir()
    with pytest.raises(UnusableDatabase, match="is a folder"):
        backups.restore(tmp_path / "copy.db", folder)
    assert folder.is_dir()
