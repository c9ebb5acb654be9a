"""Public threads of channels other than the game's own."""

import discord

from tests.bot.test_channels import thread_in


async def test_a_public_thread_of_a_channel_with_no_game_can_be_linked_from_within(alley):
    await alley.play("channel forum")
    alley.server.channel = await thread_in(alley, discord.ChannelType.public_thread)
    assert "This channel joins the game" in await alley.public("gm> /game link channel:#game")
    assert "Thug" in await alley.private("ann> /status")


async def test_questions_from_a_thread_of_a_linked_channel_are_asked_in_the_games_own(alley):
    await alley.play("gm> /game link channel:#den\nchannel den")
    alley.server.channel = await thread_in(alley, discord.ChannelType.public_thread)
    await alley.play('dice 3 3 3\nann> /attack description:"Bob, 9 yd"')
    [(asked_in, home)] = await alley.server.database.read(
        "SELECT messages.channel_id, games.channel_id FROM messages, games WHERE ticket NOT NULL"
    )
    assert asked_in == home
