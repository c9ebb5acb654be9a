"""/attack, /act, /answer and /roll."""

from discord import app_commands
from discord.ext import commands

from bot.cards.messages import paged
from bot.cards.reports import body
from bot.client import Interaction
from bot.cogs import autocomplete
from bot.parsing import answers, descriptions, names, rolls
from bot.parsing.descriptions import Scene
from bot.referee import NoGame
from bot.reply import Reply
from bot.table import Table
from rules.core import dice, turns
from rules.core.declarations import Declaration
from rules.core.report import Tally
from rules.core.rolls import check, throw, thrown
from rules.core.system import AnyVerb

_AS = "The character who acts, if not your usual one"


class Combat(commands.Cog):
    @app_commands.command(description="Attack, in your own words")
    @app_commands.describe(description="Target, weapon, range and anything else: 3 shots at Thug, 40 yd", acting=_AS)
    @app_commands.rename(acting="as")
    @app_commands.autocomplete(description=autocomplete.attack, acting=autocomplete.own_character)
    async def attack(self, interaction: Interaction, description: str, acting: str | None = None) -> None:
        async with interaction.client.change(interaction) as table:
            actor, system = table.actor(acting, description), table.play.system
            declaration = descriptions.read_attack(description, Scene(system, table.characters, actor))
            _act(table, actor.id, system.attack, declaration, description)

    @app_commands.command(description="Spend a turn on anything but an attack")
    @app_commands.describe(description="Such as aim, reload, go prone, recover or wait", acting=_AS)
    @app_commands.rename(acting="as")
    @app_commands.autocomplete(description=autocomplete.action, acting=autocomplete.own_character)
    async def act(self, interaction: Interaction, description: str, acting: str | None = None) -> None:
        async with interaction.client.change(interaction) as table:
            actor, system = table.actor(acting, description), table.play.system
            read = descriptions.read_one_of(description, system.actions, Scene(system, table.characters, actor))
            _act(table, actor.id, *read, description)

    @app_commands.command(description="Answer the oldest question put to you, as its buttons would")
    @app_commands.describe(
        choice="One of the answers offered. A modifier may follow: dodge +2", acting="The character who answers"
    )
    @app_commands.rename(acting="as")
    @app_commands.autocomplete(choice=autocomplete.answer, acting=autocomplete.own_character)
    async def answer(self, interaction: Interaction, choice: str, acting: str | None = None) -> None:
        async with interaction.client.change(interaction) as table:
            prompt = table.oldest_prompt(acting)
            turns.answer(table.play, prompt, *answers.read(choice, prompt.ask.choices))

    @app_commands.command(description="Roll dice, or make a check")
    @app_commands.describe(expression="Such as 2d+1, d20+4, vs 12 or Stealth-2", acting="Whose sheet a check uses")
    @app_commands.rename(acting="as")
    @app_commands.autocomplete(acting=autocomplete.own_character)
    async def roll(self, interaction: Interaction, expression: str, acting: str | None = None) -> None:
        bot, wanted = interaction.client, rolls.read(expression)
        try:
            async with bot.change(interaction) as table:
                table.undoable = False
                _roll(table, wanted, acting)
        except NoGame:
            if isinstance(wanted, rolls.Check) or acting:
                raise
            # Plain dice need no game. They are shown, and nothing is kept.
            report = thrown(*wanted, dice.roll(dice.parse(wanted.notation), bot.referee.dice))
            await Reply.to(interaction).in_passing(paged(body(report)))


def _act(table: Table, actor: int, verb: AnyVerb, declaration: Declaration, typed: str) -> None:
    if declaration.force:
        table.require_gm("force an action")
    table.play.typed = typed
    turns.act(table.play, actor, verb, declaration)


def _roll(table: Table, wanted: rolls.Throw | rolls.Check, acting: str | None) -> None:
    play, actor = table.play, table.actor(acting) if acting else None
    if isinstance(wanted, rolls.Throw):
        throw(play, actor, *wanted)
    elif isinstance(wanted.against, int):
        check(play, actor, Tally(label="", base=wanted.against, modifiers=wanted.modifiers), wanted.dice)
    else:
        actor = actor or table.usual("as")
        levels = play.system.levels(actor.sheet)
        name = names.pick(wanted.against, list(levels), f"skill on {actor.name}’s sheet called")
        check(play, actor, Tally(label=name, base=levels[name], modifiers=wanted.modifiers), wanted.dice)
