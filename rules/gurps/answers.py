"""Carrying on from each kind of question."""

from collections.abc import Sequence

from rules.core.model.report import Modifier
from rules.gurps.actions import tools
from rules.gurps.attacks import explosions
from rules.gurps.harm import hit_resolution
from rules.gurps.harm.defence import Defence
from rules.gurps.model.pending_hits import ROLL, Blast, Check, Hits
from rules.gurps.model.play import Play, Question


def takes_answer(question: Question, key: str) -> bool:
    return key == ROLL if isinstance(question, Check) else key in tuple(Defence)


def answer(play: Play, character: int, question: Question, choice: str, modifiers: Sequence[Modifier]) -> None:
    match question:
        case Hits():
            hit_resolution.resolve_hits(
                play, character, question.replace(defence=(*question.defence, *modifiers)), choice
            )
        case Blast():
            explosions.resolve_blast(play, character, question.replace(defence=(*question.defence, *modifiers)), choice)
        case Check():
            tools.roll_check(play, character, question.replace(modifiers=(*question.modifiers, *modifiers)))
