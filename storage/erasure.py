"""Forgetting a person, and the games of a server that has removed the bot."""

from collections.abc import Iterable

from rules.core.fight import DAY
from storage.database import Database, Statement

DAYS_KEPT = 30


async def forget(database: Database, user_id: int) -> int:
    """Leaves their seats vacant, and returns how many there were."""
    [(seats,)] = await database.read("SELECT count(*) FROM people WHERE user_id = ?", (user_id,))
    vacating = "UPDATE people SET user_id = NULL, is_gm = 0, acting_as = NULL WHERE user_id = ?"
    await database.commit([Statement(vacating, [(user_id,)])])
    await database.scrub()
    return int(seats)


async def servers(database: Database) -> set[int]:
    return {server for (server,) in await database.read("SELECT DISTINCT server_id FROM games")}


async def note_servers(database: Database, now: int, *, gone: Iterable[int] = (), present: Iterable[int] = ()) -> None:
    await database.commit(
        [
            Statement("INSERT OR IGNORE INTO departures VALUES (?, ?)", [(server, now) for server in gone]),
            Statement("DELETE FROM departures WHERE server_id = ?", [(server,) for server in present]),
        ]
    )


async def delete_departed(database: Database, now: int) -> None:
    rows = await database.read("SELECT server_id FROM departures WHERE at <= ?", (now - DAYS_KEPT * DAY,))
    if gone := [tuple(row) for row in rows]:
        await database.commit(
            [Statement(f"DELETE FROM {table} WHERE server_id = ?", gone) for table in ("games", "departures")]
        )
        await database.scrub()
