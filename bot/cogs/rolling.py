"""/roll."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.cards.messages import Message, paged
from bot.cards.reports import body
from bot.client import Interaction
from bot.cogs import autocomplete
from bot.cogs.combat import SECRET
from bot.cogs.options import Description, ListOf
from bot.delivery.reply import Reply
from bot.parsing.rolls import throws
from bot.refereeing.referee import NoGame
from bot.refereeing.table import Table
from bot.requests import rolling
from bot.requests.attacking import keep_secret
from rules.core.base.refusal import Refusal
from rules.core.commands import rolls
from rules.core.probability.dice import Dice


class Rolling(commands.Cog):
    @app_commands.command(description="Roll dice, a check or a contest")
    @app_commands.describe(
        expression="Such as 2d+1, 4d6kh3, d20+4 adv, vs 12, Stealth-2 or Stealth vs Guard's Per",
        acting="Whose sheet a check uses: a name, a list, or a plural such as thugs",
        secret=SECRET,
    )
    @app_commands.rename(acting="as")
    @app_commands.autocomplete(expression=autocomplete.check, acting=autocomplete.own_group)
    async def roll(
        self, interaction: Interaction, expression: Description, acting: ListOf | None = None, secret: bool = False
    ) -> None:
        bot, dice = interaction.client, rolling.dice_in(expression)
        secret = secret or rolling.asks_for_secrecy(expression)

        def in_the_game(table: Table) -> None:
            given = table.actors(acting) if acting else []
            keep_secret(table, secret, given or table.own[:1], "roll")
            table.output.undoable = rolling.roll(table, expression, given)

        try:
            await bot.change(interaction, in_the_game)
        except NoGame as no_game:
            if dice is None or acting:
                reason = f"{no_game.reason} Plain dice need none, but a check does."
                raise Refusal(reason, "3d6 <= 12", *no_game.examples) from None
            server, reply = bot.caller(interaction).server_id, Reply.to(interaction)
            messages = await bot.workers.run(server, partial(_just_roll, dice, bot.referee.dice))
            await (reply.privately(messages) if secret else reply.in_passing(messages))


def _just_roll(wanted: throws.Throws, dice: Dice) -> list[Message]:
    """Plain dice need no game. They are shown, and nothing is kept."""
    return paged(body(rolls.without_a_game(wanted.each, dice)))
