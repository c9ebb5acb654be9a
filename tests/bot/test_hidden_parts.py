"""What touches only the Hidden is private, and what touches both shows only the visible part."""

import pytest

from tests.conftest import ALLEY, staged

LURKING = """
    gm> /sheet add name:Orc count:2 stats:"HP 10"
    gm> /sheet add name:Orc count:1 hidden:true stats:"HP 10"
    gm> /sheet weapon of:orcs name:Bow stats:"skill 12, 1d imp, range 100"
"""
MISSES = "dice" + " 5" * 30


@pytest.fixture
async def lurking(tmp_path):
    async with staged(tmp_path, ALLEY + LURKING) as stage:
        yield stage


async def shown(stage, lines):
    """What the channel sees, and what the GM alone does."""
    messages = [each for each in await stage.play(lines) if not each.edited]
    return ["\n".join(each.text for each in messages if each.to == to) for to in (None, "gm")]


@pytest.mark.parametrize(
    ("line", "in_public"),
    [
        ("/gm mark target:all marker:Wet", "The GM marks Ann, Bob, Thug, Orc 1 and Orc 2 Wet"),
        ('/gm set target:orcs changes:"HP -= 1"', "Orc 2 HP 9/10"),
        ('/sheet edit name:orcs stats:"ST 14"', "The sheets of Orc 1 and Orc 2 change"),
        ("/sheet remove name:orcs", "Orc 1 and Orc 2 leave the game"),
        ('/act as:orcs description:"take cover"', "Orc 2 takes cover"),
        ('/gm do description:"2 cr to orcs, torso"', "Orc 1 and Orc 2 take 2 cr"),
        ('/gm do description:"blast 6d, Orc 1 1 yd, Orc 3 1 yd"', "An explosion hurts 1 character"),
        ('/gm do description:"ask orcs Per"', "The GM asks Orc 1 and Orc 2 for Per"),
        ('/attack as:Ann description:"suppress orcs, 10 shots, 20 yd"', "Ann suppresses Orc 1 and Orc 2"),
    ],
)
async def test_the_visible_part_is_public_and_the_rest_is_the_gms(lurking, line, in_public):
    public, private = await shown(lurking, f"{MISSES}\ngm> {line}")
    assert (in_public in public, "Orc 3" in public, "Orc 3" in private) == (True, False, True)
    for looking in ("/log", "/summary now", "[Details]"):
        assert "Orc 3" not in "".join(
            each.text for each in await lurking.play(f"ann> /roll expression:1d\nann> {looking}")
        )
    public, private = await shown(lurking, "gm> /gm undo")
    assert ("The GM undoes" in public, "Orc 3" in public, "sight" in public) == (True, False, False)


async def test_undoing_what_only_the_hidden_did_is_private(lurking):
    await lurking.play('gm> /turn start\ngm> /gm set target:"Orc 3" changes:"HP -= 2"')
    assert "Orc 3 HP 10/10" in await lurking.private("gm> /gm undo")


async def test_a_hidden_member_of_a_group_attacks_only_if_it_is_named(lurking):
    public, private = await shown(lurking, f'{MISSES}\ngm> /attack as:orcs description:"Ann, 9 yd"')
    assert ("Orc 1 and Orc 2 attack" in public, "Orc 3" in public, "Orc 3 stays Hidden" in private) == (
        True,
        False,
        True,
    )
    assert "Orc 3 misses Ann" in await lurking.public(f'{MISSES}\ngm> /attack as:"orcs, Orc 3" description:"Ann, 9 yd"')


async def test_a_refusal_on_a_groups_card_lists_no_hidden_target(lurking):
    card = await lurking.public(f'{MISSES}\ngm> /attack as:"Orc 1, Orc 2" description:"punch Orc 1"')
    assert "Say who the target is: Ann, Bob, Thug or Orc 2." in card


@pytest.mark.parametrize("order", ["sides", "initiative", "free"])
async def test_a_hidden_characters_queued_order_runs_where_its_turn_would_come(lurking, order):
    await lurking.play(f'gm> /turn start order:{order}\ngm> /orders as:"Orc 3" description:"next: shoot Ann, 9 yd"')
    cards = [(await shown(lurking, f"{MISSES}\ngm> /turn next"))[0] for _ in range(6)]
    assert sum("Orc 3 misses Ann · as queued" in card for card in cards) == 1


async def test_what_a_players_change_sets_off_among_the_hidden_reaches_the_gm_with_their_next_command(lurking):
    await lurking.play('gm> /turn start\ngm> /orders as:"Orc 3" description:"next: go prone"\nbob> /turn done')
    assert "Orc 3" not in await lurking.public("ann> /turn done")
    assert "Orc 3 is now prone" in (await shown(lurking, "gm> /roll expression:1d"))[1]
    assert (await shown(lurking, "gm> /roll expression:1d"))[1] == ""


@pytest.mark.parametrize(("expression", "card"), [("DX+2", "Thug’s DX: passed"), ("3d6+2", "Thug rolls the dice")])
async def test_with_npc_numbers_hidden_a_foes_roll_shows_no_dice_or_margin(alley, expression, card):
    await alley.play("gm> /game set setting:npc-numbers value:hidden")
    assert await alley.public(f"dice 1 2 4\ngm> /roll as:Thug expression:{expression}") == f"{card}\n#8"
    assert "🎲" not in await alley.private("ann> /log") + await alley.private("ann> [Details]")
    assert "🎲 1 2 4" in await alley.private("gm> [Details]")


async def test_with_npc_numbers_hidden_summaries_and_the_log_say_only_that_a_foe_was_hurt(alley):
    await alley.play(
        'gm> /game set setting:npc-numbers value:hidden\ndice 1 1 1\ngm> /gm do description:"7 cr to Thug\'s torso"'
    )
    assert "Thug: hurt\n" in await alley.private("ann> /log")
    assert "Thug: hurt\n" in await alley.public("ann> /summary now")
    assert "Ann restores some HP to Thug" in await alley.public(
        'dice 1 2 2  2\nann> /act description:"first aid on Thug"'
    )


async def test_a_vehicles_hidden_occupant_is_on_no_sheet_that_a_player_sees(stage):
    await stage.play('gm> /game start system:katzbalger\ngm> /sheet add name:Driver stats:"L 3, HP 9" hidden:true')
    assert "Driver" not in await stage.public('gm> /sheet add name:Truck stats:"L 3, HP 60, vehicle, occupant Driver"')
    assert "Driver" not in await stage.private("ann> /sheet show name:Truck")
    assert "occupant Driver" in await stage.private("gm> /sheet show name:Truck")


async def test_the_gm_is_told_who_is_still_hidden_when_one_side_seems_to_have_won(lurking):
    await lurking.play('gm> /turn start\ngm> /gm mark target:"Orc 1, Orc 2" marker:Dead')
    public, private = await shown(lurking, "gm> /gm mark target:Thug marker:Dead")
    assert ("Only one side" in public, "Hidden" in public, "still in the fight · Orc 3" in private) == (
        True,
        False,
        True,
    )


@pytest.mark.parametrize("typed", ["orcs at Ann 5 yd; Thug at Bob 5 yd", "Thug at Bob 5 yd; Orc 1 at Orc 3 5 yd"])
async def test_split_fire_leaves_the_hidden_out_of_the_public_card(lurking, typed):
    public, _ = await shown(lurking, f'{MISSES}\ngm> /attack description:"{typed}"')
    assert ("Thug misses Bob" in public, "Orc 3" in public) == (True, False)


async def test_the_gms_secret_attack_on_a_hidden_player_is_not_shown_to_them(lurking):
    await lurking.play(
        f'gm> /gm mark target:Ann marker:Hidden\n{MISSES}\ngm> /attack as:orcs description:"Ann, 5 yd" secret:true'
    )
    assert "misses" not in await lurking.private("ann> /status") + await lurking.private("ann> /log")


async def test_one_undo_of_both_a_secret_and_a_public_change_tells_only_of_the_public_one(lurking):
    await lurking.play('dice 3 3 3  6 6 6  4\ngm> /attack as:"Orc 1" description:"Thug\'s arm, 2 yd" secret:true')
    public, private = await shown(lurking, "gm> /gm mark target:Bob marker:Wet\ngm> /gm undo to:9")
    assert ("Bob" in public, "Thug" in public, "Orc 1" in public, "Thug HP 12/12" in private) == (
        True,
        False,
        False,
        True,
    )
    assert "regained" not in await lurking.private("ann> /log")
