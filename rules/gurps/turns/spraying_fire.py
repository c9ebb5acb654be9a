"""One burst spread over several targets, each with its own shots."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from rules.core.combat.ground import distance
from rules.core.combat.gunfire import shots_asked
from rules.gurps.attacks.weapon_choice import weapon_for
from rules.gurps.model.declarations import Among, Attack
from rules.gurps.model.fighter import Fighter, loaded
from rules.gurps.model.play import Play

LEAST_ROF_TO_SPRAY, WASTES_DOUBLE_ABOVE_ROF = 5, 16


def is_spraying(play: Play, actor: Fighter, attacks: Sequence[Attack], allowed: int) -> bool:
    if not attacks[1:] or len({each.target for each in attacks}) < len(attacks):
        return False
    if not all(each.shots or each.fire for each in attacks) or any(each.dual or each.suppress for each in attacks):
        return False
    is_wanted = len(attacks) > allowed or any(each.spraying for each in attacks)
    return is_wanted and len({weapon_for(play.trial(), actor, each) for each in attacks}) == 1


def sprayed(play: Play, actor: Fighter, attacks: Sequence[Attack]) -> list[Attack]:
    weapon = weapon_for(play.trial(), actor, attacks[0])
    rate, ready = weapon.rate.shots, loaded(actor, weapon)
    if rate < LEAST_ROF_TO_SPRAY:
        play.forbid(
            f"Spraying fire over several targets takes RoF {LEAST_ROF_TO_SPRAY}, and the {weapon.name} has {rate}."
        )
    gaps = [0, *(_empty_yards(play, one, other) for one, other in pairwise(attacks))]
    wasted = [gap * (2 if rate > WASTES_DOUBLE_ABOVE_ROF else 1) for gap in gaps]
    rounds = sum(shots_asked(each, rate) for each in attacks) + sum(wasted)
    most = rate if ready is None else min(rate, ready)
    if rounds > most:
        between = f", with {sum(wasted)} wasted between targets" if any(wasted) else ""
        play.forbid(f"That takes {rounds} rounds{between}. The {weapon.name} can fire {most}.")
    return [
        each.replace(weapon=weapon.name, spraying=False, among=Among(sprayed=nth, wasted=lost))
        for nth, (each, lost) in enumerate(zip(attacks, wasted, strict=True))
    ]


def _empty_yards(play: Play, one: Attack, other: Attack) -> int:
    squares = (play[each.target].square if each.target else None for each in (one, other))
    apart = one.apart if one.apart is not None else distance(play, *squares)
    return max(0, ceil(apart or 0) - 1)
