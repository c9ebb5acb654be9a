"""A spell's figures, from the loose text that sheets give them in. What cannot be read is None, and is asked for."""

import re
from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rules.core.base.seconds import DAY, HOUR, MINUTE
from rules.core.base.text import fold
from rules.gurps.basics.skills import ATTRIBUTES_BY_SPELLING

_SECONDS_IN = {"s": 1, "t": 1, "m": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY}
_UNIT = r"(s|secs?|seconds?|turns?|mins?|minutes?|hrs?|hours?|days?|weeks?)\b"
_N = r"(\d{1,4})"
_NOTHING = ("", "-", "no", "none", "n/a")


def _tidied(text: str) -> str:
    """A # only sends the reader to the book."""
    return " ".join(fold(text).replace("#", "").split()).rstrip(".")


class SpellClass(StrEnum):
    REGULAR = "regular"
    AREA = "area"
    MISSILE = "missile"
    MELEE = "melee"
    JET = "jet"
    BLOCKING = "blocking"
    INFORMATION = "info"
    SPECIAL = "special"


@lru_cache(maxsize=256)
def classes_in(text: str) -> frozenset[SpellClass]:
    return frozenset(each for each in SpellClass if each in fold(text))


class Cost(NamedTuple):
    """The energy that a spell can be cast with. For an area it is the base cost."""

    least: Fraction | int
    most: Fraction | int | None = None
    step: int = 1
    choices: tuple[int, ...] = ()
    magery: int = 0
    """For a missile: it takes in this many times its caster's Magery in each second."""
    minimum: int = 0
    """The least for a whole area."""

    @property
    def is_fixed(self) -> bool:
        return self.least == self.most

    @property
    def dose(self) -> int:
        """The least whole energy that does anything."""
        return max(1, ceil(self.least))


def _one_of(found: re.Match[str]) -> Cost:
    choices = sorted({int(each) for each in re.findall(_N, found[0])})
    return Cost(choices[0], choices[-1], choices=tuple(choices))


def _by_magery(found: re.Match[str]) -> Cost:
    """`2-2xMagery` is twice Magery in a second, but `1-3xMagery` is Magery for three seconds."""
    least = max(1, int(found[1]))
    return Cost(least, step=least, magery=least if found[1] == found[2] else 1)


def _for_an_area(share: Fraction | int, minimum: str | None) -> Cost:
    return Cost(share, share, minimum=int(minimum or 1))


_COSTS: dict[str, Callable[[re.Match[str]], Cost]] = {
    r"none|free|-": lambda _: Cost(0, 0),
    _N: lambda found: Cost(int(found[1]), int(found[1])),
    rf"{_N} ?(?:-|to) ?{_N}": lambda found: Cost(min(map(int, found.groups())), max(map(int, found.groups()))),
    rf"{_N} ?(?:-|to) ?(?:(\d) ?x ?)?magery": _by_magery,
    r"1/([1-9]\d{0,3})(?:,? \(?min (\d)\)?)?": lambda found: _for_an_area(Fraction(1, int(found[1])), found[2]),
    rf"{_N}/area(?:, min {_N})?": lambda found: _for_an_area(int(found[1]), found[2]),
    rf"{_N}(?:/{_N}){{2,}}|{_N}(?:(?:,| or) {_N})+|{_N} [a-z]+(?:, {_N} [a-z]+)+|{_N}; {_N} [a-z ]+": _one_of,
    r"([1-9]\d{0,3}) ?(?:/|per ) ?\+?[\d ]*[a-z].*": lambda found: Cost(int(found[1]), step=int(found[1])),
}


@lru_cache(maxsize=1024)
def cost_in(text: str) -> Cost | None:
    matches = ((re.fullmatch(form, _tidied(text)), read) for form, read in _COSTS.items())
    return next((read(found) for found, read in matches if found), None)


def can_be_kept_up(text: str) -> bool:
    return _tidied(text) not in _NOTHING


def upkeep_in(text: str, cost: int, multiple: int) -> int | None:
    """For a casting that cost this much in all. A plain number is multiplied as the cost was, by radius or size."""
    words = _tidied(text)
    if found := re.fullmatch(rf"{_N}(?: ?/ ?min)?", words):
        return int(found[1]) * multiple
    return {"half": ceil(cost / 2), "h": ceil(cost / 2), "same": cost, "s": cost}.get(words)


def time_in(text: str, energy: int, radius: int) -> int | None:
    """The seconds that a casting takes. Within a range, it is one for each point of energy."""
    words = _tidied(text)
    if found := re.fullmatch(rf"{_N}(?: ?(?:-|to) ?{_N})?(?: ?{_UNIT})?", words):
        least, most = int(found[1]), int(found[2] or found[1])
        return max(1, max(least, min(energy, most)) * _SECONDS_IN[(found[3] or "s")[0]])
    if found := re.fullmatch(r"sec(?:onds)? ?= ?(cost|radius).*", words):
        return max(1, energy if found[1] == "cost" else radius)
    return 1 if words in ("", "-", "instant", "none") else None


class Span(StrEnum):
    """A duration that is no length of time."""

    INSTANT = "instant"
    PERMANENT = "permanent"
    OPEN = "open"
    """Until something happens, which the GM judges."""


class Length(NamedTuple):
    amount: str
    """A number, or dice."""
    unit: int
    """In seconds."""


def duration_in(text: str) -> Length | Span | None:
    words = _tidied(text)
    if found := re.match(rf"(?:up to )?([1-9]\d{{0,3}}|[1-9]d(?= )) ?{_UNIT}", words):
        return Length(found[1], _SECONDS_IN[found[2][0]])
    spans = {Span.INSTANT: r"instant|-?$", Span.PERMANENT: "perm", Span.OPEN: "until|indef"}
    return next((span for span, start in spans.items() if re.match(start, words)), None)


class Resistance(NamedTuple):
    attributes: tuple[str, ...]
    """The subject takes the best of them."""
    modifier: int = 0
    magery: int = 0
    """How many times the subject's Magery counts."""


def is_resisted(text: str) -> bool:
    return _tidied(text) not in _NOTHING


def resistance_in(text: str) -> Resistance | None:
    """None for what only the GM can roll, such as another spell."""
    one = f"(?:{'|'.join(ATTRIBUTES_BY_SPELLING)})"
    found = re.fullmatch(rf"(?:r-)?({one}(?: or {one})*) ?(?:([+-]) ?(\d\d?|magery))?(?:, if .*)?", _tidied(text))
    if not found:
        return None
    modifier = int(found[2] + found[3]) if found[3] and found[3].isdigit() else 0
    magery = int(found[2] + "1") if found[3] == "magery" else 0
    return Resistance(tuple(ATTRIBUTES_BY_SPELLING[each] for each in found[1].split(" or ")), modifier, magery)
