"""Work that nobody is there to type again, and so is left for a later change if the budget runs out."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.base.budget import OverBudget
from rules.core.engine.play import AnyPlay


@contextmanager
def postponed_if_over_budget(play: AnyPlay) -> Iterator[None]:
    """If the budget runs out, the block is taken back and left for a later change."""
    try:
        with play.attempt():
            yield
    except OverBudget:
        play.postponed = True


@contextmanager
def refused_if_it_can_never_fit(play: AnyPlay) -> Iterator[None]:
    """What runs over a budget all by itself would never be done, so it is refused instead of postponed."""
    was_fresh = play.budget.is_fresh
    try:
        with play.attempt(), play.budget.enforced():
            yield
    except OverBudget as over:
        if was_fresh:
            raise over.limit.refusal() from None
        raise
