"""Whether a reaction is asked for, or is known without asking."""

from collections.abc import Sequence

from rules.core.base.values import Value
from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter
from rules.core.model.fight import ASK_ME
from rules.core.model.markers import HIDDEN
from rules.core.model.prompts import Choice
from rules.core.model.report import Step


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
    elif _is_asked(play, reacting) and not reacting.absence.away:
        play.ask(character, text, choices, question)
        return None
    return likely_reaction(play, reacting, choices, unasked)


def likely_reaction(play: AnyPlay, reacting: AnyCharacter, choices: Sequence[Choice], unasked: str) -> str:
    """What it does if its player never answers."""
    if reacting.orders.defence not in ((), (ASK_ME,)):
        return (reacting.ordered_choice(choices) or choices[0]).key
    return choices[0].key if _is_asked(play, reacting) else unasked


def _is_asked(play: AnyPlay, reacting: AnyCharacter) -> bool:
    usually = reacting.player and play.system.reaction and play.system.reaction.asks_players
    return bool(reacting.orders.defence or usually) and not reacting.has(HIDDEN)
