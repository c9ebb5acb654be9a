"""A simulated server with the real bot on it. Its ids come from names, so it can be built again on the same games."""

import hashlib
import logging
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from logging.handlers import BufferingHandler
from math import ceil
from pathlib import Path
from shutil import rmtree
from sys import maxsize
from tempfile import mkdtemp

import discord
import simcord
from discord.ext import commands
from pydantic import BaseModel

from bot.cards.buttons import without_answers
from bot.cards.messages import Message
from bot.client import Enfilade
from bot.cogs import COGS
from bot.forecasting.forecaster import LONGEST_SECONDS
from bot.offline.dice import ScriptedDice
from bot.offline.errors import BadScript
from bot.offline.transcript import Transcript
from storage import games, messages, timers
from storage.database import Database

FIRST_CHANNEL = "game"
_RESTORED_CARDS = 50


class _Memory(BaseModel):
    """What the simulator keeps in the database between runs."""

    seconds: float = 0
    members: list[str] = []


def _id_of(kind: str, name: str) -> int:
    """A snowflake that is older than any that the simulator hands out."""
    return 2**57 + int.from_bytes(hashlib.sha256(f"{kind} {name}".encode()).digest()[:7], "big")


@contextmanager
def _folder_for_files(*, is_kept: bool) -> Iterator[Path]:
    """An empty one is never kept."""
    folder = Path(mkdtemp(prefix="enfilade-"))
    try:
        yield folder
    finally:
        if not (is_kept and any(folder.glob("*"))):
            rmtree(folder, ignore_errors=True)


class Server:
    env: simcord.Env
    guild: simcord.GuildHandle
    channel: simcord.ChannelHandle

    def __init__(self, path: Path, seed: int | None, cogs: Sequence[type[commands.Cog]]) -> None:
        self.database = Database(path)
        self.dice = ScriptedDice(seed)
        self.names: dict[int, str] = {}
        self.members: dict[str, simcord.MemberActor] = {}
        self.labels_seen: set[str] = set()
        self.open_boxes: dict[str, simcord.InteractionResult] = {}
        """By member."""
        self.dismissed: set[int] = set()
        """Private messages whose buttons a script no longer sees."""
        # From the log, because the simulator's own list counts each refusal as an error.
        self.errors = BufferingHandler(maxsize)
        self.errors.setLevel(logging.ERROR)
        self._cogs = cogs

    @classmethod
    @asynccontextmanager
    async def open(
        cls, path: Path, seed: int | None = None, cogs: Sequence[type[commands.Cog]] = COGS, *, keep_files: bool = False
    ) -> AsyncIterator["Server"]:
        """The files that the bot sends are saved until it closes or, with `keep_files`, for good."""
        server = cls(path, seed, cogs)
        async with AsyncExitStack() as opened:
            logging.getLogger().addHandler(server.errors)
            opened.callback(logging.getLogger().removeHandler, server.errors)
            await opened.enter_async_context(server.database)
            server.env = simcord.Env(server._new_bot(), settle_timeout=60 + LONGEST_SECONDS)
            server.guild = server.env.create_guild("Enfilade offline", id=_id_of("server", ""))
            await server.env.start()
            opened.push_async_callback(server.env.shutdown)
            await server._furnish(opened.enter_context(_folder_for_files(is_kept=keep_files)))
            yield server

    def _new_bot(self) -> Enfilade:
        self.bot = Enfilade(self.database, self.dice, self._cogs, shard_count=1)
        return self.bot

    async def _furnish(self, folder: Path) -> None:
        backend = self.env.backend
        backend.bot_user.name = "Enfilade"
        self.transcript = Transcript(backend, self.names, folder)
        self._gms = self.guild.create_role("GM", permissions=discord.Permissions(manage_channels=True))
        memory = _Memory.model_validate_json(await self.database.note("simulator") or "{}")
        for name in memory.members:
            self.member(name)
        await self.go_to(FIRST_CHANNEL)
        backend.advance_clock(memory.seconds)
        await self.pass_time(0)

    @contextmanager
    def _next_id(self, wanted: int) -> Iterator[None]:
        """The simulator has no other way to choose the id of what it makes."""
        self.env.backend.snowflake = lambda: wanted  # type: ignore[method-assign]
        try:
            yield
        finally:
            del self.env.backend.snowflake

    def member(self, name: str) -> simcord.MemberActor:
        if name not in self.members:
            with self._next_id(_id_of("member", name)):
                user = self.env.create_user(name)
            self.members[name] = self.guild.add_member(user, roles=[self._gms] if name == "gm" else [])
            self.names[user.id] = name
        return self.members[name]

    async def channel_named(self, name: str) -> simcord.ChannelHandle:
        if not name:
            raise BadScript("a channel needs a name.")
        if name not in self.guild.channels:
            with self._next_id(_id_of("channel", name)):
                channel = self.guild.create_text_channel(name)
            await self._restore_cards(channel.id)
        return self.guild.channels[name]

    async def go_to(self, name: str) -> None:
        self.channel = await self.channel_named(name)

    async def _restore_cards(self, channel_id: int) -> None:
        """Puts back an earlier run's open questions and latest cards, so that their buttons can be pressed."""
        stored = games.load(self.database, channel_id)
        if stored is None:
            return
        tickets = {prompt.ask.ticket for prompt in stored.game.prompts}
        user_ids = {person.seat: person.user_id for person in stored.people}
        asking = await messages.with_tickets(self.database, stored.id, tickets)
        for sent in sorted({*asking, *await messages.latest(self.database, stored.id, _RESTORED_CARDS)}):
            card = Message.model_validate_json(sent.body).addressed(user_ids)
            self.labels_seen.update(button.label for button in card.buttons)
            rows = (card if sent.ticket in tickets else without_answers(card)).view().to_components()
            with self._next_id(sent.message_id):
                backend = self.env.backend
                backend.create_message(channel_id, backend.bot_user.id, card.content, components=rows)
        self.transcript.take()

    async def pass_time(self, seconds: float) -> None:
        """Jumps the clock from each timer that falls due to the next, and lets it fire."""
        end = self.env.now().timestamp() + seconds
        while True:
            now = self.env.now().timestamp()
            due = await timers.first_after(self.database, now) if seconds > 1 else None
            # The bot looks at its timers just after each minute.
            stop = min(end, ceil(due / 60) * 60 + 1) if due else end
            self.env.backend.advance_clock(stop - now)
            await self.bot.timekeeper.beat(int(stop))
            await self.remember()
            await self.env.settle()
            if stop >= end:
                return

    async def remember(self) -> None:
        memory = _Memory(seconds=self.env.backend.clock.elapsed, members=list(self.members))
        await self.database.keep_note("simulator", memory.model_dump_json())

    async def restart(self) -> None:
        await self.database.__aexit__()
        await self.database.__aenter__()
        await self.env.restart_bot(self._new_bot())
