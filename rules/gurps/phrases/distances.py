"""Ranges, and the units of anything measured."""

from rules.core.base.seconds import DAY, HOUR, MINUTE
from rules.core.language import english
from rules.core.language.english import A_SECOND, FEET, INCHES, METRES, SECONDS
from rules.core.language.vocabulary import Phrase, Slot
from rules.gurps.basics.ranges import MILE, Band

YARDS = f"{english.YARDS}|{METRES}|hex|hexes|paces"

DISTANCE = Slot({YARDS: 1, FEET: 1 / 3, "km|kilometer|kilometers|kilometre|kilometres": 1000, "mi|mile|miles": MILE})
SPEED = Slot({f"({YARDS}) {A_SECOND}|yps|mps": 1, f"({FEET}) {A_SECOND}|fps": 1 / 3, "mph": 0.5})

TIME = Slot(
    {
        SECONDS: 1,
        "min|mins|minute|minutes": MINUTE,
        "h|hr|hrs|hour|hours": HOUR,
        "day|days": DAY,
        "week|weeks": 7 * DAY,
    }
)
SIZE = Slot({**DISTANCE.units, INCHES: 1 / 36})

RANGES = (
    Phrase(
        "{range} [away|out|off|distant|range|distance]|(range|rng|distance|dist|r) [is|of] [about] {range?}",
        example="40 yd",
        meaning="The range, in yards, metres, feet, km or miles. It is remembered until either side moves",
        topic="range",
    ),
    Phrase("point blank [range]|pointblank", {"point_blank": True}, "point blank", "1 yd"),
    *(
        Phrase(
            f"{band} range|range [is] {band}",
            {"band": band},
            f"{band} range",
            "A band by name, where the range setting is bands" if band is Band.MEDIUM else "",
            topic="range",
        )
        for band in Band
    ),
)
