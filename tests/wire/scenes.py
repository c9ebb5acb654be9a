"""Games for the tests over the wire, where every die shows 3."""

import pytest

SHARES_A_BOT = pytest.mark.asyncio(loop_scope="module")
"""For a file whose tests use the fixture `shared`."""
DUEL = """
    gm> /game start system:gurps
    gm> /sheet add name:Ann player:@ann stats:"HP 30, Dodge 8"
    gm> /sheet add name:Thug stats:"HP 30, Dodge 8"
    gm> /sheet weapon of:all name:Gun stats:"skill 12, 1d pi, shots 50(3)"
"""


def said(channel, words):
    return [message for message in channel.messages if words in message.content]


async def once_pinned(discord, fights=1):
    """Waits for each fight's live status, and forgets the requests made so far."""
    await discord.until(lambda: len(discord.api.statuses("PUT /channels/*/pins/*")) == fights)
    discord.api.requests.clear()


def departures(discord):
    return [server for (server,) in discord.stored("SELECT server_id FROM departures")]


async def lose_the_gateway(discord, *, ending_the_session):
    discord.gateway.is_down = True
    await discord.gateway.drop(ending_the_session=ending_the_session)
    await discord.until(lambda: "Attempting a reconnect" in discord.bot.log)
