"""Rebuilding an export in a scratch database, checking it there, and copying it into the real one."""

import sqlite3
from base64 import b64decode
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby
from threading import Lock
from typing import Self

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.commands.consistency import check_playable, check_prompt, check_stages
from storage import armoury, games, log, migrate, patches
from storage.database import Database, in_batches, size_of
from storage.exports import FIRST_ENTRY, FORMAT, LEFT_BEHIND, TABLES
from storage.exports.scanning import EXPORT_AGAIN, Row, scan
from storage.files import pictures
from storage.games import StoredGame
from storage.json_size import JsonSize
from storage.migrate import migrations

_NOT_JSON = """
    SELECT 1 FROM log WHERE NOT json_valid(report) OR NOT json_valid(ifnull(earlier, '{}')) OR earlier NOT LIKE '{%'
"""
_DAMAGE = (
    sqlite3.IntegrityError, sqlite3.DataError, ValueError, LookupError, TypeError, AttributeError, OverflowError,
    RecursionError,
)  # fmt: skip
"""What a value of the wrong shape can raise, in a migration or in a check."""
_PATCH_PARTS = f"SELECT entry, {patches.PART} FROM log, {patches.PARTS}"
_PLACEHOLDERS = {"game_id": 1, "server_id": 1, "channel_id": 1, "is_gm": 0}
_NOT_LOADED = ("armoury", "pictures", "log")
"""The tables that `games.insert_game` does not write."""


class Imported:
    """An export that has been read and found sound. Its scratch database lasts as long as the `with` block."""

    stored: StoredGame

    def __init__(self) -> None:
        # With no name, SQLite keeps it in a file that only this connection can reach, and that a crash cannot leave.
        self._scratch = sqlite3.connect("", check_same_thread=False)
        self._scratch.row_factory = sqlite3.Row
        self._in_use = Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Closes the scratch database. If a cancelled command's worker is still reading, it closes when collected."""
        if self._in_use.acquire(blocking=False):
            self._scratch.close()
            self._in_use.release()

    def read(self, data: bytes) -> None:
        try:
            with self._in_use:
                first_entry = _rebuild(self._scratch, data)
                self.stored = _checked_game(self._scratch, first_entry)
                _check_armoury_and_pictures(self._scratch, self.stored)
                _check_log(self._scratch, self.stored, first_entry)
        except _DAMAGE as error:
            raise Refusal(f"That export is damaged. {EXPORT_AGAIN}") from error

    async def copy_into(self, database: Database, game_id: int) -> None:
        """Copies the export's armoury, pictures and log into the real database, under a game in no channel yet."""
        await database.commit([games.reserve_game(game_id)])
        for table in _NOT_LOADED:
            cursor = self._scratch.execute(f"SELECT * FROM {table} ORDER BY game_id, 2")
            inserting = f"INSERT INTO {table} VALUES ({', '.join('?' * len(cursor.description))})"
            await database.commit_in_parts(inserting, (((game_id, *row[1:]), size_of(row)) for row in cursor))


def _rebuild(scratch: sqlite3.Connection, data: bytes) -> int:
    """Loads an export into the scratch database and migrates it. Returns the number of its first log entry.

    The file is scanned twice, since its version may come after its rows.
    """
    header = scan(data, lambda table, row: table in TABLES and len(row) > 0).header
    version = header.get("version")
    if header.get("format") != FORMAT or not isinstance(version, int) or version < 1:
        raise Refusal(f"That file is not an exported game. {EXPORT_AGAIN} For characters:", "/sheet import")
    if version > len(migrations()):
        raise Refusal("That game was exported by a newer Enfilade. Ask this bot’s host to upgrade it.")
    migrate.run(scratch, migrations()[:version])
    scanned = scan(data, _inserter(scratch))
    if not (scanned.is_regular and scanned.tables >= {*TABLES}):
        raise ValueError("it is not laid out as an export")
    _check_sizes(scratch)  # First, since a migration parses what it changes.
    migrate.run(scratch, migrations()[version:])
    return int(str(header.get(FIRST_ENTRY, 1)))


def _inserter(scratch: sqlite3.Connection) -> Callable[[str, Row], bool]:
    """A function that inserts one of the file's rows. Column names in the SQL come from the schema, never the file."""
    listing = "SELECT name FROM pragma_table_info(?)"
    columns = {table: [name for (name,) in scratch.execute(listing, (table,))] for table in TABLES}

    def insert(table: str, row: Row) -> bool:
        names = columns[table]
        values = [_PLACEHOLDERS.get(name) if name in LEFT_BEHIND else row[name] for name in names]
        if not all(isinstance(value, int | str | None) for value in values):
            raise ValueError("a value is of no column's type")
        scratch.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(names))})", values)
        return True

    return insert


def _check_sizes(scratch: sqlite3.Connection) -> None:
    for table, limit in {
        "characters": limits.CHARACTERS,
        "people": limits.GAME_RECORDS,
        "armoury": limits.ARMOURY,
    }.items():
        limit.check(scratch.execute(f"SELECT count(*) FROM {table}").fetchone()[0])
    size = JsonSize()
    loaded = (
        "SELECT settings || fight || board || ifnull(schedule, '') FROM games UNION ALL SELECT data FROM characters"
    )
    for (text,) in scratch.execute(f"{loaded} UNION ALL SELECT data FROM prompts"):
        size.add(text)
    for (modes,) in scratch.execute("SELECT modes FROM armoury"):
        JsonSize().add(modes)
    commas = "length({0}) - length(replace({0}, ',', ''))".format
    [(most_values,)] = scratch.execute(f"SELECT max(max({commas('report')}, ifnull({commas('earlier')}, 0))) FROM log")
    limits.ENTRY_VALUES.check(most_values or 0)
    if scratch.execute(_NOT_JSON).fetchone():
        raise ValueError("an entry is not JSON")
    for _, parts in groupby(in_batches(scratch.execute(_PATCH_PARTS)), key=lambda row: row["entry"]):
        size = JsonSize()
        for *_, part in parts:
            size.add(part or "")


def _checked_game(scratch: sqlite3.Connection, first_entry: int) -> StoredGame:
    """Everything is read once as the bot will read it, so that nothing is stored which could not be loaded."""
    stored = games.load_from(scratch, channel_id=1)
    if stored is None or not 0 < first_entry < 2**31:
        raise ValueError("it has no game")
    check_playable(stored.system, stored.game, {person.seat for person in stored.people})
    if stored.schedule:
        stored.schedule.check()
    entries = max(stored.entries, first_entry - 1)
    return replace(stored, entries=entries, summarised=max(0, min(stored.summarised, entries)))


def _check_armoury_and_pictures(scratch: sqlite3.Connection, stored: StoredGame) -> None:
    for name, modes in scratch.execute("SELECT name, modes FROM armoury"):
        limits.NAME.check(len(name))
        if not (weapons := armoury.modes_in(stored, modes)):
            raise ValueError("a weapon has no modes")
        limits.WEAPONS.check(len(weapons))
    for (jpeg,) in scratch.execute("SELECT jpeg FROM pictures"):
        pictures.check_stored(b64decode(jpeg))


def _check_log(scratch: sqlite3.Connection, stored: StoredGame, first_entry: int) -> None:
    rows = scratch.execute(f"SELECT entry, at, seat, undone_by, {log.REPORT} FROM log ORDER BY entry")
    for expected, (number, at, seat, undone_by, report) in enumerate(in_batches(rows), first_entry):
        JsonSize().add(report)
        log.read_report(report)
        datetime.fromisoformat(at).astimezone(UTC)
        if number != expected or not (isinstance(seat, int | None) and isinstance(undone_by, int | None)):
            raise ValueError("the log is out of order")
    for _, field, key, part in in_batches(scratch.execute(_PATCH_PARTS)):
        patch = patches.read_part(stored.system, field, key, part)
        for prompt in filter(None, patch.prompts.values()):
            check_prompt(stored.system, prompt)
        if patch.fight:
            check_stages(stored.system, patch.fight)
