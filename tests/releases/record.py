"""Writes the newest storage version's folder, from the `games.txt` in it or else the one of the version before."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.offline.server import Server
from storage.migrate import migrations
from tests.conftest import Stage
from tests.releases import stored

HERE = Path(__file__).parent
RELEASED = 5
"""The newest version that has been released. Its folder, and those before it, never change."""


async def _play(script, database):
    """Returns the first game that the script exports."""
    exports = []
    async with Server.open(database, seed=1) as server:
        for line in script.splitlines():
            for message in await Stage(server).play(line) or ():
                exports += [
                    await asyncio.to_thread(Path(file).read_bytes) for file in message.files if file.endswith(".json")
                ]
    return exports[0]


def record():
    version, migration = len(migrations()), migrations()[-1]
    if version <= RELEASED:
        raise SystemExit(f"Version {version} is released. Add a migration first.")
    folder = HERE / str(version)
    if not folder.exists():
        folder.mkdir()
        shutil.copy(HERE / str(version - 1) / "games.txt", folder)
    shutil.copy(migration, folder / f"migration{migration.suffix}")
    (folder / "schema.txt").write_text(stored.schema(), "utf-8")
    with TemporaryDirectory() as scratch:
        played = Path(scratch) / "games.db"
        (folder / "game.json").write_bytes(asyncio.run(_play((folder / "games.txt").read_text("utf-8"), played)))
        (folder / "games.db").unlink(missing_ok=True)
        with closing(sqlite3.connect(played)) as connection:
            connection.execute("VACUUM INTO ?", (str(folder / "games.db"),))


if __name__ == "__main__":
    record()
