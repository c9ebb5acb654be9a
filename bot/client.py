"""The bot: what joins an interaction to the referee, and the referee to the outbox."""

import asyncio
import hashlib
import json
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, time
from typing import TypeAlias

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.cards import notices
from bot.cards.messages import paged
from bot.cards.reports import card
from bot.outbox import Outbox
from bot.referee import Referee
from bot.reply import Reply
from bot.table import Caller, Table
from bot.timekeeper import Timekeeper
from rules.core.budget import OverBudget
from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.core.secrets import seen_by
from storage import erasure
from storage.database import Abandoned, Database
from storage.games import StoredGame

logger = logging.getLogger(__name__)

Interaction: TypeAlias = discord.Interaction["Enfilade"]

COMMANDS, SECONDS = 30, 10
"""The most that one member may send, and in how long."""
_SECONDS_TO_FINISH = 8
"""Docker allows ten between SIGTERM and SIGKILL."""
TYPED = "typed"
"""Among an interaction's extras: the words that a button stands for."""
_TYPED_OPTIONS = ("description", "stats", "changes", "expression")
# Times of day, where an interval would run once for every minute that a sleeping host had missed. Each is a
# moment past its minute, because discord.py takes waking at the very instant for clock drift.
_EVERY_MINUTE = [time(hour, minute, 0, 1000, UTC) for hour in range(24) for minute in range(60)]


class Enfilade(commands.AutoShardedBot):
    def __init__(
        self,
        database: Database,
        dice: Dice,
        cogs: Iterable[type[commands.Cog]],
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]
        )
        self.database = database
        self.referee = Referee(database, dice)
        self.outbox = Outbox(self, database)
        self.timekeeper = Timekeeper(database, self.referee, self.outbox)
        self._families = cogs
        self._pace = commands.CooldownMapping.from_cooldown(COMMANDS, SECONDS, lambda user_id: user_id)
        self._in_hand: set[asyncio.Task[object]] = set()
        self._is_stopping = self._knows_its_servers = False
        self.tree.error(self.explain)

    async def setup_hook(self) -> None:
        for cog in self._families:
            await self.add_cog(cog())
        await self._sync_if_changed()
        self._tick.start()

    async def _sync_if_changed(self) -> None:
        tree = [self.application_id, *(command.to_dict(self.tree) for command in self.tree.get_commands())]
        digest = hashlib.sha256(json.dumps(tree, sort_keys=True).encode()).hexdigest()
        if digest != await self.database.note("commands") or not await self.tree.fetch_commands():
            await self.tree.sync()
            await self.database.keep_note("commands", digest)
            logger.info("Sent the slash commands to Discord")

    async def on_ready(self) -> None:
        needs = discord.Permissions(
            view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
        )
        logger.info(
            "Ready. Invite the bot with %s",
            discord.utils.oauth_url(self.application_id or 0, permissions=needs),
        )
        present = {guild.id for guild in self.guilds}
        if gone := await erasure.servers(self.database) - present:
            logger.info("The bot is not in %d of the servers that have games here, or not on their shards", len(gone))
        await self._note_servers(gone=gone, present=present)
        self._knows_its_servers = True
        await self._tick()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note_servers(present=[guild.id])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note_servers(gone=[guild.id])

    async def _note_servers(self, **servers: Iterable[int]) -> None:
        await erasure.note_servers(self.database, int(discord.utils.utcnow().timestamp()), **servers)

    @tasks.loop(time=_EVERY_MINUTE)
    async def _tick(self) -> None:
        if not self._knows_its_servers:
            return
        # Together, so that a slow channel keeps no deadline waiting. An exception would end the loop for good.
        jobs = self.outbox.retry(), self.timekeeper.tick(discord.utils.utcnow())
        for result in await asyncio.gather(*jobs, return_exceptions=True):
            if result:
                logger.error("A tick failed", exc_info=result)

    async def close(self) -> None:
        self._is_stopping = True
        self._tick.cancel()
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=_SECONDS_TO_FINISH)
        await super().close()

    def caller(self, interaction: Interaction) -> Caller:
        if interaction.guild_id is None or interaction.channel_id is None:
            raise Refusal("Games are played in a server’s channels, not in direct messages. Use this there.", "/help")
        channel = interaction.channel
        return Caller(
            at=interaction.created_at,
            server_id=interaction.guild_id,
            channel_id=interaction.channel_id,
            interaction_id=interaction.id,
            user_id=interaction.user.id,
            parent_id=channel.parent_id if isinstance(channel, discord.Thread) and not channel.is_private() else None,
            manages_channels=interaction.permissions.manage_channels,
            is_waiting=lambda: not Reply.to(interaction).lost,
        )

    def start_clock(self, interaction: Interaction) -> None:
        """Starts the clock on a command or a press, and refuses it if its member is flooding."""
        is_new = Reply not in interaction.extras
        Reply.to(interaction)
        if is_new and self._is_stopping:
            raise Refusal("The bot is stopping, perhaps to restart. Try again in a minute.")
        if task := asyncio.current_task():
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)
        if is_new and self._pace.update_rate_limit(interaction.user.id, interaction.created_at.timestamp()):
            raise Refusal(f"That is past the limit of {COMMANDS} commands in {SECONDS} seconds. Wait a moment.")

    def admit(self, interaction: Interaction) -> Caller:
        self.start_clock(interaction)
        caller = self.caller(interaction)
        self.outbox.unpark(caller.channel_id)
        return caller

    async def look(self, interaction: Interaction) -> Table:
        return await self.referee.look(self.admit(interaction))

    @asynccontextmanager
    async def change(
        self,
        interaction: Interaction,
        starting: StoredGame | None = None,
        *,
        or_else: int | None = None,
        once_for: int | None = None,
    ) -> AsyncIterator[Table]:
        """Makes a change through the referee, then shows it.

        `or_else` is a channel whose game it may be, and `once_for` a message whose button must work only once.
        """
        caller = self.admit(interaction)
        caller = replace(caller, parent_id=caller.parent_id or or_else, interaction_id=once_for or interaction.id)
        async with self.referee.change(caller, starting) as table:
            interaction.extras[Table] = table
            yield table
        reply, report = Reply.to(interaction), table.report
        if report and report.secret and (theirs := seen_by(report, table.play.asker, table.play.asker.seat)):
            cards = card(theirs.replace(asks=(), call=None, offers=(), afterwards=()), table.posting)
            await reply.privately(message.addressed(table.user_ids) for message in cards)
        await self.outbox.settle(table, reply)
        if not reply.given:
            await reply.privately([notices.notice("That is done, and will be shown as soon as Discord allows.")])

    async def tell(self, interaction: Interaction, table: Table, lines: Iterable[str]) -> None:
        """Answers a question about the game, for the asker's eyes only."""
        await Reply.to(interaction).privately(message.addressed(table.user_ids) for message in paged(lines))

    async def explain(self, interaction: Interaction, error: Exception) -> None:
        """The one error handler, for commands and buttons alike."""
        cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        cause = cause.refusal() if isinstance(cause, OverBudget) else cause
        if isinstance(cause, Refusal):
            options = interaction.namespace if interaction.command else None
            typed = next((text for name in _TYPED_OPTIONS if (text := getattr(options, name, None))), None)
            typed = typed or interaction.extras.get(TYPED)
            table = None if getattr(options, "secret", False) else interaction.extras.get(Table)
            await Reply.to(interaction).privately(notices.refusal(cause, typed, table and table.stored.id))
        elif isinstance(cause, Abandoned):
            logger.warning("Interaction %d was lost before its change was stored, so it was dropped", interaction.id)
        else:
            logger.error("Interaction %d failed", interaction.id, exc_info=cause)
            await Reply.to(interaction).privately([notices.fault()])
