from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards.pictures.map_layout import FIELD, laid_out
from bot.cards.pictures.map_tokens import Token
from rules.core.grid.board import Area, Board, Terrain
from rules.core.grid.squares import Square


@settings(max_examples=60)
@given(st.integers(1, 200), st.integers(1, 200), st.booleans(), st.data())
def test_no_token_covers_another_or_the_coordinates(width, height, whole, data):
    squares = st.builds(Square, st.integers(0, width - 1), st.integers(0, height - 1))
    tokens = [Token(each) for each in data.draw(st.lists(squares, max_size=60))]
    layout = laid_out(Board(width=width, height=height), tokens, whole=whole)
    size = layout.token_size
    assert len(layout.tokens) == len(tokens)
    assert all(max(abs(one.x - other.x), abs(one.y - other.y)) >= size for one, other in combinations(layout.tokens, 2))
    assert all(
        size / 2 <= x <= FIELD - size / 2 and size / 2 <= y <= layout.height - size / 2 for _, x, y in layout.tokens
    )


def test_a_large_map_is_cropped_to_those_still_fighting():
    tokens = [Token(Square(30, 20)), Token(Square(45, 21)), Token(Square(0, 0), is_down=True)]
    layout = laid_out(Board(width=60, height=40), tokens, whole=False)
    assert layout.view == Area(28, 14, 47, 27)  # Two squares beyond them, and at least 14 each way.
    assert len(layout.tokens) == 2


@pytest.mark.parametrize("side", [8, 17, 60, 200])
def test_a_token_that_makes_way_is_never_put_on_a_wall(side):
    corridor = Area(0, side // 2, side - 1, side // 2)
    features = ((Terrain.WALL, Area(0, 0, side - 1, side - 1)), (Terrain.OPEN, corridor))
    board = Board(width=side, height=side, features=features)
    layout = laid_out(board, [Token(Square(3, corridor.top))] * 12, whole=True)
    squares = [Square(int(x // layout.cell), int(y // layout.cell)) for _, x, y in layout.tokens]
    assert len(squares) == 12
    assert all(corridor.holds(each) or not board.holds(each) for each in squares)


def test_a_token_that_makes_way_stays_on_its_own_side_of_a_wall():
    board = Board(width=60, height=40, features=((Terrain.WALL, Area(31, 0, 31, 39)),))
    layout = laid_out(board, [Token(Square(30, 20))] * 4, whole=True)
    assert [x // layout.cell <= 30 for _, x, _ in layout.tokens] == [True] * 4
