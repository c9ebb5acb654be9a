"""Plain dice, which need no sheet and change nothing."""

import operator
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.core.base.budget import Budget, OverBudget
from rules.core.base.text import counted, figure, listed
from rules.core.engine.hidden_numbers import has_hidden_numbers
from rules.core.engine.play import AnyPlay, roll_within
from rules.core.model.characters import AnyCharacter
from rules.core.model.report import Report, Step
from rules.core.probability.dice import Dice, Expression, Roll

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "≥": operator.ge,
    "≤": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "≠": operator.ne,
}


class Throw(NamedTuple):
    notation: str
    expression: Expression
    purpose: str = ""
    meaning: str = ""
    """What its operators do, in words, since bots differ on that."""
    is_counted: bool = False
    against: tuple[str, int] | None = None
    """One of the `COMPARISONS`, and the number that the total is compared with."""

    def result(self, total: int) -> str:
        amount = counted(total, "success", "successes") if self.is_counted else figure(total)
        return f"{amount} ({self.verdict(total)})" if self.against else amount

    def verdict(self, total: int) -> str:
        if self.against is None:
            return ""
        sign, number = self.against
        return "success" if COMPARISONS[sign](total, number) else "failure"


class _Rolled(NamedTuple):
    results: str
    purpose: str
    steps: Sequence[Step]


def _rolled(throws: Sequence[Throw], roll: Callable[[Expression], Roll]) -> _Rolled:
    """A purpose that they all share goes in the heading, and a meaning is given once."""
    is_shared = len({each.purpose for each in throws}) == 1
    steps, results = [], []
    for nth, each in enumerate(throws):
        rolled, is_new = roll(each.expression), not nth or each != throws[nth - 1]
        needs = f"needs {each.against[0]} {figure(each.against[1])}" if each.against else ""
        notes = (needs if is_new else "", each.meaning if is_new else "", "" if is_shared else each.purpose)
        outcome, note = each.verdict(rolled.total), " · ".join(filter(None, notes))
        steps.append(Step(label=each.notation, roll=rolled, outcome=outcome, note=note))
        results.append(each.result(rolled.total))
    return _Rolled(listed(results, most=len(results)), throws[0].purpose if is_shared else "", steps)


def without_a_game(throws: Sequence[Throw], dice: Dice) -> Report:
    budget = Budget()
    try:
        rolled = _rolled(throws, lambda expression: roll_within(budget, expression, dice))
    except OverBudget as spent:
        raise spent.refusal() from None
    return Report(headline=f"Rolled {rolled.results}", subtitle=rolled.purpose, steps=tuple(rolled.steps))


def throw(play: AnyPlay, character: AnyCharacter | None, throws: Sequence[Throw]) -> None:
    rolled = _rolled(throws, play.roll)
    play.section.headline, play.section.subtitle = f"Rolled {rolled.results}", rolled.purpose
    if character:
        what = "the dice" if has_hidden_numbers(play, character) else rolled.results
        play.section.headline = f"{character.name} rolls {what}"
    play.say(*(step.replace(reveals=character.id if character else None) for step in rolled.steps))
