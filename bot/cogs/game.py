"""/game: starting one, its settings and GMs, and deleting it."""

import asyncio

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards import notices, overviews
from bot.cards.messages import File
from bot.client import Interaction
from bot.cogs import autocomplete
from bot.parsing import names
from bot.reply import Reply, uploaded
from bot.timekeeper import schedule_summary
from rules.core import undoing
from rules.core.refusal import Refusal
from rules.core.report import Step
from rules.core.settings import change_setting, settings_of
from rules.core.text import fold
from rules.systems import PRESETS, system_of
from storage import games
from storage.files import exports
from storage.games import StoredGame

_SYSTEMS = [app_commands.Choice(name=f"{name}: {preset.summary}", value=name) for name, preset in PRESETS.items()]


class Game(commands.GroupCog, name="game", description="This channel's game"):
    @app_commands.command(description="Start a game in this channel, as its GM")
    @app_commands.describe(system="The rules to play by")
    @app_commands.choices(system=_SYSTEMS)
    async def start(self, interaction: Interaction, system: str) -> None:
        async with interaction.client.change(interaction, StoredGame(system_of(system).new_game(system))) as table:
            table.undoable = False
            table.seat(table.me.replace(is_gm=True))
            play = table.play
            play.headline, play.subtitle = "A game begins", PRESETS[system].summary
            play.say(
                Step(label="The GM is", member=table.me.seat),
                Step(
                    label="Make a character",
                    command=f"/sheet add name:Ann stats:{play.system.sheet_line.example}",
                ),
                Step(label="Learn the rest", command="/help"),
            )

    @app_commands.command(description="The system, the GMs and the settings")
    async def show(self, interaction: Interaction) -> None:
        table = await interaction.client.look(interaction)
        lines = overviews.game(table.play, table.stored)
        await interaction.client.tell(interaction, table, lines)

    @app_commands.command(description="Change a setting")
    @app_commands.describe(setting="Which one; /game show lists them", value="Its new value")
    @app_commands.autocomplete(setting=autocomplete.setting, value=autocomplete.setting_value)
    async def set(self, interaction: Interaction, setting: str, value: str) -> None:
        async with interaction.client.change(interaction) as table:
            table.require_gm("change its settings")
            name = names.pick(setting, list(settings_of(table.play.settings)), "setting")
            change_setting(table.play, name, fold(value).strip())

    @app_commands.command(name="gm", description="Name another GM, or take over with Manage Channels")
    @app_commands.describe(member="Who", remove="Make them an ordinary player again")
    async def name_gm(self, interaction: Interaction, member: discord.User, remove: bool = False) -> None:
        async with interaction.client.change(interaction) as table:
            table.require_gm("name a GM", or_manager=True)
            table.undoable = False
            person = table.person(member.id, is_bot=member.bot)
            if person.is_gm != remove:
                raise Refusal("They are not a GM of this game." if remove else "They are a GM of this game already.")
            table.seat(person.replace(is_gm=not remove))
            if not any(each.is_gm for each in table.people.values()):
                raise Refusal("A game needs a GM. Name another one first.", "/game gm member:@someone")
            table.play.headline = "A GM steps down" if remove else "A new GM"
            table.play.say(Step(member=person.seat))

    @app_commands.command(description="Join a private thread or another channel to a game of yours")
    @app_commands.describe(channel="The one to join to this game or, from the one to be joined, the game's own")
    async def link(
        self, interaction: Interaction, channel: app_commands.AppCommandChannel | app_commands.AppCommandThread
    ) -> None:
        async with interaction.client.change(interaction, or_else=channel.id) as table:
            table.require_gm("link channels to it")
            stored, here = table.stored, table.caller.channel_id
            joining = here if channel.id in (stored.channel_id, *stored.links) else channel.id
            if await games.load(interaction.client.database, joining):
                raise Refusal("That channel plays a game already. Unlink it, or delete its game, first.")
            table.undoable = False
            table.statements.append(games.linking(stored, joining))
            table.play.headline = "This channel joins the game" if joining == here else "Another channel joins the game"

    @app_commands.command(description="Part this channel from the game that it is linked to")
    async def unlink(self, interaction: Interaction) -> None:
        async with interaction.client.change(interaction) as table:
            table.require_gm("unlink channels", or_manager=True)
            if table.caller.channel_id not in table.stored.links:
                raise Refusal("This channel is not a linked one. Use this in the channel to be parted.", "/game show")
            table.undoable = False
            table.statements.append(games.unlinking([table.caller.channel_id]))
            table.play.headline = "This channel leaves the game"

    @app_commands.command(description="Get this game as a file, log included, to move it or to keep it")
    async def export(self, interaction: Interaction) -> None:
        bot = interaction.client
        table = await bot.look(interaction)
        table.require_gm("export it")
        name, data = await asyncio.to_thread(exports.written, bot.database.path, table.stored.id)
        await Reply.to(interaction).privately([notices.game_exported(File(name=name, data=data))])

    @app_commands.command(name="import", description="Carry on an exported game in this channel, as its GM")
    @app_commands.describe(file="What /game export gave")
    async def bring_in(self, interaction: Interaction, file: discord.Attachment) -> None:
        bot = interaction.client
        bot.admit(interaction)
        export = await asyncio.to_thread(exports.read, await uploaded(file))
        async with bot.change(interaction, export.stored) as table:
            table.undoable = False
            table.seat(table.me.replace(is_gm=True))
            table.statements += export.restoring(table.stored.id)
            if schedule := table.stored.schedule:
                schedule_summary(table, next(schedule.after(table.caller.at), None))
            undoing.resume(table.play)

    @app_commands.command(description="Delete this channel's game for good. It asks first")
    async def delete(self, interaction: Interaction) -> None:
        table = await interaction.client.look(interaction)
        table.require_gm("delete it", or_manager=True)
        await Reply.to(interaction).privately(notices.confirm_deletion(table.stored))
