from fractions import Fraction

import pytest

from bot.forecasting.worker import seeded
from rules.core.commands.forecast import Share, summed_up
from tests.armies import GURPS, fights_of, two_sides
from tests.thoroughness import cases

LASGUN, RIFLES = {"Gun": "S 3, range 24"}, {"Rifles": "shots 1, AP 2, firepower 6+, range 24"}


def forecast_of(preset, red, blue, fights):
    scene = two_sides(preset, [red], [blue])
    played = fights_of(scene, 10)
    return summed_up(scene.play(None), [played.play_out(seeded(seed)) for seed in range(fights)])


@pytest.mark.parametrize(
    ("preset", "red", "blue", "red_kills", "blue_kills"),
    [
        # BS 3 hits on 4+ and BS 2 on 5+. S 3 wounds T 3 on 4+.
        ("40k", ("BS 3, T 3", LASGUN), ("BS 2, T 3", LASGUN), Fraction(1, 4), Fraction(1, 6)),
        # Conscripts are hit on 2+ and veterans on 4+. Infantry fail their save on 1 or 2.
        ("flames", ("conscript infantry", RIFLES), ("veteran infantry", RIFLES), Fraction(1, 6), Fraction(5, 18)),
    ],
)
def test_a_duel_agrees_with_its_closed_form(preset, red, blue, red_kills, blue_kills):
    fights, widest_margin = cases(quick=(150, 0.09), thorough=(600, 0.05))
    forecast = forecast_of(preset, red, blue, fights)
    both_miss = (1 - red_kills) * (1 - blue_kills)
    assert abs(forecast.wins["Red"].value - red_kills / (1 - both_miss)) <= forecast.wins["Red"].margin < widest_margin
    assert forecast.rounds[1] == next(rounds for rounds in range(1, 9) if both_miss**rounds <= 0.5)


def test_a_fight_that_nobody_can_win_is_a_draw():
    assert forecast_of("40k", ("BS 3, T 9", LASGUN), ("BS 3, T 9", LASGUN), 3).wins[None].value == 1


def test_what_never_happened_still_has_a_margin():
    # Wilson's bound for none in n is z² / (n + z²).
    assert Share.of([False] * 200) == (0, pytest.approx(3.8416 / 203.8416))


def test_a_gunner_who_comes_round_with_no_range_does_not_hold_a_forecast_up_for_ever():
    scene = two_sides("gurps-book", [("HP 90", {}), GURPS[1]], [("HP 90", {})]).mark("Red 2", "Unconscious", turns=1)
    assert fights_of(scene).play_out(seeded(1)).winner is None
