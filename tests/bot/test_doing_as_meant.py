"""Orders, questions, split fire and undo."""

import pytest

from tests.sheet_files import game_of

GANG = """
    gm> /sheet add name:Orc count:4 stats:"HP 10"
    gm> /sheet weapon of:orcs name:Bow stats:"skill 12, 1d imp, range 100"
"""
HITS, MISSES, DODGES = "dice" + " 3" * 12, "dice" + " 5" * 12, "dice" + " 2" * 12


async def deadlines(stage):
    return {tuple(row) for row in await stage.server.database.read("SELECT kind, subject, deadline FROM timers")}


async def test_undo_passes_over_a_players_orders_and_says_what_it_undid(alley):
    await alley.play(
        'gm> /gm set target:"Ann, Thug" changes:"HP -= 9"\nann> /orders description:"at deadline: punch Thug"'
    )
    card = await alley.public("gm> /gm undo")
    assert card.splitlines()[:2] == ["The GM undoes #7", "#7 · The GM makes a change · Ann and Thug: lost 9 HP"]
    assert ("Ann HP 11/11" in card, "punch Thug" in await alley.private("ann> /orders description:show")) == (
        True,
        True,
    )


async def test_an_order_that_ran_at_once_can_be_undone_and_is_not_run_again(alley):
    await alley.play('gm> /turn start\nann> /orders description:"next: go prone"\ngm> /gm undo\nwait 5m')
    game = await game_of(alley)
    assert (game.characters[0].markers, game.fight.up) == ((), (1, 2))


async def test_undo_restarts_only_the_deadlines_of_the_turns_that_it_gives_back(alley):
    await alley.play("gm> /turn start")
    bobs = {each for each in await deadlines(alley) if each[1] == 2}
    [card] = await alley.play("wait 5h\nann> /act description:wait\ngm> /gm undo")
    assert (card.pings, bobs < await deadlines(alley), len({each[2] for each in await deadlines(alley)})) == (
        ["ann"],
        True,
        2,
    )


async def test_a_volley_at_one_defender_is_one_message_with_single_answers_too(alley):
    [card] = await alley.play(f'{GANG}{HITS}\ngm> /attack as:orcs description:"Ann, 2 yd"')
    assert (card.pings, card.buttons) == (
        ["ann"],
        ["Dodge all", "Dodge (9)", "Dodge and drop (12)", "No defence", "Details"],
    )
    assert "Ann’s player" in await alley.refused("bob> [Dodge all]")
    assert "Ann dodges Orc 1’s attack" in await alley.public(f"{DODGES}\nann> [Dodge]")
    shown = await alley.play(f"{DODGES}\nann> [Dodge all]")
    assert ("Ann avoids 3 attacks" in shown[0].text, shown[-1].edited, shown[-1].buttons) == (True, True, ["Details"])
    assert not (await game_of(alley)).prompts


async def test_past_three_defenders_one_message_opens_each_players_own_questions(alley):
    await alley.play(GANG + 'gm> /sheet add name:Cat count:2 player:@cy stats:"HP 10"')
    [card] = await alley.play(f'{HITS}\ngm> /attack as:orcs description:"split fire between the players, 2 yd"')
    assert (card.pings, card.buttons) == (["ann", "bob", "cy"], ["My questions", "Details"])
    assert [(each.to, "Cat" in each.text) for each in await alley.play("cy> [My questions]")] == [("cy", True)] * 2
    assert "for 1 more question" in await alley.public(f"{DODGES}\ncy> [Dodge]\ncy> [Same for all]")
    assert "Ann dodges" in (await alley.play(f"{DODGES}\nann> [Dodge]"))[-1].text


@pytest.mark.parametrize(
    ("acting", "typed", "targets"),
    [
        ("as:orcs", "shoot Ann and Bob, 9 yd", "ABAB"),
        ("as:orcs", "split fire between Ann and Bob, 9 yd", "ABAB"),
        ("as:orcs", "they split their fire at Ann, Bob at 9 yd", "ABAB"),
        ("as:orcs", "Orc 1 and Orc 2 at Bob, 9 yd; Orc 3, Orc 4 at Ann's head, 20 yd", "BBAA"),
        ("as:orcs", "spread fire across the players, 9 yd", "ABAB"),
        ("as:orcs", "shoot Bob 10 yd, Ann 20 yd", "BABA"),
        ("as:orcs", "Ann, 10 yd; Bob, 20 yd", "ABAB"),
        ("as:orcs", "Ann's arm and Bob's leg, 9 yd", "ABAB"),
        ("as:orcs", "two at Ann and two at Bob, 9 yd", "AABB"),
        ("as:orcs", "3 at Ann, 1 at Bob, 9 yd", "AAAB"),
        ("as:orcs", "half at Bob, the other half at Ann, 9 yd", "BBAA"),
        ("as:orcs", "1 and 2 at Bob, 3 and 4 at Ann, 9 yd", "BBAA"),
        ("as:orcs", "orc 1 and 2 at Ann, 9 yd; the rest at Bob, 9 yd", "AABB"),
        ("as:orcs", "9 yd: orcs 1-3 at Bob; the others at Ann", "BBBA"),
        ("", "Orc 1-3 at Bob, 9 yd; Orc 4 at Ann, 9 yd", "BBBA"),
        ("", "Orc 1 shoots Ann, Orc 2 and Orc 3 shoot Bob, Orc 4 at Ann, 9 yd", "ABBA"),
        ("", "9 yd: Orc 1 at Bob and Orc 2 at Ann", "BA"),
    ],
)
async def test_a_group_can_split_its_fire(alley, acting, typed, targets):
    card = await alley.public(f'{GANG}{MISSES}\ngm> /attack {acting} description:"{typed}"')
    expected = [f"Orc {nth} {'Ann' if target == 'A' else 'Bob'}" for nth, target in enumerate(targets, 1)]
    headings = [line.split(" · ")[0] for line in card.splitlines() if " misses " in line]
    assert [each.replace(" critically", "").replace(" misses", "") for each in headings] == expected


async def test_fire_is_split_among_those_who_can_act(alley):
    await alley.play(GANG + 'gm> /gm mark target:"Orc 1" marker:Unconscious')
    assert "Orc 2 misses Ann" in await alley.public(f'{MISSES}\ngm> /attack as:orcs description:"Ann and Bob, 9 yd"')


async def test_queue_it_queues_for_the_whole_group(alley):
    await alley.play(GANG + 'gm> /turn start\ngm> /attack as:orcs description:"Ann and Bob, 9 yd"\ngm> [Queue it]')
    assert [each.orders.next for each in (await game_of(alley)).characters[3:]] == ["Ann, 9 yd", "Bob, 9 yd"] * 2


async def test_dodge_alls_headline_says_how_it_went(alley):
    await alley.play(f'{GANG}{HITS}\ngm> /attack as:orcs description:"Ann\'s torso, 2 yd"')
    assert (await alley.public("dice 6 6 6  1  2 2 2  2 2 2  2 2 2\nann> [Dodge all]")).startswith(
        "Ann is hit by 1 of 4 attacks"
    )


async def test_dodge_all_can_be_typed(alley):
    await alley.play(f'{GANG}{HITS}\ngm> /attack as:orcs description:"Ann, 2 yd"')
    assert "Ann avoids 4 attacks" in await alley.public(f'{DODGES}\nann> /answer choice:"dodge all"')


async def test_an_order_whose_target_has_gone_says_so_and_keeps_its_words_private(alley):
    await alley.play('gm> /turn start\ngm> /turn next\nann> /orders description:"next: shoot Bob, 9 yd"')
    card = await alley.public("gm> /sheet remove name:Bob\ngm> /turn next")
    assert ("no longer there" in card, "Bob" in card) == (True, False)


async def test_a_line_that_names_its_subject_has_no_bare_name_over_it(alley):
    card = await alley.public("gm> /turn start\ngm> /gm mark target:Ann marker:Wet turns:1\nann> /turn done")
    assert card.splitlines()[:2] == ["The turn ends for Ann", "Wet wears off for Ann"]


async def test_split_fire_needs_control_of_each_attacker_and_one_target_for_each(alley):
    assert "GM’s character" in await alley.refused('ann> /attack description:"Ann at Thug, 9 yd; Thug at Bob, 9 yd"')
    assert "twice" in await alley.refused('gm> /attack description:"Thug at Ann, 9 yd; Thug at Bob, 9 yd"')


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


@pytest.mark.parametrize(
    "meanwhile",
    [
        "gm> /gm mark target:Thug marker:Prone",
        'ann> /sheet weapon name:M4 stats:"6d pi"',
        f'{MISSES}\ngm> /attack as:Ann description:"Bob, 9 yd"',
    ],
)
async def test_an_odds_cards_button_does_not_make_a_different_attack(alley, meanwhile):
    await alley.play(f'{MISSES}\nann> /attack description:"Thug, 9 yd"\nann> /odds description:again\n{meanwhile}')
    assert "Things have changed since those odds" in await alley.refused("ann> [Attack]")


async def test_queue_it_pressed_twice_queues_once(alley):
    await alley.play(
        'gm> /turn start\ngm> /turn next\nann> /act description:"go prone"\nann> [Queue it]\ngm> /turn next'
    )
    assert "done already" in await alley.refused("ann> [Queue it]")


async def test_a_character_with_no_player_is_never_away(alley):
    assert "Only a player’s character" in await alley.refused("gm> /away until:3d")
    await alley.play("ann> /away until:3d\nann> /forget-me\ngm> /turn start")
    assert "away" not in await alley.private("gm> /status")


async def test_a_length_that_the_gm_gives_to_stunned_holds(alley):
    await alley.play("gm> /gm mark target:Ann marker:Stunned turns:2")
    assert "Stunned (1 turn)" in await alley.public("dice 1 1 1\nann> /act description:wait")
    assert "Stunned wears off for Ann" in await alley.public("ann> /act description:wait")


async def test_autocomplete_offers_groups_even_of_a_name_that_is_plural_already(alley):
    await alley.play(GANG + 'gm> /sheet add name:Gaunts count:2 stats:"HP 5"')
    assert {"Orcs", "Gaunts", "Players", "all"} < {*await alley.offers("gm", "sheet edit", "name", "")}
    assert await alley.offers("gm", "gm mark", "target", "Ann, gau") == [
        "Ann, Gaunts 1",
        "Ann, Gaunts 2",
        "Ann, Gaunts",
    ]
    assert "Gaunts 2 HP 7/7" in await alley.public('gm> /sheet edit name:Gaunts stats:"HP 7"')
    assert "Orc 4 HP 7/7" in await alley.public('gm> /sheet edit name:"every orc" stats:"HP 7"')


async def test_undoing_a_hand_over_brings_back_the_first_players_orders(alley):
    await alley.play(
        'gm> /sheet edit name:Ann player:@cat\ncat> /orders description:"at deadline: punch Bob"\ngm> /gm undo'
    )
    assert (await game_of(alley)).characters[0].orders.at_deadline is None


async def test_a_volley_keeps_its_buttons_when_its_last_question_is_answered_first(alley):
    await alley.play(GANG + 'gm> /gm set target:Ann changes:"Parry 10"')
    await alley.play(f'{HITS}\ngm> /attack description:"Orc 1 shoots Ann, 2 yd; Orc 2 punches Ann"')
    assert "Ann parries" in await alley.public(f"{DODGES}\nann> [Parry]")
    assert "Ann dodges" in await alley.public(f"{DODGES}\nann> [Dodge]")
