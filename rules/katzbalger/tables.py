"""The tables of modifiers to hit."""

from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from rules.core.model.markers import PRONE, SUPPRESSED
from rules.katzbalger.weapon_classes import Frame


class Fit(StrEnum):
    TOO_BIG = "too big"
    WAY_TOO_BIG = "way too big"


class Load(StrEnum):
    BUCK = "buckshot"
    BIRD = "birdshot"
    FLECHETTE = "flechette"


class GunSize(StrEnum):
    SMALL_PISTOL = "small pistol"
    MEDIUM_PISTOL = "medium pistol"
    LARGE_PISTOL = "large pistol"
    SMG = "SMG"
    LONG_GUN = "long gun"


class Position(StrEnum):
    """How an attacker or a target is placed. The positions that can last are also markers, by the same names."""

    TREACHEROUS = "Treacherous Ground"
    SIDE = "At Side"
    BACK = "At Back"
    FLYING = "Flying"
    FALLING = "Falling"
    HIGH = "High Ground"
    STANDING = "Standing"
    LYING = PRONE
    KNEELING = "Kneeling"
    SITTING = "Sitting"
    ENGAGED = "Engaged"
    UNDER_FIRE = SUPPRESSED
    BLIND = "Blind"


POSTURES = (Position.STANDING, Position.LYING, Position.KNEELING, Position.SITTING)
GRADED = (Position.TREACHEROUS, Position.UNDER_FIRE)


class RangeRow(NamedTuple):
    up_to: int
    """The row's far edge, in multiples of the weapon's range."""
    to_hit: int
    share_of_hits: Fraction
    percent: int


class Motion(NamedTuple):
    sideways: int
    inline: int
    running: int
    in_vehicle: int


# fmt: off
BY_DIAMETER = {2: -12, 6: -8, 12: -5, 24: 0, 48: 3, 96: 8, 180: 15}
"""The modifier for a called shot by its size. Each key is the least diameter for its row, in inches."""

AT_A_GUN = {
    GunSize.SMALL_PISTOL: -12, GunSize.MEDIUM_PISTOL: -9, GunSize.LARGE_PISTOL: -7,
    GunSize.SMG: -5,           GunSize.LONG_GUN: -4,
}

GUN_SIZE = {
    # on auto                 to hit  recoil
    (Fit.TOO_BIG, False):     (-2,    1),
    (Fit.TOO_BIG, True):      (-4,    1.5),
    (Fit.WAY_TOO_BIG, False): (-4,    2),
    (Fit.WAY_TOO_BIG, True):  (-6,    2),
}
UNFAMILIAR =                  (-2,    0.5)

MOVEMENT = {
    # from so many feet a second up
    0:  Motion(  0,  0,   0,  0),
    2:  Motion( -2,  0,  -1, -1),
    6:  Motion( -3, -1,  -3, -1),
    11: Motion( -4, -2,  -5, -2),
    21: Motion( -6, -3,  -8, -3),
    31: Motion( -8, -4, -12, -4),
    61: Motion(-12, -6, -16, -6),
    91: Motion(-16, -8, -20, -8),
}

AT_RANGE = {
    #                  the shooter's, the target's
    Position.SIDE:     ( -4, -1),
    Position.BACK:     (-10,  1),
    Position.FLYING:   ( -2,  0),
    Position.FALLING:  ( -4,  0),
    Position.HIGH:     (  1, -1),
    Position.LYING:    (  1, -4),
    Position.KNEELING: (  0, -2),
    Position.SITTING:  (  0, -3),
    Position.BLIND:    ( -4,  1),
}
SHOOTING_WHILE_ENGAGED = {Frame.PISTOL: -5, Frame.SMG: -10}
LONG_GUN_WHILE_ENGAGED = -15
FOR_EACH_IN_THE_MELEE = -2
FOR_EACH_TARGET = -1

IN_MELEE = {
    #                  the attacker's, the target's
    Position.SIDE:     (-3,  2),
    Position.BACK:     (-6,  4),
    Position.FLYING:   (-2, -2),
    Position.FALLING:  (-4, -4),
    Position.HIGH:     ( 2, -1),
    Position.LYING:    (-5,  6),
    Position.KNEELING: (-3,  2),
    Position.SITTING:  (-2,  2),
}

RANGES = (
    RangeRow( 1,   0, Fraction(1),    100),
    RangeRow( 2,  -4, Fraction(3, 4),  90),
    RangeRow( 3,  -8, Fraction(1, 2),  80),
    RangeRow( 4, -12, Fraction(1, 3),  70),
    RangeRow( 6, -16, Fraction(1, 4),  60),
    RangeRow( 8, -20, Fraction(1, 5),  50),
    RangeRow(10, -24, Fraction(1, 6),  40),
)

FULL_AUTO = {0: 0, 5: 1, 10: 2, 15: 3, 20: 4, 30: 5}
"""The bonus for full auto. Each key is the least number of shots for its row."""
LOADS = {Load.BUCK: 2, Load.BIRD: 3, Load.FLECHETTE: 4}

ONE_HANDED = {
    #             one shot, up to three, more
    Frame.PISTOL: ( 0, -1,  -2),
    Frame.SMG:    (-1, -2,  -4),
    Frame.LONG:   (-3, -4,  -6),
    Frame.SAW:    (-4, -5,  -8),
    Frame.HEAVY:  (-5, -6, -10),
}
# fmt: on


def row_for(amount: float, starts: Iterable[int]) -> int:
    """The key of the row that an amount falls in: 7 shots are in the row of `FULL_AUTO` that starts at 5."""
    return max(start for start in starts if start <= amount)
