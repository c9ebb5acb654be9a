"""The log, as one viewer may see it: a page at a time, or whole as a file."""

from collections.abc import Iterable, Iterator, Sequence

from bot.cards import buttons
from bot.cards.markdown import as_plain_text, card_link, dotted, in_utc, text
from bot.cards.messages import File, Message, paged
from bot.cards.reports import changes, working
from bot.cards.seating import Seating
from rules.core.base import limits
from rules.core.model.characters import Asker
from rules.core.model.report import Report, Step
from rules.core.model.retelling import changes_in, in_brief
from rules.core.model.secrets import events_seen_by, seen_by
from storage.games import StoredGame
from storage.log import Entry

PAGE = 10


def seen(entries: Iterable[Entry], viewer: Asker, about: int | None) -> Iterator[tuple[Entry, Report]]:
    for entry in entries:
        report = seen_by(entry.report, viewer, entry.seat)
        if report is None and (events := events_seen_by(entry.report, viewer)):
            # Nothing showed of the deed, but anyone can see how it changed those in sight.
            report = Report(headline="", events=events)
        if report and (about is None or about in {*report.about, *changes_in(report.events)}):
            yield entry, report


def page(
    stored: StoredGame, seating: Seating, shown: Sequence[tuple[Entry, Report]], about: int | None, older_than: int
) -> list[Message]:
    """Rolls that were undone stay in it, so that nobody can roll again unseen."""
    lines = [
        dotted(
            card_link(entry.number, stored.server_id, *entry.card) if entry.card else f"#{entry.number}",
            f"<t:{int(entry.at.timestamp())}:R>",
            seating.credit(entry.seat) if report.headline else "",
            text(in_brief(report)),
            *(text(f"🎲 {step.roll.total}") for step in _opening(report) if step.roll and step.roll.summed),
            "secret" if report.secret else "",
            f"undone by #{entry.undone_by}" if entry.undone_by else "",
        )
        for entry, report in shown
    ]
    older = (
        [buttons.OlderLog(game=stored.id, before=older_than, about=about or 0).button("Older")]
        if older_than > 1
        else []
    )
    return paged(lines or ["Nothing here is in the log."], older)


def _opening(report: Report) -> Sequence[Step]:
    """The lines that have the main roll, if the entry is one deed."""
    return report.steps[:3] if len(report.actors) < 2 else ()


def whole(newest_first: Iterable[tuple[Entry, Report]]) -> Message:
    """As many entries as fit in a file."""
    texts, room = list[bytes](), limits.UPLOAD.most * limits.MEGABYTE
    for entry, report in newest_first:
        undone = f", undone by #{entry.undone_by}" if entry.undone_by else ""
        heading = f"#{entry.number}, {in_utc(entry.at.timestamp())}{undone}"
        written = as_plain_text("\n".join([heading, *working(report), *changes(report), ""])).encode()
        room -= len(written) + 1
        if room < 0 and texts:
            break
        texts.append(written)
    file = File(name="log.txt", data=b"\n".join(reversed(texts)))
    return Message(content=f"The last {len(texts):,} entries, oldest first.", file=file)
