"""One hit: the damage that gets through DR, and the injury that it causes."""

from math import floor
from typing import NamedTuple

from rules.core.base.text import figure
from rules.core.model.report import Step
from rules.core.probability import dice
from rules.gurps.basics import locations, tolerance
from rules.gurps.basics.criticals import NORMAL, Critical
from rules.gurps.basics.damage import DamageType
from rules.gurps.basics.locations import Location, Part
from rules.gurps.basics.success import THREE_DICE
from rules.gurps.basics.tables import Tables
from rules.gurps.basics.traits import LOW_PAIN_THRESHOLD, NO_EYES
from rules.gurps.harm.exposure import armour_working, cripples_at, exposure
from rules.gurps.harm.hit_placement import Landing
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.pending_hits import Harm
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Sheet


class Wound(NamedTuple):
    location: Location
    place: str
    """The label of the wound's line on the card: the location, or `Blast` for an explosion."""
    steps: tuple[Step, ...]
    damage: int = 0
    """Before DR."""
    got_through: bool = False
    injury: int = 0
    fatigue: int = 0
    major: bool = False
    crippled: bool = False
    numbed: bool = False
    """Whether a critical hit has crippled the limb for a few seconds."""
    double_shock: bool = False
    blinds: bool = False
    knockback: int = 0
    """In yards."""
    affliction: str = ""
    """The marker that it leaves."""
    is_a_rider: bool = False


def basic_damage(rolled: int, kind: DamageType, *, halved: bool) -> int:
    """The damage before DR. It is halved at long range, and is then at least 1, or at least 0 if crushing."""
    return max(rolled // 2 if halved else rolled, 0 if kind is DamageType.CRUSHING else 1)


def blast_damage(rolled: int, yards: float) -> int:
    """Away from an explosion, its damage is divided by three times the distance."""
    return max(0, floor(rolled / (3 * yards)))


def damage_from(rolled: int, harm: Harm, effect: Critical) -> int:
    if harm.yards_off:
        return blast_damage(rolled, harm.yards_off)
    return basic_damage(rolled, harm.damage.type, halved=harm.halved) * harm.massed * effect.times


def knockback_from(damage: int, dr: int, harm: Harm, sheet: Sheet) -> int:
    """Crushing, or cutting that does not get through, pushes a yard for each full ST−2. With no ST it goes by HP."""
    kind = harm.damage.type
    pushes = kind is DamageType.CRUSHING or (kind is DamageType.CUTTING and damage <= dr) or not harm.damage.wounds
    if not (pushes and harm.pushes) or harm.internal:
        return 0
    return damage * harm.damage.knockback // _damage_per_yard(sheet)


def _damage_per_yard(sheet: Sheet) -> int:
    return max(1, (sheet.max_hp if sheet.is_inanimate or not sheet.st else sheet.st) - 2)


def _push(target: Fighter, harm: Harm, damage: int) -> Wound:
    """Damage that is knockback and nothing else."""
    yards, doubled = knockback_from(damage, 0, harm, target.sheet), " × 2" if harm.damage.knockback == 2 else ""
    working = f"{damage}{doubled} ÷ {_damage_per_yard(target.sheet)} a yard"
    step = Step(label="Push", working=working, result=str(yards), reveals=target.id)
    return Wound(Location(Part.TORSO), step.label, (step,), damage, knockback=yards)


def critical_effect(rolled: int, harm: Harm, location: Location, tables: Tables, *, has_eyes: bool) -> Critical:
    eye_in_reach = has_eyes and harm.damage.type.is_narrow and not harm.from_behind
    return tables.critical(rolled, head=location.part in locations.OF_THE_HEAD, eye_in_reach=eye_in_reach)


def place_on(sheet: Sheet, location: Location) -> Location:
    """A hit on a part that the body lacks is on its torso."""
    return Location(Part.TORSO) if tolerance.lacks(sheet.all_traits, location.part) else location


def location_struck(target: Fighter, location: Location, effect: Critical) -> Location:
    body = target.sheet.body
    if effect.finds_eye and location.part is not Part.EYE:
        location = Location(Part.EYE)
    return body.own(location) if body else location


class Striking:
    """Hits of one kind on one target. It keeps what each location comes to, since a volley has many hits on each."""

    def __init__(self, play: Play, target: Fighter, harm: Harm) -> None:
        self.play, self.target, self.harm = play, target, harm
        self._wounds: dict[tuple[Location, Critical, int], Wound] = {}

    def at(self, landing: Landing, *, critical: bool = False, rolled: int | None = None) -> Wound:
        """`rolled` is the damage, if that has been rolled already."""
        play, target, harm = self.play, self.target, self.harm
        location, details = place_on(target.sheet, landing.location), list(landing.rolls)
        if location is not landing.location:
            details.append(Step(label=f"It has no {landing.location.part}", outcome=str(location)))
        effect = _critical(play, target.sheet, harm, location) if critical else NORMAL
        key = location_struck(target, location, effect), effect, _damage(play, harm, effect, details, rolled)
        if key not in self._wounds:
            self._wounds[key] = _wound(target, harm, play.settings.table_set, *key)
        wound = self._wounds[key]
        [line] = wound.steps
        return wound._replace(steps=(line.replace(details=(*details, *line.details)),))


def strike(play: Play, target: Fighter, harm: Harm, landing: Landing, *, critical: bool = False) -> Wound:
    return Striking(play, target, harm).at(landing, critical=critical)


def _wound(target: Fighter, harm: Harm, tables: Tables, location: Location, effect: Critical, damage: int) -> Wound:
    if not harm.damage.wounds:
        return _push(target, harm, damage)
    sheet, exposed = target.sheet, exposure(target, harm, location, effect, tables)
    part, kind, lost = location.part, harm.damage.type, exposed.injury(damage)
    details = armour_working(harm, effect, exposed)
    if (uncapped := exposed.uncapped(damage)) > lost:
        details.append(Step(label=f"{uncapped} is capped at {lost}, the least that cripples the {part}"))

    injury = 0 if kind is DamageType.FATIGUE else lost
    effect = effect if injury and damage > exposed.dr else NORMAL
    least = cripples_at(sheet, part, kind)
    crippled = least is not None and injury >= least
    numbed = effect.numbs and part in locations.LIMBS and least is not None and not crippled
    major = not sheet.is_inanimate and (injury * 2 > sheet.max_hp or crippled or numbed or effect.major_wound)
    blinds = part is Part.FACE and injury >= sheet.max_hp and kind in tables.blinding and not sheet.has(NO_EYES)
    outcomes = [
        exposed.harmless or (not lost and "no injury"),
        lost > injury and "FP",
        "crippled" if crippled else "numbed" if numbed else major and "major wound",
        blinds and "blinded",
        effect.scars and ("deafened" if kind is DamageType.CRUSHING else "scarred"),
    ]
    place = "Blast" if harm.damage.explosive else "Damage" if sheet.is_inanimate else str(location).capitalize()
    step = Step(
        label=place,
        working=exposed.working(damage),
        result=str(lost),
        outcome=", ".join(outcome for outcome in outcomes if outcome),
        details=tuple(details),
        reveals=target.id,
        redacted="Hit" if sheet.is_inanimate else f"Hit in the {location}" + (", crippled" if crippled else ""),
    )
    is_a_low_blow = tolerance.wounded_as(sheet.all_traits, part) is Part.GROIN and kind is DamageType.CRUSHING
    return Wound(
        location,
        place,
        (step,),
        damage,
        got_through=damage > exposed.dr,
        injury=injury,
        fatigue=lost - injury,
        major=major,
        crippled=crippled,
        numbed=numbed,
        double_shock=effect.numbs or (is_a_low_blow and sheet.male) or sheet.has(LOW_PAIN_THRESHOLD),
        blinds=blinds,
        knockback=knockback_from(damage, exposed.dr, harm, sheet),
    )


def _critical(play: Play, sheet: Sheet, harm: Harm, location: Location) -> Critical:
    roll, head = play.roll(THREE_DICE), location.part in locations.OF_THE_HEAD
    effect = critical_effect(roll.total, harm, location, play.settings.table_set, has_eyes=sheet.has_eyes)
    play.say(Step(label="Critical head blow" if head else "Critical hit", roll=roll, outcome=effect.text))
    return effect


def _damage(play: Play, harm: Harm, effect: Critical, details: list[Step], rolled: int | None) -> int:
    expression = dice.parse(harm.damage.amount)
    roll = play.roll(expression) if rolled is None and not effect.maximum else None
    rolled = dice.highest(expression) if effect.maximum else roll.total if roll else rolled or 0
    damage = damage_from(rolled, harm, effect)
    working = [
        harm.yards_off and f"÷ (3 × {figure(harm.yards_off)} yd)",
        not roll and f"{'at most' if effect.maximum else 'rolled'} {rolled}",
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
