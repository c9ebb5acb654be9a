"""The results of shooting: how far the firer wins by, against how the target already stands."""

from enum import Enum, IntEnum

from rules.core.model.markers import GONE_TO_GROUND, SHAKEN


class Win(IntEnum):
    NONE = 0
    HIGHER = 1
    DOUBLE = 2
    TRIPLE = 3
    QUADRUPLE = 4


class Result(Enum):
    GOES_TO_GROUND = "goes to ground"
    MUST_CRAWL = "is Shaken, and must crawl a short move to cover out of the firer's sight"
    MAY_CRAWL = "is Shaken, and may crawl a short move to better cover or out of sight"
    SHAKEN = "is Shaken"
    TESTS_MORALE = "must test morale"
    OUT_OF_ACTION = "is Out of Action"
    KILLED = "is Killed"


STATES = (None, GONE_TO_GROUND, SHAKEN)
#                   fresh                  Gone to Ground        Shaken
LADDER = {
    Win.HIGHER:    (Result.GOES_TO_GROUND, Result.MUST_CRAWL,    Result.TESTS_MORALE),
    Win.DOUBLE:    (Result.MAY_CRAWL,      Result.SHAKEN,        Result.OUT_OF_ACTION),
    Win.TRIPLE:    (Result.OUT_OF_ACTION,  Result.OUT_OF_ACTION, Result.KILLED),
    Win.QUADRUPLE: (Result.KILLED,         Result.KILLED,        Result.KILLED),
}  # fmt: skip


def win(firer: int, target: int, *, hard_cover: bool) -> Win:
    """A tie does nothing, and hard cover ignores a win by exactly 1."""
    if firer - target <= (1 if hard_cover else 0):
        return Win.NONE
    return Win(min(firer // target, Win.QUADRUPLE))


def result(margin: Win, state: str | None) -> Result:
    return LADDER[margin][STATES.index(state)]
