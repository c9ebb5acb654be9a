"""Answering one interaction within Discord's three seconds."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from http import HTTPStatus

import aiohttp
import discord

from bot.cards import notices
from bot.cards.messages import Message
from rules.core.refusal import Refusal
from storage.files.uploads import require_size

PATIENCE_SECONDS = 1.5
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Every way that a call to Discord fails, a timeout included."""
FILE_REFUSED = (HTTPStatus.FORBIDDEN, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


class Reply:
    """Replies directly if it can. When the work is slow it defers privately, since only then is it known
    whether the result is public, and a public one follows as a new message so that its pings notify."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.lost = False
        self.given = False
        self._thinking = False
        self._speaking = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        self._patience = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._run_out_of_patience)

    @classmethod
    def to(cls, interaction: discord.Interaction) -> "Reply":
        if cls not in interaction.extras:
            interaction.extras[cls] = cls(interaction)
        reply: Reply = interaction.extras[cls]
        return reply

    def _run_out_of_patience(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        async with self._speaking:
            if self.interaction.response.is_done():
                return
            try:
                await self.interaction.response.defer(ephemeral=True, thinking=True)
                self._thinking = True
            except UNREACHABLE:
                self.lost = True

    async def privately(self, messages: Iterable[Message]) -> None:
        """Nothing is owed for a private reply, so one that cannot be given is let go."""
        with suppress(*UNREACHABLE):
            for message in messages:
                await self._send(message, private=True)

    async def publicly(self, message: Message) -> int:
        """Returns the message's id."""
        return await self._send(message, private=False)

    async def in_passing(self, messages: Iterable[Message]) -> None:
        """Says something in the channel that is stored nowhere, and so is not owed."""
        with suppress(*UNREACHABLE):
            for message in messages:
                await self.publicly(message)

    async def instead(self, message: Message) -> None:
        """Puts a message in place of the private one whose button was pressed."""
        with suppress(*UNREACHABLE):
            await self._send(message, private=True, in_place=True)

    async def _send(self, message: Message, *, private: bool, in_place: bool = False) -> int:
        """If Discord refuses its file, the words go without it and the member is told why."""
        try:
            return await self._respond(message, private=private, in_place=in_place)
        except discord.HTTPException as error:
            if not (message.file and error.status in FILE_REFUSED):
                raise
            cause = "it is too large"
            if error.status == HTTPStatus.FORBIDDEN:
                cause = "Enfilade needs the Attach Files permission in this channel"
        sent = await self._respond(message.replace(file=None), private=private, in_place=in_place)
        await self.privately([notices.notice(f"Discord would not take {message.file.name}: {cause}.")])
        return sent

    async def _respond(self, message: Message, *, private: bool, in_place: bool) -> int:
        self._patience.cancel()
        interaction, arguments = self.interaction, message.arguments()
        async with self._speaking:
            if self._thinking:
                self._thinking = False
                if private and not message.file:
                    self.given = True
                    return (await interaction.edit_original_response(**arguments)).id
                await interaction.edit_original_response(content="Done.")
            if interaction.response.is_done():
                sent = (await interaction.followup.send(**arguments, ephemeral=private, wait=True)).id
            elif in_place:
                sent = getattr(await interaction.response.edit_message(**arguments), "message_id", 0)
            else:
                sent = (await interaction.response.send_message(**arguments, ephemeral=private)).message_id or 0
            self.given = True
            return int(sent)


async def uploaded(file: discord.Attachment) -> bytes:
    require_size(file.size)
    try:
        return await file.read()
    except UNREACHABLE as error:
        raise Refusal("Discord would not hand that file over. Upload it again.") from error
