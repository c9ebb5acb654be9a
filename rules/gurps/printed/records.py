"""What a reader takes from a file, before any rule is applied to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Mode:
    """One way to use a weapon. Its statistics are as printed, and blank where there are none."""

    item: str
    usage: str
    ranged: bool
    level: int
    damage: str
    accuracy: str = ""
    range: str = ""
    rate: str = ""
    shots: str = ""
    bulk: str = ""
    recoil: str = ""
    strength: str = ""
    malfunction: str = ""
    reach: str = ""
    parry: str = ""
    block: str = ""
    note: str = ""


@dataclass(frozen=True)
class Place:
    name: str
    kind: str = ""
    rolls: str = ""
    to_hit: int | None = None
    dr: str = ""
    differences: Mapping[str, int] = field(default_factory=dict)
    """What is added to `dr` against each type of damage."""


@dataclass(frozen=True)
class Trait:
    name: str
    level: int = 1
    options: Sequence[str] = ()


@dataclass(frozen=True)
class Printed:
    name: str
    attributes: Mapping[str, float]
    """Scores by their field on the sheet: `st`, `hp`, `speed` and so on."""
    dodge: int | None
    """Dodge with no load and no wounds, and with every bonus."""
    carried: float
    basic_lift: float
    modes: Sequence[Mode]
    skills: Mapping[str, int]
    traits: Sequence[Trait]
    places: Sequence[Place]
    location_dice: str = "3d"
    current_hp: int | None = None
    male: bool = False
    notes: Sequence[str] = ()
