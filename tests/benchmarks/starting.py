"""From starting Python to identifying on the gateway, and memory then, beside a bare discord.py bot. Needs Linux."""

import asyncio
import re
import signal
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.stand_in.api import TOKEN
from tests.stand_in.process import Process
from tests.stand_in.service import Discord

POINTED_HERE = """
import discord, yarl
discord.http.Route.BASE = "{address}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("{address}/socket").with_scheme("ws")
"""
ENFILADE = "import sys; sys.argv[1:] = ['run']; from bot.__main__ import main; main()"
BARE = f"""
from discord.ext import commands
commands.AutoShardedBot("!", intents=discord.Intents(guilds=True)).run("{TOKEN}")
"""


def megabytes(process="self", measure="VmRSS"):
    return int(re.search(rf"{measure}:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1024


async def start(discord, code):
    """Without the tests' own launcher, whose imports would count."""
    discord.gateway.identified.clear()
    arguments, began = ["-c", POINTED_HERE.format(address=discord.address) + code], perf_counter()
    settings = {"PYTHONPYCACHEPREFIX": str(discord.folder), "PYTHONDONTWRITEBYTECODE": ""}
    discord.bot = await Process.start(arguments, discord.folder, **settings)
    await asyncio.wait_for(discord.gateway.identified.wait(), 60)
    measured = perf_counter() - began, megabytes(discord.bot.pid)
    await discord.bot.stop(signal.SIGKILL)
    return measured


async def main():
    with TemporaryDirectory() as folder:
        async with Discord.on_loopback(folder) as discord:
            runs = [[*await start(discord, ENFILADE), *await start(discord, BARE)] for _ in range(21)]
    seconds, memory, bare_seconds, bare_memory = map(median, zip(*runs[1:], strict=True))
    print(f"Start-up: {seconds:.2f} s against {bare_seconds:.2f} s, {seconds / bare_seconds:.2f} times")
    print(f"Memory then: {memory:.0f} MB against {bare_memory:.0f} MB, {memory / bare_memory:.2f} times")


if __name__ == "__main__":
    asyncio.run(main())
