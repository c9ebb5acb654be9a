import pytest

from rules.core.base.refusal import Refusal
from tests.rules.gurps.duels import HIT, MISS, duel, needs


def crowd(weapon):
    scene = duel(sword=f"skill 16, 1d burn, {weapon}", player=None)
    return scene.add("Cy", "HP 100").add("Di", "HP 100").add("Ed", "HP 100")


def hurt(scene):
    return [name for name in ("Bo", "Cy", "Di", "Ed") if scene.injury(name)]


def test_a_cone_catches_everyone_named_and_each_may_dodge():
    assert hurt(crowd("range 10, cone 3").attack("Bo, Cy and Di, 2 yd", f"{HIT} 555 1 222 555 1")) == ["Bo", "Di"]
    assert hurt(crowd("range 10, cone 3").attack("Bo and Cy, 2 yd", MISS)) == []


def test_on_a_map_a_cone_widens_to_its_range():
    # It is 4 wide at 8 yd, so it reaches 1 to either side from 4 yd out.
    scene = crowd("range 8, cone 4").map("12x5").place(Ann="A3", Bo="C3", Cy="C4", Di="F4", Ed="K3")
    assert hurt(scene.attack("Bo, no defence", f"{HIT} 1 1")) == ["Bo", "Di"]


def test_an_area_catches_its_squares_and_is_plus_4_at_a_spot():
    scene = crowd("range 20, area 2").map("12x5").place(Ann="A3", Bo="F3", Cy="G4", Di="H3", Ed="B3")
    assert needs(scene, "at F3") == 16 - 2 + 4
    assert hurt(scene.attack("at F3, no defence", f"{HIT} 1 1")) == ["Bo", "Cy"]


@pytest.mark.parametrize("weapon", ["range 10, cone 3", "range 10, area 2"])
def test_the_posture_of_the_one_it_is_aimed_at_counts(weapon):
    assert needs(crowd(weapon).mark("Bo", "prone"), "Bo and Cy, 2 yd") == 16 - 2


def test_a_cone_catches_nobody_past_its_range():
    with pytest.raises(Refusal, match="maximum range of 10"):
        crowd("range 10, cone 3").plan("Bo 2 yd, Cy 11 yd")
