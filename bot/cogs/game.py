"""/game: starting one, its settings and GMs, and deleting it."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards import games as game_cards
from bot.cards import notices
from bot.cards.messages import File, Message, paged
from bot.client import Interaction
from bot.cogs import autocomplete
from bot.cogs.handlers import changes_the_game, checks_posting, read_upload, shows_privately
from bot.cogs.options import Words
from bot.delivery.reply import Reply
from bot.parsing import names
from bot.refereeing.referee import NoGame
from bot.refereeing.table import Table
from bot.refereeing.workers import Lane
from bot.requests import games
from bot.timing.timed_jobs import schedule_summary
from rules.core.base.text import fold
from rules.core.commands import undoing
from rules.core.commands.settings import change_setting, settings_of
from rules.systems import PRESETS, system_of
from storage import erasure
from storage.exports.reading import Imported
from storage.exports.writing import written
from storage.games import StoredGame

_SYSTEMS = [app_commands.Choice(name=f"{name}: {preset.summary}", value=name) for name, preset in PRESETS.items()]


class Game(commands.GroupCog, name="game", description="This channel's game"):
    @app_commands.command(description="Start a game in this channel, as its GM")
    @app_commands.describe(system="The rules to play by")
    @app_commands.choices(system=_SYSTEMS)
    @checks_posting
    async def start(self, interaction: Interaction, system: str) -> None:
        await interaction.client.change(
            interaction, games.begin, starting=StoredGame(system_of(system).new_game(system))
        )

    @app_commands.command(description="The system, the GMs and the settings")
    @shows_privately
    def show(self, table: Table) -> list[Message]:
        return paged(game_cards.game(table.play, table.stored))

    @app_commands.command(description="Change a setting")
    @app_commands.describe(setting="Which one; /game show lists them", value="Its new value")
    @app_commands.autocomplete(setting=autocomplete.setting, value=autocomplete.setting_value)
    @changes_the_game
    def set(self, table: Table, setting: Words, value: Words) -> None:
        table.require_gm("change its settings")
        name = names.pick(setting, list(settings_of(table.play.settings)), "setting")
        change_setting(table.play, name, fold(value).strip())

    @app_commands.command(name="gm", description="Name another GM, or take over with Manage Channels")
    @app_commands.describe(member="Who", remove="Make them an ordinary player again")
    @changes_the_game
    def name_gm(self, table: Table, member: discord.User, remove: bool = False) -> None:
        games.name_gm(table, member, remove=remove)

    @app_commands.command(description="Join a private thread or another channel to a game of yours")
    @app_commands.describe(channel="The one to join to this game or, from the one to be joined, the game's own")
    async def link(
        self, interaction: Interaction, channel: app_commands.AppCommandChannel | app_commands.AppCommandThread
    ) -> None:
        bot, join = interaction.client, partial(games.link, named=channel.id)
        try:
            await bot.change(interaction, join)
        except NoGame:
            await bot.change(interaction, join, or_else=channel.id)

    @app_commands.command(description="Part this channel from the game that it is linked to")
    @changes_the_game
    def unlink(self, table: Table) -> None:
        games.unlink(table)

    @app_commands.command(description="Get this game as a file, log included, to move it or to keep it")
    async def export(self, interaction: Interaction) -> None:
        bot, stored = interaction.client, await interaction.client.look(interaction, _for_export)
        async with bot.file_locks[interaction.guild_id]:
            export = await bot.workers.run(Lane.WHOLE_GAMES, lambda: written(bot.database, stored))
        file = File(name=export.name, data=export.data)
        await Reply.to(interaction).privately([notices.game_exported(file, export.first_entry)])

    @app_commands.command(name="import", description="Carry on an exported game in this channel, as its GM")
    @app_commands.describe(file="What /game export gave")
    @checks_posting
    async def bring_in(self, interaction: Interaction, file: discord.Attachment) -> None:
        bot = interaction.client
        await bot.referee.require_no_game(await bot.admit(interaction))
        with Imported() as imported:
            await read_upload(interaction, file, imported.read, Lane.WHOLE_GAMES)
            try:
                await imported.copy_into(bot.database, interaction.id)
                await bot.change(interaction, _carry_on, starting=imported.stored)
            finally:
                await erasure.purge(bot.database, interaction.id)  # Unless it now has its channel.

    @app_commands.command(description="Delete this channel's game for good. It asks first")
    @shows_privately
    def delete(self, table: Table) -> list[Message]:
        table.require_gm("delete it", or_manager=True)
        return notices.confirm_deletion(table.stored)


def _for_export(table: Table) -> StoredGame:
    table.require_gm("export it")
    return table.stored


def _carry_on(table: Table) -> None:
    table.output.undoable = False
    table.seat(table.me.replace(is_gm=True))
    if schedule := table.stored.schedule:
        schedule_summary(table, next(schedule.after(table.caller.at), None))
    undoing.resume(table.play)
