"""/gm: changing and undoing anything."""

from collections.abc import Sequence

from discord import app_commands
from discord.ext import commands

from bot.client import Interaction
from bot.cogs import autocomplete
from bot.cogs.forecasts import show_forecast
from bot.cogs.handlers import changes_the_game
from bot.cogs.options import Description, ListOf, StatLine, Words
from bot.parsing import markers, names, roll_modifiers, stat_lines
from bot.parsing.sentences import descriptions
from bot.refereeing.table import Table
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed, name_key
from rules.core.commands import gm, undoing
from rules.core.engine.hidden_parts import in_parts, only_those
from rules.core.model.characters import AnyCharacter
from rules.core.model.report import Step
from rules.core.turn_taking import acting
from storage import undo

_EVERY_MARKER = (("all",), ("all", "markers"), ("everything",))
_TARGET = "A name, a list, a side, or a plural such as thugs"


class GM(commands.GroupCog, name="gm", description="The GM's tools"):
    @app_commands.command(description="Change any of a character's figures")
    @app_commands.describe(target=_TARGET, changes="A stat line: HP = 5 sets, and HP -= 3 and HP += 1d adjust")
    @app_commands.autocomplete(target=autocomplete.group)
    @changes_the_game
    def set(self, table: Table, target: ListOf, changes: StatLine) -> None:
        table.require_gm("set figures")
        play = table.play

        def change(characters: Sequence[AnyCharacter]) -> None:
            for character in characters:
                gauges = [gauge.stat for gauge in play.system.gauges(play, character.id)]
                read = stat_lines.read(changes, play.system.sheet_line, revising=True, first=gauges, strict=True)
                gm.set_figures(play, character, read)

        in_parts(play, table.group(target), change)

    @app_commands.command(description="Put a marker on a character")
    @app_commands.describe(
        target=_TARGET,
        marker="One of the system's, or any other name. Modifiers may follow: Blessed +1 to hit",
        turns="How many of its own turns it lasts. Without this, until it is cleared",
        modifiers="What it does to rolls, such as +1 to hit, -2 defence. A number alone is for all rolls",
    )
    @app_commands.autocomplete(target=autocomplete.group, marker=autocomplete.marker, modifiers=autocomplete.modifiers)
    @changes_the_game
    def mark(
        self,
        table: Table,
        target: ListOf,
        marker: Words,
        turns: app_commands.Range[int, 1, 1000] | None = None,
        modifiers: Words | None = None,
    ) -> None:
        table.require_gm("set markers")
        play, known = table.play, markers.known(table.play.system)
        meant = markers.read(marker, play.system, turns, modifiers)
        in_parts(play, table.group(target), lambda part: gm.mark(play, part, meant))
        if example := markers.with_a_roll_named(meant, play.system):
            advice = f"{roll_modifiers.choices(play.system)} For that, /gm undo, and give a name, a number and a roll"
            play.say(Step(label="It changes no roll", working=advice, command=f"marker:{example}"))
        if meant.name not in known and (near := names.nearest(meant.name, known, least=80, most=1)):
            play.say(Step(working=f"If you meant {near[0]}, take this back", command="/gm undo"))

    @app_commands.command(description="Take a marker off a character")
    @app_commands.describe(target=_TARGET, marker="One that it has, or all")
    @app_commands.autocomplete(target=autocomplete.group, marker=autocomplete.borne_marker)
    @changes_the_game
    def unmark(self, table: Table, target: ListOf, marker: Words) -> None:
        table.require_gm("clear markers")
        group = table.group(target)
        borne = {each.title: each.name for bearer in group for each in bearer.markers}
        borne |= {name: name for name in borne.values()}
        what = f"marker on {listed(bearer.name for bearer in group)} called"
        if name_key(marker) not in map(name_key, borne):
            if borne and name_key(marker) in _EVERY_MARKER:
                marked = only_those(table.play, group, lambda each: each.markers)
                in_parts(table.play, marked, lambda part: gm.unmark_all(table.play, part))
                return
            marker, _ = markers.split(marker, table.play.system)
        name = names.pick(markers.proper_name(marker, table.play.system), list(borne), what)
        bearers = only_those(table.play, group, lambda each: each.has(borne[name]))
        in_parts(table.play, bearers, lambda part: gm.unmark(table.play, part, borne[name]))

    @app_commands.command(description="Use one of the system's own tools; /help topic:gm lists them")
    @app_commands.describe(description="Such as 3d cr to Ann's leg, light torch, or ask Ann Stealth-2")
    @app_commands.autocomplete(description=autocomplete.tool)
    @changes_the_game
    def do(self, table: Table, description: Description) -> None:
        table.require_gm("use its tools")
        system, table.play.section.typed = table.play.system, description
        if not system.tools:
            raise Refusal(f"{system.name} has no tools of its own.", "/gm set", "/gm mark")
        acting.use_tool(table.play, *descriptions.read_one_of(description, system.tools, table.scene()))

    @app_commands.command(description="Take back the newest change that still stands")
    @app_commands.describe(to="Take back everything after this entry, the number at the foot of its card")
    @changes_the_game
    def undo(self, table: Table, to: app_commands.Range[int, 1] | None = None) -> None:
        table.require_gm("undo")
        table.output.undoable, table.output.undoing = False, undo.find(table.database, table.stored, to)
        undoing.undo(table.play, table.output.undoing)

    @app_commands.command(description="Play the fight out many times, to see who wins. Private, and changes nothing")
    @app_commands.describe(
        fights="How many. 200 unless given", far="How far apart the sides are, where there is no map and no range yet"
    )
    @app_commands.rename(far="range")
    async def forecast(
        self,
        interaction: Interaction,
        fights: app_commands.Range[int, 1, 5000] = 200,
        far: app_commands.Range[float, 0, 1_000_000] | None = None,
    ) -> None:
        await show_forecast(interaction, fights, far)
