"""What a Katzbalger attack or action can state."""

from typing import ClassVar

from pydantic import Field

from rules.core.base.values import Value
from rules.core.combat.gunfire import Gunfire
from rules.core.grid.squares import TypedSquare
from rules.core.model.declarations import Declaration
from rules.katzbalger.bodies import Part
from rules.katzbalger.tables import Fit, GunSize, Load, Position


class Stance(Value):
    position: Position
    grade: int = Field(default=1, ge=1, le=99)
    """The position's level or, for Engaged, how many are in the melee."""


class Called(Value):
    part: Part


class Named(Value):
    character: int


class Attack(Gunfire):
    range: float | None = Field(default=None, ge=0)
    called: tuple[Called, ...] = ()
    at_gun: bool = False
    gun_size: GunSize | None = None
    inches: float | None = Field(default=None, ge=0)

    own: tuple[Stance, ...] = ()
    theirs: tuple[Stance, ...] = ()
    melee: tuple[int, ...] = ()
    """The characters named after `engaged with`. Naming them there does not make them targets."""
    moving: bool | None = None
    speed: float | None = Field(default=None, ge=0)
    inline: bool | None = None
    running: bool = False
    in_vehicle: bool = False
    own_speed: float | None = Field(default=None, ge=0)
    to: TypedSquare | None = None

    striking: bool = False
    """The attack's verb is a melee one, such as `stab`."""
    mount: str | None = None
    one_handed: bool = False
    load: Load | None = None
    fit: Fit | None = None
    unfamiliar: bool = False

    crowd: tuple[Named, ...] = ()
    targets: int | None = Field(default=None, ge=1, le=20)
    grade: int | None = Field(default=None, ge=1, le=99)
    """The level of suppressive fire."""

    FLEETING: ClassVar = Gunfire.FLEETING | {"targets", "to"}
    OF_TARGET: ClassVar = frozenset(
        {"theirs", "melee", "moving", "speed", "inline", "crowd", "suppress", "grade", "spot", "gun_size"}
    )
    TOGETHER: ClassVar = (
        frozenset({"shots", "fire", "spraying"}),
        frozenset({"called", "at_gun", "gun_size", "inches", "location"}),
        frozenset({"moving", "speed", "inline"}),
        frozenset({"running", "in_vehicle", "own_speed"}),
        frozenset({"target", "crowd", "spot"}),
        frozenset({"shooting", "striking"}),
    )


class ChangePosture(Declaration):
    posture: Position
