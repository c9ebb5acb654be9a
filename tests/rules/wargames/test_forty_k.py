from fractions import Fraction

import pytest

from rules.core.base.refusal import Refusal
from rules.core.turn_taking import acting
from rules.wargames.chain import IMPOSSIBLE
from rules.wargames.units import models_left, wounds_taken
from tests.rules.wargames.chains import needed
from tests.scenes import Scene

MARINE = "BS 4, T 4, save 3+, FNP 4+"


def field(foe=MARINE, ann="BS 3, T 3, save 5+", gun="S 3, shots 1, range 24"):
    return Scene("40k").add("Ann", ann, Lasgun=gun).add("Foe", foe)


def strength_of(unit):
    return models_left(unit), wounds_taken(unit)


def chance_to_destroy(scene, text, faces=()):
    """Plays the attack on these dice, and if it asks for another, on each face of that one."""
    left = iter(faces)
    play = scene.play(lambda _: next(left))
    try:
        acting.act(play, scene["Ann"].id, scene.system.attack, scene.read(text))
    except StopIteration:
        return sum(chance_to_destroy(scene, text, (*faces, face)) for face in range(1, 7)) / 6
    return Fraction(play[scene["Foe"].id].has("Destroyed"))


def test_the_guardsman_kills_the_marine_one_time_in_36():
    assert chance_to_destroy(field(), "Lasgun at Foe, 16 in") == Fraction(1, 36)


@pytest.mark.parametrize(("skill", "needs"), [(1, 6), (2, 5), (3, 4), (4, 3), (5, 2), (6, 2)])
def test_hits_on_7_less_bs_and_at_best_2(skill, needs):
    assert needed(field(ann=f"BS {skill}"))[0] == needs


@pytest.mark.parametrize(
    ("strength", "needs"),
    [(1, IMPOSSIBLE), (2, 6), (3, 6), (4, 5), (5, 4), (6, 3), (7, 2), (10, 2)],
)
def test_wounding_a_toughness_of_5(strength, needs):
    assert needed(field("T 5", gun=f"S {strength}"))[1] == needs


def test_long_range_and_markers_change_nothing():
    scene = field().mark("Foe", "gone to ground")
    assert needed(scene, "24 in, concealed, dug in") == [4, 5, 3, 4]


@pytest.mark.parametrize("words", ["long range", "gone to ground", "dug in"])
def test_the_card_says_that_they_change_nothing(words):
    assert "change nothing in 40K" in field().attack(f"Foe, {words}", None).report.footnotes[0]


def test_cover_counts_only_with_its_save():
    assert [needed(field("T 3"), text) for text in ("in cover", "cover 5+")] == [[4, 4], [4, 4, 5]]


@pytest.mark.parametrize(
    ("saves", "ap", "text", "rolled"),
    [
        ("save 3+", "-", "", 3),
        ("save 3+", 4, "", 3),
        ("save 3+", 3, "", IMPOSSIBLE),
        ("save 5+", 3, "", IMPOSSIBLE),
        ("save 3+, invulnerable 5+", 4, "cover 4+", 3),
        ("save 3+, invulnerable 5+", 1, "", 5),
        ("save 3+, invulnerable 5+", 1, "cover 4+", 4),
        ("save 5+, cover 4+", 6, "", 4),
        ("save 5+, cover 4+", 6, "in the open", 5),
    ],
)
def test_only_the_best_save_that_ap_leaves_is_rolled(saves, ap, text, rolled):
    assert needed(field(saves, gun=f"S 3, AP {ap}, shots 1"), text)[2:] == [rolled]


@pytest.mark.parametrize(
    ("gun", "needs"),
    [("S 7, AP 3", 4), ("S 3, AP 2", IMPOSSIBLE), ("S 3, AP 1", IMPOSSIBLE), ("S 8", IMPOSSIBLE)],
)
def test_ap_1_or_2_or_twice_the_toughness_denies_feel_no_pain(gun, needs):
    assert needed(field(gun=gun))[3] == needs


@pytest.mark.parametrize(("ap", "limit"), [(0, 1), (7, 6)])
def test_ap_is_from_1_to_6(ap, limit):
    with pytest.raises(Refusal, match=f"AP .*{limit}"):
        field(gun=f"S 3, AP {ap}")


def test_wounds_remove_whole_models_and_the_rest_carry_over():
    scene = field("T 3, W 2, models 3").attack("Foe, 3 shots", "444 444")
    assert strength_of(scene["Foe"]) == (2, 1)
    assert strength_of(scene.attack("Foe, 1 shot", "4 4")["Foe"]) == (1, 0)


@pytest.mark.parametrize(("strength", "left"), [(7, (3, 2)), (8, (1, 0))])
def test_twice_the_toughness_kills_outright(strength, left):
    scene = field("T 4, W 3, models 3", gun=f"S {strength}").attack("Foe, 2 shots", "44 22")
    assert strength_of(scene["Foe"]) == left


def test_a_miss_kills_nobody_after_the_gm_lowers_w():
    scene = field("T 3, W 2, models 3").attack("Foe", "4 4").set("Foe", "W = 1")
    assert strength_of(scene.attack("Foe", "1")["Foe"]) == (3, 0)


@pytest.mark.parametrize(
    ("first", "then", "saves"),
    [("cover 4+", "in the open", []), ("cover 6+", "hard cover", [4]), ("hard cover", "soft cover", [5])],
)
def test_again_with_other_cover_replaces_the_last(first, then, saves):
    assert needed(field("T 3").attack(f"Foe, {first}", "1"), f"again, {then}")[2:] == saves
