import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.base.refusal import Refusal
from rules.core.probability import dice


def rolled(notation, *faces):
    left = list(faces)
    roll = dice.roll(dice.parse(notation), lambda sides: left.pop(0))
    assert (roll.faces, left) == (faces, [])
    return roll.total


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("3d6+1d4-1", (1, 2, 3, 4), 9),
        ("2d+1", (6, 5), 12),
        ("6dx3", (1, 1, 1, 2, 2, 2), 27),
        ("2D × 3", (1, 2), 9),
        ("d20+4", (17,), 21),
        ("d%", (73,), 73),
        ("1d−3", (1,), -2),
        ("-1d+10", (4,), 6),
        ("2+1d*3", (4,), 14),
        ("(2+1d)*3", (4,), 18),
        ("3d6/2", (1, 2, 4), 3),
        ("10-1d-2", (3,), 5),
    ],
)
def test_every_term_counts(notation, faces, total):
    assert rolled(notation, *faces) == total


def test_a_die_without_sides_has_six():
    assert [dice.highest(dice.parse(each)) for each in ("2d", "2d10", "d%")] == [12, 20, 100]


@pytest.mark.parametrize(
    ("notation", "named"),
    [
        ("99999999d6", "1,000 dice"),
        ("500d6+501d6", "1,000 dice"),
        ("(" * 500, "50 levels"),
        ("(" * 51 + "1d" + ")" * 51, "50 levels"),
        ("1d6/0", "above 0"),
        ("1d6/1d6", "plain number"),
        ("2d0", "one side"),
        ("1d" + "x999999" * 3, "total"),
        ("2d+", "read"),
        ("(2d", "read"),
        ("2d 3", "read"),
    ],
)
def test_what_cannot_be_rolled_is_refused_by_name(notation, named):
    with pytest.raises(Refusal, match=named):
        dice.highest(dice.parse(notation))


def test_the_limits_themselves_are_allowed():
    assert dice.highest(dice.parse("1000d6")) == 6000
    assert dice.highest(dice.parse("(" * 50 + "1d" + ")" * 50)) == 6


@given(st.text("0123456789d+-x*/()% ²", max_size=20))
def test_any_notation_gives_a_roll_with_legal_dice_or_a_refusal(notation):
    try:
        roll = dice.roll(dice.parse(notation), lambda sides: sides)
    except Refusal:
        return
    assert len(roll.faces) <= 1000
    assert all(face >= 1 for face in roll.faces)
