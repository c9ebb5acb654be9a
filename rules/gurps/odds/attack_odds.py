"""The odds of a GURPS attack of any kind."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import pairwise

from rules.core.base.text import figure
from rules.core.combat.gunfire import aim_taken, with_more_aim
from rules.core.model.findings import Bar, Figure, Finding
from rules.core.model.markers import SUPPRESSED
from rules.core.model.report import Step
from rules.core.probability.chances import (
    BUDGET,
    LossDistribution,
    PastBudget,
    chance_that,
)
from rules.gurps.attacks.attack import will_to_attack
from rules.gurps.attacks.plan import Plan, Threatened
from rules.gurps.basics.locations import Part
from rules.gurps.basics.success import outcomes
from rules.gurps.model.declarations import Attack, Maneuver
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Fighter, hp_of
from rules.gurps.odds.target_odds import TargetOdds

_MOST_TARGETS = 8
_FULL_AIM = 3
_BANDS_OF_LOSS = 3


def findings(play: Play, actor: Fighter, plan: Plan) -> Iterator[Finding]:
    tally, dares = plan.to_hit.tally, 1.0
    yield Step(label=f"Needs {figure(tally.total)}", key=True, tally=tally, note=plan.summary)
    if will := will_to_attack(actor):
        dares = chance_that(outcomes(will.total), lambda each: each.success)
        yield Step(label=SUPPRESSED, working=f"every figure counts the Will roll on {will.total}")
    yield Figure("The attack roll succeeds", dares * plan.to_hit.chance_of_success())

    threatened, is_everyone = _first_few(plan.threats(play, actor))
    for nth, (target, ways) in enumerate(threatened):
        odds = TargetOdds(play, play[target], BUDGET // len(threatened))
        loss = odds.of((incoming, dares * chance) for incoming, chance in ways)
        yield from _figures(odds, loss, charted=not nth, named=not plan.has_one_target)
    if not is_everyone:
        raise PastBudget


def _first_few(threatened: Iterable[Threatened]) -> tuple[list[Threatened], bool]:
    """The first targets, as many as the odds can cover, and whether that is all of them."""
    few: list[Threatened] = []
    with suppress(PastBudget):
        for each in threatened:
            if len(few) == _MOST_TARGETS:
                return few, False
            few.append(each)
        return few, True
    return few, False


def _figures(odds: TargetOdds, loss: LossDistribution, *, charted: bool, named: bool) -> Iterator[Finding]:
    target = odds.target
    if named and not odds.defences:
        yield Step(label=target.name, key=True, reveals=target.id)
    yield from odds.defences
    yield Figure("At least one hit lands", 1 - loss.untouched, target.id)
    yield Figure("Mean hits landed", loss.hits, target.id, is_mean=True)
    yield Figure("Mean injury", loss.loss, target.id, is_mean=True)
    if hp_of(target) <= 0:
        yield Figure(f"{target.name}’s HP is 0 or below already", 1, target.id)
        return
    yield Figure(f"{target.name}’s HP falls to 0 or below", 1 - loss.chance_below(hp_of(target)), target.id)
    if charted:
        yield from _bars(loss, hp_of(target), target.id)


def _bars(loss: LossDistribution, falls_at: int, target: int) -> Iterator[Bar]:
    """The chart's bars: no hit, a hit that does no harm, up to three bands of injury, and a fall to 0 HP."""
    stands = loss.chance_below(falls_at)
    yield Bar("No hit", loss.untouched, target)
    yield Bar("Hit, but unhurt", loss.chance_below(1) - loss.untouched, target)
    edges = dict.fromkeys(1 + (falls_at - 1) * band // _BANDS_OF_LOSS for band in range(_BANDS_OF_LOSS + 1))
    for least, past in pairwise(edges):
        label = f"Loses {least}" + (f" to {past - 1}" if past - 1 > least else "")
        yield Bar(label, loss.chance_below(past) - loss.chance_below(least), target)
    yield Bar("HP 0 or below", 1 - stands, target)


def alternatives(actor: Fighter, plan: Plan) -> Mapping[str, Attack]:
    attack = plan.attack
    others: dict[str, Attack] = {}
    if plan.is_ranged:
        held = aim_taken(actor, attack.weapon, attack.target)
        seconds = attack.seconds or (0 if attack.aimed is False else held or int(bool(attack.aimed)))
        others |= with_more_aim(attack, seconds, _FULL_AIM)
    if attack.maneuver is Maneuver.ATTACK:
        others["all-out"] = attack.replace(maneuver=Maneuver.ALL_OUT)
    if plan.has_one_target:
        for part in (Part.TORSO, Part.VITALS, Part.HEAD, Part.LEG):
            others[f"at the {part}"] = attack.replace(part=part, side=None, random_part=False)
    return others
