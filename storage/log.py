"""A game's log: every change, with its report and what it overwrote. Entries are never removed."""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from pydantic_core import from_json

from rules.core.base import limits
from rules.core.base.values import Value
from rules.core.model.events import Event
from rules.core.model.game import AnyGame
from rules.core.model.report import Report, Step
from storage import patches
from storage.database import Database, Statement
from storage.games import StoredGame
from storage.patches import as_json

_MOST_READ_AT_ONCE = 12 * limits.MEGABYTE
_LONG_REPORT, _LONGEST_REPORT = 100_000, 4 * limits.MEGABYTE
_HOLD_STEPS = ("steps", "afterwards", "details")
_Part = TypeVar("_Part", Report, Step)
_WITHOUT_WORKING = as_json(Step(working="Its working is too long to show"))

UNDONE_BY = """coalesce(log.undone_by, (
    SELECT min(long_undos.entry) FROM long_undos
    WHERE long_undos.game_id = log.game_id AND long_undos.entry > log.entry AND after < log.entry
        AND log.earlier IS NOT NULL
))"""
REPORT = f"""CASE WHEN length(report) <= {_LONGEST_REPORT} THEN report
    ELSE json_set(json_remove(report, '$.afterwards'), '$.steps', json('[{_WITHOUT_WORKING}]')) END"""
"""SQL for an entry's report. A report that is too long to read comes without its working."""


class Entry(NamedTuple):
    number: int
    at: datetime
    seat: int | None
    report: Report
    undone_by: int | None = None
    card: tuple[int, int] | None = None
    """The channel and message where the entry was first shown."""


def insert_entry(stored: StoredGame, entry: Entry, interaction_id: int | None, undo_from: AnyGame | None) -> Statement:
    """The statement that logs an entry. Pass the changed game as `undo_from` to let the entry be undone."""
    earlier = undo_from and patches.patch_json(undo_from.changes_to(stored.game))
    row = (
        stored.id,
        entry.number,
        entry.at.isoformat(),
        entry.seat,
        interaction_id,
        as_json(entry.report),
        earlier,
    )
    return Statement("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, NULL)", [row])


_ENTRIES = f"""
    SELECT entry, at, seat, {{report}}, {UNDONE_BY}, (
        SELECT json_array(channel_id, message_id) FROM messages
        WHERE game_id = log.game_id AND entry = log.entry AND message_id > 0 ORDER BY id LIMIT 1
    )
    FROM log WHERE game_id = :game AND entry > :after AND entry < :before AND {{condition}}
    ORDER BY entry DESC LIMIT :most
"""
_ABOUT = "(:about IS NULL OR :about IN (SELECT value FROM json_each(report, '$.about')))"
_ONLY_EVENTS = "json_remove(report, '$.steps', '$.afterwards', '$.status_lines', '$.asks', '$.about')"
_MOST_SUMMARISED, _MOST_SEARCHED = 1_000, 200


def entries(
    database: Database, stored: StoredGame, *, after: int = 0, before: int = 0, about: int | None = None, most: int = -1
) -> Iterator[Entry]:
    """Log entries, newest first. They stop once as much has been read as one command has time for."""
    bounds = {"game": stored.id, "after": after, "before": before or stored.entries + 1, "about": about, "most": most}
    return _read(database, _ENTRIES.format(report=REPORT, condition=_ABOUT), bounds)


def events(database: Database, stored: StoredGame, *, after: int) -> Iterator[Entry]:
    """The same, with little in each report but its events."""
    bounds = {"game": stored.id, "after": after, "before": stored.entries + 1, "most": _MOST_SUMMARISED}
    return _read(database, _ENTRIES.format(report=_ONLY_EVENTS, condition="true"), bounds)


def with_secrets(database: Database, stored: StoredGame, *, since: int) -> Iterator[Entry]:
    """The same, of those recent ones that have a part for only some viewers."""
    after = max(since - 1, stored.entries - _MOST_SEARCHED)
    bounds = {"game": stored.id, "after": after, "before": stored.entries + 1, "most": -1}
    return _read(
        database, _ENTRIES.format(report=REPORT, condition="json_type(report, '$.confided_to') NOT NULL"), bounds
    )


def _read(database: Database, query: str, bounds: Mapping[str, object]) -> Iterator[Entry]:
    room = _MOST_READ_AT_ONCE
    for number, at, seat, report, undone_by, card in database.rows(query, bounds):
        shown_at = card and tuple(json.loads(card))
        yield Entry(number, datetime.fromisoformat(at), seat, read_report(report), undone_by, shown_at)
        room -= len(report)
        if room < 0:
            return


def read_report(data: str) -> Report:
    """Parses a report. A long one is validated in parts, since no other thread runs while pydantic does."""
    if len(data) < _LONG_REPORT:
        return Report.model_validate_json(data)

    def validated(model: type[_Part], fields: Mapping[str, Any]) -> _Part:
        nested: dict[str, Sequence[Value]] = {
            name: [validated(Step, step) for step in fields[name]] for name in _HOLD_STEPS if name in fields
        }
        if "events" in fields:
            nested["events"] = list(map(Event.model_validate, fields["events"]))
        return model.model_validate({**fields, **nested})

    return validated(Report, from_json(data))


def first_entry(database: Database, stored: StoredGame) -> int:
    """The number of the oldest log entry: 1, unless the game came from an export that left out its oldest entries."""
    [(first,)] = database.rows("SELECT min(entry) FROM log WHERE game_id = ?", (stored.id,))
    return int(first)
