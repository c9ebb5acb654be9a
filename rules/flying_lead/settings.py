"""The modifiers and costs that a table can set to match its copy of the rules."""

from typing import Annotated

from pydantic import Field

from rules.core.model import game

Penalty = Annotated[int, Field(ge=-10, le=0)]


class Settings(game.Settings):
    range_band: Penalty = Field(default=-2, description="To the firer, for each range band past the first")
    cover: Penalty = Field(default=-1, description="To the firer, against soft or hard cover")
    prone: Penalty = Field(default=-1, description="To the firer, against a Prone target")
    ambush: int = Field(default=1, ge=0, le=10, description="To the firer, from ambush")
    aimed: Penalty = Field(default=-1, description="To the target of an aimed shot")
    concentrated_fire: Penalty = Field(default=-1, description="To the target, for each extra shooter")
    repair: int = Field(default=2, ge=1, le=3, description="Actions to repair a Jammed weapon")


PRESETS = {"flying-lead": Settings()}
