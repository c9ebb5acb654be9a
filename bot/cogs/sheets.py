"""/sheet: characters and their weapons."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards import notices
from bot.cards import sheets as sheet_cards
from bot.cards.boxes import box_for
from bot.cards.buttons import ForWords, SentAs
from bot.cards.messages import Message, paged
from bot.client import Interaction
from bot.cogs import autocomplete
from bot.cogs.handlers import changes_the_game, read_upload, shows_privately
from bot.cogs.options import ListOf, NewName, StatLine, Words
from bot.delivery.reply import Reply
from bot.parsing import names, rosters, stat_lines
from bot.refereeing.table import Table
from bot.requests import sheets, typed_deeds
from rules.core.base.refusal import Refusal
from rules.core.commands import imports, roster
from rules.core.engine.hidden_numbers import sheet_as_seen, shows_numbers
from rules.core.engine.hidden_parts import in_parts, only_those
from storage.files import pictures
from storage.files import rosters as roster_files

_PLAYER = "Who plays it. Without one, the GM's is the GM's and a player's is their own"
_HIDDEN = "Players do not know of it until it attacks or the GM unmarks it"
_COUNT = "Make this many, numbered: Thug 1 to Thug 5"
_SIDE = "Its side. Without one, players' characters are one side and the GM's another"


class Sheets(commands.GroupCog, name="sheet", description="Characters and their weapons"):
    @app_commands.command(description="Add a character")
    @app_commands.describe(
        name="What it is called",
        stats="Its stat line; /help topic:sheets lists the stats",
        player=_PLAYER,
        side=_SIDE,
        hidden=_HIDDEN,
        count=_COUNT,
    )
    @app_commands.autocomplete(side=autocomplete.side)
    @changes_the_game
    def add(
        self,
        table: Table,
        name: NewName,
        stats: StatLine,
        player: discord.User | None = None,
        side: Words | None = None,
        count: app_commands.Range[int, 1] | None = None,
        hidden: bool = False,
    ) -> None:
        if hidden:
            table.require_gm("hide a character")
        changes = stat_lines.read(stats, table.play.system.sheet_line)
        roster.add(table.play, name, changes, sheets.owner(table, player), side, count, hidden=hidden)

    @app_commands.command(
        name="import", description="Bring in a GCS or GCA sheet, a stat block, a CSV roster, or an armoury"
    )
    @app_commands.describe(
        file=".gcs, .gca5, .txt, .csv or .tsv; or a GCS equipment library, .eqp",
        player=_PLAYER,
        name="In place of the file's. A character that has this name is updated",
        side=_SIDE,
        count=_COUNT,
        hidden=_HIDDEN,
    )
    @app_commands.autocomplete(side=autocomplete.side, name=autocomplete.own_character)
    async def bring_in(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        player: discord.User | None = None,
        name: Words | None = None,
        side: Words | None = None,
        count: app_commands.Range[int, 1] | None = None,
        hidden: bool = False,
    ) -> None:
        system = await interaction.client.look(interaction, lambda table: table.play.system)
        found = await read_upload(interaction, file, lambda data: sheets.read_file(file.filename, data, system))

        def admit(table: Table) -> None:
            if isinstance(found, imports.Library):
                sheets.stock(table, found)
            else:
                sheets.admit(table, imports.as_told(found, name, side, count, hidden=hidden), player)

        await interaction.client.change(interaction, admit)

    @app_commands.command(name="paste", description="Bring in a stat block, as it is published")
    @app_commands.describe(hidden=_HIDDEN)
    async def open_a_box(self, interaction: Interaction, hidden: bool = False) -> None:
        def sending(table: Table) -> ForWords:
            if hidden:
                table.require_gm("hide a character")
            return typed_deeds.sent_as(table, SentAs.SHEET, None, secret=hidden)

        await Reply.to(interaction).open(box_for(await interaction.client.look(interaction, sending)))

    @app_commands.command(description="Give a character a portrait for its posts, or take it off")
    @app_commands.describe(
        file="A picture. Without one, the portrait is taken off", name="Whose, if not your usual character's"
    )
    @app_commands.autocomplete(name=autocomplete.own_group)
    async def portrait(
        self, interaction: Interaction, file: discord.Attachment | None = None, name: ListOf | None = None
    ) -> None:
        await interaction.client.look(interaction, lambda table: table.own_group(name, "name"))
        picture = await read_upload(interaction, file, pictures.as_portrait) if file else None

        def put(table: Table) -> None:
            in_parts(table.play, table.own_group(name, "name"), lambda part: roster.picture(table.play, part, picture))

        await interaction.client.change(interaction, put)

    @app_commands.command(description="Get the characters' sheets as a CSV roster")
    @shows_privately
    def export(self, table: Table) -> list[Message]:
        play = table.play
        known = [
            each.replace(sheet=sheet_as_seen(play, each, play.asker))
            for each in table.characters
            if shows_numbers(play, each)
        ]
        if not known:
            raise Refusal("There are no sheets here for you to export.", "/sheet add")
        return [notices.roster_exported(len(known), roster_files.written(rosters.rows_of(known, table.play.system)))]

    @app_commands.command(description="Give a character a weapon, or change one that it has")
    @app_commands.describe(
        name="What the weapon is called. One from the armoury needs only a skill",
        stats="Its stat line; /help topic:sheets lists the stats",
        of="Whose it is: a name, a list, a side, or a plural such as thugs",
    )
    @app_commands.autocomplete(name=autocomplete.stocked, of=autocomplete.own_group)
    @changes_the_game
    def weapon(self, table: Table, name: Words, stats: StatLine, of: ListOf | None = None) -> None:
        sheets.arm(table, name, stats, of)

    @app_commands.command(description="Give a character a spell, or change one that it has")
    @app_commands.describe(
        name="What the spell is called",
        stats="Such as level 14, cost 4, resisted by HT; /help topic:spells lists the stats",
        of="Whose it is: a name, a list, a side, or a plural such as acolytes",
    )
    @app_commands.autocomplete(name=autocomplete.spell, of=autocomplete.own_group)
    @changes_the_game
    def spell(self, table: Table, name: Words, stats: StatLine, of: ListOf | None = None) -> None:
        sheets.teach(table, name, stats, of)

    @app_commands.command(description="Show a character's sheet")
    @app_commands.describe(name="Whose, if not your usual character's")
    @app_commands.autocomplete(name=autocomplete.character)
    @shows_privately
    def show(self, table: Table, name: Words | None = None) -> list[Message]:
        character = names.character(name, table.characters) if name else table.usual("name")
        return [sheet_cards.sheet(table.play, character, table.seating, table.stored.id)]

    @app_commands.command(name="list", description="List the characters, and who plays them")
    @shows_privately
    def list_all(self, table: Table) -> list[Message]:
        return paged(sheet_cards.sheets(table.play, table.seating))

    @app_commands.command(description="Change a sheet. Wounds and markers stay")
    @app_commands.describe(
        name="Whose: a name, a list, a side, or a plural such as thugs",
        stats="Only the stats that change",
        player="Who plays it from now on. A GM who names themselves takes it back",
        side=_SIDE,
    )
    @app_commands.autocomplete(name=autocomplete.own_group, side=autocomplete.side)
    @changes_the_game
    def edit(
        self,
        table: Table,
        name: ListOf,
        stats: StatLine | None = None,
        player: discord.User | None = None,
        side: Words | None = None,
    ) -> None:
        play, group = table.play, table.own_group(name, "name")
        if not (stats or player or side):
            raise Refusal("Say what changes: fill in stats, player or side.")
        changes = stat_lines.read(stats, play.system.sheet_line, revising=True) if stats else []
        if player:
            seat = sheets.seat_of(table, player)
            for character in group:
                roster.hand_over(play, character, None if table.me.is_gm and seat == table.me.seat else seat)
        in_parts(play, [play[each.id] for each in group], lambda part: roster.edit(play, part, changes, side))

    @app_commands.command(description="Choose the character that you act as")
    @app_commands.describe(name="One of yours")
    @app_commands.autocomplete(name=autocomplete.own_character)
    @changes_the_game
    def use(self, table: Table, name: Words) -> None:
        character = table.actor(name)
        table.output.undoable, table.play.section.secret = False, True
        table.seat(table.me.replace(acting_as=character.id))
        table.play.section.headline = f"You now act as {character.name}"

    @app_commands.command(description="Remove characters, or one of their weapons or spells")
    @app_commands.describe(
        name="A name, a list, a side, or a plural such as thugs",
        weapon="Remove only this weapon",
        spell="Remove only this spell",
    )
    @app_commands.autocomplete(name=autocomplete.own_group, weapon=autocomplete.weapon, spell=autocomplete.spell)
    @changes_the_game
    def remove(self, table: Table, name: ListOf, weapon: Words | None = None, spell: Words | None = None) -> None:
        group = table.own_group(name, "name")
        if spell and weapon:
            raise Refusal("Remove a weapon or a spell, one at a time.")
        if spell:
            name = names.pick(spell, list({each: None for one in group for each in one.sheet.spell_names}), "spell")
            casters = only_those(table.play, group, lambda each: name in each.sheet.spell_names)
            in_parts(table.play, casters, lambda part: roster.forget_spell(table.play, part, name))
            return
        if weapon:
            name = names.weapon(weapon, group)
            owners = only_those(table.play, group, lambda each: each.sheet.called(name))
            in_parts(table.play, owners, lambda part: roster.disarm(table.play, part, name))
            return
        if any(table.play.holding_up(character.id) for character in group):
            table.require_gm("remove a character that has a question to answer")
        in_parts(table.play, group, lambda part: roster.remove(table.play, part))
