"""What a GURPS attack or action can state."""

from enum import StrEnum
from typing import ClassVar

from pydantic import Field

from rules.core.base.values import Value
from rules.core.combat.actions import TakingCover
from rules.core.combat.gunfire import Gunfire
from rules.core.grid.squares import TypedSquare
from rules.core.model.declarations import Declaration, Lasting, TypedModifier
from rules.gurps.basics.light import Light
from rules.gurps.basics.locations import Part, Side
from rules.gurps.basics.markers import Posture
from rules.gurps.basics.ranges import Band


class Maneuver(StrEnum):
    ATTACK = "Attack"
    ALL_OUT = "All-Out Attack"
    MOVE_AND_ATTACK = "Move and Attack"


class Mode(StrEnum):
    SWING = "swing"
    THRUST = "thrust"


class Unarmed(StrEnum):
    PUNCH = "Punch"
    KICK = "Kick"


class Caught(Value):
    """One of several characters that a description names, with what it says of that one."""

    character: int
    range: float | None = Field(default=None, ge=0)
    direct: bool = False
    internal: bool = False
    posture: Posture | None = None
    cover: bool | None = None
    cover_dr: int = Field(default=0, ge=0)
    no_defence: bool = False


class Attack(Gunfire):
    range: float | None = Field(default=None, ge=0)
    band: Band | None = None
    point_blank: bool = False

    part: Part | None = None
    side: Side | None = None
    random_part: bool = False
    spare_vitals: bool = False

    braced: bool | None = None
    maneuver: Maneuver = Maneuver.ATTACK
    to: TypedSquare | None = None
    own_posture: Posture | None = None

    posture: Posture | None = None
    cover: bool | None = None
    cover_dr: int = Field(default=0, ge=0)
    moving: bool | None = None
    speed: float = Field(default=0, ge=0)
    size: int | None = None
    width: float | None = Field(default=None, gt=0)
    """The width in yards of the target or the area, given in place of its size modifier."""
    from_behind: bool = False
    no_defence: bool = False
    defence: int = 0
    one_defence: int | None = None
    """A modifier to just a parry or a block, which is refused."""
    extra_damage: int = Field(default=0, ge=-1_000, le=1_000)

    # What its verb says of the weapon.
    thrown: bool = False
    mode: Mode | None = None
    unarmed: Unarmed | None = None

    strong: bool = False
    deceptive: bool = False
    most_deceptive: bool = False
    deception: int | None = Field(default=None, ge=1)
    """What a deceptive attack takes off the defence, if it is stated that way: the 2 of `deceptive 2`."""
    traded: int | None = None
    """A deceptive attack's penalty to hit, if it is stated that way: the −4 of `deceptive -4`."""

    crowd: tuple[Caught, ...] = ()
    own_distance: float | None = Field(default=None, ge=0)
    at_spot: bool = False
    mounted: bool = False

    lights: tuple[Light, ...] = ()
    dark: bool | None = None
    from_light: float | None = Field(default=None, ge=0)
    """How far the target is from the scene's light."""

    FLEETING: ClassVar = Gunfire.FLEETING | {"to"}
    OF_TARGET: ClassVar = frozenset(
        {"posture", "cover", "cover_dr", "moving", "speed", "size", "width", "from_behind", "no_defence", "defence"}
        | {"range", "crowd", "at_spot", "spot", "suppress", "from_light"}
    )
    TOGETHER: ClassVar = (
        frozenset({"shots", "fire", "spraying"}),
        frozenset({"range", "band", "point_blank"}),
        frozenset({"part", "side", "random_part", "spare_vitals", "location"}),
        frozenset({"moving", "speed"}),
        frozenset({"size", "width"}),
        frozenset({"maneuver", "strong"}),
        frozenset({"weapon", "unarmed"}),
        frozenset({"shooting", "thrown", "mode", "unarmed"}),
        frozenset({"deceptive", "most_deceptive", "deception", "traded"}),
        frozenset({"lights", "dark", "light"}),
        frozenset({"target", "at_spot", "spot", "suppress"}),
    )

    @property
    def moves_without_a_square(self) -> bool:
        """Whether this is a Move and Attack that names no square, so that no range that the game knows still holds."""
        return self.maneuver is Maneuver.MOVE_AND_ATTACK and not self.to


class FirstAid(Declaration):
    target: int | None = None
    modifiers: tuple[TypedModifier, ...] = ()


class Reload(Lasting):
    weapon: str | None = None


class ChangePosture(Declaration):
    posture: Posture


class TakeCover(TakingCover):
    cover: bool
    posture: Posture | None = None
