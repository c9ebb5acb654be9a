"""Servers coming and going, and a gateway that is lost."""

from rules.core.base.seconds import DAY
from tests.stand_in.gateway import HEARTBEAT, IDENTIFY, RESUME
from tests.wire.scenes import departures, lose_the_gateway


def games(discord):
    return len(discord.stored("SELECT id FROM games"))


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
