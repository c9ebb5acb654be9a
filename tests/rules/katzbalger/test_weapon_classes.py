import pytest

from rules.core.base.refusal import Refusal
from tests.rules.katzbalger.ground import ground, modifier

SECONDS = (0, 1, 2, 4, 6, 8)
# The range is so many yards and so many for each L. A row of aim ends at its first dash.
ROWS = [
    ("Pistol", "Short", 5, 0.5, [0, 2, 3]),
    ("Pistol", "Medium", 10, 0.5, [0, 2, 4]),
    ("Pistol", "Heavy", 15, 0.5, [-1, 2, 4, 5]),
    ("Pistol", "Custom", 17, 1, [0, 2, 4, 5, 6]),
    ("Pistol", "Heavy Custom", 18, 1, [-1, 1, 3, 4, 5, 6]),
    ("Carbine & SMG", "Short w/Stock", 30, 1, [-3, 0, 2, 4, 5]),
    ("Carbine & SMG", "w/o Stock", 10, 0.5, [-2, 0, 2]),
    ("Carbine & SMG", "Long w/Stock", 40, 1, [-4, -1, 2, 5, 6]),
    ("Carbine & SMG", "w/o Stock (long)", 20, 0.5, [-2, 0, 2]),
    ("Rifle", "w/ Stock", 50, 1, [-5, -1, 2, 5, 6, 7]),
    ("Rifle", "w/o Stock", 30, 1, [-4, -1, 2]),
    ("Rifle", "Bipod", 70, 1.5, [-7, -3, 0, 3, 6, 10]),
    ("Rifle", "Sniper", 60, 2, [-6, -2, 0, 3, 6, 8]),
    ("Rifle", "Sniper on Bipod", 120, 3, [-10, -4, -1, 3, 7, 13]),
    ("Rifle", "Heavy Sniper", 30, 3, [-13, -6, -2]),
    ("Rifle", "Heavy Sniper on Bipod", 200, 5, [-16, -6, -2, 2, 7, 12]),
    ("Shotgun", "Pistol Sawed-Off", 10, 1, [-2, 0, 2]),
    ("Shotgun", "Scatter Gun", 10, 1, [-3, 0, 3, 4]),
    ("Shotgun", "Pistol Grip", 30, 1, [-3, 0, 2]),
    ("Shotgun", "Bullpup", 40, 1, [-3, 0, 3, 4]),
    ("Shotgun", "Combat W/ Stock", 40, 1, [-4, -1, 3, 4]),
    ("Shotgun", "Long Barrel", 50, 1.5, [-6, -2, 3, 4, 5]),
    ("Machinegun", "SAW", 60, 2, [-6, -2, 0, 3]),
    ("Machinegun", "SAW on Bipod", 100, 3, [-8, -3, 1, 5, 7]),
    ("Machinegun", "MG", 50, 2, [-8, -3, 0, 2]),
    ("Machinegun", "MG on Bipod", 120, 3, [-10, -4, 0, 4, 6]),
    ("Machinegun", "MG Steady", 80, 3, [-6, -1, 1, 2, 3]),
    ("Machinegun", "HMG on Tripod", 200, 4, [-18, -4, -1, 3, 4]),
    ("Machinegun", "HMG Steady", 75, 3, [-8, -2, 0, 2, 3, 4]),
    ("GL, RL, & RC", "GL", 75, 3, [-6, -3, 0, 1, 2, 3]),
    ("GL, RL, & RC", "Rifle Borne GL", 60, 3, [-9, -4, -1, 0, 1]),
    ("GL, RL, & RC", "Rifle Borne RC", 100, 4, [-9, -4, 0, 2, 3]),
    ("GL, RL, & RC", "Tube Type (RPG)", 120, 4, [-12, -5, -2, 0, 2, 3]),
    ("Armor Borne", "Main 400 lbs. +", 300, 5, [-30, -12, -4, -2, -1, 0]),
    ("Armor Borne", "Heavy 200 lbs.+", 250, 5, [-18, -5, -2, 1, 3, 5]),
    ("Armor Borne", "Heavy 1 Handed", 160, 4, [-24, -8, -3, 0, 1]),
    ("Armor Borne", "Med. 100 lbs.+", 200, 5, [-12, -4, 0, 3, 5, 6]),
    ("Armor Borne", "Med. 1 Handed", 100, 4, [-16, -5, -1, 1, 3, 4]),
    ("Moto Turrets", "Main Turret", None, 0, [-10, -4, -2, 0, 4, 10]),
    ("Moto Turrets", "Heavy Turret", None, 0, [-8, -2, -2, 1, 5, 10]),
    ("Moto Turrets", "Med. Turret", None, 0, [-6, -1, 0, 3, 6]),
    ("Moto Turrets", "Light Turret", None, 0, [-4, 0, 3, 6]),
]
NEED_THEIR_CATEGORY = {"Short", "Medium", "Heavy", "Custom", "w/ Stock", "w/o Stock", "Bipod"}


def by_aim(scene):
    return [modifier(scene, f"Raider, 1 yd, aimed {seconds} s") for seconds in SECONDS]


def class_of(typed):
    return ground(f"{typed}, d6, range 90")["Ann"].sheet.weapons[0].type


@pytest.mark.parametrize(("category", "variant", "yards", "per_level", "aim"), ROWS)
def test_each_class_has_its_aim_and_range(category, variant, yards, per_level, aim):
    for level in (2, 7):
        scene = ground(f"{category}, {variant}, d6, L {level}" + ("" if yards else ", range 800"))
        reach = (yards or 800) + per_level * level
        assert [modifier(scene, f"Raider, {each} yd") for each in (reach, reach + 0.1)] == [aim[0], aim[0] - 4]
    assert by_aim(scene) == (aim + aim[-1:] * 5)[:6]


@pytest.mark.parametrize(("category", "variant"), [row[:2] for row in ROWS])
def test_a_variant_needs_its_category_only_where_it_fits_several(category, variant):
    if variant in NEED_THEIR_CATEGORY:
        with pytest.raises(Refusal, match="which"):
            class_of(variant)
    else:
        assert class_of(variant) == class_of(f"{category}: {variant}")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("pistol", "medium pistol"), ("revolver", "medium pistol"), ("large pistol", "heavy pistol"),
        ("carbine", "short SMG with stock"), ("assault rifle", "rifle with stock"), ("shotgun", "combat shotgun"),
        ("sniper rifle with bipod", "sniper rifle on bipod"), ("grenade launcher", "GL"), ("sword", "melee"),
    ],
)  # fmt: skip
def test_everyday_names(typed, name):
    assert class_of(typed) == name


@pytest.mark.parametrize(
    ("sight", "gains"),
    [
        ("Aim Point", [0, 1, 2, 2, 2, 2]),
        ("Scope Low Power", [0, 1, 2, 3, 3, 3]),
        ("Scope High Power", [-1, 0, 1, 2, 4, 5]),
        ("with a high-powered scope", [-1, 0, 1, 2, 4, 5]),
        ("Laser Sight", [1, 2, 2, 2, 2, 2]),
        ("Advanced Aiming System", [-1, 2, 3, 4, 5, 6]),
        ("Gun Camera", [0, 1, 2, 3, 3, 3]),
        ("Smart Gun", [3, 3, 3, 3, 3, 3]),
    ],
)
def test_a_sight_adds_and_goes_on_gaining_past_the_weapons_dash(sight, gains):
    pistol = [0, 2, 4, 4, 4, 4]
    assert by_aim(ground(f"pistol, {sight}, d6")) == [own + gain for own, gain in zip(pistol, gains, strict=True)]


@pytest.mark.parametrize(
    ("text", "expected"), [("aimed 3 s", 0), ("aim time 5", 3), ("aimed 7 s", 6), ("aimed 30 s", 8), ("full aim", 8)]
)
def test_between_columns_the_lower_counts(text, expected):
    assert modifier(ground("sniper rifle, d6"), f"Raider, 1 yd, {text}") == expected


@pytest.mark.parametrize(
    ("weapon", "text", "expected"),
    [
        ("rifle", "on bipod, 79 yd", -7),
        ("sniper on bipod", "no bipod, 73 yd", -6 - 4),
        ("MG", "steady, 98 yd", -6),
        ("HMG steady", "on tripod, 224 yd", -18),
        ("heavy armor borne", "one-handed, 185 yd", -24 - 4),
    ],
)
def test_a_mount_in_the_attack_changes_the_row(weapon, text, expected):
    assert modifier(ground(f"{weapon}, d6"), f"Raider, {text}") == expected


def test_a_stated_range_may_be_in_metres():
    scene = ground("light turret, d6, range 100 m")
    assert [modifier(scene, f"Raider, {yards} yd") for yards in (109, 110)] == [-4, -8]


@pytest.mark.parametrize(
    ("weapon", "reason"),
    [
        ("main turret, d6", "turret.*range"),
        ("rifle, scope, d6", "high power scope"),
        ("rifle, laser sight, smart gun, d6", "twice"),
        ("rifle, d6, Acc 4", "Acc.*sight"),
    ],
)
def test_weapons_that_are_refused(weapon, reason):
    with pytest.raises(Refusal, match=reason):
        ground(weapon)
