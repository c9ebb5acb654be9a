"""M42's one chart, for hitting, penetrating and killing.

As a setting it is either one row, which runs from the attacker far ahead to far behind with equal values in the
middle, or a row for each attacker's value from 1 up, with a column for each defender's.
"""

import re
from typing import Annotated

from pydantic import AfterValidator

from rules.core.base.refusal import Refusal
from rules.wargames.chain import AUTOMATIC, IMPOSSIBLE

USUAL = "a 2 3 4 5 6 -"
_NEEDS = {"a": AUTOMATIC, "1": AUTOMATIC, **{str(n): n for n in range(2, 7)}, "7": IMPOSSIBLE, "-": IMPOSSIBLE}


def _tidied(typed: str) -> str:
    rows = [cells for row in re.split(r"[/;|\n]", typed) if (cells := re.findall(r"[^\s,+]+", row))]
    if unknown := [cell for row in rows for cell in row if cell not in _NEEDS]:
        problem = f"“{unknown[0]}” is not 2 to 6, a for automatic or - for impossible"
    elif len({len(row) for row in rows}) != 1 or max(len(rows), len(rows[0])) > 21:
        problem = "its rows must be of one length, and it is at most 21 by 21"
    elif len(rows) == 1 and len(rows[0]) % 2 == 0:
        problem = "a single row needs a middle cell, for equal values"
    else:
        return " / ".join(" ".join(row) for row in rows)
    raise Refusal(f"That is not a chart: {problem}.", USUAL, "4 5 6 / 3 4 5 / 2 3 4")


Chart = Annotated[str, AfterValidator(_tidied)]


def needs(chart: str, attacker: int, defender: int) -> int:
    """The roll needed for an attacker's value against a defender's. A value off the chart reads as its nearest edge."""
    rows = [row.split() for row in chart.split("/")]
    if len(rows) == 1:
        return _NEEDS[rows[0][_within(len(rows[0]) // 2 + defender - attacker, len(rows[0]))]]
    return _NEEDS[rows[_within(attacker - 1, len(rows))][_within(defender - 1, len(rows[0]))]]


def _within(place: int, length: int) -> int:
    return max(0, min(place, length - 1))
