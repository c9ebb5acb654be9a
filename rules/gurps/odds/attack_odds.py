"""The odds of a GURPS attack of any kind."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import groupby, pairwise

from rules.core.base.text import counted, figure, listed
from rules.core.combat.gunfire import aim_taken, with_more_aim
from rules.core.model.findings import Bar, Figure, Finding, Measure
from rules.core.model.markers import SUPPRESSED
from rules.core.model.report import Step
from rules.core.probability.chances import (
    BUDGET,
    LossDistribution,
    PastBudget,
    chance_that,
)
from rules.gurps.attacks.attack_roll import OnTarget
from rules.gurps.attacks.plan import Plan, Threatened
from rules.gurps.basics.contests import contest_chances
from rules.gurps.basics.damage import DamageType
from rules.gurps.basics.locations import Location, Part
from rules.gurps.basics.success import outcomes
from rules.gurps.harm.close_combat import holding_on
from rules.gurps.melee.struggles import Choke, Feint, Struggle
from rules.gurps.model.declarations import Attack, Maneuver
from rules.gurps.model.fighter import Fighter, fp_of, hp_of
from rules.gurps.model.pending_hits import Hits
from rules.gurps.model.play import Play
from rules.gurps.odds.target_odds import TargetOdds
from rules.gurps.ranged.gunnery import FULL_AIM
from rules.gurps.turns.attack import Several, will_to_attack
from rules.gurps.turns.one_attack import OnePlan
from rules.gurps.turns.turn_rolls import will_to_go_on

_MOST_TARGETS = 8
_BANDS_OF_LOSS = 3


def findings(play: Play, actor: Fighter, plan: OnePlan | Several) -> Iterator[Finding]:
    if not isinstance(plan, Several):
        yield from _of_one(play, actor, plan, charted=True)
        return
    working = "each is as if it were the first. There are no odds for all of them together"
    yield Step(label=counted(len(plan.plans), "attack"), key=True, working=working)
    for found, alike in groupby(list(_of_one(play, actor, each, charted=False)) for each in plan.plans[:_MOST_TARGETS]):
        if (times := len(list(alike))) > 1:
            yield Step(label=f"Each of {times}", key=True)
        yield from found
    if plan.plans[_MOST_TARGETS:]:
        raise PastBudget


def _of_one(play: Play, actor: Fighter, plan: OnePlan, *, charted: bool) -> Iterator[Finding]:
    if isinstance(plan, Struggle):
        for fighter, tally in ((actor, plan.mine), (plan.target, plan.theirs)):
            label = f"{fighter.name}’s {tally.label} on {figure(tally.total)}"
            shown = tally if tally.modifiers else None
            yield Step(label=label, key=True, tally=shown, reveals=None if fighter is actor else fighter.id)
    else:
        yield Step(
            label=f"Needs {figure(plan.to_hit.tally.total)}", key=True, tally=plan.to_hit.tally, note=plan.summary
        )
    dares = 1.0
    for cause, will in (("Exhausted", will_to_go_on(actor)), (SUPPRESSED, will_to_attack(actor))):
        if will:
            dares *= chance_that(outcomes(will.total), lambda each: each.success)
            yield Step(label=cause, working=f"every figure counts the Will roll on {will.total}")
    yield from (
        _of_a_contest(play, plan, dares)
        if isinstance(plan, Struggle)
        else _of_a_roll(play, actor, plan, dares, charted)
    )


def _of_a_contest(play: Play, plan: Struggle, dares: float) -> Iterator[Finding]:
    target = plan.target
    gains = {gain: dares * chance for gain, chance in plan.gains().items() if gain > 0}
    yield Figure(plan.aim, sum(gains.values()), target.id)
    if isinstance(plan, Feint):
        yield Figure(
            "Mean penalty to defend", sum(gain * chance for gain, chance in gains.items()), target.id, is_mean=True
        )
    if isinstance(plan, Choke):
        odds = TargetOdds(play, target, BUDGET)
        injury = sum(odds.wound(Choke.harm(gain), Location(Part.NECK)).loss * chance for gain, chance in gains.items())
        yield Figure("Mean injury", injury, target.id, is_mean=True)


def _of_a_roll(play: Play, actor: Fighter, plan: Plan, dares: float, charted: bool) -> Iterator[Finding]:
    yield Figure("The attack roll succeeds", dares * plan.to_hit.chance_of_success())

    threatened, is_everyone = _first_few(plan.threats(play, actor))
    for nth, (target, ways) in enumerate(threatened):
        incoming = next((each for each, _ in ways), None)
        hits = incoming.hits if isinstance(incoming, OnTarget) else None
        in_fp = hits is not None and hits.harm.damage.type is DamageType.FATIGUE
        odds = TargetOdds(play, play[target], BUDGET // len(threatened), in_fp=in_fp)
        loss = odds.of((each, dares * chance) for each, chance in ways)
        if not plan.has_one_target and not odds.defences:
            yield Step(label=odds.target.name, key=True, reveals=target)
        yield from odds.defences
        if hits and _does_no_injury(hits):
            yield from _without_injury(odds.target, hits, 1 - loss.untouched)
        else:
            yield from _figures(odds, loss, charted=charted and not nth)
        if hits and (left_out := _left_out(hits)):
            yield Step(working=f"There are no odds for {left_out}")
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


def _does_no_injury(hits: Hits) -> bool:
    damage = hits.harm.damage
    return bool(hits.grip or hits.at_item) or not damage.wounds or damage.type is DamageType.UNTYPED


def _without_injury(target: Fighter, hits: Hits, lands: float) -> Iterator[Finding]:
    yield Figure("It takes hold" if hits.grip else "At least one hit lands", lands, target.id)
    if hits.disarming and hits.at_item:
        wins = chance_that(
            contest_chances(hits.disarming, holding_on(target, hits.at_item)), lambda each: each.lead > 0
        )
        yield Figure(f"{target.name} is Disarmed", lands * wins, target.id)


def _left_out(hits: Hits) -> str:
    harm = hits.harm
    riders = [each for each in (harm.linked, harm.follow_up) if each]
    takes_fp = {each.type is DamageType.FATIGUE for each in (harm.damage, *(rider.damage for rider in riders)) if each}
    effects = (
        hits.rebound and "who falls, or for the attacker’s own injury",
        not harm.damage.wounds and "the knockback",
        harm.damage.type is DamageType.UNTYPED and "injury, until the damage has a type",
        any(not each.damage for each in riders) and "the affliction",
        len(takes_fp) > 1 and "HP and FP together",
    )
    return listed((each for each in effects if isinstance(each, str)), "or")


def _figures(odds: TargetOdds, loss: LossDistribution, *, charted: bool) -> Iterator[Finding]:
    target = odds.target
    unit, left = ("FP", fp_of(target)) if odds.in_fp else ("HP", hp_of(target))
    yield Figure("At least one hit lands", 1 - loss.untouched, target.id, measure=Measure.LANDS)
    yield Figure("Mean hits landed", loss.hits, target.id, is_mean=True)
    yield Figure(
        "Mean FP lost" if odds.in_fp else "Mean injury", loss.loss, target.id, is_mean=True, measure=Measure.HARM
    )
    if left <= 0:
        yield Figure(f"{target.name}’s {unit} is 0 or below already", 1, target.id)
        return
    yield Figure(
        f"{target.name}’s {unit} falls to 0 or below", 1 - loss.chance_below(left), target.id, measure=Measure.FELLS
    )
    if charted:
        yield from _bars(loss, left, unit, target.id)


def _bars(loss: LossDistribution, falls_at: int, unit: str, target: int) -> Iterator[Bar]:
    """The chart's bars: no hit, a hit that does no harm, up to three bands of injury, and a fall to 0 HP."""
    stands = loss.chance_below(falls_at)
    yield Bar("No hit", loss.untouched, target)
    yield Bar("Hit, but unhurt", loss.chance_below(1) - loss.untouched, target)
    edges = dict.fromkeys(1 + (falls_at - 1) * band // _BANDS_OF_LOSS for band in range(_BANDS_OF_LOSS + 1))
    for least, past in pairwise(edges):
        label = f"Loses {least}" + (f" to {past - 1}" if past - 1 > least else "")
        yield Bar(label, loss.chance_below(past) - loss.chance_below(least), target)
    yield Bar(f"{unit} 0 or below", 1 - stands, target)


def alternatives(actor: Fighter, plan: OnePlan | Several) -> Mapping[str, Attack]:
    if isinstance(plan, Struggle | Several):
        return {}
    attack = plan.attack
    others: dict[str, Attack] = {}
    if plan.is_ranged:
        held = aim_taken(actor, attack.weapon, attack.target)
        seconds = attack.seconds or (0 if attack.aimed is False else held or int(bool(attack.aimed)))
        others |= with_more_aim(attack, seconds, FULL_AIM)
    if attack.maneuver is Maneuver.ATTACK:
        others["all-out"] = attack.replace(maneuver=Maneuver.ALL_OUT)
    if plan.has_one_target:
        for part in (Part.TORSO, Part.VITALS, Part.HEAD, Part.LEG):
            others[f"at the {part}"] = attack.replace(part=part, side=None, random_part=False)
    return others
