"""A roster as spreadsheets save one, and as text that none of them will take for formulas."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import islice
from typing import NamedTuple

from rules.core import limits
from rules.core.refusal import Refusal
from rules.core.text import name_key
from storage.files.uploads import text_of

NAME_COLUMNS = (("name",), ("character",), ("unit",), ("figure",), ("character", "name"), ("unit", "name"))
_SAVE_AGAIN = "Save it as “CSV UTF-8”, and upload that."
_ROWS_ABOVE_THE_HEADER = 30
_NOT_TEXT = r"'*(?:[=+\-@\t\r]|\d\d?[-/]\d+$)"
"""What a spreadsheet would take for a formula, or like `1/5` for a date. An apostrophe goes before it."""


class Row(NamedTuple):
    number: int
    """As a spreadsheet counts."""
    cells: list[str]


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            if any(map(str.strip, cells)):
                limits.COLUMNS.check(len(cells) - next(nth for nth, cell in enumerate(cells[::-1]) if cell.strip()))
                yield Row(number, [re.sub(f"^'(?={_NOT_TEXT})", "", cell.strip()) for cell in cells])
    except csv.Error as error:
        raise Refusal(f"Line {reader.line_num} of that file is not CSV. {_SAVE_AGAIN}") from error


def _is_a_header(row: Row) -> bool:
    return sum(map(bool, row.cells)) > 1 and any(name_key(cell[:99]) in NAME_COLUMNS for cell in row.cells)


def read(data: bytes) -> tuple[Row, list[Row]]:
    """The header, and the rows below it. The separator is the one that gives a header."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal(f"That is a workbook or an archive, which cannot be read. {_SAVE_AGAIN}")
    text = text_of(data, _SAVE_AGAIN)
    for separator in "\t;,|":
        if separator in text[:100_000]:
            rows = _rows(text, separator)
            if header := next(filter(_is_a_header, islice(rows, _ROWS_ABOVE_THE_HEADER)), None):
                below = list(islice(rows, limits.CHARACTERS.most + 1))
                limits.CHARACTERS.check(len(below))
                return header, below
    raise Refusal(
        "That file is not a GCS or GCA sheet, and as a roster it has no header: a row with “name” and the stats.",
        "/sheet export",
    )


def written(rows: Iterable[Sequence[str]]) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    text = StringIO(newline="")
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    return f"'{cell}" if re.match(_NOT_TEXT, cell) and not re.fullmatch(r"-\d+", cell) else cell
