"""Every JSON value in the database, for a migration in Python to change.

Released migrations call this, so what it does for the tables as they are now must never change.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator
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
    """On a sheet or in an armoury."""
    PROMPT = "prompt"
    REPORT = "report"
    MESSAGE = "message"


class _Place(NamedTuple):
    table: str
    column: str
    find: Callable[[Any], Iterator[tuple[Kind, Json]]]
    """The values in one of its cells."""


def _just(kind: Kind) -> Callable[[Json], Iterator[tuple[Kind, Json]]]:
    return lambda value: iter([(kind, value)])


def _in_character(character: Json) -> Iterator[tuple[Kind, Json]]:
    yield Kind.CHARACTER, character
    yield from _in_weapons(character["sheet"].get("weapons", []))


def _in_weapons(weapons: list[Json]) -> Iterator[tuple[Kind, Json]]:
    return ((Kind.WEAPON, weapon) for weapon in weapons)


def _in_undo_patch(patch: Json) -> Iterator[tuple[Kind, Json]]:
    yield from ((kind, patch[kind]) for kind in (Kind.SETTINGS, Kind.FIGHT, Kind.BOARD) if patch.get(kind) is not None)
    for character in filter(None, patch.get("characters", {}).values()):
        yield from _in_character(character)
    yield from ((Kind.PROMPT, prompt) for prompt in patch.get("prompts", {}).values() if prompt)


_PLACES = (
    _Place("games", "settings", _just(Kind.SETTINGS)),
    _Place("games", "fight", _just(Kind.FIGHT)),
    _Place("games", "board", _just(Kind.BOARD)),
    _Place("games", "schedule", _just(Kind.SCHEDULE)),
    _Place("characters", "data", _in_character),
    _Place("prompts", "data", _just(Kind.PROMPT)),
    _Place("armoury", "modes", _in_weapons),
    _Place("log", "report", _just(Kind.REPORT)),
    _Place("log", "earlier", _in_undo_patch),
    _Place("messages", "body", _just(Kind.MESSAGE)),
)


def visit(connection: sqlite3.Connection, change: Callable[[str, Kind, Json], None]) -> None:
    """Calls `change` with each value's preset, its kind and itself. What that does to the value is stored.

    A field that had its default when it was stored is not there. To change a default, write the old one in.
    """
    for table, column, find in _PLACES:
        game = "id" if table == "games" else "game_id"
        listing = (
            f"SELECT held.rowid, games.preset FROM {table} AS held JOIN games ON games.id = held.{game}"
            f" WHERE held.{column} IS NOT NULL AND games.channel_id > 0"
        )
        for row, preset in connection.execute(listing).fetchall():
            [(text,)] = connection.execute(f"SELECT {column} FROM {table} WHERE rowid = ?", (row,))
            cell = json.loads(text)
            for kind, value in find(cell):
                change(preset, kind, value)
            if cell != json.loads(text):
                written = json.dumps(cell, separators=(",", ":"), ensure_ascii=False)
                connection.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (written, row))
