"""What comes with a hit besides its own damage: a follow-up, linked damage, or an affliction."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from rules.core.base.refusal import Refusal
from rules.core.base.text import figure
from rules.gurps.basics.damage import DAMAGE, Damage, DamageType, check_divisor
from rules.gurps.basics.notation import Notation
from rules.gurps.basics.skills import ATTRIBUTES_BY_SPELLING

_ROLL = r"(ht|will|dx|iq|st|per)(?: ?([+-] ?\d{1,2}))?(?![a-z])"
_DIVISOR = r"(?: ?\((\d*\.?\d+)\))?"
_LEAVES = r"(?: ?\(([^()]{1,40})\)| or ([a-z]{1,40})| (stun)(?:ned|ning)?\b)"
AFFLICTION = rf"{_ROLL}{_DIVISOR}(?: aff(?:liction)?\b{_LEAVES}?|(?= or ){_LEAVES})"
LINKED = rf"(?:\+ ?)?{DAMAGE} linked"
_BARE_AFFLICTION = rf"{_ROLL}{_DIVISOR}(?: aff(?:liction)?\b)?{_LEAVES}?"
_TO_RESIST = (
    rf",? \(?(?:resist(?:ed)? (?:by |with )?)?(?P<roll>{_ROLL})"
    r"(?! ?\d| ?\(?[\d.]*\)? ?aff)(?: to resist| resists| negates)?"
)
_RESISTED = rf"(?:\+ ?)?(?P<damage>{DAMAGE})(?:{_TO_RESIST}(?: for (?P<lesser>{DAMAGE}))?\)?)?(?: linked)?"


class Resistance(NamedTuple):
    attribute: str
    modifier: int

    @classmethod
    def of(cls, attribute: str, modifier: str | None) -> Self:
        return cls(ATTRIBUTES_BY_SPELLING[attribute], int((modifier or "0").replace(" ", "")))

    def __str__(self) -> str:
        return self.attribute + (f"{self.modifier:+}" if self.modifier else "")


@dataclass(frozen=True)
class Rider(Notation):
    """Damage, as `1d burn` or `2d tox resist HT for 1d`, or an affliction, as `HT-4(2) aff (Unconscious)`."""

    damage: Damage | None = None
    resistance: Resistance | None = None
    lesser: Damage | None = None
    """The damage on a successful roll to resist, if that is not none at all."""
    divisor: float = 1
    """An affliction's armour divisor."""
    marker: str = ""
    """What an affliction leaves, if not Stunned."""

    PATTERN = rf"{_BARE_AFFLICTION}|{_RESISTED}"
    FORM = (
        "That is damage with any roll to resist it, or else an affliction's roll with any marker in brackets.",
        "follow-up 1d+1 tox resist HT-4",
        "follow-up 2d tox resist HT for 1d",
        "affliction HT-4 (Unconscious)",
    )

    @classmethod
    def read(cls, text: str) -> Self:
        if found := re.fullmatch(_BARE_AFFLICTION, text):
            attribute, modifier, divisor, *leaves = found.groups()
            check_divisor(float(divisor or 1), "HT-4(2) aff")
            marker = " ".join(next(filter(None, leaves), "").split()).capitalize()
            return cls(None, Resistance.of(attribute, modifier), None, round(float(divisor or 1), 2), marker)
        found = re.fullmatch(_RESISTED, text)
        if not found:
            raise Refusal(*cls.FORM)
        damage, roll = Damage.read(found["damage"]), re.fullmatch(_ROLL, found["roll"] or "")
        lesser = Damage.read(found["lesser"], damage.type) if found["lesser"] else None
        for each in filter(None, [damage, lesser]):
            if each.uses_strength or each.is_special or each.fragments or each.type is DamageType.UNTYPED:
                raise Refusal("A follow-up or linked damage is plain dice and a type.", "follow-up 2d tox")
        return cls(damage, Resistance.of(*roll.groups()) if roll else None, lesser)

    def __str__(self) -> str:
        if self.damage is None:
            divisor = "" if self.divisor == 1 else f"({figure(self.divisor)})"
            return f"{self.resistance}{divisor} aff" + (f" ({self.marker})" if self.marker else "")
        resisted = f" resist {self.resistance}" if self.resistance else ""
        return f"{self.damage}{resisted}" + (f" for {self.lesser}" if self.lesser else "")
