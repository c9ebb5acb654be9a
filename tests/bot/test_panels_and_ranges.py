"""What the panel makes of how far off a foe is, above all with no map."""

import pytest

from tests.stored_games import game_of

PANEL = "ann> [Take your turn]"
REBELS = """
    gm> /game start system:flying-lead
    gm> /sheet add name:Ann player:@ann stats:"Q4 C2"
    gm> /sheet weapon of:Ann name:Rifle stats:"+2, range long"
    gm> /sheet add name:Rebel count:2 stats:"Q4 C2"
    gm> /turn start
    dice 5 5 5  2 6
"""
DUEL = """
    gm> /game start system:gurps
    gm> /sheet add name:Ann player:@ann stats:"HP 12, Move 5, Magery 1"
    gm> /sheet weapon of:Ann name:Sword stats:"skill 14, 1d cut, reach 1"
    gm> /sheet add name:Orc count:2 stats:"HP 90"
    gm> /sheet weapon of:all name:Bow stats:"skill 14, 1d imp, range 200"
"""
MISSES = "dice 6 6 4"


@pytest.mark.parametrize(("typed", "far"), [("band 4", "72 cm"), ("50 cm", "50 cm")])
async def test_a_range_that_was_given_for_one_foe_is_supposed_of_the_other(stage, typed, far):
    await stage.play(f'{REBELS}ann> /attack description:"Rifle at Rebel 1, {typed}, activate 3"')
    [panel] = await stage.play(PANEL)
    assert f"Rebel 1, {far}" in panel.menu  # A long stick is 18 cm.
    assert all(far in line for line in panel.text.splitlines() if "at Rebel 2" in line)


async def test_a_band_is_supposed_of_other_foes_and_is_offered_again_only_while_it_holds(stage):
    await stage.play(f'{DUEL}gm> /turn start\n{MISSES}\nann> /attack description:"bow at orc 1\'s arm, medium range"')
    [panel] = await stage.play(f"gm> /turn next\n{PANEL}")
    assert ("Orc 2, 100 yd" in panel.menu, "medium range" in panel.text) == (True, True)
    await stage.play(f'{MISSES}\nann> /attack description:"bow at orc 1, 20 yd"\ngm> /turn next')
    assert "medium range" not in (await stage.play(PANEL))[0].text


async def test_an_attack_on_the_move_is_offered_only_if_one_move_brings_it_in_reach(stage):
    for far, is_offered in ((50, False), (6, True)):
        await stage.play(f'channel at-{far}\n{DUEL}{MISSES}\ngm> /attack as:"Orc 1" description:"Ann, {far} yd"')
        await stage.play(f"gm> /turn start\n{PANEL}")
        assert ("attack, move and attack" in (await stage.play("ann> choose Sword"))[0].menu) == is_offered


async def test_a_move_towards_a_foe_says_what_range_it_leaves(stage):
    await stage.play(f'{DUEL}{MISSES}\ngm> /attack as:"Orc 1" description:"Ann, 20 yd"\ngm> /turn start\n{PANEL}')
    await stage.play("ann> choose Orc 1\nann> choose move towards Orc 1")
    assert "Orc 1 is now taken to be 15 yd off" in (await stage.play("ann> [Do it]"))[-1].text


async def test_a_secret_attack_does_not_give_its_range_away(stage):
    await stage.play(f'{DUEL}{MISSES}\ngm> /attack as:"Orc 1" secret:true description:"Ann, 43 yd"\ngm> /turn start')
    [panel] = await stage.play(PANEL)
    assert "43" not in panel.text + str(panel.menu)


@pytest.mark.parametrize(
    ("square", "way", "sentence"),
    [("C1", "all-out", "Sword at Orc 1, all-out, step to B1"), ("E1", "move and attack", "Sword at Orc 1, move to D1")],
)
async def test_on_a_map_a_blow_from_the_menus_gains_the_step_or_move_that_it_needs(stage, square, way, sentence):
    await stage.play(
        f'{DUEL}gm> /map new size:20x1\ngm> /map place name:all square:"A1, {square}, T1"\ngm> /turn start'
    )
    await stage.play(f"{PANEL}\nann> choose Sword")
    assert sentence in (await stage.play(f"ann> choose attack, {way}"))[0].text


async def test_a_spell_is_offered_for_those_whom_it_could_be_meant_for(stage):
    await stage.play(f"""{DUEL}
        gm> /sheet spell of:Ann name:Sleep stats:"level 18, cost 4, resist HT"
        gm> /sheet spell of:Ann name:Haste stats:"level 18, cost 2"
        gm> /sheet spell of:Ann name:"Minor Healing" stats:"level 18, cost 1-3"
        gm> /gm set target:Ann changes:"HP -= 3"
        gm> /turn start
        {PANEL}
    """)
    [panel] = await stage.play("ann> choose 5 yd")
    castings = [each.removeprefix("cast ") for each in panel.menu if each.startswith("cast")]
    assert castings == ["Sleep on Orc 1", "Haste on Ann", "Haste on Orc 1", "Minor Healing on Ann"]


async def test_a_unit_keeps_its_turn_only_for_a_weapon_that_can_fire(stage):
    await stage.play(f"""
        gm> /game start system:m42
        gm> /sheet add name:Tank player:@ann stats:"vehicle, BS 3, armour 5"
        gm> /sheet weapon of:Tank name:Cannon stats:"S 8, pen 8, range 48"
        gm> /sheet weapon of:Tank name:MG stats:"S 4, shots 3, range 12"
        gm> /sheet add name:Orks stats:"models 15"
        gm> /map new size:40x10
        gm> /map place name:"Tank, Orks" square:"B2, AJ2"
        gm> /turn start
        {PANEL}
        ann> [1]
    """)
    assert (await game_of(stage)).fight.up == (2,)


async def test_one_who_holds_a_foe_can_take_it_down_or_let_go(stage):
    await stage.play(f"""
        gm> /game start system:gurps
        gm> /sheet add name:Ann player:@ann stats:"ST 12, DX 12"
        gm> /sheet add name:Orc stats:"HP 90"
        gm> /turn start
        dice 3 3 3  6 6 5
        ann> /attack description:"grapple Orc"
        gm> /turn next
        {PANEL}
    """)
    assert "let go" in (await stage.play("ann> choose attack, takedown"))[0].menu
    assert "Ann takes Orc down" in (await stage.play("dice 2 2 2  6 6 4\nann> [Do it]"))[-1].text
