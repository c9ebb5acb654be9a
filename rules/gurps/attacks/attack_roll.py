"""The attack roll, and what making one costs the attacker."""

from typing import NamedTuple

from rules.core.base.text import figure
from rules.core.combat.attacks import forget_ranges, moved_to_attack, remember
from rules.core.model.characters import Range
from rules.core.model.events import Result
from rules.core.model.markers import JAMMED
from rules.core.model.report import Modifier, Step, Tally
from rules.gurps.attacks.gunnery import Volley
from rules.gurps.basics import spread
from rules.gurps.basics.locations import Part
from rules.gurps.basics.markers import ALL_OUT_ATTACK, COVER
from rules.gurps.basics.success import THREE_DICE, Outcome, judge
from rules.gurps.harm.hit_placement import exact_spot
from rules.gurps.harm.status import ammunition
from rules.gurps.model.declarations import Attack, Maneuver
from rules.gurps.model.pending_hits import Harm, Hits
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Fighter, Weapon, ammunition_of, loaded


class Rolled(NamedTuple):
    outcome: Outcome
    step: Step
    """Not yet reported, so that what follows from it can be noted on it."""
    total: int

    def noted(self, *notes: str) -> Step:
        return self.step.replace(note="; ".join(filter(None, [*notes, self.step.note])))


def commit_to(play: Play, actor: Fighter, attack: Attack, yards: float | None) -> None:
    """What attacking does to the attacker, whatever the dice say."""
    if attack.maneuver is Maneuver.MOVE_AND_ATTACK or attack.to:
        moved_to_attack(play, play[actor.id], attack.to)
        play.unmark(actor.id, COVER)
    if attack.maneuver is Maneuver.ALL_OUT:
        play.mark(actor.id, ALL_OUT_ATTACK)
    if attack.speed and attack.target:
        forget_ranges(play, attack.target)
    unit = attack.band if attack.band and attack.range is None else "yd"
    distance = None if yards is None or attack.speed else Range(length=yards, unit=unit)
    # With a target, the range is kept where a move by either can wipe it.
    repeatable = attack.replace(range=None, band=None, point_blank=False) if attack.target else attack
    if attack.to and attack.maneuver is Maneuver.MOVE_AND_ATTACK:
        repeatable = repeatable.replace(maneuver=Maneuver.ATTACK)  # It has arrived, and `again` is from there.
    remember(play, actor.id, repeatable, distance)
    play.set(actor.id, aim=None)


def judge_attack(play: Play, rolled: int, tally: Tally, *, ranged: bool) -> Outcome:
    return judge(
        rolled, tally.total, fumbles_by_ten=not ranged or play.settings.table_set.ranged_miss_by_ten_is_critical
    )


def jams(weapon: Weapon, rolled: int) -> bool:
    return weapon.malfunction is not None and rolled >= weapon.malfunction


def roll_to_hit(play: Play, actor: Fighter, tally: Tally, *, ranged: bool) -> Rolled:
    play.say(Step(label=f"Needs {figure(tally.total)}", key=True, tally=tally, reveals=actor.id))
    roll = play.roll(THREE_DICE)
    outcome = judge_attack(play, roll.total, tally, ranged=ranged)
    note = "the GM says what goes wrong" if outcome.critical and not outcome.success else ""
    return Rolled(outcome, Step(roll=roll, outcome=str(outcome), note=note, reveals=actor.id), roll.total)


def open_fire(play: Play, actor: Fighter, volley: Volley, tally: Tally) -> Rolled | None:
    """Rolls a ranged attack and spends its rounds, unless the weapon jams."""
    weapon = volley.weapon
    commit_to(play, actor, volley.attack, volley.yards)
    rolled = roll_to_hit(play, actor, tally, ranged=True)
    if jams(weapon, rolled.total):
        play.section.conclude(Result.JAMMED, f"{actor.name}’s {weapon.name} jams")
        play.say(
            Step(roll=rolled.step.roll, outcome=f"Malf {weapon.malfunction}", command="/act description:clear jam")
        )
        play.mark(actor.id, JAMMED, weapon=weapon.name)
        return None
    spend(play, actor, volley)
    return rolled


def spend(play: Play, actor: Fighter, volley: Volley) -> None:
    weapon, ready = volley.weapon, loaded(actor, volley.weapon)
    if weapon.magazine and ready is not None:
        spent = weapon.magazine.capacity - max(0, ready - volley.shots)
        play.set(actor.id, spent=actor.condition.spent | {ammunition_of(actor, weapon): spent}, reloading=None)
        play.section.footnotes.append(ammunition(play[actor.id], weapon))


def stated_defence(attack: Attack) -> tuple[Modifier, ...]:
    return (Modifier(label="as stated", value=attack.defence),) if attack.defence else ()


def aimed_hits(play: Play, actor: Fighter, weapon: Weapon, attack: Attack, harm: Harm) -> Hits:
    """No hits yet, but all else that is known of them before the roll."""
    by_default = Part.TORSO if play.settings.by_margin and not attack.random_part else None
    return Hits(
        attacker=play.public_name(actor.id),
        harm=harm.replace(
            damage=harm.damage.plus(attack.extra_damage), cover_dr=attack.cover_dr, from_behind=attack.from_behind
        ),
        count=0,
        effect=weapon.effect,
        part=attack.part or by_default,
        side=attack.side,
        spare_vitals=attack.spare_vitals,
        no_defence=attack.no_defence,
        defence=stated_defence(attack),
        posture=attack.posture,
    )


def first_hit(play: Play, rolled: int, outcome: Outcome, hits: Hits) -> tuple[Hits, str]:
    """The one hit that the roll itself lands, if any, and a note of where."""
    if outcome.success and play.settings.by_margin:
        tier = spread.tier_by_margin(outcome.margin, hits.part)
        place = spread.place_named(tier, hits.part, exact_spot_of(hits))
        return hits.replace(count=1, critical=outcome.critical, tiers=(tier,)), f"by that margin: {place}"
    if outcome.success:
        return hits.replace(count=1, critical=outcome.critical), ""
    barely = outcome.margin == 1 and rolled < 17 and not play.settings.by_margin
    if barely and hits.part in play.settings.table_set.near_miss_hits_torso:
        return hits.replace(count=1, part=Part.TORSO, side=None), "one hits the torso instead"
    return hits, ""


def exact_spot_of(hits: Hits) -> Part | None:
    return exact_spot(hits.part, narrow=hits.harm.damage.type.is_narrow, spare_vitals=hits.spare_vitals)


def missed(play: Play, actor: Fighter, target: Fighter, outcome: Outcome) -> None:
    play.section.conclude(
        Result.MISSED, f"{actor.name} {'critically ' if outcome.critical else ''}misses {target.name}"
    )
