"""Cutting `wait: if the guard moves, shoot him` into its condition and its response."""

import re
from typing import NamedTuple

from rules.core.base import limits
from rules.core.base.text import plain

_WAIT = (
    r"(?:i(?:'ll| will|'m)? )?"
    r"(?:wait(?:s|ing)?(?: maneuver| manoeuvre)?|overwatch|(?:ready|hold) (?:an |my )?action)\b[\s:,.(-]*+"
    r"(?:(?:and|but) (?=if|when))?"
)
_IF = r"(?:if|when(?:ever)?|as soon as|once|in case|the moment)\b"
_A_WHILE = r"(?:a|an|another|\d+|one|two|three) (?:more |full )?(?:s|secs?|seconds?|turns?)\b"
_UNTIL = rf"(?:until|till|for)\b(?! after\b| {_A_WHILE})"
_SQUARE = r"[a-z]{1,2}\d{1,4}\b"
_NO_SQUARE_BEFORE = r"(?<![a-z]\d)(?<![a-z]\d\d)"
_THOUSANDS = r"(?<=\d),\d{3}\b"
_PAUSE = (
    rf"(?!{_THOUSANDS})(?:{_NO_SQUARE_BEFORE}\s*[,;:]|\s*[,;:](?!\s*(?:(?:or|and) )?{_SQUARE}(?:\s*[,;:]| or | and )))"
)
"""A comma in a list of squares, or in `1,000`, is not one."""
_THEN = rf"(?:{_PAUSE}\s*(?:(?:and )?then\b|and\b)?|\s+(?:and )?then\b|\s+(?=i(?:'ll| will)? ))\s*"
_FORMS = tuple(
    re.compile(form, re.IGNORECASE | re.DOTALL)
    for form in (
        rf"(?:{_WAIT})?(?P<condition>{_IF}.+?){_THEN}(?P<response>.+)",
        rf"{_WAIT}(?P<condition>{_UNTIL}.+?){_THEN}(?P<response>.+)",
        rf"{_WAIT}(?:to |and )?(?P<response>.+?),? (?P<condition>{_IF}.+)",
        rf"{_WAIT}(?P<condition>{_IF}.+)(?P<response>)",
    )
)
_COVERING = re.compile(
    rf"(?:{_WAIT}(?:and )?|i )?(?P<condition>(?:cover|watch|guard)(?:s|ing)? "
    r"(?!(?:behind|in|at|up|from|for|and|against)\b)"
    rf"(?:[^,;]|,\s*(?={_SQUARE}))+?)(?P<response> (?:with|using) .+|\s*[,;](?!\s*{_SQUARE}).+|)",
    re.IGNORECASE | re.DOTALL,
)
_AROUND_IT = re.compile(r'\s*"([^"]*)"\s*|,\s*(force)\s*(?=(?:"[^"]*"\s*)*$)', re.IGNORECASE)


class Halves(NamedTuple):
    condition: str
    response: str
    narration: str
    force: bool
    is_sure: bool
    """False for `cover X`, which is a wait only if X turns out to be a place or an enemy."""


def halves_of(typed: str) -> Halves | None:
    limits.DESCRIPTION.check(len(typed))
    around = _AROUND_IT.findall(plain(typed))
    text = " ".join(_AROUND_IT.sub(" ", plain(typed)).split()).strip(" ,.!)")
    remarks = " ".join(story.strip() for story, _ in around if story), any(force for _, force in around)
    if found := next(filter(None, (form.fullmatch(text) for form in _FORMS)), None):
        return Halves(found["condition"].strip(" ,)"), found["response"].strip(), *remarks, is_sure=True)
    if found := _COVERING.fullmatch(text):
        is_a_place = bool(re.match(rf"\w+ (?:the |that |this |square|{_SQUARE})", found["condition"], re.IGNORECASE))
        return Halves(found["condition"], f"attack{found['response']}", *remarks, is_sure=is_a_place)
    return None
