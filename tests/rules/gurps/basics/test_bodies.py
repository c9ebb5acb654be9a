"""Body plans other than the human one, and DR that differs by the type of damage."""

import pytest

from rules.core.base.refusal import Refusal
from rules.gurps.basics.damage import DamageType
from rules.gurps.basics.locations import Location, Part, Side
from tests.scenes import Scene

WOLF = "HP 40, body plan [3-4 skull; 5-8 foreleg as leg -1 DR 3; 9-16 torso; 17-18 tail; vitals]"


def facing(stats, damage="2d pi"):
    return Scene("gurps").add("Ann", "ST 10", Gun=f"skill 20, {damage}, range 100").add("Foe", stats)


@pytest.mark.parametrize(
    ("dr", "piercing", "cutting", "crushing", "impaling"),
    [("12/5*", 12, 12, 5, 5), ("4/2", 4, 4, 2, 4), ("6 (imp 1, pi 9)", 9, 6, 6, 1), ("3", 3, 3, 3, 3)],
)
def test_split_dr_by_the_type_of_damage(dr, piercing, cutting, crushing, impaling):
    sheet = facing(f"torso DR {dr}")["Foe"].sheet
    against = [sheet.dr_at(Location(Part.VITALS), DamageType(kind)) for kind in ("pi++", "cut", "cr", "imp")]
    assert against == [piercing, cutting, crushing, impaling]


@pytest.mark.parametrize(("damage", "injury"), [("2d pi", 0), ("2d cr", 3), ("2d(2) pi", 2)])
def test_a_hit_meets_the_dr_for_its_type(damage, injury):
    scene = facing("ST 40, DR 12/5", damage).attack("Foe's torso, 2 yd, no defence", "333 44")
    assert scene.injury("Foe") == injury


def test_a_random_hit_is_rolled_on_the_bodys_own_table_and_meets_that_rows_dr():
    shot = "Foe, random location, 2 yd, no defence"
    scene = facing(WOLF).attack(shot, "333 222 44")
    assert scene.injury("Foe") == 8 - 3
    assert scene.set("Foe", "max HP = 9").attack(shot, "333 222 44 111")["Foe"].has("Foreleg crippled")


def test_a_part_is_aimed_at_with_the_bodys_own_penalty():
    needs = [facing(WOLF).plan(f"Foe's {part}, 2 yd").to_hit.tally.total for part in ("torso", "leg", "tail")]
    assert [each - needs[0] for each in needs] == [0, -1, -3]


def test_a_part_that_the_body_lacks_cannot_be_aimed_at():
    with pytest.raises(Refusal, match="arm"):
        facing(WOLF).plan("Foe's arm, 2 yd")


def test_a_roll_that_the_table_leaves_out_hits_the_largest_part():
    body = facing("body plan [1d: 1 eye; 2-4 wing]")["Foe"].sheet.body
    assert list(map(str, body.random.values())) == ["eye", *["wing"] * 5]


@pytest.mark.parametrize(
    "plan",
    [
        "[3-18 horn]",
        "[3-18 head]",
        "[3-18 torso;]",
        "[3-18 torso DR 4 (cold 2)]",
        "[3-18 torso DR 4 -5]",
        "[18-3 torso]",
    ],
)
def test_a_body_that_cannot_be_read_is_refused(plan):
    with pytest.raises(Refusal):
        facing(f"body plan {plan}")


@pytest.mark.parametrize(
    ("rows", "aim", "dr"),
    [
        ("3-8 arm DR 3", "left arm", 3),
        ("3-8 foreleg as leg DR 3", "leg", 3),
        ("3-8 left wing DR 3", "wing", 3),
        ("3-5 left wing DR 3; 6-8 right wing DR 2", "left wing", 3),
        ("3-5 left leg DR 3; 6-8 right leg DR 2", "leg", 2),
        ("3-5 pincer as arm DR 3; 6-8 arm", "left arm", 0),
    ],
)
def test_a_hit_that_is_aimed_meets_its_rows_dr(rows, aim, dr):
    scene = facing(f"HP 40, body plan [{rows}; 9-18 torso]").attack(f"Foe's {aim}, 2 yd, no defence", "333 44")
    assert scene.injury("Foe") == 8 - dr


def test_a_hit_on_a_head_with_no_face_is_on_the_skull():
    scene = facing("HP 400, body plan [3-4 skull; 5-18 torso]").attack("Foe's head, 2 yd, no defence", "333 1 44 111")
    assert scene.injury("Foe") == (8 - 2) * 4


def test_a_critical_hit_finds_no_eye_on_a_body_that_has_none():
    scene = facing("HP 400, body plan [3-4 skull; 5 face; 6-18 torso]").attack("Foe's skull, 2 yd", "111 222 44 111")
    assert "Skull ·" in scene.card


def test_a_hand_that_the_body_lacks_is_its_arm():
    body = facing("body plan [3-8 arm; 9-18 torso]")["Foe"].sheet.body
    assert body.own(Location(Part.HAND, Side.LEFT)) == Location(Part.ARM, Side.LEFT)


def test_a_cut_that_is_rolled_onto_the_vitals_wounds_as_on_the_torso():
    scene = facing("HP 400, body plan [3-8 vitals; 9-18 torso]", "2d cut")
    assert scene.attack("Foe, random location, 2 yd, no defence", "333 222 44").injury("Foe") == 8 * 1.5
