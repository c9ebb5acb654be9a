"""The results of shooting: how far the firer wins by, against how the target already stands."""

from enum import Enum, IntEnum

from rules.core.model.markers import GONE_TO_GROUND, SHAKEN


class Win(IntEnum):
    NONE = 0
    HIGHER = 1
    DOUBLE = 2
    TRIPLE = 3
    QUADRUPLE = 4


class Rung(Enum):
    """A result on the ladder: what becomes of the target, and anything that it then must or may do."""

    GOES_TO_GROUND = "goes to ground", ""
    MUST_CRAWL = "is Shaken", "must crawl a short move to cover out of the firer's sight"
    MAY_CRAWL = "is Shaken", "may crawl a short move to better cover or out of sight"
    SHAKEN = "is Shaken", ""
    TESTS_MORALE = "must test morale", ""
    OUT_OF_ACTION = "is Out of Action", ""
    KILLED = "is Killed", ""

    def __init__(self, briefly: str, then: str) -> None:
        self.briefly = briefly
        self.in_full = f"{briefly}, and {then}" if then else briefly


STATES = (None, GONE_TO_GROUND, SHAKEN)
#                   fresh                  Gone to Ground        Shaken
LADDER = {
    Win.HIGHER:    (Rung.GOES_TO_GROUND, Rung.MUST_CRAWL,    Rung.TESTS_MORALE),
    Win.DOUBLE:    (Rung.MAY_CRAWL,      Rung.SHAKEN,        Rung.OUT_OF_ACTION),
    Win.TRIPLE:    (Rung.OUT_OF_ACTION,  Rung.OUT_OF_ACTION, Rung.KILLED),
    Win.QUADRUPLE: (Rung.KILLED,         Rung.KILLED,        Rung.KILLED),
}  # fmt: skip


def win(firer: int, target: int, *, hard_cover: bool) -> Win:
    """A tie does nothing, and hard cover ignores a win by exactly 1."""
    if firer - target <= (1 if hard_cover else 0):
        return Win.NONE
    return Win(min(firer // target, Win.QUADRUPLE))


def result(margin: Win, state: str | None) -> Rung:
    return LADDER[margin][STATES.index(state)]
