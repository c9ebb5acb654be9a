"""Carrying on from each kind of question."""

from collections.abc import Sequence

from rules.core.report import Modifier
from rules.gurps import explosions, strikes, tools
from rules.gurps.defence import Defence
from rules.gurps.hits import ROLL, Blast, Check, Hits
from rules.gurps.play import Play, Question


def takes_answer(question: Question, key: str) -> bool:
    return key == ROLL if isinstance(question, Check) else key in tuple(Defence)


def answer(play: Play, character: int, question: Question, choice: str, modifiers: Sequence[Modifier]) -> None:
    match question:
        case Hits():
            strikes.meet(play, character, question.replace(defence=(*question.defence, *modifiers)), choice)
        case Blast():
            explosions.withstand(play, character, question.replace(defence=(*question.defence, *modifiers)), choice)
        case Check():
            tools.roll_check(play, character, question.replace(modifiers=(*question.modifiers, *modifiers)))
