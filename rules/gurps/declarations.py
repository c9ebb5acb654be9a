"""What a GURPS attack or action can state."""

from enum import StrEnum
from typing import ClassVar

from pydantic import Field

from rules.core import declarations, limits
from rules.core.declarations import Declaration, Lasting
from rules.gurps.locations import Part, Side
from rules.gurps.markers import Posture
from rules.gurps.ranges import Band


class Fire(StrEnum):
    BURST = "burst"
    FULL_AUTO = "full auto"


class Maneuver(StrEnum):
    ATTACK = "Attack"
    ALL_OUT = "All-Out Attack"
    MOVE_AND_ATTACK = "Move and Attack"


class Attack(declarations.Attack):
    shots: int | None = Field(default=None, ge=1, le=limits.ROUNDS.most)
    fire: Fire | None = None
    spraying: bool = False
    """Its verb means many shots, without saying how many."""
    range: float | None = Field(default=None, ge=0)
    band: Band | None = None
    point_blank: bool = False

    part: Part | None = None
    side: Side | None = None
    random_part: bool = False

    aimed: bool | None = None
    seconds: int | None = Field(default=None, ge=0)
    pointing: bool = False
    """It says `aim at`, which is an Aim manoeuvre only if it also says for how long."""
    maybe_aimed: bool = False
    """It says `aimed at`, which could mean either."""
    braced: bool | None = None
    maneuver: Maneuver = Maneuver.ATTACK
    own_posture: Posture | None = None

    posture: Posture | None = None
    cover: bool | None = None
    cover_dr: int = Field(default=0, ge=0)
    moving: bool | None = None
    speed: float = Field(default=0, ge=0)
    size: int | None = None
    from_behind: bool = False
    no_defence: bool = False
    defence: int = 0

    FLEETING: ClassVar = frozenset({"aimed", "seconds", "pointing", "maybe_aimed", "aim"})
    OF_TARGET: ClassVar = frozenset(
        {
            "posture",
            "cover",
            "cover_dr",
            "moving",
            "speed",
            "size",
            "from_behind",
            "no_defence",
            "defence",
            "range",
        }
    )
    TOGETHER: ClassVar = (
        frozenset({"shots", "fire", "spraying"}),
        frozenset({"part", "side", "random_part", "location"}),
        frozenset({"moving", "speed"}),
    )


class TakeAim(Lasting):
    target: int | None = None
    weapon: str | None = None


class Reload(Lasting):
    weapon: str | None = None


class ChangePosture(Declaration):
    posture: Posture


class TakeCover(Declaration):
    cover: bool
    posture: Posture | None = None
