import pytest

from rules.gurps.basics.success import RollFor
from rules.gurps.defence.options import options
from rules.gurps.defence.ways import Defence
from rules.gurps.model.pending_hits import Threat
from rules.gurps.model.target_numbers import target_number
from tests.rules.gurps.duels import HIT, duel, needs, offered
from tests.scenes import Scene


def fighter(stats="", *markers, hp=None):
    scene = Scene("gurps").add("Ann", f"HP 10, HT 10, Dodge 8, Parry 9, {stats}", Axe="skill 12, 1d cut, ST 11")
    for marker in markers:
        scene.mark("Ann", marker)
    return scene.set("Ann", f"HP = {hp}") if hp else scene


@pytest.mark.parametrize(
    ("scene", "dodge", "parry"),
    [
        (lambda: fighter(), 8, 9),
        (lambda: fighter(hp=2), 4, 9),
        (lambda: fighter("Combat Reflexes", hp=2), 5, 10),
        (lambda: fighter("", "Stunned", "Prone"), 1, 2),
        (lambda: fighter("", "Kneeling", "All-Out Defense", "Shock 3"), 8, 9),
    ],
)
def test_a_check_of_a_defence_needs_what_the_defence_does(scene, dodge, parry):
    scene = scene()
    defending = options(scene.play(None), scene["Ann"], Threat(attacker="Orc", melee=True))
    checking = [scene.check_number(name) for name in ("Dodge", "Parry")]
    assert [defending[Defence.DODGE].tally.total, defending[Defence.PARRY].tally.total] == checking == [dodge, parry]


def test_a_check_of_a_weapon_needs_what_a_plain_attack_with_it_does():
    scene = fighter("ST 10", "Shock 2", "Kneeling").add("Orc", "ST 10")
    # Skill 12, −1 for a point below the axe's ST, −2 for shock and −2 for kneeling.
    assert scene.check_number("Axe") == scene.plan("Orc").to_hit.tally.total == 7


def test_a_trait_adds_to_its_own_rolls_for_each_level_and_to_no_other():
    ann = fighter("Hard to Kill 2, HPT")["Ann"]
    rolls = (RollFor.DEATH, RollFor.KNOCKDOWN, RollFor.CONSCIOUSNESS, RollFor.STUN_RECOVERY)
    assert [target_number(ann, roll).total for roll in rolls] == [12, 13, 10, 10]


def test_a_traits_level_can_be_adjusted_and_taken_off():
    scene = fighter("Hard to Kill 2, Combat Reflexes")
    scene.set("Ann", "Hard to Kill -= 2, Night Vision += 3, no Combat Reflexes")
    assert scene["Ann"].sheet.traits == {"Night Vision": 3}


def test_a_gms_marker_changes_the_rolls_that_it_names():
    scene = duel().mark("Ann", "Blessed +1 to hit, +2 damage").mark("Bo", "Slowed -1 defence, -2 dodge, +3 to be hit")
    assert (needs(scene, "Bo"), needs(scene, "Bo, +2 blessed"), scene.plan("Bo").damage.amount) == (20, 21, "1d+2")
    assert offered(scene)["dodge"] == 8 - 3
    assert "Blessed +2 to damage" in scene.report.footnotes
    assert duel().mark("Ann", "Drunk -2 DX").attack("Bo", HIT).report.steps[0].tally.total == 14


def test_a_marker_for_st_changes_damage():
    assert duel(sword="skill 12, sw cut").mark("Ann", "Might +4 ST").plan("Bo").damage.amount == "2d"


def test_shock_comes_off_every_dx_and_iq_roll_but_defences():
    scene = duel("Stealth 10, Tactics 10, Swimming 10, Tracking 10").mark("Ann", "Shock 2")
    names = ("DX", "IQ", "Stealth", "Tactics", "HT", "Will", "Swimming", "Tracking", "Dodge")
    assert [scene.check_number(name) for name in names] == [8, 8, 8, 8, 10, 10, 10, 10, 8]
