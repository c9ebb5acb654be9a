"""Time in which the bot cannot be reached counts against nobody's deadline."""

import signal

import pytest

from rules.core.base.seconds import HOUR
from tests.wire.scenes import DUEL, SHARES_A_BOT, departures, lose_the_gateway, said

pytestmark = SHARES_A_BOT
TWO_HOUR_TURNS = f"{DUEL}\ngm> /turn start deadline:2h"


async def assert_a_whole_turn_is_left(discord):
    """The reminder comes after 90 minutes of the 2 hours."""
    await discord.skip(80 * 60)
    await discord.play("ann> /status")
    assert not said(discord.channel, "Time is up")
    assert not said(discord.channel, "Reminder")
    [reminder] = await discord.until(lambda: said(discord.channel, "Reminder"), skipping=300)
    assert reminder.pings == ["ann"]


async def regain_the_gateway(discord):
    discord.gateway.is_down = False
    await discord.until(lambda: discord.gateway.is_connected, skipping=60)
    await discord.play("ann> /status")


@pytest.mark.parametrize("ending_the_session", [False, True])
async def test_6_hours_without_the_gateway_count_as_downtime(shared, ending_the_session):
    await shared.play(TWO_HOUR_TURNS)
    await lose_the_gateway(shared, ending_the_session=ending_the_session)
    await shared.skip(6 * HOUR)
    await regain_the_gateway(shared)
    await assert_a_whole_turn_is_left(shared)


async def test_hours_without_the_gateway_count_as_downtime_across_a_restart(shared):
    await shared.play(TWO_HOUR_TURNS)
    await lose_the_gateway(shared, ending_the_session=True)
    await shared.skip(3 * HOUR)
    await shared.bot.stop(signal.SIGKILL)
    shared.gateway.is_down = False
    await shared.start()
    await assert_a_whole_turn_is_left(shared)


async def test_hours_without_the_gateway_count_as_downtime_though_the_disk_is_full_when_it_comes_back(shared):
    await shared.play(TWO_HOUR_TURNS)
    await lose_the_gateway(shared, ending_the_session=False)
    await shared.skip(3 * HOUR)
    shared.stored("CREATE TRIGGER fails BEFORE UPDATE ON timers BEGIN SELECT RAISE(FAIL, 'disk full'); END")
    await regain_the_gateway(shared)
    await shared.until(lambda: "IntegrityError" in shared.bot.log)
    shared.stored("DROP TRIGGER fails")
    await shared.skip(60)
    shared.bot.log = ""
    await assert_a_whole_turn_is_left(shared)


async def test_an_outage_of_the_one_server_counts_as_downtime(shared):
    await shared.play(TWO_HOUR_TURNS)
    await shared.gateway.set_available(shared.guild, False)
    await shared.skip(3 * HOUR)
    await shared.gateway.set_available(shared.guild, True)
    await shared.play("ann> /status")
    await assert_a_whole_turn_is_left(shared)
    assert not departures(shared)


async def test_once_the_bot_is_invited_the_games_there_keep_time(shared):
    guild = shared.world.new_guild()
    guild.has_bot, shared.channel = False, shared.world.new_channel(guild)
    await shared.play(TWO_HOUR_TURNS)
    await shared.skip(3 * HOUR)
    await shared.gateway.invite_bot(guild)
    await shared.until(lambda: not departures(shared))
    await assert_a_whole_turn_is_left(shared)
