"""Erasing a person's id, or a game."""

from collections.abc import Callable

from storage.database import Database, Statement

_BULKY = {"log": "report || ifnull(earlier, '')", "messages": "body", "pictures": "jpeg"}
"""The tables in which one game can take a lot of room, each with the SQL for its large columns."""


async def forget(database: Database, user_id: int) -> int:
    """Erases a user's id from every game, leaving their seats vacant. Returns how many seats they had."""
    [(seats,)] = await database.read("SELECT count(*) FROM people WHERE user_id = ?", (user_id,))
    vacating = "UPDATE people SET user_id = NULL, is_gm = 0, acting_as = NULL WHERE user_id = ?"
    await database.commit([Statement(vacating, [(user_id,)])])
    return int(seats)


async def withdraw(database: Database, game_id: int, wanted: Callable[[], bool] = lambda: True) -> None:
    """Takes a game out of play for good, in one short transaction. `purge` then erases its rows."""
    changes = [
        "UPDATE games SET server_id = 0, channel_id = -id WHERE id = ?",
        "DELETE FROM messages WHERE game_id = ? AND message_id IS NULL",
        *(f"DELETE FROM {table} WHERE game_id = ?" for table in ("links", "timers", "people")),
    ]
    await database.commit([Statement(sql, [(game_id,)]) for sql in changes], wanted)


async def purge(database: Database, game_id: int) -> None:
    """Erases a game if it is in no channel, a part at a time so that other games can write in between."""
    if not await database.read("SELECT 1 FROM games WHERE id = ? AND channel_id < 0", (game_id,)):
        return
    for table, bulk in _BULKY.items():
        sizes = await database.read(f"SELECT rowid, length({bulk}) FROM {table} WHERE game_id = ?", (game_id,))
        await database.commit_in_parts(f"DELETE FROM {table} WHERE rowid = ?", (((row,), size) for row, size in sizes))
    await database.commit([Statement("DELETE FROM games WHERE id = ?", [(game_id,)])])
    await database.scrub()


async def purge_leftovers(database: Database) -> None:
    """Erases the games that the last run left half erased or half imported. It is called at start-up."""
    for (game_id,) in await database.read("SELECT id FROM games WHERE channel_id < 0"):
        await purge(database, game_id)
