"""Writing a game's export, without its oldest log if it would not fit in a file."""

import gzip
import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from io import BytesIO
from typing import NamedTuple, TypeAlias

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from storage import log
from storage.database import Database
from storage.exports import FIRST_ENTRY, FORMAT, LEFT_BEHIND, TABLES
from storage.games import StoredGame
from storage.migrate import migrations

_Row: TypeAlias = dict[str, object]

_PACKED_FROM = 2 * limits.MEGABYTE
_KEPT_FREE = limits.MEGABYTE // 4
"""Room left for the end of the file, and for what gzip has buffered but not yet written."""
_LOG = f"SELECT entry, at, seat, report, earlier, {log.UNDONE_BY} AS undone_by FROM log WHERE game_id = ?"


class Export(NamedTuple):
    name: str
    data: bytes
    first_entry: int
    """The number of the oldest log entry in the file."""


class _TooLarge(Exception):
    pass


class _File:
    """JSON that is packed as it is written."""

    def __init__(self) -> None:
        self._packed = BytesIO()
        self._packer = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=6)

    def has_room_for(self, size: int) -> bool:
        """Whether `size` more bytes would fit in the file, even if they did not compress at all."""
        room = limits.UPLOAD.most * limits.MEGABYTE - self._packed.tell()
        return size <= min(room, limits.UNPACKED.most * limits.MEGABYTE - self._packer.tell())

    def write(self, text: str) -> None:
        self._packer.write(text.encode())
        if not self.has_room_for(0):
            raise _TooLarge

    def write_table(self, name: str, rows: Iterable[_Row]) -> None:
        self.write(f'{"" if name == TABLES[0] else ","}\n"{name}":[')
        for nth, row in enumerate(rows):
            self.write(f"{',' if nth else ''}\n{_text(row)}")
        self.write("]")

    def finish(self, first_entry: int) -> Export:
        self.write(f'}},\n"{FIRST_ENTRY}":{first_entry}}}' if first_entry > 1 else "}}")
        size = self._packer.tell()
        self._packer.close()
        packed = self._packed.getvalue()
        if len(packed) > limits.UPLOAD.most * limits.MEGABYTE:
            raise _TooLarge
        if size < _PACKED_FROM:
            return Export("game.json", gzip.decompress(packed), first_entry)
        return Export("game.json.gz", packed, first_entry)


def _text(row: _Row) -> str:
    return json.dumps(row, separators=(",", ":"))


def written(database: Database, stored: StoredGame) -> Export:
    with database.snapshot() as connection:
        if not connection.execute("SELECT 1 FROM games WHERE id = ? AND channel_id > 0", (stored.id,)).fetchall():
            raise Refusal("That game has just been deleted.")
        for write in (_whole, _with_newest_log):
            try:
                return write(_Source(connection, stored.id))
            except _TooLarge:
                continue
    raise Refusal(
        f"Even without its log, this game is past the limit of {limits.UPLOAD.most} MB in a file, or"
        f" {limits.UNPACKED.most} MB unpacked. Its host can copy it with “enfilade backup”.",
        "/sheet export",
    )


class _Source(NamedTuple):
    connection: sqlite3.Connection
    game_id: int

    def rows(self, sql: str, *parameters: object) -> Iterator[_Row]:
        with closing(self.connection.execute(sql, (self.game_id, *parameters))) as cursor:
            for row in cursor:
                yield {column: value for column, value in dict(row).items() if column not in LEFT_BEHIND}

    def table(self, name: str) -> Iterator[_Row]:
        if name == "games":
            return (row | {"id": 1} for row in self.rows("SELECT * FROM games WHERE id = ?"))
        return self.rows(f"SELECT * FROM {name} WHERE game_id = ?")

    def number(self, sql: str, *parameters: object) -> int:
        row = self.connection.execute(sql, (self.game_id, *parameters)).fetchone()
        return int(row[0] or 0) if row else 0


def _start_file(source: _Source) -> _File:
    """A new export file, with every table written but the pictures and the log."""
    file = _File()
    file.write(f'{{"format":"{FORMAT}","version":{len(migrations())},"tables":{{')
    for name in TABLES[:-2]:
        file.write_table(name, source.table(name))
    return file


def _whole(source: _Source) -> Export:
    file = _start_file(source)
    file.write_table("pictures", source.table("pictures"))
    file.write_table("log", source.rows(f"{_LOG} ORDER BY entry"))
    return file.finish(source.number("SELECT min(entry) FROM log WHERE game_id = ?"))


def _with_newest_log(source: _Source) -> Export:
    """An export with as many of the newest log entries as fit.

    Its only pictures are the map's background and those that undoing these entries would bring back.
    """
    file, first_entry = _start_file(source), source.number("SELECT max(entry) + 1 FROM log WHERE game_id = ?")

    def with_size(background: int) -> dict[int, int]:
        return {background: source.number("SELECT length(jpeg) FROM pictures WHERE game_id = ? AND id = ?", background)}

    needed = with_size(source.number("SELECT json_extract(board, '$.background') FROM games WHERE id = ?"))

    def newest() -> Iterator[_Row]:
        nonlocal first_entry
        background = "SELECT json_extract(earlier, '$.board.background') FROM log WHERE game_id = ? AND entry = ?"
        for row in source.rows(f"{_LOG} ORDER BY entry DESC"):
            its_own = with_size(source.number(background, row["entry"]))
            if not file.has_room_for(len(_text(row)) + sum((needed | its_own).values()) + _KEPT_FREE):
                return
            needed.update(its_own)
            first_entry -= 1
            yield row

    file.write_table("log", newest())
    file.write_table("pictures", (row for row in source.table("pictures") if row["id"] in needed))
    return file.finish(first_entry)
