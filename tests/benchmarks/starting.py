"""From starting Python to identifying on the gateway, and memory then, beside a bare discord.py bot. Needs Linux."""

import asyncio
import re
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.stand_in import RUN_ENFILADE, TOKEN, discord_on_loopback

BARE = f"""
from discord.ext import commands
commands.AutoShardedBot("!", intents=discord.Intents(guilds=True)).run("{TOKEN}")
"""


def megabytes(process="self"):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1024


async def start(discord, code, folder):
    began = perf_counter()
    async with discord.bot(code, folder, PYTHONPYCACHEPREFIX=folder, PYTHONDONTWRITEBYTECODE="") as process:
        await asyncio.wait_for(discord.identified.get(), 60)
        return perf_counter() - began, megabytes(process.pid)


async def main():
    with TemporaryDirectory() as folder:
        async with discord_on_loopback() as discord:
            runs = [
                [*await start(discord, RUN_ENFILADE, folder), *await start(discord, BARE, folder)] for _ in range(21)
            ]
    seconds, memory, bare_seconds, bare_memory = map(median, zip(*runs[1:], strict=True))
    print(f"Start-up: {seconds:.2f} s against {bare_seconds:.2f} s, {seconds / bare_seconds:.2f} times")
    print(f"Memory then: {memory:.0f} MB against {bare_memory:.0f} MB, {memory / bare_memory:.2f} times")


if __name__ == "__main__":
    asyncio.run(main())
