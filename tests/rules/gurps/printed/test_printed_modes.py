from rules.gurps.printed import weapons
from rules.gurps.printed.records import Mode


def test_a_ranged_mode_with_no_figures_is_not_a_melee_weapon():
    [weapon], [note] = weapons.read_all([Mode(item="Backblast", usage="", ranged=True, level=12, damage="2d cr")])
    assert (weapon.is_melee, weapon.effect) == (False, "2d cr")
    assert "2d cr" in note
