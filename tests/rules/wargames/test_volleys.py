"""What the three games do alike."""

import pytest

from rules.core.base.refusal import Refusal
from rules.core.commands import gm
from rules.core.model.fight import TurnOrder
from tests.scenes import Scene

EXAMPLES = {
    "m42": """
        gm> /game start system:m42
        gm> /sheet add name:Guard player:@ann stats:"BS 3, Ev 3, T 3, Ld 7, models 10"
        gm> /sheet weapon of:Guard name:Autocannon stats:"S 5, pen 6, shots 1, range 48"
        gm> /sheet add name:Carrier stats:"vehicle, BS 3, Ev 2, T 6, armour 5, Ld 8"
    """,
    "40k": """
        gm> /game start system:40k
        gm> /sheet add name:Guardsman player:@ann stats:"BS 3, T 3, save 5+"
        gm> /sheet weapon of:Guardsman name:Lasgun stats:"S 3, shots 1, range 24"
        gm> /sheet add name:Marine stats:"BS 4, T 4, save 3+, FNP 4+"
    """,
    "flames": """
        gm> /game start system:flames
        gm> /sheet add name:Sherman player:@ann stats:"trained tank, armour 6"
        gm> /sheet weapon of:Sherman name:Gun stats:"shots 2, AP 10, firepower 3+, range 32"
        gm> /sheet add name:Panzer stats:"veteran tank, armour 6"
        gm> /sheet add name:Grenadiers stats:"veteran infantry, save 3+, models 7"
    """,
}


@pytest.mark.parametrize(
    ("system", "attack", "dice", "steps"),
    [
        ("m42", "2 shots at Carrier, long range, concealed", "4 5 3 5",
         ["To hit: 2 dice, 5+", "To penetrate: 1 die, 3+", "To kill: 1 die, 5+"]),
        ("40k", "Lasgun at Marine, 16 in", "4 5 2 3",
         ["To hit: 1 die, 4+", "To wound: 1 die, 5+", "Armour save: 1 die, 3+", "Feel No Pain: 1 die, 4+"]),
        ("flames", "Gun at Panzer, 20 in, concealed", "5 6 2 3",
         ["To hit: 2 dice, 6+", "Armour save: 1 die, 4+", "Firepower: 1 die, 3+"]),
    ],
)  # fmt: skip
async def test_a_card_shows_dice_in_the_number_needed_and_dice_through(stage, system, attack, dice, steps):
    card = await stage.public(f'{EXAMPLES[system]}\ndice {dice}\nann> /attack description:"{attack}"')
    assert [line.partition(" · ")[0] for line in card.splitlines() if "→ 1 through" in line] == steps
    assert "Destroyed" in card


@pytest.mark.parametrize(("system", "target"), [("m42", "Carrier"), ("40k", "Marine"), ("flames", "Panzer")])
async def test_1000_dice_fit_on_one_card(stage, system, target):
    (card,) = await stage.play(f'{EXAMPLES[system]}\nann> /attack description:"1000 shots at {target}"')
    assert "To hit: 1000 dice" in card.text


@pytest.mark.parametrize(
    ("system", "line", "own"),
    [
        ("m42", '/sheet weapon of:Carrier name:Gun stats:"S 5, Acc 4"', "S, pen, shots, range and models"),
        ("40k", '/sheet add name:Ork stats:"T 4, Ev 3"', "BS, T, W, Ld, save, invulnerable, cover, FNP and models"),
        ("flames", '/sheet add name:Tiger stats:"BS 3"', "training, type, armour, save and models"),
        ("m42", '/attack as:Guard description:"Carrier, aimed 2 s"', "long range, concealed, gone to ground, dug in"),
        ("flames", '/attack as:Sherman description:"Panzer, exposed"', "In Flames of War there are 6 shots"),
    ],
)
async def test_another_systems_words_are_refused_with_this_ones(stage, system, line, own):
    await stage.play(EXAMPLES[system])
    assert own in await stage.refused(f"gm> {line}")


async def test_hidden_numbers_stay_off_the_card(stage):
    await stage.play(EXAMPLES["m42"] + "gm> /game set setting:npc-numbers value:hidden")
    card = await stage.public('dice 3 3 1\nann> /attack description:"1 shot at Carrier"')
    assert "To penetrate: 1 of 1 through" in card
    assert "armour 5" not in card


def field(foe="models 3"):
    """Every roll needs a 4."""
    scene = Scene("m42", infantry_suppression="off")
    scene.add("Ann", "models 4", side="Guard", Rifle="S 3, shots 2, range 24", Flamer="S 3, models 1")
    return scene.add("Foe", foe, side="Orks", Gun="S 3, range 24")


@pytest.mark.parametrize(("text", "dice"), [("rifle", 8), ("rifle, 3 models", 6), ("rifle, 5 shots", 5), ("flamer", 1)])
def test_a_volley_is_models_times_shots(text, dice):
    assert field().plan(f"Foe, {text}").volley.dice == dice


def test_more_shots_than_the_sheet_gives_are_noted():
    assert "The sheet gives 1 shot" in field().attack("flamer at Foe, 2 shots", "11").report.footnotes


def test_each_kill_removes_a_model_and_its_shots():
    scene = field().attack("rifle at Foe, 4 shots", "4443 443")
    assert "kills 2 of Foe" in scene.card
    assert scene.plan("Ann", by="Foe").volley.dice == 1
    with pytest.raises(Refusal, match="1 model left"):
        scene.plan("Ann, 2 models", by="Foe")


def test_a_unit_with_no_models_is_destroyed_and_no_longer_a_target():
    scene = field().attack("rifle at Foe, 4 shots", "4444 4444")
    assert "models 0/3 · Destroyed" in scene.card
    with pytest.raises(Refusal, match="no longer a target"):
        scene.attack("Foe")


def test_a_unit_that_the_gm_brings_back_can_shoot_and_die_again():
    scene = field("vehicle").attack("flamer at Foe", "4 4")
    scene.change(lambda play: gm.unmark(play, [scene["Foe"]], "Destroyed"))
    assert scene.plan("Ann", by="Foe").volley.dice == 1
    assert scene.attack("Foe", "4 4").markers("Foe") == {"Destroyed"}


def test_shrinking_a_sheet_past_its_losses_leaves_one_model():
    assert "models 1/2" in field().attack("rifle at Foe, 2 shots", "44 44").set("Foe", "max models = 2").card


def test_a_vehicle_is_one_model():
    with pytest.raises(Refusal, match="one model"):
        field("vehicle, models 2")


def test_no_range_is_short_and_a_range_holds_until_either_side_moves():
    scene = field()
    assert "short range" in scene.attack("rifle at Foe, 1 shot", "1").report.assumed
    assert scene.attack("Foe, 1 shot, 13 in", "1").plan("Ann", by="Foe").volley.long_range
    assert not scene.act("move").plan("Ann", by="Foe").volley.long_range


@pytest.mark.parametrize(("text", "problem"), [("25 in", "past the Rifle’s range"), ("6 in, long range", "two ranges")])
def test_a_range_that_cannot_be_is_refused(text, problem):
    with pytest.raises(Refusal, match=problem):
        field().plan(f"rifle at Foe, {text}")


def test_a_unit_moves_once_and_then_shoots():
    scene = field().fight().act("move 6 inches")
    with pytest.raises(Refusal, match="moves once"):
        scene.act("move")
    assert scene.attack("flamer at Foe", "1").up == ["Foe"]


def test_more_to_fire_keeps_the_turn_for_another_weapon_only():
    scene = field().fight().attack("flamer at Foe, more to fire", "1")
    with pytest.raises(Refusal, match="has fired its Flamer"):
        scene.attack("flamer at Foe")
    with pytest.raises(Refusal, match="moves before it shoots"):
        scene.attack("rifle at Foe, after moving")
    assert scene.attack("rifle at Foe, 1 shot, more to fire", "1").up == ["Foe"]


def test_shooting_gives_up_gone_to_ground_and_moving_gives_up_the_place():
    scene = field().act("take cover").act("dig in").act("go to ground")
    assert scene.attack("flamer at Foe", "1").markers("Ann") == {"Concealed", "Dug In"}
    assert scene.attack("Foe, after moving", "1").markers("Ann") == set()


def test_mentioning_a_move_already_made_keeps_the_cover_that_it_reached():
    scene = field().fight().act("take cover").attack("flamer at Foe, after moving", "1")
    assert scene.markers("Ann") == {"Concealed"}


def test_initiative_is_the_order_added():
    scene = field("BS 9, Ld 10").add("Bo", "BS 5", side="Guard").fight(TurnOrder.INITIATIVE)
    assert "Ann, Foe then Bo" in scene.card
