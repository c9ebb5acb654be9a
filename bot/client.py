"""The bot: what joins an interaction to the referee, and the referee to the outbox."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import UTC, time
from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.cards import notices
from bot.cards.messages import Message
from bot.delivery import permissions
from bot.delivery.live_status import LiveStatus
from bot.delivery.outbox import Outbox
from bot.delivery.reply import Reply
from bot.failures import Request, explain
from bot.forecasting.forecaster import Forecaster
from bot.refereeing.locks import Locks
from bot.refereeing.referee import Referee
from bot.refereeing.table import Caller, Table
from bot.refereeing.workers import Result, Workers
from bot.timing.servers import Servers
from bot.timing.timekeeper import Timekeeper
from rules.core.base.refusal import Refusal
from rules.core.probability.dice import Dice
from storage import erasure
from storage.database import Database
from storage.games import StoredGame

logger = logging.getLogger(__name__)

Interaction: TypeAlias = discord.Interaction["Enfilade"]

COMMANDS, SECONDS = 30, 10
"""The most that one member may send, and in how long."""
_SECONDS_TO_FINISH = 8
"""Docker allows ten between SIGTERM and SIGKILL."""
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
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]
        )
        self.database = database
        self.workers = Workers()
        self.file_locks = Locks()
        """By server, so that each has one file in memory or in a lane's queue at a time."""
        self.servers = Servers(self, database)
        self.referee = Referee(database, dice, self.workers)
        self.forecaster = Forecaster()
        self.outbox = Outbox(self, database)
        self.live_status = LiveStatus(self, self.referee, self.outbox)
        self.timekeeper = Timekeeper(database, self.referee, self.outbox, self.live_status, self.servers)
        self.command_ids: dict[str, int] = {}
        """By each command's whole name. A mention of one needs its id."""
        self._families = cogs
        self._pace = commands.CooldownMapping.from_cooldown(COMMANDS, SECONDS, lambda user_id: user_id)
        self._in_hand: set[asyncio.Task[None]] = set()
        self._is_stopping = self._knows_its_servers = False
        self.tree.error(explain)

    async def setup_hook(self) -> None:
        await erasure.purge_leftovers(self.database)
        await self.add_cog(self.servers)
        for cog in (family() for family in self._families):
            await self.add_cog(cog)
            for command in getattr(cog, "message_commands", ()):  # discord.py does not find these in a cog.
                self.tree.add_command(command)
        await self._sync_if_changed()
        self._tick.start()

    async def _sync_if_changed(self) -> None:
        tree = [self.application_id, *(command.to_dict(self.tree) for command in self.tree.get_commands())]
        digest = hashlib.sha256(json.dumps(tree, sort_keys=True).encode()).hexdigest()
        known = await self.tree.fetch_commands() if digest == await self.database.note("commands") else []
        if not known:
            known = await self.tree.sync()
            await self.database.keep_note("commands", digest)
            logger.info("Sent the slash commands to Discord")
        ids = {each.name: each.id for each in known}
        for command in (each for each in self.tree.walk_commands() if isinstance(each, app_commands.Command)):
            self.command_ids[command.qualified_name] = ids[command.qualified_name.split()[0]]

    async def on_ready(self) -> None:
        self._finish_before_stopping()
        if not self._knows_its_servers:
            await self.servers.note_missing()
            self._knows_its_servers = True
            logger.info("Ready. Invite the bot with %s", permissions.invite_link(self))
        await self._tick()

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
        self.forecaster.stop_all()
        self.live_status.finish()
        if self._unfinished:
            await asyncio.wait(self._unfinished, timeout=_SECONDS_TO_FINISH)
        for task in self._unfinished:
            task.cancel()
        await super().close()

    @property
    def _unfinished(self) -> set[asyncio.Task[Any]]:
        return {*self._in_hand, *self.timekeeper.attending.values(), *self.outbox.sending}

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
        self._finish_before_stopping()
        if is_new and self._pace.update_rate_limit(interaction.user.id, interaction.created_at.timestamp()):
            raise Refusal(f"That is past the limit of {COMMANDS} commands in {SECONDS} seconds. Wait a moment.")

    def _finish_before_stopping(self) -> None:
        if task := asyncio.current_task():
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)

    async def admit(self, interaction: Interaction) -> Caller:
        self.start_clock(interaction)
        caller = self.caller(interaction)
        self.outbox.unpark(caller.channel_id)
        await self.servers.note_play(caller.server_id)
        return caller

    async def look(self, interaction: Interaction, view: Callable[[Table], Result]) -> Result:
        return await self.referee.look(await self.admit(interaction), self._noting_the_game(interaction, view))

    async def show(self, interaction: Interaction, view: Callable[[Table], Iterable[Message]]) -> None:
        """Answers a question about the game, for the asker's eyes only."""
        messages = await self.look(interaction, lambda table: table.addressed(view(table)))
        await Reply.to(interaction).privately(messages)

    async def change(
        self,
        interaction: Interaction,
        decide: Callable[[Table], None],
        *,
        starting: StoredGame | None = None,
        or_else: int | None = None,
        once_for: int | None = None,
    ) -> None:
        """Makes a change through the referee, then shows it.

        `or_else` is the channel whose game it is if this one has none of its own, in place of a thread's parent.
        `once_for` is a message whose button must work only once.
        """
        caller, reply = await self.admit(interaction), Reply.to(interaction)
        caller = replace(caller, parent_id=or_else or caller.parent_id, interaction_id=once_for or interaction.id)
        change = await self.referee.change(caller, self._noting_the_game(interaction, decide), starting)
        reply.is_stored = True
        if replacement := Request.of(interaction).replacement:
            await reply.instead(replacement)
        await reply.privately(change.private)
        is_shown = await self.outbox.settle(change, reply)
        if not await reply.is_given():
            await reply.privately([notices.done(is_shown=is_shown)])
        if self.servers.has_bot(caller.server_id):
            self.live_status.follow(caller.server_id, change)

    def _noting_the_game(self, interaction: Interaction, job: Callable[[Table], Result]) -> Callable[[Table], Result]:
        """A game's own channel is tried again wherever it is played, since its timers post there."""
        request, loop = Request.of(interaction), asyncio.get_running_loop()

        def noting(table: Table) -> Result:
            request.game_id, request.home_channel_id = table.stored.id, table.stored.channel_id
            loop.call_soon_threadsafe(self.outbox.unpark, table.stored.channel_id)
            return job(table)

        return noting
