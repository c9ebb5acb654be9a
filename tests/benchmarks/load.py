"""Many games at once, and many attacks in a row. The simulator takes one command at a time and remembers them all,
so these go to the real command beneath it, with an interaction that only notes when it is answered."""

import asyncio
import gc
import sys
from datetime import timedelta
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from types import SimpleNamespace

from discord import InteractionType

from bot.client import Enfilade
from bot.cogs import COGS
from bot.cogs.combat import Combat
from bot.hosting import fair_die
from storage.backups import back_up
from storage.database import Database
from tests.benchmarks.commands import ATTACK, copy_the_game, firefight, staged
from tests.benchmarks.starting import megabytes

GAMES, ATTACKS = 200, 20_000


class Response:
    def __init__(self):
        self.at = None

    def is_done(self):
        return self.at is not None

    async def defer(self, **_):
        self.at = perf_counter()

    async def send_message(self, *, ephemeral, content, **_):
        assert not ephemeral, content
        self.at = perf_counter()
        return SimpleNamespace(message_id=1, resource=None)


async def accepted(**_):
    return SimpleNamespace(id=1)


def attacker(bot, user, start):
    ids = count(1)

    async def attack(game):
        number = next(ids)
        interaction = SimpleNamespace(
            id=number, client=bot, user=user, guild_id=game, channel_id=game, channel=None, extras={},
            created_at=start + timedelta(seconds=number), permissions=SimpleNamespace(manage_channels=False),
            type=InteractionType.application_command, response=Response(),
            edit_original_response=accepted, followup=SimpleNamespace(send=accepted),
        )  # fmt: skip
        await Combat.attack.callback(None, interaction, ATTACK)
        return interaction.response.at

    return attack


async def measure(attack):
    began = perf_counter()
    answered = await asyncio.gather(*map(attack, range(1, GAMES + 1)))
    print(f"{GAMES} games at once: all acknowledged in {max(answered) - began:.2f} s")
    began = perf_counter()
    for done in range(20, ATTACKS + 1, 20):
        await asyncio.gather(*(attack(1 + (done + nth) % GAMES) for nth in range(20)))
        if done in (2_000, ATTACKS // 2, ATTACKS):
            gc.collect()
            print(f"After {done:,} attacks: {megabytes():.1f} MB, and {sys.getallocatedblocks():,} of Python's blocks")
    print(f"Twenty at a time: {ATTACKS / (perf_counter() - began):.0f} attacks a second")


async def set_up(path):
    async with staged() as stage:
        server = stage.server
        await copy_the_game(server, await firefight(stage, "a"), [(number, number) for number in range(1, GAMES + 1)])
        back_up(server.database.path, path)
        return SimpleNamespace(id=server.member("ann").id), server.env.now()


async def main(path, user, start):
    async with Database(path) as database:
        size = database.path.stat().st_size
        [(before,)] = await database.read("SELECT count(*) FROM log")
        await measure(attacker(Enfilade(database, fair_die, COGS), user, start))
        [(after,)] = await database.read("SELECT count(*) FROM log")
        assert after - before == ATTACKS + GAMES, "some attacks were refused"
    print(f"The database grows by {(database.path.stat().st_size - size) / (ATTACKS + GAMES) / 1000:.1f} kB an attack")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        path = Path(folder, "games.db")
        asyncio.run(main(path, *asyncio.run(set_up(path))))
