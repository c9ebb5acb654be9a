"""Squares of a map, as `D7`, and straight lines between them."""

import re
from collections.abc import Iterator
from math import hypot
from string import ascii_uppercase
from typing import Annotated, NamedTuple, Self

from pydantic import BeforeValidator

from rules.core.base.refusal import Refusal
from rules.core.base.text import fold

NOTATION = r"([a-z]{1,2})([0-9]{1,4})(?![a-z0-9])"


def column_name(column: int) -> str:
    """A column's letters, as in a spreadsheet: 0 is A, 25 is Z and 26 is AA."""
    return (column_name(column // 26 - 1) if column >= 26 else "") + ascii_uppercase[column % 26]


class Square(NamedTuple):
    column: int
    row: int

    @classmethod
    def read(cls, typed: str) -> Self:
        found = re.fullmatch(NOTATION, fold(typed).replace(" ", ""))
        if not found:
            raise Refusal(f"“{typed[:100]}” is not a square. Give its column’s letter and its row’s number.", "D7")
        *twenty_sixes, units = (ord(letter) - ord("a") for letter in found[1])
        return cls(sum(26 * (each + 1) for each in twenty_sixes) + units, int(found[2]) - 1)

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"

    def steps_to(self, other: "Square") -> int:
        """The straight-line distance, rounded to whole squares, so all eight neighbours are one away."""
        return round(hypot(other.column - self.column, other.row - self.row))

    def line_to(self, other: "Square") -> Iterator[tuple["Square", ...]]:
        """The squares that a line between the two centres enters, in order, ending with `other`.

        Each comes in a tuple of one. Where the line passes exactly through a corner, the two squares that it only
        touches come as a pair.
        """
        across, down = abs(other.column - self.column), abs(other.row - self.row)
        right, below = (1 if other.column > self.column else -1), (1 if other.row > self.row else -1)
        (column, row), gone_across, gone_down = self, 0, 0
        while (column, row) != other:
            lean = (1 + 2 * gone_across) * down - (1 + 2 * gone_down) * across
            if lean == 0:
                yield Square(column + right, row), Square(column, row + below)
            if lean <= 0:
                column, gone_across = column + right, gone_across + 1
            if lean >= 0:
                row, gone_down = row + below, gone_down + 1
            yield (Square(column, row),)


TypedSquare = Annotated[Square, BeforeValidator(lambda typed: Square.read(typed) if isinstance(typed, str) else typed)]
