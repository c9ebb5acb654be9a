"""The one error handler, for commands and buttons alike."""

import logging
from dataclasses import dataclass

import discord
from discord import app_commands

from bot.cards import echoes, notices
from bot.cards.messages import Message
from bot.cards.proposals import Answerable
from bot.delivery.reply import Reply
from bot.parsing import secrecy
from rules.core.base import limits
from rules.core.base.refusal import Refusal
from storage.database import Abandoned

logger = logging.getLogger(__name__)

_TYPED_OPTIONS = ("description", "stats", "changes", "expression")


@dataclass
class Request:
    """What is known of an interaction besides its options, for the reply to draw on."""

    typed: str | None = None
    """The words that a button stands for."""
    is_secret: bool = False
    replacement: Message | None = None
    """For the private message that was pressed, once the change is stored."""
    game_id: int | None = None
    home_channel_id: int | None = None

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Request":
        request: Request = interaction.extras.setdefault(cls, cls())
        return request


async def explain(interaction: discord.Interaction, error: Exception) -> None:
    is_wrapped = isinstance(error, app_commands.CommandInvokeError | app_commands.TransformerError)
    cause, reply = (is_wrapped and error.__cause__) or error, Reply.to(interaction)
    if isinstance(cause, Answerable):
        await reply.privately(cause.messages)
    elif isinstance(cause, Refusal):
        options = vars(interaction.namespace) if interaction.command else {}
        request = Request.of(interaction)
        typed = error.value if isinstance(error, app_commands.TransformerError) else _typed(options) or request.typed
        is_secret = options.get("secret") or request.is_secret or secrecy.is_asked_for(typed or "")
        await reply.privately(notices.refusal(cause, typed, None if is_secret else request.game_id))
    elif isinstance(cause, Abandoned):
        logger.warning("Interaction %d was lost before its change was stored, so it was dropped", interaction.id)
    else:
        logger.error("Interaction %d failed", interaction.id, exc_info=cause)
        fault, typed = notices.fault(is_stored=reply.is_stored), Request.of(interaction).typed
        await reply.privately(echoes.giving_back([fault.content], typed) if typed and not reply.is_stored else [fault])


def _typed(options: dict[str, object]) -> str | None:
    """The text that is worth giving back: a command's own words, or else anything longer than a name."""
    texts = {name: value for name, value in options.items() if isinstance(value, str)}
    long = (text for text in texts.values() if len(text) > limits.NAME.most)
    return next((texts[name] for name in _TYPED_OPTIONS if name in texts), None) or max(long, key=len, default=None)
