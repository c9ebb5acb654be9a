"""Damage: its types, its notation (`4d+2(2) pi`, `sw+2 cut`) and what strength adds."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from rules.core import dice
from rules.core.refusal import Refusal
from rules.core.text import figure, listed
from rules.gurps.notation import Notation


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

    @property
    def is_narrow(self) -> bool:
        """Whether it can find the vitals or an eye."""
        return self.startswith("pi") or self in (DamageType.IMPALING, DamageType.TIGHT_BEAM)


_SPELLINGS = {
    **{kind.value: kind for kind in DamageType},
    **{kind.name.lower().replace("_", " "): kind for kind in DamageType},
    "crush": DamageType.CRUSHING,
    "tight-beam burn": DamageType.TIGHT_BEAM,
    "tight beam burn": DamageType.TIGHT_BEAM,
    "burn tight-beam": DamageType.TIGHT_BEAM,
    "burn tight beam": DamageType.TIGHT_BEAM,
    "tight-beam": DamageType.TIGHT_BEAM,
}
_TYPES = "|".join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True)))
_AMOUNT = r"(?:thr(?:ust)?|sw(?:ing)?|\d+d\d*)(?: ?[-+x*] ?(?:\d+d\d*|\d+))*"
DAMAGE = rf"({_AMOUNT}) ?(?:\((\d*\.?\d+)\))? ?(?:({_TYPES})(?![a-z]))?"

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
    if strength > 100:
        return f"{int(table[-1].removesuffix('d')) + (strength - 100) // 10}d"
    return table[(strength if strength <= 40 else 40 + (strength - 40) // 5) - 1]


@dataclass(frozen=True)
class Damage(Notation):
    amount: str
    type: DamageType
    divisor: float = 1

    @classmethod
    def read(cls, text: str) -> Self:
        found = re.fullmatch(DAMAGE, text)
        if not found or not found[3]:
            raise Refusal(f"Damage is dice and one of {listed(DamageType, 'or')}.", "4d+2 pi", "3d(2) pi+")
        amount = re.sub(r"ust|ing| ", "", found[1]).replace("*", "x")
        damage = cls(amount, _SPELLINGS[found[3]], float(found[2] or 1))
        if damage.divisor < 0.01:
            raise Refusal("An armour divisor is at least 0.01.", "3d(0.5) pi")
        dice.highest(dice.parse(damage.wielded(10).amount))
        return damage

    def wielded(self, strength: int) -> Self:
        """With thrust or swing worked out: `sw+2` at ST 11 is `1d+3`."""
        found = re.fullmatch(r"(thr|sw)(.*)", self.amount)
        if not found:
            return self
        base, rest = strength_dice(strength, THRUST if found[1] == "thr" else SWING), found[2]
        if re.fullmatch(r"([+-]\d+)*", rest):
            adds = sum(map(int, re.findall(r"[+-]\d+", base + rest)))
            amount = base[: base.index("d") + 1] + (f"{adds:+}" if adds else "")
        else:
            amount = f"({base}){rest}"
        return type(self)(amount, self.type, self.divisor)

    def __str__(self) -> str:
        return self.amount + ("" if self.divisor == 1 else f"({figure(self.divisor)})") + f" {self.type}"
