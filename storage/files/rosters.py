"""Reading a roster from CSV, and writing one whose cells no spreadsheet will take for formulas."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import chain, islice
from typing import NamedTuple

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import name_key
from storage.files.uploads import text_of

NAME_COLUMNS = (("name",), ("character",), ("unit",), ("figure",), ("character", "name"), ("unit", "name"))
SUFFIXES = (".csv", ".tsv")
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How a spreadsheet's own file, or an archive, begins."""
_SAVE_AGAIN = "Save it as “CSV UTF-8”, and upload that."
_SEPARATORS = "\t;,|"
_ROWS_ABOVE_THE_HEADER = 30
_NOT_TEXT = r"'*(?:[=+\-@\t\r]|\d\d?[-/]\d+$)"
"""What a spreadsheet would take for a formula, or like `1/5` for a date. An apostrophe goes before it."""
_APOSTROPHE = re.compile(f"^'(?={_NOT_TEXT})")
_PADDING = 30
"""A run of this many separators at the end of a line is taken for padding, and not for part of a quoted cell."""


class Row(NamedTuple):
    number: int
    """The row's number as a spreadsheet shows it, from 1."""
    cells: list[str]


def _without_padding(text: str, separator: str) -> str:
    """Drops the thousands of empty cells that a spreadsheet may add to each row, and refuses if too many are left."""
    run = rf"[{separator} ]{{{_PADDING},}}+([^\r\n])?"
    text = re.sub(run, lambda found: found[0] if found[1] else "", text.rstrip(f"{separator} \r\n"))
    limits.VALUES.check(text.count(separator) + max(text.count("\n"), text.count("\r")))
    return text


def _rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that are not blank.

    An empty line is added to the text. If that does not come back as an empty row, a quotation mark was left open.
    """
    lines = chain(StringIO(_without_padding(text, separator), newline=""), "\n")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            if any(map(str.strip, cells)):
                width = len(cells) - next(nth for nth, cell in enumerate(reversed(cells)) if cell.strip())
                limits.COLUMNS.check(width)
                yield Row(number, [cell and _APOSTROPHE.sub("", cell.strip()) for cell in cells[:width]])
    except csv.Error as error:
        if "field limit" in str(error):
            raise limits.Limit(
                csv.field_size_limit(), f"characters in a cell, on line {reader.line_num}"
            ).refusal() from error
        raise Refusal(f"Line {reader.line_num} of that file is not CSV. {_SAVE_AGAIN}") from error
    if cells:
        raise Refusal(f"Row {number} opens a quotation mark that is never closed. The file may be cut short.")


def _header_score(cells: Sequence[str]) -> int:
    """How like a header a row is: its number of filled cells, or 0 unless it has a name column and another.

    The score stops at 3. So a title such as “Unit, 3rd Platoon” loses to the header, and a wider row below only ties.
    """
    width = min(3, sum(map(bool, cells)))
    return width if width > 1 and any(name_key(cell[:99]) in NAME_COLUMNS for cell in cells) else 0


def _best_header_score(text: str, separator: str) -> int:
    top = text[:100_000].splitlines()[:_ROWS_ABOVE_THE_HEADER]
    return max((_header_score(line.split(separator)) for line in top), default=0)


def has_a_header(text: str) -> bool:
    return any(_best_header_score(text, each) for each in _SEPARATORS)


def read(data: bytes) -> tuple[Row, list[Row]]:
    """The header, and the rows below it. The separator is the one that gives a header."""
    if data.startswith(WORKBOOKS):
        raise Refusal(f"That is a workbook or an archive, which cannot be read. {_SAVE_AGAIN}")
    text = text_of(data, _SAVE_AGAIN)
    separator = max(_SEPARATORS, key=lambda each: _best_header_score(text, each))
    rows = list(islice(_rows(text, separator), _ROWS_ABOVE_THE_HEADER + limits.CHARACTERS.most + 1))
    header = max(rows[:_ROWS_ABOVE_THE_HEADER], key=lambda row: _header_score(row.cells), default=None)
    if not header or not _header_score(header.cells):
        raise Refusal(
            "That file is not a GCS or GCA sheet, and as a roster it has no header: a row with “name” and the stats.",
            "/sheet export",
        )
    below = rows[rows.index(header) + 1 :]
    limits.CHARACTERS.check(len(below))
    return header, below


def written(rows: Iterable[Sequence[str]]) -> bytes:
    """The rows as CSV. It starts with a byte-order mark, without which Excel garbles accents."""
    text = StringIO(newline="")
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    return f"'{cell}" if re.match(_NOT_TEXT, cell) and not re.fullmatch(r"-\d+", cell) else cell
