"""What a unit's attack or action can state."""

from typing import ClassVar

from pydantic import Field

from rules.core.base import limits
from rules.core.combat import actions
from rules.core.grid.squares import TypedSquare
from rules.core.model import declarations


class Attack(declarations.Attack):
    shots: int | None = Field(default=None, ge=1, le=limits.ROUNDS.most)
    for_each_model: bool = False
    """Otherwise `shots` is for the whole unit."""
    models: int | None = Field(default=None, ge=1)
    range: float | None = Field(default=None, ge=0)
    long_range: bool | None = None
    concealed: bool | None = None
    gone_to_ground: bool | None = None
    dug_in: bool | None = None
    exposed: bool | None = None
    hard_cover: bool | None = None
    cover_save: int | None = Field(default=None, ge=2, le=6)
    moving: bool = False
    to: TypedSquare | None = None
    more_to_fire: bool = False

    FLEETING: ClassVar = frozenset({"moving", "to", "more_to_fire"})
    OF_TARGET: ClassVar = frozenset(
        {"long_range", "concealed", "gone_to_ground", "dug_in", "exposed", "hard_cover", "cover_save"}
    )
    TOGETHER: ClassVar = (
        frozenset({"range", "long_range"}),
        frozenset({"shots", "for_each_model", "models"}),
        frozenset({"cover_save", "hard_cover"}),
    )


class Move(actions.Move):
    into_cover: bool = False
