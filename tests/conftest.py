import gc
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from hypothesis import settings

from bot.cards.live_status import FOOTER
from bot.offline import running, script
from bot.offline.server import Server
from tests.thoroughness import cases

pytest.register_assert_rewrite("tests.conformance")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=cases(quick=60, thorough=150), database=None
)
settings.load_profile("seeded")

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each of many subprocesses would compile the whole bot.

ROOT = Path(__file__).parent.parent
ENFILADE = [sys.executable, "-m", "bot"]
THIS_CHECKOUT = os.environ | {"PYTHONPATH": str(ROOT)}
"""The environment for a subprocess, which would otherwise import whichever Enfilade is installed."""

ALLEY = """
    gm> /game start system:gurps
    gm> /sheet add name:Ann player:@ann stats:"ST 11, DX 12, HT 11, HP 11, Dodge 9, DR 2, torso DR 12, Stealth 12"
    gm> /sheet add name:Bob player:@bob stats:"HP 40, Dodge 9"
    gm> /sheet add name:Thug stats:"HP 12, HT 10, Dodge 8, torso DR 4, SM 0"
    gm> /sheet weapon of:Ann name:M4 stats:"skill 13, 4d+2 pi, Acc 4, RoF 15, shots 30+1(3), Bulk -4, Rcl 2"
    gm> /sheet weapon of:"Bob, Thug" name:Pistol stats:"skill 12, 1d pi, Acc 2, RoF 3"
"""


def pytest_collection_finish():
    """As the bot does, this spares the collector from looking through all that has been imported."""
    gc.freeze()
    gc.set_threshold(10_000)


class Stage:
    """The real bot on the simulated server, with real SQLite. Any logged error fails the line that caused it."""

    def __init__(self, server):
        self.server = server

    async def play(self, lines):
        """Returns what the last line showed, but for the live status."""
        shown = []
        for line in script.parse(lines):
            shown = await running.run(self.server, line, Path())
            running.check(self.server, line)
        return [message for message in shown or () if FOOTER not in message.text.rpartition("\n")[2]]

    async def public(self, lines):
        new = [message for message in await self.play(lines) if not message.edited]
        assert new
        assert all(message.to is None for message in new), new[0].text
        return "\n".join(message.text for message in new)

    async def private(self, lines):
        shown = await self.play(lines)
        assert shown
        assert all(message.to for message in shown), shown[0].text
        return "\n".join(message.text for message in shown)

    async def refused(self, line):
        """The reason, having checked that only its sender saw it and that nothing was stored."""
        before = await self.dump()
        text = await self.private(line)
        assert await self.dump() == before
        return text.partition("\nNothing changed.")[0]

    async def dump(self):
        tables = ("games", "people", "characters", "prompts", "log", "messages")
        return [[tuple(row) for row in await self.server.database.read(f"SELECT * FROM {name}")] for name in tables]

    async def offers(self, member, command, option, typed, **filled):
        choices = await self.server.member(member).autocomplete(self.server.channel, command, option, typed, **filled)
        assert all(choice["name"] == choice["value"] and len(choice["name"]) <= 100 for choice in choices)
        assert len(choices) <= 25
        return [choice["value"] for choice in choices]


@pytest.fixture
def attach(tmp_path):
    """Saves a file, and gives the option that sends it with a command."""

    def option(name, data):
        (tmp_path / name).write_bytes(data)
        return f'file:"{tmp_path / name}"'

    return option


_SAVED_SCENES = {}


@asynccontextmanager
async def staged(folder, scene=""):
    """A stage on which these lines have been played. Only the first plays them, and the rest copy its database."""
    if scene not in _SAVED_SCENES:
        async with Server.open(folder / "rehearsal.db", seed=1) as server:
            await Stage(server).play(scene)
            await server.pass_time(1)  # Ids are made from the clock, so this keeps later ones from repeating these.
            with server.database.snapshot() as connection:
                _SAVED_SCENES[scene] = connection.serialize()
    (folder / "games.db").write_bytes(_SAVED_SCENES[scene])
    async with Server.open(folder / "games.db", seed=1) as server:
        yield Stage(server)


@pytest.fixture
async def stage(tmp_path):
    async with staged(tmp_path) as empty:
        yield empty


@pytest.fixture
async def alley(tmp_path):
    """A GURPS game: ann plays Ann, bob plays Bob, and the Thug is the GM's. The log ends at #6."""
    async with staged(tmp_path, ALLEY) as stage:
        yield stage
