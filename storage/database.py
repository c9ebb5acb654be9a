"""The SQLite file: its connections, and the one way to write to it."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, closing, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Self, TypeAlias, TypeVar

import aiosqlite

from storage.migrate import UnusableDatabase, migrate

Parameters: TypeAlias = Sequence[object] | Mapping[str, object]
_Item = TypeVar("_Item")

BUSY_SECONDS = 30
_SCRUB_WAITS_MS = 50
_PART_BYTES, _ROW_BYTES = 2**20, 500
_BATCH_BYTES, _NUMBER_BYTES = 2**17, 8


class Statement(NamedTuple):
    """SQL to run once for each row of parameters."""

    sql: str
    rows: Sequence[Parameters]


class Abandoned(Exception):
    """The write was no longer wanted when its turn came, and nothing was written."""


def lock_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-lock")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps a second bot off the file, with a lock that the operating system drops if this one dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(lock_of(path), timeout=0)) as claim:
        try:
            claim.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise UnusableDatabase(f"Another Enfilade is using {path}: stop that one first.") from error
        yield


def _in_parts(items: Iterable[_Item], size: Callable[[_Item], int], most: int) -> Iterator[list[_Item]]:
    """Splits items into lists. Each list ends with the item that takes its total size past `most`."""
    part, room = [], most
    for item in items:
        part.append(item)
        room -= size(item)
        if room < 0:
            yield part
            part, room = [], most
    if part:
        yield part


def in_batches(cursor: sqlite3.Cursor) -> Iterator[sqlite3.Row]:
    """A cursor's rows, fetched a batch at a time so that other threads can run.

    sqlite3 releases Python's lock at each row and takes it straight back. If that happens between short pieces of work,
    a waiting thread never gets its turn.
    """
    return chain.from_iterable(_in_parts(cursor, size_of, _BATCH_BYTES))


def size_of(row: Iterable[object]) -> int:
    return sum(len(value) if isinstance(value, str) else _NUMBER_BYTES for value in row)


class _Connection(aiosqlite.Connection):
    async def transact(self, statements: Sequence[Statement], wanted: Callable[[], bool]) -> None:
        """Runs a whole transaction in one call on the connection's thread, so no other write can come in the middle."""

        def whole() -> None:
            with self._conn as connection:
                connection.execute("BEGIN IMMEDIATE")
                for sql, rows in statements:
                    if rows:
                        connection.executemany(sql, rows)
                if not wanted():
                    raise Abandoned

        await self._execute(whole)  # type: ignore[no-untyped-call]


class Database:
    _writer: _Connection
    _unsynced_writer: _Connection
    _reader: _Connection

    def __init__(self, path: Path) -> None:
        self.path = path
        self._opened = AsyncExitStack()
        self._writing = asyncio.Lock()
        self._idle_readers: list[sqlite3.Connection] = []
        self.needs_scrub = True
        """Whether the write-ahead log may still hold deleted data, from this run or the last."""

    async def __aenter__(self) -> Self:
        try:
            async with AsyncExitStack() as opening:
                opening.enter_context(locked(self.path))
                migrate(self.path)
                opening.callback(self._close_readers)
                self._writer = await self._connect(opening, "synchronous = FULL")
                self._unsynced_writer = await self._connect(opening, "synchronous = NORMAL")
                self._reader = await self._connect(opening, "query_only = ON")
                self._opened = opening.pop_all()
        except (sqlite3.Error, OSError) as error:
            raise UnusableDatabase(f"{self.path} cannot be opened as a database: {error}.") from error
        return self

    async def __aexit__(self, *_: object) -> None:
        async with self._writing:
            await self._opened.aclose()

    async def _connect(self, opening: AsyncExitStack, pragma: str) -> _Connection:
        connection = _Connection(partial(sqlite3.connect, self.path, isolation_level=None, timeout=BUSY_SECONDS), 64)
        await opening.enter_async_context(connection)
        connection.row_factory = sqlite3.Row
        await connection.executescript(f"PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA {pragma}")
        return connection

    async def read(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        return list(await self._reader.execute_fetchall(sql, parameters))

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """Lends a worker thread a read-only connection, on which every query sees the same moment."""
        try:
            connection = self._idle_readers.pop()
        except IndexError:
            connection = sqlite3.connect(self.path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
            connection.row_factory = sqlite3.Row
            connection.execute("PRAGMA query_only = ON")
        try:
            connection.execute("BEGIN")
            yield connection
        finally:
            connection.rollback()
            self._idle_readers.append(connection)

    def rows(self, sql: str, parameters: Parameters = ()) -> Iterator[sqlite3.Row]:
        """A query's rows, for a worker thread. They are fetched a batch at a time, as they are needed."""
        with self.snapshot() as connection, closing(connection.execute(sql, parameters)) as cursor:
            yield from in_batches(cursor)

    def _close_readers(self) -> None:
        while self._idle_readers:
            self._idle_readers.pop().close()

    async def commit(self, statements: Sequence[Statement], wanted: Callable[[], bool] = lambda: True) -> None:
        """Writes all the statements durably, or none of them. Cancelling the caller cannot leave them half done."""
        await asyncio.shield(self._commit(statements, wanted))

    async def _commit(self, statements: Sequence[Statement], wanted: Callable[[], bool]) -> None:
        async with self._writing:
            await self._writer.transact(statements, wanted)

    async def commit_in_parts(self, sql: str, rows: Iterable[tuple[Parameters, int]]) -> None:
        """Runs `sql` for each row, in transactions of about a megabyte. Each row comes with its size in bytes.

        Other writes can come between the transactions, so this is only for rows that no game is using.
        """
        for part in _in_parts(rows, lambda sized: _ROW_BYTES + sized[1], _PART_BYTES):
            await self.commit([Statement(sql, [row for row, _ in part])])

    async def write_unsynced(self, sql: str, parameters: Parameters) -> None:
        """One write that does not wait for the disk. It outlives a crash, but perhaps not a power cut."""
        async with self._writing:
            await self._unsynced_writer.execute(sql, parameters)

    async def scrub(self) -> None:
        """Empties the write-ahead log. If a backup is reading it, this gives up and leaves `needs_scrub` set."""
        async with self._writing:
            await self._writer.execute(f"PRAGMA busy_timeout = {_SCRUB_WAITS_MS}")
            try:
                [(was_busy, *_)] = await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await self._writer.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
            self.needs_scrub = bool(was_busy)

    async def note(self, name: str) -> str | None:
        rows = await self.read("SELECT value FROM notes WHERE name = ?", (name,))
        return str(rows[0]["value"]) if rows else None

    async def keep_note(self, name: str, value: str) -> None:
        await self.write_unsynced("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, value))
