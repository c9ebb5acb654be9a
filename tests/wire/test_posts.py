"""Posts that the bot makes by itself, when their channel refuses them or holds them up."""

import pytest

from rules.core.base.seconds import HOUR
from tests.stand_in.api import POSTS
from tests.wire.scenes import DUEL, SHARES_A_BOT, once_pinned, said

pytestmark = SHARES_A_BOT

HOUR_TURNS = f"{DUEL}\ngm> /turn start deadline:1h"


@pytest.mark.parametrize(
    ("in_thread", "denied", "named"),
    [(False, "send_messages", "**Send Messages**"), (True, "send_messages_in_threads", "**Send Messages in Threads**")],
)
async def test_the_commands_that_lead_to_posts_name_the_missing_permission(shared, in_thread, denied, named):
    channel = shared.world.new_channel(shared.guild, shared.channel) if in_thread else shared.channel
    channel.denied = {denied}
    lines = ["/game start system:gurps", "/turn start", '/summary schedule when:"daily 18:00"', "/status"]
    for nth, line in enumerate(lines):
        interaction = await shared.play(f"gm> {line}", channel)
        await shared.until(lambda: named in interaction.text)  # noqa: B023
        assert interaction.messages[-1].to == "gm"
        if not nth:
            await shared.play('gm> /sheet add name:Ann stats:"ST 10"', channel)
    channel.denied = set()
    await shared.play("gm> /status\ngm> /log", channel)
    assert len(said(channel, "cannot post")) == 4


@pytest.mark.parametrize("refusal", [(400, 50083), (403, 50083), (400, 160005), (403, 50001)])
async def test_cards_for_a_locked_or_private_thread_are_parked_until_the_bot_is_used_there(shared, refusal):
    thread = shared.world.new_channel(shared.guild, shared.channel)
    await shared.play(HOUR_TURNS, thread)
    await once_pinned(shared)
    thread.refusal = refusal
    await shared.until(lambda: "parked" in shared.bot.log, skipping=600)
    await shared.skip(2 * HOUR)
    assert shared.api.statuses(POSTS) == [refusal[0]]

    thread.refusal = None
    status = await shared.play("ann> /status", thread)
    await shared.until(lambda: "refused Enfilade’s last post" in status.text)
    [reminder] = await shared.until(lambda: said(thread, "Reminder"), skipping=30)
    assert (reminder.pings, said(thread, "Time is up")) == (["ann"], [])


async def test_playing_in_a_thread_wakes_the_games_own_channel(shared):
    await shared.play(HOUR_TURNS)
    await once_pinned(shared)
    shared.channel.denied = {"send_messages"}
    await shared.until(lambda: "parked" in shared.bot.log, skipping=600)
    shared.channel.denied = set()
    await shared.play("ann> /status", shared.world.new_channel(shared.guild, shared.channel))
    await shared.until(lambda: said(shared.channel, "Reminder"), skipping=30)


async def test_a_reply_does_not_wait_behind_a_post_that_is_rate_limited(shared):
    await shared.play(HOUR_TURNS)
    await once_pinned(shared)
    shared.api.fail(POSTS, 429)
    await shared.until(lambda: shared.api.statuses(POSTS), skipping=300)
    await shared.skip(21)
    assert "🎲" in (await shared.play("ann> /roll expression:1d6")).text
    assert not said(shared.channel, "Reminder")
    await shared.skip(660, step=330)
    assert len(await shared.until(lambda: said(shared.channel, "Reminder"))) == 1
