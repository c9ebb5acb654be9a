"""The log, as one viewer may see it: a page at a time, or whole as a file."""

from collections.abc import Iterator, Sequence

from bot.cards import buttons
from bot.cards.markdown import card_link, dotted, mention, text, unformatted
from bot.cards.messages import File, Message, paged
from bot.cards.reports import working
from rules.core.characters import Asker
from rules.core.report import Report
from rules.core.secrets import seen_by
from storage.games import StoredGame
from storage.log import Entry

PAGE = 10


def seen(entries: Sequence[Entry], viewer: Asker, about: int | None) -> Iterator[tuple[Entry, Report]]:
    for entry in entries:
        report = seen_by(entry.report, viewer, entry.seat)
        if report and (about is None or about in report.about):
            yield entry, report


def page(
    stored: StoredGame, shown: Sequence[tuple[Entry, Report]], about: int | None, older_than: int
) -> list[Message]:
    """Rolls that were undone stay in it, so that nobody can roll again unseen."""
    lines = [
        dotted(
            card_link(entry.number, stored.server_id, *entry.card) if entry.card else f"#{entry.number}",
            f"<t:{int(entry.at.timestamp())}:R>",
            mention(entry.seat) if entry.seat else "",
            text("; ".join([report.headline, *report.sequel[:3]])),
            *(text(f"🎲 {step.roll.total}") for step in report.steps[:3] if step.roll and step.roll.summed),
            "secret" if report.secret else "",
            f"undone by #{entry.undone_by}" if entry.undone_by else "",
        )
        for entry, report in shown
    ]
    older = [buttons.older(stored.id, older_than, about)] if older_than > 1 else []
    return paged(lines or ["Nothing here is in the log."], older)


def whole(shown: Sequence[tuple[Entry, Report]]) -> Message:
    lines = []
    for entry, report in reversed(shown):
        undone = f", undone by #{entry.undone_by}" if entry.undone_by else ""
        lines += [f"#{entry.number}, {entry.at:%Y-%m-%d %H:%M} UTC{undone}", *map(unformatted, working(report)), ""]
    file = File(name="log.txt", data="\n".join(lines).encode())
    return Message(content=f"The last {len(shown):,} entries, oldest first.", file=file)
