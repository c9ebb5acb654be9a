"""What a request leaves to be stored and shown, besides the game and its report."""

from dataclasses import dataclass, field

from bot.cards.messages import Button, File, Message
from rules.core.commands.undoing import Undo
from storage.database import Statement
from storage.timers import Timer, TimerKind


@dataclass
class Output:
    timers: dict[tuple[TimerKind, int], Timer]
    """Those that are running, by their kind and subject."""
    statements: list[Statement] = field(default_factory=list)

    # The log
    is_logged: bool = True
    """False for a reminder or a summary, which changes nothing in the game."""
    undoable: bool = True
    gives_orders: bool = False
    undoing: Undo | None = None

    # For the channel
    before_the_card: list[Message] = field(default_factory=list)
    has_a_card: bool = True
    offers: list[Button] = field(default_factory=list)
    """Further buttons for the card."""
    picture: File | None = None
    after_the_card: list[Message] = field(default_factory=list)

    asides: list[Message] = field(default_factory=list)
    """For the asker alone."""
