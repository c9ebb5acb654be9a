"""What a tick costs when no timer is due, with few games and with many."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from bot.client import Enfilade
from bot.hosting import fair_die
from storage.database import Database, Statement
from storage.timers import games_due


async def tick_with(games):
    now = datetime.now(UTC)
    with TemporaryDirectory() as folder:
        async with Database(Path(folder, "games.db")) as database:
            ids = [(number,) for number in range(games)]
            tomorrow = int(now.timestamp()) + 86_400
            await database.commit(
                [
                    Statement("INSERT INTO games VALUES (?1, ?1, ?1, 'gurps', '{}', '{}', '{}', 0, NULL, 0)", ids),
                    Statement(f"INSERT INTO timers VALUES (?, 'turn', 1, {tomorrow}, {tomorrow}, 86400, 1)", ids),
                ]
            )
            timekeeper, times = Enfilade(database, fair_die, ()).timekeeper, []
            for _ in range(500):
                began = perf_counter()
                await timekeeper.tick(now)
                times.append((perf_counter() - began) * 1000)
            assert await games_due(database, int(now.timestamp())) == []
            assert len(await games_due(database, tomorrow)) == games
    print(f"A tick with {games:,} idle games: median {median(times):.2f} ms")


if __name__ == "__main__":
    for count in (10, 10_000):
        asyncio.run(tick_with(count))
