"""What the map tells a rule about characters. For a character that is not on the map, there might as well be no map."""

from rules.core.base import limits
from rules.core.base.budget import Work
from rules.core.base.refusal import Refusal, Unmeasured
from rules.core.base.text import figure, listed
from rules.core.combat.attacks import foes_of
from rules.core.engine.play import AnyPlay
from rules.core.grid.board import DoorState, Terrain
from rules.core.grid.squares import Square
from rules.core.model.characters import AnyCharacter


def distance(play: AnyPlay, one: Square | None, other: Square | None) -> float | None:
    return play.board.distance(one, other) if one and other else None


def measured(play: AnyPlay, length: float) -> str:
    return f"{figure(length)} {play.system.ground.unit}"


def between(play: AnyPlay, eye: Square, target: Square) -> Terrain:
    """`Board.between`, with its work charged to the budget. Rules call this, and never the board's own."""
    if features := len(play.board.features):
        play.budget.spend(Work.SQUARE_SEEN_THROUGH, eye.steps_to(target) + features // 10)
    return play.board.between(eye, target)


def sees(play: AnyPlay, eye: Square, target: Square) -> bool:
    return between(play, eye, target) is not Terrain.WALL


def require_sight(play: AnyPlay, actor: AnyCharacter, square: Square | None, name: str) -> None:
    if actor.square and square and not sees(play, actor.square, square):
        wall = "A wall or a shut door" if play.board.doors else "A wall"
        play.forbid(f"{wall} stands between {actor.name} at {actor.square} and {name}.", "/map show")


def require_sight_of(play: AnyPlay, actor: AnyCharacter, target: AnyCharacter) -> None:
    require_sight(play, actor, target.square, f"{target.name} at {target.square}")


def cover(play: AnyPlay, actor: AnyCharacter, target: AnyCharacter, *, stated: bool = False) -> Terrain:
    """The cover that the map gives the target, or open ground if the attack `stated` its own. A wall forbids it."""
    require_sight_of(play, actor, target)
    found = between(play, actor.square, target.square) if actor.square and target.square else Terrain.OPEN
    if stated or found in (Terrain.OPEN, Terrain.WALL):
        return Terrain.OPEN
    play.section.assume(f"{found} for {target.name}, by the map")
    return found


def around(play: AnyPlay, centre: Square, reach: float) -> list[AnyCharacter]:
    """The characters within reach of a square and not behind a wall, nearest first. The Hidden are included."""
    play.budget.spend(Work.CHARACTER_LOOKED_AT, len(play.characters))
    if (door := play.board.door_at(centre)) and door.state is DoorState.SHUT:
        play.section.assume(f"it reaches both sides of the door at {centre}, being in the doorway")
    near = {
        each.id: far
        for each in play.characters.values()
        if each.square and (far := play.board.distance(centre, each.square)) <= reach
        if sees(play, centre, each.square)
    }
    return [play[each] for each in sorted(near, key=near.__getitem__)]


def require_room(play: AnyPlay, square: Square) -> None:
    if play.board.grid[play.board.require(square).row][square.column] == Terrain.WALL:
        what = "a shut door" if play.board.door_at(square) else "a wall"
        raise Refusal(f"{square} is {what}. Choose another square.", "/map show")


def require_placed(play: AnyPlay, character: AnyCharacter, square: Square) -> Square:
    """Returns the character's own square. Refuses unless both the character and `square` are on the map."""
    play.board.require(square)
    if character.square is None:
        raise Refusal(f"{character.name} is not on the map yet.", f"/map place name:{character.name} square:A1")
    return character.square


A_SQUARE = "square"
"""What is missing from a move that does not say where to."""


def require_destination(mover: AnyCharacter, to: Square | None, words: str = "move to {}") -> None:
    """`words` are those that add a square to the description."""
    if mover.square and not to:
        reason = f"Say where: {mover.name} is at {mover.square} on the map."
        raise Unmeasured(reason, "move to D7", "/map show", what=A_SQUARE, words=words)


def charge_for_a_walk(play: AnyPlay, most: float) -> None:
    """The way round a wall is looked for in every direction, as far as the move goes."""
    side = int(min(2 * most / play.board.scale + 1, limits.MAP_SIDE.most))
    play.budget.spend(Work.SQUARE_WALKED, min(side, play.board.width) * min(side, play.board.height))


def after_moving(play: AnyPlay, mover: AnyCharacter, to: Square | None, most: float | None = None) -> AnyCharacter:
    """The mover as it would stand at `to`, if one move can take it there. A move is always at least one square."""
    if to is None:
        return mover
    start = require_placed(play, mover, to)
    require_room(play, to)
    if to == start:
        raise Refusal(f"{mover.name} is at {to} already.")
    most = max(play.board.scale, play.system.ground.move(mover) if most is None else most)
    if not sees(play, start, to):
        charge_for_a_walk(play, most)
    if play.board.walk_length(start, to, most) is None:
        can = f"{mover.name} can move {measured(play, most)}"
        if play.board.distance(start, to) > most:
            play.forbid(
                f"That move is too long: {to} is {measured(play, play.board.distance(start, to))} off, and {can}."
            )
        else:
            play.forbid(f"A wall stands between {start} and {to}, and {can}: too little to go round.", "/map show")
    elif foes := foes_in_the_way(play, mover, to, most):
        play.section.assume(f"{mover.name} gets past {listed(each.name for each in foes)}, with no way round")
    return mover.replace(square=to)


def foes_in_the_way(play: AnyPlay, mover: AnyCharacter, to: Square, most: float) -> list[AnyCharacter]:
    """Those on the shortest way, if a move of `most` cannot go round every foe. Friends let it through."""
    assert mover.square
    start, foes = mover.square, [each for each in foes_of(play, mover) if each.square not in (None, mover.square, to)]
    route = play.board.route(start, to) if foes else []
    if in_the_way := [each for each in foes if each.square in route]:
        charge_for_a_walk(play, most)
        if not play.board.can_walk_round((each.square for each in foes if each.square), start, to, most):
            return in_the_way
    return []
