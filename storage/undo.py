"""Finding the log entries that an undo takes back, and recording that it did."""

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.commands.undoing import MOST_NAMED, Undo
from storage import log, patches
from storage.database import Database, Statement
from storage.games import StoredGame

_MOST_MARKED = 100
_IN_EFFECT = f"""
    game_id = :game AND entry > :after AND earlier IS NOT NULL AND log.undone_by IS NULL AND {log.UNDONE_BY} IS NULL
"""
_NEWEST = f"SELECT entry, {log.REPORT} FROM log WHERE {_IN_EFFECT} ORDER BY entry DESC LIMIT :most"


def find(database: Database, stored: StoredGame, to: int | None) -> Undo:
    """The changes to undo: all those after entry `to` that are not yet undone or, without `to`, the newest one."""
    if to and to < (first := log.first_entry(database, stored)) - 1:
        raise Refusal(f"This game’s log begins at #{first}: its export left out the rest.", f"/gm undo to:{first - 1}")
    bounds = {"game": stored.id, "after": to or 0, "most": MOST_NAMED if to else 1}
    newest = {number: log.read_report(report) for number, report in database.rows(_NEWEST, bounds)}
    if not newest:
        raise Refusal(f"There is nothing {f'after #{to}' if to else 'left'} to undo.")
    after = bounds["after"] = to or min(newest) - 1

    count = size = 0
    for (length,) in database.rows(f"SELECT length(earlier) FROM log WHERE {_IN_EFFECT}", bounds):
        count, size = count + 1, size + length
        if size > limits.UNDONE.most * limits.MEGABYTE and count > 1:
            raise Refusal(f"{limits.UNDONE.refusal().reason} Go back in steps, to a later entry first.")

    # Each thing goes back to what the oldest of these entries overwrote, so the newer versions are never loaded.
    oldest: dict[tuple[str, str | None], str | None] = {}
    parts = f"SELECT {patches.PART} FROM log, {patches.PARTS} WHERE {_IN_EFFECT}"
    for field, number, data in database.rows(f"{parts} ORDER BY entry", bounds):
        oldest.setdefault((field, number), data)
    return Undo(after, count, newest, [patches.read_part(stored.system, *key, data) for key, data in oldest.items()])


def mark_undone(stored: StoredGame, undo: Undo, entry: int) -> Statement:
    row = {"game": stored.id, "after": undo.after, "entry": entry}
    if undo.entries > _MOST_MARKED:
        return Statement("INSERT INTO long_undos VALUES (:game, :entry, :after)", [row])
    return Statement(f"UPDATE log SET undone_by = :entry WHERE {_IN_EFFECT}", [row])
