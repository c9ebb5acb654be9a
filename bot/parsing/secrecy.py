"""The `in secret` that may end an attack, an action or a roll."""

import re

_IN_SECRET = re.compile(r"(?i)[ ,;]{1,3}(?:in secret|secretly|privately)[ .]{0,3}$")


def is_asked_for(typed: str) -> bool:
    return bool(_IN_SECRET.search(typed))


def taken_off(typed: str) -> str:
    return _IN_SECRET.sub("", typed)
