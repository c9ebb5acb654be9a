"""Hit locations: calling one or a group of them, and the table for each kind of body."""

from collections.abc import Mapping
from enum import Enum, StrEnum, auto
from typing import NamedTuple


class Body(StrEnum):
    HUMAN = "human"
    VEHICLE = "vehicle"
    MECH = "mech"
    LANDMATE = "landmate"

    @property
    def has_structure(self) -> bool:
        return self in (Body.MECH, Body.LANDMATE)


class Part(StrEnum):
    EYE = "eye"
    HEAD = "head"
    NECK = "neck"
    CHEST = "chest"
    SHOULDER = "shoulder"
    ABDOMEN = "abdomen"
    HAND = "hand"
    ARM = "arm"
    FOOT = "foot"
    LEG = "leg"


class Takes(Enum):
    HP = auto()
    STRUCTURE = auto()
    WEAPON = auto()
    OCCUPANT = auto()


class Spot(NamedTuple):
    name: str
    multiplier: float = 1
    takes: Takes = Takes.HP
    marker: str | None = None

    @property
    def is_damaging(self) -> bool:
        return self.takes in (Takes.HP, Takes.STRUCTURE)


Table = Mapping[int, Spot]
"""Hit locations, each keyed by the highest roll that lands there. The last key is the size of the die."""


class Group(NamedTuple):
    to_hit: int
    parts: Mapping[int, Part]


# fmt: off
CALLED = {
    Part.EYE: -16,  Part.HEAD: -8, Part.NECK: -12, Part.CHEST: -5,
    Part.HAND: -10, Part.ARM: -6,  Part.FOOT: -9,  Part.LEG: -4,
}

GROUPS = (
    Group(-4, {2: Part.HEAD,    5: Part.SHOULDER, 8: Part.ARM}),
    Group(-3, {2: Part.HEAD,    6: Part.CHEST,    9: Part.SHOULDER, 12: Part.ARM}),
    Group(-4, {2: Part.HEAD,    6: Part.CHEST,    10: Part.SHOULDER}),
    Group(-3, {4: Part.CHEST,   7: Part.SHOULDER, 10: Part.ABDOMEN}),
    Group(-3, {4: Part.ABDOMEN, 8: Part.LEG}),
)

HUMAN = {
    2:  Spot("Head",     3),
    6:  Spot("Chest",    2),
    9:  Spot("Shoulder", 1),
    13: Spot("Abdomen",  1),
    16: Spot("Arm",      0.5),
    20: Spot("Leg",      0.5),
}

VEHICLE = {
    3:  Spot("Occupant", takes=Takes.OCCUPANT),
    6:  Spot("Controls", 3,   marker="Controls Impaired"),
    9:  Spot("Engines",  2,   marker="Power Reduced"),
    12: Spot("Wheels",   1,   marker="Handling Reduced"),
    15: Spot("Cargo",    1,   marker="Cargo Hit"),
    20: Spot("Body",     0.5, marker="Structure Damaged"),
}


def _machine(rider: str) -> Table:
    return {
        1:  Spot(f"{rider} head",     3),
        3:  Spot(f"{rider} torso",    2),
        4:  Spot(f"{rider} shoulder", 1),
        5:  Spot(f"{rider} abdomen",  1),
        6:  Spot(f"{rider} arm",      0.5),
        8:  Spot("Mechanical head",   3,   Takes.STRUCTURE),
        12: Spot("Mechanical torso",  2,   Takes.STRUCTURE),
        15: Spot("Mechanical arm",    1,   Takes.STRUCTURE),
        18: Spot("Mechanical leg",    0.5, Takes.STRUCTURE),
        20: Spot("Weapon",            1,   Takes.WEAPON),
    }


# A called part's row, as a roll on each table.
_ROWS = {
    #              human, machine
    Part.EYE:      (2,  8),  Part.HEAD:     (2,  8),  Part.NECK:    (2,  8),
    Part.CHEST:    (6,  12), Part.SHOULDER: (9,  15), Part.ABDOMEN: (13, 12),
    Part.HAND:     (16, 15), Part.ARM:      (16, 15),
    Part.FOOT:     (20, 18), Part.LEG:      (20, 18),
}
# fmt: on

TABLES: Mapping[Body, Table] = {
    Body.HUMAN: HUMAN,
    Body.VEHICLE: VEHICLE,
    Body.MECH: _machine("Pilot"),
    Body.LANDMATE: _machine("Driver"),
}
A_WEAPON = {1: Spot("Weapon", takes=Takes.WEAPON)}


def spot_of(part: Part, body: Body) -> Spot:
    """The spot that a called shot hits. On a mech or LandMate, the head is the machine's and not the pilot's."""
    spot = TABLES[body][_ROWS[part][body.has_structure]]
    return spot if body.has_structure else spot._replace(name=part.capitalize())


def look_up(table: Table, rolled: int) -> Spot:
    return next(spot for up_to, spot in table.items() if rolled <= up_to)
