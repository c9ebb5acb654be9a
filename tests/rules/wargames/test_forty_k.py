from fractions import Fraction

import pytest

from rules.core.base.refusal import Refusal
from rules.core.turn_taking import acting
from tests.scenes import Scene

MARINE = "BS 4, T 4, save 3+, FNP 4+"


def field(foe=MARINE, ann="BS 3, T 3, save 5+", gun="S 3, shots 1, range 24"):
    return Scene("40k").add("Ann", ann, Lasgun=gun).add("Foe", foe)


def needed(scene, text=""):
    return {test.name: test.needed for test in scene.plan(f"Foe, {text}").chain.tests}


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


@pytest.mark.parametrize(("skill", "needs"), [(1, "6+"), (2, "5+"), (3, "4+"), (4, "3+"), (5, "2+"), (6, "2+")])
def test_hits_on_7_less_bs_and_at_best_2(skill, needs):
    assert needed(field(ann=f"BS {skill}"))["To hit"] == needs


@pytest.mark.parametrize(
    ("strength", "needs"),
    [(1, "impossible"), (2, "6+"), (3, "6+"), (4, "5+"), (5, "4+"), (6, "3+"), (7, "2+"), (10, "2+")],
)
def test_wounding_a_toughness_of_5(strength, needs):
    assert needed(field("T 5", gun=f"S {strength}"))["To wound"] == needs


def test_long_range_and_markers_change_nothing():
    scene = field().mark("Foe", "gone to ground")
    steps = {"To hit": "4+", "To wound": "5+", "Armour save": "3+", "Feel No Pain": "4+"}
    assert needed(scene, "24 in, concealed, dug in") == steps


def test_cover_without_its_save_is_pointed_out():
    assert "cover 4+" in field().attack("Foe in cover", "1").report.footnotes[0]


@pytest.mark.parametrize(
    ("saves", "ap", "text", "rolled"),
    [
        ("save 3+", "-", "", ("Armour save", "3+")),
        ("save 3+", 4, "", ("Armour save", "3+")),
        ("save 3+", 3, "", ("Armour save", "impossible")),
        ("save 5+", 3, "", ("Armour save", "impossible")),
        ("save 3+, invulnerable 5+", 4, "cover 4+", ("Armour save", "3+")),
        ("save 3+, invulnerable 5+", 1, "", ("Invulnerable save", "5+")),
        ("save 3+, invulnerable 5+", 1, "cover 4+", ("Cover save", "4+")),
        ("save 5+, cover 4+", 6, "", ("Cover save", "4+")),
        ("save 5+, cover 4+", 6, "in the open", ("Armour save", "5+")),
    ],
)
def test_only_the_best_save_that_ap_leaves_is_rolled(saves, ap, text, rolled):
    assert list(needed(field(saves, gun=f"S 3, AP {ap}, shots 1"), text).items())[2:] == [rolled]


@pytest.mark.parametrize(
    ("gun", "needs"),
    [("S 7, AP 3", "4+"), ("S 3, AP 2", "impossible"), ("S 3, AP 1", "impossible"), ("S 8", "impossible")],
)
def test_ap_1_or_2_or_twice_the_toughness_denies_feel_no_pain(gun, needs):
    assert needed(field(gun=gun))["Feel No Pain"] == needs


@pytest.mark.parametrize("ap", [0, 7])
def test_ap_is_from_1_to_6(ap):
    with pytest.raises(Refusal, match="AP must be at"):
        field(gun=f"S 3, AP {ap}")


def test_wounds_remove_whole_models_and_the_rest_carry_over():
    scene = field("T 3, W 2, models 3").attack("Foe, 3 shots", "444 444")
    assert "models 2/3 · one has taken 1 wound of 2" in scene.card
    assert scene.attack("Foe, 1 shot", "4 4").card.endswith("models 1/3")


@pytest.mark.parametrize(("strength", "left"), [(7, "models 3/3"), (8, "models 1/3")])
def test_twice_the_toughness_kills_outright(strength, left):
    assert left in field("T 4, W 3, models 3", gun=f"S {strength}").attack("Foe, 2 shots", "44 22").card


def test_a_miss_kills_nobody_after_the_gm_lowers_w():
    scene = field("T 3, W 2, models 3").attack("Foe", "4 4").set("Foe", "W = 1")
    assert scene.attack("Foe", "1").card.endswith("models 3/3")
