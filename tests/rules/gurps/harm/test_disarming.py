from rules.gurps.harm.close_combat import holding_on
from tests.rules.gurps.duels import duel


def test_a_weapon_is_held_with_its_melee_skill_however_well_it_is_thrown():
    scene = duel().arm("Bo", "Stab", 'skill 14, 1d imp, reach 1, mode of "Pike"')
    scene.arm("Bo", "Cast", 'skill 15, 1d imp, range 20, mode of "Pike"')
    assert holding_on(scene["Bo"], "Pike").total == 14


def test_an_elbow_is_no_bow_and_needs_no_second_hand():
    assert not duel().arm("Bo", "Elbow", "skill 12, thr-1 cr")["Bo"].sheet.weapon("Elbow").needs_two_hands
