import pytest

from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from tests.rules.gurps.duels import HIT, duel
from tests.rules.gurps.rolls import rolling


def yard(thing="object, HP 40, DR 2"):
    return duel(sword="skill 16, 1d+11 pi, range 99", preset="gurps").add("Door", thing)


@pytest.mark.parametrize(("kind", "lost"), [("object", 15 // 5), ("machine", 15 // 3)])
def test_an_object_has_no_defence_location_shock_or_knockdown(kind, lost):
    scene = yard(f"{kind}, HP 6, DR 2").attack("Door, 2 yd", f"{HIT} 6")
    assert (scene.injury("Door"), scene.markers("Door")) == (lost, set())
    with pytest.raises(Refusal, match="no hit locations"):
        scene.plan("Door's leg, 2 yd")


def test_an_object_takes_no_turn_and_is_on_no_side():
    scene = yard().fight("free")
    assert scene.up == ["Ann", "Bo"]
    assert scene.mark("Bo", "Dead").report.afterwards[-1].label == "Only one side still stands: Red"


def test_a_vehicle_dodges_if_its_sheet_gives_a_dodge():
    assert yard("machine, HP 40, Dodge 9").attack("Door, 2 yd", HIT + rolling(9)).result is Result.DEFENDED
    assert yard("machine, HP 40, Dodge 7, Parry 12").attack("punch Door", f"{HIT} 333 1").result is Result.HIT


@pytest.mark.parametrize(
    ("damage", "dice", "markers"),
    [
        (39, "", set()),
        (40, "334", set()),
        (40, "344", {"Disabled"}),
        (80, "334 344", {"Destroyed"}),
        (240, "", {"Destroyed"}),
    ],
)
def test_an_object_is_disabled_at_0_hp_and_destroyed_where_a_person_would_die(damage, dice, markers):
    assert yard("object, HP 40").do(f"{damage} cr to Door", dice).markers("Door") == markers


def test_a_vehicle_can_be_typed_as_the_book_prints_it():
    sheet = yard("ST/HP 66, Hnd/SR -1/4, HT 11f, Move 1/24, SM +4, DR 5")["Door"].sheet
    assert (sheet.max_hp, sheet.ht, sheet.basic_move, sheet.sm, sheet.dr) == (66, 11, 24, 4, 5)
    assert (set(sheet.traits), sheet.note) == ({"machine", "Fragile (Flammable)"}, "Hnd/SR -1/4, Move 1/24")
