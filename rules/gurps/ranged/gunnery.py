"""What every ranged attack must work out first: rounds, range and aim."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from rules.core.base import limits
from rules.core.base.refusal import Refusal, Unmeasured
from rules.core.base.text import counted, figure, listed
from rules.core.combat import ground
from rules.core.combat.attacks import range_between, source_of_range
from rules.core.combat.gunfire import seconds_aimed, shots_asked
from rules.core.model.modifiers import Modifier
from rules.gurps.attacks import to_hit
from rules.gurps.attacks.attack_roll import AttackRoll, Rolled
from rules.gurps.attacks.commitment import commit_to
from rules.gurps.attacks.weapon_choice import melee_only
from rules.gurps.basics import ranges
from rules.gurps.basics.ranges import Band
from rules.gurps.basics.settings import RangeRule
from rules.gurps.model.declarations import Attack, Maneuver
from rules.gurps.model.fighter import Fighter, ammunition, ammunition_key, loaded, muscle_of
from rules.gurps.model.play import Play
from rules.gurps.model.target_numbers import for_the_attacker
from rules.gurps.model.weapon import Weapon

# The bonus for at least this many projectiles. From 50 up, each doubling adds 1.
RAPID_FIRE = {5: 1, 9: 2, 13: 3, 17: 4, 25: 5, 50: 6}
POP_UP = -2
FULL_AIM = 3
"""The seconds after which Aim adds no more."""


def rapid_fire_bonus(projectiles: int) -> int:
    if projectiles >= 50:
        return RAPID_FIRE[50] + (projectiles // 50).bit_length() - 1
    return max((bonus for least, bonus in RAPID_FIRE.items() if projectiles >= least), default=0)


def aim_bonus(accuracy: int, seconds: int) -> int:
    """Acc after one second, +1 after two, and +2 after three."""
    return accuracy + min(seconds, FULL_AIM) - 1 if seconds else 0


def hits_scored(margin: int, recoil: int, projectiles: int) -> int:
    """One hit, and another for each full multiple of Rcl in the margin."""
    return min(projectiles, 1 + margin // recoil)


@dataclass(frozen=True)
class Volley:
    attack: Attack
    weapon: Weapon
    shots: int
    yards: float
    half_damage: float | None
    modifiers: tuple[Modifier, ...]
    """The modifiers for the firer, the range and the light. Each plan adds those for the target's size and cover."""

    @property
    def projectiles(self) -> int:
        return self.shots * self.weapon.rate.pellets

    def is_halved_at(self, yards: float) -> bool:
        return bool(self.half_damage and yards >= self.half_damage)

    @property
    def halved(self) -> bool:
        return self.is_halved_at(self.yards)

    @property
    def summary(self) -> str:
        pellets = self.weapon.rate.pellets
        fired = counted(self.shots, "round") if pellets == 1 else f"{counted(self.shots, 'shell')} of {pellets}"
        if self.weapon.natural and self.projectiles == 1:
            return f"{self.weapon.name}, {figure(self.yards)} yd"
        return f"{self.weapon.name}, {'thrown' if self.weapon.is_thrown else fired}, {figure(self.yards)} yd"


@dataclass(frozen=True)
class RangedPlan:
    """What the plans of all ranged attacks share."""

    volley: Volley
    is_ranged: ClassVar[bool] = True

    @property
    def attack(self) -> Attack:
        return self.volley.attack

    @property
    def summary(self) -> str:
        return self.volley.summary


def prepare(play: Play, actor: Fighter, target: Fighter | None, weapon: Weapon, attack: Attack) -> Volley:
    if actor.is_jammed(weapon):
        play.forbid(f"The {weapon.name} is Jammed.", "/act description:clear jam")
    if melee := melee_only(attack):
        raise Refusal(f"Leave out {listed(melee)}: that is for melee only.", "all-out")
    if attack.through and not attack.cover_dr:
        raise Unmeasured("What DR has the thing that it goes through?", "cover DR 4", what="DR", words="cover DR {}")
    shots = _shots(play, actor, weapon, attack)
    limits.PROJECTILES.check(shots * weapon.rate.pellets)
    # Each projectile takes its damage dice, and a few more to place it. Past the limit, nothing is rolled at all.
    limits.COMMAND_DICE.check(shots * weapon.rate.pellets * (weapon.damage.wielded(muscle_of(actor)).dice + 10))
    yards = _yards(play, actor, target, weapon, attack)
    modifiers = (
        *_for_the_firer(play, actor, target, weapon, attack),
        *to_hit.for_the_hand(actor, weapon, attack),
        *for_the_attacker(actor, weapon),
        *_for_distance(play, weapon, attack, yards),
        *to_hit.for_darkness(play, actor, target, attack, yards),
    )
    reach = weapon.range_for(muscle_of(actor))
    return Volley(attack, weapon, shots, yards, reach.half_damage if reach else None, modifiers)


def _shots(play: Play, actor: Fighter, weapon: Weapon, attack: Attack) -> int:
    rate, ready = weapon.rate.shots, loaded(actor, weapon)
    shots = shots_asked(attack, min(rate, ready or rate))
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


def _yards(play: Play, actor: Fighter, target: Fighter | None, weapon: Weapon, attack: Attack) -> float:
    known = range_between(play, actor, target) if target and not attack.moves_without_a_square else None
    area = [attack.spot] if attack.spot else [play[each.character].square for each in attack.crowd if attack.suppress]
    mapped = [far for square in area if (far := ground.distance(play, actor.square, square)) is not None]
    to_the_area = None if attack.moves_without_a_square else max(mapped, default=None)
    _require_one_range(attack)
    if attack.range is not None:
        yards = attack.range
    elif attack.point_blank:
        yards = 1
        play.section.assume("point blank is 1 yd")
    elif band := attack.band or (known and known.unit != "yd" and Band(known.unit)):
        yards = _yards_of_band(play, actor, weapon, band)
    elif known and target:
        yards = known.length
        play.section.assume(f"{figure(yards)} yd, {source_of_range(actor, target)}")
    elif to_the_area is not None:
        yards = to_the_area
        play.section.assume(f"{figure(yards)} yd, by the map")
    else:
        reason = f"Say the range: how far is {target.name if target else 'it'} from {actor.name}?"
        named = [range_between(play, actor, play[each]) for each in attack.named]
        lately = [f"{figure(each.length)} yd" for each in named if each and each.unit == "yd"]
        raise Unmeasured(reason, "20 yd", what="range", words="{} yd", choices=lately)
    require_in_range(play, actor, weapon, yards)
    return yards


def require_in_range(play: Play, actor: Fighter, weapon: Weapon, yards: float) -> None:
    reach = weapon.range_for(muscle_of(actor))
    if reach and yards > reach.maximum:
        play.forbid(f"{figure(yards)} yd is past the {weapon.name}’s maximum range of {figure(reach.maximum)}.")


def _require_one_range(attack: Attack) -> None:
    bands = {attack.band, Band.CLOSE if attack.point_blank else None}
    if attack.range is not None:
        bands.add(ranges.band_of(attack.range) or Band.EXTREME)
    if len(bands - {None}) > 1:
        raise Refusal("That gives two ranges that disagree. Keep one.")


def _yards_of_band(play: Play, actor: Fighter, weapon: Weapon, band: Band) -> float:
    """The yards that a band stands for: its far edge.

    A band is refused if the weapon behaves differently within it, as when its half-damage range falls inside.
    """
    near, far = ranges.band_limits(band)
    reach = weapon.range_for(muscle_of(actor))
    edges = [reach.half_damage, reach.maximum] if reach else []
    if reach and reach.half_damage and weapon.rate.pellets > 1:
        edges.append(reach.half_damage / 10)
    if play.settings.range is not RangeRule.BANDS or any(edge and near < edge <= far for edge in edges):
        raise Refusal(f"Say the range in yards: “{band}” is not exact enough for this shot.", f"{far} yd")
    play.section.assume(f"{band} range is {far} yd")
    return far


def _seconds_aimed(play: Play, actor: Fighter, target: Fighter | None, weapon: Weapon, attack: Attack) -> int:
    if attack.maneuver is not Maneuver.MOVE_AND_ATTACK and not attack.pop_up:
        return seconds_aimed(play, actor, target, weapon.name, attack, called=bool(attack.part))
    if attack.aimed or attack.seconds:
        raise Refusal(
            f"{'A pop-up attack' if attack.pop_up else attack.maneuver} cannot be aimed. Leave one of them out."
        )
    return 0


def _for_the_firer(
    play: Play, actor: Fighter, target: Fighter | None, weapon: Weapon, attack: Attack
) -> Iterator[Modifier]:
    seconds = _seconds_aimed(play, actor, target, weapon, attack)
    yield Modifier(label=f"aimed {seconds} s", value=aim_bonus(weapon.accuracy.total, seconds), topic="aim")
    if attack.braced and (seconds or not play.settings.table_set.bracing_needs_aim):
        yield Modifier(label="braced", value=1, topic="braced")
    elif attack.braced:
        play.section.footnotes.append("Bracing counts only with Aim")
    if attack.pop_up:
        yield Modifier(label="pop-up", value=POP_UP, topic="pop-up")
    if attack.maneuver is Maneuver.ALL_OUT:
        yield Modifier(label="all-out", value=1, topic="maneuver")
    if attack.maneuver is Maneuver.MOVE_AND_ATTACK:
        yield Modifier(label="move and attack", value=min(-2, weapon.bulk), topic="maneuver")


def _for_distance(play: Play, weapon: Weapon, attack: Attack, yards: float) -> Iterator[Modifier]:
    if attack.moving and not attack.speed:
        raise Unmeasured(
            "Say how fast the target is moving, in yards a second.", "speed 5", what="speed", words="speed {}"
        )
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


def open_fire(play: Play, actor: Fighter, volley: Volley, roll: AttackRoll) -> Rolled | None:
    """Rolls a ranged attack and spends its rounds, unless the weapon jams."""
    commit_to(play, actor, volley.weapon, volley.attack, volley.yards)
    rolled = roll.roll(play, actor, volley.weapon)
    if rolled:
        spend_rounds(play, actor, volley)
    if volley.weapon.is_thrown and (held := play[actor.id].condition.in_hand):
        play.set(actor.id, in_hand=tuple(item for item in held if item != volley.weapon.item))
    return rolled


def spend_rounds(play: Play, actor: Fighter, volley: Volley) -> None:
    weapon, ready = volley.weapon, loaded(actor, volley.weapon)
    if weapon.magazine and ready is not None:
        spent = weapon.magazine.capacity - max(0, ready - volley.shots - volley.attack.among.wasted)
        play.set(actor.id, spent=actor.condition.spent | {ammunition_key(actor, weapon): spent}, reloading=None)
        play.section.footnotes.append(ammunition(play[actor.id], weapon))
