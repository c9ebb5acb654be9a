"""Shooting at one target: a single shot, a burst, or shells of shot."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from rules.core.base.text import counted
from rules.core.model.modifiers import Modifier
from rules.gurps.attacks import to_hit
from rules.gurps.attacks.attack_roll import (
    AttackRoll,
    OnTarget,
    Throw,
    aimed_hits,
    deliver,
    exact_spot_of,
    first_hit,
    placement_facts,
)
from rules.gurps.attacks.plan import Threatened
from rules.gurps.basics import spread
from rules.gurps.basics.ranges import range_modifier
from rules.gurps.model.declarations import Attack
from rules.gurps.model.fighter import Fighter, muscle_of
from rules.gurps.model.pending_hits import Cone, Harm, Hits, Missile
from rules.gurps.model.play import Play
from rules.gurps.model.weapon import Weapon
from rules.gurps.ranged import gunnery
from rules.gurps.ranged.gunnery import RangedPlan, hits_scored, open_fire, rapid_fire_bonus


@dataclass(frozen=True)
class Shot(RangedPlan):
    target: Fighter
    to_hit: AttackRoll
    massed: bool = False
    """The target is so close that each shell's pellets hit as one projectile."""
    cone: Cone | None = None
    has_one_target: ClassVar[bool] = True

    def perform(self, play: Play, actor: Fighter) -> None:
        play.section.subtitle = ", ".join([self.summary, *placement_facts(self.attack)])
        if rolled := open_fire(play, actor, self.volley, self.to_hit):
            deliver(play, actor, self.target, rolled, self._sends(play, rolled.throw, self._no_hits_yet(play, actor)))

    def threats(self, play: Play, actor: Fighter) -> Iterator[Threatened]:
        aimed = self._no_hits_yet(play, actor)
        ways = [(self._sends(play, throw, aimed), chance) for throw, chance in self.to_hit.chances()]
        yield Threatened(self.target.id, ways)

    def _no_hits_yet(self, play: Play, actor: Fighter) -> Hits:
        weapon = self.volley.weapon
        harm = Harm(
            damage=weapon.ranged_damage.wielded(muscle_of(actor)),
            halved=self.volley.halved,
            massed=weapon.rate.pellets // 2 if self.massed else 1,
        )
        hits = aimed_hits(play, actor, weapon, self.attack, harm).replace(cone=self.cone, missile=_missile(weapon))
        return hits.replace(part=None, side=None) if self.cone and self.cone.engulfs else hits

    def _sends(self, play: Play, throw: Throw, aimed: Hits) -> OnTarget:
        return (self._by_chance if play.settings.by_margin else self._by_recoil)(play, throw, aimed)

    def _by_recoil(self, play: Play, throw: Throw, aimed: Hits) -> OnTarget:
        """The hits under `bursts recoil`: one, and another for each full multiple of Rcl in the margin."""
        weapon, outcome = self.volley.weapon, throw.outcome
        projectiles = self.volley.shots if self.massed else self.volley.projectiles
        if not outcome.success or projectiles == 1:
            return first_hit(play, throw, aimed)
        recoil = (weapon.recoil.slug if self.massed else weapon.recoil.shot) + self.attack.among.sprayed
        count = hits_scored(outcome.margin, recoil, projectiles)
        return OnTarget(
            aimed.replace(count=count, critical=outcome.critical), f"Rcl {recoil} → {counted(count, 'hit')}"
        )

    def _by_chance(self, play: Play, throw: Throw, aimed: Hits) -> OnTarget:
        """The hits under `bursts spread`: the roll may land one, and each further shot has a chance in 6.

        Further shots have their chance even after a miss. This takes the place of a rapid-fire bonus.
        """
        first, outcome = first_hit(play, throw, aimed), throw.outcome
        if self.volley.shots == 1 or (outcome.critical and not outcome.success):
            return first
        hits, recoil = first.hits, self.volley.weapon.recoil.slug + self.attack.among.sprayed
        chance = spread.Chance(spread.burst_chance(outcome.signed_margin, recoil), hits.part, exact_spot_of(hits))
        noun = ("further " if hits.count else "") + ("shell" if self.cone else "shot")
        further = spread.FurtherShots(chance, self.volley.shots - hits.count, noun)
        return OnTarget(hits, "; ".join(filter(None, [first.note, f"Rcl {recoil}"])), further)


def _missile(weapon: Weapon) -> Missile | None:
    if weapon.is_thrown:
        return Missile.SMALL if weapon.is_small else Missile.THROWN
    return Missile.SHOT if weapon.is_muscle_powered else None


def plan(play: Play, actor: Fighter, target: Fighter, weapon: Weapon, attack: Attack) -> Shot:
    volley = gunnery.prepare(play, actor, target, weapon, attack)
    pellets, size = weapon.rate.pellets, to_hit.size_of(play, target, attack)
    location = list(to_hit.for_location(play, target, attack, weapon.ranged_damage))
    massed, cone, rapid_fire = False, None, 0
    if not play.settings.by_margin:
        massed = pellets > 1 and bool(volley.half_damage and volley.yards <= volley.half_damage / 10)
        rapid_fire = rapid_fire_bonus(volley.shots if massed else volley.projectiles)
    elif pellets > 1:
        pattern = weapon.spread, range_modifier(volley.yards, play.settings.range), size
        chance = spread.pellet_chance(*pattern)
        cone, size = Cone(pellets=pellets, chance=chance, engulfs=chance <= 0), spread.size_to_hit(*pattern)
    engulfs = bool(cone and cone.engulfs)

    known = [
        *volley.modifiers,
        Modifier(label="rapid fire", value=rapid_fire, topic="shots"),
        Modifier(label="size of the cone" if engulfs else "size", value=size, topic="size"),
        *([] if engulfs else location),
        *to_hit.for_posture(target, attack.posture, attack.part),
        *to_hit.for_cover_and_markers(play, actor, target, attack.cover),
    ]
    tally = to_hit.tallied(weapon, attack, known)
    to_hit.require_a_chance(play, tally)
    return Shot(volley, target, AttackRoll.with_ranged(play, weapon, tally), massed, cone)
