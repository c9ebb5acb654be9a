"""/about and /forget-me."""

from discord import app_commands
from discord.ext import commands

from bot.cards import notices
from bot.client import Interaction
from bot.delivery.reply import Reply
from storage import erasure


class Privacy(commands.Cog):
    @app_commands.command(description="What Enfilade is, and what it keeps about you")
    async def about(self, interaction: Interaction) -> None:
        await Reply.to(interaction).privately(notices.about())

    @app_commands.command(name="forget-me", description="Erase your id from every game. The GM gets your characters")
    async def forget_me(self, interaction: Interaction) -> None:
        interaction.client.start_clock(interaction)
        games = await erasure.forget(interaction.client.database, interaction.user.id)
        Reply.to(interaction).is_stored = True
        await interaction.client.database.scrub()
        await Reply.to(interaction).privately([notices.forgotten(games)])
