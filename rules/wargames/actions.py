"""What a unit does besides shooting. In a fight it may move once, and anything else ends its turn."""

from rules.core.combat import actions, doors
from rules.core.combat.actions import SOMETHING_ELSE, WAITING, Wait, as_declared, do_something_else, wait
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import AnyVerb, Verb
from rules.core.model.declarations import Declaration
from rules.core.model.markers import GONE_TO_GROUND
from rules.wargames import phrases
from rules.wargames.declarations import Move
from rules.wargames.markers import CONCEALED, DUG_IN, OF_A_PLACE
from rules.wargames.units import Unit


def leave_place(play: AnyPlay, unit: int) -> None:
    play.unmark(unit, *OF_A_PLACE)
    play.set(unit, moved=True)


def _plan_move(play: AnyPlay, unit: Unit, declared: Move) -> Move:
    if unit.condition.moved or unit.condition.fired:
        play.forbid(f"A unit moves once, before it shoots, and {unit.name} is past that.", "/attack", "/turn done")
    return actions.plan_move(play, unit, declared)


def _move(play: AnyPlay, unit: Unit, declared: Move) -> None:
    leave_place(play, unit.id)
    actions.move(play, unit, declared)
    if declared.into_cover:
        play.mark(unit.id, CONCEALED)
    play.section.turn_goes_on = bool(unit.sheet.weapons)
    if play.section.turn_goes_on and unit.id in play.fight.up:
        play.section.footnotes.append("It can still shoot, or end its turn with /turn done")


def _plan_staying_put(play: AnyPlay, unit: Unit, declared: Declaration) -> Declaration:
    if unit.condition.moved or unit.condition.fired:
        play.forbid(f"That takes a whole turn, and {unit.name} has moved or fired in this one.", "/turn done")
    return declared


def _go_to_ground(play: AnyPlay, unit: Unit, _: Declaration) -> None:
    play.mark(unit.id, GONE_TO_GROUND)
    play.section.headline = f"{unit.name} goes to ground"
    play.report.show(unit.id)


def _plan_digging(play: AnyPlay, unit: Unit, declared: Declaration) -> Declaration:
    if unit.sheet.is_vehicle:
        play.forbid(f"{unit.name} is a vehicle, and cannot dig in.", "move into cover")
    return _plan_staying_put(play, unit, declared)


def _dig_in(play: AnyPlay, unit: Unit, _: Declaration) -> None:
    play.mark(unit.id, DUG_IN)
    play.section.headline = f"{unit.name} digs in"
    play.report.show(unit.id)


def turn_ends(play: AnyPlay, unit: int) -> None:
    play.set(unit, moved=False, fired=(), rallied=False)


MOVE = Verb(
    "move",
    "Once a turn, and it may then shoot. Ranges are forgotten. On a map: move to D7",
    Move,
    phrases.MOVE,
    _plan_move,
    _move,
)
FLEE = Verb("flee", actions.FLEES, Declaration, actions.FLEEING, as_declared, actions.flee)
OTHER = Verb('other "opens the gate"', "Anything else", Declaration, SOMETHING_ELSE, as_declared, do_something_else)
WAIT = Verb("wait", "Does nothing", Wait, WAITING, as_declared, wait)
ON_THE_FIELD: tuple[AnyVerb, ...] = (
    MOVE,
    Verb("take cover", "A move that ends Concealed", Move, phrases.TAKING_COVER, _plan_move, _move),
    Verb("go to ground", "A whole turn", Declaration, phrases.GOING_TO_GROUND, _plan_staying_put, _go_to_ground),
    Verb("dig in", "A whole turn. Not for vehicles", Declaration, phrases.DIGGING_IN, _plan_digging, _dig_in),
    FLEE,
    doors.USE,
    OTHER,
)
