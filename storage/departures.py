"""The servers that have removed the bot, whose games are kept for a while in case it comes back."""

from collections.abc import Iterable

from rules.core.base.seconds import DAY
from storage.database import Database, Statement
from storage.erasure import purge, withdraw

DAYS_KEPT = 30


async def servers(database: Database) -> set[int]:
    return {server for (server,) in await database.read("SELECT DISTINCT server_id FROM games WHERE channel_id > 0")}


async def departed(database: Database) -> set[int]:
    return {server for (server,) in await database.read("SELECT server_id FROM departures")}


async def note_servers(database: Database, now: int, *, gone: Iterable[int], back: Iterable[int]) -> None:
    await database.commit(
        [
            Statement("INSERT OR IGNORE INTO departures VALUES (?, ?)", [(each, now) for each in gone]),
            Statement("DELETE FROM departures WHERE server_id = ?", [(each,) for each in back]),
        ]
    )


async def note_play_without_the_bot(database: Database, server_id: int, now: int) -> None:
    """Notes that someone played in a server that the bot is not in, so that its `DAYS_KEPT` start again from now."""
    await database.commit([Statement("INSERT OR REPLACE INTO departures VALUES (?, ?)", [(server_id, now)])])


async def delete_departed(database: Database, now: int) -> None:
    """Erases the games of servers that the bot left `DAYS_KEPT` days ago or more.

    The query is repeated after each game, because someone may play in a server while another game is being erased.
    """
    long_gone, bound = "FROM departures WHERE at <= ?", (now - DAYS_KEPT * DAY,)
    if not await database.read(f"SELECT 1 {long_gone}", bound):
        return
    while due := await database.read(f"SELECT id FROM games WHERE server_id IN (SELECT server_id {long_gone})", bound):
        await withdraw(database, due[0]["id"])
        await purge(database, due[0]["id"])
    await database.commit([Statement(f"DELETE {long_gone}", [bound])])
    await database.scrub()
