"""Servers coming and going, and a gateway that is lost."""

import signal

import pytest

from rules.core.base.seconds import DAY, HOUR
from tests.stand_in.gateway import HEARTBEAT, IDENTIFY, RESUME
from tests.wire.scenes import DUEL, said

TWO_HOUR_TURNS = f"{DUEL}\ngm> /turn start deadline:2h"


def games(discord):
    return len(discord.stored("SELECT id FROM games"))


def departures(discord):
    return [server for (server,) in discord.stored("SELECT server_id FROM departures")]


async def test_a_server_without_the_bot_user_is_given_the_invite_link_and_is_kept_while_it_plays(discord):
    discord.guild.has_bot = False
    await discord.start()
    started = await discord.play("gm> /game start system:gurps")
    await discord.until(lambda: "https://discord.com/oauth2/authorize?client_id=1&scope=bot+" in started.text)
    await discord.bot.stop()
    await discord.start()
    for _ in range(3):
        await discord.skip(20 * DAY, step=10 * DAY)
        assert "#" in (await discord.play("ann> /roll expression:1d6")).text, "a roll in a game has an entry number"
    assert games(discord) == 1
    await discord.skip(30 * DAY, step=10 * DAY)
    await discord.until(lambda: not games(discord), skipping=60)


async def test_once_the_bot_is_invited_the_games_there_keep_time(discord):
    discord.guild.has_bot = False
    await discord.start()
    await discord.play(TWO_HOUR_TURNS)
    await discord.skip(3 * HOUR)
    await discord.gateway.invite_bot(discord.guild)
    await discord.until(lambda: not departures(discord))
    await assert_a_whole_turn_is_left(discord)


async def assert_a_whole_turn_is_left(discord):
    """The reminder comes after 90 minutes of the 2 hours."""
    await discord.skip(80 * 60)
    await discord.play("ann> /status")
    assert not said(discord.channel, "Time is up")
    assert not said(discord.channel, "Reminder")
    [reminder] = await discord.until(lambda: said(discord.channel, "Reminder"), skipping=300)
    assert reminder.pings == ["ann"]


async def lose_the_gateway(discord, *, ending_the_session):
    discord.gateway.is_down = True
    await discord.gateway.drop(ending_the_session=ending_the_session)
    await discord.until(lambda: "Attempting a reconnect" in discord.bot.log)


async def regain_the_gateway(discord):
    discord.gateway.is_down = False
    await discord.until(lambda: discord.gateway.is_connected, skipping=60)
    await discord.play("ann> /status")


@pytest.mark.parametrize("ending_the_session", [False, True])
async def test_6_hours_without_the_gateway_count_as_downtime(running, ending_the_session):
    await running.play(TWO_HOUR_TURNS)
    await lose_the_gateway(running, ending_the_session=ending_the_session)
    await running.skip(6 * HOUR)
    await regain_the_gateway(running)
    await assert_a_whole_turn_is_left(running)


async def test_hours_without_the_gateway_count_as_downtime_across_a_restart(running):
    await running.play(TWO_HOUR_TURNS)
    await lose_the_gateway(running, ending_the_session=True)
    await running.skip(3 * HOUR)
    await running.bot.stop(signal.SIGKILL)
    running.gateway.is_down = False
    await running.start()
    await assert_a_whole_turn_is_left(running)


async def test_hours_without_the_gateway_count_as_downtime_though_the_disk_is_full_when_it_comes_back(running):
    await running.play(TWO_HOUR_TURNS)
    await lose_the_gateway(running, ending_the_session=False)
    await running.skip(3 * HOUR)
    running.stored("CREATE TRIGGER fails BEFORE UPDATE ON timers BEGIN SELECT RAISE(FAIL, 'disk full'); END")
    await regain_the_gateway(running)
    await running.until(lambda: "IntegrityError" in running.bot.log)
    running.stored("DROP TRIGGER fails")
    await running.skip(60)
    running.bot.log = ""
    await assert_a_whole_turn_is_left(running)


async def test_an_outage_of_the_one_server_counts_as_downtime(running):
    await running.play(TWO_HOUR_TURNS)
    await running.gateway.set_available(running.guild, False)
    await running.skip(3 * HOUR)
    await running.gateway.set_available(running.guild, True)
    await running.play("ann> /status")
    await assert_a_whole_turn_is_left(running)
    assert not departures(running)


async def test_a_removal_while_the_connection_is_lost_is_noticed_on_the_next_ready(discord):
    stays = discord.world.new_channel(discord.world.new_guild())
    await discord.start()
    for channel in (discord.channel, stays):
        await discord.play("gm> /game start system:gurps", channel)
    await lose_the_gateway(discord, ending_the_session=True)
    await discord.gateway.remove_bot(discord.guild)
    discord.gateway.is_down = False
    await discord.until(lambda: departures(discord), skipping=10)
    assert departures(discord) == [discord.guild.id]
    await discord.skip(30 * DAY, step=10 * DAY)
    await discord.until(lambda: games(discord) == 1, skipping=60)
    assert discord.stored("SELECT channel_id FROM games") == [(stays.id,)]


async def test_a_server_that_has_added_the_bot_again_is_not_erased_though_it_is_unavailable_at_start(running):
    await running.play("gm> /game start system:gurps")
    await running.gateway.remove_bot(running.guild)
    await running.until(lambda: departures(running))
    await running.bot.stop()
    await running.skip(31 * DAY, step=31 * DAY)
    running.guild.has_bot, running.guild.is_available = True, False
    await running.start()
    await running.skip(60)
    assert (games(running), departures(running)) == (1, [])


async def test_a_connection_that_stops_answering_heartbeats_is_resumed_and_misses_nothing(discord):
    discord.gateway.heartbeat_ms = 50
    await discord.start(heartbeat_timeout=1)
    await discord.play("gm> /game start system:gurps")
    await discord.until(lambda: discord.gateway.heard[HEARTBEAT] > 2)
    discord.gateway.hang()
    assert "#2" in (await discord.play("ann> /roll expression:1d6")).text
    assert (discord.gateway.heard[IDENTIFY], discord.gateway.heard[RESUME] > 0) == (1, True)
