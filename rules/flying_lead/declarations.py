"""What a Flying Lead shot or action can state."""

from enum import StrEnum
from typing import ClassVar

from pydantic import Field

from rules.core import declarations
from rules.core.declarations import Declaration


class Cover(StrEnum):
    NONE = "no cover"
    SOFT = "soft cover"
    HARD = "hard cover"


class Attack(declarations.Attack):
    band: int | None = Field(default=None, ge=1, le=100)
    range: float | None = Field(default=None, ge=0)
    cover: Cover | None = None
    covered: bool = False
    """It says `cover`, but not which kind."""
    prone: bool | None = None
    ambush: bool = False
    aimed: bool = False

    concentrated: bool = False
    extra_shooters: int | None = Field(default=None, ge=1, le=20)
    shooters: int | None = Field(default=None, ge=2, le=21)
    led: bool = False

    FLEETING: ClassVar = frozenset({"aimed", "ambush"})
    OF_TARGET: ClassVar = frozenset({"cover", "covered", "prone", "band"})
    TOGETHER: ClassVar = (frozenset({"cover", "covered"}), frozenset({"extra_shooters", "shooters"}))


class Recover(Declaration):
    dice: int | None = Field(default=None, ge=1, le=3)
    stand: bool = False


class ChangePosture(Declaration):
    prone: bool


class TakeCover(Declaration):
    cover: Cover | None = None
    moves: bool = False
    prone: bool = False
