"""How a figure fights by itself: how many dice to risk, and what to spend each action on."""

from collections.abc import Iterator
from math import comb
from typing import Any, NamedTuple

from rules.core.engine.kept import Prospect
from rules.core.engine.system import Option, Tactics
from rules.core.model.markers import GONE_TO_GROUND, SHAKEN, Marker
from rules.core.tactics.ranking import HOPELESS
from rules.core.tactics.situation import Situation
from rules.flying_lead import activation
from rules.flying_lead.activation import FAILURES_FOR_A_TURNOVER, MOST_DICE
from rules.flying_lead.costs import cost_of
from rules.flying_lead.declarations import Attack, Cover
from rules.flying_lead.figures import CombatState, Figure
from rules.flying_lead.markers import HARD_COVER, SOFT_COVER
from rules.flying_lead.quality import chance_to_pass, face_needed
from rules.flying_lead.rolls import ACTIVATION

_MOST_WEAPONS = 4
_NEEDFUL = 1
"""More than any shot is worth."""
_WORTH_OF_A_PIN = 0.3
"""Where putting a foe out of action is worth 1. A foe soon recovers, so going for the kill wins more fights."""
_ACTIONS_AT_STAKE = 2.5
"""What a turnover is reckoned to cost for each friend still to go, before the chance that a die wins an action."""


def options(situation: Situation) -> Iterator[Option]:
    actor: Figure = situation.actor
    if actor.id not in situation.play.fight.up or actor.condition.actions is not None:
        yield from _spending(situation)
    elif situation.is_for_a_player:
        best = max(_activations(situation), key=lambda each: each.worth)
        yield from (_after_activating(situation, best, each) for each in _spending(situation))
        yield best._replace(worth=0)
    elif any(each.worth > HOPELESS for each in _spending(situation)):
        yield from _activations(situation)
    yield situation.action("wait", "wait", 0, "it can hurt nobody")


def _after_activating(situation: Situation, activating: Option, deed: Option) -> Option:
    """An activation and a deed as one option, worth less by the chance that the dice do not pay for the deed."""
    dice, wins = vars(activating.declaration)["dice"], _chance_of_an_action(situation.actor)
    declared = deed.declaration.model_copy(update={"dice": dice})
    cost = cost_of(situation.play, situation.actor, declared)
    turnover = _at_least(FAILURES_FOR_A_TURNOVER, dice, 1 - wins)
    why = f"{_at_least(cost, dice, wins):.0%} to win enough actions, {turnover:.0%} risk of a turnover"
    repeats = dice - cost if isinstance(declared, Attack) else 0
    return deed._replace(
        words=f"{deed.words}, {activating.words}",
        declaration=declared,
        worth=deed.worth * _at_least(cost, dice, wins),
        why=f"{why}, and again with each action left" if repeats > 0 else why,
        then=("again",) * repeats,
    )


def _chance_of_an_action(actor: Figure) -> float:
    return chance_to_pass(face_needed(actor, ACTIVATION))


def _at_least(some: int, dice: int, chance: float) -> float:
    return sum(comb(dice, each) * chance**each * (1 - chance) ** (dice - each) for each in range(some, dice + 1))


def _spending(situation: Situation) -> Iterator[Option]:
    if situation.actor.has(GONE_TO_GROUND, SHAKEN):
        yield situation.action("recover", "recover", _NEEDFUL, "it can do nothing else")
    else:
        yield from _deeds(situation)


def _activations(situation: Situation) -> Iterator[Option]:
    """Each die may win an action, but two failures cost the actions of all its side who are still to go."""
    actor, play = situation.actor, situation.play
    wins = _chance_of_an_action(actor)
    waiting = sum(each.team == actor.team and each.id != actor.id for each in activation.yet_to_activate(play))
    at_stake = (
        waiting * wins * _ACTIONS_AT_STAKE * (1.5 if situation.is_cautious else 0 if situation.is_reckless else 1)
    )
    for dice in (MOST_DICE,) if actor.has(SHAKEN) else range(1, MOST_DICE + 1):
        turnover = _at_least(FAILURES_FOR_A_TURNOVER, dice, 1 - wins)
        why = "a turnover would cost little" if dice == MOST_DICE else "more dice would risk a turnover"
        yield situation.action("activate", f"activate {dice}", dice * wins - turnover * at_stake, why, dice=dice)


def _worth(prospect: Prospect | None) -> float:
    return prospect.fells + _WORTH_OF_A_PIN * (prospect.lands - prospect.fells) if prospect else 0


def _deeds(situation: Situation) -> Iterator[Option]:
    actor: Figure = situation.actor
    best = 0.0
    for foe in situation.foes:
        far: dict[str, Any] = situation.range_to_state(foe)
        for weapon in actor.sheet.weapons[:_MOST_WEAPONS]:
            for aimed in (False, True) if actor.condition.actions != 1 else (False,):
                prospect = situation.prospect(foe, weapon=weapon.name, aimed=aimed, force=True, **far)
                worth = _worth(prospect) / (1 + aimed)
                if actor.is_jammed(weapon):
                    why = "it has jammed"
                    yield situation.action("repair", f"repair {weapon.name}", worth / 2, why, foe, weapon=weapon.name)
                elif not situation.sees(foe):
                    yield from situation.closing_in(foe, situation.range_to(foe) or 0, worth)
                elif prospect:
                    best = max(best, worth)
                    words = f"{weapon.name} at {foe.name}{', aimed' if aimed else ''}"
                    yield situation.attack(foe, words, worth, weapon=weapon.name, aimed=aimed, **far)
    yield from _moves(situation, best)


def _moves(situation: Situation, best: float) -> Iterator[Option]:
    """Closing in and taking cover, each weighed against the `best` shot from where it stands."""
    actor: Figure = situation.actor
    if actor.sheet.weapons and situation.foes:
        foe, weapon = situation.foes[0], actor.sheet.weapons[0]
        up_close = _worth(situation.prospect(foe, weapon=weapon.name, band=1, force=True))
        if up_close > 2 * best:
            yield from situation.closing_in(foe, situation.move, up_close)
    if not (situation.is_reckless or actor.has(SOFT_COVER, HARD_COVER)):
        worth = best * (2 if situation.is_cautious else 0.5)
        yield from situation.moving_into_cover(worth)
        if not actor.square:
            yield situation.action("take", "take soft cover", worth, "it is in the open", cover=Cover.SOFT)


class _Outline(NamedTuple):
    """A shot's odds turn on little but the markers of the two."""

    markers: tuple[Marker, ...]
    foes_markers: tuple[Marker, ...]

    def applied(self, attacker: Figure, foe: Figure) -> tuple[Figure, Figure]:
        return attacker.replace(condition=CombatState(ranges=attacker.condition.ranges)), foe


TACTICS = Tactics(
    options,
    outline=lambda attacker, foe: _Outline(attacker.markers, foe.markers),
    waits_for=lambda sighting, mover: sighting.target == mover,
    ways_to_attack=("activate 2", "activate 3", "activate 1", "aimed", "aimed, activate 2", "aimed, activate 3"),
    other_actions=(
        *("activate 1", "activate 2", "activate 3", "recover", "overwatch"),
        *("take soft cover", "take hard cover", "go prone", "open door", "shut door", "stand up", "flee", "wait"),
    ),
    opening="activate 2",
)
