"""/sheet: characters and their weapons."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards import overviews
from bot.client import Interaction
from bot.cogs import autocomplete
from bot.parsing import names, stat_lines
from bot.table import Table
from rules.core import roster
from rules.core.refusal import Refusal
from rules.core.text import name_key

_SIDE = "Its side. Without one, players' characters are one side and the GM's another"


class Sheets(commands.GroupCog, name="sheet", description="Characters and their weapons"):
    @app_commands.command(description="Add a character")
    @app_commands.describe(
        name="What it is called",
        stats="Its stat line; /help topic:sheets lists the stats",
        player="Who plays it. Without one, the GM's is the GM's and a player's is their own",
        side=_SIDE,
        hidden="Players do not know of it until it attacks or the GM unmarks it",
        count="Make this many, numbered: Thug 1 to Thug 5",
    )
    @app_commands.autocomplete(side=autocomplete.side)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        stats: str,
        player: discord.User | None = None,
        side: str | None = None,
        count: app_commands.Range[int, 1] | None = None,
        hidden: bool = False,
    ) -> None:
        async with interaction.client.change(interaction) as table:
            if hidden:
                table.require_gm("hide a character")
            changes = stat_lines.read(stats, table.play.system.sheet_line)
            seat = _seat_of(table, player) if player else None if table.me.is_gm else table.me.seat
            roster.add(table.play, name, changes, seat, side, count, hidden=hidden)

    @app_commands.command(description="Give a character a weapon, or change one that it has")
    @app_commands.describe(
        name="What the weapon is called",
        stats="Its stat line; /help topic:sheets lists the stats",
        of="Whose it is: a name, a list, a side, or a plural such as thugs",
    )
    @app_commands.autocomplete(of=autocomplete.own_character)
    async def weapon(self, interaction: Interaction, name: str, stats: str, of: str | None = None) -> None:
        async with interaction.client.change(interaction) as table:
            owners = table.own_group(of, "of")
            held = {name_key(weapon.name) for owner in owners for weapon in owner.sheet.weapons}
            changes = stat_lines.read(stats, table.play.system.weapon_line, revising=name_key(name) in held)
            roster.arm(table.play, owners, name, changes)

    @app_commands.command(description="Show a character's sheet")
    @app_commands.describe(name="Whose, if not your usual character's")
    @app_commands.autocomplete(name=autocomplete.character)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        table = await interaction.client.look(interaction)
        character = names.character(name, table.characters) if name else table.usual("name")
        await interaction.client.tell(interaction, table, overviews.sheet(table.play, character))

    @app_commands.command(name="list", description="List the characters, and who plays them")
    async def list_all(self, interaction: Interaction) -> None:
        table = await interaction.client.look(interaction)
        await interaction.client.tell(interaction, table, overviews.sheets(table.play))

    @app_commands.command(description="Change a sheet. Wounds and markers stay")
    @app_commands.describe(
        name="Whose",
        stats="Only the stats that change",
        player="Who plays it from now on. A GM who names themselves takes it back",
        side=_SIDE,
    )
    @app_commands.autocomplete(name=autocomplete.own_character, side=autocomplete.side)
    async def edit(
        self,
        interaction: Interaction,
        name: str,
        stats: str | None = None,
        player: discord.User | None = None,
        side: str | None = None,
    ) -> None:
        async with interaction.client.change(interaction) as table:
            play, character = table.play, table.actor(name)
            if not (stats or player or side):
                raise Refusal("Say what changes: fill in stats, player or side.")
            changes = stat_lines.read(stats, play.system.sheet_line, revising=True) if stats else []
            if player:
                seat = _seat_of(table, player)
                roster.hand_over(play, character, None if table.me.is_gm and seat == table.me.seat else seat)
            roster.edit(play, play[character.id], changes, side)

    @app_commands.command(description="Choose the character that you act as")
    @app_commands.describe(name="One of yours")
    @app_commands.autocomplete(name=autocomplete.own_character)
    async def use(self, interaction: Interaction, name: str) -> None:
        async with interaction.client.change(interaction) as table:
            character = table.actor(name)
            table.undoable, table.play.secret = False, True
            table.seat(table.me.replace(acting_as=character.id))
            table.play.headline = f"You now act as {character.name}"

    @app_commands.command(description="Remove characters, or one of their weapons")
    @app_commands.describe(name="A name, a list, a side, or a plural such as thugs", weapon="Remove only this weapon")
    @app_commands.autocomplete(name=autocomplete.own_character, weapon=autocomplete.weapon)
    async def remove(self, interaction: Interaction, name: str, weapon: str | None = None) -> None:
        async with interaction.client.change(interaction) as table:
            group = table.own_group(name, "name")
            if weapon:
                held = list(dict.fromkeys(each.name for owner in group for each in owner.sheet.weapons))
                roster.disarm(table.play, group, names.pick(weapon, held, "weapon"))
                return
            if any(table.play.waiting_on(character.id) for character in group):
                table.require_gm("remove a character that has a question to answer")
            roster.remove(table.play, group)


def _seat_of(table: Table, player: discord.User) -> int:
    if player.id != table.caller.user_id:
        table.require_gm("give a character to someone else")
    return table.person(player.id, is_bot=player.bot).seat
