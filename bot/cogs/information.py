"""/status and /help."""

from discord import app_commands
from discord.ext import commands

from bot.cards import help as pages
from bot.cards import overviews
from bot.cards.messages import choices, paged
from bot.client import Interaction
from bot.parsing import names
from bot.parsing.completion import containing
from bot.referee import NoGame
from bot.reply import Reply


async def _topics(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return choices(containing(typed, pages.TOPICS))


class Information(commands.Cog):
    @app_commands.command(description="Who stands how, and who is awaited")
    async def status(self, interaction: Interaction) -> None:
        table = await interaction.client.look(interaction)
        await interaction.client.tell(interaction, table, overviews.status(table.play))

    @app_commands.command(description="How to play this channel's game")
    @app_commands.describe(topic="What to read about")
    @app_commands.autocomplete(topic=_topics)
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        try:
            table = await interaction.client.look(interaction) if interaction.guild_id else None
        except NoGame:
            table = None
        page = pages.TOPICS[names.pick(topic, list(pages.TOPICS), "topic")] if topic and table else pages.overview
        await Reply.to(interaction).privately(paged(page(table.play) if table else pages.without_a_game()))
