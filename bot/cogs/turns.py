"""/turn, /orders and /away."""

from discord import app_commands
from discord.ext import commands

from bot.client import Interaction
from bot.cogs import autocomplete
from bot.cogs.handlers import changes_the_game, checks_posting
from bot.cogs.options import Description, ListOf, Words
from bot.parsing import orders as order_text
from bot.parsing import times, zones
from bot.refereeing.table import Table
from bot.requests import orders
from rules.core.base.refusal import Refusal
from rules.core.base.seconds import DAY
from rules.core.base.text import name_key
from rules.core.model.fight import TurnOrder
from rules.core.model.markers import HIDDEN
from rules.core.model.report import Step
from rules.core.turn_taking import absence, rounds
from rules.core.turn_taking.acting import note_presence

_ORDERS = [
    app_commands.Choice(name="sides: anyone on the side that is up", value=TurnOrder.SIDES.value),
    app_commands.Choice(name="initiative: one at a time", value=TurnOrder.INITIATIVE.value),
    app_commands.Choice(name="free: everyone, once a round", value=TurnOrder.FREE.value),
]


class Turn(commands.GroupCog, name="turn", description="The fight's turn order"):
    @app_commands.command(description="Start a fight, with turns and deadlines")
    @app_commands.describe(
        order="Who may act. By sides unless given", deadline="Time for a turn, such as 2 days. 24h unless given"
    )
    @app_commands.choices(order=_ORDERS)
    @checks_posting
    @changes_the_game
    def start(self, table: Table, order: str = TurnOrder.SIDES.value, deadline: Words | None = None) -> None:
        table.require_gm("start a fight")
        rounds.start(table.play, TurnOrder(order), times.period(deadline) if deadline else DAY)

    @app_commands.command(description="End your turn without doing more")
    @app_commands.describe(acting="Whose, if not all of yours that are up")
    @app_commands.rename(acting="as")
    @app_commands.autocomplete(acting=autocomplete.own_group)
    @changes_the_game
    def done(self, table: Table, acting: ListOf | None = None) -> None:
        play = table.play
        rounds.require_fight(play)
        up = [each.id for each in (table.actors(acting) if acting else table.own) if each.id in play.fight.up]
        if not up:
            raise Refusal("None of those is up." if acting else "None of your characters is up.", "/status")
        if any(map(play.fight.is_midway, up)):
            raise Refusal("That turn ends by itself, once what it began has been answered.", "/status")
        if any(map(play.holding_up, up)):
            raise Refusal("There is a question to answer first.", "/answer")
        play.report.set_apart(play.characters.bearing(HIDDEN))
        rounds.pass_turns(play, up)
        note_presence(play, up[0])

    @app_commands.command(description="Move on without waiting for those who are up, or resume a paused fight")
    @changes_the_game
    def next(self, table: Table) -> None:
        table.require_gm("move the turn on")
        fight = table.play.fight
        rounds.require_fight(table.play)
        rounds.pass_turns(table.play, () if fight.paused else fight.up)

    @app_commands.command(description="End the fight")
    @changes_the_game
    def end(self, table: Table) -> None:
        table.require_gm("end a fight")
        rounds.end(table.play)


class Absence(commands.Cog):
    @app_commands.command(name="orders", description="Say what your character does when you are not there")
    @app_commands.describe(
        description="dodge and drop; auto; at deadline: shoot Thug; next: reload; show; clear",
        acting="Whose orders: a name, a list, or a plural such as thugs",
    )
    @app_commands.rename(acting="as")
    @app_commands.autocomplete(description=autocomplete.orders, acting=autocomplete.own_group)
    async def give_orders(
        self, interaction: Interaction, description: Description, acting: ListOf | None = None
    ) -> None:
        if order_text.is_a_question(description):
            await interaction.client.show(interaction, lambda table: orders.show(table, acting))
        else:
            await interaction.client.change(interaction, lambda table: orders.give(table, description, acting))

    @app_commands.command(description="Tell the game not to wait for you")
    @app_commands.describe(until="3 days, monday, 5 Jan, friday 6pm EST, or back", acting="Only this character")
    @app_commands.rename(acting="as")
    @app_commands.autocomplete(acting=autocomplete.own_group)
    @changes_the_game
    def away(self, table: Table, until: Words, acting: ListOf | None = None) -> None:
        everyone, schedule = table.named_or_all_own(acting), table.stored.schedule
        table.play.section.involved.clear()
        characters = [each for each in everyone if each.id in table.play.in_sight] or everyone
        table.play.report.involve(*(each.id for each in characters))
        if name_key(until) in (("back",), ("now",), ("im", "back"), ("off",)):
            absence.come_back(table.play, characters)
        else:
            usual = schedule.zone if schedule else "UTC"
            then, named = zones.read_with_zone(times.moment, until, table.caller.at, usual)
            absence.go_away(table.play, characters, then)
            if named and named.note:
                table.play.say(Step(note=named.note))
