"""A map and its geometry: distance, sight, cover and the way round walls."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum, StrEnum
from functools import lru_cache
from heapq import heappop, heappush
from itertools import product
from math import cos, hypot, inf, radians, sin
from typing import Annotated, NamedTuple, TypeAlias

from pydantic import Field

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.values import Value
from rules.core.grid.squares import Square

Side = Annotated[int, Field(ge=0, le=limits.MAP_SIDE.most)]


class Terrain(IntEnum):
    OPEN = 0
    SOFT_COVER = 1
    HARD_COVER = 2
    WALL = 3

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


_Cell: TypeAlias = tuple[int, int]
Ways: TypeAlias = Mapping[_Cell, _Cell]
"""From each square, the next on the shortest way to one place."""
_WALL = Terrain.WALL.value
_STEPS = [(right, down, hypot(right, down)) for right, down in product((-1, 0, 1), repeat=2) if right or down]


class Obstacle(StrEnum):
    WALL = "a wall"
    EDGE = "the edge of the map"


class Area(NamedTuple):
    """A rectangle, edges included."""

    left: Side
    top: Side
    right: Side
    bottom: Side

    def holds(self, square: Square) -> bool:
        return self.left <= square.column <= self.right and self.top <= square.row <= self.bottom

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def corners(self) -> tuple[Square, Square]:
        return Square(self.left, self.top), Square(self.right, self.bottom)

    def __str__(self) -> str:
        return "–".join(map(str, dict.fromkeys(self.corners)))


class Lamp(NamedTuple):
    square: Square
    name: str
    level: int
    """How bright the lamp is, in the system's own measure of light."""


class DoorState(StrEnum):
    OPEN = "open"
    SHUT = "shut"
    BROKEN = "broken"


class Door(Value):
    """While it is shut, its square is a wall."""

    square: Square
    state: DoorState
    character: int | None = None
    """The object that it is, in a system that has objects, once it has been shut."""


class Board(Value):
    """A game's map. A game without a map has a board of width and height 0."""

    width: Side = 0
    height: Side = 0
    scale: float = Field(default=1, gt=0, le=limits.NUMBER.most)
    """The side of a square, in the system's unit."""
    features: tuple[tuple[Terrain, Area], ...] = Field(default=(), max_length=limits.FEATURES.most)
    """Rectangles of terrain. Where two overlap, the later one counts."""
    lamps: tuple[Lamp, ...] = Field(default=(), max_length=limits.FEATURES.most)
    doors: tuple[Door, ...] = Field(default=(), max_length=limits.DOORS.most)
    background: int | None = None

    def holds(self, square: Square) -> bool:
        return 0 <= square.column < self.width and 0 <= square.row < self.height

    def require(self, square: Square) -> Square:
        if not self.width:
            raise Refusal(f"This game has no map, so there is no square {square}.", "/map new size:20x15")
        if not self.holds(square):
            raise Refusal(f"{square} is off the map, which runs from A1 to {Square(self.width - 1, self.height - 1)}.")
        return square

    @property
    def grid(self) -> Sequence[bytearray]:
        """The terrain, by row and column."""
        return _grid(self._with_shut_doors())

    def _with_shut_doors(self, but: Square | None = None) -> tuple[tuple[Terrain, Area], ...]:
        if not self.doors:
            return self.features
        shut = (each.square for each in self.doors if each.state is DoorState.SHUT and each.square != but)
        return (*self.features, *((Terrain.WALL, Area(*each, *each)) for each in shut))

    @property
    def door_objects(self) -> set[int]:
        """The characters that are its doors."""
        return {each.character for each in self.doors if each.character}

    def door_at(self, square: Square) -> Door | None:
        return next((each for each in self.doors if each.square == square), None)

    def distance(self, one: Square, other: Square) -> float:
        return one.steps_to(other) * self.scale

    def between(self, eye: Square, target: Square) -> Terrain:
        """What stands between two squares: a wall, or else the best cover on the line or in the target's square.

        Cover next to the eye does not count unless the target is in it, since a firer shoots over its own cover.
        A shut door can itself be seen.
        """
        features = self._with_shut_doors(but=target)
        return _between(features, eye, target) if features else Terrain.OPEN

    def sees(self, eye: Square, target: Square) -> bool:
        return self.between(eye, target) is not Terrain.WALL

    def walk_length(self, start: Square, end: Square, most: float) -> float | None:
        """The length of the shortest walk round any walls, or None if there is no walk of `most` or less."""
        if self.sees(start, end):
            return self.distance(start, end) if self.distance(start, end) <= most else None
        steps = self._walk(start, end, most)[0]
        return None if steps is None else round(steps) * self.scale

    def can_walk_round(self, blocked: Iterable[Square], start: Square, end: Square, most: float) -> bool:
        """Whether there is a walk of `most` or less that enters none of these squares."""
        return self._walk(start, end, most, blocked)[0] is not None

    def route(self, start: Square, end: Square, ways: Ways | None = None) -> list[Square]:
        """The squares of the shortest walk, both ends included. With no way round, it is the straight line.

        `ways` is `ways_to(end)`, for when many are going there.
        """
        if self.sees(start, end):
            ways = {}
        elif ways is None:
            ways = self._walk(end, start, inf)[1]
        if start not in ways:
            return [start, *(squares[0] for squares in start.line_to(end) if not squares[1:])]
        route = [start]
        while route[-1] != end:
            route.append(Square(*ways[route[-1]]))
        return route

    def ways_to(self, end: Square) -> Ways:
        return self._walk(end, None, inf)[1]

    def _walk(
        self, start: Square, end: Square | None, most: float, blocked: Iterable[Square] = ()
    ) -> tuple[float | None, Ways]:
        """The steps that it takes, and the square from which each square was reached."""
        grid, frontier = self.grid, [(0.0, *start)]
        shortest: dict[_Cell, float] = dict.fromkeys([start, *blocked], 0.0)  # No walk beats 0, so none enters these.
        came_from: dict[_Cell, _Cell] = {}
        while frontier and round(frontier[0][0]) * self.scale <= most:
            steps, column, row = heappop(frontier)
            if (column, row) == end:
                return steps, came_from
            if steps != shortest[column, row]:
                continue  # A shorter walk to this square has been found since.
            for right, down, length in _STEPS:
                x, y = column + right, row + down
                if steps + length >= shortest.get((x, y), inf) or not (0 <= x < self.width and 0 <= y < self.height):
                    continue
                if grid[y][x] != _WALL and min(grid[row][x], grid[y][column]) != _WALL:
                    shortest[x, y], came_from[x, y] = steps + length, (column, row)
                    heappush(frontier, (steps + length, x, y))
        return None, came_from

    def landing_square(self, start: Square, bearing: float, distance: float) -> tuple[Square, Obstacle | None]:
        """Where a thrown thing comes to rest, and what stopped it, if anything did. A bearing of 0 is north."""
        steps, rest = min(distance / self.scale, 2 * limits.MAP_SIDE.most), start
        aim = Square(
            start.column + round(steps * sin(radians(bearing))), start.row - round(steps * cos(radians(bearing)))
        )
        for squares in start.line_to(aim):
            if not any(self.holds(each) and self.grid[each.row][each.column] != Terrain.WALL for each in squares):
                return rest, Obstacle.WALL if any(map(self.holds, squares)) else Obstacle.EDGE
            rest = rest if squares[1:] else squares[0]
        return rest, None


@lru_cache(maxsize=2_048)
def _between(features: tuple[tuple[Terrain, Area], ...], eye: Square, target: Square) -> Terrain:
    grid, best = _grid(features), 0
    for squares in eye.line_to(target):
        first, last = squares[0], squares[-1]
        terrain = grid[first.row][first.column] and min(grid[first.row][first.column], grid[last.row][last.column])
        if terrain == _WALL:
            return Terrain.WALL
        if terrain > best and (first == target or eye.steps_to(first) > 1):
            best = terrain
    return Terrain(best)


@lru_cache(maxsize=16)
def _grid(features: tuple[tuple[Terrain, Area], ...]) -> Sequence[bytearray]:
    side = limits.MAP_SIDE.most + 1
    grid = [bytearray(side) for _ in range(side)]
    for terrain, area in features:
        for row in grid[area.top : area.bottom + 1]:
            row[area.left : area.right + 1] = bytes([terrain]) * (area.right + 1 - area.left)
    return grid
