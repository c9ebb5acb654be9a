"""Running the bot on Discord."""

import asyncio
import logging
import secrets
import signal
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.client import Enfilade
from bot.cogs import COGS
from bot.settings import PORTAL, CannotStart, Settings
from storage.database import Database

logger = logging.getLogger(__name__)


def fair_die(sides: int) -> int:
    return 1 + secrets.randbelow(sides)


async def serve(settings: Settings, token: str) -> None:
    """Until Ctrl-C or SIGTERM, either of which lets the commands in hand finish."""
    shards = settings.enfilade_shard_count, settings.enfilade_shard_ids
    with _told_to_stop() as stop:
        async with Database(settings.enfilade_database) as database, Enfilade(database, fair_die, COGS, *shards) as bot:
            await _log_in(bot, token)
            logger.info("Games are kept in %s", database.path)
            connected = asyncio.create_task(bot.connect())
            connected.add_done_callback(lambda _: stop.set())
            await stop.wait()
            if connected.done():
                connected.result()
    logger.info("Stopped, with every game saved")


@contextmanager
def _told_to_stop() -> Iterator[asyncio.Event]:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    before = {
        each: signal.signal(each, lambda *_: loop.call_soon_threadsafe(stop.set))
        for each in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield stop
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


async def _log_in(bot: Enfilade, token: str) -> None:
    try:
        await bot.login(token)
    except discord.LoginFailure as error:
        raise CannotStart(
            f"Discord rejected the token: reset it on {PORTAL}, and put the new one in .env as DISCORD_TOKEN."
        ) from error
    except aiohttp.ClientConnectionError as error:
        raise CannotStart("Discord cannot be reached: check this machine's connection and try again.") from error
