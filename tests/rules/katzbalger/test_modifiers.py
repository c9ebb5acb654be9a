import pytest

from rules.core.base.refusal import Refusal
from tests.rules.katzbalger.ground import ground, modifier


def shot(text, weapon="medium pistol"):
    return modifier(ground(f"{weapon}, d6"), f"shoot at Raider, 5 yd, {text}")


def blow(text):
    return modifier(ground("melee, d6"), f"Raider, {text}")


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ("2 in.", -12), ("6 in.", -8), ("1 ft.", -5), ("2 ft.", 0), ("4 ft.", 3), ("8 ft.", 8), ("15 ft.", 15),
        ("5.9 in", -12), ("11 in", -8), ("23 in", -5), ("47 in", 0), ("7.9 ft", 3), ("14.9 ft", 8), ("30 cm", -8),
    ],
)  # fmt: skip
def test_a_called_size_takes_the_smaller_row(size, expected):
    assert shot(f"{size} diameter") == expected


@pytest.mark.parametrize(
    ("location", "expected"),
    [
        ("Eye", -16), ("Head", -8), ("Neck", -12), ("Chest", -5), ("Hand", -10), ("Arm", -6), ("Foot", -9), ("Leg", -4),
        ("Small Pistol", -12), ("Medium Pistol", -9), ("Large Pistol", -7), ("SMG or Carbine", -5), ("LongGun", -4),
        ("Head, Shoulder, Arm", -4), ("Head, Chest, Shoulder, Arm", -3), ("Head, Chest, Shoulder", -4),
        ("Chest, Shoulder, Abdomen", -3), ("Abdomen, Leg", -3), ("arm/head/shoulder", -4), ("abdomen or leg", -3),
    ],
)  # fmt: skip
def test_called_locations(location, expected):
    assert modifier(ground(), f"at Raider's {location}, 5 yd") == expected


@pytest.mark.parametrize(
    ("held", "expected"), [("short pistol", -12), ("pistol", -9), ("heavy pistol", -7), ("SMG", -5), ("SAW", -4)]
)
def test_a_called_weapons_size_comes_from_the_sheet(held, expected):
    assert modifier(ground().arm("Raider", "Glock", f"{held}, d6"), "Raider, at the gun, 5 yd") == expected


@pytest.mark.parametrize(
    ("condition", "shots", "expected", "recoil"),
    [
        ("Gun too big for shooter", 1, -2, 1),
        ("Auto gun too big for shooter", 3, -4, 1.5),
        ("Gun way too big for shooter", 1, -4, 2),
        ("Auto gun way too big for shooter", 3, -6, 2),
        ("Unfamiliar weapon type", 1, -2, 0.5),
        ("too big, unfamiliar", 3, -6, 2),
    ],
)
def test_gun_size_in_the_attack_or_on_the_weapon(condition, shots, expected, recoil):
    for scene, text in ((ground(), condition), (ground(f"pistol, {condition}, d6"), "")):
        attack = f"Raider, 5 yd, {shots} shots, {text}"
        assert (modifier(scene, attack), scene.plan(attack).strikes[0].recoil) == (expected, recoil)


@pytest.mark.parametrize(
    ("speeds", "expected"),
    [
        ((0, 1), [0, 0, 0, 0]),
        ((2, 5), [-2, 0, -1, -1]),
        ((6, 10), [-3, -1, -3, -1]),
        ((11, 20), [-4, -2, -5, -2]),
        ((21, 30), [-6, -3, -8, -3]),
        ((31, 60), [-8, -4, -12, -4]),
        ((61, 90), [-12, -6, -16, -6]),
        ((91, 900), [-16, -8, -20, -8]),
    ],
)
def test_the_movement_table_goes_by_speed_and_by_who_moves_how(speeds, expected):
    columns = ("target sideways", "target inline", "shooter running", "shooter in vehicle")
    for speed in speeds:
        assert [shot(f"{column} {speed} ft/s") for column in columns] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Raider running 25 fps", -6), ("Raider running away at 25 ft/s", -3), ("Raider driving at 30 mph", -8),
        ("Raider in a car at 30 mph", -8), ("Raider from a car at 30 mph", -4), ("Raider, I'm driving at 30 mph", -4),
        ("Raider, I'm flying at 30 ft/s", -2 - 8), ("Raider, I'm moving 2 m/s, target moving 20 km/h", -3 - 4),
        ("Raider below me", 1), ("Raider above me", -1), ("Raider from behind", 1), ("Raider, over my shoulder", -10),
    ],
)  # fmt: skip
def test_whose_speed_or_position_it_is(text, expected):
    assert modifier(ground(), f"shoot {text}, 5 yd") == expected


@pytest.mark.parametrize(
    ("condition", "shooter", "target"),
    [
        ("At Side", -4, -1), ("At Back", -10, 1), ("Hi ground or above", 1, -1), ("Prone", 1, -4), ("Kneeling", 0, -2),
        ("Sitting", 0, -3), ("Blind", -4, 1), ("Engaged in Melee", -5, -2), ("engaged with 3", -5, -6),
    ],
)  # fmt: skip
def test_positions_at_range(condition, shooter, target):
    assert (shot(f"shooter {condition}"), shot(f"target {condition}")) == (shooter, target)


@pytest.mark.parametrize(("condition", "shooter"), [("Flying", -2), ("Falling", -4)])
def test_a_target_in_the_air_is_a_moving_target(condition, shooter):
    assert (shot(f"shooter {condition}"), shot(f"target {condition} at 25 ft/s")) == (shooter, -6)
    with pytest.raises(Refusal, match=r"fast.*target"):
        shot(f"target {condition}")


@pytest.mark.parametrize(("weapon", "expected"), [("pistol", -5), ("SMG", -10), ("rifle", -15), ("MG", -15)])
def test_shooting_out_of_a_melee(weapon, expected):
    assert shot("Engaged in Melee", weapon) - shot("", weapon) == expected


def test_those_named_as_in_the_melee_are_counted_and_not_shot_at():
    scene = ground().add("Bo", "L 1, HP 9").add("Cy", "L 1, HP 9")
    assert modifier(scene, "Raider engaged with Bo and Cy, 5 yd") == -4
    assert modifier(scene, "Raider, 5 yd, I'm engaged with Bo") == -5


@pytest.mark.parametrize(
    ("condition", "attacker", "target"),
    [
        ("At Side", -3, 2), ("At Back", -6, 4), ("Flying", -2, -2), ("Falling", -4, -4), ("Hi ground or above", 2, -1),
        ("Prone", -5, 6), ("Kneeling", -3, 2), ("Sitting", -2, 2),
        ("Treacherous Ground 8", -2, 0), ("suppressed 8", 0, 0), ("blind", 0, 0), ("engaged", 0, 0),
    ],
)  # fmt: skip
def test_positions_in_melee(condition, attacker, target):
    assert (blow(f"attacker {condition}"), blow(f"target {condition}")) == (attacker, target)


@pytest.mark.parametrize("condition", ["Treacherous Ground", "Under Suppressive Fire"])
def test_a_level_costs_what_it_exceeds_l_by_and_wears_dodge_down_to_0(condition):
    assert [shot(f"{condition} {level}") for level in (2, 6, 9)] == [0, 0, -3]
    for weapon, expected in (("pistol", [11, 10]), ("melee", [13, 13])):
        plans = [ground(f"{weapon}, d6").plan(f"Raider, 1 yd, target {condition} {level}") for level in (2, 9)]
        assert [plan.strikes[0].needs.total for plan in plans] == expected


def test_markers_count_once_and_a_stated_posture_wins():
    scene = ground().mark("Ann", "high ground").mark("Raider", "prone")
    texts = ("", "target prone", "target kneeling", "target standing")
    assert [modifier(scene, f"Raider, 5 yd, {text}") for text in texts] == [-3, -3, -1, 1]


def test_the_blind_have_no_aim_time():
    assert shot("blind, aimed 4 s", "rifle") == -5 - 4


@pytest.mark.parametrize(("text", "expected"), [("1 targets", 0), ("2 targets", -2), ("multiple targets 3", -3)])
def test_several_targets_cost_their_number(text, expected):
    assert (shot(text), blow(text)) == (expected, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4 shots", 0), ("5 shots", 1), ("9 shots", 1), ("10 shots", 2), ("14 shots", 2), ("15 shots", 3),
        ("19 shots", 3), ("FA 20", 4), ("29 shots", 4), ("30 shots", 5), ("200 shots", 5),
    ],
)  # fmt: skip
def test_full_auto_is_plus_1_from_5_shots_and_up_to_plus_5_from_30(text, expected):
    assert shot(text) == expected


@pytest.mark.parametrize(("load", "expected"), [("Buck Shot", 2), ("Bird Shot", 3), ("Flachette", 4)])
def test_loads_in_the_attack_or_on_the_weapon(load, expected):
    assert (shot(load, "shotgun"), shot("", f"shotgun, {load}")) == (expected - 4, expected - 4)


@pytest.mark.parametrize(
    ("weapons", "expected"),
    [
        (["pistol"], [0, -1, -2]),
        (["carbine", "SMG"], [-1, -2, -4]),
        (["rifle", "shotgun"], [-3, -4, -6]),
        (["SAW"], [-4, -5, -8]),
        (["MG", "heavy sniper", "GL"], [-5, -6, -10]),
    ],
)
def test_one_hand_costs_more_for_a_larger_gun_and_a_faster_mode(weapons, expected):
    modes = ("Semi Auto", "Three Round Burst", "Full Auto")
    for weapon in (f"{each}, RoF 10" for each in weapons):
        assert [shot(f"one handed, {mode}", weapon) - shot(mode, weapon) for mode in modes] == expected


@pytest.mark.parametrize(
    ("text", "expected"), [("+3 buckshot", 3), ("too big, -1 too big", -1), ("prone, +2 prone", 2), ("-2 smoke", 0)]
)
def test_a_typed_modifier_replaces_the_tables_own_and_any_other_is_outside_their_sum(text, expected):
    assert shot(text) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1.9 in across", "2 in"),
        ("shoulder", "group"),
        ("abdomen", "group"),
        ("head/leg", "group"),
        ("head, 6 in across", "two shots"),
        ("target moving", "fast.*target"),
        ("I'm running", "fast.*you"),
        ("prone, kneeling", "prone.*kneeling"),
        ("on bipod", "bipod.*row"),
        ("full auto", "how many"),
        ("level 3", "that level"),
        ("in cover", "another game"),
    ],
)
def test_attacks_that_are_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        shot(text)
