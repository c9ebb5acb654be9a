"""Where on a map a character goes: up to a foe, into cover, or away."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import dist

from rules.core.base.budget import Work
from rules.core.combat import ground
from rules.core.engine.play import AnyPlay
from rules.core.grid.board import DoorState, Terrain
from rules.core.grid.squares import Square
from rules.core.model.characters import AnyCharacter

_MOST_STEPS_LOOKED = 6


def towards(play: AnyPlay, mover: AnyCharacter, foe: Square, most: float, near: float) -> Square | None:
    """The first square on the way that has the foe in sight and `near`, or else as far as a move of `most` goes."""
    assert mover.square
    board, taken, reached = play.board, _taken(play), None
    near, is_past_someone = max(near, board.scale), False
    for square in _within_a_move(play, _route(play, mover.square, foe)[:-1], most):
        if square in taken:
            is_past_someone = True
        elif not is_past_someone or _can_reach(play, mover, square, most):
            reached = square
            if board.distance(square, foe) <= near and ground.sees(play, square, foe):
                return square
    beside = (each for each in _around(play, foe, 1) if each not in taken and ground.sees(play, each, foe))
    if board.distance(mover.square, foe) <= most + board.scale:  # Others stand in the way, so it goes round them.
        nearest_first = sorted(beside, key=mover.square.steps_to)
        return next((each for each in nearest_first if _can_reach(play, mover, each, most)), reached)
    return reached


def _within_a_move(play: AnyPlay, route: Sequence[Square], most: float) -> Iterator[Square]:
    """The squares after the first, up to any wall or shut door."""
    board, grid, steps = play.board, play.board.grid, 0.0
    for last, square in pairwise(route):
        steps += dist(last, square)
        length = board.distance(route[0], square) if ground.sees(play, route[0], square) else round(steps) * board.scale
        if grid[square.row][square.column] == Terrain.WALL or length > max(most, board.scale):
            return
        yield square


def door_in_the_way(play: AnyPlay, start: Square, end: Square) -> Square | None:
    """A shut one that is the next step on the way."""
    if not play.board.doors or ground.sees(play, start, end):
        return None
    doors = (play.board.door_at(each) for each in _route(play, start, end)[1:2])
    return next((each.square for each in doors if each and each.state is DoorState.SHUT), None)


def into_cover(play: AnyPlay, mover: AnyCharacter, foe: Square, most: float) -> Square | None:
    """The best cover within a move, from which the foe can still be seen. None if it has as good already."""
    assert mover.square
    if not play.board.features:
        return None
    start, taken, now = mover.square, _taken(play), ground.between(play, foe, mover.square)
    squares = (each for each in _around(play, start, _steps(play, most)) if each not in taken)
    better = {each: cover for each in squares if now < (cover := ground.between(play, foe, each)) < Terrain.WALL}
    best_first = sorted(better, key=lambda each: (-better[each], start.steps_to(each)))
    return _first_seen_and_reached(play, mover, best_first, most)


def has_got_away(play: AnyPlay, start: Square, foe: Square) -> bool:
    """Whether it is out of the foe's sight, or at the map's edge."""
    board = play.board
    to_the_edge = min(start.column, start.row, board.width - 1 - start.column, board.height - 1 - start.row)
    return to_the_edge == 0 or not ground.sees(play, foe, start)


def away_from(play: AnyPlay, mover: AnyCharacter, foe: Square, most: float) -> Square | None:
    """None if it is cornered."""
    assert mover.square
    start, taken = mover.square, _taken(play)
    further = (each for each in _around(play, start, _steps(play, most)) if foe.steps_to(each) > foe.steps_to(start))
    best_first = sorted((each for each in further if each not in taken), key=foe.steps_to, reverse=True)
    return _first_seen_and_reached(play, mover, best_first, most)


def _first_seen_and_reached(
    play: AnyPlay, mover: AnyCharacter, squares: Sequence[Square], most: float
) -> Square | None:
    assert mover.square
    in_sight = (each for each in squares if ground.sees(play, mover.square, each))
    return next((each for each in in_sight if _can_reach(play, mover, each, most)), None)


def _steps(play: AnyPlay, most: float) -> int:
    return max(1, min(_MOST_STEPS_LOOKED, int(most / play.board.scale)))


def _taken(play: AnyPlay) -> set[Square | None]:
    """A door does not fill its doorway: while it is shut, that is a wall."""
    doors = play.board.door_objects
    return {each.square for each in play.still_fighting if each.id not in doors}


def _around(play: AnyPlay, centre: Square, steps: int) -> Iterator[Square]:
    """Those that can be stood in."""
    play.budget.spend(Work.SQUARE_WALKED, (2 * steps + 1) ** 2)
    for right, down in product(range(-steps, steps + 1), repeat=2):
        square = Square(centre.column + right, centre.row + down)
        if square != centre and play.board.holds(square) and play.board.grid[square.row][square.column] != Terrain.WALL:
            yield square


def _can_reach(play: AnyPlay, mover: AnyCharacter, end: Square, most: float) -> bool:
    """In one move. It may pass through friends, but must go round foes."""
    assert mover.square
    board, start, most = play.board, mover.square, max(most, play.board.scale)
    if not ground.sees(play, start, end):
        ground.charge_for_a_walk(play, most)
    return board.walk_length(start, end, most) is not None and not ground.foes_in_the_way(play, mover, end, most)


def _route(play: AnyPlay, start: Square, end: Square) -> list[Square]:
    """Through any doors, since they can be opened. From the second to go to a place, one search serves them all."""
    kept = play.kept
    if (start, end) not in kept.routes:
        board = play.board.replace(doors=()) if play.board.doors else play.board
        if not board.sees(start, end) and (kept.last_sought != end or kept.ways is None):
            play.budget.spend(Work.SQUARE_WALKED, board.width * board.height)
            kept.ways, kept.last_sought = board.ways_to(end) if kept.last_sought == end else None, end
        kept.routes[start, end] = board.route(start, end, kept.ways if kept.last_sought == end else None)
    return kept.routes[start, end]
