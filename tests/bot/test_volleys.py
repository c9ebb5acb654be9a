"""A group's attack: its one card, the questions that it asks, and splitting its fire."""

import pytest

from tests.stored_games import game_of

GANG = """
    gm> /sheet add name:Orc count:4 stats:"HP 10"
    gm> /sheet weapon of:orcs name:Bow stats:"skill 12, 1d imp, range 100"
"""
HITS, MISSES, DODGES = "dice" + " 3" * 12, "dice" + " 5" * 12, "dice" + " 2" * 12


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


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("3 at Ann, 3 at Bob, 9 yd", "and there are 4"),
        ("9 yd: orcs 1-3 at Ann; two at Bob", "and there are 4"),
        ("split fire between Ann and Bob, 900 yd", "maximum range"),
        ("two at Ann; two at Bob", "how far is Ann from Orc 1"),
    ],
)
async def test_split_fire_that_is_refused_is_told_its_own_fault(alley, typed, reason):
    [*_, refusal] = await alley.play(f'{GANG}gm> /attack as:orcs description:"{typed}"')
    assert reason in refusal.text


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


async def test_split_fire_needs_control_of_each_attacker_and_one_target_for_each(alley):
    assert "GM’s character" in await alley.refused('ann> /attack description:"Ann at Thug, 9 yd; Thug at Bob, 9 yd"')
    assert "twice" in await alley.refused('gm> /attack description:"Thug at Ann, 9 yd; Thug at Bob, 9 yd"')


async def test_a_volley_keeps_its_buttons_when_its_last_question_is_answered_first(alley):
    await alley.play(GANG + 'gm> /gm set target:Ann changes:"Parry 10"')
    await alley.play(f'{HITS}\ngm> /attack description:"Orc 1 shoots Ann, 2 yd; Orc 2 punches Ann"')
    assert "Ann parries" in await alley.public(f"{DODGES}\nann> [Parry]")
    assert "Ann dodges" in await alley.public(f"{DODGES}\nann> [Dodge]")


async def test_a_group_fires_in_one_command_and_one_card_which_says_who_could_not(alley):
    await alley.play("""
        gm> /sheet add name:Orc count:5 stats:"ST 10" side:Horde
        gm> /sheet weapon of:orcs name:Gun stats:"skill 12, 1d pi"
        gm> /gm mark target:"Orc 5" marker:stunned
    """)
    [card] = await alley.play(f'dice {"5 5 5 " * 4}\ngm> /attack as:horde description:"Ann, 2 yd"')
    assert (card.text.count("misses Ann"), "Orc 5 does not · Orc 5 is Stunned" in card.text) == (4, True)


async def test_a_target_that_nobody_is_left_for_is_named(alley):
    attack = 'gm> /attack as:"Orc 1, Orc 2" description:"Ann, Bob and Thug, 9 yd"'
    assert "Nobody was left for “Thug, 9 yd”" in await alley.public(f"{GANG}{MISSES}\n{attack}")


@pytest.mark.parametrize("numbers", ["shown", "hidden"])
async def test_a_card_that_is_cut_short_keeps_every_shot_of_the_foes(stage, numbers):
    await stage.play(f"""
        gm> /game start system:flying-lead
        gm> /game set setting:npc-numbers value:{numbers}
        gm> /sheet add name:Ann player:@ann stats:"Q4 C2"
        gm> /sheet add name:Rebel count:4 stats:"Q2 C0"
        gm> /sheet weapon of:rebels name:Rifle stats:"+0, range long"
        gm> /orders as:rebels description:"auto, 10 cm"
        gm> /turn start
        dice {"2 " * 80}
    """)
    card = (await stage.play("ann> /turn done"))[0].text
    assert [f"Rebel {nth} misses Ann" in card for nth in range(1, 5)] == [True] * 4, card
