"""Hit locations: how hard each is to hit, and what a wound there does."""

from enum import StrEnum
from typing import NamedTuple

from rules.gurps.basics.damage import DamageType


class Part(StrEnum):
    EYE = "eye"
    SKULL = "skull"
    FACE = "face"
    HEAD = "head"
    """The whole head, which is aimed at but never hit: it turns out to be the face or the skull."""
    NECK = "neck"
    TORSO = "torso"
    VITALS = "vitals"
    GROIN = "groin"
    ARM = "arm"
    LEG = "leg"
    HAND = "hand"
    FOOT = "foot"
    WING = "wing"
    TAIL = "tail"
    FIN = "fin"
    TENTACLE = "tentacle"


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"


class Location(NamedTuple):
    part: Part
    side: Side | None = None
    name: str = ""
    """The body plan's own name for the location, if it has one: `foreleg`."""

    def __str__(self) -> str:
        return self.name or (f"{self.side} {self.part}" if self.side else str(self.part))


PAIRED = (Part.EYE, Part.ARM, Part.LEG, Part.HAND, Part.FOOT)
OF_BEASTS = (Part.WING, Part.TAIL, Part.FIN, Part.TENTACLE)
LIMBS = (Part.ARM, Part.LEG, Part.HAND, Part.FOOT, *OF_BEASTS)
OF_THE_HEAD = (Part.SKULL, Part.FACE, Part.EYE)
LOW = (Part.TORSO, Part.GROIN, Part.LEG)
"""The parts that are harder to hit on someone who is not standing."""

# fmt: off
RANDOM = {
    3: Location(Part.SKULL),             4: Location(Part.SKULL),
    5: Location(Part.FACE),
    6: Location(Part.LEG, Side.RIGHT),   7: Location(Part.LEG, Side.RIGHT),
    8: Location(Part.ARM, Side.RIGHT),
    9: Location(Part.TORSO),            10: Location(Part.TORSO),
    11: Location(Part.GROIN),
    12: Location(Part.ARM, Side.LEFT),
    13: Location(Part.LEG, Side.LEFT),  14: Location(Part.LEG, Side.LEFT),
    15: Location(Part.HAND),
    16: Location(Part.FOOT),
    17: Location(Part.NECK),            18: Location(Part.NECK),
}

TO_HIT = {
    Part.EYE: -9,   Part.SKULL: -7,  Part.FACE: -5,   Part.HEAD: -4,  Part.NECK: -5,
    Part.TORSO: 0,  Part.VITALS: -3, Part.GROIN: -3,
    Part.ARM: -2,   Part.LEG: -2,    Part.HAND: -4,   Part.FOOT: -4,
    Part.WING: -2,  Part.TAIL: -3,   Part.FIN: -4,    Part.TENTACLE: -2,
}
# fmt: on

CRIPPLED_PAST_HP_OVER = {
    **dict.fromkeys((Part.ARM, Part.LEG, Part.WING, Part.TENTACLE), 2),
    **dict.fromkeys((Part.HAND, Part.FOOT, Part.TAIL, Part.FIN), 3),
    Part.EYE: 10,
}
KNOCKDOWN = {Part.FACE: -5, Part.VITALS: -5, Part.GROIN: -5, Part.SKULL: -10, Part.EYE: -10}
SKULL_DR = 2

# Wounding multipliers other than 1.
_ON_A_LIMB = {"pi-": 0.5, "cut": 1.5}
_ON_THE_BODY = _ON_A_LIMB | {"pi+": 1.5, "pi++": 2, "imp": 2}
WOUNDING: dict[Part, dict[str, float]] = {
    Part.EYE: dict.fromkeys(DamageType, 4),
    Part.SKULL: dict.fromkeys(DamageType, 4),
    Part.FACE: _ON_THE_BODY | {"cor": 1.5},
    Part.NECK: _ON_THE_BODY | {"cor": 1.5, "cr": 1.5, "cut": 2},
    Part.TORSO: _ON_THE_BODY,
    Part.GROIN: _ON_THE_BODY,
    Part.VITALS: _ON_THE_BODY | {"imp": 3, "pi-": 3, "pi": 3, "pi+": 3, "pi++": 3, "tbb": 2},
    **dict.fromkeys(LIMBS, _ON_A_LIMB),
}


def part_of_head(die: int) -> Part:
    """Where a hit on the whole head lands, from the front or side."""
    return Part.FACE if die <= 4 else Part.SKULL
