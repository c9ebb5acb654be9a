"""A text file of stat blocks."""

from pathlib import PurePath
from typing import NamedTuple

from rules.core.base import limits
from storage.files import rosters
from storage.files.uploads import text_of, title_of


class BlockFile(NamedTuple):
    title: str
    """The file's name, for a block that has none."""
    text: str


def read(filename: str, data: bytes) -> BlockFile | None:
    """Returns None for a roster, by its suffix or its header, and for a workbook."""
    if PurePath(filename).suffix.lower() in rosters.SUFFIXES or data.startswith(rosters.WORKBOOKS):
        return None
    text = text_of(data, "Save it with the encoding UTF-8, and upload that.")
    return None if rosters.has_a_header(text) else BlockFile(title_of(filename)[: limits.LONGEST_NAME_TO_NUMBER], text)
