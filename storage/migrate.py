"""Bringing a database up to date. One version number covers the tables and the JSON in them."""

from importlib import resources

import aiosqlite

_APPLICATION_ID = int.from_bytes(b"Enfl", "big")


class UnusableDatabase(Exception):
    """Its message is one sentence for the person who hosts the bot."""


def migrations() -> list[str]:
    files = resources.files("storage").joinpath("migrations").iterdir()
    return [file.read_text("utf-8") for file in sorted(files, key=lambda file: file.name)]


async def migrate(connection: aiosqlite.Connection, name: str) -> None:
    """Runs each missing migration in a transaction of its own. A file that is not ours to change is untouched."""
    [(version, application, tables)] = await connection.execute_fetchall(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    )
    scripts = migrations()
    if tables and application != _APPLICATION_ID:
        raise UnusableDatabase(f"{name} is another program's database: choose a different file.")
    if version > len(scripts):
        raise UnusableDatabase(f"{name} was written by a newer Enfilade: upgrade this one to open it.")
    await connection.execute_fetchall("PRAGMA journal_mode = WAL")
    for number, script in enumerate(scripts[version:], version + 1):
        stamp = f"PRAGMA user_version = {number}; PRAGMA application_id = {_APPLICATION_ID};"
        await connection.executescript(f"BEGIN IMMEDIATE; {script}; {stamp} COMMIT;")
