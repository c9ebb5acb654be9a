import pytest

from rules.core.base.refusal import Refusal
from rules.core.commands import roster
from rules.gurps.harm.close_combat import holding_on
from tests.rules.gurps.duels import HIT, duel, needs, offered


def test_a_weapon_is_held_with_its_melee_skill_however_well_it_is_thrown():
    scene = duel().arm("Bo", "Stab", 'skill 14, 1d imp, reach 1, mode of "Pike"')
    scene.arm("Bo", "Cast", 'skill 15, 1d imp, range 20, mode of "Pike"')
    assert holding_on(scene["Bo"], "Pike").total == 14


def test_an_elbow_is_no_bow_and_needs_no_second_hand():
    assert not duel().arm("Bo", "Elbow", "skill 12, thr-1 cr")["Bo"].sheet.weapon("Elbow").needs_two_hands


@pytest.mark.parametrize(
    ("name", "weapon", "penalty"),
    [
        ("Knife", "1d imp, reach C", -5),
        ("Pistol", "1d pi, range 99", -5),
        ("Axe", "1d cut, reach 1", -4),
        ("Spear", "1d imp, reach 1-2", -3),
        ("Rifle", "1d pi, range 99", -3),
    ],
)
def test_a_weapon_is_harder_to_hit_the_shorter_it_is(name, weapon, penalty):
    scene = duel(bo="Block 12").arm("Bo", name, f"skill 12, {weapon}")
    assert needs(scene, f"sword at Bo's {name}") == needs(scene, "sword at Bo's weapon") == 16 + penalty
    assert needs(scene, "disarm Bo") == 16 + penalty - 2
    assert "block" not in offered(scene, "sword at Bo's weapon")
    assert scene.answer("none", "6").injury("Bo") == 0


@pytest.mark.parametrize(("axe", "disarmed"), [("", True), (", two-handed", False)])
def test_disarming_is_a_contest_of_skills(axe, disarmed):
    scene = duel(sword="skill 16, 1d imp, parry 0F").arm("Bo", "Axe", f"skill 14, 1d cut{axe}")
    assert needs(scene, "disarm Bo") == 12
    assert scene.attack("disarm Bo, no defence", f"{HIT} 333 333")["Bo"].has("Disarmed") == disarmed


def test_a_dropped_weapon_is_no_use_until_it_is_readied():
    scene = duel().arm("Bo", "Axe", "skill 12, 1d cut").attack("disarm Bo, no defence", f"{HIT} 333 555")
    with pytest.raises(Refusal, match="Disarmed"):
        scene.plan("axe at Ann", "Bo")
    assert "parry" not in offered(scene)
    assert needs(scene.answer("dodge", "111").act("pick up my axe", by="Bo"), "Ann", "Bo") == 12


def test_a_weapon_that_leaves_the_sheet_takes_its_marker_along():
    scene = duel()
    for mode in ("Axe (Swing)", "Axe (Thrust)"):
        scene.arm("Bo", mode, "skill 12, 1d cut, mode of Axe")
    scene.attack("disarm Bo, no defence", f"{HIT} 333 555").change(
        lambda play: roster.disarm(play, [scene["Bo"]], "Axe")
    )
    assert scene.markers("Bo") == set()
