"""How much one request may ask for."""

from typing import NamedTuple

from rules.core.base.refusal import Refusal


class Limit(NamedTuple):
    most: int
    of: str

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise self.refusal()

    def refusal(self) -> Refusal:
        return Refusal(f"That is past the limit of {self.most:,} {self.of}.")


DESCRIPTION = Limit(1_000, "characters in a description")
POST = Limit(4_000, "characters in a post")
FORECAST_CHARACTERS = Limit(100, "characters in a forecast")
DOORS = Limit(50, "doors on a map")
BRACKETS = Limit(12, "rolls and deeds in a post")
STAT_LINE = Limit(4_000, "characters in a stat line")
STAT_BLOCK = Limit(20_000, "characters in a stat block")
STAT_BLOCKS = Limit(50_000, "characters of stat blocks at once")
LIST = Limit(6_000, "characters in a list")
CHOICE = Limit(200, "characters in a name, a time or a setting")
NAME = Limit(80, "characters in a name")
LONGEST_NAME_TO_NUMBER = NAME.most - 5
"""It leaves room for a number after it, as in `Thug 500`."""
CHARACTERS = Limit(500, "characters in a game")
WEAPONS = Limit(100, "weapons on a sheet")
SPELLS = Limit(500, "spells on a sheet")
MARKERS = Limit(25, "markers on a character")
ROUNDS = Limit(1_000, "rounds in an attack")
PROJECTILES = Limit(5_000, "projectiles in an attack")
EXPRESSION_DICE = Limit(1_000, "dice in an expression")
OPERATORS = Limit(10, "operators in a roll")
THROWS = Limit(20, "rolls in one command")
COMMAND_DICE = Limit(100_000, "dice in one command")
WORK = Limit(1_000_000, "steps of work in one command")
NESTING = Limit(50, "levels of nesting")
NUMBER = Limit(1_000_000, "for a number")
TURNS = Limit(100, "turns in one action")
REST = Limit(365, "days in one rest")
UPLOAD = Limit(10, "MB in a file")
UNPACKED = Limit(100, "MB in a file once it is unpacked")
SHEET_RECORDS = Limit(20_000, "records in a character sheet")
LIBRARY_RECORDS = Limit(50_000, "records in a library")
GAME_RECORDS = Limit(200_000, "records in an exported game")
VALUES = Limit(2_000_000, "values in a file")
ELEMENTS = Limit(400_000, "elements in an XML file")
ENTRY_VALUES = Limit(8_000_000, "values in one entry of an exported log")
ONE_VALUE = Limit(50, "MB in one value of an exported game")
ROSTER_STATS = Limit(40_000, "stats in a roster")
ROWS = Limit(1_000_000, "rows in an exported game")
UNDONE = Limit(100, "MB of changes in one undo")
COLUMNS = Limit(2_500, "columns in a roster")
ARMOURY = Limit(10_000, "items in an armoury")
LIBRARY_MODES = Limit(10_000, "weapon modes in one library")
MAP_SIDE = Limit(200, "squares along a side of a map")
FEATURES = Limit(500, "pieces of terrain, or lights, on a map")
PICTURE = Limit(25, "megapixels in a picture")
PORTRAIT = Limit(30_000, "characters in a stored portrait")
PICTURE_SIDE = Limit(65_535, "pixels along a side of a picture")
MEGABYTE = 2**20
