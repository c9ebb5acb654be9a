"""Range and speed. Distances are in yards, and a metre counts as one."""

from enum import StrEnum
from itertools import count, pairwise

from rules.core.base.refusal import Refusal
from rules.gurps.basics.settings import RangeRule

MILE = 1760


class Band(StrEnum):
    CLOSE = "close"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"
    EXTREME = "extreme"


# Each row reaches up to its distance.
BANDS = {
    Band.CLOSE:   (5,     0),
    Band.SHORT:   (20,   -3),
    Band.MEDIUM:  (100,  -7),
    Band.LONG:    (500,  -11),
    Band.EXTREME: (MILE, -15),
}  # fmt: skip
MILES = {
    1.5: -19,
    2: -20,
    3.5: -21,
    5: -22,
    7.5: -23,
    10: -24,
    15: -25,
    25: -26,
    35: -27,
    50: -28,
    75: -29,
    100: -30,
}

# The speed/range table starts at 0 for 2 yards, loses 1 a step, and repeats at ten times the distance.
STEPS = (2, 3, 5, 7, 10, 15)
# For size it also goes down from −1: a yard and a half, a yard, 2 ft, a foot and a half, a foot, 8 in.
STEPS_BELOW = (1.5, 1, 2 / 3, 1.5 / 3, 1 / 3, 8 / 36)


def band_of(yards: float) -> Band | None:
    return next((band for band, (reach, _) in BANDS.items() if yards <= reach), None)


def band_limits(band: Band) -> tuple[int, int]:
    reaches = [0, *(reach for reach, _ in BANDS.values())]
    return dict(zip(BANDS, pairwise(reaches), strict=True))[band]


def range_modifier(yards: float, rule: RangeRule) -> int:
    if rule is RangeRule.BANDS:
        return _by_band(yards)
    return -_step_of(yards, rule, first=0)


def size_modifier(yards: float, rule: RangeRule) -> int:
    """The size modifier for a length, from the speed/range table, down to −6. Games with bands use the table too."""
    return _step_of(yards, rule, first=-len(STEPS_BELOW))


def _step_of(yards: float, rule: RangeRule, first: int) -> int:
    step = next(step for step in count(first) if yards <= _step_yards(step) + 1e-6)
    nearer_below = step > first and yards * yards < _step_yards(step - 1) * _step_yards(step)
    return step - 1 if rule is RangeRule.NEAREST and nearer_below else step


def _step_yards(step: int) -> float:
    tens, row = divmod(step, len(STEPS))
    return STEPS_BELOW[-step - 1] if step < 0 else float(STEPS[row] * 10**tens)


def _by_band(yards: float) -> int:
    if band := band_of(yards):
        return BANDS[band][1]
    for miles, modifier in MILES.items():
        if yards <= miles * MILE:
            return modifier
    raise Refusal("The range bands end at 100 miles.")
