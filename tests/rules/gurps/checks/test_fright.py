"""Fright Checks, and the stun that a failure leaves."""

import pytest

from tests.scenes import Scene


def scene_with(stats="Will 10"):
    return Scene("gurps-book").add("Ann", stats, player=1).add("Ghost", "HP 10")


@pytest.mark.parametrize(
    ("stats", "calm", "fighting"),
    [
        ("Will 6", 4, 9),
        ("Will 6, Fearlessness 1, Combat Reflexes", 7, 12),
        ("Will 6, Fearfulness 3", 1, 6),
        ("Will 16", 13, 13),
    ],
)
def test_it_is_will_with_traits_and_a_fight_and_at_most_13(stats, calm, fighting):
    scene = scene_with(stats)
    assert (scene.check_number("fright -2"), scene.fight().check_number("fright -2")) == (calm, fighting)


def test_the_unfazeable_take_none():
    assert scene_with("Unfazeable").roll("fright check -9").markers("Ann") == set()


def test_4_or_5_is_one_turn_with_no_roll():
    scene = scene_with().roll("fright", "335 112")
    assert scene.markers("Ann") == {"Stunned"}
    assert scene.act("wait").markers("Ann") == set()


def test_6_or_7_lasts_until_a_plain_will_roll():
    scene = scene_with("Will 10, HT 18").roll("fright -3", "332 123")
    assert scene.act("wait", "335").markers("Ann") == {"Stunned"}
    assert scene.act("wait", "334").markers("Ann") == set()


def test_8_or_9_takes_the_checks_modifiers():
    scene = scene_with().roll("fright -3", "332 233")
    assert scene.act("wait", "332").markers("Ann") == {"Stunned"}
    assert scene.act("wait", "331").markers("Ann") == set()


@pytest.mark.parametrize(("dice", "turns"), [("335 333 3", 3), ("335 334 21", 3), ("335 666 11", 2)])
def test_from_10_the_first_roll_comes_after_some_turns(dice, turns):
    scene = scene_with().roll("fright", dice)
    assert ("B360" in scene.card) == dice.startswith("335 666")
    for _ in range(turns - 1):
        assert scene.act("wait").markers("Ann") == {"Stunned"}
    assert scene.act("wait", "333").markers("Ann") == set()


def test_a_later_stun_is_an_ordinary_one():
    scene = scene_with("Will 3, HT 12").roll("fright", "113 112").do("restore Ann")
    assert scene.mark("Ann", "Stunned").act("wait", "444").markers("Ann") == set()


@pytest.mark.parametrize(
    "stun", [lambda scene: scene.mark("Ann", "Stunned", 3), lambda scene: scene.roll("fright", "335 333 3")]
)
def test_a_lesser_fright_does_not_cut_short_a_stun(stun):
    scene = stun(scene_with()).roll("fright", "335 122")
    assert scene.act("wait").act("wait").markers("Ann") == {"Stunned"}
    assert scene.act("wait", "333").markers("Ann") == set()
