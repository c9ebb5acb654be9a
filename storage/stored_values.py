"""Every JSON value in the database, for a migration in Python to change.

Released migrations call this, so what it does for the tables as they are now must never change.
"""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterator
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

Json: TypeAlias = dict[str, Any]


class Kind(StrEnum):
    SETTINGS = "settings"
    FIGHT = "fight"
    BOARD = "board"
    SCHEDULE = "schedule"
    CHARACTER = "character"
    WEAPON = "weapon"
    """A weapon on a sheet or in an armoury."""
    PROMPT = "prompt"
    REPORT = "report"
    MESSAGE = "message"


_Values: TypeAlias = Iterator[tuple[Kind, Json]]


class _Place(NamedTuple):
    table: str
    column: str
    kinds: Collection[Kind]
    find: Callable[[Any], _Values] | None = None
    """Finds the values inside one cell of this column. None where the cell is itself the one value."""


def _in_character(character: Json) -> _Values:
    yield Kind.CHARACTER, character
    yield from _in_weapons(character["sheet"].get("weapons", []))


def _in_weapons(weapons: list[Json]) -> _Values:
    return ((Kind.WEAPON, weapon) for weapon in weapons)


def _in_undo_patch(patch: Json) -> _Values:
    yield from ((kind, patch[kind]) for kind in (Kind.SETTINGS, Kind.FIGHT, Kind.BOARD) if patch.get(kind) is not None)
    for character in filter(None, patch.get("characters", {}).values()):
        yield from _in_character(character)
    yield from ((Kind.PROMPT, prompt) for prompt in patch.get("prompts", {}).values() if prompt)


_ON_A_SHEET = (Kind.CHARACTER, Kind.WEAPON)
_PLACES = (
    _Place("games", "settings", [Kind.SETTINGS]),
    _Place("games", "fight", [Kind.FIGHT]),
    _Place("games", "board", [Kind.BOARD]),
    _Place("games", "schedule", [Kind.SCHEDULE]),
    _Place("characters", "data", _ON_A_SHEET, _in_character),
    _Place("prompts", "data", [Kind.PROMPT]),
    _Place("armoury", "modes", [Kind.WEAPON], _in_weapons),
    _Place("log", "report", [Kind.REPORT]),
    _Place("log", "earlier", [Kind.SETTINGS, Kind.FIGHT, Kind.BOARD, *_ON_A_SHEET, Kind.PROMPT], _in_undo_patch),
    _Place("messages", "body", [Kind.MESSAGE]),
)


def visit(connection: sqlite3.Connection, wanted: Collection[Kind], change: Callable[[str, Kind, Json], None]) -> None:
    """Calls `change` with the preset, the kind and each value of those kinds. What it does to the value is stored.

    A field that had its default when it was stored is not there. To change a default, write the old one in.
    """
    for table, column, kinds, find in (place for place in _PLACES if not {*wanted}.isdisjoint(place.kinds)):
        game = "id" if table == "games" else "game_id"
        listing = (
            f"SELECT held.rowid, games.preset FROM {table} AS held JOIN games ON games.id = held.{game}"
            f" WHERE held.{column} IS NOT NULL AND games.channel_id > 0"
        )
        for row, preset in connection.execute(listing).fetchall():
            [(text,)] = connection.execute(f"SELECT {column} FROM {table} WHERE rowid = ?", (row,))
            cell = json.loads(text)
            before = _written(cell)
            for kind, value in find(cell) if find else zip(kinds, [cell], strict=True):
                if kind in wanted:
                    change(preset, kind, value)
            if (after := _written(cell)) != before:
                connection.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (after, row))


def _written(cell: object) -> str:
    return json.dumps(cell, separators=(",", ":"), ensure_ascii=False)
