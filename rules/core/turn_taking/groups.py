"""Several characters acting on one card."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.base.refusal import OutOfTurn, Refusal
from rules.core.base.text import listed
from rules.core.engine.effects import audience_of
from rules.core.engine.play import AnyPlay
from rules.core.engine.report_draft import IN_FULL
from rules.core.engine.system import AnyVerb
from rules.core.model.declarations import Attack, Declaration
from rules.core.model.events import Audience, Result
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
    lurking = {part.actor for part in able if play[part.actor].has(HIDDEN) and not isinstance(part.declaration, Attack)}
    if len(lurking) == len(able):
        lurking = set()  # The whole card is secret, so none of it needs setting apart.
    play.report.set_apart(part.actor for part in parts if play[part.actor].has(HIDDEN))
    on_the_card = [part for part in able if part.actor not in lurking]
    if len(on_the_card) == 1:
        acting.act(play, *on_the_card[0])
    else:
        _under_one_headline(play, on_the_card)
    _one_by_one(play, [part for part in able if part.actor in lurking])


def _under_one_headline(play: AnyPlay, parts: Sequence[Part]) -> None:
    acted, refusals = _one_by_one(play, parts)
    if not acted:
        early = [each for refusal in refusals if isinstance(refusal, OutOfTurn) for each in refusal.characters]
        raise OutOfTurn(refusals[0].reason, *early) if isinstance(refusals[0], OutOfTurn) else refusals[0]
    openly = [each for each, in_secret in acted.items() if not in_secret]
    play.section.secret |= not openly
    names = [play[each].name for each in openly or acted]
    was_prevented = any(each.result is Result.PREVENTED and not each.followed for each in play.report.events)
    deed = "attack" if isinstance(parts[0].declaration, Attack) and not was_prevented else "act"
    play.section.headline = f"{listed(names, most=4)} {deed}{'' if names[1:] else 's'}"
    play.section.narration = parts[0].declaration.narration


def _one_by_one(play: AnyPlay, parts: Sequence[Part]) -> tuple[dict[int, bool], list[Refusal]]:
    """Returns those who acted, each with whether that was secret, and why the others did not."""
    left, mover = list(parts), TurnMover(play)
    acted: dict[int, bool] = {}
    refused: list[tuple[Part, Refusal]] = []
    while left:
        part = left.pop(_first_up(play, left) or 0)
        try:
            with play.attempt(), play.subsection(folded=len(parts) > IN_FULL):
                acting.act(play, *part)
                acted[part.actor] = play.is_secret
        except Refusal as refusal:
            refused.append((part, refusal))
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


def _say_who_was_passed_over(play: AnyPlay, refused: Sequence[tuple[Part, Refusal]]) -> None:
    """One line for all of a player's characters that the same thing stopped. One about the Hidden is private."""
    alike: dict[tuple[str, int | None, Audience], list[int]] = {}
    for part, refusal in refused:
        hidden = [play[each] for each in (part.actor, *part.declaration.named) if play[each].has(HIDDEN)]
        audience = audience_of([play[part.actor], *hidden]) if hidden else None
        alike.setdefault((refusal.reason, play[part.actor].player, audience), []).append(part.actor)
    for (reason, _, audience), actors in alike.items():
        names = listed((play[each].name for each in actors), most=4)
        step = Step(label=f"{names} {'do' if actors[1:] else 'does'} not", working=reason, reveals=actors[0])
        play.say(*([step] if audience is None else play.report.confide([step], audience)))
