"""/status, /log and /help."""

import asyncio

from discord import app_commands
from discord.ext import commands

from bot.cards import help as pages
from bot.cards import logs, overviews
from bot.cards.messages import choices, paged
from bot.client import Interaction
from bot.cogs import autocomplete
from bot.parsing import names
from bot.parsing.completion import containing
from bot.referee import NoGame
from bot.reply import Reply
from bot.table import Table
from rules.core.report import Report
from storage import log

_MOST_IN_A_FILE = 5_000


async def _topics(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return choices(containing(typed, pages.TOPICS))


async def show_log(interaction: Interaction, table: Table, about: int | None, before: int = 0) -> None:
    """One page. It reads on past any entries that are secret from this member."""
    shown: list[tuple[log.Entry, Report]] = []
    while len(shown) <= logs.PAGE and before != 1:
        entries = await log.entries(interaction.client.database, table.stored, before=before, about=about, most=50)
        shown += logs.seen(entries, table.play.asker, about)
        before = entries[-1].number if entries else 1
    page, older = shown[: logs.PAGE], shown[logs.PAGE :]
    messages = logs.page(table.stored, page, about, older_than=page[-1][0].number if older else 0)
    await Reply.to(interaction).privately(message.addressed(table.user_ids) for message in messages)


class Information(commands.Cog):
    @app_commands.command(description="Who stands how, and who is awaited")
    async def status(self, interaction: Interaction) -> None:
        table = await interaction.client.look(interaction)
        await interaction.client.tell(
            interaction, table, overviews.status(table.play, table.own, table.stored.timers, table.seating)
        )

    @app_commands.command(description="What has happened, newest first")
    @app_commands.describe(character="Only what concerns this one", file="All of it, with every die, as a text file")
    @app_commands.autocomplete(character=autocomplete.character)
    async def log(self, interaction: Interaction, character: str | None = None, file: bool = False) -> None:
        table = await interaction.client.look(interaction)
        about = names.character(character, table.characters).id if character else None
        if not file:
            await show_log(interaction, table, about)
            return
        entries = await log.entries(interaction.client.database, table.stored, about=about, most=_MOST_IN_A_FILE)
        whole = await asyncio.to_thread(lambda: logs.whole(list(logs.seen(entries, table.play.asker, about))))
        await Reply.to(interaction).privately([whole])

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
