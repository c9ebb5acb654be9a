"""Short private replies: refusals, faults and confirmations."""

from bot.cards import buttons
from bot.cards.markdown import bold, code, dotted, small, text
from bot.cards.messages import Message, paged
from rules.core import limits
from rules.core.refusal import Refusal
from rules.core.text import counted
from storage.games import StoredGame


def notice(sentence: str) -> Message:
    return Message(content=text(sentence))


def refusal(refused: Refusal, typed: str | None) -> list[Message]:
    """It ends with what was typed, which Discord has by now cleared from the box."""
    lines = [text(refused.reason)]
    if refused.examples:
        lines.append("Try " + dotted(*map(code, refused.examples)))
    if typed and typed.strip() and len(typed) <= limits.DESCRIPTION.most:
        lines.append(small(f"Nothing changed. You typed: {text(typed)}"))
    return paged(lines)


def fault() -> Message:
    return notice("Something went wrong in Enfilade itself, and nothing was changed. Try again, or tell its host.")


def confirm_deletion(stored: StoredGame) -> list[Message]:
    held = (
        f"{counted(len(stored.game.characters), 'character')} and {counted(stored.entries, 'log entry', 'log entries')}"
    )
    return paged(
        [f"{bold('Delete this game?')} Its {held} go for good: undo cannot bring them back."],
        buttons.delete_or_keep(stored.id),
    )
