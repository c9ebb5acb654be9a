"""Each heavy case through `enfilade run` on loopback, under a 1 GB cap, while another server rolls dice. Needs Linux.

With words as arguments, it plays only the scenes that have a case with one of them in its name.
"""

import asyncio
import os
import re
import resource
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.benchmarks.heavy_cases import LOG_ENTRIES, SCENES, START
from tests.benchmarks.starting import megabytes
from tests.stand_in.service import Discord

BETWEEN_ROLLS, QUIET_SECONDS = 0.05, 0.3
_rollers = count()
"""Each roll has a member of its own, since one member would be refused for flooding."""


class Measured(NamedTuple):
    slowest_roll_ms: float
    cpu_seconds: float
    peak_mb: float
    messages: int

    def __str__(self):
        return "{:5.0f} ms {:6.2f} s {:4.0f} MB {:3} messages".format(*self)


def cpu_seconds(pid):
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def forget_peak_memory(pid):
    Path(f"/proc/{pid}/clear_refs").write_text("5")


async def keep_rolling(discord, channel, waits):
    while True:
        roll = await discord.answered(await discord.send(f"r{next(_rollers) % 50}> /roll expression:3d6", channel))
        assert "🎲" in roll.text, roll.text
        waits.append(roll.waited * 1000)
        await asyncio.sleep(BETWEEN_ROLLS)


async def until_idle(pid):
    """Until it uses no more than the other server's rolls do."""
    while True:
        before = cpu_seconds(pid)
        await asyncio.sleep(QUIET_SECONDS)
        if cpu_seconds(pid) - before < QUIET_SECONDS / 3:
            return


async def carry_out(discord, case, channel):
    seen = len(channel.messages)
    await (discord.skip(60) if case.line == "wait" else discord.play(case.line, channel))
    if case.line == "wait" or "forecast" in case.line:
        await discord.until(lambda: any(case.expected in each.content for each in channel.messages[seen:]))


def bring_deadlines_forward(discord):
    """By the database, since a day of ticks would be timed with the case."""
    with closing(sqlite3.connect(discord.folder / "games.db")) as connection, connection:
        connection.execute("UPDATE timers SET due = 0, deadline = 0")


async def measure(discord, case, other):
    pid, channel = discord.bot.pid, discord.channel
    if case.file:
        (discord.folder / re.search(r"(?:file|background):(\S+)", case.line)[1]).write_bytes(case.file())
    if "/game import" in case.line:
        channel = discord.world.new_channel(discord.guild)
    if case.line == "wait":
        bring_deadlines_forward(discord)
    forget_peak_memory(pid)
    waits, seen, before = [], len(channel.messages), cpu_seconds(pid)
    rolling = asyncio.create_task(keep_rolling(discord, other, waits))
    await carry_out(discord, case, channel)
    await until_idle(pid)
    assert not rolling.done(), rolling.exception()
    rolling.cancel()
    shown = channel.messages[seen:]
    assert any(case.expected in message.content for message in shown), [each.content[:300] for each in shown]
    assert " ERROR " not in discord.bot.log, discord.bot.log
    if "/game export" in case.line:
        for data in (data for message in shown for data in message.files.values()):
            (discord.folder / "exported").write_bytes(data)
    return Measured(max(waits), cpu_seconds(pid) - before, megabytes(pid, "VmHWM"), len(shown))


def lengthen_the_log(discord):
    """With copies of its last entry."""
    with closing(sqlite3.connect(discord.folder / "games.db")) as connection, connection:
        [(game, last)] = connection.execute("SELECT game_id, max(entry) FROM log")
        copying = (
            "SELECT game_id, entry + ?, at, seat, NULL, report, earlier, NULL FROM log WHERE (game_id, entry) = (?, ?)"
        )
        connection.executemany(f"INSERT INTO log {copying}", [(nth + 1, game, last) for nth in range(LOG_ENTRIES)])


async def play(scene):
    with TemporaryDirectory() as folder:
        async with Discord.on_loopback(folder) as discord:
            other = discord.world.new_channel(discord.world.new_guild())
            await discord.start(face=0)
            resource.prlimit(discord.bot.pid, resource.RLIMIT_AS, (2**30, 2**30))
            await discord.play(f"{START}\ngm> /roll expression:3d6", other)
            await discord.play(scene.setting_up)
            if scene.has_long_log:
                lengthen_the_log(discord)
            for name, case in scene.cases.items():
                measured = await measure(discord, case, other)
                print(f"{measured}  {name}", flush=True)
                yield case, measured


async def main(wanted):
    print("The other server's slowest /roll, the CPU of both, peak memory, and messages:")
    scenes = [each for each in SCENES if not wanted or any(word in name for word in wanted for name in each.cases)]
    results = [result for scene in scenes async for result in play(scene)]
    rolls, _, peaks, messages = zip(*(measured for _, measured in results), strict=True)
    cpu = [measured.cpu_seconds for case, measured in results if not case.is_whole_game]
    print(f"Over {len(results)} cases, the slowest /roll took {max(rolls):.0f} ms (median case {median(rolls):.0f} ms)")
    print(f"The most CPU, whole games aside: {max(cpu):.2f} s. Memory: {max(peaks):.0f} MB. Messages: {max(messages)}")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
