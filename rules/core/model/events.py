"""What happened, as data for the log and summaries: who did what to whom, and what it changed."""

from enum import StrEnum

from rules.core.base.values import Value


class Deed(StrEnum):
    ATTACK = "attack"
    ACTION = "action"
    ANSWER = "answer"
    TOOL = "tool"
    """Something done with `/gm do`."""
    TURN = "turn"
    """What the start or end of a turn brings by itself, such as a roll to stay conscious."""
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
    injury: int = 0
    """In the system's own measure, such as HP. Healing is negative."""
    gained: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    """Markers, each with any level: `Shock 2`."""
    fell: str = ""
    """The one of those gained that puts it out of the fight."""
    from_square: str = ""
    to_square: str = ""
    """Both are empty unless its place changed. Then an empty one is off the map."""
    presence: Presence | None = None
    hidden: bool = False
    """The character is Hidden, so only the GM may know of this."""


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

    followed: bool = False
    """It followed by itself as the turn moved on, after what the command did."""
    secret: bool = False
    """Only the GM and whoever made the change may know of it."""
    omit_from_summary: bool = False
    states_the_fall: bool = False
    """Its text already says who fell."""
