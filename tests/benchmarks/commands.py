"""Whole commands on the simulated server and real SQLite. The two of each pair take turns within one run."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import aiosqlite
from discord import app_commands
from discord.ext import commands

from bot.cogs import COGS
from bot.offline.server import Server
from storage.database import Statement
from tests.benchmarks.timing import summed_up
from tests.conftest import Stage
from tests.scenes import M4

ATTACK = "3 shots at the thug with my M4, 40 yd, aimed 2s"
DICE = [3, 4, 1, 5, 4, 3, *[3] * 20]
"""8 against 11 makes two hits at Rcl 2, the thug's dodge of 12 fails, and each 4d+2 does 14."""
RUNS = 300


class Bare(commands.Cog):
    """The least that a command which keeps anything can do: one durable commit, and a direct reply."""

    connection = None

    @app_commands.command()
    async def bare(self, interaction, description: str):
        await self.connection.execute("INSERT INTO said VALUES (?)", (description,))
        await self.connection.commit()
        await interaction.response.send_message(description)


@asynccontextmanager
async def staged():
    with TemporaryDirectory() as folder:
        async with (
            aiosqlite.connect(Path(folder, "bare.db")) as Bare.connection,
            Server.open(Path(folder, "games.db"), seed=1, cogs=(*COGS, Bare)) as server,
        ):
            await Bare.connection.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE said(a)"
            )
            yield Stage(server)


async def firefight(stage, channel, characters=12):
    """The thug outlasts the run, and the rifle is never empty, so that every attack is a whole one."""
    await stage.play(f"""
        channel {channel}
        gm> /game start system:gurps
        gm> /sheet add name:Ann player:@ann stats:"ST 11, DX 12"
        gm> /sheet add name:Thug stats:"HP 900000, Dodge 8, torso DR 4"
        gm> /sheet add name:Guard count:{characters - 2} stats:"ST 10, DX 11, Dodge 8, torso DR 4, Stealth 11"
        gm> /sheet weapon of:all name:M4 stats:"{M4.replace("30+1", "900000")}"
    """)
    return stage.server.channel


async def to_the_card(server, channel, command="attack"):
    """Milliseconds from the command until the simulator is given its last message."""
    backend, shown = server.env.backend, []
    backend.advance_clock(1)
    server.dice.load(DICE)
    originals = backend.commit_message, backend.edit_message

    def stamped(call):
        return lambda *arguments, **options: (shown.append(perf_counter()), call(*arguments, **options))[1]

    backend.commit_message, backend.edit_message = map(stamped, originals)
    began = perf_counter()
    await server.member("ann").slash(channel, command, description=ATTACK)
    backend.commit_message, backend.edit_message = originals
    [message] = server.transcript.take()
    expected = (
        ("Ann hits Thug twice", "Thug dodges on 8", "= 12, fails", "14 − DR 4 → 10") if command == "attack" else ()
    )
    assert message.to is None, message.text
    assert all(part in message.text for part in expected), message.text
    return (shown[-1] - began) * 1000


async def compare(name, server, ours, theirs):
    pairs = [(await to_the_card(server, *ours), await to_the_card(server, *theirs)) for _ in range(RUNS)]
    one, other = map(median, zip(*pairs[10:], strict=True))
    print(f"{name}: {one:.2f} ms against {other:.2f} ms, {one / other:.2f} times, {one - other:+.2f} ms")
    return one / other


async def lengthen_the_log(server, channel, entries):
    [(game, last)] = await server.database.read(
        "SELECT id, (SELECT max(entry) FROM log WHERE game_id = id) FROM games WHERE channel_id = ?", (channel.id,)
    )
    rows = [(game, last, more) for more in range(1, entries + 1)]
    log = "SELECT game_id, entry + ?3, at, seat, ?3, report, earlier, NULL FROM log WHERE game_id = ?1 AND entry = ?2"
    cards = (
        "SELECT NULL, game_id, entry + ?3, channel_id, body, NULL, 1 FROM messages WHERE game_id = ?1 AND entry = ?2"
    )
    await server.database.commit(
        [Statement(f"INSERT INTO log {log}", rows), Statement(f"INSERT INTO messages {cards}", rows)]
    )
    await server.restart()


async def copy_the_game(server, channel, places):
    """Once for each server and channel, whose id the copy takes."""
    [(game,)] = await server.database.read("SELECT id FROM games WHERE channel_id = ?", (channel.id,))
    rows = [(game, *place) for place in places]
    copies = {
        "games": "?3, ?2, ?3, preset, settings, fight, board, last_id, schedule, summarised FROM games WHERE id = ?1",
        "people": "?3, seat, user_id, is_gm, acting_as, NULL FROM people WHERE game_id = ?1",
        "characters": "?3, id, data FROM characters WHERE game_id = ?1",
        "log": "?3, entry, at, seat, NULL, report, earlier, NULL FROM log WHERE game_id = ?1 AND entry <= 5",
    }
    await server.database.commit(
        [Statement(f"INSERT INTO {table} SELECT {sql}", rows) for table, sql in copies.items()]
    )


async def autocomplete(server, channel):
    times, offered = [], 0
    for typed in [ATTACK[:cut] for cut in range(len(ATTACK))] * 8:
        began = perf_counter()
        offered += len(await server.member("ann").autocomplete(channel, "attack", "description", typed))
        times.append((perf_counter() - began) * 1000)
    assert offered
    print("Autocomplete with 500 characters:", summed_up(times))


async def main():
    async with staged() as stage:
        server = stage.server
        small, long, crowded = [await firefight(stage, *each) for each in (["a"], ["b"], ["c", 500])]
        server.transcript.take()
        alone = await compare("An attack, against a bare command", server, [small], [small, "bare"])
        await compare("With 500 characters, against 12", server, [crowded], [small])
        await autocomplete(server, crowded)
        await to_the_card(server, long)
        await lengthen_the_log(server, long, 100_000)
        await compare("With 100,000 log entries, against a short log", server, [long], [small])
    async with staged() as stage:
        small = await firefight(stage, "a")
        await copy_the_game(stage.server, small, [(number, number) for number in range(1, 10_001)])
        stage.server.transcript.take()
        among = await compare(
            "Among 10,000 other games, against a bare command", stage.server, [small], [small, "bare"]
        )
        print(f"  which is {among / alone:.2f} times what it is with no other games")


if __name__ == "__main__":
    asyncio.run(main())
