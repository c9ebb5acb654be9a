"""Giving typed words back at the end of a private reply, and reading them from it again when its button is pressed."""

from collections.abc import Sequence

from bot.cards.markdown import small, text, unformatted
from bot.cards.messages import Message, paged, pages
from rules.core.base import limits

BEFORE_ECHO = "Nothing changed. You typed: "


def giving_back(lines: Sequence[str], typed: str) -> list[Message]:
    """The last has all that was typed. Paragraphs, or too much for a message, are enclosed just as they were."""
    if "\n" not in typed and len(pages([*lines, echo(typed)])) == 1:
        return paged([*lines, echo(typed)])
    *first, last = paged([*lines, small(BEFORE_ECHO.strip())])
    return [*first, last.replace(enclosed=typed[: limits.POST.most] if typed.strip() else None)]


def echo(typed: str) -> str:
    return small(f"{BEFORE_ECHO}{text(typed)}")


def typed_in(content: str) -> str:
    """What a message ends by echoing. A button's id has no room for it, and nothing was stored."""
    return unformatted(f"\n{content}".rpartition(f"\n{small(BEFORE_ECHO)}")[2])
