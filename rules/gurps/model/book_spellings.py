"""What the books print in a stat line, as the bot's own stats: `ST 12 [20]`, `Parry: N/A`, `1d(∞)`."""

import re
from collections.abc import Mapping

from rules.gurps.basics import self_control

POINT_COST = r"\[[+-]?\d{1,4}(?:\.\d|/2)?\*?(?: ?(?:points?|pts?))?\]"
RELATIVE_LEVEL = r"(?:\((?:E|A|H|VH|WC)\) ?)?\b(?:ST|DX|IQ|HT|Will|Per)(?: ?[+-] ?\d{1,2})?"
"""What comes between a skill's name and its cost, in `Bow (A) DX+4 [16]-18`."""
NONE = r"(?:n/a\b|none\b|no(?= ?(?:[,;.]|$))|[-—]{1,2}(?! ?[\d=]))"
FOLLOWS_FROM_ST = (
    r"(?:damage|dmg)[: ]{1,2}\d{1,2}d(?:[+-]\d)? ?/ ?\d{1,2}d(?:[+-]\d)?"
    r"|(?:BL|Basic Lift)[: ]{1,2}\d[\d,.]{0,9}(?<=\d)(?: ?lbs?\b)?"
)
RULELESS = rf"{FOLLOWS_FROM_ST}|\((?![\d+-]{{1,4}}\))[^()]{{1,200}}\)"

_OF_A_SHEET = {
    rf" {RELATIVE_LEVEL} ?{POINT_COST} ?- ?(?=\d)": "-",
    POINT_COST: "",
    rf"\b(Parry|Block|FP|DR):? ?{NONE}": r"\1 0",
    r"\b(?:skills|traits|advantages|disadvantages|attributes|secondary characteristics):": ",",
    r"\b(Resistant to Poison) ?\(?\+(\d{1,2})\)?": r"\1 \2",
    self_control.AS_PRINTED: r"\1 \2",
}
_OF_A_WEAPON = {
    r"\((?:∞|inf|infinite)\)": "(1000)",  # The largest armour divisor that there is.
    rf"\bparry:? ?{NONE}": "parry no",
    r"\b(\d{1,3}) points? (?:of )?(?=cr|cut|imp|pi|burn|cor|tox|small|large|huge)": r"\1 ",
    r"\b(crushing|burning|cr|burn) explosion\b": r"\1 ex",
}


def of_a_sheet(typed: str) -> str:
    return _respelt(typed, _OF_A_SHEET)


def of_a_weapon(typed: str) -> str:
    return _respelt(typed, _OF_A_WEAPON)


def _respelt(typed: str, spellings: Mapping[str, str]) -> str:
    """Text in quotation marks is left as it is."""
    parts = re.split(r'("[^"]*")', re.sub("[\u00a0\u2009\u202f]", " ", typed))
    for spelling, meaning in spellings.items():
        parts[::2] = [re.sub(spelling, meaning, part, flags=re.IGNORECASE) for part in parts[::2]]
    return "".join(parts)
