import pytest

from rules.gurps.basics.damage import Damage, DamageType
from rules.gurps.basics.locations import Part
from rules.gurps.basics.ranges import range_modifier
from rules.gurps.basics.settings import RangeRule
from rules.gurps.basics.success import judge
from rules.gurps.basics.tables import BOOK, HOUSE
from rules.gurps.harm.exposure import effective_dr, injury_from, least_to_cripple
from rules.gurps.harm.injury import shock_after
from rules.gurps.harm.losses import death_rolls
from rules.gurps.harm.wounding import basic_damage
from rules.gurps.ranged.gunnery import aim_bonus, rapid_fire_bonus


@pytest.mark.parametrize(
    ("rule", "modifiers"),
    [
        ("table", {0: 0, 2: 0, 2.1: -1, 3: -1, 5: -2, 7: -3, 8: -4, 10: -4, 15: -5, 20: -6, 30: -7, 40: -8, 70: -9}),
        ("table", {100: -10, 101: -11, 150: -11, 200: -12, 1000: -16, 10_000: -22}),
        ("nearest", {1: 0, 3: -1, 8: -3, 9: -4, 12: -4, 13: -5, 38: -7, 39: -8, 50: -8}),
        ("bands", {0: 0, 5: 0, 5.5: -3, 20: -3, 21: -7, 100: -7, 101: -11, 500: -11, 501: -15, 1760: -15}),
        ("bands", {1761: -19, 2640: -19, 3520: -20, 6160: -21, 17_600: -24, 176_000: -30}),
    ],
)
def test_each_range_rule_gives_the_modifiers_of_its_table(rule, modifiers):
    assert {yards: range_modifier(yards, RangeRule(rule)) for yards in modifiers} == modifiers


def test_rapid_fire_bonus_by_projectiles():
    bonuses = {1: 0, 4: 0, 5: 1, 8: 1, 9: 2, 12: 2, 13: 3, 16: 3, 17: 4, 24: 4, 25: 5, 49: 5, 50: 6, 99: 6}
    bonuses |= {100: 7, 199: 7, 200: 8, 399: 8, 400: 9}
    assert {shots: rapid_fire_bonus(shots) for shots in bonuses} == bonuses


def test_aim_gives_acc_then_one_more_for_each_of_two_seconds():
    assert [aim_bonus(4, seconds) for seconds in range(6)] == [0, 4, 5, 6, 6, 6]


@pytest.mark.parametrize(
    ("skill", "critical_hits", "hits_to", "critical_misses_from"),
    [(3, 4, 4, 13), (6, 4, 6, 16), (14, 4, 14, 17), (15, 5, 15, 17), (16, 6, 16, 18), (25, 6, 16, 18)],
)
def test_success_and_critical_thresholds(skill, critical_hits, hits_to, critical_misses_from):
    for rolled in range(3, 19):
        outcome = judge(rolled, skill)
        assert outcome.success == (rolled <= hits_to)
        assert outcome.critical == (rolled <= critical_hits or rolled >= critical_misses_from)


#                         cr   cut  imp  pi-  pi pi+  pi++ burn tbb cor  tox
WOUNDING = {
    ("torso", "groin"):  (1,   1.5, 2,   0.5, 1, 1.5, 2,   1,   1,  1,   1),
    ("face",):           (1,   1.5, 2,   0.5, 1, 1.5, 2,   1,   1,  1.5, 1),
    ("neck",):           (1.5, 2,   2,   0.5, 1, 1.5, 2,   1,   1,  1.5, 1),
    ("vitals",):         (1,   1.5, 3,   3,   3, 3,   3,   1,   2,  1,   1),  # A cut is as on the torso.
    ("skull", "eye"):    (4,   4,   4,   4,   4, 4,   4,   4,   4,  4,   4),
    ("arm", "leg", "hand", "foot"): (1, 1.5, 1, 0.5, 1, 1, 1, 1, 1, 1,   1),
}  # fmt: skip


@pytest.mark.parametrize(("part", "row"), [(part, row) for parts, row in WOUNDING.items() for part in parts])
def test_wounding_multipliers(part, row):
    assert tuple(HOUSE.wounding(Part(part), kind) for kind in list(DamageType)[: len(row)]) == row


def test_by_the_book_poison_does_no_more_to_the_skull():
    assert BOOK.wounding(Part.SKULL, DamageType.TOXIC) == 1


def test_halved_damage_rounds_down_and_is_at_least_1_unless_crushing():
    assert basic_damage(7, DamageType.PIERCING, halved=True) == 3
    assert basic_damage(1, DamageType.PIERCING, halved=True) == 1
    assert basic_damage(-2, DamageType.CRUSHING, halved=False) == 0


def test_armour_divisors_round_down_and_poor_ones_meet_at_least_dr_1():
    assert [effective_dr(*each) for each in ((9, 2), (1, 2), (0, 0.5), (3, 0.5), (3, 0.1))] == [4, 0, 1, 6, 30]


def test_injury_rounds_down_but_is_at_least_1_once_through():
    assert [injury_from(*each) for each in ((5, 1.5), (1, 0.5), (0, 4), (-3, 2))] == [7, 1, 0, 0]


def test_crippling_takes_more_than_the_fraction():
    assert [least_to_cripple(Part(part), 12) for part in ("arm", "hand", "eye", "torso")] == [7, 5, 2, None]


@pytest.mark.parametrize(
    ("shock", "injury", "doubled", "max_hp", "after"),
    [(0, 3, 0, 10, 3), (0, 9, 0, 19, 4), (0, 5, 0, 20, 2), (0, 2, 0, 30, 0), (2, 1, 0, 10, 3), (0, 0, 3, 10, 6),
     (0, 0, 9, 10, 8), (6, 3, 0, 10, 6)],
)  # fmt: skip
def test_shock_is_1_for_each_hp_or_tenth_of_hp_up_to_4_or_8_when_doubled(shock, injury, doubled, max_hp, after):
    assert shock_after(shock, injury, doubled, max_hp) == after


def test_a_death_roll_comes_once_for_each_multiple_reached():
    assert death_rolls(10, -9, 10) == []
    assert death_rolls(-9, -10, 10) == [-1]
    assert death_rolls(-10, -19, 10) == []
    assert death_rolls(3, -45, 10) == [-1, -2, -3, -4]


@pytest.mark.parametrize(
    ("notation", "strength", "amount"),
    [("sw+2 cut", 10, "1d+2"), ("sw+2 cut", 13, "2d+1"), ("thr imp", 10, "1d-2"), ("thr+1 imp", 11, "1d"),
     ("thrust-1 cr", 20, "2d-2"), ("sw cr", 47, "7d+1"), ("thr cr", 100, "11d"), ("sw cr", 125, "15d"),
     ("sw+1d cut", 11, "1d+1+1d"), ("4d+2 pi", 30, "4d+2")],
)  # fmt: skip
def test_thrust_and_swing_follow_from_strength(notation, strength, amount):
    assert Damage.read(notation).wielded(strength).amount == amount
