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
from bot.delivery.reply import UNREACHABLE
from bot.safe_logging import brief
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
            running = asyncio.create_task(_run(bot, token))
            running.add_done_callback(lambda _: stop.set())
            await stop.wait()
            if running.done():
                running.result()
            await bot.close()
            running.cancel()  # It may still be logging in, or waiting out a rate limit.
            await asyncio.gather(running, return_exceptions=True)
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


async def _run(bot: Enfilade, token: str) -> None:
    try:
        await bot.login(token)
        logger.info("Games are kept in %s", bot.database.path)
        await bot.connect()
    except (discord.LoginFailure, discord.ConnectionClosed, discord.GatewayNotFound, *UNREACHABLE) as error:
        raise CannotStart(_what_to_do(error)) from error


def _what_to_do(error: BaseException) -> str:
    match error:
        case discord.GatewayNotFound(__cause__=BaseException() as cause):
            return _what_to_do(cause)
        case discord.LoginFailure() | discord.ConnectionClosed(code=4004) | discord.HTTPException(status=401):
            return f"Discord rejected the token: reset it on {PORTAL}, and put the new one in .env as DISCORD_TOKEN."
        case discord.ConnectionClosed(code=4010 | 4011):
            return "Discord rejected the shards: empty ENFILADE_SHARD_COUNT and ENFILADE_SHARD_IDS, or raise the count."
        case discord.ConnectionClosed(code=code):
            return f"Discord closed the connection for good, with code {code}: upgrade Enfilade and start it again."
        case discord.DiscordServerError(status=status):
            return f"Discord is having trouble (status {status}): see https://discordstatus.com and try again later."
        case discord.HTTPException(status=429):
            return "Discord is refusing this machine's address for now: wait an hour before trying again."
        case discord.HTTPException():
            return f"Discord refused to start the bot with {brief(error)}: upgrade Enfilade and try again."
        case aiohttp.ClientSSLError():
            return (
                "Discord's certificate cannot be verified: check this machine's clock, update its root certificates"
                " (on macOS, run Python's Install Certificates.command), or set SSL_CERT_FILE to your proxy's."
            )
    return "Discord cannot be reached: check this machine's connection and try again."
