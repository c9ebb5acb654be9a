"""The attributes, defences and DR at the head of a stat block."""

import re
from dataclasses import dataclass, field

from rules.core.base.refusal import Refusal
from rules.core.base.text import name_key
from rules.core.language.stats import FLAG, Change, Operation, Stat
from rules.gurps.model.book_spellings import FOLLOWS_FROM_ST, NONE, POINT_COST
from rules.gurps.model.stat_lines import SHEET

_STATS = [each for each in SHEET.stats if each.notation != FLAG and each.field != "traits" and not each.is_text]
_ABBREVIATIONS = {"speed": ("Spd",), "hp": ("Hit Pts",)}
_NAMES = {name: stat for stat in _STATS for name in (*stat.names, *_ABBREVIATIONS.get(stat.field, ()))}
_BY_KEY = {name_key(name): stat for name, stat in _NAMES.items()}
_LABEL = rf"(?<![\w/-])({'|'.join(sorted(_NAMES, key=len, reverse=True))})(?![a-z])(?: ?[:=])? ?"
_FIGURE = re.compile(rf"{_LABEL}(?=[+-]?\d|{NONE})", re.IGNORECASE)
_NEXT = re.compile(
    rf"\([^()]{{0,200}}\)|\b(?:air|water|swim|climbing|striking|lifting|arm) \w+:? ?[+-]?\d+|{_FIGURE.pattern}",
    re.IGNORECASE,
)
_REMARK = re.compile(r"[^\s,;.(]{0,20}(?: ?\([^()]{0,200}\))?")
_CAN_BE_NONE = ("parry", "block", "fp", "dr", "armour", "dodge", "move", "db")


@dataclass
class Figures:
    changes: dict[Stat, Change] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    """Figures that are printed with something more, as `Move 0 (Air Move 13)` is."""

    def value(self, name: str) -> str | None:
        change = self.changes.get(_NAMES[name])
        return change.value if change else None

    def set(self, name: str, value: str) -> None:
        self.changes[_NAMES[name]] = Change(_NAMES[name], Operation.SET, value)

    def take_from(self, printed: str) -> str:
        """Takes the figures from a paragraph, and returns the rest with semicolons where they were."""
        text, rest, kept_from, at = re.sub(f" ?{POINT_COST}", "", printed), [], 0, 0
        while found := _NEXT.search(text, at):
            at = found.end()
            if found[1] and (end := self._take(text, found)):
                rest.append(text[kept_from : found.start()])
                kept_from = at = end
        return ";".join([*rest, text[kept_from:]])

    def _take(self, text: str, label: re.Match[str]) -> int | None:
        """Where the figure after this label ends, or None if it is not taken. The first of two alike is taken."""
        stat = _BY_KEY.get(name_key(label[1]))
        found = stat and re.compile(rf"(?P<none>{NONE})|{stat.notation}", re.IGNORECASE).match(text, label.end())
        if not (stat and found) or stat in self.changes or (found["none"] and stat.field not in _CAN_BE_NONE):
            return None
        if re.search(r"\d{8}", found[0]) or re.match(r"[.,]\d", text[found.end() :]):
            whole = text[label.start() : found.end() + 4][:40]
            raise Refusal(f"I can't read {stat.name} in “{whole}”.", stat.example)
        self.changes[stat] = Change(stat, Operation.SET, "0" if found["none"] else found[0])
        remark = _REMARK.match(text, found.end())
        end = remark.end() if remark and not _FIGURE.match(text, found.end()) else found.end()
        if end > found.end():
            self.remarks.append(text[label.start() : end])
        return end


def begins(line: str) -> bool:
    return bool(_FIGURE.match(re.sub(r"^\([+-]?\d{1,3}\) ", "", line)) or re.match(f"(?i){FOLLOWS_FROM_ST}", line))


def has_several(line: str) -> bool:
    """Tells a line of figures from a sentence that only begins with one."""
    return len(_FIGURE.findall(line)) > 1
