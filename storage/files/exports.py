"""A whole game as one file: its rows, under the version of the tables that they came from.

It names no Discord user, server, channel or message. An older file is brought up to date by the database's own
migrations.
"""

import gzip
import json
import sqlite3
import zlib
from base64 import b64decode
from collections.abc import Mapping, Sequence
from contextlib import closing
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from rules.core import limits, roster
from rules.core.game import AnyGame
from rules.core.refusal import Refusal
from rules.core.report import Report
from rules.core.text import name_key
from storage import armoury, games
from storage.database import Statement
from storage.files import pictures
from storage.files.uploads import json_of
from storage.games import StoredGame
from storage.migrate import migrations

FORMAT = "enfilade-game"
_EXPORT_AGAIN = "Upload the file that /game export gave, unchanged."
_TABLES = ("games", "people", "characters", "prompts", "armoury", "pictures", "log")
_LEFT_BEHIND = ("game_id", "server_id", "channel_id", "user_id", "interaction_id", "is_gm", "acting_as")
_STAND_INS = {"game_id": 1, "server_id": 1, "channel_id": 1, "is_gm": 0}
_PACKED_FROM = 2 * limits.MEGABYTE
_ROWS = TypeAdapter(dict[str, list[dict[str, int | str | None]]], config={"defer_build": True})


class Export(NamedTuple):
    stored: StoredGame
    others: Mapping[str, Sequence[sqlite3.Row]]
    """The rows that are not loaded with a game, by table."""

    def restoring(self, game_id: int) -> list[Statement]:
        return [
            Statement(
                f"INSERT INTO {table} VALUES (?{', ?' * (len(rows[0]) - 1)})", [(game_id, *row[1:]) for row in rows]
            )
            for table, rows in self.others.items()
            if rows
        ]


def written(database: Path, game_id: int) -> tuple[str, bytes]:
    """A file's name and contents. It reads on a connection of its own, so that other games are not kept waiting."""
    with closing(sqlite3.connect(database)) as connection:
        connection.row_factory = sqlite3.Row
        connection.execute("BEGIN")
        tables = {
            table: [
                {column: value for column, value in dict(row).items() if column not in _LEFT_BEHIND}
                for row in connection.execute(f"SELECT * FROM {table} WHERE {_owner(table)} = ?", (game_id,))
            ]
            for table in _TABLES
        }
    tables["games"] = [row | {"id": 1} for row in tables["games"]]
    data = json.dumps({"format": FORMAT, "version": len(migrations()), "tables": tables}, indent=0).encode()
    name, packed = ("game.json", data) if len(data) < _PACKED_FROM else ("game.json.gz", gzip.compress(data, 6))
    if len(data) > limits.UNPACKED.most * limits.MEGABYTE or len(packed) > limits.UPLOAD.most * limits.MEGABYTE:
        raise Refusal(
            f"This game is past the limit of {limits.UPLOAD.most} MB in a file, or {limits.UNPACKED.most} MB unpacked."
            " Its host can copy it with “enfilade backup”.",
            "/sheet export",
        )
    return name, packed


def _owner(table: str) -> str:
    return "id" if table == "games" else "game_id"


def read(data: bytes) -> Export:
    whole = json_of(_unpacked(data), _EXPORT_AGAIN)
    version = whole.get("version")
    if whole.get("format") != FORMAT or not isinstance(version, int) or version < 1:
        raise Refusal(f"That file is not an exported game. {_EXPORT_AGAIN} For characters:", "/sheet import")
    if version > len(migrations()):
        raise Refusal("That game was exported by a newer Enfilade. Ask this bot’s host to upgrade it.")
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.row_factory = sqlite3.Row
            _rebuild(connection, version, _ROWS.validate_python(whole["tables"]))
            return _checked(connection)
    except (sqlite3.Error, ValueError, LookupError, TypeError, OverflowError) as error:
        raise Refusal(f"That export is damaged. {_EXPORT_AGAIN}") from error


def _unpacked(data: bytes) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        # Measured before it is kept, so that a small file cannot fill the memory.
        with gzip.open(BytesIO(data)) as file:
            limits.UNPACKED.check(file.seek(limits.UNPACKED.most * limits.MEGABYTE + 1) / limits.MEGABYTE)
        return gzip.decompress(data)
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal(f"That file is cut short or damaged. {_EXPORT_AGAIN}") from error


def _rebuild(
    connection: sqlite3.Connection, version: int, tables: Mapping[str, Sequence[Mapping[str, object]]]
) -> None:
    """The names in the SQL are the schema's, never the file's."""
    scripts = migrations()
    connection.executescript(";".join(scripts[:version]))
    for table in _TABLES:
        if columns := [name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", (table,))]:
            connection.executemany(
                f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})",
                (
                    [_STAND_INS.get(column) if column in _LEFT_BEHIND else row[column] for column in columns]
                    for row in tables[table]
                ),
            )
    connection.executescript(";".join(scripts[version:]))


def _checked(connection: sqlite3.Connection) -> Export:
    """Everything is read once as the bot will read it, so that nothing is stored which could not be loaded."""
    [row] = connection.execute(games.LOAD, games.finding(channel_id=1))
    stored = games.from_row(row)
    others = {table: connection.execute(f"SELECT * FROM {table} ORDER BY 2").fetchall() for table in _TABLES[-3:]}
    _require_whole(stored.game, {person.seat for person in stored.people})
    if stored.schedule:
        stored.schedule.check()
    limits.ARMOURY.check(len(others["armoury"]))
    for item in others["armoury"]:
        limits.NAME.check(len(item["name"]))
        if not armoury.modes_in(stored, item["modes"]):
            raise ValueError("a weapon has no modes")
    for picture in others["pictures"]:
        pictures.as_jpeg(b64decode(picture["jpeg"]))
    for number, entry in enumerate(others["log"], 1):
        Report.model_validate_json(entry["report"])
        datetime.fromisoformat(entry["at"]).astimezone(UTC)
        stored.system.patch.model_validate_json(entry["earlier"] or "{}")
        if entry["entry"] != number or not all(isinstance(entry[each], int | None) for each in ("seat", "undone_by")):
            raise ValueError("the log is out of order")
    return Export(stored, others)


def _require_whole(game: AnyGame, seats: set[int]) -> None:
    limits.CHARACTERS.check(len(game.characters))
    for character in game.characters:
        roster.tidy(character.name)
        limits.WEAPONS.check(len(character.sheet.weapons))
    fight, present = game.fight, {each.id for each in game.characters}
    named = {*fight.up, *(each for wave in fight.waves for each in wave), *(each.character for each in game.prompts)}
    given = [*present, *(each.ask.ticket for each in game.prompts), *(each.id for each in game.prompts)]
    squares = [*(each.square for each in game.characters), *(each.square for each in game.board.lamps)]
    if not (
        named <= present
        and {each.player for each in game.characters} <= {*seats, None}
        and len({name_key(each.name) for each in game.characters}) == len(present) == len(game.characters)
        and all(0 < number <= game.last_id < 2**31 for number in given)
        and all(0 < seat <= limits.NUMBER.most for seat in seats)
        and all(map(game.board.holds, filter(None, squares)))
        and 0 < fight.period < 2**31
    ):
        raise ValueError("it refers to what it does not have")
