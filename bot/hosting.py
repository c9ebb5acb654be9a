"""Running the bot on Discord."""

import asyncio
import logging
import secrets
import signal

import aiohttp
import discord
from pydantic import ValidationError

from bot.client import Enfilade
from bot.cogs import COGS
from bot.settings import DATA_FOLDER, Settings
from storage.database import Database

logger = logging.getLogger(__name__)

_PORTAL = "the Bot page of your application at https://discord.com/developers/applications"


class CannotStart(Exception):
    """Its message is one sentence that says what to do."""


def fair_die(sides: int) -> int:
    return 1 + secrets.randbelow(sides)


def read_settings() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError as error:
        raise CannotStart("The .env file is not UTF-8 text: save it again as UTF-8.") from error
    except ValidationError as error:
        raise CannotStart(
            "The shards are set wrongly: ENFILADE_SHARD_COUNT is a number, and ENFILADE_SHARD_IDS lists numbers"
            " below it, as in 0,1. Most hosts leave both empty."
        ) from error


def token_of(settings: Settings) -> str:
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not token:
        raise CannotStart(
            f"No token is set: copy one from {_PORTAL} into a file named .env, here or in {DATA_FOLDER},"
            " as DISCORD_TOKEN=…"
        )
    return token


async def serve(settings: Settings, token: str) -> None:
    """Until Ctrl-C or SIGTERM, either of which lets the commands in hand finish."""
    task, loop = asyncio.current_task(), asyncio.get_running_loop()
    assert task
    before = signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
    shards = settings.enfilade_shard_count, settings.enfilade_shard_ids
    try:
        async with Database(settings.enfilade_database) as database, Enfilade(database, fair_die, COGS, *shards) as bot:
            await _log_in(bot, token)
            logger.info("Games are kept in %s", database.path)
            await bot.connect()
    except asyncio.CancelledError:
        logger.info("Stopped, with every game saved")
    finally:
        signal.signal(signal.SIGTERM, before)


async def _log_in(bot: Enfilade, token: str) -> None:
    try:
        await bot.login(token)
    except discord.LoginFailure as error:
        raise CannotStart(
            f"Discord rejected the token: reset it on {_PORTAL}, and put the new one in .env as DISCORD_TOKEN."
        ) from error
    except aiohttp.ClientConnectionError as error:
        raise CannotStart("Discord cannot be reached: check this machine's connection and try again.") from error
