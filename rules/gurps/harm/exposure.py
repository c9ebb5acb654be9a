"""What stands between damage and injury: armour, the place that is hit, and what the body is made of."""

from math import ceil, floor
from typing import NamedTuple

from rules.core.base.text import figure
from rules.core.model.report import Step
from rules.gurps.basics import locations, tolerance
from rules.gurps.basics.armour import is_flexible
from rules.gurps.basics.criticals import Critical
from rules.gurps.basics.damage import Damage, DamageType
from rules.gurps.basics.locations import Location, Part
from rules.gurps.basics.tables import Tables
from rules.gurps.basics.traits import DAMAGE_REDUCTION, DIFFUSE, IMMUNE_TO_POISON, NO_BRAIN, NO_VITALS
from rules.gurps.basics.vulnerability import Weakness
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.pending_hits import Harm
from rules.gurps.model.sheet import Sheet

FROM_INSIDE = 3
"""The multiplier for an explosion inside someone."""
_FRACTIONS = {1 / 3: "⅓", 1 / 5: "⅕", 1 / 10: "⅒"}


def effective_dr(dr: int, divisor: float) -> int:
    """DR after the armour divisor. Against a divisor below 1, even bare skin counts as DR 1."""
    divided = floor(round(dr / divisor, 6))
    return max(divided, 1) if divisor < 1 else divided


def injury_from(penetrating: int, multiplier: float) -> int:
    return max(1, floor(round(penetrating * multiplier, 6))) if penetrating > 0 else 0


def least_to_cripple(part: Part, max_hp: int) -> int | None:
    """The least injury that cripples a part: more than HP/2 for a limb, HP/3 for a hand or foot, HP/10 for an eye."""
    fraction = locations.CRIPPLED_PAST_HP_OVER.get(part)
    return max_hp // fraction + 1 if fraction else None


def damage_per_point_of_trauma(kind: DamageType) -> int:
    """How much damage flexible armour must stop to let 1 HP through. 0 for damage that never bruises."""
    bruises = kind in (DamageType.CUTTING, DamageType.IMPALING) or kind.is_piercing
    return 5 if kind is DamageType.CRUSHING else 10 if bruises else 0


class Exposure(NamedTuple):
    """How damage becomes injury, at one place on one target."""

    dr: int
    worn: int
    """The DR before cover, divisors and criticals."""
    multiplier: float
    tolerance: str = ""
    """The trait that the multiplier comes from, if any."""
    trauma_per: int = 0
    cover_dr: int = 0
    diffuse: int | None = None
    vulnerability: Weakness | None = None
    reduction: int = 1
    most: int | None = None
    """For a limb, the most injury that one hit can do, which is the least that cripples it."""
    harmless: str = ""
    """Why it does no injury at all, if so."""

    def trauma(self, damage: int) -> int:
        """Blunt trauma, from a hit that flexible armour stops whole."""
        return max(0, damage - self.cover_dr) // self.trauma_per if self.trauma_per and damage <= self.dr else 0

    def uncapped(self, damage: int) -> int:
        injury = 0 if self.harmless else injury_from(damage - self.dr, self.multiplier) or self.trauma(damage)
        injury = min(injury, self.diffuse or injury) * (self.vulnerability.times if self.vulnerability else 1)
        return injury and max(1, injury // self.reduction)

    def injury(self, damage: int) -> int:
        injury = self.uncapped(damage)
        return min(injury, self.most or injury)

    def working(self, damage: int) -> str:
        """Such as `(9 − DR 2) × 1.5`."""
        arithmetic = f"{damage} − DR {self.dr}" if self.dr else str(damage)
        if not self.injury(damage):
            return arithmetic
        if self.trauma(damage):
            arithmetic += f", blunt trauma {damage - self.cover_dr} ÷ {self.trauma_per}"
        elif self.multiplier != 1 or self.tolerance:
            times = _FRACTIONS.get(self.multiplier) or figure(self.multiplier)
            arithmetic = f"{f'({arithmetic})' if self.dr else arithmetic} × {times}" + (
                f" for {self.tolerance}" if self.tolerance else ""
            )
        traits = (
            self.diffuse and f"at most {self.diffuse} for {DIFFUSE}",
            self.vulnerability and f"× {self.vulnerability.times} for Vulnerability to {self.vulnerability.to}",
            self.reduction > 1 and f"÷ {self.reduction} for {DAMAGE_REDUCTION}",
        )
        return ", ".join([arithmetic, *(each for each in traits if isinstance(each, str))])


def exposure(target: Fighter, harm: Harm, location: Location, effect: Critical, tables: Tables) -> Exposure:
    sheet, part, kind = target.sheet, location.part, harm.damage.type
    traits, worn = sheet.all_traits, sheet.dr_at(location, kind)
    dr = effective_dr((worn + harm.cover_dr) * harm.massed, _divisor(harm))
    dr = dr // 2 if harm.chinks else dr
    if effect.halves_dr:
        dr = ceil(dr / 2) if part in locations.OF_THE_HEAD else dr // 2
    trait, multiplier = _multiplier(sheet, harm, part, tables)
    is_soft = not sheet.is_inanimate and (harm.is_a_fall or is_flexible(sheet.armour_at(location, kind)))
    is_whole_body = harm.is_wide or harm.damage.explosive or kind is DamageType.FATIGUE
    return Exposure(
        dr=0 if _passes_armour(harm, effect) else dr,
        worn=worn,
        multiplier=multiplier,
        tolerance=trait,
        trauma_per=damage_per_point_of_trauma(kind) if is_soft else 0,
        cover_dr=harm.cover_dr,
        diffuse=tolerance.most_when_diffuse(kind) if DIFFUSE in traits and not is_whole_body else None,
        vulnerability=sheet.vulnerability.met_by(kind, harm.natures) if sheet.vulnerability else None,
        reduction=sheet.level_of(DAMAGE_REDUCTION) or 1,
        most=cripples_at(sheet, part, kind) if part in locations.LIMBS else None,
        harmless=why_harmless(sheet, harm.damage),
    )


def _multiplier(sheet: Sheet, harm: Harm, part: Part, tables: Tables) -> tuple[str, float]:
    """The wounding multiplier, and the trait that has changed it if any has."""
    if harm.internal:
        return "", FROM_INSIDE
    traits, kind = sheet.all_traits, harm.damage.type
    usual, like = tables.wounding(part, kind), tolerance.wounded_as(traits, part)
    lacking = NO_BRAIN if part in locations.OF_THE_HEAD else NO_VITALS
    trait, multiplier = tolerance.multiplier_for(traits, part, kind) or (lacking, tables.wounding(like, kind))
    return trait if multiplier != usual else "", multiplier


def cripples_at(sheet: Sheet, part: Part, kind: DamageType) -> int | None:
    return None if kind is DamageType.FATIGUE or sheet.has(DIFFUSE) else least_to_cripple(part, sheet.max_hp)


def why_harmless(sheet: Sheet, damage: Damage) -> str:
    if not damage.wounds:
        return "knockback only"
    if damage.type is DamageType.TOXIC and (sheet.has(IMMUNE_TO_POISON) or sheet.is_inanimate):
        return "immune to poison"
    return "never tires" if damage.type is DamageType.FATIGUE and not sheet.max_fp else ""


def _divisor(harm: Harm) -> float:
    return 1 if harm.yards_off else harm.damage.divisor


def _passes_armour(harm: Harm, effect: Critical) -> bool:
    return effect.ignores_dr or harm.ignores_dr or harm.internal


def armour_working(harm: Harm, effect: Critical, exposed: Exposure) -> list[Step]:
    """How the DR that is worn became the DR that counts, if they differ."""
    if exposed.dr == exposed.worn or _passes_armour(harm, effect):
        return []
    working = [
        harm.cover_dr and f"+ {harm.cover_dr} for cover",
        harm.massed > 1 and f"× {harm.massed} for massed shot",
        _divisor(harm) != 1 and f"÷ {figure(_divisor(harm))} for the armour divisor",
        harm.chinks and "halved for a chink",
        effect.halves_dr and "halved for the critical",
    ]
    return [
        Step(label=f"DR {exposed.worn}", working=", ".join(part for part in working if part), result=str(exposed.dr))
    ]
