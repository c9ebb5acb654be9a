"""Where games live."""

import discord


async def thread_in(stage, kind):
    server, parent = stage.server, stage.server.channel
    thread = await server.bot.get_channel(parent.id).create_thread(name="aside", type=kind)
    await thread.add_user(discord.Object(server.member("ann").id))
    await thread.add_user(discord.Object(server.member("gm").id))
    await server.env.settle()
    server.transcript.take()
    return next(each for each in parent.threads if each.id == thread.id)


async def test_a_public_thread_plays_its_parents_game_until_it_starts_its_own(alley):
    alley.server.channel = await thread_in(alley, discord.ChannelType.public_thread)
    assert "Ann waits" in await alley.public("ann> /act description:wait")
    assert "no characters" in await alley.private("ann> /game start system:flying-lead\nann> /status")


async def test_a_private_thread_has_no_game_until_its_gm_links_it(alley):
    alley.server.channel = await thread_in(alley, discord.ChannelType.private_thread)
    assert "no game" in await alley.refused("ann> /status")
    assert "Only this game’s GM" in await alley.refused("ann> /game link channel:#game")
    assert "Thug" in await alley.private("gm> /game link channel:#game\nann> /status")


async def test_questions_from_a_linked_channel_are_asked_in_the_games_own(alley):
    await alley.play("gm> /game link channel:#aside\ngm> /gm undo\nchannel aside")
    card, question = await alley.play('dice 3 3 3\nann> /attack description:"Bob, 9 yd"')
    assert (card.pings, question.pings) == ([], ["bob"])
    assert "Bob dodges" in await alley.public("channel game\ndice 3 3 3\nbob> [Dodge]")
    assert "not a linked one" in await alley.refused("gm> /game unlink")
    assert "no game" in await alley.private("channel aside\ngm> /game unlink\nann> /status")


async def test_a_channel_with_a_game_cannot_be_linked_to_another(alley):
    await alley.play("channel other\ngm> /game start system:gurps")
    assert "plays a game already" in await alley.refused("gm> /game link channel:#game")


async def forum_post(stage, name):
    server = stage.server
    forum = server.guild.channels.get("forum") or server.guild.create_forum_channel("forum")
    await server.env.settle()
    channel = server.bot.get_channel(forum.id)
    assert isinstance(channel, discord.ForumChannel)
    post = await channel.create_thread(name=name, content=name)
    await server.env.settle()
    return next(thread for thread in forum.threads if thread.id == post.thread.id)


async def test_a_question_in_a_thread_that_has_been_archived_can_still_be_answered(stage):
    server = stage.server
    posts = [await forum_post(stage, name) for name in ("one", "two")]
    for server.channel in posts:
        await stage.play("""
            gm> /game start system:gurps
            gm> /sheet add name:Ann player:@ann stats:"ST 10"
            gm> /sheet add name:Thug stats:"ST 10"
            gm> /sheet weapon of:Thug name:Gun stats:"skill 12, 1d pi"
        """)
    await stage.play('dice 3 3 3\ngm> /attack description:"Ann\'s torso, 2 yd"')
    await (await server.bot.fetch_channel(posts[1].id)).edit(archived=True)
    await stage.play("wait 8d")
    assert server.bot.get_channel(posts[1].id) is None
    assert "Ann HP 8/10" in await stage.public("dice 2\nann> [No defence]")
    server.channel = posts[0]
    assert "Ann HP 10/10" in await stage.private("ann> /status")
