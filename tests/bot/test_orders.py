"""Standing and queued orders."""

import pytest

from tests.bot.turns import HIT_BOB, MISS, PLAYERS_PASS, pings, told
from tests.stored_games import game_of


async def test_acting_out_of_turn_says_who_is_up_and_offers_to_queue_it(alley):
    await alley.play("gm> /turn start\n" + PLAYERS_PASS)
    assert "turn of Thug" in await alley.refused('ann> /attack description:"\\"*Now*\\" M4 at Thug, 9 yd"')
    assert 'Next turn · "*Now*" M4 at Thug, 9 yd' in await alley.private("ann> [Queue it]")
    shown = await alley.play(MISS + "gm> /turn done")
    assert ("Ann critically misses Thug · as queued" in told(shown), pings(shown)) == (True, ["bob"])


async def test_one_reminder_then_standing_orders_or_the_safest_thing(alley):
    await alley.play('ann> /orders description:"at deadline: shoot Thug, 9 yd"\ngm> /turn start')
    assert await alley.play("wait 17h") == []
    [reminder] = await alley.play("restart\nwait 6h")
    assert (reminder.text.startswith("Reminder"), reminder.pings) == (True, ["ann", "bob"])
    card = await alley.public(MISS + "wait 2h")
    for line in ("Time is up for Ann and Bob", "misses Thug · by standing order", "Bob defends all-out", "Thug is up"):
        assert line in card


async def test_an_order_that_is_no_longer_possible_falls_back_with_the_reason(alley):
    assert "Say the range" in await alley.refused('ann> /orders description:"at deadline: shoot Thug"')
    assert "say when" in await alley.refused('ann> /orders description:"shoot Thug"')
    card = await alley.public("""
        ann> /orders description:"at deadline: shoot Thug, 9 yd"
        gm> /gm set target:Ann changes:"ammo = 0"
        gm> /turn start
        wait 25h
    """)
    assert "Ann’s order cannot be followed · The M4 is empty.\nAnn defends all-out" in card


async def test_orders_can_be_shown_and_cleared(alley):
    await alley.play('bob> /orders description:"parry or dodge and drop; at deadline: wait"')
    assert "Defence · Parry, or else Dodge and drop\nAt a deadline · wait" in await alley.private(
        "bob> /orders description:show"
    )
    assert "Bob dodges on 12" in await alley.public(HIT_BOB)
    assert "does not apply here" in await alley.public(HIT_BOB)
    assert "Defence · ask\nAt a deadline · all-out defense" in await alley.private("bob> /orders description:clear")


async def test_the_gms_characters_can_be_told_to_ask(alley):
    await alley.play("gm> /orders as:Thug description:ask")
    assert pings(await alley.play('dice 3 3 3\nann> /attack description:"Thug, 9 yd"')) == ["gm"]


async def test_same_for_all_answers_the_questions_already_asked_and_always_do_this_the_later_ones(alley):
    await alley.play(HIT_BOB * 3)
    assert (await alley.play("dice 3 3 3\nbob> [Dodge]"))[0].buttons == ["Same for all", "Always do this", "Details"]
    assert "for Bob’s player" in await alley.refused("ann> [Same for all]")
    await alley.play(HIT_BOB)
    assert "Dodge, for 2 more questions" in await alley.public("dice 3 3 3  3 3 3\nbob> [Same for all]")
    assert "still open" in await alley.refused("bob> [Same for all]")
    await alley.play("bob> [Always do this]\ndice 3 3 3\nbob> [Dodge]")
    assert pings(await alley.play(HIT_BOB)) == []


@pytest.mark.parametrize("typed", ["next wait", "Next turn: wait", "if I miss the deadline, wait", "at deadline wait"])
async def test_an_order_needs_no_colon(alley, typed):
    assert "· wait" in await alley.private(f'gm> /turn start\ngm> /orders description:"{typed}"')


async def test_one_shot_at_by_an_order_at_the_deadline_keeps_its_turn_while_it_is_asked(alley):
    await alley.play('gm> /turn start\nann> /orders description:"at deadline: shoot Bob, 2 yd"')
    assert "How does Bob defend" in await alley.public("dice 3 3 3\nwait 25h")
    assert "Bob waits" in await alley.public("dice 3 3 3\nbob> [Dodge]\nbob> /act description:wait")


async def test_an_order_whose_target_has_gone_says_so_and_keeps_its_words_private(alley):
    await alley.play('gm> /turn start\ngm> /turn next\nann> /orders description:"next: shoot Bob, 9 yd"')
    card = await alley.public("gm> /sheet remove name:Bob\ngm> /turn next")
    assert ("no longer there" in card, "Bob" in card) == (True, False)


async def test_orders_go_to_the_character_in_use_though_another_is_up(alley):
    await alley.play("gm> /sheet edit name:Bob player:@ann\nann> /sheet use name:Ann\ngm> /turn start")
    await alley.private('ann> /act description:wait\nann> /orders description:"next: kick Thug"')
    assert [each.orders.next for each in (await game_of(alley)).characters] == ["kick Thug", None, None]


async def test_an_order_that_can_never_run_is_refused(alley):
    assert "no Block" in await alley.refused("ann> /orders description:block")
    assert "Block, or else Dodge" in await alley.private('ann> /orders description:"block, or else dodge"')
    await alley.play("gm> /turn start\ngm> /gm mark target:Ann marker:Dead")
    assert "Ann is Dead" in await alley.refused('ann> /orders description:"next: go prone"')


async def test_a_queued_order_that_fails_calls_its_player_who_keeps_the_turn(alley):
    await alley.play('gm> /turn start\ngm> /turn next\nann> /orders description:"next: shoot Bob, 9 yd"')
    [card] = await alley.play("gm> /gm mark target:Bob marker:Dead\ngm> /turn next")
    assert ("Ann’s order cannot be followed · Bob is already Dead" in card.text, card.pings) == (True, ["ann"])
    assert "Ann is now prone" in await alley.public('ann> /act description:"go prone"')


async def test_queue_it_pressed_twice_queues_once(alley):
    await alley.play(
        'gm> /turn start\ngm> /turn next\nann> /act description:"go prone"\nann> [Queue it]\ngm> /turn next'
    )
    assert "done already" in await alley.refused("ann> [Queue it]")


async def test_what_an_order_passes_over_is_said_when_it_is_given(alley):
    [reply] = await alley.play('ann> /orders description:"at deadline: shoot the thug, 9 yd, then take cover"')
    assert "“take cover” is an action of its own" in reply.text
