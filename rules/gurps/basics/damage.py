"""Damage: its types, its notation (`4d+2(2) pi`, `sw+2 cut`, `8d [3d] cr ex`) and what strength adds."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import Self

from rules.core.base.refusal import Refusal
from rules.core.base.text import figure, listed
from rules.core.probability import dice
from rules.gurps.basics.notation import Notation


class DamageType(StrEnum):
    CRUSHING = "cr"
    CUTTING = "cut"
    IMPALING = "imp"
    SMALL_PIERCING = "pi-"
    PIERCING = "pi"
    LARGE_PIERCING = "pi+"
    HUGE_PIERCING = "pi++"
    BURNING = "burn"
    TIGHT_BEAM = "tbb"
    CORROSION = "cor"
    TOXIC = "tox"
    FATIGUE = "fat"
    UNTYPED = "untyped"
    """Dice that a file gives no type for. The GM is asked at the first hit."""
    SPECIAL = "special"
    """No injury is worked out. The weapon's effect says what it does."""

    @property
    def is_piercing(self) -> bool:
        return self.startswith("pi")

    @property
    def is_narrow(self) -> bool:
        """Whether this type of damage can target the vitals or an eye."""
        return self.is_piercing or self in (DamageType.IMPALING, DamageType.TIGHT_BEAM)


TYPES_BY_SPELLING = {
    **{kind.value: kind for kind in DamageType},
    **{kind.name.lower().replace("_", " "): kind for kind in DamageType},
    "crush": DamageType.CRUSHING,
    "corr": DamageType.CORROSION,
    "fp": DamageType.FATIGUE,
    "tight-beam burn": DamageType.TIGHT_BEAM,
    "tight beam burn": DamageType.TIGHT_BEAM,
    "burn tight-beam": DamageType.TIGHT_BEAM,
    "burn tight beam": DamageType.TIGHT_BEAM,
    "tight-beam": DamageType.TIGHT_BEAM,
}
_TYPES = "|".join(map(re.escape, sorted(TYPES_BY_SPELLING, key=len, reverse=True)))
_TYPE = rf"(?:{_TYPES})(?![a-z])"
_MUSCLE = "thr(?:ust)?|sw(?:ing)?"
_AMOUNT = (
    rf"(?:(?=special)|{_MUSCLE}|\d+d\d*|\d+(?= ?(?:\(\d*\.?\d+\) ?)?(?:{_TYPE}|kb\b)))(?: ?[-+x*] ?(?:\d+d\d*|\d+))*"
)
_FRAGMENTS = r"(?: ?\[[^\]]*\])?"
# The rulebook prints fragments before the type, and character programs after it.
DAMAGE = (
    rf"({_AMOUNT})(?: ?\((\d*\.?\d+)\))?({_FRAGMENTS})(?: ?({_TYPE}))?( ex(?:p|plosive)?\b)?({_FRAGMENTS})"
    r"((?: (?:[dn]?kb|nw)\b)*)"
)

# Thrust and swing for ST 1 to 40, then for 45 to 100 in fives.
THRUST = """
    1d-6 1d-6 1d-5 1d-5 1d-4 1d-4 1d-3 1d-3 1d-2 1d-2   1d-1 1d-1 1d   1d   1d+1 1d+1 1d+2 1d+2 2d-1 2d-1
    2d   2d   2d+1 2d+1 2d+2 2d+2 3d-1 3d-1 3d   3d     3d+1 3d+1 3d+2 3d+2 4d-1 4d-1 4d   4d   4d+1 4d+1
    5d   5d+2 6d   7d-1 7d+1 8d   8d+2 9d   9d+2 10d    10d+2 11d
""".split()  # noqa: SIM905
SWING = """
    1d-5 1d-5 1d-4 1d-4 1d-3 1d-3 1d-2 1d-2 1d-1 1d     1d+1 1d+2 2d-1 2d   2d+1 2d+2 3d-1 3d   3d+1 3d+2
    4d-1 4d   4d+1 4d+2 5d-1 5d   5d+1 5d+1 5d+2 5d+2   6d-1 6d-1 6d   6d   6d+1 6d+1 6d+2 6d+2 7d-1 7d-1
    7d+1 8d-1 8d+1 9d   9d+2 10d  10d+2 11d 11d+2 12d   12d+2 13d
""".split()  # noqa: SIM905


def strength_dice(strength: int, table: list[str]) -> str:
    strength = max(1, strength)
    if strength > 100:
        return f"{int(table[-1].removesuffix('d')) + (strength - 100) // 10}d"
    return table[(strength if strength <= 40 else 40 + (strength - 40) // 5) - 1]


def check_divisor(divisor: float, example: str) -> None:
    if not 0.01 <= divisor <= 1_000:
        raise Refusal("An armour divisor is from 0.01 to 1,000.", example)


@dataclass(frozen=True)
class Damage(Notation):
    amount: str
    type: DamageType
    divisor: float = 1
    explosive: bool = False
    fragments: "Damage | None" = None
    knockback: int = 1
    """What its knockback is multiplied by: 2 for `dkb`, and 0 for `nkb`."""
    wounds: bool = True
    """False for `kb`, which is knockback and nothing else."""

    @classmethod
    def read(cls, text: str, unless_named: DamageType | None = None) -> Self:
        found = re.fullmatch(DAMAGE, text.strip())
        fragments = (found[3] or found[6]).strip(" []") if found else ""
        explosive = bool(found and (found[5] or fragments))
        kind = found and TYPES_BY_SPELLING.get(found[4], DamageType.CRUSHING if explosive or found[7] else unless_named)
        if not found or not kind or (found[3] and found[6]):
            types = listed((each for each in DamageType if each is not DamageType.UNTYPED), "or", most=20)
            raise Refusal(f"Damage is dice and one of {types}.", "4d+2 pi", "8d [3d] cr ex")
        pushes = found[7].split()
        damage = cls(
            amount=re.sub(r"ust|ing| ", "", found[1]).replace("*", "x") or "0",
            type=kind,
            divisor=round(float(found[2] or 1), 2),
            explosive=explosive,
            fragments=cls.read(fragments, DamageType.CUTTING) if fragments else None,
            knockback=0 if "nkb" in pushes else 2 if "dkb" in pushes else 1,
            wounds={"kb", "nw"}.isdisjoint(pushes),
        )
        damage._check()
        return cls("0", kind) if damage.is_special else damage

    def _check(self) -> None:
        check_divisor(self.divisor, "3d(2) pi")
        if self.uses_strength and not re.fullmatch(r"[a-z]+([+-].*)?", self.amount):
            raise Refusal("Thrust and swing can be added to, but not multiplied.", "sw+2 cut")
        if self.fragments and (self.fragments.explosive or self.fragments.uses_strength):
            raise Refusal("Fragments are plain dice.", "8d [3d] cr ex")
        dice.highest(dice.parse(self.wielded(10).amount))

    @property
    def is_special(self) -> bool:
        return self.type is DamageType.SPECIAL

    @property
    def uses_strength(self) -> bool:
        return self.amount.startswith(("thr", "sw"))

    @property
    def is_swung(self) -> bool:
        """Whether the damage is a swing. Plain dice, such as `2d cut`, count as a swing if they are cutting."""
        return self.amount.startswith("sw") if self.uses_strength else self.type is DamageType.CUTTING

    @property
    def dice(self) -> int:
        """How many dice the damage counts as: 36 for `6dx6`."""
        expression = dice.parse(self.amount)
        return max(0, dice.highest(expression) - dice.roll(expression, lambda _: 1).total) // 5

    def wielded(self, strength: int) -> "Damage":
        """With thrust or swing worked out: `sw+2` at ST 11 is `1d+3`."""
        return _wielded(self, strength) if self.uses_strength else self

    def plus(self, bonus: int) -> "Damage":
        return _plus(self, bonus)

    def __str__(self) -> str:
        if self.is_special:
            return self.type
        amount = self.amount + ("" if self.divisor == 1 else f"({figure(self.divisor)})")
        fragments = f" [{str(self.fragments).removesuffix(' cut')}]" if self.fragments else ""
        after = (self.explosive and "ex", not self.wounds and "kb", {0: "nkb", 2: "dkb"}.get(self.knockback))
        return " ".join([f"{amount}{fragments}", self.type, *(word for word in after if word)])


@lru_cache(maxsize=1024)
def _wielded(damage: Damage, strength: int) -> Damage:
    muscle, table = ("thr", THRUST) if damage.amount.startswith("thr") else ("sw", SWING)
    return replace(damage, amount=strength_dice(strength, table) + damage.amount.removeprefix(muscle)).plus(0)


@lru_cache(maxsize=1024)
def _plus(damage: Damage, bonus: int) -> Damage:
    rolled, adds = re.fullmatch(r"(.+?)((?:[+-]\d+)*)", damage.amount).groups()  # type: ignore[union-attr]
    bonus += sum(map(int, re.findall(r"[+-]\d+", adds)))
    return replace(damage, amount=rolled + (f"{bonus:+}" if bonus else ""))


@dataclass(frozen=True)
class Modes(Notation):
    """A weapon's damage, or its several: `sw+1 cut or thr+1 cr`."""

    each: tuple[Damage, ...]

    PATTERN = rf"(?:{DAMAGE})(?:(?:,? or | ?[/,;] ?| )(?:{DAMAGE}))*"

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(tuple(Damage.read(found[0]) for found in re.finditer(DAMAGE, text)) or (Damage.read(text),))

    def __str__(self) -> str:
        return " or ".join(map(str, self.each))


def healing_multiple(max_hp: int) -> int:
    """From 20 HP up, healing is multiplied by a tenth of HP."""
    return max(1, max_hp // 10)
