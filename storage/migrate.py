"""Bringing a database up to date. One version number covers the tables and the JSON in them."""

import sqlite3
from contextlib import closing
from importlib import resources
from pathlib import Path

_APPLICATION_ID = int.from_bytes(b"Enfl", "big")


class UnusableDatabase(Exception):
    """Its message is one sentence for the person who hosts the bot."""


def migrations() -> list[str]:
    files = resources.files("storage").joinpath("migrations").iterdir()
    return [file.read_text("utf-8") for file in sorted(files, key=lambda file: file.name)]


def version_of(connection: sqlite3.Connection, name: str) -> int:
    """Refuses a file that is not ours to change."""
    [(version, application, tables)] = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    )
    if tables and application != _APPLICATION_ID:
        raise UnusableDatabase(f"{name} is another program's database: choose a different file.")
    if version > len(migrations()):
        raise UnusableDatabase(f"{name} was written by a newer Enfilade: upgrade this one to open it.")
    return int(version)


def migrate(path: Path) -> None:
    """Runs each missing migration in a transaction of its own."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = version_of(connection, str(path))
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        for number, script in enumerate(migrations()[version:], version + 1):
            stamp = f"PRAGMA user_version = {number}; PRAGMA application_id = {_APPLICATION_ID};"
            connection.executescript(f"BEGIN IMMEDIATE; {script}; {stamp} COMMIT;")
