"""A game's log: every change, with its report and what it overwrote. Entries are never removed."""

import json
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from rules.core.game import AnyGame, AnyPatch
from rules.core.report import Report
from storage.database import Database, Statement
from storage.games import StoredGame, as_json


class Entry(NamedTuple):
    number: int
    at: datetime
    seat: int | None
    report: Report
    undone_by: int | None = None
    card: tuple[int, int] | None = None
    """The channel and message where it was first shown."""


def appending(stored: StoredGame, entry: Entry, interaction_id: int | None, undo_from: AnyGame | None) -> Statement:
    """With the game as it now is, the entry can be undone."""
    earlier = undo_from and as_json(stored.system.patch.model_validate(undo_from.changes_to(stored.game)))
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


def striking(stored: StoredGame, numbers: Iterable[int], undone_by: int) -> Statement:
    rows = [(undone_by, stored.id, number) for number in numbers]
    return Statement("UPDATE log SET undone_by = ? WHERE game_id = ? AND entry = ?", rows)


_ENTRIES = """
    SELECT log.*, (
        SELECT json_array(channel_id, message_id) FROM messages
        WHERE game_id = log.game_id AND entry = log.entry AND message_id > 0 ORDER BY id LIMIT 1
    ) AS card
    FROM log WHERE game_id = :game AND entry > :after AND entry < :before
        AND (:about IS NULL OR :about IN (SELECT value FROM json_each(report, '$.about')))
    ORDER BY entry DESC LIMIT :most
"""


async def entries(
    database: Database, stored: StoredGame, *, after: int = 0, before: int = 0, about: int | None = None, most: int = -1
) -> list[Entry]:
    """Newest first."""
    bounds = {"game": stored.id, "after": after, "before": before or stored.entries + 1, "about": about, "most": most}
    return [
        Entry(
            row["entry"],
            datetime.fromisoformat(row["at"]),
            row["seat"],
            Report.model_validate_json(row["report"]),
            row["undone_by"],
            row["card"] and tuple(json.loads(row["card"])),
        )
        for row in await database.read(_ENTRIES, bounds)
    ]


async def standing(database: Database, stored: StoredGame, after: int | None) -> list[tuple[int, str, AnyPatch]]:
    """The changes after an entry that still stand, newest first, or else just the newest. Each has a public name."""
    rows = await database.read(
        "SELECT entry, CASE WHEN json_extract(report, '$.secret') THEN 'Something out of sight'"
        " ELSE json_extract(report, '$.headline') END, earlier FROM log"
        " WHERE game_id = ? AND entry > ? AND earlier IS NOT NULL AND undone_by IS NULL"
        " ORDER BY entry DESC LIMIT ?",
        (stored.id, after or 0, 1 if after is None else -1),
    )
    return [(number, name, stored.system.patch.model_validate_json(earlier)) for number, name, earlier in rows]
