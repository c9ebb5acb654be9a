"""A vehicle's printed line: `ST/HP 66, Hnd/SR -1/4, HT 11f, Move 1/24, SM +4, DR 5`."""

import re

from rules.gurps.basics.traits import MACHINE

_NOTE = re.compile(r'\bnotes?[ :=]*"([^"]*)"', re.IGNORECASE)
_ITS_KIND = re.compile(r"\b(?:machine|vehicle|object)\b", re.IGNORECASE)
_ONLY_SHOWN = re.compile(
    r"\b(?:Hnd/SR|LWt|Load|Occ|Range|Cost|Locations?|Draft|Stall|TL)\b\.?[ :]*(?:[^\s,;]|,(?=\d{3}))+", re.IGNORECASE
)
_FRAGILE = {"c": "Combustible", "f": "Flammable", "x": "Explosive"}


def _is_a_vehicle(line: str) -> bool:
    """A horse can have `Move 6/12` too, but it has a DX or an IQ."""
    if re.search(r"(?i)\b(?:ST/HP|Hnd/SR)\b", line):
        return True
    is_a_creature = re.search(r"(?i)\b(?:DX|IQ)\b", line) and not _ITS_KIND.search(line)
    return not is_a_creature and bool(re.search(r"(?i)\bMove[ :]*[\d.]+/\d", line))


def as_a_stat_line(typed: str) -> str:
    """A machine's stats, with the figures that have no rule here as its note. Any other line is left as it is."""
    line = _NOTE.sub(",", typed)
    if not _is_a_vehicle(line):
        return typed
    shown = [*_ONLY_SHOWN.findall(line), *re.findall(r"(?i)\bMove[ :]*[\d.]+/[\d.]+\*?", line), *_NOTE.findall(typed)]
    line = re.sub(r"(?i)\bST/HP[ :]*(\d+)†?", r"HP \1", _ONLY_SHOWN.sub(",", line))
    line = re.sub(r"(?i)\bMove[ :]*[\d.]+/(\d+)[\d.]*\*?", r"Move \1", line)
    line = re.sub(
        r"(?i)\b(HT[ :]*\d+)([cfx]+)\b",
        lambda found: ", ".join([found[1], *(f"Fragile ({_FRAGILE[letter]})" for letter in found[2].lower())]),
        line,
    )
    kind = [] if _ITS_KIND.search(line) else [MACHINE]
    return ", ".join([*kind, line, *(['note "' + ", ".join(shown) + '"'] if shown else [])])
