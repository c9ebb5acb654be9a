import pytest

from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from rules.katzbalger.bodies import look_up
from tests.rules.katzbalger.ground import ground

HIT = 20


def hit(scene, *dice, text=""):
    return scene.attack(f"Raider, 5 yd, {text}", [HIT, *dice])


def losses(scene):
    return scene.injury("Raider"), scene["Raider"].condition.wrecked


def row(scene, roll, text=""):
    """The name of the row that an attack reads for this roll. Some rows differ in nothing else."""
    return look_up(scene.plan(f"Raider, 5 yd, {text}").strikes[0].places, roll).name


@pytest.mark.parametrize(
    ("rolls", "name", "injury"),
    [
        ((1, 2), "Head", 30), ((3, 6), "Chest", 20), ((7, 9), "Shoulder", 10), ((10, 13), "Abdomen", 10),
        ((14, 16), "Arm", 5), ((17, 20), "Leg", 5),
    ],
)  # fmt: skip
def test_the_human_table(rolls, name, injury):
    for roll in rolls:
        scene = hit(ground(), roll, 10)
        assert (scene.injury("Raider"), row(scene, roll)) == (injury, name)


@pytest.mark.parametrize(
    ("group", "places"),
    [
        ("head/shoulder/arm", {"Head": 2, "Shoulder": 3, "Arm": 3}),
        ("head/chest/shoulder/arm", {"Head": 2, "Chest": 4, "Shoulder": 3, "Arm": 3}),
        ("head/chest/shoulder", {"Head": 2, "Chest": 4, "Shoulder": 4}),
        ("chest/shoulder/abdomen", {"Chest": 4, "Shoulder": 3, "Abdomen": 3}),
        ("abdomen/leg", {"Abdomen": 4, "Leg": 4}),
    ],
)
def test_a_group_rolls_its_own_die(group, places):
    faces = [name for name, count in places.items() for _ in range(count)]
    assert max(ground().plan(f"Raider, 5 yd, {group}").strikes[0].places) == len(faces)
    injuries = {"Head": 30, "Chest": 20, "Shoulder": 10, "Abdomen": 10, "Arm": 5, "Leg": 5}
    for roll, name in enumerate(faces, 1):
        scene = hit(ground(), roll, 10, text=group)
        assert (scene.injury("Raider"), row(scene, roll, group)) == (injuries[name], name)


@pytest.mark.parametrize(("part", "injury"), [("eye", 30), ("neck", 30), ("chest", 20), ("hand", 5), ("foot", 5)])
def test_a_called_part_rolls_no_location(part, injury):
    assert hit(ground(), 10, text=f"{part}, +9 luck").injury("Raider") == injury


@pytest.mark.parametrize(("place", "rolled", "injury"), [(1, 15, 33), (20, 15, 5), (1, 3, 0), (1, 1, 0)])
def test_range_then_armour_then_location_rounding_down(place, rolled, injury):
    assert ground(raider="armour 2").attack("Raider, 20 yd", [HIT, place, rolled]).injury("Raider") == injury


def test_at_0_hp_a_character_is_out_of_action():
    scene = hit(ground().set("Raider", "HP = 11"), 7, 10)
    assert scene.markers("Raider") == set()
    assert hit(scene, 7, 1).markers("Raider") == {"Out of Action"}
    with pytest.raises(Refusal, match="Out of Action"):
        hit(scene)


@pytest.mark.parametrize(
    ("rolls", "injury", "marker"),
    [
        ((4, 6), 30, "Controls Impaired"), ((7, 9), 20, "Power Reduced"), ((10, 12), 10, "Handling Reduced"),
        ((13, 15), 10, "Cargo Hit"), ((16, 20), 5, "Structure Damaged"),
    ],
)  # fmt: skip
def test_the_vehicle_table(rolls, injury, marker):
    for roll in rolls:
        scene = hit(ground(raider="vehicle"), roll, 10)
        assert (scene.injury("Raider"), scene.markers("Raider")) == (injury, {marker})


def test_a_hit_that_armour_stops_leaves_no_marker():
    assert hit(ground(raider="vehicle, armour 10"), 4, 10).markers("Raider") == set()


def test_a_vehicle_has_no_part_to_call():
    with pytest.raises(Refusal, match="no head"):
        hit(ground(raider="vehicle"), text="head")


@pytest.mark.parametrize("roll", [1, 3])
def test_an_occupant_rolls_the_human_table_behind_their_own_armour(roll):
    scene = hit(ground(raider="vehicle, armour 8, occupant Bo").add("Bo", "L 1, HP 50, armour 1"), roll, 3, 10)
    assert (scene.injury("Raider"), scene.injury("Bo")) == (0, 18)


@pytest.mark.parametrize(("choice", "dice", "injury"), [("Bo", [1, 10], 30), ("nobody", [], 0)])
def test_without_an_occupant_the_gm_is_asked(choice, dice, injury):
    scene = hit(ground(raider="vehicle").add("Bo", "L 1, HP 50"), 2).answer(choice, dice)
    assert (scene.injury("Bo"), len(scene.game.prompts)) == (injury, 0)


@pytest.mark.parametrize(("body", "rider"), [("mech", "Pilot"), ("LandMate", "Driver")])
@pytest.mark.parametrize(
    ("rolls", "part", "hp", "structure"),
    [
        ((1,), "head", 30, 0), ((2, 3), "torso", 20, 0), ((4,), "shoulder", 10, 0), ((5,), "abdomen", 10, 0),
        ((6,), "arm", 5, 0), ((7, 8), "head", 0, 30), ((9, 12), "torso", 0, 20), ((13, 15), "arm", 0, 10),
        ((16, 18), "leg", 0, 5),
    ],
)  # fmt: skip
def test_the_mech_and_landmate_tables(body, rider, rolls, part, hp, structure):
    for roll in rolls:
        scene = hit(ground(raider=body), roll, 10)
        assert losses(scene) == (hp, structure)
        assert row(scene, roll) == f"{rider if hp else 'Mechanical'} {part}"


def test_a_called_part_is_the_machines_own_and_no_structure_puts_it_out():
    scene = hit(ground(raider="mech, structure 30"), 10, text="head")
    assert (losses(scene), scene.markers("Raider")) == ((0, 30), {"Out of Action"})


@pytest.mark.parametrize(
    ("body", "text", "dice"),
    [
        ("mech", "", [19]), ("mech", "", [20]), ("landmate", "", [19]), ("landmate", "", [20]),
        ("human", "at his gun", []),
    ],
)  # fmt: skip
def test_a_weapon_that_is_hit_is_damaged_until_repaired(body, text, dice):
    scene = hit(ground(raider=body).arm("Raider", "Spare", "pistol, d6"), *dice, text=text)
    assert losses(scene) == (0, 0)
    with pytest.raises(Refusal, match=r"Glock.*Damaged"):
        scene.attack("Glock at Ann", by="Raider")
    scene.attack("Spare at Ann", [1], by="Raider").act("repair", by="Raider")
    assert scene.attack("Glock at Ann", [1], by="Raider").result is Result.MISSED
    with pytest.raises(Refusal, match="not Damaged"):
        scene.act("repair", by="Raider")
