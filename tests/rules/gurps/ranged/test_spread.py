"""`bursts spread`, beginning with the six examples that Luke Campbell works through."""

import pytest

from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from rules.gurps.basics.locations import Part
from rules.gurps.basics.spread import Chance, Tier, tier_by_margin
from tests.scenes import Scene

RIFLE = "skill 16, 1d+9 pi, RoF 99, Rcl 3"
SHOTGUN = "skill 16, 1d+9 pi, RoF 3x9, Rcl 1/1"
LEG = "115"
MARGIN = {7: "333", 3: "445"}
"""Attack rolls against 16."""

PATCHWORK = (
    "HP 1000, DR 9, skull DR 0, torso DR 0, vitals DR 1, face DR 2, neck DR 3, left arm DR 4, left hand DR 5, "
    "right arm DR 1, right hand DR 1, right leg DR 6, right foot DR 7, groin DR 8"
)
INJURY = {"skull": (10 - 2) * 4, "vitals": (10 - 1) * 3, "torso": 10, "face": 8, "neck": 7, "left arm": 6,
          "left hand": 5, "leg": 4, "foot": 3}  # fmt: skip
"""What 10 points of piercing do through that armour, so that the injury tells where a hit landed."""


def hunt(weapon, target="HP 1000"):
    return Scene("gurps-spread").add("Ann", "ST 10", Gun=weapon).add("Thug", target)


def injury_at(*places):
    return sum(INJURY[place] for place in places)


def test_three_shots_at_rcl_3_with_margin_7():
    chance = Chance(7 - 2, Part.TORSO, Part.VITALS)
    first = [Tier.EXACT, Tier.REGION, Tier.REGION, Tier.RANDOM, Tier.RANDOM, None]
    assert [chance.tier(face, first_of_pair=True) for face in range(1, 7)] == first
    assert [chance.tier(face) for face in range(1, 7)] == [Tier.REGION, *first[1:]]

    for dice, places in (
        ("11  1  1  2 1", ["vitals", "vitals", "torso"]),
        (f"34  1  2 1  {LEG} 1", ["vitals", "torso", "leg"]),
        (f"56  1  {LEG} 1", ["vitals", "leg"]),
    ):
        scene = hunt(RIFLE, PATCHWORK).attack("Thug, 3 shots, 2 yd, no defence", MARGIN[7] + dice)
        assert scene.injury("Thug") == injury_at(*places)


def test_three_shots_at_rcl_3_with_margin_3():
    scene = hunt(RIFLE, PATCHWORK).attack("Thug, 3 shots, 2 yd, no defence", MARGIN[3] + f"12  6 1  {LEG} 1")
    assert scene.injury("Thug") == injury_at("torso", "leg")


def test_the_coyote_at_50_metres():
    shot = hunt(SHOTGUN, "SM -1").plan("Thug, 50 metres")
    assert (shot.cone.chance, shot.to_hit.tally.total) == (11 - 8 - 1, 16 - 8 - 1)


def test_the_biker_hit_on_the_torso_and_the_face_at_15_metres():
    # Margin 2 puts the first shell on the torso. The second hits at random, and finds the face.
    dice = "333 1" + "6 123456666" + "113 123456666"
    # Around the torso a 1 is the torso itself, 2 to 4 may still reach the vitals, and 5 and 6 are random.
    dice += "1" + "1 1" + "2 1" * 2 + f"{LEG} 1" * 5
    # Around the face a 1 is somewhere on the head, 2 to 4 are random, and 5 and 6 miss.
    dice += "5 1" + f"{LEG} 1" * 3
    scene = hunt(SHOTGUN, PATCHWORK).attack("Thug, 2 shots, 15 m, no defence", dice)
    assert scene.injury("Thug") == injury_at("torso", "vitals", "torso", "torso", "neck", *["leg"] * 8)


def test_the_grouse_at_50_metres():
    scene = hunt(SHOTGUN, "SM -5, HP 100")
    assert scene.plan("Thug's head, 50 m").to_hit.tally.total == 16 - 11
    # At chance −2 there is a die for each 8 pellets.
    assert scene.attack("Thug, 50 m, no defence", f"122 1 {LEG} 1").injury("Thug") == 10
    assert (scene.attack("again", "122 2").result, scene.injury("Thug")) == (Result.MISSED, 10)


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
        (RIFLE, "", "344", "vitals"),
        (RIFLE, "not vitals", "344", "torso"),
        ("skill 16, 1d+9 cr nkb, range 99", "", "344", "torso"),
        (RIFLE, "", "455 1", "vitals"),
        (RIFLE, "", "555 333 1", "vitals"),
        (RIFLE, "", "555 333 2", "torso"),
        (RIFLE, "head", "333", "skull"),
        (RIFLE, "face", "344 2", "skull"),
        (RIFLE, "face", "344 4", "face"),
        (RIFLE, "face", "344 5", "neck"),
        (RIFLE, "left arm", "445 1", "left hand"),
        (RIFLE, "left arm", "445 2", "left arm"),
        (RIFLE, "foot", "444", "leg"),
        (RIFLE, "foot", "344", "foot"),
        ("skill 16, thr+11 imp, reach 2", "", "344", "vitals"),
    ],
)
def test_where_one_hit_lands(weapon, text, dice, place):
    scene = hunt(weapon, PATCHWORK).attack(f"Thug, 2 yd, no defence, {text}", dice + "1")
    assert scene.injury("Thug") == injury_at(place)


def test_there_is_no_miss_by_1_no_rapid_fire_bonus_and_no_aiming_at_the_eye():
    assert hunt(RIFLE).attack("Thug's head, 2 yd", "555").result is Result.MISSED
    assert hunt(RIFLE).plan("Thug, 2 yd, 50 shots").to_hit.tally.total == 16
    with pytest.raises(Refusal, match=r"spread.*eye"):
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
    assert scene.injury("Thug") == 1


def test_shells_use_the_slug_rcl_and_a_dodge_avoids_whole_shells():
    # Margin 7 at Rcl 5 is 3 in 6, so two shells are on target, and a dodge by 1 avoids both.
    scene = hunt("skill 16, 1d pi, RoF 3x9, Rcl 1/5", "HP 1000, Dodge 9")
    scene.attack("Thug, 3 shots, 2 yd", MARGIN[7] + "34 332")
    assert (scene.result, scene.injury("Thug")) == (Result.DEFENDED, 0)
    scene = hunt("skill 16, 1d pi, RoF 3x9, Rcl 1/5").add("Bo", "HP 1000", player=1)
    assert scene.attack("Bo, 3 shots, 2 yd", MARGIN[7] + "34").game.prompts[0].question.count == 2


def test_chokes_tighten_the_spread():
    chances = [
        hunt(f"{SHOTGUN}, {choke}").plan("Thug, 20 yd").cone.chance for choke in ("", "partial choke", "full choke")
    ]
    assert chances == [5, 6, 7]


def test_pellet_groups_keep_doubling_below_minus_4():
    # At chance −6 a group is 128 pellets, so 200 earn one die.
    scene = hunt("skill 16, 1d pi, RoF 1x200", "SM -9, HP 100").attack("Thug, 50 yd, no defence", f"122 1 {LEG} 1")
    assert scene.injury("Thug") == 1
