"""One hit: the damage that gets through DR, and the injury that it causes."""

from dataclasses import dataclass
from math import ceil, floor
from typing import NamedTuple

from rules.core.base.text import figure
from rules.core.model.report import Step
from rules.core.probability import dice
from rules.gurps.basics import locations
from rules.gurps.basics.criticals import NORMAL, Critical
from rules.gurps.basics.damage import DamageType
from rules.gurps.basics.locations import Location, Part
from rules.gurps.basics.success import THREE_DICE
from rules.gurps.basics.tables import Tables
from rules.gurps.harm.hit_placement import Landing
from rules.gurps.model.pending_hits import Harm
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Fighter

FROM_INSIDE = 3
"""The multiplier for an explosion inside someone."""


@dataclass(frozen=True)
class Wound:
    location: Location
    place: str
    """The label of the wound's line on the card: the location, or `Blast` for an explosion."""
    injury: int
    major: bool
    crippled: bool
    numbed: bool
    """Whether a critical hit has crippled the limb for a few seconds."""
    double_shock: bool
    blinds: bool
    step: Step


def basic_damage(rolled: int, kind: DamageType, *, halved: bool) -> int:
    """The damage before DR. It is halved at long range, and is then at least 1, or at least 0 if crushing."""
    return max(rolled // 2 if halved else rolled, 0 if kind is DamageType.CRUSHING else 1)


def blast_damage(rolled: int, yards: float) -> int:
    """Away from an explosion, its damage is divided by three times the distance."""
    return max(0, floor(rolled / (3 * yards)))


def effective_dr(dr: int, divisor: float) -> int:
    """DR after the armour divisor. Against a divisor below 1, even bare skin counts as DR 1."""
    divided = floor(round(dr / divisor, 6))
    return max(divided, 1) if divisor < 1 else divided


def injury_from(penetrating: int, multiplier: float) -> int:
    return max(1, floor(penetrating * multiplier)) if penetrating > 0 else 0


def least_to_cripple(part: Part, max_hp: int) -> int | None:
    """The least injury that cripples a part: more than HP/2 for a limb, HP/3 for a hand or foot, HP/10 for an eye."""
    fraction = locations.CRIPPLED_PAST_HP_OVER.get(part)
    return max_hp // fraction + 1 if fraction else None


def damage_from(rolled: int, harm: Harm, effect: Critical) -> int:
    if harm.yards_off:
        return blast_damage(rolled, harm.yards_off)
    return basic_damage(rolled, harm.damage.type, halved=harm.halved) * harm.massed * effect.times


def critical_effect(rolled: int, harm: Harm, location: Location, tables: Tables) -> Critical:
    eye_in_reach = harm.damage.type.is_narrow and not harm.from_behind
    return tables.critical(rolled, head=location.part in locations.OF_THE_HEAD, eye_in_reach=eye_in_reach)


def location_struck(target: Fighter, location: Location, effect: Critical) -> Location:
    if effect.finds_eye and location.part is not Part.EYE:
        location = Location(Part.EYE)
    return target.sheet.body.own(location) if target.sheet.body else location


class Exposure(NamedTuple):
    """What stands between damage and injury, at one place on one target."""

    dr: int
    multiplier: float
    most: int | None
    """For a limb, the most injury that one hit can do, which is the least that cripples it."""
    worn: int
    """The DR before cover, divisors and criticals."""

    def injury(self, damage: int) -> int:
        injury = injury_from(damage - self.dr, self.multiplier)
        return min(injury, self.most or injury)


def exposure(target: Fighter, harm: Harm, location: Location, effect: Critical, tables: Tables) -> Exposure:
    part, kind = location.part, harm.damage.type
    worn = target.sheet.dr_at(location, kind)
    dr = effective_dr((worn + harm.cover_dr) * harm.massed, _divisor(harm))
    if effect.halves_dr:
        dr = ceil(dr / 2) if part in locations.OF_THE_HEAD else dr // 2
    return Exposure(
        dr=0 if _passes_armour(harm, effect) else dr,
        multiplier=FROM_INSIDE if harm.internal else tables.wounding(part, kind),
        most=least_to_cripple(part, target.sheet.max_hp) if part in locations.LIMBS else None,
        worn=worn,
    )


def _divisor(harm: Harm) -> float:
    return 1 if harm.yards_off else harm.damage.divisor


def _passes_armour(harm: Harm, effect: Critical) -> bool:
    return effect.ignores_dr or harm.ignores_dr or harm.internal


def strike(play: Play, target: Fighter, harm: Harm, landing: Landing, *, critical: bool) -> Wound:
    tables = play.settings.table_set
    effect = _critical(play, harm, landing.location) if critical else NORMAL
    location, details = location_struck(target, landing.location, effect), list(landing.rolls)
    damage = _damage(play, harm, effect, details)
    dr, multiplier, _, worn = exposed = exposure(target, harm, location, effect, tables)
    part, kind, max_hp, injury = location.part, harm.damage.type, target.sheet.max_hp, exposed.injury(damage)
    if dr != worn and not _passes_armour(harm, effect):
        details.append(_armour_working(harm, effect, worn, dr))
    if (uncapped := injury_from(damage - dr, multiplier)) > injury:
        details.append(Step(label=f"{uncapped} is capped at {injury}, the least that cripples the {part}"))
    cripples_at = least_to_cripple(part, max_hp)
    crippled = cripples_at is not None and injury >= cripples_at
    effect = effect if injury else NORMAL
    numbed = effect.numbs and part in locations.LIMBS and not crippled
    major = injury * 2 > max_hp or crippled or numbed or effect.major_wound
    blinds = part is Part.FACE and injury >= max_hp and kind in tables.blinding

    working = f"{damage} − DR {dr}" if dr else str(damage)
    if multiplier != 1 and injury:
        working = f"{f'({working})' if dr else working} × {figure(multiplier)}"
    outcomes = [
        not injury and "no injury",
        "crippled" if crippled else "numbed" if numbed else major and "major wound",
        blinds and "blinded",
        effect.scars and ("deafened" if kind is DamageType.CRUSHING else "scarred"),
    ]
    place = "Blast" if harm.damage.explosive else str(location).capitalize()
    step = Step(
        label=place,
        working=working,
        result=str(injury),
        outcome=", ".join(outcome for outcome in outcomes if outcome),
        details=tuple(details),
        reveals=target.id,
        redacted=f"Hit in the {location}" + (", crippled" if crippled else ""),
    )
    low_blow = part is Part.GROIN and kind is DamageType.CRUSHING and target.sheet.male
    return Wound(location, place, injury, major, crippled, numbed, effect.numbs or low_blow, blinds, step)


def _critical(play: Play, harm: Harm, location: Location) -> Critical:
    roll, head = play.roll(THREE_DICE), location.part in locations.OF_THE_HEAD
    effect = critical_effect(roll.total, harm, location, play.settings.table_set)
    play.say(Step(label="Critical head blow" if head else "Critical hit", roll=roll, outcome=effect.text))
    return effect


def _damage(play: Play, harm: Harm, effect: Critical, details: list[Step]) -> int:
    expression = dice.parse(harm.damage.amount)
    roll = None if effect.maximum else play.roll(expression)
    rolled = roll.total if roll else dice.highest(expression)
    damage = damage_from(rolled, harm, effect)
    working = [
        harm.yards_off and f"÷ (3 × {figure(harm.yards_off)} yd)",
        not roll and f"at most {rolled}",
        harm.halved and "halved for range",
        harm.massed > 1 and f"× {harm.massed} for massed shot",
        effect.times > 1 and f"× {effect.times} for the critical",
    ]
    details.append(
        Step(
            label=f"Damage {harm.damage}",
            roll=roll,
            working=", ".join(part for part in working if part),
            result=str(damage) if damage != rolled else "",
        )
    )
    return damage


def _armour_working(harm: Harm, effect: Critical, worn: int, dr: int) -> Step:
    working = [
        harm.cover_dr and f"+ {harm.cover_dr} for cover",
        harm.massed > 1 and f"× {harm.massed} for massed shot",
        _divisor(harm) != 1 and f"÷ {figure(_divisor(harm))} for the armour divisor",
        effect.halves_dr and "halved for the critical",
    ]
    return Step(label=f"DR {worn}", working=", ".join(part for part in working if part), result=str(dr))
