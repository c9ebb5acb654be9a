"""Blows: with a weapon, a fist or a foot."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from rules.core.base.refusal import Refusal
from rules.core.base.text import figure, name_key, signed
from rules.core.combat import ground
from rules.core.combat.attacks import range_between
from rules.core.model.report import Modifier, Tally
from rules.gurps.attacks import to_hit
from rules.gurps.attacks.attack_roll import AttackRoll, aimed_hits, commit_to, deliver, first_hit, placement_facts
from rules.gurps.attacks.plan import Threatened
from rules.gurps.basics.damage import Damage
from rules.gurps.basics.locations import Part
from rules.gurps.basics.markers import posture_of
from rules.gurps.basics.notation import Reach
from rules.gurps.model.declarations import Attack, Maneuver, Mode, Unarmed
from rules.gurps.model.pending_hits import Harm, Hits
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Fighter, Sheet, Weapon
from rules.gurps.model.target_numbers import for_a_blow, for_the_attacker

MOST_ON_THE_MOVE = 9
LEAST_WHEN_DECEPTIVE = 10

#                   damage      reach  to hit  skills that stand in for DX
UNARMED = {
    Unarmed.PUNCH: ("thr-1 cr", "C",   0,      ("Brawling", "Karate", "Boxing")),
    Unarmed.KICK:  ("thr cr",   "C,1", -2,     ("Brawling", "Karate")),
}  # fmt: skip


@dataclass(frozen=True)
class Blow:
    attack: Attack
    target: Fighter
    weapon: Weapon
    damage: Damage
    to_hit: AttackRoll
    deception: int
    """What a deceptive attack takes off the target's defence."""
    has_one_target: ClassVar[bool] = True
    is_ranged: ClassVar[bool] = False

    @property
    def summary(self) -> str:
        return f"{self.weapon.name}, {self.damage}"

    def perform(self, play: Play, actor: Fighter) -> None:
        attack = self.attack
        play.section.subtitle = ", ".join(
            [f"{self.summary}{' (strong)' if attack.strong else ''}", *placement_facts(attack)]
        )
        commit_to(play, actor, attack, attack.range)
        if rolled := self.to_hit.roll(play, actor, self.weapon):
            deliver(play, actor, self.target, rolled, first_hit(play, rolled.throw, self._no_hits_yet(play, actor)))

    def threats(self, play: Play, actor: Fighter) -> Iterator[Threatened]:
        aimed = self._no_hits_yet(play, actor)
        ways = [(first_hit(play, throw, aimed), chance) for throw, chance in self.to_hit.chances()]
        yield Threatened(self.target.id, ways)

    def _no_hits_yet(self, play: Play, actor: Fighter) -> Hits:
        hits = aimed_hits(play, actor, self.weapon, self.attack, Harm(damage=self.damage))
        deceived = [Modifier(label="deceptive", value=-self.deception)] if self.deception else []
        return hits.replace(melee=True, defence=(*hits.defence, *deceived))


def unarmed(sheet: Sheet, strike: Unarmed) -> Weapon:
    """A punch or a kick as a weapon. If the sheet has a weapon by that name, that one is used."""
    if listed := sheet.weapon(strike):
        return listed
    damage, reach, _, skills = UNARMED[strike]
    known = [level for name, level in sheet.skills.items() if name_key(name) in map(name_key, skills)]
    return Weapon.model_validate(
        {"name": strike, "skill": min(100, max([sheet.dx, *known])), "modes": damage, "reach": reach}
    )


def strong_bonus(dice: int) -> int:
    """The damage that All-Out Attack (Strong) adds: +2, or +1 for each die if that is more."""
    return max(2, dice)


def plan(play: Play, actor: Fighter, target: Fighter, weapon: Weapon, attack: Attack) -> Blow:
    if attack.fire or (attack.shots or 1) > 1 or attack.aimed or attack.braced or attack.speed:
        raise Refusal(
            f"Shots, aim, bracing and speed are for ranged attacks, and a blow with {weapon.name} is not one."
        )
    _require_reach(play, actor, target, weapon, attack)
    damage = _mode(play, weapon, attack).wielded(actor.sheet.st)
    if attack.strong:
        damage = damage.plus(strong_bonus(damage.dice))
    known = [
        *_for_the_striker(actor, attack),
        *for_the_attacker(actor, weapon),
        *to_hit.for_darkness(play, actor, target, attack, attack.range or 1),
        Modifier(label="size", value=to_hit.size_of(play, target, attack), topic="size"),
        *to_hit.for_location(play, target, attack, damage),
        *to_hit.for_cover(play, actor, target, attack.cover),
    ]
    tally = to_hit.tallied(weapon, attack, known)
    if attack.maneuver is Maneuver.MOVE_AND_ATTACK:
        tally = to_hit.capped(tally, MOST_ON_THE_MOVE)
    deception = _deception(play, attack, tally)
    tally = tally.plus(Modifier(label="deceptive", value=-2 * deception))
    to_hit.require_a_chance(play, tally)
    return Blow(attack, target, weapon, damage, AttackRoll(tally), deception)


def _require_reach(play: Play, actor: Fighter, target: Fighter, weapon: Weapon, attack: Attack) -> None:
    reach = weapon.reach or Reach(1, 1)
    if attack.band:
        raise Refusal("Say the distance in yards, or leave it out if the target is in reach.", "1 yd")
    mapped = None if attack.moves_without_a_square else ground.distance(play, actor.square, target.square)
    if attack.range is None and mapped is not None and not attack.point_blank:
        if mapped > play.board.scale and not reach.covers(mapped):
            far = f"{target.name} is {figure(mapped)} yd off by the map"
            play.forbid(f"{far}, and {weapon.name} has reach {reach}.", "step to D7", "move to D7")
    elif attack.range is not None:
        if not reach.covers(attack.range):
            play.forbid(f"{weapon.name} has reach {reach}, and cannot strike at {figure(attack.range)} yd.")
    elif attack.maneuver is not Maneuver.MOVE_AND_ATTACK and not attack.point_blank:
        known = range_between(play, actor, target)
        if known and known.length > reach.most + 1:
            play.forbid(
                f"{target.name} was last {figure(known.length)} yd off, and {weapon.name} has reach {reach}. "
                "If they have closed, say the distance.",
                f"{max(1, reach.most)} yd",
                "move and attack",
            )


def _mode(play: Play, weapon: Weapon, attack: Attack) -> Damage:
    """The way of striking that the description names, or else the first that can hurt where it is aimed."""
    if len(weapon.modes.each) == 1:
        return weapon.damage
    fitting = [
        mode for mode in weapon.modes.each if attack.mode is None or mode.is_swung == (attack.mode is Mode.SWING)
    ]
    if not fitting:
        raise Refusal(f"{weapon.name} has no such way to strike: it does {weapon.modes}.")
    if attack.part in (Part.VITALS, Part.EYE):
        fitting.sort(key=lambda mode: not mode.type.is_narrow)
    if len(fitting) > 1:
        play.section.assume(str(fitting[0]))
    return fitting[0]


def _for_the_striker(actor: Fighter, attack: Attack) -> Iterator[Modifier]:
    if attack.unarmed and not actor.sheet.weapon(attack.unarmed):
        yield Modifier(label=attack.unarmed.lower(), value=UNARMED[attack.unarmed][2])
    if attack.maneuver is Maneuver.ALL_OUT and not attack.strong:
        yield Modifier(label="all-out", value=4, topic="maneuver")
    if attack.maneuver is Maneuver.MOVE_AND_ATTACK:
        yield Modifier(label="move and attack", value=-4, topic="maneuver")
    posture = attack.own_posture or posture_of(actor)
    yield from for_a_blow(actor, posture)


def _deception(play: Play, attack: Attack, tally: Tally) -> int:
    """What a deceptive attack takes off the defence: 1 for each −2 to hit, down to skill 10."""
    if not attack.deceptive:
        return 0
    most = max(0, tally.total - LEAST_WHEN_DECEPTIVE) // 2
    traded = -2 * (attack.deception or (max(most, 1) if attack.most_deceptive else 1))
    traded = traded if attack.traded is None else attack.traded
    if traded >= 0 or traded % 2 or (attack.deception and traded != -2 * attack.deception):
        raise Refusal(
            "A deceptive attack gives up 2 to hit for each 1 off the defence.", "deceptive -2", "deceptive -4"
        )
    if -traded // 2 > most:
        play.forbid(
            f"A deceptive attack cannot go below skill {LEAST_WHEN_DECEPTIVE}: "
            f"{tally}, deceptive {signed(traded)} comes to {figure(tally.total + traded)}."
        )
    return -traded // 2
