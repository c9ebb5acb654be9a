"""Button presses, each handled from its id and the stored game."""

import discord
from discord.ext import commands

from bot.cards import buttons, notices
from bot.cards.messages import Message
from bot.cards.reports import details
from bot.client import Interaction
from bot.reply import Reply
from rules.core import turns
from rules.core.refusal import Refusal
from storage import log

_GONE = "That button belongs to a game that has been deleted."


class Buttons(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        try:
            await _press(interaction, str(dict(interaction.data or {}).get("custom_id")))
        except Exception as error:
            await interaction.client.explain(interaction, error)


async def _press(interaction: Interaction, button: str) -> None:
    reply = Reply.to(interaction)
    match button.split(":"):
        case [buttons.ANSWER, game, ticket, choice]:
            await _answer(interaction, int(game), int(ticket), choice)
        case [buttons.DETAILS, game, entry]:
            await reply.privately([await _details(interaction, int(game), int(entry), 1)])
        case [buttons.PAGE, game, entry, page]:
            await reply.instead(await _details(interaction, int(game), int(entry), int(page)))
        case [buttons.DELETE, game]:
            await interaction.client.referee.delete(interaction.client.admit(interaction), int(game))
            await reply.instead(notices.notice("Deleted."))
            await reply.in_passing([notices.notice(f"{interaction.user.display_name} deleted this channel’s game.")])
        case [buttons.KEEP, _]:
            await reply.instead(notices.notice("The game stays."))
        case _:
            raise Refusal("That button is not one of mine.")


async def _answer(interaction: Interaction, game_id: int, ticket: int, key: str) -> None:
    async with interaction.client.change(interaction) as table:
        if table.stored.id != game_id:
            raise Refusal(_GONE)
        prompt = next((prompt for prompt in table.play.prompts.values() if prompt.ask.ticket == ticket), None)
        if prompt is None:
            raise Refusal("That question has been answered already, or taken back.", "/status")
        if not table.controls(character := table.play[prompt.character]):
            raise Refusal(f"That question is for {character.name}’s player, or the GM.")
        turns.answer(table.play, prompt, next(choice for choice in prompt.ask.choices if choice.key == key))


async def _details(interaction: Interaction, game_id: int, number: int, page: int) -> Message:
    table = await interaction.client.look(interaction)
    entry = await log.read(interaction.client.database, game_id, number) if table.stored.id == game_id else None
    if entry is None:
        raise Refusal(_GONE)
    return details(entry, game_id, page).addressed(table.user_ids)
