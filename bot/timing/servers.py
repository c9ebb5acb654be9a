"""Which servers have the bot, and which of them it can hear from."""

import asyncio
import logging
from collections.abc import Collection, Iterable
from typing import NamedTuple

import discord
from discord.ext import commands

from rules.core.base.seconds import HOUR, MINUTE
from storage import departures, timers
from storage.database import Database

logger = logging.getLogger(__name__)

OUTAGE_SECONDS = 15 * MINUTE
"""After longer than this without the bot, everyone gets their whole time again."""
_NOTE_PLAY_SECONDS = HOUR


class _Outage(NamedTuple):
    since: int
    guilds: list[discord.Guild]


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Servers(commands.Cog):
    """What the gateway says takes effect at once, and is then stored. A write that fails is made at the next tick."""

    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client, self._database = client, database
        self._departed: set[int] = set()
        self._play_noted: dict[int, int] = {}
        self._shards_down: dict[int, _Outage] = {}
        self._unavailable_since: dict[int, int] = {}
        """Servers that are in an outage of Discord's own."""
        self._unsaved: set[int] = set()
        """Those whose departure or return is not stored yet."""
        self._owed_time: set[int] = set()
        """Those whose deadlines are still to be started again."""
        self._saving = asyncio.Lock()

    async def cog_load(self) -> None:
        self._departed = await departures.departed(self._database)

    def has_bot(self, server_id: int) -> bool:
        return server_id not in self._departed and self._client.get_guild(server_id) is not None

    def keeps_time(self, server_id: int) -> bool:
        """Only while a command typed there would reach the bot."""
        guild = self._client.get_guild(server_id)
        is_down = (guild and guild.shard_id in self._shards_down) or server_id in self._unavailable_since
        return not (is_down or server_id in self._owed_time)

    def heard_until(self, now: int) -> int:
        return min([now, *(outage.since for outage in self._shards_down.values())])

    async def note_play(self, server_id: int) -> None:
        """Commands can reach a server that has no bot user. Its games are kept for as long as they are played."""
        if not self.has_bot(server_id) and _now() - self._play_noted.get(server_id, 0) > _NOTE_PLAY_SECONDS:
            self._departed.add(server_id)
            await departures.note_play_without_the_bot(self._database, server_id, _now())
            self._play_noted[server_id] = _now()

    async def note_missing(self) -> None:
        """At start-up: those that removed the bot while it was not running."""
        if gone := await departures.servers(self._database) - {guild.id for guild in self._client.guilds}:
            logger.info("The bot is not in %d of the servers that have games here, or not on their shards", len(gone))
            self._leave(gone)

    async def save(self) -> None:
        async with self._saving:
            if owed := set(self._owed_time):
                await timers.restart_deadlines_in_servers(self._database, owed, _now())
                self._owed_time -= owed
            while self._unsaved:
                gone, back = self._unsaved & self._departed, self._unsaved - self._departed
                await departures.note_servers(self._database, _now(), gone=gone, back=back)
                self._unsaved -= (gone & self._departed) | (back - self._departed)

    def _leave(self, servers: Collection[int]) -> None:
        self._departed.update(servers)
        self._unsaved.update(servers)

    def _return(self, servers: Iterable[int]) -> None:
        """Their deadlines were not kept while the bot was away, so they start again."""
        back = self._departed.intersection(servers)
        self._departed -= back
        self._unsaved |= back
        self._owed_time |= back

    def _end_outage(self, since: int, servers: Iterable[int]) -> None:
        if _now() - since > OUTAGE_SECONDS:
            self._owed_time.update(servers)

    def _guilds_of(self, shard: int) -> list[discord.Guild]:
        return [guild for guild in self._client.guilds if guild.shard_id == shard]

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def _arrived(self, guild: discord.Guild) -> None:
        self._return([guild.id])
        self._end_outage(self._unavailable_since.pop(guild.id, _now()), [guild.id])
        await self.save()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._leave([guild.id])
        await self.save()

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._unavailable_since.setdefault(guild.id, _now())

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        for guild in (guild for guild in self._guilds_of(shard) if guild.unavailable):
            await self.on_guild_unavailable(guild)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_down.setdefault(shard, _Outage(_now(), self._guilds_of(shard)))

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        if outage := self._shards_down.pop(shard, None):
            self._end_outage(outage.since, (guild.id for guild in outage.guilds))
        await self.save()

    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        """A new session is not told whom it has lost. discord.py makes a new Guild for each server that READY
        lists, and leaves the old object in its cache for any other."""
        before = self._shards_down[shard].guilds if shard in self._shards_down else []
        gone = {old.id for old in before if self._client.get_guild(old.id) is old}
        self._leave(gone)
        self._return({guild.id for guild in self._guilds_of(shard)} - gone)
        await self.on_shard_resumed(shard)
