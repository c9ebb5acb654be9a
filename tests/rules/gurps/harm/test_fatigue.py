import pytest

from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from rules.gurps.turns.ability import yards_in_a_move
from tests.rules.gurps.duels import MISS, duel, needs
from tests.rules.gurps.rolls import rolling


def test_fatigue_damage_takes_fp_with_no_multiplier_and_shows_as_hp_do():
    scene = duel("HT 12").do("5 fat to Ann's eye, force")
    assert (scene.injury("Ann"), scene["Ann"].condition.fatigue) == (0, 5)
    assert "FP 7/12" in scene.card
    assert duel("FP 0").do("5 fat to Ann")["Ann"].condition.fatigue == 0


@pytest.mark.parametrize(("fp", "figures"), [(4, [5, 9, 13, 16]), (3, [3, 5, 7, 13])])
def test_below_a_third_of_fp_move_dodge_and_st_are_halved_but_not_damage(fp, figures):
    scene = duel("ST 13, FP 12, Dodge 9, Move 5", sword="skill 16, sw cut, ST 10").set("Ann", f"FP = {fp}")
    dodge, strength = scene.check_number("Dodge"), scene.check_number("ST")
    assert [yards_in_a_move(scene["Ann"]), dodge, strength, needs(scene, "Bo")] == figures
    assert scene.plan("Bo").damage.amount == "2d-1"


def test_below_0_each_fp_costs_1_hp_and_they_stop_at_minus_1_times_fp():
    scene = duel().do("13 fat to Ann")
    assert (scene["Ann"].condition.fatigue, scene.injury("Ann"), scene.markers("Ann")) == (13, 3, set())
    scene.do("9 fat to Ann")
    assert (scene["Ann"].condition.fatigue, scene.injury("Ann"), scene["Ann"].has("Unconscious")) == (20, 12, True)


def test_at_0_fp_acting_takes_a_will_roll_or_it_collapses_until_fp_is_above_0():
    scene = duel().set("Ann", "FP = 0").act("wait")
    assert scene.attack("Bo", rolling(10) + MISS).result is Result.MISSED
    assert scene.act("move", rolling(11))["Ann"].has("Collapsed")
    with pytest.raises(Refusal, match="Collapsed"):
        scene.act("stand up")
    assert scene.set("Ann", "FP += 1").act("stand up").markers("Ann") == set()


def test_setting_fp_above_the_maximum_raises_that():
    ann = duel().set("Ann", "FP 14")["Ann"]
    assert (ann.sheet.max_fp, ann.condition.fatigue) == (14, 0)
