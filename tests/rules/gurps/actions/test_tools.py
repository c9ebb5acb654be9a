"""Traits, first aid and the GM's tools."""

import pytest

from rules.core.base.refusal import Refusal
from tests.scenes import Scene


def ward(ann="", bo=""):
    return Scene("gurps-book").add("Ann", f"ST 10, {ann}", player=1).add("Bo", f"ST 10, {bo}")


def test_plain_damage_goes_through_the_whole_chain_with_no_defence():
    scene = ward("DR 2").do("3d cr to Ann's leg", "444 551")
    assert (scene.injury("Ann"), scene.markers("Ann")) == (6, {"Leg crippled", "Shock 4", "Stunned", "Prone"})


@pytest.mark.parametrize(
    ("text", "dice", "injuries"),
    [
        ("4 cut to Ann's chest", "", (3, 0)),
        ("Ann takes 1d burn, ignoring DR", "333 3", (3, 0)),
        ("3 hits of 3 cr to Ann's torso", "", (3, 0)),
        ("3 tox to Ann and Bo, torso", "", (1, 3)),
    ],
)
def test_ways_to_deal_damage(text, dice, injuries):
    scene = ward("DR 2").do(text, dice)
    assert (scene.injury("Ann"), scene.injury("Bo")) == injuries


def test_high_pain_threshold_has_no_shock_and_3_against_knockdown():
    scene = ward("High Pain Threshold").do("6 cr to Ann's torso", "661")
    assert ("Knockdown on 13 " in scene.card, scene.markers("Ann")) == (True, set())


def test_hard_to_kill_and_hard_to_subdue_add_their_levels():
    scene = ward("Hard to Kill 2, Hard to Subdue 3").do("20 cr to Ann's torso", "444 663")
    assert ("−10 HP on 12 " in scene.card, "Stunned" in scene.markers("Ann")) == (True, True)
    assert "Consciousness on 12 " in scene.act("wait", "444 333").card


def test_injury_tolerance_is_named_as_not_applied():
    scene = ward("Injury Tolerance (Unliving)").do("2 pi to Ann's torso")
    assert (scene.injury("Ann"), "Injury Tolerance (Unliving) is not applied" in scene.card) == (2, True)


@pytest.mark.parametrize(
    ("skill", "dice", "hp"),
    [("First Aid 12", "444 3", 5), ("First Aid 12", "445", 2), ("First Aid/TL8 12", "111", 8),
     ("Physician 12", "666", 0), ("", "222 1", 3), ("", "331", 2)],
)  # fmt: skip
def test_first_aid(skill, dice, hp):
    assert f"Bo HP {hp}/10" in ward(skill).set("Bo", "HP = 2").act("first aid on Bo", dice).card


def test_first_aid_heals_no_more_than_was_lost_and_is_once_for_each_hurt():
    scene = ward("First Aid 12").set("Ann", "HP = 8").act("bandage myself", "445")
    with pytest.raises(Refusal, match="has had first aid"):
        scene.act("first aid")
    assert scene.do("1 cr to Ann's torso").act("first aid", "333 6").injury("Ann") == 0


def test_asking_gives_each_player_one_button_and_rolls_for_the_gms_own():
    scene = ward("Stealth 12", "Stealth 9").do("ask Ann and Bo Stealth-2", "333")
    assert "Bo needs 7 · Stealth 9, modifier −2 · 🎲 3 3 3 = 9, fails by 2" in scene.card
    assert [[str(choice) for choice in prompt.ask.choices] for prompt in scene.game.prompts] == [["Roll (10)"]]
    assert scene.answer("roll", "333").report.headline == "Ann’s Stealth: made by 1"
    assert len(scene.do("ask everyone for a Per roll").game.prompts) == 1


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("ask Bo Stealth", "Bo has no Stealth"),
        ("ask Ann", "against what"),
        ("ask Ann Stelth", "Did you mean Stealth"),
        ("3d cut to Ann's vitals", "Only impaling"),
        ("8d [3d] cr ex, Ann 4 yd", "set one off"),
        ("3d cr", "who takes it"),
        ("3d to Ann", "Damage is dice and one of"),
        ("sw cut to Ann", "Give the dice|don't know"),
        ("blast, Ann 3 yd", "explosion's dice"),
        ("blast 3d, Ann", "how far Ann is"),
        ("demolition DR 5", "DR and HP"),
        ("light", "what light"),
        ("rain frogs", "don't know the action"),
    ],
)
def test_what_is_missing_is_named(text, named):
    with pytest.raises(Refusal, match=named):
        ward("Stealth 12").do(text)
