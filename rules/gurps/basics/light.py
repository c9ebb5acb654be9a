"""Darkness. A light is known by its penalty at the source, and loses 1 for each 2 yards."""

from pydantic import Field

from rules.core.base.values import Value

TOTAL_DARKNESS = -10
SEEN_FROM_TIMES_RANGE = 10

SOURCES = {
    "torch": -3,
    "candle": -5,
    "lighter": -5,
    "kerosene lantern": -3,
    "bull's-eye lantern": -2,
    "mini-flashlight": -3,
    "headlamp": -3,
    "micro-light": -5,
}


class Light(Value):
    name: str = "light"
    penalty: int | None = Field(default=None, gt=TOTAL_DARKNESS, le=0)
    reach: float | None = Field(default=None, ge=2)
    """The light's range in yards, where that is given in place of a penalty."""
    yards: float | None = Field(default=None, ge=0)
    """How far the light is from the target."""
    carried: bool = False
    """Whether the attacker carries the light."""
    bearer: int | None = None

    @property
    def at_source(self) -> int:
        """The penalty right beside the light. It can be above 0, for a light whose range is more than 20 yards."""
        return TOTAL_DARKNESS + int((self.reach or 0) // 2) if self.penalty is None else self.penalty


def light_range(at_source: int, night_vision: int = 0) -> int:
    return 2 * (at_source + night_vision - TOTAL_DARKNESS)


def darkness(at_source: int, yards: float, night_vision: int) -> int:
    """The darkness penalty at this distance from a light. It is never above 0, and is −9 at the light's very edge."""
    if yards > light_range(at_source, night_vision):
        return TOTAL_DARKNESS
    return max(TOTAL_DARKNESS + 1, min(0, at_source - int(yards // 2) + night_vision))
