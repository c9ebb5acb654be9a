"""Getting a character's reaction, such as a defence: from its standing orders, by asking, or by default."""

from collections.abc import Sequence

from rules.core.base.values import Value
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import Reaction
from rules.core.model.characters import AnyCharacter
from rules.core.model.markers import HIDDEN
from rules.core.model.modifiers import Modifier
from rules.core.model.prompts import Choice
from rules.core.model.report import Step
from rules.core.model.standing_orders import ASK_ME
from rules.core.model.unfinished import Answer


def reaction_of(
    play: AnyPlay,
    reaction: Reaction,
    character: int,
    text: str,
    choices: Sequence[Choice],
    question: Value | None,
    unasked: str,
    extras: Sequence[Modifier] = (),
) -> str | None:
    """The key of the character's choice, or None if its player has been asked and the answer must be waited for.

    A standing order answers at once. Without one, a character that is never asked takes `unasked`, as the Hidden do,
    and one whose player is away takes the first choice.
    """
    reacting = play[character]
    if orders := _ordered(reaction, reacting):
        ordered = reacting.ordered_choice(choices)
        reason = "standing order" if ordered else f"the order to {orders[0].lower()} does not apply here"
        play.say(Step(label=reacting.name, working=f"{(ordered or choices[0]).label}: {reason}"))
    elif _is_asked(reaction, reacting) and not _is_absent(play, reacting):
        play.ask(character, text, choices, question, extras=extras)
        return None
    return likely_reaction(reaction, reacting, choices, unasked)


def likely_reaction(reaction: Reaction, reacting: AnyCharacter, choices: Sequence[Choice], unasked: str) -> str:
    """The key of the choice that the character takes if its player never answers."""
    if _ordered(reaction, reacting):
        return (reacting.ordered_choice(choices) or choices[0]).key
    return choices[0].key if _is_asked(reaction, reacting) else unasked


def has_no_say(reaction: Reaction, reacting: AnyCharacter) -> bool:
    """Whether it is never asked and has no orders, so that its choices need not be listed."""
    return not (_ordered(reaction, reacting) or _is_asked(reaction, reacting))


def put_to(
    play: AnyPlay, character: int, text: str, choices: Sequence[Choice], reaction: Reaction | None = None
) -> None:
    """Gets a character's answer for the next stage. The first choice is the default, and the GM's characters take it.

    If the choices belong to one of the system's reactions, pass that as `reaction`, so that a standing order can
    answer.
    """
    reaction = reaction or Reaction(name="", choices=tuple(choices), unordered="", asks_players=True)
    known = reaction_of(play, reaction, character, text, choices, None, choices[0].key)
    play.section.answers[character] = Answer(choice=known or choices[0].key)


def _is_absent(play: AnyPlay, reacting: AnyCharacter) -> bool:
    """A character that is acting on a standing order has nobody there to answer for it either."""
    return reacting.absence.away or (play.section.by_order and play.section.actor == reacting.id)


def _ordered(reaction: Reaction, reacting: AnyCharacter) -> tuple[str, ...]:
    orders = reacting.orders.answers.get(reaction.name, ())
    return () if orders == (ASK_ME,) else orders


def _is_asked(reaction: Reaction, reacting: AnyCharacter) -> bool:
    wants_to_be = reaction.name in reacting.orders.answers or (
        reacting.player and reaction.asks_players and not reacting.is_on_auto
    )
    return bool(wants_to_be) and not reacting.has(HIDDEN)
