"""A step in the same sentence as an action: `step back and ready an arrow`."""

from typing import TypeVar

from rules.core.combat.ground import after_moving
from rules.core.engine.system import PlanT, Verb
from rules.core.language.english import SQUARE, TO_A_SQUARE
from rules.core.language.vocabulary import Phrase, Vocabulary
from rules.gurps.attacks.commitment import move_first, step_aside
from rules.gurps.model.action_declarations import Stepping
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.play import Play
from rules.gurps.phrases.attack import A_STEP
from rules.gurps.turns.ability import STEP, require_free

SteppingT = TypeVar("SteppingT", bound=Stepping)
_STEPPING = Vocabulary(
    (Phrase(f"{A_STEP}|step~ [in|up]|take~ step", {"steps": True}), Phrase(f"step~ [back|forward] {TO_A_SQUARE}")),
    {"to": SQUARE},
)


def with_a_step(verb: Verb[Play, Fighter, SteppingT, PlanT]) -> Verb[Play, Fighter, SteppingT, tuple[SteppingT, PlanT]]:
    """The same action, after any step that it names."""

    def plan(play: Play, actor: Fighter, declared: SteppingT) -> tuple[SteppingT, PlanT]:
        if declared.steps or declared.to:
            require_free(play, actor)
        return declared, verb.plan(play, after_moving(play, actor, declared.to, STEP), declared)

    def perform(play: Play, actor: Fighter, planned: tuple[SteppingT, PlanT]) -> None:
        declared, own = planned
        if declared.to:
            move_first(play, actor, declared.to)
        elif declared.steps:
            step_aside(play, actor)
        verb.perform(play, play[actor.id], own)

    return Verb(verb.example, verb.meaning, verb.declaration, verb.vocabulary | _STEPPING, plan, perform)
