"""A game's armoury: weapons by name, each with its modes and no owner."""

import json
from collections.abc import Mapping, Sequence

from rules.core.model.characters import Weapon
from storage.database import Database, Statement
from storage.games import StoredGame
from storage.patches import as_json


def insert_items(stored: StoredGame, items: Mapping[str, Sequence[Weapon]]) -> Statement:
    rows = [(stored.id, name, f"[{','.join(map(as_json, modes))}]") for name, modes in items.items()]
    return Statement("INSERT OR REPLACE INTO armoury VALUES (?, ?, ?)", rows)


def names(database: Database, stored: StoredGame) -> list[str]:
    rows = database.rows("SELECT name FROM armoury WHERE game_id = ? ORDER BY name", (stored.id,))
    return [name for (name,) in rows]


def modes(database: Database, stored: StoredGame, name: str) -> list[Weapon]:
    [(data,)] = database.rows("SELECT modes FROM armoury WHERE game_id = ? AND name = ?", (stored.id, name))
    return modes_in(stored, data)


def modes_in(stored: StoredGame, data: str) -> list[Weapon]:
    return [stored.system.weapon.model_validate(mode) for mode in json.loads(data)]
