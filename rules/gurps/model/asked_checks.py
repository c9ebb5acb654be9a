"""A check that the GM has asked for, as it waits in the game."""

from pydantic import Field

from rules.core.base import limits
from rules.core.base.values import Value
from rules.core.model.checks import Check
from rules.core.model.modifiers import Modifier

MOST_PREPARED = 10
ROLL = "roll"
"""The one answer to a check."""


class Prepared(Value):
    """What the GM has written for one way that a check can come out."""

    text: str = Field(max_length=limits.DESCRIPTION.most)
    success: bool | None = None
    """None is for a roll that earns nothing else."""
    by: int = Field(default=0, ge=0)
    """The least margin."""
    critical: bool = False


class AskedCheck(Value):
    """A roll that the GM has asked for."""

    level: str
    modifiers: tuple[Modifier, ...] = ()
    based_on: str | None = None
    results: tuple[Prepared, ...] = Field(default=(), max_length=MOST_PREPARED)
    privately: bool = False
    """Only the GM sees the roll itself."""

    @property
    def check(self) -> Check:
        return Check(self.level, self.modifiers, based_on=self.based_on)
