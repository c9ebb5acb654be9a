import sys
from contextlib import asynccontextmanager

import pytest
import pytest_asyncio

from bot.client import SECONDS
from tests.stand_in.service import Discord


@asynccontextmanager
async def _stand_in(folder):
    if sys.platform == "win32":
        pytest.skip("the bot's process is stopped with signals")
    async with Discord.on_loopback(folder) as stand_in:
        yield stand_in


def _assert_no_traceback(log):
    assert "Traceback" not in log, log
    assert '  File "' not in log, log


@pytest.fixture
async def discord(tmp_path):
    """The stand-in, with the bot not yet started."""
    async with _stand_in(tmp_path) as stand_in:
        yield stand_in
        _assert_no_traceback(stand_in.bot.log)


@pytest.fixture
async def running(discord):
    await discord.start()
    return discord


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running_for_the_file(tmp_path_factory):
    async with _stand_in(tmp_path_factory.mktemp("shared")) as stand_in:
        await stand_in.start()
        yield stand_in


@pytest_asyncio.fixture(loop_scope="module")
async def shared(running_for_the_file):
    """One bot for all of a file's tests, since a start takes over a second. Each finds no game, and a new channel.

    The file needs `pytestmark = SHARES_A_BOT`, and its tests must leave a bot running and connected.
    """
    discord = running_for_the_file
    discord.api.return_to_normal()
    await discord.skip(SECONDS)  # So that the last test's commands are not counted towards a flood.
    for (channel_id,) in discord.stored("SELECT channel_id FROM games"):
        channel = discord.world.channels[channel_id]
        channel.denied, channel.refusal = set(), None
        await discord.play("gm> /game delete\ngm> [Delete]", channel)
    await discord.until(lambda: not discord.stored("SELECT 1 FROM games"))
    discord.channel, discord.bot.log = discord.world.new_channel(discord.guild), ""
    discord.api.requests.clear()
    yield discord
    _assert_no_traceback(discord.bot.log)
