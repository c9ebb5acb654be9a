import pytest

from rules.core.base.refusal import Refusal
from tests.rules.wargames.chains import needed
from tests.scenes import Scene

PANZER = "veteran tank, armour 6"


def field(foe=PANZER, gun="AP 10, firepower 3+, range 32"):
    scene = Scene("flames").add("Ann", "trained tank, armour 6", side="Allies", Cannon=gun)
    return scene.add("Foe", foe, side="Axis", KwK="AP 11")


@pytest.mark.parametrize(
    ("training", "text", "needs"),
    [
        ("conscript", "", 2), ("trained", "", 3), ("veteran", "", 4),
        ("trained", "16 in", 3), ("trained", "17 in", 4), ("trained", "concealed", 4),
        ("trained", "gone to ground", 4), ("trained", "dug in", 3),
        ("trained", "long range, concealed, gone to ground", 6),
    ],
)  # fmt: skip
def test_the_targets_training_and_three_penalties_set_the_hit(training, text, needs):
    assert needed(field(training), text)[0] == needs


def test_a_needed_7_cannot_hit():
    with pytest.raises(Refusal, match="cannot hit"):
        field().attack("Foe, long range, concealed, gone to ground")


@pytest.mark.parametrize(("foe", "save"), [("infantry", 3), ("gun", 5), ("truck", 5), ("gun, save 4+", 4)])
def test_saves_without_armour(foe, save):
    assert needed(field(foe)) == [3, save]


@pytest.mark.parametrize(
    ("foe", "text", "dice", "dies"),
    [
        ("infantry", "", "3 3", False),
        ("infantry", "", "3 2", True),
        ("infantry", "dug in", "3 2 2", False),
        ("infantry", "dug in", "3 2 3", True),
        ("gun", "dug in", "3 4 2", False),
        ("truck", "dug in", "3 4", True),
    ],
)
def test_a_failed_save_kills_but_the_dug_in_take_firepower_too(foe, text, dice, dies):
    assert field(foe).attack(f"Foe, {text}", dice).markers("Foe") == ({"Destroyed"} if dies else set())


@pytest.mark.parametrize(
    ("text", "dice", "markers"),
    [
        ("", "4 5", set()),
        ("", "4 4 2", set()),
        ("", "4 4 3", {"Bailed Out"}),
        ("", "4 3 2", {"Bailed Out"}),
        ("", "4 3 3", {"Destroyed"}),
        ("long range", "5 4", set()),
        ("long range", "5 3 3", {"Bailed Out"}),
        ("long range", "5 2 3", {"Destroyed"}),
    ],
)
def test_armour_6_against_ap_10(text, dice, markers):
    assert field().attack(f"Foe, {text}", dice).markers("Foe") == markers


@pytest.mark.parametrize(("ap", "marker"), [(12, "Bailed Out"), (13, "Destroyed")])
def test_armour_that_cannot_save_is_still_rolled_since_a_6_may_glance(ap, marker):
    assert field(gun=f"AP {ap}, firepower 3+").attack("Foe", "4 6 3").markers("Foe") == {marker}


@pytest.mark.parametrize(("firepower", "marker"), [("61", "Bailed Out"), ("16", "Destroyed")])
def test_each_firepower_die_belongs_to_its_own_glance_or_penetration(firepower, marker):
    assert field().attack("Foe, 3 shots", f"444 461 {firepower}").markers("Foe") == {marker}


def test_a_bailed_out_tank_is_refused_with_the_way_out():
    scene = field().mark("Ann", "bailed out")
    for deed, text in ((scene.attack, "Foe"), (scene.act, "move")):
        with pytest.raises(Refusal, match=r"Bailed Out.*4\+"):
            deed(text)


@pytest.mark.parametrize(("die", "markers", "up"), [("3", {"Bailed Out"}, ["Ann"]), ("4", set(), ["Foe"])])
def test_a_crew_remounts_on_4_as_its_turn_starts(die, markers, up):
    scene = field().fight().attack("Foe", f"4 4 3  {die}")
    assert (scene.markers("Foe"), scene.up) == (markers, up)


def test_outside_a_fight_remounting_is_an_action():
    scene = field().mark("Ann", "bailed out")
    assert scene.act("remount", "3").markers("Ann") == {"Bailed Out"}
    assert scene.act("remount", "4").markers("Ann") == set()


@pytest.mark.parametrize("foe", ["infantry, armour 1", "gun, armour 1, models 2"])
def test_only_a_vehicle_has_armour(foe):
    with pytest.raises(Refusal, match=r"vehicle.*armour"):
        field(foe)


def test_a_tanks_own_save_is_said_not_to_count():
    [assumed] = field(f"{PANZER}, save 3+").attack("Foe, 10 in", None).report.assumed
    assert "saves by its armour" in assumed
