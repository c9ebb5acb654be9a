"""Where each block in a text begins, and what it is called."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from bot.parsing.stat_blocks import tables
from rules.core.base import limits
from rules.core.base.text import name_key, plain
from rules.core.engine.system import AnySystem
from rules.core.language.stats import FLAG, StatLine

_LINES_ABOVE = 12
"""How far above its stats a block's name may be."""
_POINTS = re.compile(r"[,:]? ?[(\[]?\b\d[\d,]{0,5} (?:points?|pts)\.?[)\]]?$| ?\[\d{1,5}\]$", re.IGNORECASE)


class Block(NamedTuple):
    name: str | None
    lines: list[str]


def blocks_in(text: str, system: AnySystem) -> list[Block]:
    """At least one block. Another begins wherever the first one's opening stat comes again, with others after it."""
    lines = tables.as_stat_lines([_tidied(line) for line in text.splitlines()], system)
    stat = _any_stat(system.sheet_line)
    openings = [(nth, found) for nth in range(len(lines)) if (found := _opening(lines, nth, stat))]
    openings = [(nth, found) for nth, found in openings if _label(found) == _label(openings[0][1])]
    starts = [0]
    for (before, _), (nth, found) in pairwise(openings):
        starts.append(nth if found.start() else _title_above(lines, before, nth))
    return [_named(lines[start:end], stat) for start, end in zip(starts, [*starts[1:], None], strict=True)]


def _tidied(line: str) -> str:
    """Without Markdown's marks, bullets, ligatures, unusual spaces or anything invisible."""
    text = " ".join(plain(line).replace("|", " ").split())
    text = "".join(letter for letter in text if unicodedata.category(letter)[0] != "C")
    text = re.sub("[ﬀ-ﬆ]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = re.sub(r"\*\*|__|^'''\w*|^(?:#{1,6}|[-*•>]) |^•", "", text)
    text = re.sub(r"(?<![\w*)\]])[*_]([A-Za-z][^*_]{0,60})[*_](?!\w)", r"\1", text).strip()
    return text if text.strip("-=_*: ") else ""


@cache
def _any_stat(line: StatLine) -> re.Pattern[str]:
    names = [name for stat in line.stats if stat.notation != FLAG and not stat.key for name in stat.names]
    labels = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    ruleless = rf"|(?=[a-z])(?:{line.ruleless})" if line.ruleless else ""
    return re.compile(rf"(?<![\w'])(?:(?:{labels})[ :=]{{0,3}}[+-]?\d{ruleless})", re.IGNORECASE)


def _label(found: re.Match[str]) -> tuple[str, ...]:
    return name_key(found[0])[:1]


def _opening(lines: Sequence[str], nth: int, stat: re.Pattern[str]) -> re.Match[str] | None:
    """A line's first stat, if no more than a name is before it, and other stats are close behind."""
    found = stat.search(lines[nth], 0, 2 * limits.LONGEST_NAME_TO_NUMBER)
    if not found or (found.start() and not _is_a_name(lines[nth][: found.start()].strip(" :,-"))):
        return None
    near = " ".join(lines[nth : nth + (1 if found.start() else 3)])[:400]
    return found if len({_label(each) for each in stat.finditer(near)}) > 2 else None


def _name_in(title: str) -> str:
    """`Name: Orc (50 points)` gives `Orc`."""
    return re.sub(r"(?i)^name: ?", "", _POINTS.sub("", title))


def _is_a_name(text: str) -> bool:
    words = _name_in(text)
    return bool(name_key(words)) and len(words) <= limits.LONGEST_NAME_TO_NUMBER and not re.search(r"[:;]|[.,]$", words)


def _title_above(lines: Sequence[str], before: int, stats: int) -> int:
    """The line that names a block: the nearest that could and has a gap above it, or else the nearest that could."""
    above = range(stats - 1, max(before, stats - _LINES_ABOVE), -1)
    titles = [nth for nth in above if _is_a_name(lines[nth]) and lines[nth].lower() != "attributes"]
    return next((nth for nth in titles if not lines[nth - 1]), titles[0] if titles else stats)


def _named(lines: list[str], stat: re.Pattern[str]) -> Block:
    first = next((nth for nth, line in enumerate(lines) if line), None)
    if first is None:
        return Block(None, [])
    line, rest = lines[first], lines[first + 1 :]
    found = stat.search(line)
    cut = found.start() if found else len(line)
    title = line[:cut].strip(" :,.-—")
    if not _is_a_name(title) or title.lower() in ("attributes", "stats"):
        return Block(None, [line, *rest])
    return Block(_name_in(title).strip(" -—"), [line[cut:], *rest])
