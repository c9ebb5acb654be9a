"""`bursts spread`, beginning with the six examples that Luke Campbell works through."""

import pytest

from rules.core.base.refusal import Refusal
from rules.gurps.basics.locations import Part
from rules.gurps.basics.spread import Chance, Tier, tier_by_margin
from tests.scenes import Scene

RIFLE = "skill 16, 1d pi, RoF 99, Rcl 3"
SHOTGUN = "skill 16, 1d pi, RoF 3x9, Rcl 1/1"
LEG = "115"
MARGIN = {7: "333", 5: "344", 3: "445", 2: "455", 1: "555", 0: "556"}
"""Attack rolls against 16."""


def hunt(weapon, target="HP 1000"):
    return Scene("gurps-spread").add("Ann", "ST 10", Gun=weapon).add("Thug", target)


def places(scene):
    return [step.label for step in scene.report.steps if step.result]


def test_three_shots_at_rcl_3_with_margin_7():
    chance = Chance(7 - 2, Part.TORSO, Part.VITALS)
    first = [Tier.EXACT, Tier.REGION, Tier.REGION, Tier.RANDOM, Tier.RANDOM, None]
    assert [chance.tier(face, first_of_pair=True) for face in range(1, 7)] == first
    assert [chance.tier(face) for face in range(1, 7)] == [Tier.REGION, *first[1:]]

    scene = hunt(RIFLE).attack("Thug, 3 shots, 2 yd, no defence", MARGIN[7] + "11  1  1  2 1")
    assert places(scene) == ["Vitals", "Vitals", "Torso"]
    assert "at 5 in 6 (1–3 torso, 4–5 random, 6 miss; a 1 on the first of each pair is vitals)" in scene.card
    scene = hunt(RIFLE).attack("Thug, 3 shots, 2 yd, no defence", MARGIN[7] + f"56  1  {LEG} 1")
    assert places(scene) == ["Vitals", "Right leg"]


def test_three_shots_at_rcl_3_with_margin_3():
    scene = hunt(RIFLE).attack("Thug, 3 shots, 2 yd, no defence", MARGIN[3] + f"12  6 1  {LEG} 1")
    assert places(scene) == ["Torso", "Right leg"]
    assert "at 1 in 6 (1 random, 2–6 miss)" in scene.card


def test_the_coyote_at_50_metres():
    shot = hunt(SHOTGUN, "SM -1").plan("Thug, 50 metres")
    assert (shot.cone.chance, shot.to_hit.tally.total) == (11 - 8 - 1, 16 - 8 - 1)


def test_the_biker_hit_on_the_torso_and_the_face_at_15_metres():
    # Margin 2 puts the first shell on the torso. The second hits at random, and finds the face.
    dice = "333 1" + "6 125555555" + "113 123456666"
    dice += "1" + "1 1" + f"{LEG} 1" * 7 + "5 1" + f"{LEG} 1" * 3 + "111"
    scene = hunt(SHOTGUN, "HP 20").attack("Thug, 2 shots, 15 m, no defence", dice)
    assert "9 pellets around the torso at 6 in 6 (1 torso, not vitals, 2–4 torso, 5–6 random)" in scene.card
    assert "9 pellets around the face at 4 in 6 (1 head, 2–4 random, 5–6 miss)" in scene.card
    assert places(scene) == ["Torso", "Vitals", "Right leg", "Neck", "In all"]
    assert "with 13 pellets" in scene.report.headline


def test_the_grouse_at_50_metres():
    scene = hunt(SHOTGUN, "SM -5, HP 100")
    assert scene.plan("Thug's head, 50 m").to_hit.tally.total == 16 - 11
    assert "9 pellets at chance −2 (a die for each 8" in scene.attack("Thug, 50 m, no defence", f"122 1 {LEG} 1").card
    assert "all pass Thug by" in scene.attack("again", "122 2").report.headline


def test_the_hornet_at_3_metres_and_5_a_second():
    assert hunt(SHOTGUN, "SM -12").plan("Thug, 3 m, 5 m/s").to_hit.tally.total == 16 - 13


@pytest.mark.parametrize(
    ("parts", "to_hit", "tiers"),
    [("torso vitals groin", 0, "0011122"), ("head skull face neck", -2, "0001122"), ("arm leg", -1, "0011111"),
     ("hand foot", -2, "0012222")],
)  # fmt: skip
def test_locations_go_by_margin(parts, to_hit, tiers):
    for part in map(Part, parts.split()):
        assert hunt(RIFLE).plan(f"Thug's {part}, 2 yd, from behind").to_hit.tally.total == 16 + to_hit
        assert "".join(str(int(tier_by_margin(margin, part))) for margin in range(7)) == tiers


@pytest.mark.parametrize(
    ("weapon", "text", "dice", "place"),
    [
        (RIFLE, "", "344", "Vitals"),
        (RIFLE, "not vitals", "344", "Torso"),
        ("skill 16, 1d cr, range 99", "", "344", "Torso"),
        (RIFLE, "", "455 1", "Vitals"),
        (RIFLE, "", "555 333 1", "Vitals"),
        (RIFLE, "", "555 333 2", "Torso"),
        (RIFLE, "head", "333", "Skull"),
        (RIFLE, "face", "344 2", "Skull"),
        (RIFLE, "face", "344 4", "Face"),
        (RIFLE, "face", "344 5", "Neck"),
        (RIFLE, "left arm", "445 1", "Left hand"),
        (RIFLE, "left arm", "445 2", "Left arm"),
        (RIFLE, "foot", "444", "Leg"),
        (RIFLE, "foot", "344", "Foot"),
        ("skill 16, thr+2 imp, reach 2", "", "344", "Vitals"),
    ],
)
def test_where_one_hit_lands(weapon, text, dice, place):
    assert places(hunt(weapon).attack(f"Thug, 2 yd, no defence, {text}", dice + "1")) == [place]


def test_there_is_no_miss_by_1_no_rapid_fire_bonus_and_no_aiming_at_the_eye():
    assert "misses" in hunt(RIFLE).attack("Thug's head, 2 yd", "555").card
    assert hunt(RIFLE).plan("Thug, 2 yd, 50 shots").to_hit.tally.total == 16
    with pytest.raises(Refusal, match="eye cannot"):
        hunt(RIFLE).plan("Thug's eye, 2 yd")


@pytest.mark.parametrize(
    ("shots", "roll", "dice", "hits"),
    [
        (5, "334", "16", 2),  # Chance 0: a die for each 2 of the other 4.
        (2, "334", "13", 2),  # One extra shot is 1 in 12.
        (2, "334", "14", 1),
        (2, "334", "2", 1),
        (4, "335", "1", 1),  # A miss by 1: a die for each 4 of all the shots.
        (3, "335", "", 0),
        (15, "336", "1", 1),
        (64, "662", "11", 2),
        (99, "663", "", 0),  # Below -4.
        (99, "666", "", 0),
    ],
)
def test_groups_of_shots_at_a_chance_of_0_or_less(shots, roll, dice, hits):
    scene = hunt("skill 10, 1d pi, RoF 99").attack(
        f"Thug, {shots} shots, 2 yd, no defence", roll + dice + f"{LEG}1" * hits
    )
    assert scene.injury("Thug") == hits


def test_the_1_in_12_is_for_chance_0_only():
    scene = hunt("skill 10, 1d pi, RoF 9, Rcl 2").attack("Thug, 2 shots, 2 yd, no defence", f"334 {LEG} 1")
    assert "too few for a die" in scene.card


def test_shells_use_the_slug_rcl_and_a_dodge_avoids_whole_shells():
    scene = hunt("skill 16, 1d pi, RoF 3x9, Rcl 1/5", "HP 1000, Dodge 9")
    scene.attack("Thug, 3 shots, 2 yd", MARGIN[7] + "36 332")
    assert "2 further shells at 3 in 6" in scene.card
    assert ("avoids 2 of 2" in scene.card, scene.injury("Thug")) == (True, 0)


def test_chokes_tighten_the_spread():
    chances = [
        hunt(f"{SHOTGUN}, {choke}").plan("Thug, 20 yd").cone.chance for choke in ("", "partial choke", "full choke")
    ]
    assert chances == [5, 6, 7]


def test_pellet_groups_keep_doubling_below_minus_4():
    scene = hunt("skill 16, 1d pi, RoF 1x200", "SM -9, HP 100").attack("Thug, 50 yd, no defence", f"122 1 {LEG} 1")
    assert "a die for each 128" in scene.card
