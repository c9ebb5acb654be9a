"""Comparing what people type, and wording what they read."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rules.core.base.seconds import DAY, HOUR, MINUTE

MINUS = "−"

_LONGEST_LIGATURE = 4
_TYPOGRAPHY = str.maketrans("’‘ʼ`´′“”„″−–‐‑×", "''''''\"\"\"\"----x")


def plain(text: str) -> str:
    """Text with a phone's curly quotes and dashes as a keyboard would have them. Its length is unchanged."""
    return text.translate(_TYPOGRAPHY)


def without_quotations(text: str, leaving: str = "") -> str:
    """Plain text without what is in double quotes, which is story or a note."""
    return re.sub(r'"[^"]*"', leaving, plain(text))


def fold(text: str) -> str:
    """Text without the differences that nobody means: case, accents and typography."""
    if text.isascii():
        return text.lower().replace("`", "'")
    return "".join(map(_fold_letter, plain(text)))


@lru_cache(maxsize=4096)
def _fold_letter(letter: str) -> str:
    """One letter without its case or accents.

    A ligature for a whole phrase, such as ﷺ, is not spelt out, so that folding cannot make a short text long.
    """
    spelt = unicodedata.normalize("NFKD", letter.casefold())
    return (
        letter if len(spelt) > _LONGEST_LIGATURE else "".join(each for each in spelt if not unicodedata.combining(each))
    )


@lru_cache(maxsize=4096)
def name_key(name: str) -> tuple[str, ...]:
    """The key by which names are compared: `Guard-2` and `guard 2` both give `("guard", "2")`."""
    return tuple(re.findall(r"\d+|[^\W\d_]+", fold(name).replace("'", "")))


def figure(number: float) -> str:
    return f"{number:.2f}".rstrip("0").removesuffix(".").replace("-", MINUS)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", MINUS)


def counted(number: float, noun: str, plural: str | None = None) -> str:
    return f"{figure(number)} {noun if number == 1 else plural or noun + 's'}"


def how_often(count: int) -> str:
    """The end of `Ann hits Bo twice`, with its leading space: ` twice`, ` 3 times`, or nothing for once."""
    return {1: "", 2: " twice"}.get(count, f" {count} times")


def listed(items: Iterable[str], last: str = "and", most: int = 12) -> str:
    """`a, b and c`, ending in a count when there are more than anyone would read."""
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def listed_with_verb(names: Iterable[str], one: str = "is", several: str = "are", most: int = 12) -> str:
    """`Ann is`, or `Ann and Bo are`."""
    subjects = list(names)
    return f"{listed(subjects, most=most)} {several if subjects[1:] else one}"


def duration(seconds: int) -> str:
    """`24 h`, `3 days`, `90 min`."""
    if seconds % DAY == 0 and seconds > DAY:
        return f"{seconds // DAY} days"
    return f"{seconds // HOUR} h" if seconds % HOUR == 0 else f"{seconds // MINUTE} min"


def stretch(seconds: int) -> str:
    """A length of time in the story, in its two largest units: `3 days`, `4 min 58 s`."""
    days, hours, minutes = seconds // DAY, seconds // HOUR % 24, seconds // MINUTE % 60
    parts = [(days, counted(days, "day")), (hours, f"{hours} h"), (minutes, f"{minutes} min")]
    return " ".join([words for amount, words in (*parts, (seconds % MINUTE, f"{seconds % MINUTE} s")) if amount][:2])
