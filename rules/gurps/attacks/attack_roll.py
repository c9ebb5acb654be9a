"""The attack roll, and the hits that it sends."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from rules.core.base.text import figure
from rules.core.model.events import Result
from rules.core.model.marker_modifiers import marker_modifiers
from rules.core.model.markers import JAMMED
from rules.core.model.modifiers import Modifier, Tally, total
from rules.core.model.report import Step
from rules.core.probability.chances import totals
from rules.gurps.attacks.weapon_choice import weapon_aimed_at
from rules.gurps.basics import spread
from rules.gurps.basics.locations import Location, Part
from rules.gurps.basics.settings import Settings, Unaimed
from rules.gurps.basics.success import THREE_DICE, Outcome, judge
from rules.gurps.harm.hit_placement import exact_spot
from rules.gurps.harm.hit_resolution import offer_defence
from rules.gurps.model.declarations import Attack, Caught
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.pending_hits import Harm, Hits
from rules.gurps.model.play import Play
from rules.gurps.model.target_numbers import DAMAGE_DONE
from rules.gurps.model.weapon import Weapon


class Throw(NamedTuple):
    """One way that an attack roll comes out, if the weapon does not jam."""

    total: int
    outcome: Outcome


class Rolled(NamedTuple):
    throw: Throw
    step: Step
    """The roll's line for the card. It is not yet reported, so that the caller can add a note of the hits."""

    def noted(self, *notes: str) -> Step:
        return self.step.replace(note="; ".join(filter(None, [*notes, self.step.note])))


class AttackRoll(NamedTuple):
    tally: Tally
    fumbles_by_ten: bool = True
    malfunction: int | None = None
    """The least total that jams the weapon."""
    is_skipped: bool = False
    """The skill is too low for the roll to be made at all."""
    telegraphed: int = 0
    """A part of the tally that does not count towards a critical."""

    @classmethod
    def with_ranged(cls, play: Play, weapon: Weapon, tally: Tally) -> Self:
        return cls(tally, play.settings.table_set.ranged_miss_by_ten_is_critical, weapon.malfunction)

    def _throw(self, total: int) -> Throw | None:
        if self.malfunction is not None and total >= self.malfunction:
            return None
        outcome = judge(total, self.tally.total, fumbles_by_ten=self.fumbles_by_ten)
        if self.telegraphed:
            without = judge(total, self.tally.total - self.telegraphed)
            outcome = outcome._replace(critical=without.critical and without.success == outcome.success)
        return Throw(total, outcome)

    def chances(self) -> list[tuple[Throw, float]]:
        """Each result of the roll, with its chance. Jams are left out, so the chances may add up to less than 1."""
        throws = ((self._throw(total), chance) for total, chance in totals(THREE_DICE).items())
        return [] if self.is_skipped else [(throw, chance) for throw, chance in throws if throw]

    def chance_of_success(self) -> float:
        return sum(chance for throw, chance in self.chances() if throw.outcome.success)

    def roll(self, play: Play, actor: Fighter, weapon: Weapon) -> Rolled | None:
        """Reports the number needed, and rolls. Returns None if the weapon jams."""
        play.say(Step(label=f"Needs {figure(self.tally.total)}", key=True, tally=self.tally, reveals=actor.id))
        roll = play.roll(THREE_DICE)
        throw = self._throw(roll.total)
        if throw is None:
            play.section.conclude(Result.JAMMED, f"{actor.name}’s {weapon.name} jams")
            play.say(Step(roll=roll, outcome=f"Malf {self.malfunction}", command="/act description:clear jam"))
            play.mark(actor.id, JAMMED, weapon=weapon.name)
            return None
        note = "the GM says what goes wrong" if throw.outcome.critical and not throw.outcome.success else ""
        return Rolled(throw, Step(roll=roll, outcome=str(throw.outcome), note=note, reveals=actor.id))


class OnTarget(NamedTuple):
    """What an attack roll sends at one target."""

    hits: Hits
    note: str = ""
    """How the hits follow from the roll, such as `Rcl 2 → 3 hits`."""
    further: spread.FurtherShots | None = None


def stated_defence(attack: Attack) -> tuple[Modifier, ...]:
    values = {"as stated": attack.defence, "two weapons": -1 if attack.among.faces_both else 0}
    return tuple(Modifier(label=label, value=value) for label, value in values.items() if value)


def unnamed_location(settings: Settings) -> Part | None:
    return Part.TORSO if settings.location is Unaimed.TORSO else None


def with_its_effects(actor: Fighter, weapon: Weapon, attack: Attack, harm: Harm) -> Harm:
    """The harm with what the attack, the weapon and the attacker's markers add to it."""
    bonus = attack.extra_damage + (attack.all_out_damage or 0) + total(marker_modifiers(actor, DAMAGE_DONE))
    return harm.replace(
        damage=harm.damage if harm.damage.is_special else harm.damage.plus(bonus),
        natures=(*(nature.name for nature in attack.natures), weapon.name),
        follow_up=weapon.follow_up,
        linked=weapon.linked,
    )


def aimed_hits(play: Play, actor: Fighter, weapon: Weapon, attack: Attack, harm: Harm) -> Hits:
    """A `Hits` with a count of 0, holding all that is known before the roll: the damage, the aim and so on."""
    by_default = Part.TORSO if play.settings.by_margin or attack.chinks else unnamed_location(play.settings)
    harm = harm.replace(cover_dr=attack.cover_dr, from_behind=attack.from_behind, chinks=attack.chinks)
    return Hits(
        attacker=play.public_name(actor.id),
        by=actor.id,
        origin=attack.to or actor.square,
        weapon=weapon.name,
        harm=with_its_effects(actor, weapon, attack, harm),
        count=0,
        effect=weapon.effect,
        part=attack.part or (None if attack.random_part else by_default),
        side=attack.side,
        spare_vitals=attack.spare_vitals,
        no_defence=attack.no_defence,
        defence=stated_defence(attack),
        posture=attack.posture,
        flank=attack.flank,
        behind=attack.from_behind,
        at_item=weapon_aimed_at(play, attack).item if attack.at_weapon else None,
    )


def as_it_meets(attack: Attack, caught: Caught) -> Attack:
    """An attack on several, with what it says of this one in place of what it says of them all."""
    return attack.replace(
        posture=caught.posture or attack.posture,
        cover=attack.cover if caught.cover is None else caught.cover,
        cover_dr=caught.cover_dr or attack.cover_dr,
        no_defence=caught.no_defence or attack.no_defence,
    )


def note_cover_without_dr(play: Play, described: Iterable[Attack | Caught]) -> None:
    """For a blast, a cone or an area, where cover is no penalty to hit."""
    if any(each.cover and not each.cover_dr for each in described):
        play.section.footnotes.append("Cover counts here only by its DR, as in “cover DR 4”")


def first_hit(play: Play, throw: Throw, hits: Hits) -> OnTarget:
    """The one hit that the roll itself lands, if any."""
    outcome = throw.outcome
    if outcome.success and play.settings.by_margin and hits.is_placed:
        tier = spread.tier_by_margin(outcome.margin, hits.part)
        place = spread.place_named(tier, hits.part, exact_spot_of(hits))
        return OnTarget(hits.replace(count=1, critical=outcome.critical, tiers=(tier,)), f"by that margin: {place}")
    if outcome.success:
        return OnTarget(hits.replace(count=1, critical=outcome.critical))
    barely = outcome.margin == 1 and throw.total < 17 and not play.settings.by_margin
    if barely and hits.is_placed and hits.part in play.settings.table_set.near_miss_hits_torso:
        return OnTarget(
            hits.replace(count=1, part=Part.TORSO, side=None, harm=hits.harm.replace(chinks=False)),
            "one hits the torso instead",
        )
    return OnTarget(hits)


def exact_spot_of(hits: Hits) -> Part | None:
    return exact_spot(hits.part, narrow=hits.harm.damage.type.is_narrow, spare_vitals=hits.spare_vitals)


def deliver(play: Play, actor: Fighter, target: Fighter, rolled: Rolled, sent: OnTarget) -> None:
    """Reports the roll, rolls for any further shots, and lets the target defend against all that hit."""
    play.say(rolled.noted(sent.note))
    hits = sent.hits
    if sent.further:
        tiers = (*hits.tiers, *sent.further.roll(play))
        hits = hits.replace(count=len(tiers), tiers=tiers)
    if hits.count:
        offer_defence(play, target.id, hits)
    else:
        critical = rolled.throw.outcome.critical
        headline = f"{actor.name} {'critically ' if critical else ''}misses {target.name}"
        play.section.conclude(Result.MISSED, headline, critical=critical)


def placement_facts(attack: Attack) -> list[str]:
    """Where an attack goes and where it comes from, for a card's heading."""
    facts = [
        attack.part and f"at the {Location(attack.part, attack.side)}",
        attack.chinks and "at a chink in the armour",
        attack.from_behind and "from behind",
        attack.flank and f"from {attack.flank}",
        *(nature.name for nature in attack.natures),
        attack.own_posture and f"while {attack.own_posture.lower()}",
    ]
    return [fact for fact in facts if fact]
