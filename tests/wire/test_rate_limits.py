"""The bot's own posts to many channels, when Discord limits their rate."""

from bot.delivery.throttle import AT_ONCE
from rules.core.base.seconds import HOUR
from tests.stand_in.api import POSTS
from tests.wire.scenes import once_pinned, said


async def many_reminders(discord, count):
    """Games whose reminders all fall due within the next ten minutes."""
    channels = [discord.world.new_channel(discord.world.new_guild()) for _ in range(count)]
    await discord.start()
    for nth, channel in enumerate(channels):
        lines = ["/game start system:gurps", '/sheet add name:Ann stats:"ST 10"', "/turn start deadline:1h"]
        await discord.play("\n".join(f"gm{nth}> {line}" for line in lines), channel)
    await once_pinned(discord, count)
    await discord.skip(40 * 60)
    return channels


async def test_after_a_global_429_of_22_seconds_posting_resumes_a_few_at_a_time(discord):
    channels = await many_reminders(discord, 2 * AT_ONCE)
    discord.api.latency = 0.05
    discord.api.limit_globally(10 * 60 + 22)
    await discord.skip(10 * 60)
    await discord.until(lambda: "Global rate limit" in discord.bot.log)
    await discord.skip(21, step=1)
    assert set(discord.api.statuses(POSTS)) == {429}
    assert "🎲" in (await discord.play("ann> /roll expression:1d6")).text, "replies are not limited"
    await discord.until(lambda: all(said(channel, "Reminder") for channel in channels), skipping=1)
    assert [len(said(channel, "Reminder")) for channel in channels] == [1] * len(channels)
    assert 1 < discord.api.most_posts_at_once <= AT_ONCE
    limited = {request.line for request in discord.api.requests if request.status == 429}
    assert sum(line.startswith("POST") for line in limited) <= AT_ONCE


async def test_a_429_from_the_firewall_stops_every_post_for_as_long_as_it_says(discord):
    channels = await many_reminders(discord, AT_ONCE + 2)
    discord.api.limit_globally(HOUR, by_firewall=True)
    await discord.skip(55 * 60, step=120)
    assert 0 < len(discord.api.statuses(POSTS)) <= AT_ONCE
    await discord.until(lambda: all(said(channel, "Reminder") for channel in channels), skipping=60)
    assert not any(said(channel, "Time is up") for channel in channels)


async def test_channels_that_are_each_rate_limited_hold_up_no_other(discord):
    channels = await many_reminders(discord, AT_ONCE + 1)
    discord.api.fail(POSTS, 429, times=AT_ONCE)
    await discord.skip(10 * 60)
    await discord.until(lambda: len(discord.api.statuses(POSTS)) == AT_ONCE)
    await discord.skip(21)
    await discord.until(lambda: any(said(channel, "Reminder") for channel in channels))
