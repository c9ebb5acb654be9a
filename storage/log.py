"""A game's log: every change, with its report and what it overwrote. Entries are never removed."""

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


def appending(stored: StoredGame, entry: Entry, interaction_id: int, undo_from: AnyGame | None) -> Statement:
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


async def read(database: Database, game_id: int, number: int) -> Entry | None:
    rows = await database.read("SELECT * FROM log WHERE game_id = ? AND entry = ?", (game_id, number))
    for row in rows:
        report = Report.model_validate_json(row["report"])
        return Entry(number, datetime.fromisoformat(row["at"]), row["seat"], report, row["undone_by"])
    return None


async def standing(database: Database, stored: StoredGame, after: int | None) -> list[tuple[int, str, AnyPatch]]:
    """The changes after an entry that still stand, newest first, or else just the newest."""
    rows = await database.read(
        "SELECT entry, json_extract(report, '$.headline'), earlier FROM log"
        " WHERE game_id = ? AND entry > ? AND earlier IS NOT NULL AND undone_by IS NULL"
        " ORDER BY entry DESC LIMIT ?",
        (stored.id, after or 0, 1 if after is None else -1),
    )
    return [(number, headline, stored.system.patch.model_validate_json(earlier)) for number, headline, earlier in rows]
