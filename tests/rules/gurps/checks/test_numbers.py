"""What each kind of check rolls against."""

import pytest

from rules.core.base.refusal import Refusal
from tests.scenes import Scene

ANN = (
    "ST 11, DX 12, IQ 14, HT 9, Per 13, Will 11, Lockpicking 15, Guns (Rifle) 16, Throwing Art 18, Hearing 17,"
    " Acute Vision 2, Acute Hearing 1, Bad Temper (9)"
)


def scene_with(stats=ANN):
    return Scene("gurps-book").add("Ann", stats, **{"Large Knife": "skill 13, sw-2 cut"})


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("Stealth", 9),  # IQ−5 is better than DX−5.
        ("climbing -1", 6),
        ("Fast Talk", 9),
        ("Survival (Desert)", 8),
        ("Throwing", 9),
        ("Guns", 16),
        ("Guns (Pistol)", 8),
        ("Knife", 13),
        ("IQ-based Knife", 15),
        ("Per-based Lockpicking", 14),
        ("lockpicking (DX-based) +1 good tools", 14),
        ("Lockpicking based on Will", 12),
        ("Per-based Traps", 8),
        ("Lockpicking (Per)", 14),
        ("Lockpicking, Per-based", 14),
        ("Lockpicking (old locks)", 15),
        ("Search the room", 8),
        ("Climbing 14 -1", 13),
        ("Climbing at 14", 14),
        ("Climbing 14 to reach the roof", 14),
        ("Lockpicking to open a DX-based lock", 15),
        ("Lockpicking to open it, DX-based", 13),
        ("Vision", 15),
        ("Hearing", 17),
        ("smell", 13),
        ("Touch", 13),
        ("self-control", 9),
        ("Bad Temper -2", 7),
        ("self-control 15", 15),
        ("roll a Will check", 11),
        ("Will at -2", 9),
        ("Will minus 2 to keep calm", 9),
        ("HT vs poison", 9),
        ("Per vs traps", 13),
        ("Lockpicking: -2", 13),
        ('Ann\'s IQ "Think, think" # 2 tries', 14),
        ("fright check", 11),
        ("fright +4", 13),
    ],
)
def test_a_check_is_against_the_skill_attribute_sense_or_default_that_it_names(typed, number):
    assert scene_with().check_number(typed) == number


def test_a_default_counts_its_attribute_as_at_most_20_and_says_so():
    scene = scene_with("DX 25").roll("Acrobatics", "333")
    assert ("Needs 14" in scene.card, "Acrobatics at default (DX−6, with DX as 20)" in scene.card) == (True, True)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Alchemy", "no default"),
        ("Lockpiking", "Did you mean Lockpicking"),
        ("Knife Throwing", "no skill"),
        ("Per-based IQ", "Only a skill"),
        ("Per-based thrust", "Only a skill"),
        ("Greed", "no skill"),
        ("Block", "has no Block"),
        ("Speed", "no skill"),
        ("Stealth vs 12", "number to roll against, or a rival"),
        ("d6 vs 12", "three dice|3d"),
        ("Stealth vs Per", "who rolls against it"),
    ],
)
def test_what_cannot_be_rolled_says_why(typed, reason):
    with pytest.raises(Refusal, match=reason):
        scene_with().roll(typed)


def test_shock_counts_on_a_default_by_its_skills_attribute():
    scene = scene_with().mark("Ann", "Shock 2")
    assert [scene.check_number(each) for each in ("Stealth", "Tracking", "Per-based Lockpicking")] == [7, 8, 14]


def test_vision_takes_the_scenes_darkness_unless_it_is_typed():
    scene = scene_with(f"{ANN}, Night Vision 1").do("light -4")
    assert [scene.check_number(each) for each in ("Vision", "Vision -1 darkness", "Hearing")] == [12, 15, 17]
    with pytest.raises(Refusal, match="cannot see"):
        scene.mark("Ann", "Blinded").roll("Vision")


@pytest.mark.parametrize(
    ("modifier", "reaction"),
    [(-9, "Disastrous"), (-8, "Very Bad"), (-5, "Bad"), (0, "Poor"), (1, "Neutral"), (4, "Good"), (9, "Very Good"),
     (10, "Excellent"), (40, "Excellent")],
)  # fmt: skip
def test_a_reaction_goes_by_threes(modifier, reaction):
    assert scene_with().roll(f"reaction {modifier:+}", "333").report.headline == f"Reaction: {reaction}"


def test_a_hit_location_is_on_the_body_of_whoever_is_named():
    scene = scene_with().add("Bat", "body plan [3-8 wing; 9-18 torso]")
    assert scene.roll("hit location", "122").report.headline == "Hit location: face"
    assert scene.roll("Bat's hit location", "122").report.headline == "Bat’s hit location: wing"


def test_swing_is_rolled_from_st():
    assert scene_with().roll("sw+2 cut", "4").report.headline == "Ann’s swing: 7 cut"


def test_a_group_rolls_on_one_card_and_anyone_who_cannot_try_is_named():
    scene = scene_with("Alchemy 12").add("Bo", "Alchemy 8").add("Cy", "IQ 10").add("Door", "object, HP 9")
    scene.roll("all Alchemy", "333 333")
    assert (scene.report.headline, "Cy cannot try" in scene.card) == ("Alchemy: Ann passes; Bo fails", True)


@pytest.mark.parametrize(("kind", "least"), [("imp", 1), ("cutting", 1), ("cr", 0)])
def test_damage_from_st_is_at_least_1_unless_it_is_crushing(kind, least):
    assert scene_with("ST 8").roll(f"thr-1 {kind}", "1").report.headline == f"Ann’s thrust: {least} {kind}"


@pytest.mark.parametrize("typed", ["Berserk", "self-control"])
def test_berserk_has_a_self_control_number(typed):
    assert scene_with("Berserk (9)").check_number(typed) == 9


def test_a_shield_on_a_crippled_arm_adds_nothing_to_a_dodge():
    scene = scene_with("Dodge 8, DB 2")
    assert (scene.check_number("Dodge"), scene.mark("Ann", "Left arm crippled").check_number("Dodge")) == (10, 8)


@pytest.mark.parametrize(
    ("crippled", "typed", "reason"),
    [(["Left arm"], "Block", "cannot use a shield"), (["Left arm", "Right hand"], "Parry", "no hand left")],
)
def test_a_defence_that_could_not_be_made_is_not_rolled(crippled, typed, reason):
    scene = scene_with("Block 10, DB 2")
    assert scene.check_number(typed) >= 9
    for limb in crippled:
        assert "no rule" not in scene.mark("Ann", f"{limb} crippled").card
    with pytest.raises(Refusal, match=reason):
        scene.check_number(typed)
