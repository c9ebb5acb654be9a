"""Whether a reaction is asked for, or is known without asking."""

from collections.abc import Sequence

from rules.core.fight import ASK_ME
from rules.core.markers import HIDDEN
from rules.core.play import AnyPlay
from rules.core.prompts import Choice
from rules.core.report import Step
from rules.core.values import Value


def reaction_of(
    play: AnyPlay, character: int, text: str, choices: Sequence[Choice], question: Value, unasked: str
) -> str | None:
    """The answer to go on with now, or None once the question has been put.

    Standing orders answer for a character. Those that are not asked, the Hidden among them, take `unasked`.
    """
    reacting = play[character]
    orders = reacting.orders.defence
    if orders and orders != (ASK_ME,):
        ordered = reacting.ordered_choice(choices)
        reason = "standing order" if ordered else f"the order to {orders[0].lower()} does not apply here"
        play.say(Step(label=reacting.name, working=f"{(ordered or choices[0]).label}: {reason}"))
        return (ordered or choices[0]).key
    usually_asked = reacting.player and play.system.reaction and play.system.reaction.asks_players
    if reacting.has(HIDDEN) or not (orders or usually_asked):
        return unasked
    if reacting.absence.away:
        return choices[0].key
    play.ask(character, text, choices, question)
    return None
