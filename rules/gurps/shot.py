"""Working out a shot before any die is rolled: what is fired, from how far, and what it needs."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.core import limits
from rules.core.attacks import last_range, overruled, recalled, target_of, weapon_of
from rules.core.refusal import Refusal
from rules.core.report import Modifier, Tally
from rules.core.text import counted, figure
from rules.gurps import locations, ranges
from rules.gurps.declarations import Attack, Fire, Maneuver
from rules.gurps.hits import Play
from rules.gurps.locations import Part
from rules.gurps.markers import COVER, DEAD, Posture, posture_of, shock_of
from rules.gurps.ranges import Band
from rules.gurps.settings import RangeRule
from rules.gurps.sheet import Fighter, Weapon, loaded
from rules.gurps.turn import require_unstunned

BURST = 3
LOWEST_SKILL = 3

# The bonus for at least this many projectiles. From 50 up, each doubling adds 1.
RAPID_FIRE = {5: 1, 9: 2, 13: 3, 17: 4, 25: 5, 50: 6}


def rapid_fire_bonus(projectiles: int) -> int:
    if projectiles >= 50:
        return RAPID_FIRE[50] + (projectiles // 50).bit_length() - 1
    return max((bonus for least, bonus in RAPID_FIRE.items() if projectiles >= least), default=0)


def aim_bonus(accuracy: int, seconds: int) -> int:
    """Acc after one second, +1 after two, and +2 after three."""
    return accuracy + min(seconds - 1, 2) if seconds else 0


@dataclass(frozen=True)
class Shot:
    attack: Attack
    target: Fighter
    weapon: Weapon
    shots: int
    yards: float
    halved: bool
    massed: bool
    """Shot so close that each shell is one projectile."""
    tally: Tally

    @property
    def projectiles(self) -> int:
        return self.shots * (1 if self.massed else self.weapon.rate.pellets)


def plan(play: Play, actor: Fighter, declared: Attack) -> Shot:
    require_unstunned(play, actor)
    attack = recalled(play, actor, declared)
    aim = actor.condition.aim
    if attack.target is None and aim and aim.target in play.characters:
        attack = attack.replace(target=aim.target)
    target: Fighter = target_of(play, actor, attack.target)
    aimed_with = aim.weapon if aim and aim.target == target.id else None
    weapon = weapon_of(play, actor, actor.sheet, attack.weapon, aimed_with)
    if target.has(DEAD):
        play.forbid(f"{target.name} is already Dead.")
    if actor.is_jammed(weapon):
        play.forbid(f"The {weapon.name} is Jammed.", "/act description:clear jam")
    _check_location(play, attack, weapon)

    shots = _shots(play, actor, weapon, attack)
    yards = _yards(play, actor, target, weapon, attack)
    half_damage = weapon.range and weapon.range.wielded(actor.sheet.st).half_damage
    massed = weapon.rate.pellets > 1 and bool(half_damage and yards <= half_damage / 10)
    projectiles = shots * (1 if massed else weapon.rate.pellets)
    limits.PROJECTILES.check(projectiles)

    known = [
        *_for_the_firer(play, actor, target, weapon, attack),
        *_for_distance(play, weapon, attack, yards),
        Modifier(label="rapid fire", value=rapid_fire_bonus(projectiles), topic="shots"),
        *_for_the_target(play, target, attack),
    ]
    modifiers = overruled(known, attack.modifiers)
    tally = Tally(label="skill", base=weapon.skill, modifiers=tuple(modifiers))
    if tally.total < LOWEST_SKILL:
        play.forbid(f"There is no roll below skill {LOWEST_SKILL}: {tally} comes to {figure(tally.total)}.")
    return Shot(
        attack=attack.replace(weapon=weapon.name),
        target=target,
        weapon=weapon,
        shots=shots,
        yards=yards,
        halved=bool(half_damage and yards >= half_damage),
        massed=massed,
        tally=tally,
    )


def _check_location(play: Play, attack: Attack, weapon: Weapon) -> None:
    if attack.part and attack.random_part:
        raise Refusal(f"That names both the {attack.part} and a random location. Keep one.")
    if attack.part in (Part.VITALS, Part.EYE) and not weapon.damage.type.is_narrow:
        play.forbid(
            f"Only impaling, piercing and tight beams can target the {attack.part}, "
            f"and the {weapon.name} does {weapon.damage}."
        )
    if attack.part is Part.EYE and attack.from_behind:
        play.forbid("An eye cannot be hit from behind.")


def _shots(play: Play, actor: Fighter, weapon: Weapon, attack: Attack) -> int:
    if attack.spraying and not (attack.shots or attack.fire) and weapon.rate.shots > 1:
        raise Refusal("Say how many shots that is.", "burst", "full auto", counted(weapon.rate.shots, "shot"))
    rate, ready = weapon.rate.shots, loaded(actor, weapon)
    wanted = {None: 1, Fire.BURST: BURST, Fire.FULL_AUTO: min(rate, ready or rate)}[attack.fire]
    shots = attack.shots or wanted
    limits.ROUNDS.check(shots)
    if shots > rate:
        play.forbid(f"The {weapon.name} has RoF {rate}, so it cannot fire {shots} shots.", counted(rate, "shot"))
    if ready == 0:
        play.forbid(f"The {weapon.name} is empty.", "/act description:reload")
    elif ready and shots > ready:
        play.forbid(
            f"The {weapon.name} has only {counted(ready, 'round')} loaded.",
            counted(ready, "shot"),
            "/act description:reload",
        )
    return shots


def _yards(play: Play, actor: Fighter, target: Fighter, weapon: Weapon, attack: Attack) -> float:
    reach = weapon.range and weapon.range.wielded(actor.sheet.st)
    on_the_move = attack.maneuver is Maneuver.MOVE_AND_ATTACK
    if attack.range is not None:
        yards = attack.range
    elif attack.point_blank:
        yards = 1
        play.assume("point blank is 1 yd")
    elif attack.band:
        yards = _yards_of_band(play, actor, weapon, attack.band)
    elif not on_the_move and (known := last_range(actor, target)):
        yards = known.length
        play.assume(f"{figure(yards)} yd, as last time")
    else:
        raise Refusal(f"Say the range: how far is {target.name} from {actor.name}?", "20 yd")
    if reach and yards > reach.maximum:
        play.forbid(f"{figure(yards)} yd is past the {weapon.name}’s maximum range of {figure(reach.maximum)}.")
    return yards


def _yards_of_band(play: Play, actor: Fighter, weapon: Weapon, band: Band) -> float:
    """A band's name will do for a range, so long as the weapon behaves alike all through that band."""
    near, far = ranges.band_limits(band)
    reach = weapon.range and weapon.range.wielded(actor.sheet.st)
    edges = [reach.half_damage, reach.maximum] if reach else []
    if reach and reach.half_damage and weapon.rate.pellets > 1:
        edges.append(reach.half_damage / 10)
    if play.settings.range is not RangeRule.BANDS or any(edge and near < edge <= far for edge in edges):
        raise Refusal(f"Say the range in yards: “{band}” is not exact enough for this shot.", f"{far} yd")
    play.assume(f"{band} range is {far} yd")
    return far


def _seconds_aimed(play: Play, actor: Fighter, target: Fighter, weapon: Weapon, attack: Attack) -> int:
    aim = actor.condition.aim
    taken = aim.seconds if aim and (aim.weapon, aim.target) == (weapon.name, target.id) else 0
    if attack.seconds is not None and not (attack.aimed or attack.pointing):
        raise Refusal("An attack takes one second. If that time was spent aiming, say so.", "aimed 2 s")
    if attack.aimed is False:
        return 0
    if attack.maneuver is Maneuver.MOVE_AND_ATTACK:
        if attack.aimed or attack.seconds:
            raise Refusal("Move and Attack cannot be aimed. Leave one of them out.")
        return 0
    if attack.seconds is not None:
        return attack.seconds
    if attack.pointing and not (attack.aimed or taken):
        if attack.maybe_aimed or not attack.part:
            raise Refusal("Was a turn spent on Aim? If so, say how long; if not, leave out “aim”.", "aimed 1 s")
        play.assume("no turn was spent on Aim")
    return taken or int(bool(attack.aimed))


def _for_the_firer(play: Play, actor: Fighter, target: Fighter, weapon: Weapon, attack: Attack) -> Iterator[Modifier]:
    seconds = _seconds_aimed(play, actor, target, weapon, attack)
    yield Modifier(label=f"aimed {seconds} s", value=aim_bonus(weapon.accuracy.total, seconds), topic="aim")
    if attack.braced and (seconds or not play.settings.by_the_book):
        yield Modifier(label="braced", value=1, topic="braced")
    elif attack.braced:
        play.footnotes.append("Bracing counts only with Aim")
    if attack.maneuver is Maneuver.ALL_OUT:
        yield Modifier(label="all-out", value=1, topic="maneuver")
    if attack.maneuver is Maneuver.MOVE_AND_ATTACK:
        yield Modifier(label="move and attack", value=min(-2, weapon.bulk), topic="maneuver")
    if actor.sheet.st < weapon.strength:
        yield Modifier(label=f"below ST {weapon.strength}", value=actor.sheet.st - weapon.strength, topic="st")
    yield Modifier(label="shock", value=-shock_of(actor), topic="shock")


def _for_distance(play: Play, weapon: Weapon, attack: Attack, yards: float) -> Iterator[Modifier]:
    if attack.moving and not attack.speed:
        raise Refusal("Say how fast the target is moving, in yards a second.", "speed 5")
    if attack.moving is False and attack.speed:
        raise Refusal("That has the target both still and moving. Keep one.")
    reckoned = yards + attack.speed
    band = ranges.band_of(reckoned) if play.settings.range is RangeRule.BANDS else None
    label = f"{band} range" if band else "range"
    if attack.speed:
        label += f" with speed {figure(attack.speed)}"
    yield Modifier(label=label, value=ranges.range_modifier(reckoned, play.settings.range), topic="range")
    if band is Band.CLOSE and attack.maneuver is not Maneuver.MOVE_AND_ATTACK:
        yield Modifier(label="Bulk at close range", value=weapon.bulk, topic="bulk")


def _for_the_target(play: Play, target: Fighter, attack: Attack) -> Iterator[Modifier]:
    yield Modifier(label="size", value=target.sheet.sm if attack.size is None else attack.size, topic="size")
    if attack.part:
        penalty = locations.to_hit(attack.part, play.settings, from_behind=attack.from_behind)
        yield Modifier(label=str(attack.part), value=penalty, topic="location")
    posture = attack.posture or posture_of(target)
    if posture is not Posture.STANDING and attack.part in (None, *locations.LOW):
        yield Modifier(label=f"target {posture.lower()}", value=-2, topic="posture")
    if target.has(COVER) if attack.cover is None else attack.cover:
        yield Modifier(label="cover", value=-2, topic="cover")
