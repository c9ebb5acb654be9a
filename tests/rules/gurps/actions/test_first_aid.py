import pytest

from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from tests.rules.gurps.duels import duel
from tests.scenes import Scene


def ward(ann):
    return Scene("gurps-book").add("Ann", f"ST 10, {ann}", player=1).add("Bo", "ST 10")


@pytest.mark.parametrize(
    ("skill", "dice", "hp"),
    [("First Aid 12", "444 3", 5), ("First Aid 12", "445", 2), ("First Aid/TL8 12", "111", 8),
     ("Physician 12", "666", 0), ("", "222 1", 3), ("", "331", 2)],
)  # fmt: skip
def test_first_aid_heals_1d_or_6_on_a_critical_success_and_a_critical_failure_costs_2(skill, dice, hp):
    assert ward(skill).set("Bo", "HP = 2").act("first aid on Bo", dice).injury("Bo") == 10 - hp


def test_first_aid_heals_no_more_than_was_lost_and_is_once_for_each_hurt():
    scene = ward("First Aid 12").set("Ann", "HP = 8").act("bandage myself", "445")
    with pytest.raises(Refusal, match="had first aid"):
        scene.act("first aid")
    assert scene.do("1 cr to Ann's torso").act("first aid", "333 6").injury("Ann") == 0


def test_a_marker_on_checks_counts_for_untrained_first_aid():
    scene = duel().set("Ann", "HP = 50").mark("Ann", "Sick", modifiers="-2 checks")
    assert scene.act("first aid", "122").result is Result.FAILED  # It needs 10 - 4 - 2.
