"""How much one request may ask for."""

from typing import NamedTuple

from rules.core.refusal import Refusal


class Limit(NamedTuple):
    most: int
    of: str

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise self.refusal()

    def refusal(self) -> Refusal:
        return Refusal(f"That is past the limit of {self.most:,} {self.of}.")


DESCRIPTION = Limit(1_000, "characters in a description")
STAT_LINE = Limit(4_000, "characters in a stat line")
NAME = Limit(80, "characters in a name")
CHARACTERS = Limit(500, "characters in a game")
WEAPONS = Limit(100, "weapons on a sheet")
MARKERS = Limit(25, "markers on a character")
ROUNDS = Limit(1_000, "rounds in an attack")
PROJECTILES = Limit(5_000, "projectiles in an attack")
EXPRESSION_DICE = Limit(1_000, "dice in an expression")
COMMAND_DICE = Limit(100_000, "dice in one command")
WORK = Limit(1_000_000, "steps of work in one command")
NESTING = Limit(50, "levels of nesting")
NUMBER = Limit(1_000_000, "for a number")
TURNS = Limit(100, "turns in one action")
UPLOAD = Limit(10, "MB in a file")
UNPACKED = Limit(100, "MB in a file once it is unpacked")
COLUMNS = Limit(2_500, "columns in a roster")
ARMOURY = Limit(10_000, "items in an armoury")
MAP_SIDE = Limit(200, "squares along a side of a map")
FEATURES = Limit(500, "pieces of terrain, or lights, on a map")
PICTURE = Limit(25, "megapixels in a picture")
MEGABYTE = 2**20
