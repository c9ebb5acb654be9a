"""The entries in a stat block's lists of traits, skills and spells."""

import re

from rules.gurps.basics.self_control import NUMBERS, is_self_control
from rules.gurps.model.book_spellings import POINT_COST, RELATIVE_LEVEL
from rules.gurps.printed.records import Trait

_LONGEST = 300
_LEVEL = re.compile(
    r"(?P<name>[^\W\d_].*?)(?<!/TL)(?: ?[-—:=] ?| )(?P<level>\d{1,2})(?P<remark>[*†‡§]{0,3}(?: ?\([^()]*\))?)"
)
_DIFFICULTY = r" ?\((?:(?:DX|IQ|HT|Will|Per)/)?(?:E|A|H|VH|WC)\)"


def without_cost(entry: str) -> str:
    return re.sub(rf"(?i) ?(?:{POINT_COST}|\([+-]?\d{{1,3}} points?\))", "", entry).strip(" .")


def level_in(entry: str) -> tuple[str, int, str] | None:
    """The name, the level and any remark in `Stealth-12`, `Stealth - 12` or `Stealth (A) DX+1 [4]-12`."""
    text = re.sub(rf" {RELATIVE_LEVEL} ?(?:{POINT_COST} ?)?(?=- ?\d{{1,2}}\b)(?!- ?\d{{1,2}} ?\[)", "", entry)
    if re.search(r"-\d", text):  # The level follows the dash, so a number in brackets is a cost.
        text = re.sub(r" \(\d{1,2}(?:\.5)?\)$", "", text)
    text = re.sub(_DIFFICULTY, "", text)
    text = re.sub(r" \((\d{1,2})\)$", r" \1", without_cost(text))
    found = _LEVEL.fullmatch(text) if len(text) <= _LONGEST else None
    if not found or re.search(r"\b(?:ST|DX|IQ|HT|Will|Per)$", found["name"]):
        return None
    return found["name"].strip(), int(found["level"]), found["remark"].strip("*†‡§ ")


def trait(entry: str) -> Trait:
    """`Bad Temper (12)` has a self-control number, and `Night Vision 5 (Costs Fatigue)` a level."""
    name = without_cost(entry)[:_LONGEST]
    control = re.search(r"(?i) ?\((?:CR:? ?|SC:? ?)?(\d{1,2})(?: or less)?\)\*?$", name)
    if control and int(control[1]) in NUMBERS and is_self_control(name):
        return Trait(name[: control.start()], self_control=int(control[1]))
    if levelled := re.fullmatch(r"([^(]*[^ (]) \+?(\d{1,3})( \(.*\))", name):
        return Trait(levelled[1] + levelled[3], int(levelled[2]))
    return Trait(name)
