"""Contests that are typed with /roll."""

import pytest

from rules.core.base.refusal import Refusal
from tests.scenes import Scene


@pytest.fixture
def scene():
    return (
        Scene("gurps-book").add("Ann", "ST 12, Stealth 14", player=1).add("Guard 1", "Per 12").add("Guard 2", "Per 9")
    )


@pytest.mark.parametrize(
    ("typed", "dice", "headline"),
    [
        ("Stealth vs Guard 1's Per", "333 334", "Ann wins by 3"),
        ("Stealth-4 versus the guard 1 Hearing +1", "333 334", "Guard 1 wins by 2"),
        ("quick contest: Ann's Stealth against Guard 1’s Per", "444 334", "The contest is a tie"),
        ("Stealth vs Guard 2's Per", "555 444", "Ann wins by 2"),  # Both fail.
        ("ST vs Guard 1", "333 333", "Ann wins by 2"),
        ("14 vs 12", "333 333", "The first wins by 2"),
        ("contest ST vs 15", "333 333", "The second wins by 3"),
        ("Stealth vs guards' Per", "444 333 333", "Ann beats Guard 2; loses to Guard 1"),
        ("regular contest ST vs Guard 1's ST", "333 333  555 555  555 333", "Guard 1 wins in round 3"),
    ],
)
def test_the_better_margin_wins(scene, typed, dice, headline):
    assert scene.roll(typed, dice).report.headline == headline


def test_a_misspelt_rival_is_not_taken_for_a_reason(scene):
    with pytest.raises(Refusal, match="no character “Gaurd”"):
        scene.roll("Stealth vs Gaurd's Per")


def test_another_system_says_that_it_has_no_contests():
    scene = Scene("flying-lead").add("Ann", "Q3 C2").add("Foe", "Q4 C2")
    with pytest.raises(Refusal, match="has no contests"):
        scene.roll("Quality vs Foe's Quality")
