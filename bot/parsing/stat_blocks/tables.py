"""Profiles that are printed as a table, with a row of headings above the rows of figures."""

import re
from collections.abc import Mapping, Sequence

from rules.core.engine.system import AnySystem

_FIGURE = re.compile(r"[+-]?\d[\d.+\"'/()*]{0,12}(?:cm)?|-|n/a|template", re.IGNORECASE)
_OF_THE_NAME = ("name", "unit", "model", "weapon")
_OF_THE_REST = ("type", "notes", "special", "rules", "abilities")
_OF_THE_COST = ("pts", "points", "cost")
_MOST_HEADINGS, _MOST_FIGURES_IN_A_NAME = 20, 2


def as_stat_lines(lines: Sequence[str], system: AnySystem) -> list[str]:
    """`WS BS S` above `Scout 3 3 4` becomes `Scout: WS 3, BS 3, S 4`. Other lines are left as they are."""
    stats = (*system.weapon_line.stats, *system.sheet_line.stats)
    notations = {name.lower(): stat.notation for stat in stats for name in stat.names}
    result: list[str] = []
    headings: list[str] = []
    heading_row: int | None = None
    for line in lines:
        if headings and (row := _row(line, headings, notations)):
            if heading_row is not None:
                result[heading_row], heading_row = "", None
            result.append(row)
            continue
        if line:
            headings, heading_row = _headings(line, notations), len(result)
        result.append(line)
    return result


def _headings(line: str, known: Mapping[str, str]) -> list[str]:
    words = line.split()
    if len(words) > _MOST_HEADINGS or re.search(r"[\d,;:]", line) or sum(word.lower() in known for word in words) < 3:
        return []
    return [word for word in words if word.lower() not in (*_OF_THE_NAME, *_OF_THE_REST)]


def _row(line: str, headings: Sequence[str], notations: Mapping[str, str]) -> str | None:
    """A row may have more figures than headings: `Scout 2` is a name, and `5++` a remark after the last column.

    The run that suits the headings best is taken, or else the last.
    """
    words, width = line.split(), len(headings)
    is_a_figure = [bool(_FIGURE.fullmatch(word)) for word in words[:100]]
    starts = [start for start in range(len(is_a_figure) - width + 1) if all(is_a_figure[start : start + width])]
    runs = {
        start: list(zip(headings, words[start : start + width], strict=True))
        for start in starts[: _MOST_FIGURES_IN_A_NAME + 1]
    }
    if not runs:
        return None
    start = max(reversed(runs), key=lambda each: _fit(runs[each], notations))
    # A cost goes last. Before the first stat, it would be taken for part of the name.
    columns = sorted(runs[start], key=lambda column: column[0].lower() in _OF_THE_COST)
    name, remarks = " ".join(words[:start]), " ".join(words[start + width :])
    return (f"{name}: " if name else "") + ", ".join(filter(None, [*map(" ".join, columns), remarks]))


def _fit(columns: Sequence[tuple[str, str]], notations: Mapping[str, str]) -> int:
    """How many figures with a mark, such as `4+` or `24"`, suit their headings, less those that do not."""
    return sum(
        1 if re.fullmatch(notations[heading.lower()], figure, re.IGNORECASE) else -1
        for heading, figure in columns
        if heading.lower() in notations and re.fullmatch(r"\d+\D+", figure)
    )
