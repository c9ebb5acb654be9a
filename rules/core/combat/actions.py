"""Actions that work alike in any system, for systems to make verbs of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from rules.core.base.refusal import Refusal, Unclear
from rules.core.base.text import listed
from rules.core.combat.attacks import moved
from rules.core.combat.ground import after_moving, require_destination
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import DeclarationT
from rules.core.grid.squares import TypedSquare
from rules.core.language.english import FOR_TURNS, ONE_MORE_TURN, SQUARE, TO_A_SQUARE, TURNS
from rules.core.language.vocabulary import Phrase, Slot, Vocabulary
from rules.core.model.characters import AnyCharacter
from rules.core.model.declarations import Declaration, Lasting
from rules.core.model.markers import FLED, JAMMED

RANGES_ARE_FORGOTTEN = "Ranges must be given afresh"


def as_declared(_: AnyPlay, __: object, declaration: DeclarationT) -> DeclarationT:
    """The plan of an action that nothing forbids."""
    return declaration


class Wait(Lasting):
    pass


WAITING = Vocabulary(
    (
        Phrase("wait~|do~ nothing|nothing|pass~|hold~ [fire|position]|skip~ [turn]|stay~ put", key=True),
        FOR_TURNS,
        ONE_MORE_TURN,
    ),
    TURNS,
    guesses={"hesitate~|freeze~|froze|dither~|idle|catch~ breath|stand~ there": "wait"},
)


def wait(play: AnyPlay, actor: AnyCharacter, _: Wait) -> None:
    play.section.headline = f"{actor.name} waits"
    play.report.show(actor.id)


SOMETHING_ELSE = Vocabulary((Phrase("other [action]|something else|ready~|concentrate~", key=True),))


def do_something_else(play: AnyPlay, actor: AnyCharacter, _: Declaration) -> None:
    play.section.headline = f"{actor.name} takes an action"
    play.report.show(actor.id)


FLEEING = Vocabulary((Phrase("flee~|fled|(leave~|quit~) (fight|battle|field)", key=True), Phrase("fight|battle|field")))
FLEES = "Leaves the fight, until it ends or the GM takes the marker off"


def flee(play: AnyPlay, actor: AnyCharacter, _: Declaration) -> None:
    play.mark(actor.id, FLED)
    play.section.headline, play.section.states_the_fall = f"{actor.name} flees", True
    play.report.show(actor.id)


class Going(Declaration):
    to: TypedSquare | None = None


GoingT = TypeVar("GoingT", bound=Going)
GOING = Vocabulary((Phrase(TO_A_SQUARE),), {"to": SQUARE}, nouns={"to": "squares"})
GOING_TO_COVER = GOING | Vocabulary((Phrase(f"(move~|go~|head~|walk~|run~|dash~|sprint~) {TO_A_SQUARE}"),))


class Move(Going):
    target: int | None = None
    distance: float | None = None
    crawling: bool = False


MOVING = GOING | Vocabulary(
    (
        Phrase(
            "move~|run~|walk~|advance~|sprint~|retreat~|dash~|step~|fall~ back|back~ (off|away)|close~ in"
            "|reposition~|relocate~|(go~|head~) (through|inside|outside)",
            key=True,
        ),
        Phrase("crawl~", {"crawling": True}, key=True),
        Phrase(f"(go~|head~|drive~|ride~|sneak~|creep~|jog~|rush~) {TO_A_SQUARE}", key=True),
        Phrase("(move~|run~|walk~|go~|step~) {to}", key=True),
        Phrase("up|forward|forwards|back|backwards|closer|nearer|away|left|right|north|south|east|west"),
        Phrase("{distance} [y|yd|yds|yard|yards|m|metres|meters|ft|feet|cm|hex|hexes|stick|sticks]"),
    ),
    {"distance": Slot()},
    guesses={
        "leg~ it|bolt~|race~|hurry~|hurries|scramble~|jog~|rush~|chase~|go~ (after|to|toward|towards)"
        "|(head~|make~) (for|to|toward|up|down)": "move"
    },
)


def plan_move(play: AnyPlay, actor: AnyCharacter, declared: GoingT) -> GoingT:
    require_destination(actor, declared.to, "to {}")
    after_moving(play, actor, declared.to)
    return declared


class TakingCover(Going):
    moves: bool = False


CoverT = TypeVar("CoverT", bound=TakingCover)


@dataclass(frozen=True)
class MovementPlans:
    """The plans of movement actions, for a system whose characters are not always able to move."""

    require_able: Callable[[Any, Any], None]
    """Takes the play and a character, and refuses if the character cannot move."""

    def on_the_spot(self, play: AnyPlay, actor: AnyCharacter, declared: DeclarationT) -> DeclarationT:
        self.require_able(play, actor)
        return declared

    def move(self, play: AnyPlay, actor: AnyCharacter, declared: GoingT) -> GoingT:
        return plan_move(play, actor, self.on_the_spot(play, actor, declared))

    def cover(self, play: AnyPlay, actor: AnyCharacter, declared: CoverT) -> CoverT:
        return (self.move if declared.moves or declared.to else self.on_the_spot)(play, actor, declared)


def move(play: AnyPlay, actor: AnyCharacter, declared: Move, *cover: str) -> None:
    """Moves the actor and takes off the `cover` markers. Its remembered ranges are forgotten."""
    moved(play, actor.id, declared.to)
    play.unmark(actor.id, *cover)
    if declared.to:
        play.section.headline, play.section.subtitle = f"{actor.name} moves to {declared.to}", f"from {actor.square}"
    else:
        play.section.headline = f"{actor.name} moves"
        play.section.subtitle = play.section.typed if " " in play.section.typed.strip() else ""
        play.section.footnotes.append(RANGES_ARE_FORGOTTEN)
    play.report.show(actor.id)


class WithWeapon(Declaration):
    weapon: str | None = None


CLEARING = Vocabulary(
    (
        Phrase("clear~|fix~|repair~|unjam~|tap rack [bang]|immediate action", key=True),
        Phrase("jam|jammed|stoppage|malfunction|malf"),
    )
)


def jammed_weapon(actor: AnyCharacter, named: str | None) -> str | None:
    """The name of the weapon to clear. None if neither the player nor the GM's Jammed marker names one."""
    jams = [marker.weapon for marker in actor.markers if marker.name == JAMMED]
    if None in jams:
        return named
    if named in jams or (len(jams) == 1 and not named):
        return named or jams[0]
    if named or not jams:
        raise Refusal(f"{actor.name}’s {named or 'weapon'} is not Jammed.")
    choices = {str(each): str(each) for each in jams}
    raise Unclear(f"Say which weapon: {listed(choices)} are Jammed.", f"clear {jams[0]}", choices=choices)


def clear_jam(play: AnyPlay, actor: AnyCharacter, weapon: str | None) -> None:
    play.unmark(actor.id, JAMMED, weapon=weapon)
    play.section.headline = f"{actor.name} clears the jam"
    play.section.subtitle = weapon or ""
    play.report.show(actor.id)
