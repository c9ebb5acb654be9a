"""/about, /forget-me, and the games of a server that removes the bot."""

import sqlite3
from contextlib import closing
from datetime import timedelta

from storage import departures, erasure


def on_disk(stage):
    path = stage.server.database.path
    return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))


def traces(stage, member):
    """As SQLite stores a number, and as text."""
    user_id = stage.server.member(member).id
    return sum(map(on_disk(stage).count, (user_id.to_bytes(8, "big"), str(user_id).encode())))


async def days_pass(stage, days):
    await stage.server.bot.timekeeper.tick(stage.server.env.now() + timedelta(days=days))


async def test_about_says_what_is_kept(stage):
    about = await stage.private("ann> /about")
    assert all(part in about for part in ("Discord id", "/forget-me", "30 days"))


async def test_a_forgotten_id_is_gone_from_the_disk_and_the_gm_has_the_character(alley):
    await alley.play(
        "gm> /turn start order:free\nbob> /turn done\nchannel other\nbob> /game start system:m42\nchannel game"
    )
    assert traces(alley, "bob")
    assert "erased from 2 games" in await alley.private("bob> /forget-me")
    assert (traces(alley, "bob"), traces(alley, "ann") > 0) == (0, True)
    assert "in no game" in await alley.private("bob> /forget-me")
    shown = await alley.play('dice 3 3 3\nann> /attack description:"Bob\'s torso, 2 yd"')
    assert [name for message in shown for name in message.pings] == ["gm"]
    assert "Bob" in await alley.public("dice 2 2 2\ngm> [Dodge]")
    assert not traces(alley, "bob")


async def test_forgetting_does_not_wait_for_a_backup_and_the_disk_is_cleared_after_it(alley):
    with closing(sqlite3.connect(alley.server.database.path)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM people").fetchall()
        assert "erased from 1 game" in await alley.private("bob> /forget-me")
        assert "🎲" in await alley.public("ann> /roll expression:1d")
        assert (alley.server.database.needs_scrub, traces(alley, "bob") > 0) == (True, True)
    await alley.play("wait 1m")
    assert not traces(alley, "bob")


async def test_a_game_that_was_half_erased_when_the_bot_stopped_is_erased_at_start_up(alley):
    [(game_id,)] = await alley.server.database.read("SELECT id FROM games")
    await erasure.withdraw(alley.server.database, game_id)
    assert "no game" in await alley.refused("ann> /status")
    await alley.play("restart")
    assert (any(await alley.dump()), b"Thug" in on_disk(alley)) == (False, False)


async def test_a_game_whose_only_gm_is_forgotten_still_says_whom_it_waits_for(alley):
    await alley.play("gm> /turn start\ngm> /turn next\ngm> /forget-me")
    assert "Waiting for a new GM to act as Thug" in await alley.private("ann> /status")


async def test_a_servers_games_are_erased_30_days_after_it_removes_the_bot(alley):
    server = alley.server
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()
    await days_pass(alley, 29.9)
    assert await departures.servers(server.database) == {server.guild.id}
    await days_pass(alley, 30.1)
    assert not any(await alley.dump())
    assert (traces(alley, "ann"), b"Thug" in on_disk(alley)) == (0, False)


async def test_a_server_that_adds_the_bot_again_keeps_its_games(alley):
    server = alley.server
    [guild] = server.bot.guilds
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()
    server.bot.dispatch("guild_join", guild)
    await server.env.settle()
    await days_pass(alley, 31)
    assert await departures.servers(server.database) == {server.guild.id}


async def test_a_removal_while_the_bot_was_down_is_noticed_at_start_up(alley):
    server = alley.server
    del server.env.backend.guilds[server.guild.id]
    await server.restart()
    await days_pass(alley, 30.1)
    assert not await departures.servers(server.database)


async def test_no_users_id_is_stored_outside_the_people_table(alley):
    await alley.play('dice 3 3 3\nann> /attack description:"Bob, 10 yd"\ngm> /game gm member:@ann')
    games, people, *others = map(str, await alley.dump())
    for member in alley.server.members.values():
        assert [str(member.id) in table for table in (people, games, *others)] == [True] + [False] * 5
