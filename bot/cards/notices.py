"""Short private replies: refusals, faults and confirmations."""

from bot.cards import buttons
from bot.cards.markdown import bold, code, dotted, small, text, unformatted
from bot.cards.messages import Message, paged, pages
from rules.core import limits
from rules.core.refusal import OutOfTurn, Refusal
from rules.core.text import counted
from storage.games import StoredGame

_TYPED = "Nothing changed. You typed: "


def notice(sentence: str) -> Message:
    return Message(content=text(sentence))


def refusal(refused: Refusal, typed: str | None, game_id: int | None = None) -> list[Message]:
    """It ends with what was typed, which Discord has by now cleared from the box."""
    lines = [text(refused.reason)]
    if refused.examples:
        lines.append("Try " + dotted(*map(code, refused.examples)))
    if typed and typed.strip() and len(typed) <= limits.DESCRIPTION.most:
        lines.append(small(f"{_TYPED}{text(typed)}"))
    if isinstance(refused, OutOfTurn) and game_id and len(pages(lines)) == 1:
        lines.insert(1, "Queue it, and it will be done as soon as that turn comes.")
        return paged(lines, [buttons.queue(game_id, refused.character)])
    return paged(lines)


def typed_in(refusal: str) -> str:
    """What a refusal gave back. A button's id has no room for it, and nothing was stored."""
    return unformatted(refusal.rpartition(f"\n{small(_TYPED)}")[2])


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
