"""What the three games do alike."""

import pytest

from rules.core.base.refusal import Refusal
from rules.core.commands import gm
from rules.core.model.fight import TurnOrder
from rules.core.model.secrets import ANYONE, seen_by
from rules.wargames.units import models_left
from tests.rules.wargames.chains import needed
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
    ("system", "gun", "foe", "text", "needs", "dice"),
    [
        ("m42", "S 5, pen 6", "vehicle, Ev 2, T 6, armour 5", "2 shots, long range, concealed", [5, 3, 5], "45 3 5"),
        ("40k", "S 3, range 24", "T 4, save 3+, FNP 4+", "16 in", [4, 5, 3, 4], "4 5 2 3"),
        ("flames", "shots 2, AP 10, firepower 3+, range 32", "veteran tank, armour 6", "20 in, concealed", [6, 4, 3],
         "56 2 3"),
    ],
)  # fmt: skip
def test_only_the_dice_that_get_through_a_step_go_on_to_the_next(system, gun, foe, text, needs, dice):
    scene = Scene(system).add("Ann", "models 1", Gun=gun).add("Foe", foe)
    assert needed(scene, text) == needs
    assert scene.attack(f"Foe, {text}", dice).markers("Foe") == {"Destroyed"}


@pytest.mark.parametrize(("system", "target"), [("m42", "Carrier"), ("40k", "Marine"), ("flames", "Panzer")])
async def test_1000_dice_fit_on_one_card(stage, system, target):
    (card,) = await stage.play(f'{EXAMPLES[system]}\nann> /attack description:"1000 shots at {target}"')
    assert (card.to, "1000" in card.text) == (None, True)


@pytest.mark.parametrize(
    ("system", "line", "own"),
    [
        ("m42", '/sheet weapon of:Carrier name:Gun stats:"S 5, Acc 4"', "S, pen"),
        ("40k", '/sheet add name:Ork stats:"T 4, Ev 3"', "FNP"),
        ("flames", '/sheet add name:Tiger stats:"BS 3"', "training"),
        ("m42", '/attack as:Guard description:"Carrier, aimed 2 s"', "dug in"),
        ("flames", '/attack as:Sherman description:"Panzer, exposed"', "Flames of War"),
    ],
)
async def test_another_systems_words_are_refused_with_this_ones(stage, system, line, own):
    await stage.play(EXAMPLES[system])
    assert own in await stage.refused(f"gm> {line}")


@pytest.mark.parametrize(("numbers", "alike"), [("hidden", True), ("shown", False)])
def test_with_numbers_hidden_players_cannot_tell_one_armour_from_another(numbers, alike):
    seen = []
    for armour in (4, 5):
        scene = Scene("m42", npc_numbers=numbers).add("Ann", "BS 3", player=1, Gun="S 5, pen 6")
        scene.add("Foe", f"vehicle, T 6, armour {armour}").attack("Foe", "4 3 1")
        seen.append(seen_by(scene.report, ANYONE))
    assert (seen[0] == seen[1]) == alike


def field(foe="models 3"):
    """Every roll needs a 4."""
    scene = Scene("m42", infantry_suppression="off")
    scene.add("Ann", "models 4", side="Guard", Rifle="S 3, shots 2, range 24", Flamer="S 3, models 1")
    return scene.add("Foe", foe, side="Orks", Gun="S 3, range 24")


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("rifle", 8),
        ("rifle, 3 models", 6),
        ("rifle, 5 shots", 5),
        ("rifle, 1 shot each", 4),
        ("rifle, 3 models, 2 shots", 6),
        ("rifle, 3 models, 1 shot", 3),
        ("rifle, 3 models, 5 shots", 5),
        ("flamer", 1),
    ],
)
def test_a_volley_is_models_times_shots(text, dice):
    assert field().plan(f"Foe, {text}").volley.dice == dice


def test_an_attack_may_name_more_shots_than_the_sheet_gives():
    assert field().attack("flamer at Foe, 2 shots", "44 44").effect("Foe").losses == {"model": 2}


def test_each_kill_removes_a_model_and_its_shots():
    scene = field().attack("rifle at Foe, 4 shots", "4443 443")
    assert scene.effect("Foe").losses == {"model": 2}
    assert scene.plan("Ann", by="Foe").volley.dice == 1
    with pytest.raises(Refusal, match="1 model"):
        scene.plan("Ann, 2 models", by="Foe")


def test_a_unit_with_no_models_is_destroyed_and_no_longer_a_target():
    scene = field().attack("rifle at Foe, 4 shots", "4444 4444")
    assert (models_left(scene["Foe"]), scene.markers("Foe")) == (0, {"Destroyed"})
    with pytest.raises(Refusal, match="Destroyed"):
        scene.attack("Foe")


def test_a_unit_that_the_gm_brings_back_can_shoot_and_die_again():
    scene = field("vehicle").attack("flamer at Foe", "4 4")
    scene.change(lambda play: gm.unmark(play, [scene["Foe"]], "Destroyed"))
    assert scene.plan("Ann", by="Foe").volley.dice == 1
    assert scene.attack("Foe", "4 4").markers("Foe") == {"Destroyed"}


def test_shrinking_a_sheet_past_its_losses_leaves_one_model():
    foe = field().attack("rifle at Foe, 2 shots", "44 44").set("Foe", "max models = 2")["Foe"]
    assert (models_left(foe), foe.sheet.models) == (1, 2)


def test_a_vehicle_is_one_model():
    with pytest.raises(Refusal, match="one model"):
        field("vehicle, models 2")


def test_no_range_is_short_and_a_range_holds_until_either_side_moves():
    scene = field()
    assert not scene.plan("rifle at Foe").volley.long_range
    assert scene.attack("rifle at Foe, 1 shot, 13 in", "1").plan("Ann", by="Foe").volley.long_range
    assert not scene.act("move").plan("Ann", by="Foe").volley.long_range


@pytest.mark.parametrize(("text", "problem"), [("25 in", "25.*24"), ("6 in, long range", "two ranges")])
def test_a_range_that_cannot_be_is_refused(text, problem):
    with pytest.raises(Refusal, match=problem):
        field().plan(f"rifle at Foe, {text}")


def test_a_unit_moves_once_and_then_shoots():
    scene = field().fight().act("move 6 inches")
    with pytest.raises(Refusal, match="once"):
        scene.act("move")
    assert scene.attack("flamer at Foe", "1").up == ["Foe"]


def test_more_to_fire_keeps_the_turn_for_another_weapon_only():
    scene = field().fight().attack("flamer at Foe, more to fire", "1")
    with pytest.raises(Refusal, match=r"fired.*Flamer"):
        scene.attack("flamer at Foe")
    with pytest.raises(Refusal, match=r"moves.*fired"):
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
    assert [scene.up, scene.done("Ann").up, scene.done("Foe").up] == [["Ann"], ["Foe"], ["Bo"]]


@pytest.mark.parametrize("system", EXAMPLES)
def test_a_profile_may_give_its_models_number_first(system):
    assert Scene(system).add("Ann", "10 models")["Ann"].sheet.models == 10


def test_the_card_says_that_a_weapon_with_no_range_is_at_short_range():
    assert "short range" in field().attack("flamer at Foe, 90 in", "1").report.assumed
