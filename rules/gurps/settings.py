"""The choices that tell one GURPS table from another."""

from enum import StrEnum

from pydantic import Field

from rules.core.system import Preset
from rules.core.values import Value


class RangeRule(StrEnum):
    BANDS = "bands"
    TABLE = "table"
    NEAREST = "nearest"


class Bursts(StrEnum):
    RECOIL = "recoil"


class Tables(StrEnum):
    HOUSE = "house"
    BOOK = "book"


class Settings(Value):
    range: RangeRule = Field(description="Range penalties: five broad bands, or the table's next or nearest step")
    bursts: Bursts = Field(description="How many shots of a burst hit")
    tables: Tables = Field(description="Criticals, hit locations and bracing: house rules, or by the book")

    @property
    def by_the_book(self) -> bool:
        return self.tables is Tables.BOOK


PRESETS = {
    "gurps": Preset(
        "GURPS 4e with range bands and house tables",
        Settings(range=RangeRule.BANDS, bursts=Bursts.RECOIL, tables=Tables.HOUSE),
    ),
    "gurps-book": Preset(
        "GURPS 4e by the book",
        Settings(range=RangeRule.TABLE, bursts=Bursts.RECOIL, tables=Tables.BOOK),
    ),
}
