"""/attack, /odds, /act and /answer."""

from discord import app_commands
from discord.ext import commands

from bot.cards.buttons import SentAs
from bot.cards.messages import Message
from bot.cogs import autocomplete
from bot.cogs.handlers import changes_the_game, shows_privately
from bot.cogs.options import Description, ListOf, Words
from bot.parsing import answers
from bot.refereeing.table import Table
from bot.requests import typed_deeds
from rules.core.base.refusal import Refusal
from rules.core.model.report import AnswerAgain
from rules.core.turn_taking import answering

_AS = "Who acts, if not your usual character: a name, a list, or a plural such as thugs"
SECRET = "Only you and the GM see the result"


class Combat(commands.Cog):
    @app_commands.command(description="Attack, in your own words")
    @app_commands.describe(
        description="Target, weapon, range and anything else: 3 shots at Thug, 40 yd", acting=_AS, secret=SECRET
    )
    @app_commands.rename(acting="as")
    @app_commands.autocomplete(description=autocomplete.attack, acting=autocomplete.own_group)
    @changes_the_game
    def attack(
        self, table: Table, description: Description, acting: ListOf | None = None, secret: bool = False
    ) -> None:
        typed_deeds.perform(
            table, typed_deeds.sent_as(table, SentAs.ATTACK, acting, secret=secret), description, acting
        )

    @app_commands.command(description="The exact chances of an attack. Only you see them, and nothing changes")
    @app_commands.describe(description="Just as for /attack", acting="Who would attack, if not your usual character")
    @app_commands.rename(acting="as")
    @app_commands.autocomplete(description=autocomplete.attack, acting=autocomplete.own_character)
    @shows_privately
    def odds(self, table: Table, description: Description, acting: ListOf | None = None) -> list[Message]:
        return typed_deeds.odds(table, typed_deeds.sent_as(table, SentAs.ODDS, acting), description)

    @app_commands.command(description="Spend a turn on anything but an attack")
    @app_commands.describe(description="Such as aim, reload, go prone, recover or wait", acting=_AS)
    @app_commands.rename(acting="as")
    @app_commands.autocomplete(description=autocomplete.action, acting=autocomplete.own_group)
    @changes_the_game
    def act(self, table: Table, description: Description, acting: ListOf | None = None) -> None:
        typed_deeds.perform(table, typed_deeds.sent_as(table, SentAs.ACT, acting), description, acting)

    @app_commands.command(description="Answer the oldest question put to you, as its buttons would")
    @app_commands.describe(
        choice="One of the answers offered. A modifier may follow: dodge +2", acting="The character who answers"
    )
    @app_commands.rename(acting="as")
    @app_commands.autocomplete(choice=autocomplete.answer, acting=autocomplete.own_character)
    @changes_the_game
    def answer(self, table: Table, choice: Description, acting: Words | None = None) -> None:
        single = answers.without_all(choice)
        prompt, chosen, modifiers = answers.oldest_that_takes(single, table.prompts(acting))
        if single != choice and modifiers:
            raise Refusal("A modifier goes with one answer at a time.", f"/answer choice:{single}")
        if single == choice:
            answering.answer_in_person(table.play, prompt, chosen, modifiers)
        else:
            offer = AnswerAgain(character=prompt.character, choice=chosen.key, up_to=table.play.last_id)
            answering.answer_all(table.play, offer, only_its_own=True)
