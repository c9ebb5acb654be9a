"""Delivering stored messages, in order for each channel, until Discord has taken them."""

import asyncio
import logging
import sqlite3
from collections.abc import Collection
from contextlib import suppress
from http import HTTPStatus

import discord

from bot.cards.buttons import without_answers
from bot.cards.markdown import mention
from bot.cards.messages import Message
from bot.discretion import brief
from bot.locks import Locks
from bot.reply import FILE_REFUSED, UNREACHABLE, Reply
from bot.table import Table
from storage import messages, timers
from storage.database import Database

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 20


class Outbox:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client = client
        self._database = database
        self._locks = Locks()
        self._parked: set[int] = set()
        """Channels that refused the bot. Discord bans an address that keeps trying those."""
        self._behind: set[int] = set()
        """Channels that are owed something which could not be sent."""
        self._has_looked = False
        self._unrecorded: dict[int, int] = {}
        """Messages that were sent, in case writing that down fails: a full disk must not repeat them."""

    async def settle(self, table: Table, reply: Reply | None = None) -> None:
        """Shows a change that has just been stored, and retires the questions that it closed."""
        for channel in table.owed:
            await self.deliver(channel, reply if channel == table.caller.channel_id else None, table.entry)
        still_open = {prompt.ask.ticket for prompt in table.play.prompts.values()}
        if closed := {prompt.ask.ticket for prompt in table.stored.game.prompts} - still_open:
            await self._retire(table.stored.id, closed)

    def unpark(self, channel_id: int) -> None:
        self._parked.discard(channel_id)

    async def deliver(self, channel_id: int, reply: Reply | None = None, through: int | None = None) -> None:
        """Sends what a channel is owed, up to a log entry. Whatever fails stays owed, so this never raises."""
        async with self._locks[channel_id]:
            try:
                for owed in await messages.owed(self._database, channel_id):
                    if through is not None and owed.entry > through:
                        break
                    if owed.id not in self._unrecorded:
                        self._unrecorded[owed.id] = await self._send(channel_id, owed, reply)
                    if channel_id in self._behind:
                        now = int(discord.utils.utcnow().timestamp())
                        await timers.start_afresh(self._database, owed.game_id, owed.entry, now)
                    await messages.mark_sent(self._database, owed.id, self._unrecorded[owed.id])
                    del self._unrecorded[owed.id]
                self._behind.discard(channel_id)
                return
            except (discord.Forbidden, discord.NotFound) as error:
                logger.warning("Channel %d is parked until the bot is used there: %s", channel_id, brief(error))
                self._parked.add(channel_id)
            except UNREACHABLE as error:
                logger.warning("A message to channel %d will be tried again: %s", channel_id, brief(error))
            except Exception:
                logger.exception("Delivery to channel %d failed", channel_id)
            self._behind.add(channel_id)

    async def _send(self, channel_id: int, owed: messages.Owed, reply: Reply | None) -> int:
        message = Message.model_validate_json(owed.body).addressed(owed.user_ids)
        # A reply needs no permission in the channel, so it is the surer way while there is one to give.
        if reply and not reply.lost:
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    return await reply.publicly(message)
            except UNREACHABLE:
                reply.lost = True
        # A server may forbid the bot to attach files, or its AutoMod may refuse a card for good. Then only the
        # words are sent or, at the last, the card's number, pings and buttons.
        stub = " ".join([*map(mention, message.pings), f"Discord would not take the card for #{owed.entry}."])
        channel = self._client.get_partial_messageable(channel_id)
        for attempt in dict.fromkeys([message, message.replace(file=None), message.replace(file=None, content=stub)]):
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    sent: discord.Message = await channel.send(**attempt.arguments(), nonce=owed.nonce)
                    return sent.id
            except discord.HTTPException as error:
                if error.status != HTTPStatus.BAD_REQUEST and not (attempt.file and error.status in FILE_REFUSED):
                    raise
                logger.warning("Discord will not take entry %d in channel %d: %s", owed.entry, channel_id, brief(error))
        return messages.GIVEN_UP

    async def retry(self) -> None:
        """Tries every channel that is still owed something. A slow one delays no other."""
        if not self._has_looked:
            self._behind.update(await messages.channels_owed(self._database))
            self._has_looked = True
        idle = [channel for channel in self._behind - self._parked if not self._locks[channel].locked()]
        await asyncio.gather(*map(self.deliver, idle))

    async def _retire(self, game_id: int, tickets: Collection[int]) -> None:
        """Takes the buttons off questions that are closed. They do nothing by now, so failing is harmless."""
        with suppress(*UNREACHABLE, sqlite3.Error):
            for sent in await messages.asking(self._database, game_id, tickets):
                view = without_answers(Message.model_validate_json(sent.body)).view()
                channel = self._client.get_partial_messageable(sent.channel_id)
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await channel.get_partial_message(sent.message_id).edit(view=view)
