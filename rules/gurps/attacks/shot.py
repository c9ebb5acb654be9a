"""Shooting at one target: a single shot, a burst, or shells of shot."""

from dataclasses import dataclass

from rules.core.base.text import counted
from rules.core.model.report import Modifier, Tally
from rules.gurps.attacks import gunnery, to_hit
from rules.gurps.attacks.attack_roll import Rolled, aimed_hits, exact_spot_of, first_hit, missed, open_fire
from rules.gurps.attacks.gunnery import Volley, hits_scored, rapid_fire_bonus
from rules.gurps.basics import spread
from rules.gurps.basics.locations import Location
from rules.gurps.basics.ranges import range_modifier
from rules.gurps.basics.success import Outcome
from rules.gurps.harm.hit_resolution import offer_defence
from rules.gurps.model.declarations import Attack
from rules.gurps.model.pending_hits import Cone, Harm, Hits
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Fighter, Weapon


@dataclass(frozen=True)
class Shot:
    volley: Volley
    target: Fighter
    tally: Tally
    massed: bool = False
    """Shot so close that each shell is one projectile."""
    cone: Cone | None = None

    @property
    def projectiles(self) -> int:
        return self.volley.shots * (1 if self.massed else self.volley.weapon.rate.pellets)

    @property
    def recoil(self) -> int:
        """Under `bursts recoil`."""
        return self.volley.weapon.recoil.slug if self.massed else self.volley.weapon.recoil.shot

    def further_chance(self, outcome: Outcome, hits: Hits) -> spread.Chance | None:
        """Under `bursts spread`, even after a failed roll. That stands in for a rapid-fire bonus."""
        if self.volley.shots == 1 or (outcome.critical and not outcome.success):
            return None
        margin = outcome.margin if outcome.success else -outcome.margin
        return spread.Chance(
            spread.burst_chance(margin, self.volley.weapon.recoil.slug), hits.part, exact_spot_of(hits)
        )


def plan(play: Play, actor: Fighter, target: Fighter, weapon: Weapon, attack: Attack) -> Shot:
    volley = gunnery.prepare(play, actor, target, weapon, attack)
    pellets, size = weapon.rate.pellets, to_hit.size_of(play, target, attack)
    location = list(to_hit.for_location(play, target, attack, weapon.flung))
    massed, cone, rapid_fire = False, None, 0
    if not play.settings.by_margin:
        massed = pellets > 1 and bool(volley.half_damage and volley.yards <= volley.half_damage / 10)
        rapid_fire = rapid_fire_bonus(volley.shots * (1 if massed else pellets))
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
        *to_hit.for_cover(play, actor, target, attack.cover),
    ]
    tally = to_hit.tallied(weapon, attack, known)
    to_hit.require_a_chance(play, tally)
    return Shot(volley, target, tally, massed, cone)


def no_hits_yet(play: Play, actor: Fighter, shot: Shot) -> Hits:
    volley, weapon = shot.volley, shot.volley.weapon
    harm = Harm(
        damage=weapon.flung.wielded(actor.sheet.st),
        halved=volley.halved,
        massed=weapon.rate.pellets // 2 if shot.massed else 1,
    )
    hits = aimed_hits(play, actor, weapon, volley.attack, harm).replace(cone=shot.cone)
    return hits.replace(part=None, side=None) if shot.cone and shot.cone.engulfs else hits


def fire(play: Play, actor: Fighter, shot: Shot) -> None:
    volley = shot.volley
    play.section.subtitle = ", ".join([volley.summary, *placed(volley.attack)])
    rolled = open_fire(play, actor, volley, shot.tally)
    if rolled is None:
        return
    hits = no_hits_yet(play, actor, shot)
    hits = (_by_chance if play.settings.by_margin else _by_recoil)(play, shot, rolled, hits)
    if hits.count:
        offer_defence(play, shot.target.id, hits)
    else:
        missed(play, actor, shot.target, rolled.outcome)


def placed(attack: Attack) -> list[str]:
    """Where an attack goes and where it comes from, for a card's heading."""
    facts = [
        attack.part and f"at the {Location(attack.part, attack.side)}",
        attack.from_behind and "from behind",
        attack.own_posture and f"while {attack.own_posture.lower()}",
    ]
    return [fact for fact in facts if fact]


def hits_by_recoil(play: Play, shot: Shot, rolled: int, outcome: Outcome, aimed: Hits) -> tuple[Hits, str]:
    """With a note of how they come about."""
    if not outcome.success or shot.projectiles == 1:
        return first_hit(play, rolled, outcome, aimed)
    count = hits_scored(outcome.margin, shot.recoil, shot.projectiles)
    return aimed.replace(count=count, critical=outcome.critical), f"Rcl {shot.recoil} → {counted(count, 'hit')}"


def _by_recoil(play: Play, shot: Shot, rolled: Rolled, aimed: Hits) -> Hits:
    hits, note = hits_by_recoil(play, shot, rolled.total, rolled.outcome, aimed)
    play.say(rolled.noted(note))
    return hits


def _by_chance(play: Play, shot: Shot, rolled: Rolled, aimed: Hits) -> Hits:
    hits, note = first_hit(play, rolled.total, rolled.outcome, aimed)
    chance = shot.further_chance(rolled.outcome, hits)
    play.say(rolled.noted(note, f"Rcl {shot.volley.weapon.recoil.slug}" if chance else ""))
    if chance is None:
        return hits
    noun = ("further " if hits.count else "") + ("shell" if shot.cone else "shot")
    tiers = (*hits.tiers, *spread.further_shots(play, chance, shot.volley.shots - hits.count, noun))
    return hits.replace(count=len(tiers), tiers=tiers)
