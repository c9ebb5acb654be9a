"""/odds, and its Attack button."""

import pytest

from tests.alt_texts import alt_texts

SHOT = 'ann> /odds description:"3 shots at Thug, 40 yd, aimed 2 s"\n'
MISS = "dice 5 5 5"
GUARDSMAN = """
    gm> /game start system:40k
    gm> /sheet add name:Guardsman player:@ann stats:"BS 3, T 3, save 5+"
    gm> /sheet add name:Marine stats:"BS 4, T 4, save 3+, FNP 4+"
    gm> /sheet weapon of:Guardsman name:Lasgun stats:"S 3, AP -, range 24"
    ann> /odds description:Marine
"""


async def test_odds_are_private_and_change_nothing(alley):
    before = await alley.dump()
    card = await alley.private(SHOT)
    assert "Needs 11" in card
    assert "The attack roll succeeds: 62.5%" in card
    assert await alley.dump() == before


async def test_odds_roll_no_dice(alley):
    await alley.play("dice 6 6 4\n" + SHOT)
    assert "6 6 4 = 16" in await alley.public("ann> [Attack]")


async def test_the_guardsman_has_one_chance_in_36(stage):
    assert "At least one kill: 2.8%" in await stage.private(GUARDSMAN)


async def test_the_chart_has_alt_text(stage):
    await stage.play(GUARDSMAN)
    assert alt_texts(stage) == ["Bar chart of outcomes for Marine. No kill: 97.2%; Destroyed: 2.8%"]


@pytest.mark.parametrize("between", ["", "restart\n"])
async def test_the_attack_button_makes_that_attack_once(alley, between):
    card = await alley.public(f"{SHOT}{between}dice 6 6 4\nann> [Attack]")
    assert all(part in card for part in ("Ann misses Thug", "3 rounds, 40 yd", "Needs 11"))
    await alley.refused("ann> [Attack]")


async def test_hidden_numbers_leave_a_player_only_the_attack_roll(alley):
    [card] = await alley.play("gm> /game set setting:npc-numbers value:hidden\n" + SHOT)
    assert "62.5%" in card.text
    assert not any(part in card.text for part in ("Dodge", "Mean", "HP"))
    assert not card.files
    assert "Mean injury" in await alley.private('gm> /odds as:Ann description:"Thug, 9 yd"')


async def test_odds_past_the_budget_say_so_and_give_the_cheap_figures(alley):
    await alley.play('gm> /sheet weapon of:Ann name:Doom stats:"skill 10, 1000d pi, Acc 1"')
    card = await alley.private('ann> /odds description:"Doom at Thug, 1 yd"')
    assert "The attack roll succeeds: 50.0%" in card
    assert "past the budget" in card


async def test_odds_for_many_victims_are_a_short_list_and_their_card_has_a_line_for_each(alley):
    await alley.play("""
        gm> /sheet weapon of:Ann name:Frag stats:"skill 14, 8d cr ex [2d], range 40"
        gm> /sheet add name:Guard count:12 stats:"HP 12"
        gm> /map new size:40x9
        gm> /map place name:"Ann, guards" square:"A1, AA3-AD5"
    """)
    assert (await alley.private('ann> /odds description:"frag at AB4"')).count("\n") < 16
    lines = (await alley.public('dice 3 3 2\nann> /attack description:"frag at AB4"')).split("\n")[1:-1]
    assert sum(line.startswith("Guard 7 ") for line in lines) == 1


@pytest.mark.parametrize(
    "meanwhile",
    [
        "gm> /gm mark target:Thug marker:Prone",
        'ann> /sheet weapon name:M4 stats:"6d pi"',
        f'{MISS}\ngm> /attack as:Ann description:"Bob, 9 yd"',
    ],
)
async def test_an_odds_cards_button_does_not_make_a_different_attack(alley, meanwhile):
    await alley.play(f'{MISS}\nann> /attack description:"Thug, 9 yd"\nann> /odds description:again\n{meanwhile}')
    assert "Things have changed since those odds" in await alley.refused("ann> [Attack]")
