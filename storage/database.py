"""The SQLite file: its connections, and the one way to write to it."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self, TypeAlias

import aiosqlite

from storage.migrate import UnusableDatabase, migrate

Parameters: TypeAlias = Sequence[object] | Mapping[str, object]

BUSY_SECONDS = 30


class Statement(NamedTuple):
    """SQL to run once for each row of parameters."""

    sql: str
    rows: Sequence[Parameters]


class Abandoned(Exception):
    """The write was no longer wanted when its turn came, and nothing was written."""


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Keeps a second bot off the file, with a lock that the operating system drops if this one dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(f"{path.resolve()}-lock", timeout=0)) as claim:
        try:
            claim.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise UnusableDatabase(f"Another Enfilade is using {path}: stop that one first.") from error
        yield


class _Connection(aiosqlite.Connection):
    async def transact(self, statements: Sequence[Statement], wanted: Callable[[], bool]) -> None:
        """In one trip to the connection's thread, so that no other game's write can come in the middle of it."""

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
    _jotter: _Connection
    _reader: _Connection

    def __init__(self, path: Path) -> None:
        self.path = path
        self._opened = AsyncExitStack()
        self._writing = asyncio.Lock()

    async def __aenter__(self) -> Self:
        try:
            async with AsyncExitStack() as opening:
                opening.enter_context(claimed(self.path))
                migrate(self.path)
                self._writer = await self._connect(opening, "synchronous = FULL")
                self._jotter = await self._connect(opening, "synchronous = NORMAL")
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

    async def commit(self, statements: Sequence[Statement], wanted: Callable[[], bool] = lambda: True) -> None:
        """Writes all of it durably, or none of it. Cancelling the caller cannot leave it half done."""
        await asyncio.shield(self._commit(statements, wanted))

    async def _commit(self, statements: Sequence[Statement], wanted: Callable[[], bool]) -> None:
        async with self._writing:
            await self._writer.transact(statements, wanted)

    async def jot(self, sql: str, parameters: Parameters) -> None:
        """One write that does not wait for the disk. It outlives a crash, but perhaps not a power cut."""
        async with self._writing:
            await self._jotter.execute(sql, parameters)

    async def scrub(self) -> None:
        """Empties the write-ahead log, which still holds what has been deleted."""
        async with self._writing:
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def note(self, name: str) -> str | None:
        rows = await self.read("SELECT value FROM notes WHERE name = ?", (name,))
        return str(rows[0]["value"]) if rows else None

    async def keep_note(self, name: str, value: str) -> None:
        await self.jot("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, value))
