"""Whether a defence is asked for, or is known without asking."""

from collections.abc import Sequence

from rules.core.fight import ASK_ME
from rules.core.markers import HIDDEN
from rules.core.play import AnyPlay
from rules.core.prompts import Choice
from rules.core.report import Step
from rules.core.values import Value


def defence_of(
    play: AnyPlay, character: int, text: str, choices: Sequence[Choice], question: Value, unasked: str
) -> str | None:
    """The answer to go on with now, or None once the question has been put.

    Standing orders answer for a character. Without any, the GM's characters and the Hidden take `unasked`.
    """
    defender = play[character]
    orders = defender.orders.defence
    if orders and orders != (ASK_ME,):
        ordered = defender.ordered_choice(choices)
        reason = "standing order" if ordered else f"the order to {orders[0].lower()} does not apply here"
        play.say(Step(label=defender.name, working=f"{(ordered or choices[0]).label}: {reason}"))
        return (ordered or choices[0]).key
    if defender.has(HIDDEN) or (defender.player is None and not orders):
        return unasked
    if defender.absence.away:
        return choices[0].key
    play.ask(character, text, choices, question)
    return None
