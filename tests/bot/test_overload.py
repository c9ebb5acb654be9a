"""Limits multiplied together: one budget for each command or timer, and a crowd answered in a few messages."""

import asyncio
import threading
from datetime import timedelta

import pytest

from bot.offline.errors import BotFault
from storage.database import Statement
from tests import conformance
from tests.conftest import ALLEY
from tests.stored_games import contents, game_of

HORDE = """
    gm> /game start system:gurps
    gm> /sheet add name:Ann player:@ann stats:"HP 500, DR 50"
    gm> /sheet add name:Bob player:@bob stats:"HP 500, DR 50"
    gm> /sheet add name:Orc count:{} stats:"HP 12"
    gm> /sheet weapon of:all name:Gun stats:"skill 12, 2d pi"
"""
# Each orc hits 100 times for 500d, so the damage of one is 50,000 dice, and of two is past the 100,000.
CANNONS = """
    gm> /game start system:gurps
    gm> /sheet add name:Ann player:@ann stats:"HP 1000, DR 9000, Dodge 3"
    gm> /sheet add name:Orc count:3 stats:"HP 12"
    gm> /sheet weapon of:orcs name:Gun stats:"skill 16, 500d pi, RoF 100, Rcl 1"
    gm> /turn start order:free
"""
FULL_AUTO = "Ann's torso, 5 yd, full auto, +100"


def all_threes(count):
    return "dice" + " 3" * count


async def test_a_group_shares_one_budget_and_past_it_nothing_happens_and_the_words_are_given_back(stage):
    await stage.play(CANNONS)
    line = f'gm> /attack as:orcs description:"{FULL_AUTO}, no defence"'
    assert "limit of 100,000 dice in one command" in await stage.refused(line)
    assert (await stage.private(line)).endswith(f"You typed: {FULL_AUTO}, no defence")
    assert "hits Ann 100 times" in await stage.public(f"{all_threes(3)}\n{line.replace('orcs', 'Orc-1')}")
    assert "page 1 of" in await stage.private("gm> [Details]")


async def test_500_can_wait_100_turns_on_one_card(stage):
    await stage.play(HORDE.format(498))
    [card] = await stage.play('gm> /act as:orcs description:"wait 100 turns"')
    assert "495 more act" in card.text


async def test_changes_of_figures_are_charged_for_each_stat_of_each_character(stage):
    skills = ", ".join(f"Zq{first}{second} 9" for first in "abcde" for second in "abcdefghij")
    await stage.play(HORDE.format(498).replace('"HP 12"', f'"{skills}"'))
    assert "limit of 1,000,000 steps" in await stage.refused(f'gm> /gm set target:orcs changes:"{skills}"')
    assert await stage.public(f'gm> /gm set target:"Orc 1" changes:"{skills}"')


async def test_defaults_that_are_too_much_for_one_timer_are_taken_in_parts(stage):
    await stage.play(f'{CANNONS}\n{all_threes(9)}\ngm> /attack as:orcs description:"{FULL_AUTO}"')
    assert len((await game_of(stage)).prompts) == 3
    cards = [message.text for message in await stage.play("wait 25h") if "Time is up" in message.text]
    assert [card.count("by default") for card in cards] == [1, 1, 1]
    assert ["follow on another card" in card for card in cards] == [True, True, False]
    game = await game_of(stage)
    assert (game.prompts, game.characters[0].absence.missed) == ((), 1)


async def test_a_default_that_is_too_much_by_itself_is_dropped_and_the_gm_is_told(stage):
    await stage.play(f'{CANNONS}\n{all_threes(3)}\ngm> /attack as:Orc-1 description:"{FULL_AUTO}"')
    # Such an attack is refused, but its question could come in an imported game.
    await stage.server.database.commit([Statement("UPDATE prompts SET data = replace(data, '500d', '1000d')", [()])])
    await stage.play("restart")
    [card] = [message for message in await stage.play("wait 25h") if "is dropped" in message.text]
    assert ("100,000 dice" in card.text, "gm" in card.pings, (await game_of(stage)).prompts) == (True, True, ())


async def test_queued_orders_that_are_too_much_for_one_command_carry_on_by_themselves(stage):
    await stage.play(CANNONS.replace("order:free", "order:sides"))
    await stage.play(f'gm> /orders as:orcs description:"next: {FULL_AUTO}, no defence"')
    assert "follow on another card" in await stage.public("ann> /turn done")
    assert "Orc" not in await stage.public("bob> /roll expression:1d"), "a roll cannot be undone, so it does none"
    await stage.play("restart\nwait 2m")
    game = await game_of(stage)
    assert ([each.orders.next for each in game.characters], game.fight.round) == ([None] * 4, 2)
    assert await stage.play("wait 5m") == []


async def test_a_volley_of_hundreds_is_one_message(stage):
    await stage.play(HORDE.format(498))
    [card] = await stage.play(f'{all_threes(3 * 498)}\ngm> /attack as:orcs description:"Ann, 2 yd"')
    assert (card.pings, card.buttons[:2], "behind Details" in card.text) == (["ann"], ["Dodge all", "Dodge (8)"], True)
    assert "498 questions" in card.text
    status = await stage.play("ann> /status")
    assert all(part in status[0].text for part in ("You have 495 more questions", "Ann HP 500/500"))
    await stage.play("ann> [No defence]")
    assert len([message for message in await stage.play("ann> [Same for all]") if not message.edited]) == 1
    assert not (await game_of(stage)).prompts
    conformance.check(stage.server.env)


async def test_same_for_all_answers_as_many_as_fit_and_is_offered_again(stage):
    await stage.play(f'{CANNONS}\n{all_threes(9)}\ngm> /attack as:orcs description:"{FULL_AUTO}"\nann> [Dodge]')
    assert "1 still wait" in await stage.public("ann> [Same for all]")
    assert "for 1 more question" in await stage.public("ann> [Same for all]")
    assert not (await game_of(stage)).prompts


async def test_a_server_that_is_busy_holds_up_no_other_servers_timers(alley):
    server, is_free = alley.server, threading.Event()
    elsewhere = server.env.create_guild("Elsewhere").create_text_channel("game")
    await alley.play("gm> /turn start deadline:1h\nchannel two\n" + ALLEY + "gm> /turn start deadline:1h")
    await alley.play("channel three\n" + ALLEY + "gm> /turn start deadline:1h")
    moving = "UPDATE games SET server_id = ?, channel_id = ? WHERE channel_id = ?"
    await server.database.commit([Statement(moving, [(elsewhere.guild.id, elsewhere.id, server.channel.id)])])
    later = server.env.now() + timedelta(minutes=46)
    await server.bot.timekeeper.beat(int(later.timestamp()))

    busy = asyncio.create_task(server.bot.workers.run(server.guild.id, is_free.wait))
    tick = asyncio.create_task(server.bot.timekeeper.tick(later))
    try:
        async with asyncio.timeout(60):
            while not elsewhere.history():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        assert len(server.bot.timekeeper.attending) >= 2
    finally:
        is_free.set()
    await asyncio.gather(busy, tick)
    assert sum("Reminder" in message.text for message in server.transcript.take()) == 3


async def test_a_crowded_card_keeps_what_befell_a_players_character_and_counts_the_fallen(stage):
    await stage.play(HORDE.format(200).replace("2d pi", "20d pi"))
    *_, card = await stage.play("""
        gm> /sheet edit name:Ann stats:"HP 10, DR 0"
        gm> /orders as:"Orc 100" description:"at deadline: Ann's vitals, 2 yd, no defence"
        gm> /turn start
        gm> /turn next
        wait 19h
        dice 3 3 3
        wait 6h
    """)
    assert all(part in card.text for part in ("Orc 100 hits Ann", "Dead", "behind Details", "Bob is up"))
    [marking] = await stage.play("gm> /gm mark target:orcs marker:Unconscious")
    shown = marking.text.count("HP 12/12")
    assert f"{200 - shown} more, {200 - shown} of them down" in marking.text


async def test_those_of_a_group_that_the_same_thing_stops_share_a_line(stage):
    await stage.play(HORDE.format(60).replace("2d pi", "100d pi"))
    card = await stage.public('dice 3 3 3\ngm> /attack as:orcs description:"Orc 60\'s skull, 1 yd, +7, no defence"')
    assert "Orc 2, Orc 3, Orc 4 and 55 more do not · Orc 60" in card


async def test_a_crowds_status_is_four_messages_and_a_file_with_all_of_it(stage):
    await stage.play(HORDE.format(498) + "gm> /turn start")
    status = await stage.play("ann> /status")
    assert (len(status), "Ann can act now" in status[0].text, "Orc 498" in status[-1].text) == (4, True, True)
    whole = contents(status[2].files[0]).decode()
    assert all(f"\nOrc {nth} HP 12/12" in whole for nth in range(1, 499))
    assert "<" not in whole
    [summary] = await stage.play("gm> /summary now")
    assert ("more, in /status" in summary.text, summary.pings) == (True, ["ann", "bob"])


async def test_a_timer_that_keeps_failing_is_reported_to_the_gm_once_with_a_way_out(alley):
    await alley.play('gm> /turn start deadline:1h\ngm> /summary schedule when:"every 2h"')
    failing = "CREATE TRIGGER fails BEFORE INSERT ON log WHEN NEW.seat IS NULL BEGIN SELECT RAISE(FAIL, 'bug'); END"
    await alley.server.database.commit([Statement(failing, [()])])
    for line in ("wait 61m", "wait 1m", "restart", "wait 1h"):
        with pytest.raises(BotFault):
            await alley.play(line)
    shown = [message.content for message in alley.server.channel.history()]
    [notice] = [content for content in shown if "This game is stuck" in content]
    assert all(part in notice for part in (f"<@{alley.server.member('gm').id}>", "deadline", "/turn next"))
    assert "The story so far" in shown[-1], "its other timers go on"
    alley.server.errors.flush()
    assert "Thug is up" in await alley.public("gm> /turn next")
    assert await alley.play("wait 5m") == []
