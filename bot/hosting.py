"""Running the bot on Discord."""

import logging
import secrets

import aiohttp
import discord

from bot.client import Enfilade
from bot.cogs import COGS
from bot.settings import Settings
from storage.database import Database

logger = logging.getLogger(__name__)

_PORTAL = "the Bot page of your application at https://discord.com/developers/applications"


class CannotStart(Exception):
    """Its message is one sentence that says what to do."""


def fair_die(sides: int) -> int:
    return 1 + secrets.randbelow(sides)


def read_settings() -> tuple[Settings, str]:
    """The settings, and the token among them."""
    try:
        settings = Settings()
    except UnicodeDecodeError as error:
        raise CannotStart("The .env file is not UTF-8 text: save it again as UTF-8.") from error
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not token:
        raise CannotStart(f"No token is set: copy one from {_PORTAL} into a file named .env, as DISCORD_TOKEN=…")
    return settings, token


async def serve(settings: Settings, token: str) -> None:
    path = settings.enfilade_database.expanduser()
    async with Database(path) as database, Enfilade(database, fair_die, COGS) as bot:
        try:
            await bot.login(token)
        except discord.LoginFailure as error:
            raise CannotStart(
                f"Discord rejected the token: reset it on {_PORTAL}, and put the new one in .env as DISCORD_TOKEN."
            ) from error
        except aiohttp.ClientConnectionError as error:
            raise CannotStart("Discord cannot be reached: check this machine's connection and try again.") from error
        logger.info("Games are kept in %s", path)
        await bot.connect()
