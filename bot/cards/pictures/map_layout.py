"""Which part of a map to show, and where each token goes so that none covers another."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from heapq import nsmallest
from itertools import product
from math import ceil, dist, floor, sqrt
from typing import NamedTuple

from bot.cards.pictures.map_tokens import Token
from rules.core.grid.board import Area, Board, Terrain
from rules.core.grid.squares import Square

FIELD = 912
"""The most pixels along a side of the squares."""
_LARGEST_CELL, _LEGIBLE_TOKEN = 114, 54
_MOST_UNCROPPED, _MARGIN, _LEAST_SHOWN = 24, 2, 14
_PLACES_FOR_EACH = 4
"""A token on its own square can block so many of the places that others might be moved to."""
_PLACES_TRIED = 12
"""A token that makes way takes the nearest of so many that is on its own side of every wall, if any is."""


class Placed(NamedTuple):
    token: Token
    x: float
    y: float


class Layout(NamedTuple):
    """Pixels count from the corner of the first square in view."""

    view: Area
    cell: int
    token_size: int
    height: int
    """Of the squares or, if a narrow map has no room for its tokens, more."""
    tokens: Sequence[Placed]

    def centre_of(self, square: Square) -> tuple[float, float]:
        return (square.column - self.view.left + 0.5) * self.cell, (square.row - self.view.top + 0.5) * self.cell

    def square_at(self, x: float, y: float) -> Square:
        return Square(self.view.left + int(x // self.cell), self.view.top + int(y // self.cell))


def laid_out(board: Board, tokens: Sequence[Token], *, whole: bool) -> Layout:
    view = Area(0, 0, board.width - 1, board.height - 1)
    if tokens and not whole and max(board.width, board.height) > _MOST_UNCROPPED:
        squares = [each.square for each in tokens if not each.is_down] or [each.square for each in tokens]
        left, right = _span([each.column for each in squares], board.width)
        top, bottom = _span([each.row for each in squares], board.height)
        view = Area(left, top, right, bottom)
    seen = [each for each in tokens if view.holds(each.square)]
    cell = min(_LARGEST_CELL, FIELD // max(view.width, view.height))
    is_shared = len({each.square for each in seen}) < len(seen)
    roomy = floor(FIELD / ceil(sqrt(_PLACES_FOR_EACH * max(1, len(seen)))))
    size = min(
        max(_LEGIBLE_TOKEN, cell // 2 if is_shared else cell), roomy if is_shared or cell < _LEGIBLE_TOKEN else cell
    )
    layout = Layout(view, cell, size, max(size, cell * view.height), ())
    return _with_tokens(layout, seen, board)


def _span(places: Sequence[int], side: int) -> tuple[int, int]:
    length = min(side, max(_LEAST_SHOWN, max(places) - min(places) + 1 + 2 * _MARGIN))
    first = max(0, min(side - length, (min(places) + max(places) + 1 - length) // 2))
    return first, first + length - 1


def _with_tokens(layout: Layout, tokens: Sequence[Token], board: Board) -> Layout:
    """Each has its own square if that is clear, and those who are up choose first."""
    size, placed, crowded_out = layout.token_size, list[Placed](), list[Placed]()
    blocked = set[tuple[int, int]]()
    for each in _where_they_stand(layout, sorted(tokens, key=lambda each: (not each.is_up, each.is_down))):
        if any(abs(each.x - other.x) < size and abs(each.y - other.y) < size for other in placed):
            crowded_out.append(each)
        else:
            placed.append(each)
            columns, rows = ({floor(at / size - 0.5), ceil(at / size - 0.5)} for at in (each.x, each.y))
            blocked.update(product(columns, rows))
    free = _free_places(layout, board, blocked, len(crowded_out)) if crowded_out else []
    for token, x, y in crowded_out:
        near = nsmallest(_PLACES_TRIED, free, key=partial(dist, (x, y)))
        squares = ((each, layout.square_at(*each)) for each in near)
        in_sight = (each for each, square in squares if layout.view.holds(square) and board.sees(token.square, square))
        place = next(in_sight, near[0])
        free.remove(place)
        placed.append(Placed(token, *place))
    return layout._replace(tokens=placed, height=max([layout.height, *(ceil(each.y + size / 2) for each in placed)]))


def _free_places(layout: Layout, board: Board, blocked: set[tuple[int, int]], wanted: int) -> list[tuple[float, float]]:
    """The centres of the places that a token can make way to, none on a wall. If too few, they go on below the map."""
    size, view, grid = layout.token_size, layout.view, board.grid
    free, row = list[tuple[float, float]](), 0
    while row < layout.height // size or len(free) < wanted:
        for column in range(FIELD // size):
            x, y = (column + 0.5) * size, (row + 0.5) * size
            square = layout.square_at(x, y)
            is_a_wall = view.holds(square) and grid[square.row][square.column] == Terrain.WALL
            if not (is_a_wall or (column, row) in blocked):
                free.append((x, y))
        row += 1
    return free


def _where_they_stand(layout: Layout, tokens: Sequence[Token]) -> list[Placed]:
    """Inside the edges, so as to leave the coordinates clear. A large square holds four, one in each quarter."""
    sharing, seen, half = Counter(each.square for each in tokens), Counter[Square](), layout.token_size / 2
    standing = []
    for token in tokens:
        x, y = layout.centre_of(token.square)
        if sharing[token.square] > 1 and layout.cell >= 2 * layout.token_size:
            right, down = ((-1, -1), (1, 1), (1, -1), (-1, 1))[seen[token.square] % 4]
            x, y = x + right * half, y + down * half
        seen[token.square] += 1
        standing.append(Placed(token, min(max(x, half), FIELD - half), min(max(y, half), layout.height - half)))
    return standing
