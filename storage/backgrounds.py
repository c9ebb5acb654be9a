"""The pictures under a game's maps."""

from base64 import b64decode, b64encode

from storage.database import Database, Statement
from storage.games import StoredGame


def insert_background(stored: StoredGame, number: int, jpeg: bytes) -> Statement:
    return Statement("INSERT INTO pictures VALUES (?, ?, ?)", [(stored.id, number, b64encode(jpeg).decode())])


def load(database: Database, stored: StoredGame, number: int) -> bytes | None:
    rows = list(database.rows("SELECT jpeg FROM pictures WHERE game_id = ? AND id = ?", (stored.id, number)))
    return b64decode(rows[0][0]) if rows else None
