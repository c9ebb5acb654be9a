"""What every upload must pass before it is parsed."""

import json
import re
from pathlib import PurePath

from pydantic_core import from_json

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from storage.json_size import JsonSize

LONGEST_TEXT = 400
"""How much is read of any name or figure in a sheet. Less than this is ever kept."""
MOST_OPTIONS = 40
"""How many of one trait's options are read."""


def require_size(size: int) -> None:
    limits.UPLOAD.check(size / limits.MEGABYTE)
    if not size:
        raise Refusal("That file is empty. Save it again, and upload that.")


def title_of(filename: str) -> str:
    """`bog_lurker.txt` gives `bog lurker`, for a character that has no name of its own."""
    return re.sub("[_-]", " ", PurePath(filename).stem)


def text_of(data: bytes, saving: str) -> str:
    """Decodes UTF-8, or whatever Unicode the byte-order mark says. `saving` tells the user how to save such a file."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise Refusal(f"That file is not UTF-8 text. {saving}") from error


def json_of(data: bytes, saving: str, most_records: limits.Limit) -> dict[str, object]:
    text = text_of(data, saving)
    JsonSize(most_records).add(text)
    try:
        whole = from_json(text)
    except ValueError as error:
        if "recursion limit" in str(error):
            raise limits.NESTING.refusal() from error
        fault = "cut short or damaged" if text.lstrip().startswith("{") else "not JSON"
        raise Refusal(f"That file is {fault}. {saving}") from error
    limits.NESTING.check(_depth(whole))
    if not isinstance(whole, dict):
        raise Refusal(f"That file is JSON of some other kind. {saving}")
    return whole


def _depth(whole: object) -> int:
    depth, level = 0, [whole]
    while holders := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [inner for each in holders for inner in (each.values() if isinstance(each, dict) else each)]
    return depth
