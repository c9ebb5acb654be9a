"""What a character has been told to do, and whether its player is there."""

from datetime import datetime
from enum import StrEnum

from pydantic import Field

from rules.core.base.values import Value

ASK_ME = "ask"


class Temper(StrEnum):
    STEADY = "steady"
    CAUTIOUS = "cautious"
    RECKLESS = "reckless"


class Auto(Value):
    """How a character is to fight by itself."""

    only_at_deadline: bool = False
    target: int | None = None
    temper: Temper = Temper.STEADY
    holds_position: bool = False
    flees_below: float | None = Field(default=None, gt=0, le=1)
    """A share of its HP or models."""
    range: float | None = Field(default=None, ge=0)
    """What it supposes for a foe whose range is not known: as it was told, or else as it last attacked at."""


class StandingOrders(Value):
    """Actions are kept as typed, and read again when their time comes."""

    answers: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """For each of the system's reactions, by its name: `ASK_ME`, or the labels of choices in order of preference."""
    at_deadline: str | None = None
    next: str | None = None
    auto: Auto | None = None
    given: int = 0
    """An id taken when its player last gave any. An undo keeps orders that are newer than those it would restore."""


class Absence(Value):
    missed: int = 0
    """Deadlines in a row."""
    away: bool = False
    until: datetime | None = None
