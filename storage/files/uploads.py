"""What every upload must pass before it is parsed."""

import json
import re
from itertools import accumulate

from pydantic_core import from_json

from rules.core import limits
from rules.core.refusal import Refusal

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}


def require_size(size: int) -> None:
    limits.UPLOAD.check(size / limits.MEGABYTE)
    if not size:
        raise Refusal("That file is empty. Save it again, and upload that.")


def text_of(data: bytes, saving: str) -> str:
    """UTF-8, or whatever Unicode its byte-order mark says. `saving` is how to get such a file."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise Refusal(f"That file is not UTF-8 text. {saving}") from error


def json_of(data: bytes, saving: str) -> dict[str, object]:
    text = text_of(data, saving)
    brackets = re.sub(r"[^][{}]+", "", _STRING.sub("", text))
    limits.NESTING.check(max(accumulate(map(_STEP.__getitem__, brackets)), default=0))
    try:
        whole = from_json(text)
    except ValueError as error:
        fault = "cut short or damaged" if text.lstrip().startswith("{") else "not JSON"
        raise Refusal(f"That file is {fault}. {saving}") from error
    if not isinstance(whole, dict):
        raise Refusal(f"That file is JSON of some other kind. {saving}")
    return whole
