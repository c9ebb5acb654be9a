"""The bot's process, as a test sees it."""

import asyncio
import os
import signal
import sys
from pathlib import Path

from tests.stand_in.api import TOKEN

PATIENCE_SECONDS = 120
"""After which something is taken to have hung."""


class Process:
    def __init__(self, process):
        self._process = process
        self._skipping = asyncio.Lock()
        self.log = ""
        self._logging = asyncio.create_task(self._read_log())

    @classmethod
    async def start(cls, arguments, folder, **settings):
        """With Python's arguments. Its games are kept in the folder."""
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "DISCORD_TOKEN": TOKEN}
        environment |= {"ENFILADE_DATABASE": str(Path(folder, "games.db")), **settings}
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], asyncio.subprocess.PIPE)
        return cls(
            await asyncio.create_subprocess_exec(sys.executable, *arguments, env=environment, cwd=folder, **pipes)
        )

    @property
    def pid(self):
        return self._process.pid

    @property
    def is_running(self):
        return not self._logging.done()

    async def _read_log(self):
        async for line in self._process.stderr:
            self.log += line.decode()

    async def skip(self, seconds):
        async with self._skipping:
            self._process.stdin.write(b"%f\n" % seconds)
            await asyncio.wait_for(self._process.stdout.readline(), PATIENCE_SECONDS)

    async def stop(self, by=signal.SIGTERM):
        if self._process.returncode is None:
            self._process.send_signal(by)
        return await self.ended()

    async def ended(self):
        """Its exit status, once its pipes have closed. A process that it started may hold them a moment longer."""
        async with asyncio.timeout(PATIENCE_SECONDS), self._skipping:
            await self._logging
            await self._process.stdout.read()
            return await self._process.wait()
