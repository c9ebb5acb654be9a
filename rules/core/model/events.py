"""What happened, as data for the log and summaries: who did what to whom, and what it changed."""

from enum import StrEnum
from typing import Annotated, TypeAlias

from pydantic import Field

from rules.core.base.values import Value
from rules.core.model.markers import Marker

Audience: TypeAlias = tuple[int, ...] | None
"""The seats that may know of something, besides the GMs'. None is everyone."""
_Amount: TypeAlias = Annotated[int, Field(gt=-(10**30), lt=10**30)]


class Deed(StrEnum):
    ATTACK = "attack"
    ACTION = "action"
    ANSWER = "answer"
    TOOL = "tool"
    """Something done with `/gm do`."""
    TURN = "turn"
    """What the start or end of a turn brings by itself, such as a roll to stay conscious."""
    UNDO = "undo"
    OTHER = "other"
    """Any other command. Entries that the first release logged have only these, with nothing but their text."""


class Result(StrEnum):
    """How an attack came out, or an action that can fail. An attack on several has hit if it hit any."""

    MISSED = "missed"
    JAMMED = "jammed"
    DEFENDED = "defended"
    HIT = "hit"
    """Whether it did any harm is in the event's effects."""
    SUCCEEDED = "succeeded"
    """Also for area fire, whoever it hit."""
    FAILED = "failed"
    PREVENTED = "prevented"
    """The character failed a roll to act at all."""


class Presence(StrEnum):
    JOINED = "joined"
    LEFT = "left"


class Effect(Value):
    """How one deed changed one character."""

    character: int
    name: str
    losses: dict[str, _Amount] = Field(default_factory=dict)
    """By what the system counts, such as HP. Healing is negative."""
    maxima: dict[str, _Amount] = Field(default_factory=dict)
    """The new full amount of each that an edit of its sheet has changed."""
    gained: tuple[Marker, ...] = ()
    cleared: tuple[Marker, ...] = ()
    fell: str = ""
    """The one of those gained that puts it out of the fight."""
    from_square: str = ""
    to_square: str = ""
    """Both are empty unless its place changed. Then an empty one is off the map."""
    presence: Presence | None = None
    audience: Audience = None
    is_redacted: bool = False
    """Its figures are not for this viewer, so each loss is only 1 or −1."""


class Event(Value):
    text: str = ""
    """Its headline."""
    deed: Deed = Deed.OTHER
    actor: int | None = None
    targets: tuple[int, ...] = ()
    result: Result | None = None
    critical: bool = False
    asked: tuple[int, ...] = ()
    """The characters that it put a question to, on whose answers the rest hangs."""
    effects: tuple[Effect, ...] = ()
    round: int = 0

    is_the_card: bool = False
    """Its text is the headline of its whole card, and not of one deed among several."""
    followed: bool = False
    """It happened by itself, by an order, a default or the turn moving on."""
    audience: Audience = None
    """Anyone else sees only those of its effects that are for everyone."""
    omit_from_summary: bool = False
    states_the_fall: bool = False
    """Its text already says who fell."""

    @property
    def is_told(self) -> bool:
        """Whether its text is worth retelling. A deed that waits for an answer is told by the answer."""
        return bool(self.text) and not self.omit_from_summary and (not self.asked or bool(self.effects))
