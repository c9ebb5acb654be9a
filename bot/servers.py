"""Which servers have the bot, and which of them it can hear from."""

import logging
from collections.abc import Collection
from typing import NamedTuple

import discord
from discord.ext import commands

from storage import erasure, timers
from storage.database import Database

logger = logging.getLogger(__name__)

OUTAGE_SECONDS = 15 * 60
"""After longer than this without the bot, everyone gets their whole time again."""
_NOTE_PLAY_SECONDS = 60 * 60


class _Outage(NamedTuple):
    since: int
    guilds: list[discord.Guild]


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Servers(commands.Cog):
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client, self._database = client, database
        self._departed: set[int] = set()
        self._play_noted: dict[int, int] = {}
        self._shards_down: dict[int, _Outage] = {}
        self._unavailable_since: dict[int, int] = {}
        """Servers that are in an outage of Discord's own."""

    async def cog_load(self) -> None:
        self._departed = await erasure.departed(self._database)

    def has_bot(self, server_id: int) -> bool:
        return server_id not in self._departed and self._client.get_guild(server_id) is not None

    def is_heard(self, server_id: int) -> bool:
        """Whether a command typed there now would reach the bot."""
        guild = self._client.get_guild(server_id)
        return not (guild and guild.shard_id in self._shards_down) and server_id not in self._unavailable_since

    def heard_until(self, now: int) -> int:
        return min([now, *(outage.since for outage in self._shards_down.values())])

    async def note_play(self, server_id: int) -> None:
        """Commands can reach a server that has no bot user. Its games are kept for as long as they are played."""
        if not self.has_bot(server_id) and _now() - self._play_noted.get(server_id, 0) > _NOTE_PLAY_SECONDS:
            self._play_noted[server_id] = _now()
            self._departed.add(server_id)
            await erasure.note_play_without_the_bot(self._database, server_id, _now())

    async def note_missing(self) -> None:
        """At start-up: those that removed the bot while it was not running."""
        if gone := await erasure.servers(self._database) - {guild.id for guild in self._client.guilds}:
            logger.info("The bot is not in %d of the servers that have games here, or not on their shards", len(gone))
            await self._note_departures(gone)

    async def note_presence(self, server_id: int) -> None:
        """Its deadlines were not kept while the bot was away, so they start again."""
        if server_id in self._departed:
            self._departed.remove(server_id)
            await timers.start_servers_afresh(self._database, [server_id], _now())
            await erasure.note_returns(self._database, [server_id])

    async def _note_departures(self, gone: Collection[int]) -> None:
        self._departed.update(gone)
        await erasure.note_departures(self._database, gone, _now())

    async def _make_up_for(self, since: int, servers: Collection[int]) -> None:
        if _now() - since > OUTAGE_SECONDS:
            await timers.start_servers_afresh(self._database, servers, _now())

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def _arrived(self, guild: discord.Guild) -> None:
        await self.note_presence(guild.id)
        if since := self._unavailable_since.get(guild.id):
            await self._make_up_for(since, [guild.id])
            self._unavailable_since.pop(guild.id, None)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note_departures([guild.id])

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._unavailable_since.setdefault(guild.id, _now())

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        for guild in self._client.guilds:
            if guild.shard_id == shard and guild.unavailable:
                await self.on_guild_unavailable(guild)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        if shard not in self._shards_down:
            guilds = [guild for guild in self._client.guilds if guild.shard_id == shard]
            self._shards_down[shard] = _Outage(_now(), guilds)

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        if outage := self._shards_down.get(shard):
            await self._make_up_for(outage.since, [guild.id for guild in outage.guilds])
            self._shards_down.pop(shard, None)

    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        """A new session is not told whom it has lost. discord.py makes a new Guild for each server that READY
        lists, and leaves the old object in its cache for any other."""
        if outage := self._shards_down.get(shard):
            await self._note_departures([old.id for old in outage.guilds if self._client.get_guild(old.id) is old])
            await self.on_shard_resumed(shard)
