"""How a unit fights by itself: it fires each weapon at what it will hurt most, and moves if nothing is in range."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.core.base.text import listed
from rules.core.engine.system import Option, Tactics
from rules.core.model.declarations import Attack
from rules.core.tactics.situation import Situation
from rules.wargames.markers import CONCEALED
from rules.wargames.units import Unit, Weapon, models_left

_MOST_WEAPONS = 6
_MORE_TO_FIRE = ", more to fire"
_WORTH_OF_A_HIT = 0.05
"""For the wounds and markers of a volley that kills nobody."""


def options(situation: Situation) -> Iterator[Option]:
    unit: Unit = situation.actor
    unfired = [each for each in unit.sheet.weapons[:_MOST_WEAPONS] if each.name not in unit.condition.fired]
    volleys = [
        each for weapon in unfired for foe in situation.foes for each in _with(situation, foe, weapon, len(unfired))
    ]
    if situation.is_for_a_player:
        volleys = list(_all_weapons_together(volleys))
    yield from volleys
    can_move = not (unit.condition.moved or unit.condition.fired or situation.is_reckless)
    if can_move and situation.is_cautious and not unit.has(CONCEALED):
        worth = 2 * max((each.worth for each in volleys), default=0)
        yield from situation.moving_into_cover(worth)
        if not (unit.square or situation.orders.holds_position) and situation.play.system.marker_kind(CONCEALED):
            yield situation.action("take cover", "take cover", worth, "it is in the open", into_cover=True)
    why = "it has nothing more to fire at" if unit.condition.fired else "it can hurt nobody"
    yield situation.action("wait", "wait", 0, why)


def _all_weapons_together(options: Sequence[Option]) -> Iterator[Option]:
    """One option for each foe, of every weapon that can fire at it, the best first."""
    by_foe: dict[int | None, list[Option]] = {}
    for option in sorted(options, key=lambda each: -each.worth):
        if isinstance(option.declaration, Attack):
            by_foe.setdefault(option.foe, []).append(option)
        else:
            yield option
    can_fire = {vars(each.declaration)["weapon"] for volleys in by_foe.values() for each in volleys}
    for first, *others in by_foe.values():
        if len(can_fire) == 1:
            last_volley = first.declaration.model_copy(update={"more_to_fire": False})
            yield first._replace(words=first.words.replace(_MORE_TO_FIRE, ""), declaration=last_volley)
        elif not others:
            yield first
        else:
            *between, last = (each.words for each in others)
            yield first._replace(
                worth=first.worth + sum(each.worth for each in others),
                why=f"and then {listed(vars(each.declaration)['weapon'] for each in others)}",
                then=(*between, last.replace(_MORE_TO_FIRE, "")),
            )


def _with(situation: Situation, foe: Unit, weapon: Weapon, unfired: int) -> Iterator[Option]:
    far, reach = situation.range_to(foe), weapon.range or float("inf")
    facts: dict[str, Any] = {"weapon": weapon.name, **situation.range_to_state(foe)}
    is_in_range = (far or 0) <= reach and situation.sees(foe)
    prospect = situation.prospect(
        foe, **facts | ({} if is_in_range else {"force": True, "range": min(far or 0, reach)})
    )
    if prospect is None:
        return
    worth = prospect.harm / max(1, models_left(foe)) + _WORTH_OF_A_HIT * prospect.lands
    if is_in_range:
        words = f"{weapon.name} at {foe.name}{_MORE_TO_FIRE if unfired > 1 else ''}"
        yield situation.attack(foe, words, worth, more_to_fire=unfired > 1, **facts)
    elif not (situation.actor.condition.moved or situation.actor.condition.fired):
        yield from situation.closing_in(foe, min(reach, far or 0), worth)


TACTICS = Tactics(
    options,
    ways_to_attack=("more to fire", "after moving"),
    on_the_move="after moving",
    other_actions=("take cover", "go to ground", "dig in", "open door", "shut door", "remount", "flee", "wait"),
)
