"""Whose turn it is, and what a character has been told to do in its player's absence."""

from datetime import datetime
from enum import StrEnum

from rules.core.values import Value

DAY = 24 * 60 * 60


class Order(StrEnum):
    SIDES = "sides"
    INITIATIVE = "initiative"
    FREE = "free"


class Fight(Value):
    """A round is a run of waves: each side, each character, or everyone at once."""

    order: Order | None = None
    """None while no fight is running."""
    period: int = DAY
    """Seconds allowed for a turn or an answer."""
    round: int = 0
    turn: int = 0
    """The id of the wave that is up, so that one turn can be told from the next."""
    up: tuple[int, ...] = ()
    begun: tuple[int, ...] = ()
    """Those of `up` whose turn has started. It waits for any question that they owe an answer to."""
    waves: tuple[tuple[int, ...], ...] = ()
    """Still to come in this round."""
    done: tuple[int, ...] = ()
    lively: bool = False
    """Someone has acted in this round, rather than a deadline acting for them."""
    paused: bool = False

    @property
    def keeps_time(self) -> bool:
        return self.order is not None and not self.paused


ASK_ME = "ask"


class Orders(Value):
    """Actions are kept as typed, and read again when their time comes."""

    defence: tuple[str, ...] = ()
    """Answers by their labels, in order of preference."""
    at_deadline: str | None = None
    next: str | None = None


class Absence(Value):
    missed: int = 0
    """Deadlines in a row."""
    away: bool = False
    until: datetime | None = None
