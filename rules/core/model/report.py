"""What a card shows of a change. All of its text is plain; `bot.cards` decides how it looks."""

from datetime import datetime
from enum import StrEnum

from rules.core.base.values import Value
from rules.core.model.events import Audience, Event
from rules.core.model.modifiers import Modifier, Tally
from rules.core.model.prompts import Ask
from rules.core.probability.dice import Roll

AUTO = "Auto"
"""The label of the step that says why a character chose as it did."""


class Step(Value):
    """One line of the working. Its parts are read in the order given here."""

    label: str = ""
    tally: Tally | None = None
    roll: Roll | None = None
    added: tuple[Modifier, ...] = ()
    """Modifiers to the roll itself."""
    working: str = ""
    result: str = ""
    outcome: str = ""
    note: str = ""
    member: int | None = None
    """The seat of a person whom the line names."""
    at: datetime | None = None
    command: str = ""
    """Something to type next."""

    key: bool = False
    """Its label is what the reader looks for."""
    details: tuple["Step", ...] = ()
    """Working that is kept off the card."""
    about: tuple[int, ...] = ()
    """For the heading of a deed, or a line that stands alone, the characters in it."""
    reveals: int | None = None
    """The character whose numbers this line would give away."""
    redacted: str = ""
    """What players see in its place if those numbers are hidden. If this is empty, they see nothing."""
    audience: Audience = None


class Health(StrEnum):
    UNHURT = "unhurt"
    HURT = "hurt"
    REELING = "reeling"
    DOWN = "down"


class StatusLine(Value):
    """How a character stands, as the end of a card shows it."""

    character: int
    name: str
    facts: tuple[str, ...]
    glance: tuple[str, ...] = ()
    """The same with no numbers, starting with its `Health`."""
    audience: Audience = None

    @property
    def is_down(self) -> bool:
        return Health.DOWN in self.glance[:1]


class Call(Value):
    """Who is newly up."""

    round: int
    players: tuple[int | None, ...]
    """Their seats. None is the GM."""
    names: tuple[str, ...]
    gms_turn: int | None = None
    """The id of the turn, if some who are up are the GM's."""
    won_in_turn: int | None = None
    """The id of the turn, if no two sides still stand."""


class AnswerAgain(Value):
    """An offer to give an answer again: to a player's other open questions, or always."""

    character: int
    choice: str
    up_to: int
    """The last ticket that had been given out."""
    for_all: bool = False


class TriggerButton(Value):
    """For the GM to set off what a character is waiting to do."""

    character: int
    watch: int
    """The id of that wait, so that the button does nothing for a later one."""


class Report(Value):
    headline: str
    subtitle: str = ""
    narration: str = ""
    typed: str = ""
    steps: tuple[Step, ...] = ()
    assumed: tuple[str, ...] = ()
    status_lines: tuple[StatusLine, ...] = ()
    footnotes: tuple[str, ...] = ()
    asks: tuple[Ask, ...] = ()
    offers: tuple[AnswerAgain, ...] = ()
    triggers: tuple[TriggerButton, ...] = ()
    afterwards: tuple[Step, ...] = ()
    """What followed by itself, as the turn moved on."""
    call: Call | None = None
    round: int = 0
    period: int | None = None
    """Seconds that those asked or called have, if time is being kept."""

    events: tuple[Event, ...] = ()
    actors: tuple[int, ...] = ()
    about: tuple[int, ...] = ()

    secret: bool = False
    """All but `afterwards` is only for the GMs and whoever made the change."""
    confided_to: Audience = None
    """If some of its steps or status lines have audiences of their own, all of those together."""
    public_notice: str = ""
    """What the channel is told of a secret."""
    gm_only_working: bool = False
    """Only the GM sees the working behind it."""
    felt_by: tuple[int, ...] = ()
    """The characters whose status lines the channel sees although the change is secret."""
    numbers_hidden: tuple[int, ...] = ()
    """Characters whose numbers only the GM sees."""
