"""Falls and collisions."""

import pytest

from rules.gurps.basics.collisions import falling_speed
from tests.rules.gurps.duels import against_two
from tests.scenes import Scene


@pytest.mark.parametrize(("yards", "speed"), [(1, 5), (2, 7), (5, 10), (10, 15), (100, 46)])
def test_the_speed_of_a_fall(yards, speed):
    assert falling_speed(yards) == speed


@pytest.mark.parametrize(
    ("text", "ann", "dice", "lost"),
    [("5 yd", "", "23", 5), ("15 feet into water", "", "3", 3), ("5 yd", "DR 20", "66", 2)],
)
def test_a_fall_doubles_hp_on_hard_ground_and_all_armour_is_flexible(text, ann, dice, lost):
    scene = Scene("gurps-book").add("Ann", f"HP 10, {ann}").do(f"Ann falls {text}", dice)
    assert (scene.injury("Ann"), scene["Ann"].has("Prone")) == (lost, True)


def test_a_collision_is_a_slam():
    scene = Scene("gurps").add("Car", "machine, HP 50, DR 5").add("Ann", "HP 20")
    scene.do("Car collides with Ann at speed 10", "22222 33 333")
    assert (scene.injury("Ann"), scene.injury("Car")) == (10, 1)


def test_falling_on_someone_is_a_collision():
    scene = Scene("gurps").add("Ann", "HP 20").add("Bo", "HP 10, DR 9").do("Ann falls 5 yd onto Bo", "44 3")
    assert (scene.injury("Ann"), scene.injury("Bo"), scene["Bo"].has("Prone")) == (3, 0, True)


def test_the_card_says_that_a_fall_onto_someone_has_no_location():
    assert "do not count" in " ".join(against_two().do("Ann falls 5 yd onto Bo's head", None).report.footnotes)
