"""Answering one interaction within Discord's three seconds."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from http import HTTPStatus

import aiohttp
import discord

from bot.cards import notices
from bot.cards.boxes import Box
from bot.cards.messages import Message
from bot.safe_logging import brief

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 1.5
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Every way that a call to Discord fails, a timeout included."""
FILE_REFUSED: dict[int, str] = {
    HTTPStatus.FORBIDDEN: "Enfilade needs the Attach Files permission in this channel",
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "it is too large",
}


class _Audience(Enum):
    ASKER = auto()
    CHANNEL = auto()


class Reply:
    """Replies directly if it can. When the work is slow it defers privately, since only then is it known
    whether the result is public, and a public one follows as a new message so that its pings notify."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.lost = False
        self.is_stored = False
        """What was asked for has been done, whatever goes wrong from here on."""
        self._given = False
        self._placeholder: _Audience | None = None
        """Who sees the first response, while that is still to be filled in."""
        self._can_still_edit = False
        """A press on a private message was deferred, and that message can still be changed."""
        self._speaking = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        self._patience = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._run_out_of_patience)

    @classmethod
    def to(cls, interaction: discord.Interaction) -> "Reply":
        if cls not in interaction.extras:
            interaction.extras[cls] = cls(interaction)
        reply: Reply = interaction.extras[cls]
        return reply

    async def privately(self, messages: Iterable[Message]) -> None:
        with self._letting_go():
            for message in messages:
                await self._send(message, _Audience.ASKER)

    async def publicly(self, message: Message) -> int | None:
        """Returns the message's id, if Discord gives it."""
        return await self._send(message, _Audience.CHANNEL)

    async def in_passing(self, messages: Iterable[Message]) -> None:
        """Says something in the channel that is stored nowhere."""
        with self._letting_go():
            for message in messages:
                await self.publicly(message)

    async def instead(self, message: Message, *others: Message) -> None:
        """Puts a message in place of the private one whose button was pressed. Any others follow it."""
        with self._letting_go():
            await self._send(message, _Audience.ASKER, in_place=True)
        await self.privately(others)

    async def revise(self, message: Message) -> None:
        """Puts a message in place of the private one that was the first reply."""
        with self._letting_go():
            self._placeholder = _Audience.ASKER
            await self._send(message, _Audience.ASKER)

    async def acknowledge(self) -> None:
        """For a press whose effect will show by itself."""
        self._patience.cancel()
        with self._letting_go():
            await self.interaction.response.defer()

    async def open(self, box: Box) -> None:
        """A box must be the first response, so after a delay it is too late for one."""
        self._patience.cancel()
        with self._letting_go():
            async with self._speaking:
                if not self.interaction.response.is_done():
                    await self.interaction.response.send_modal(box.modal())
                    self._given = True
                    return
        await self.privately([notices.notice("That took too long for Discord to open the box. Try again.")])

    async def is_given(self) -> bool:
        async with self._speaking:
            return self._given

    @contextmanager
    def _letting_go(self) -> Iterator[None]:
        """For a reply that is not in the outbox, and so is not tried again."""
        try:
            yield
        except UNREACHABLE as error:
            logger.warning("A reply to interaction %d was lost: %s", self.interaction.id, brief(error))

    def _run_out_of_patience(self) -> None:
        self._deferring = asyncio.create_task(self._ask_for_time())

    async def _ask_for_time(self) -> None:
        async with self._speaking:
            try:
                if self.interaction.response.is_done():
                    return
                if self._is_a_press_on_a_private_message:
                    await self.interaction.response.defer()
                    self._can_still_edit = True
                else:
                    await self._defer(_Audience.ASKER)
            except UNREACHABLE:
                self.lost = True

    @property
    def _is_a_press_on_a_private_message(self) -> bool:
        pressed = self.interaction.message if self.interaction.type is discord.InteractionType.component else None
        return bool(pressed and pressed.flags.ephemeral)

    async def _defer(self, audience: _Audience) -> None:
        await self.interaction.response.defer(ephemeral=audience is _Audience.ASKER, thinking=True)
        self._placeholder = audience

    async def _send(self, message: Message, audience: _Audience, *, in_place: bool = False) -> int | None:
        """If its file does not get through, the words go without it and the member is told why."""
        try:
            return await self._respond(message, audience, in_place=in_place)
        except UNREACHABLE as error:
            if not (message.file and self.interaction.response.is_done()):
                raise
            cause = FILE_REFUSED.get(getattr(error, "status", 0), "the upload failed. Try again")
        sent = await self._respond(message.replace(file=None), audience, in_place=in_place)
        await self.privately([notices.notice(f"Discord would not take {message.file.name}: {cause}.")])
        return sent

    async def _respond(self, message: Message, audience: _Audience, *, in_place: bool) -> int | None:
        self._patience.cancel()
        async with self._speaking:
            if message.file and not self.interaction.response.is_done():
                await self._make_time_for_file(message, audience)
            if in_place and self._can_still_edit:
                self._placeholder, self._can_still_edit = audience, False
            if self.interaction.response.is_done():
                sent: int | None = await self._follow_up(message, audience)
            else:
                sent = await self._respond_first(message, audience, in_place=in_place)
            self._given = True
            return sent

    async def _make_time_for_file(self, message: Message, audience: _Audience) -> None:
        """The three seconds run until the whole first response has arrived, so a file is always edited in later.
        An edit notifies nobody, so words that ping go first."""
        if message.pings:
            await self._respond_first(message.replace(file=None), audience, in_place=False)
            self._placeholder = audience
        else:
            await self._defer(audience)

    async def _respond_first(self, message: Message, audience: _Audience, *, in_place: bool) -> int | None:
        response = self.interaction.response
        if in_place:
            callback = await response.edit_message(**message.arguments())
        else:
            callback = await response.send_message(**message.arguments(), ephemeral=audience is _Audience.ASKER)
        if callback is None:
            return None
        # Discord may leave out the message, or its id.
        shown = callback.resource
        return shown.id if isinstance(shown, discord.InteractionMessage) else callback.message_id

    async def _follow_up(self, message: Message, audience: _Audience) -> int:
        interaction = self.interaction
        if self._placeholder is audience:
            filled = await interaction.edit_original_response(**message.arguments(files_as="attachments"))
            self._placeholder = None
            return filled.id
        if self._placeholder is _Audience.ASKER:
            await interaction.edit_original_response(content="Done.")
        elif self._placeholder is _Audience.CHANNEL:
            await interaction.delete_original_response()  # Its card could not be put there, and is posted instead.
        self._placeholder = None
        is_private = audience is _Audience.ASKER
        sent: discord.Message = await interaction.followup.send(**message.arguments(), ephemeral=is_private, wait=True)
        return sent.id
