import asyncio
import sqlite3
from contextlib import closing

import pytest

from storage.database import Database, Statement
from storage.migrate import UnusableDatabase


def noting(*names):
    return [Statement("INSERT INTO notes VALUES (?, 'kept')", [(name,)]) for name in names]


async def test_the_file_and_its_folder_are_made_at_first_start_and_kept(tmp_path):
    path = tmp_path / "new" / "games.db"
    async with Database(path) as database:
        await database.commit(noting("a"))
    async with Database(path) as database:
        assert await database.note("a") == "kept"
        assert tuple(*await database.read("PRAGMA journal_mode")) == ("wal",)


async def test_a_failed_write_takes_nothing_of_another_with_it_and_leaves_nothing_of_its_own(tmp_path):
    async with Database(tmp_path / "games.db") as database:
        writes = database.commit(noting("a", "b", "a")), database.commit(noting("c", "d"))
        failed, _ = await asyncio.gather(*writes, return_exceptions=True)
        assert isinstance(failed, sqlite3.IntegrityError)
        assert [await database.note(name) for name in "abcd"] == [None, None, "kept", "kept"]


async def test_a_write_is_finished_even_if_its_caller_is_cancelled(tmp_path):
    async with Database(tmp_path / "games.db") as database:
        writing = asyncio.create_task(database.commit(noting(*"abc")))
        await asyncio.sleep(0)
        writing.cancel()
        await asyncio.sleep(0)
        await database.commit(noting("d"))
        assert [await database.note(name) for name in "abcd"] == ["kept"] * 4


async def test_a_second_bot_is_kept_off_the_file(tmp_path):
    async with Database(tmp_path / "games.db"):
        with pytest.raises(UnusableDatabase, match="Another Enfilade"):
            await Database(tmp_path / "games.db").__aenter__()


@pytest.mark.parametrize(
    ("ours", "change", "named"),
    [(True, "PRAGMA user_version = 999", "newer Enfilade"), (False, "CREATE TABLE recipes (name)", "another program")],
)
async def test_a_newer_or_foreign_file_is_refused_untouched(tmp_path, ours, change, named):
    path = tmp_path / "games.db"
    if ours:
        async with Database(path):
            pass
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(change)
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match=named):
        await Database(path).__aenter__()
    assert path.read_bytes() == before


async def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("Remember the milk. " * 100)
    with pytest.raises(UnusableDatabase, match=r"notes\.txt cannot be opened"):
        await Database(tmp_path / "notes.txt").__aenter__()
