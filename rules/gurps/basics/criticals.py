"""The two critical hit tables."""

from typing import NamedTuple


class Critical(NamedTuple):
    text: str = "normal damage"
    times: int = 1
    maximum: bool = False
    ignores_dr: bool = False
    halves_dr: bool = False
    finds_eye: bool = False
    # These take effect only if damage gets through DR.
    major_wound: bool = False
    numbs: bool = False
    """Double shock, and a limb is crippled for a while."""
    scars: bool = False

    @property
    def for_injury_only(self) -> "Critical":
        """This result with only what changes the injury, so that the odds can merge results that are alike."""
        return self._replace(text="", major_wound=False, numbs=False, scars=False)

    @property
    def for_damage_only(self) -> "Critical":
        """With only what changes the damage, before it meets armour."""
        return Critical("", self.times, self.maximum)


NORMAL = Critical()
MAXIMUM = Critical("maximum damage", maximum=True)
DOUBLE = Critical("double damage", times=2)
TRIPLE = Critical("triple damage", times=3)
HALF_DR = Critical("half DR", halves_dr=True)
MAJOR = Critical("a major wound if it gets through", major_wound=True)
NUMBING = Critical("double shock if it gets through, and a limb is numbed", numbs=True)
DROPS_ALL = Critical("drops everything held (the GM applies this)")

UNSTOPPED = Critical("maximum damage, and no DR", maximum=True, ignores_dr=True)
DEEP = Critical("half DR, and a major wound if it gets through", halves_dr=True, major_wound=True)
EYE = Critical("hits an eye", finds_eye=True)
OFF_BALANCE = Critical("knocked off balance (the GM applies this)")
SCARS = Critical("normal damage, and a lasting mark if it gets through", scars=True)
DROPS_ONE = Critical("drops an item held (the GM applies this)")

#        head         body
TABLE = {
    3:  (UNSTOPPED,   TRIPLE),
    4:  (DEEP,        HALF_DR),
    5:  (DEEP,        DOUBLE),
    6:  (EYE,         MAXIMUM),
    7:  (EYE,         MAJOR),
    8:  (OFF_BALANCE, NUMBING),
    9:  (NORMAL,      NORMAL),
    10: (NORMAL,      NORMAL),
    11: (NORMAL,      NORMAL),
    12: (SCARS,       DROPS_ALL),
    13: (SCARS,       MAJOR),
    14: (DROPS_ONE,   MAJOR),
    # The house rules and the book differ on a 15, so that is in `tables`.
    16: (DOUBLE,      DOUBLE),
    17: (HALF_DR,     HALF_DR),
    18: (TRIPLE,      TRIPLE),
}  # fmt: skip
