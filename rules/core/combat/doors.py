"""Doors on a map: fitting, opening, shutting and breaking them."""

from collections.abc import Sequence
from itertools import count

from rules.core.base import limits
from rules.core.base.refusal import NotApplied, Refusal, Unclear
from rules.core.base.text import listed, name_key
from rules.core.combat.leaving import dismiss
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import Verb
from rules.core.grid.board import Area, Door, DoorState, Terrain
from rules.core.grid.squares import Square, TypedSquare
from rules.core.language.english import SQUARE
from rules.core.language.vocabulary import Phrase, Slot, Vocabulary
from rules.core.model.characters import AnyCharacter
from rules.core.model.declarations import Declaration
from rules.core.model.markers import HIDDEN
from rules.core.model.report import Step


def fit(play: AnyPlay, state: DoorState, squares: Sequence[Square]) -> None:
    """The GM's word makes a door, in place of any terrain, or changes the one that is there."""
    limits.DOORS.check(len(squares))
    for square in squares:
        board = play.board
        old = board.door_at(board.require(square))
        if old is None and board.grid[square.row][square.column]:
            limits.FEATURES.check(len(board.features) + 1)
            play.board = board.replace(features=(*board.features, (Terrain.OPEN, Area(*square, *square))))
        if old and DoorState.BROKEN in (old.state, state):
            remove(play, [old])
            old = None
        _put(play, old.replace(state=state) if old else Door(square=square, state=state))
    play.section.headline = f"{state.capitalize()} {'doors' if squares[1:] else 'door'} at {listed(map(str, squares))}"
    if state is DoorState.OPEN:
        play.say(Step(label="To shut one", command=f"/map terrain kind:shut door squares:{squares[0]}"))


def remove(play: AnyPlay, doors: Sequence[Door]) -> None:
    """Their objects go with them."""
    for each in doors:
        if each.character and each.character in play.characters:
            dismiss(play, each.character)
    play.board = play.board.replace(doors=[each for each in play.board.doors if each not in doors])


def _put(play: AnyPlay, door: Door) -> None:
    if door.state is DoorState.SHUT:
        _require_that_it_can_shut(play, door)
        if caught := [each.name for each in play.marked(HIDDEN) if each.square == door.square]:
            step = Step(label=f"{listed(caught)}, Hidden, stood in the doorway", command="/map place")
            play.say(*play.report.confide([step], ()))
        if play.system.door and door.character not in play.characters:
            door = door.replace(character=_new_object(play, door.square))
    others = [each for each in play.board.doors if each.square != door.square]
    limits.DOORS.check(len(others) + 1)
    play.board = play.board.replace(doors=[*others, door])


def _require_that_it_can_shut(play: AnyPlay, door: Door) -> None:
    for each in play.visible.values():
        if each.square == door.square and each.id != door.character:
            raise Refusal(f"{each.name} is in the doorway at {door.square}.")


def _name_of(number: int) -> str:
    return f"Door {number}"


def _new_object(play: AnyPlay, square: Square) -> int:
    limits.CHARACTERS.check(len(play.characters) + 1)
    system, taken = play.system, {name_key(each.name) for each in play.characters.values()}
    name = next(each for each in map(_name_of, count(1)) if name_key(each) not in taken)
    door = system.character(id=play.new_id(), name=name, sheet=system.door, condition=system.condition(), square=square)
    play.put(door)
    play.say(Step(label=name, working=", ".join(system.describe_sheet(door.sheet)[:2]), reveals=door.id))
    return door.id


def break_those_destroyed(play: AnyPlay) -> None:
    for door in play.board.doors:
        is_there = door.character in play.characters and door.state is not DoorState.BROKEN
        if door.character and is_there and play.out_of_fight(door.character):
            _put(play, door.replace(state=DoorState.BROKEN))
            play.report.afterwards.append(Step(label=f"The door at {door.square} is broken open", key=True))


class UsingADoor(Declaration):
    shuts: bool = False
    at: TypedSquare | None = None
    target: int | None = None
    number: int | None = None
    """The 2 of Door 2."""


USING = Vocabulary(
    (
        Phrase("open~ [the|a|that|this] (door|gate|hatch)|(pull~|push~|throw~) [the] door open", key=True),
        Phrase("(shut~|close~|slam~) [the|a|that|this] (door|gate|hatch) [shut]", {"shuts": True}, key=True),
        Phrase("open~ door {number}", key=True),
        Phrase("(shut~|close~|slam~) door {number}", {"shuts": True}, key=True),
        Phrase("[at|in|on] {at}"),
    ),
    {"at": SQUARE, "number": Slot()},
    nouns={"at": "squares"},
)
USES = "Opens a door on the map from the next square. Also shut door, and open door at D4"


def _named(play: AnyPlay, declared: UsingADoor) -> int | None:
    """The object that is the door, if one is named."""
    doors = {each.character for each in play.board.doors}
    if declared.number is not None:
        name = _name_of(declared.number)
        by_name = {each.name: each.id for each in play.visible.values() if each.id in doors}
        if name not in by_name:
            raise Refusal(f"There is no {name} on the map.", "open door", "open door at D4")
        return by_name[name]
    if declared.target and declared.target not in doors:
        raise Refusal(f"{play[declared.target].name} is not a door. Story goes in double quotes.", "open door")
    return declared.target


def plan(play: AnyPlay, actor: AnyCharacter, declared: UsingADoor) -> Door:
    wanted = DoorState.SHUT if declared.shuts else DoorState.OPEN
    named = _named(play, declared)
    beside = [
        each
        for each in play.board.doors
        if actor.square and declared.at in (None, each.square) and named in (None, each.character)
        if actor.square.steps_to(each.square) <= 1
    ]
    usable = [each for each in beside if each.state not in (wanted, DoorState.BROKEN)]
    if not beside:
        door = play[named].name if named else "a door on the map"
        refusal = Refusal if play.board.doors else NotApplied
        raise refusal(f"{actor.name} is not next to {door}.", "/map show", 'other "opens the door"')
    if not usable:
        raise Refusal(f"The door at {beside[0].square} is {beside[0].state}.")
    if usable[1:]:
        choices = {str(each.square): f"at {each.square}" for each in usable}
        raise Unclear(f"Say which door: {listed(choices, 'or')}.", choices=choices)
    if declared.shuts:
        _require_that_it_can_shut(play, usable[0])
    return usable[0].replace(state=wanted)


def perform(play: AnyPlay, actor: AnyCharacter, door: Door) -> None:
    _put(play, door)
    play.section.headline = f"{actor.name} {'shuts' if door.state is DoorState.SHUT else 'opens'} the door"
    play.section.subtitle = f"at {door.square}"
    play.report.show(actor.id)


USE = Verb("open door", USES, UsingADoor, USING, plan, perform)
