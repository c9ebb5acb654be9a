"""Geometry, which knows no system."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.parsing.squares import areas
from rules.core.base.refusal import Refusal
from rules.core.grid.board import Area, Board, Obstacle, Terrain
from rules.core.grid.squares import Square

SIDE = 8
at = Square.read
squares = st.builds(Square, st.integers(0, SIDE - 1), st.integers(0, SIDE - 1))
boards = st.lists(squares, max_size=20).map(
    lambda walls: Board(width=SIDE, height=SIDE, features=[(Terrain.WALL, Area(*each, *each)) for each in walls])
)


def board(scale=1, **terrain):
    features = [(Terrain[kind.upper()], area) for kind, where in terrain.items() for area in areas(where)]
    return Board(width=SIDE, height=SIDE, scale=scale, features=features)


def is_open(board, square):
    return not any(area.holds(square) for _, area in board.features)


@pytest.mark.parametrize(("name", "square"), [("A1", (0, 0)), ("Z9", (25, 8)), ("AA1", (26, 0)), ("GR200", (199, 199))])
def test_squares_are_named_as_in_a_spreadsheet(name, square):
    assert (at(name.lower()), str(Square(*square))) == (square, name)


@pytest.mark.parametrize("name", ["I1", "A9", "A0"])
def test_a_square_off_the_map_is_refused_by_name(name):
    with pytest.raises(Refusal, match=f"{name} .*H8"):
        board().require(at(name))


@pytest.mark.parametrize(("there", "steps"), [("A1", 0), ("B1", 1), ("B2", 1), ("C3", 3), ("D5", 5), ("H8", 10)])
def test_distance_is_between_centres_to_the_nearest_square(there, steps):
    assert board(scale=2.5).distance(at("A1"), at(there)) == steps * 2.5


@pytest.mark.parametrize(
    ("walls", "sees"), [("B2", False), ("B1", True), ("A2", True), ("B1, A2", False), ("B1, B3", True)]
)
def test_grazing_one_corner_does_not_block_sight_but_two_that_meet_do(walls, sees):
    assert board(wall=walls).sees(at("A1"), at("C3")) is sees


@pytest.mark.parametrize(
    ("terrain", "found"),
    [
        ({"hard_cover": "B1"}, Terrain.OPEN),
        ({"hard_cover": "C1"}, Terrain.HARD_COVER),
        ({"soft_cover": "F1"}, Terrain.SOFT_COVER),
        ({"hard_cover": "G1, A2-H2"}, Terrain.OPEN),
        ({"hard_cover": "C1", "soft_cover": "F1"}, Terrain.HARD_COVER),
        ({"wall": "B1", "hard_cover": "F1"}, Terrain.WALL),
        ({"wall": "C1-C8", "open": "C1"}, Terrain.OPEN),
    ],
)
def test_cover_is_the_best_on_the_line_except_next_to_the_eye(terrain, found):
    assert board(**terrain).between(at("A1"), at("F1")) is found


def test_a_neighbour_keeps_the_cover_of_its_own_square():
    assert board(soft_cover="B1").between(at("A1"), at("B1")) is Terrain.SOFT_COVER


def test_the_way_round_a_wall_must_fit_the_move():
    # By A2, B3 and C2: two sides and two diagonals are 4.8.
    walled = board(wall="B1-B2")
    assert [walled.walk_length(at("A1"), at("C1"), most) for most in (4, 5, 50)] == [None, 5, 5]


@pytest.mark.parametrize("walls", ["B1-B8", "A2, B1"])
def test_there_is_no_way_through_a_wall_or_between_two_that_meet(walls):
    assert board(wall=walls).walk_length(at("A1"), at("C3"), 1000) is None


@pytest.mark.parametrize(("bearing", "rests"), [(0, "D1"), (90, "E4"), (180, "D8"), (270, "A4")])
def test_what_is_thrown_stops_at_a_wall_or_an_edge(bearing, rests):
    assert board(wall="F1-F8").landing_square(at("D4"), bearing, 20) == (
        at(rests),
        Obstacle.WALL if bearing == 90 else Obstacle.EDGE,
    )


@given(squares, squares)
def test_a_line_is_the_same_from_either_end(one, other):
    there, back = ({a, *(each for step in a.line_to(b) for each in step)} for a, b in ((one, other), (other, one)))
    assert there == back


@given(boards, squares, squares)
def test_sight_and_the_way_are_the_same_in_both_directions(board, one, other):
    assume(is_open(board, one) and is_open(board, other))
    assert board.sees(one, other) == board.sees(other, one)
    way = board.walk_length(one, other, 1000)
    assert way == board.walk_length(other, one, 1000)
    assert way is None or way >= board.distance(one, other)


@given(boards, squares, st.integers(0, 359), st.integers(0, 20))
def test_what_is_thrown_rests_on_open_ground(board, start, bearing, distance):
    assume(is_open(board, start))
    rest, _ = board.landing_square(start, bearing, distance)
    assert board.holds(rest)
    assert is_open(board, rest)
