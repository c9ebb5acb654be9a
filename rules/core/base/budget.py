"""How much one command or timer may do. Other limits bound one attack or one sheet; this bounds their product."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from rules.core.base import limits
from rules.core.base.refusal import Refusal


class Work(IntEnum):
    """What each thing costs, in steps. A step is about a microsecond, but is counted, so every host refuses alike."""

    CHARACTER_LOOKED_AT = 1
    SQUARE_SEEN_THROUGH = 2
    SQUARE_WALKED = 6
    LIGHT = 12
    TURN = 13
    WORD_READ = 30
    ROLL = 40
    STAT_CHANGED = 110
    DEED = 400


class OverBudget(Exception):
    """Not a `Refusal`, so that no rule which passes over one refused deed goes on to the next."""

    def __init__(self, limit: limits.Limit) -> None:
        self.limit = limit

    def refusal(self) -> Refusal:
        return Refusal(f"{self.limit.refusal().reason} Do it in parts, with fewer characters, shots or dice.")


class Budget:
    """It only runs down: work that is taken back, or done on a trial, has still been done."""

    def __init__(self) -> None:
        self._dice = self._steps = 0
        self._is_enforced = True

    @property
    def is_fresh(self) -> bool:
        """Nine tenths of it are left, so what does not fit now would hardly fit another."""
        return 10 * self._dice <= limits.COMMAND_DICE.most and 10 * self._steps <= limits.WORK.most

    def spend(self, work: Work, times: int = 1, *, dice: int = 0) -> None:
        self._steps += work * times
        self._dice += dice
        if self._is_enforced and self._dice > limits.COMMAND_DICE.most:
            raise OverBudget(limits.COMMAND_DICE)
        if self._is_enforced and self._steps > limits.WORK.most:
            raise OverBudget(limits.WORK)

    def use_up(self) -> None:
        self._steps += limits.WORK.most

    @contextmanager
    def enforced(self, is_enforced: bool = True) -> Iterator[None]:
        """Starting and ending turns is counted but never refused, since a fight cannot be left between two turns."""
        before, self._is_enforced = self._is_enforced, is_enforced
        try:
            yield
        finally:
            self._is_enforced = before
