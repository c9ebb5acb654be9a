"""One hit: what gets through, and the injury that makes."""

from dataclasses import dataclass
from math import ceil, floor

from rules.core import dice
from rules.core.report import Step
from rules.core.text import figure
from rules.gurps import criticals, locations
from rules.gurps.criticals import NORMAL, Critical
from rules.gurps.damage import DamageType
from rules.gurps.hits import Harm
from rules.gurps.landing import Landing
from rules.gurps.locations import Location, Part
from rules.gurps.play import Play
from rules.gurps.sheet import Fighter
from rules.gurps.success import THREE_DICE

FROM_INSIDE = 3
"""The multiplier for an explosion inside someone."""


@dataclass(frozen=True)
class Wound:
    location: Location
    injury: int
    major: bool
    crippled: bool
    numbed: bool
    """A limb that a critical hit cripples for a few seconds."""
    double_shock: bool
    blinds: bool
    step: Step


def basic_damage(rolled: int, kind: DamageType, *, halved: bool) -> int:
    """Halved at long range, and then at least 1, or 0 if crushing."""
    return max(rolled // 2 if halved else rolled, 0 if kind is DamageType.CRUSHING else 1)


def blast_damage(rolled: int, yards: float) -> int:
    """Away from an explosion, its damage is divided by three times the distance."""
    return max(0, floor(rolled / (3 * yards)))


def effective_dr(dr: int, divisor: float) -> int:
    """Against a divisor below 1, even bare skin counts as DR 1."""
    divided = floor(round(dr / divisor, 6))
    return max(divided, 1) if divisor < 1 else divided


def injury_from(penetrating: int, multiplier: float) -> int:
    return max(1, floor(penetrating * multiplier)) if penetrating > 0 else 0


def least_to_cripple(part: Part, max_hp: int) -> int | None:
    """More than HP/2 for a limb, HP/3 for a hand or foot, and HP/10 for an eye."""
    fraction = locations.CRIPPLED_PAST_HP_OVER.get(part)
    return max_hp // fraction + 1 if fraction else None


def strike(play: Play, target: Fighter, harm: Harm, landing: Landing, *, critical: bool) -> Wound:
    location, details = landing.location, list(landing.rolls)
    effect = _critical(play, harm, location) if critical else NORMAL
    if effect.finds_eye and location.part is not Part.EYE:
        location = Location(Part.EYE)
    if target.sheet.body:
        location = target.sheet.body.own(location)

    damage = _damage(play, harm, effect, details)
    dr = _armour(target, harm, location, effect, details)
    part, kind, max_hp = location.part, harm.damage.type, target.sheet.max_hp
    multiplier = FROM_INSIDE if harm.internal else locations.wounding(part, kind, play.settings)
    injury = injury_from(damage - dr, multiplier)

    cripples_at = least_to_cripple(part, max_hp)
    crippled = cripples_at is not None and injury >= cripples_at
    if cripples_at and part in locations.LIMBS and injury > cripples_at:
        details.append(Step(label=f"{injury} is capped at {cripples_at}, the least that cripples the {part}"))
        injury = cripples_at
    effect = effect if injury else NORMAL
    numbed = effect.numbs and part in locations.LIMBS and not crippled
    major = injury * 2 > max_hp or crippled or numbed or effect.major_wound
    blinds = part is Part.FACE and injury >= max_hp
    blinds &= kind is DamageType.CORROSION or not play.settings.by_the_book

    working = f"{damage} − DR {dr}" if dr else str(damage)
    if multiplier != 1 and injury:
        working = f"{f'({working})' if dr else working} × {figure(multiplier)}"
    outcomes = [
        not injury and "no injury",
        "crippled" if crippled else "numbed" if numbed else major and "major wound",
        blinds and "blinded",
        effect.scars and ("deafened" if kind is DamageType.CRUSHING else "scarred"),
    ]
    step = Step(
        label="Blast" if harm.damage.explosive else str(location).capitalize(),
        working=working,
        result=str(injury),
        outcome=", ".join(outcome for outcome in outcomes if outcome),
        details=tuple(details),
        reveals=target.id,
        veiled=f"Hit in the {location}" + (", crippled" if crippled else ""),
    )
    low_blow = part is Part.GROIN and kind is DamageType.CRUSHING and target.sheet.male
    return Wound(location, injury, major, crippled, numbed, effect.numbs or low_blow, blinds, step)


def _critical(play: Play, harm: Harm, location: Location) -> Critical:
    roll, head = play.roll(THREE_DICE), location.part in locations.OF_THE_HEAD
    eye_in_reach = harm.damage.type.is_narrow and not harm.from_behind
    effect = criticals.look_up(roll.total, play.settings, head=head, eye_in_reach=eye_in_reach)
    play.say(Step(label="Critical head blow" if head else "Critical hit", roll=roll, outcome=effect.text))
    return effect


def _damage(play: Play, harm: Harm, effect: Critical, details: list[Step]) -> int:
    expression = dice.parse(harm.damage.amount)
    roll = None if effect.maximum else play.roll(expression)
    rolled = roll.total if roll else dice.highest(expression)
    damage = basic_damage(rolled, harm.damage.type, halved=harm.halved) * harm.massed * effect.times
    if harm.yards_off:
        damage = blast_damage(rolled, harm.yards_off)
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


def _armour(target: Fighter, harm: Harm, location: Location, effect: Critical, details: list[Step]) -> int:
    if effect.ignores_dr or harm.ignores_dr or harm.internal:
        return 0
    worn, divisor = target.sheet.dr_at(location, harm.damage.type), 1 if harm.yards_off else harm.damage.divisor
    dr = effective_dr((worn + harm.cover_dr) * harm.massed, divisor)
    if effect.halves_dr:
        dr = ceil(dr / 2) if location.part in locations.OF_THE_HEAD else dr // 2
    if dr != worn:
        working = [
            harm.cover_dr and f"+ {harm.cover_dr} for cover",
            harm.massed > 1 and f"× {harm.massed} for massed shot",
            divisor != 1 and f"÷ {figure(divisor)} for the armour divisor",
            effect.halves_dr and "halved for the critical",
        ]
        details.append(Step(label=f"DR {worn}", working=", ".join(part for part in working if part), result=str(dr)))
    return dr
