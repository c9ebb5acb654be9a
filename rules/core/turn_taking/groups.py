"""Several characters acting on one card."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.core.engine.effects import audience_of
from rules.core.engine.play import AnyPlay
from rules.core.engine.report_draft import IN_FULL
from rules.core.engine.system import AnyVerb
from rules.core.model.declarations import Attack, Declaration
from rules.core.model.markers import HIDDEN
from rules.core.model.report import Step
from rules.core.turn_taking import acting
from rules.core.turn_taking.turn_order import TurnMover


class Part(NamedTuple):
    """What one of the group is to do."""

    actor: int
    verb: AnyVerb
    declaration: Declaration


def act_together(play: AnyPlay, parts: Sequence[Part]) -> None:
    """Each in its turn. Any that the rules stop is passed over, unless all are.

    Hidden members that stay so act privately, and the card is laid out as if they were not there.
    """
    able = [part for part in parts if not play.out_of_fight(part.actor)] or list(parts[:1])
    unseen = [part for part in able if play[part.actor].has(HIDDEN) and not isinstance(part.declaration, Attack)]
    lurking = {part.actor for part in unseen}
    seen = [part for part in able if part.actor not in lurking]
    if not seen:
        seen, unseen = unseen, []
    play.report.set_apart(part.actor for part in parts if play[part.actor].has(HIDDEN))
    if len(seen) == 1:
        acting.act(play, *seen[0])
    else:
        _under_one_headline(play, seen)
    _one_by_one(play, unseen)


def _under_one_headline(play: AnyPlay, parts: Sequence[Part]) -> None:
    play.report.involve(*(each for part in parts for each in part.declaration.named))
    in_secret, refusals = _one_by_one(play, parts)
    if not in_secret:
        raise refusals[0]
    play.section.secret |= all(in_secret.values())
    named = [play[each].name for each, is_secret in in_secret.items() if play.is_secret or not is_secret]
    deed = "attack" if isinstance(parts[0].declaration, Attack) else "act"
    play.section.headline = f"{listed(named, most=4)} {deed}{'' if named[1:] else 's'}"
    play.section.narration = parts[0].declaration.narration


def _one_by_one(play: AnyPlay, parts: Sequence[Part]) -> tuple[dict[int, bool], list[Refusal]]:
    """Returns those who acted, each with whether that was secret, and why the others did not."""
    left, mover = list(parts), TurnMover(play)
    acted: dict[int, bool] = {}
    refused: list[tuple[int, Refusal]] = []
    while left:
        part = left.pop(_first_up(play, left) or 0)
        try:
            with play.attempt(), play.subsection(folded=len(parts) > IN_FULL):
                acting.act(play, *part)
                acted[part.actor] = play.is_secret
        except Refusal as refusal:
            refused.append((part.actor, refusal))
        # The turn moves on for the rest of them, but never into another round. The Hidden have no turns to wait for.
        if any(not play[each.actor].has(HIDDEN) for each in left) and _first_up(play, left) is None:
            while (play.fight.up or play.fight.waves) and mover.step():
                pass
    _say_who_was_passed_over(play, refused)
    return acted, [refusal for _, refusal in refused]


def _first_up(play: AnyPlay, parts: Sequence[Part]) -> int | None:
    """The place among these of the first whose character's turn has begun."""
    begun = play.fight.begun
    return next((nth for nth, part in enumerate(parts) if part.actor in begun), None) if begun else None


def _say_who_was_passed_over(play: AnyPlay, refused: Sequence[tuple[int, Refusal]]) -> None:
    """One line for all of a player's characters that the same thing stopped."""
    alike: dict[tuple[str, int | None, bool], list[int]] = {}
    for actor, refusal in refused:
        alike.setdefault((refusal.reason, play[actor].player, play[actor].has(HIDDEN)), []).append(actor)
    for (reason, _, is_hidden), actors in alike.items():
        names = listed((play[each].name for each in actors), most=4)
        step = Step(label=f"{names} {'do' if actors[1:] else 'does'} not", working=reason, reveals=actors[0])
        play.say(*(play.report.confide([step], audience_of([play[actors[0]]])) if is_hidden else [step]))
