"""/map."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards import maps as map_cards
from bot.cards.messages import Message
from bot.client import Interaction
from bot.cogs import autocomplete
from bot.cogs.handlers import changes_the_game, read_upload
from bot.cogs.options import ListOf, Words
from bot.delivery.reply import Reply
from bot.parsing import squares as typed
from bot.refereeing.map_image import sketch
from bot.refereeing.table import Table
from rules.core.base.text import name_key
from rules.core.combat import doors
from rules.core.commands import map_editing
from rules.core.grid.board import Board, DoorState, Terrain
from storage import backgrounds
from storage.files import pictures


class Map(commands.GroupCog, name="map", description="The map, which saves typing ranges and cover"):
    @app_commands.command(description="Make a map, in place of any that there is")
    @app_commands.describe(
        size="Squares across and down, such as 20x15",
        background="A picture, which is stretched to fit",
        scale="The side of a square in the system's yards, centimetres or inches. 1 unless given",
    )
    async def new(
        self,
        interaction: Interaction,
        size: Words,
        background: discord.Attachment | None = None,
        scale: app_commands.Range[float, 0.1, 1000.0] = 1.0,
    ) -> None:
        await interaction.client.look(interaction, lambda table: table.require_gm("make a map"))
        width, height = typed.size(size)
        jpeg = await read_upload(interaction, background, pictures.as_jpeg) if background else None

        def begin(table: Table) -> None:
            board = Board(width=width, height=height, scale=scale, background=table.play.new_id() if jpeg else None)
            if jpeg and board.background:
                table.output.statements.append(backgrounds.insert_background(table.stored, board.background, jpeg))
            map_editing.begin(table.play, board)
            table.output.picture = sketch(table, for_everyone=True, background=jpeg)

        await interaction.client.change(interaction, begin)

    @app_commands.command(description="Put characters on the map, or take them off it")
    @app_commands.describe(
        name="A name, a list, a side, or a plural such as thugs", square="D7; one for each, as D7, E9 or D7-D9; or off"
    )
    @app_commands.autocomplete(name=autocomplete.own_group)
    @changes_the_game
    def place(self, table: Table, name: ListOf, square: ListOf) -> None:
        squares = [] if name_key(square) in (("off",), ("none",)) else typed.each_of(square)
        map_editing.place(table.play, table.own_group(name, "name"), squares)
        if not table.play.is_secret:
            table.output.picture = sketch(table, for_everyone=True)

    @app_commands.command(description="Add walls, cover, doors or lights, or clear them")
    @app_commands.describe(
        kind="wall, hard cover, soft cover, open, door, shut door, or a light", squares="Such as D7, or C1-C4, F2-G5"
    )
    @app_commands.autocomplete(kind=autocomplete.terrain)
    @changes_the_game
    def terrain(self, table: Table, kind: Words, squares: ListOf) -> None:
        table.require_gm("change the terrain")
        meant = typed.kind(kind, table.play.system)
        if isinstance(meant, Terrain):
            map_editing.lay(table.play, meant, typed.areas(squares))
        elif isinstance(meant, DoorState):
            doors.fit(table.play, meant, typed.each_of(squares))
        else:
            map_editing.light(table.play, *meant, typed.each_of(squares))
        table.output.picture = sketch(table, for_everyone=True, whole=True)

    @app_commands.command(description="See the map, and how far off everyone is")
    @app_commands.describe(
        public="Post it for everyone, without those who are Hidden",
        whole="All of a large map, and not only where the fight is",
    )
    async def show(self, interaction: Interaction, public: bool = False, whole: bool = False) -> None:
        def view(table: Table) -> list[Message]:
            map_editing.require_map(table.play)
            picture = sketch(table, for_everyone=public, whole=whole)
            return map_cards.the_map(table.play, None if public else table.played, picture, for_everyone=public)

        reply, messages = Reply.to(interaction), await interaction.client.look(interaction, view)
        await (reply.in_passing if public else reply.privately)(messages)

    @app_commands.command(description="Put the map away, and play on without one")
    @changes_the_game
    def remove(self, table: Table) -> None:
        table.require_gm("put the map away")
        map_editing.require_map(table.play)
        map_editing.begin(table.play, Board())
