"""The tables give no attack roll, so a group can choose its own."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rules.core.base.refusal import Refusal
from rules.core.base.text import fold
from rules.core.model import game
from rules.core.model.game import Switch
from rules.core.probability import dice


def _dice(typed: str) -> str:
    notation = fold(typed).replace(" ", "")
    if "d" not in notation:
        raise Refusal("That has no dice in it.", "d20", "3d6")
    dice.highest(dice.parse(notation))
    return notation


Dice = Annotated[str, AfterValidator(_dice)]


class Settings(game.Settings):
    die: Dice = Field(default="d20", description="What is rolled to hit, before L and modifiers")
    difficulty: int = Field(default=10, ge=-100, le=1_000, description="What it must reach, before Dodge")
    range_rule: Switch = Field(default=Switch.ON, description="Whether a weapon can fire past its range, to ten times")
    aim_seconds: int = Field(default=1, ge=1, le=8, description="Seconds of aim that one turn of a fight is worth")


PRESETS = {"katzbalger": Settings()}
