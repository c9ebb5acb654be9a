"""The odds of a GURPS attack of any kind."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from rules.core.base.text import figure
from rules.core.combat.gunfire import aim_taken, better_aimed
from rules.core.model.findings import Bar, Figure, Finding
from rules.core.model.markers import SUPPRESSED
from rules.core.model.report import Step, Tally
from rules.core.probability.chances import (
    BUDGET,
    Chances,
    LossDistribution,
    PastBudget,
    chance_that,
    gathered,
    mapped,
    totals,
)
from rules.gurps.attacks import area_fire, grenades, melee, shot
from rules.gurps.attacks.area_fire import Spray
from rules.gurps.attacks.attack import Plan
from rules.gurps.attacks.attack_roll import first_hit, jams, judge_attack
from rules.gurps.attacks.explosions import reach_of
from rules.gurps.attacks.grenades import Lob
from rules.gurps.attacks.gunnery import hits_scored
from rules.gurps.attacks.melee import Blow
from rules.gurps.attacks.shot import Shot
from rules.gurps.attacks.to_hit import LOWEST_SKILL
from rules.gurps.basics import spread
from rules.gurps.basics.locations import Part
from rules.gurps.basics.success import THREE_DICE, Outcome, outcomes
from rules.gurps.model.declarations import Attack, Maneuver
from rules.gurps.model.pending_hits import Blast
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Fighter, hp_of
from rules.gurps.odds.target_odds import TargetOdds, Ways

_MOST_TARGETS = 8
_MOST_NEAR_A_BLAST = 40
_FULL_AIM = 3
_BANDS_OF_LOSS = 3


class _Roll(NamedTuple):
    total: int
    outcome: Outcome
    chance: float


def findings(play: Play, actor: Fighter, plan: Plan) -> Iterator[Finding]:
    dares = chance_that(outcomes(actor.sheet.willpower), lambda each: each.success) if actor.has(SUPPRESSED) else 1
    tally = plan.area or plan.each[0] if isinstance(plan, Spray) else plan.tally
    rolls = _rolls(play, plan, tally, dares) if tally.total >= LOWEST_SKILL or play.section.forced else []
    summary = f"{plan.weapon.name}, {plan.damage}" if isinstance(plan, Blow) else plan.volley.summary
    yield Step(label=f"Needs {figure(tally.total)}", key=True, tally=tally, note=summary)
    if dares < 1:
        yield Step(label=SUPPRESSED, working=f"every figure counts the Will roll on {actor.sheet.willpower}")
    yield Figure("The attack roll succeeds", sum(roll.chance for roll in rolls if roll.outcome.success))
    if isinstance(plan, Lob):
        targets = _of_a_lob(play, actor, plan, rolls)
    elif isinstance(plan, Spray):
        targets = _of_a_spray(play, actor, plan, rolls, dares)
    else:
        targets = iter([_of_one_target(play, actor, plan, rolls)])
    for nth, (prospects, outlook) in enumerate(targets):
        if nth == _MOST_TARGETS:
            raise PastBudget
        yield from _figures(prospects, outlook, charted=not nth, named=isinstance(plan, Lob | Spray))


def _rolls(play: Play, plan: Plan, tally: Tally, dares: float) -> list[_Roll]:
    """Those on which the attack goes off."""
    return [
        _Roll(total, judge_attack(play, total, tally, ranged=not isinstance(plan, Blow)), chance * dares)
        for total, chance in totals(THREE_DICE).items()
        if isinstance(plan, Blow) or not jams(plan.volley.weapon, total)
    ]


def _figures(prospects: TargetOdds, outlook: LossDistribution, *, charted: bool, named: bool) -> Iterator[Finding]:
    target = prospects.target
    if named and not prospects.defences:
        yield Step(label=target.name, key=True, reveals=target.id)
    yield from prospects.defences
    yield Figure("At least one hit lands", 1 - outlook.untouched, target.id)
    yield Figure("Mean hits landed", outlook.hits, target.id, is_mean=True)
    yield Figure("Mean injury", outlook.loss, target.id, is_mean=True)
    if hp_of(target) <= 0:
        yield Figure(f"{target.name}’s HP is 0 or below already", 1, target.id)
        return
    yield Figure(f"{target.name}’s HP falls to 0 or below", 1 - outlook.chance_below(hp_of(target)), target.id)
    if charted:
        yield from _bars(outlook, hp_of(target), target.id)


def _bars(outlook: LossDistribution, falls_at: int, target: int) -> Iterator[Bar]:
    """From no hit, through bands of what the target can bear, to its fall."""
    stands = outlook.chance_below(falls_at)
    yield Bar("No hit", outlook.untouched, target)
    yield Bar("Hit, but unhurt", outlook.chance_below(1) - outlook.untouched, target)
    edges = dict.fromkeys(1 + (falls_at - 1) * band // _BANDS_OF_LOSS for band in range(_BANDS_OF_LOSS + 1))
    for least, past in pairwise(edges):
        label = f"Loses {least}" + f" to {past - 1}" * (past - 1 > least)
        yield Bar(label, outlook.chance_below(past) - outlook.chance_below(least), target)
    yield Bar("HP 0 or below", 1 - stands, target)


def _or_else_nothing(prospects: TargetOdds, rolls: Iterable[tuple[Ways, float]]) -> tuple[TargetOdds, LossDistribution]:
    listed = [(outlook, chance * further) for ways, chance in rolls for outlook, further in ways]
    return prospects, prospects.mixed([*listed, (prospects.nothing, 1 - sum(chance for _, chance in listed))])


def _of_one_target(
    play: Play, actor: Fighter, plan: Shot | Blow, rolls: list[_Roll]
) -> tuple[TargetOdds, LossDistribution]:
    prospects = TargetOdds(play, plan.target, BUDGET)
    aimed = shot.no_hits_yet(play, actor, plan) if isinstance(plan, Shot) else melee.no_hits_yet(play, actor, plan)

    def ways(roll: _Roll) -> Ways:
        if isinstance(plan, Shot) and not play.settings.by_margin:
            return prospects.of(shot.hits_by_recoil(play, plan, roll.total, roll.outcome, aimed)[0])
        hits, _ = first_hit(play, roll.total, roll.outcome, aimed)
        if isinstance(plan, Shot) and (chance := plan.further_chance(roll.outcome, hits)):
            return prospects.of(hits, spread.further_dice(chance, plan.volley.shots - hits.count))
        return prospects.of(hits)

    return _or_else_nothing(prospects, ((ways(roll), roll.chance) for roll in rolls))


def _of_a_lob(
    play: Play, actor: Fighter, lob: Lob, rolls: list[_Roll]
) -> Iterator[tuple[TargetOdds, LossDistribution]]:
    is_crowded = sum(bool(each.square) for each in play.characters.values()) > _MOST_NEAR_A_BLAST
    play, left_out = _nearest_to(play, actor, lob) if is_crowded else (play, False)
    met: dict[int, list[tuple[Blast, float]]] = {}
    for roll in rolls:
        bearings = grenades.BEARINGS if lob.aimed_at and not roll.outcome.success else (0,)
        for bearing in bearings:
            for victim, blast in grenades.blasts(play, actor, lob, roll.outcome, bearing).items():
                met.setdefault(victim, []).append((blast, roll.chance / len(bearings)))
    for victim, blasts in met.items():
        prospects = TargetOdds(play, play[victim], BUDGET // min(len(met), _MOST_TARGETS))
        yield _or_else_nothing(prospects, ((prospects.of_blast(each), p) for each, p in gathered(blasts).items()))
    if left_out:
        raise PastBudget


def _nearest_to(play: Play, actor: Fighter, lob: Lob) -> tuple[Play, bool]:
    """The game with only so many on its map, and whether a blast could catch any of the rest."""
    if not (centre := lob.aimed_at):
        return play, False
    reach = reach_of(lob.volley.weapon.damage) + lob.volley.yards / 2 + play.board.scale
    far = {each.id: play.board.distance(centre, each.square) for each in play.characters.values() if each.square}
    kept = {actor.id, *lob.volley.attack.named, *sorted(far, key=far.__getitem__)[:_MOST_NEAR_A_BLAST]}
    fewer = [each for each in play.characters.values() if each.id in kept or not each.square]
    return play.trial(play.before.replace(characters=fewer)), any(far[each] <= reach for each in far.keys() - kept)


def _of_a_spray(
    play: Play, actor: Fighter, spray: Spray, rolls: list[_Roll], dares: float
) -> Iterator[tuple[TargetOdds, LossDistribution]]:
    """Each in turn can be hit only by the rounds that are left."""
    weapon, fired = spray.volley.weapon, spray.projectiles
    on_the_area = sum(roll.chance for roll in rolls if roll.outcome.success)
    left: Chances[int] = {fired: on_the_area if spray.area else dares}
    can_jam = True
    for nth, caught in enumerate(spray.crowd):
        prospects = TargetOdds(play, play[caught.character], BUDGET // min(len(spray.crowd), _MOST_TARGETS))
        scored: Chances[tuple[int, bool]] = {(0, False): 1}
        if spray.area:
            counts = spread.Chance(prospects.target.sheet.sm - spray.size).counts(fired)
            scored = mapped(counts, lambda count: (count, False))
        elif (tally := spray.each[nth]).total >= LOWEST_SKILL:
            scored = _scored(play, spray, tally, can_jam=can_jam)
            can_jam = False
        if len(left) * len(scored) > 100_000 or len(scored) > 400:
            raise PastBudget
        ways = [
            (rounds, min(count, rounds), critical, chance * further)
            for rounds, chance in left.items()
            for (count, critical), further in scored.items()
        ]
        left = gathered((rounds - count, chance) for rounds, count, _, chance in ways)
        hits = area_fire.hits_on(play, actor, spray.volley, caught, 0)
        hits = hits.replace(per_shell=weapon.rate.pellets if spray.area else 1)
        landing = gathered(((count, critical), chance) for _, count, critical, chance in ways)
        yield _or_else_nothing(
            prospects,
            ((prospects.of(hits.replace(count=count, critical=crit)), p) for (count, crit), p in landing.items()),
        )


def _scored(play: Play, spray: Spray, tally: Tally, *, can_jam: bool) -> Chances[tuple[int, bool]]:
    """How many hits the roll against one of the crowd scores, and whether it is a critical one."""
    weapon = spray.volley.weapon

    def score(total: int) -> tuple[int, bool]:
        outcome = judge_attack(play, total, tally, ranged=True)
        if not outcome.success:
            return 0, False
        return hits_scored(outcome.margin, weapon.recoil.shot, spray.projectiles), outcome.critical

    return gathered(
        (score(total), p) for total, p in totals(THREE_DICE).items() if not (can_jam and jams(weapon, total))
    )


def alternatives(actor: Fighter, plan: Plan) -> Mapping[str, Attack]:
    attack = plan.attack if isinstance(plan, Blow) else plan.volley.attack
    others: dict[str, Attack] = {}
    if not isinstance(plan, Blow):
        held = aim_taken(actor, attack.weapon, attack.target)
        seconds = attack.seconds or (0 if attack.aimed is False else held or int(bool(attack.aimed)))
        others |= better_aimed(attack, seconds, _FULL_AIM)
    if attack.maneuver is Maneuver.ATTACK:
        others["all-out"] = attack.replace(maneuver=Maneuver.ALL_OUT)
    for part in (Part.TORSO, Part.VITALS, Part.HEAD, Part.LEG) if isinstance(plan, Shot | Blow) else ():
        others[f"at the {part}"] = attack.replace(part=part, side=None, random_part=False)
    return others
