"""A change that was shown is stored, one that was stored is shown, and none is applied twice."""

import asyncio
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import asynccontextmanager, closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.offline.errors import BotFault
from bot.parsing.sentences import descriptions
from bot.parsing.sentences.scene import Scene
from bot.refereeing.table import Caller
from rules.core.base.refusal import Refusal
from rules.core.turn_taking import acting, answering
from storage.database import Statement
from tests import conformance
from tests.conftest import ENFILADE, ROOT, THIS_CHECKOUT
from tests.thoroughness import cases

HURT = 'gm> /gm set target:Thug changes:"HP -= 1"'
REPLIES, POSTS = "/interactions/*/*/callback", "/channels/*/messages"


def caller(stage, member, interaction):
    server = stage.server
    return Caller(datetime.now(UTC), server.guild.id, server.channel.id, interaction, server.member(member).id)


async def shoot(stage, who, text):
    def attack(table):
        time.sleep(0.01)
        actor, system = table.actor(None), table.play.system
        declaration = descriptions.read_attack(text, Scene(system, table.characters, actor))
        acting.act(table.play, actor.id, system.attack, declaration)

    await stage.server.bot.referee.change(who, attack)


async def dodge(stage, who):
    def answer(table):
        time.sleep(0.01)
        prompt = table.prompts(None)[0]
        answering.answer(table.play, prompt, prompt.ask.choices[0])

    await stage.server.bot.referee.change(who, answer)


@asynccontextmanager
async def busy(stage, seconds):
    """Another program holds the database for this many simulated seconds."""

    async def hold(other):
        for _ in range(seconds * 2):
            await asyncio.sleep(0.1)
            stage.server.env.backend.advance_clock(0.5)
        other.rollback()

    with closing(sqlite3.connect(stage.server.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        holding = asyncio.create_task(hold(other))
        yield
        await holding


async def test_two_hits_on_one_target_at_once_both_count(alley):
    await alley.play('gm> /sheet edit name:Thug stats:"HP 100"')
    alley.server.dice.load([2] * 14)
    text = "Thug's arm, 10 yd, no defence"
    await asyncio.gather(shoot(alley, caller(alley, "ann", 1), text), shoot(alley, caller(alley, "bob", 2), text))
    assert "Thug HP 88/100" in await alley.private("ann> /status")


async def test_dodge_pressed_twice_at_once_is_applied_once(alley):
    await alley.play('dice 3 3 3\nann> /attack description:"Bob\'s torso, 10 yd"\ndice 6 6 6 1 1 1 1')
    presses = [dodge(alley, caller(alley, "bob", interaction)) for interaction in (1, 2)]
    assert [type(result) for result in await asyncio.gather(*presses, return_exceptions=True)] == [type(None), Refusal]
    assert "Bob HP 34/40" in await alley.private("ann> /status")


async def test_an_interaction_is_applied_at_most_once(alley):
    ann = caller(alley, "ann", 1)
    await shoot(alley, ann, "Thug, 10 yd")
    with pytest.raises(Refusal, match="done already"):
        await shoot(alley, ann, "Thug, 10 yd")
    await shoot(alley, replace(ann, interaction_id=2), "Thug, 10 yd, force")
    assert "29 loaded" in await alley.private("ann> /sheet show")


async def test_with_the_database_busy_for_4_seconds_an_attack_is_answered_in_time_and_applied_once(alley):
    alley.server.dice.load([3, 3, 3])
    async with busy(alley, 4):
        result = await alley.server.member("ann").slash(alley.server.channel, "attack", description="Bob, 10 yd")
    assert (result.acknowledged, result.ephemeral) == (True, True)
    done, card = alley.server.transcript.take()
    assert (done.to, card.to, card.pings) == ("ann", None, ["bob"])
    assert "30 loaded" in await alley.private("ann> /sheet show")
    conformance.check(alley.server.env)


async def test_an_interaction_lost_before_the_commit_applies_nothing(alley):
    before = await alley.dump()
    alley.server.env.inject_error("POST", REPLIES, status=404, code=10062)
    async with busy(alley, 4):
        await alley.server.member("ann").slash(alley.server.channel, "attack", description="Thug, 10 yd")
    assert (await alley.dump(), alley.server.transcript.take()) == (before, [])


async def test_an_internal_error_is_logged_rolled_back_and_admitted(alley):
    trigger = "CREATE TRIGGER fails BEFORE INSERT ON messages BEGIN SELECT RAISE(FAIL, 'disk trouble'); END"
    await alley.server.database.commit([Statement(trigger, [()])])
    before = await alley.dump()
    with pytest.raises(BotFault):
        await alley.play(HURT)
    assert await alley.dump() == before
    assert "nothing was changed" in alley.server.channel.history(viewer=alley.server.member("gm"))[-1].content
    await alley.server.database.commit([Statement("DROP TRIGGER fails", [()])])
    assert "HP 11/12" in await alley.public(HURT)


async def hurt_unseen(stage, status):
    """A change is stored while Discord takes neither a reply nor a post."""
    server = stage.server
    for route in (REPLIES, POSTS):
        server.env.inject_error("POST", route, status=status, times=None)
    await server.member("gm").slash(server.channel, "gm set", target="Thug", changes="HP -= 1")
    assert server.transcript.take() == []
    server.env.backend.faults.clear()


async def test_when_the_reply_fails_the_card_is_posted_to_the_channel(alley):
    server = alley.server
    server.env.inject_error("POST", REPLIES, status=404, code=10062, times=None)
    await server.member("gm").slash(server.channel, "gm set", target="Thug", changes="HP -= 1")
    assert ["HP 11/12" in message.text for message in server.transcript.take()] == [True]


@pytest.mark.parametrize(("status", "later"), [(429, "wait 1m"), (500, "wait 1m"), (503, "restart"), (404, "restart")])
async def test_what_could_not_be_sent_is_sent_later_and_once(alley, status, later):
    await hurt_unseen(alley, status)
    assert "HP 11/12" in await alley.public(later)
    assert await alley.play("wait 1m") == []


@pytest.mark.parametrize("status", [403, 404])
async def test_a_channel_that_refuses_the_bot_is_left_alone_until_it_is_used_and_then_catches_up_in_order(
    alley, status
):
    await hurt_unseen(alley, status)
    assert await alley.play("wait 5m") == []
    assert [message.text[-2:] for message in await alley.play(HURT)] == ["#7", "#8"]


async def test_commands_are_sent_to_discord_only_when_they_change(stage):
    def syncs():
        return sum(request.method == "PUT" for request in stage.server.env.http_requests)

    await stage.play("restart")
    assert syncs() == 1
    await stage.server.database.keep_note("commands", "an older tree")
    await stage.play("restart")
    assert syncs() == 2


async def test_a_card_that_was_sent_is_not_repeated_when_that_cannot_be_written_down(alley):
    trigger = "CREATE TRIGGER fails BEFORE UPDATE ON messages BEGIN SELECT RAISE(FAIL, 'disk full'); END"
    await alley.server.database.commit([Statement(trigger, [()])])
    for line in (HURT, "wait 1m"):
        with pytest.raises(BotFault):
            await alley.play(line)
    await alley.server.database.commit([Statement("DROP TRIGGER fails", [()])])
    await alley.play("wait 1m")
    assert sum("HP 11/12" in message.content for message in alley.server.channel.history()) == 1


async def test_any_use_of_the_bot_wakes_a_parked_channel(alley):
    await hurt_unseen(alley, 403)
    assert "HP 11/12" in await alley.public("ann> /status\nwait 1m")


async def test_a_card_that_discord_rejects_still_asks_its_question(alley):
    server = alley.server
    for route in (REPLIES, POSTS):
        server.env.inject_error("POST", route, status=400, code=200000)
    server.dice.load([3, 3, 3])
    await server.member("ann").slash(server.channel, "attack", description="Bob, 10 yd")
    [stub] = [message for message in server.transcript.take() if message.to is None]
    assert (stub.pings, stub.buttons[0], "#7" in stub.text) == (["bob"], "Dodge (9)", True)


@contextmanager
def full_disk(room):
    """The operating system lets no file be written past so many bytes."""
    resource = pytest.importorskip("resource")
    limits, bytecode = resource.getrlimit(resource.RLIMIT_FSIZE), sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # An import would leave half of its cache file behind.
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        sys.dont_write_bytecode = bytecode


@pytest.mark.parametrize("room", [0, 10_000], ids=["from the first byte", "part of the way through"])
async def test_on_a_full_disk_nothing_happens_and_play_goes_on_once_there_is_room(alley, room):
    server, before = alley.server, await alley.dump()
    await server.database.scrub()  # The next write then starts at the head of an empty file.
    with full_disk(room):
        await server.member("gm").slash(server.channel, "gm set", target="Thug", changes="HP -= 1")
        await server.member("ann").slash(server.channel, "status")
    told, status = server.transcript.take()
    assert (told.to, "nothing was changed" in told.text, "Thug HP 12/12" in status.text) == ("gm", True, True)
    assert [isinstance(record.exc_info[1], sqlite3.Error) for record in server.errors.buffer] == [True]
    server.errors.flush()
    assert await alley.dump() == before
    assert "HP 11/12" in await alley.public(HURT)
    assert "Thug HP 11/12" in await alley.private("restart\nann> /status")
    assert tuple(*await server.database.read("PRAGMA integrity_check")) == ("ok",)


async def test_a_second_bot_process_stops_with_a_sentence_and_the_first_plays_on(alley):
    command = [*ENFILADE, "play", "--db", alley.server.database.path]
    second = await asyncio.to_thread(
        subprocess.run, command, input=HURT, capture_output=True, encoding="utf-8", env=THIS_CHECKOUT, timeout=120
    )
    assert (second.returncode, second.stdout, second.stderr.count("\n")) == (1, "", 1)
    assert "Another Enfilade" in second.stderr
    assert "HP 11/12" in await alley.public(HURT)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the soak forks")
def test_a_bot_killed_in_mid_play_loses_nothing_and_repeats_no_change():
    kills = cases(quick=1, thorough=3)
    command = [sys.executable, "-m", "tests.soak", str(kills)]
    soak = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=ROOT, env=THIS_CHECKOUT, timeout=300)
    assert (soak.returncode, soak.stderr) == (0, "")
    assert f"Kills: {kills}" in soak.stdout
