import sys

import pytest

from tests.stand_in.service import Discord


@pytest.fixture
async def discord(tmp_path):
    """The stand-in, with the bot not yet started."""
    if sys.platform == "win32":
        pytest.skip("the bot's process is stopped with signals")
    async with Discord.on_loopback(tmp_path) as stand_in:
        yield stand_in
        assert "Traceback" not in stand_in.bot.log
        assert '  File "' not in stand_in.bot.log, stand_in.bot.log


@pytest.fixture
async def running(discord):
    await discord.start()
    return discord
