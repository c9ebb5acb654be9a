"""What each column of a roster holds, by its heading."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from typing import NamedTuple

from bot.parsing import stat_lines
from rules.core.base.refusal import Refusal
from rules.core.base.text import fold, listed, name_key
from rules.core.commands import roster
from rules.core.engine.system import AnySystem
from rules.core.grid.squares import column_name
from rules.core.language.stats import Stat, StatLine
from storage.files.rosters import NAME_COLUMNS, Row


class Role(Enum):
    NAME = auto()
    SIDE = auto()
    COUNT = auto()
    HIDDEN = auto()
    LINE = auto()
    SPELL = auto()
    REMARK = auto()


class Column(NamedTuple):
    nth: int
    heading: str
    role: Stat | Role
    weapon: int = 0
    """Which weapon the column describes, counting from 1, or 0 for the sheet."""

    def __str__(self) -> str:
        column = f"column {column_name(self.nth)}"
        return f"{column} “{self.heading}”" if self.heading else column

    def cell(self, row: Row) -> str:
        cell = row.cells[self.nth] if self.nth < len(row.cells) else ""
        return "" if 0 < len(cell) <= _LONGEST_BLANK and fold(cell) in _BLANK else cell


TO_SKIP = "To skip a column, start its heading with #."
_BLANK = ("-", "—", "n/a")
_LONGEST_BLANK = max(map(len, _BLANK))
_REMARKS = (
    "player", "player name", "note", "notes", "comment", "comments", "remarks", "description", "points", "pts", "cost",
)  # fmt: skip
_ROLES = {
    **{" ".join(key): Role.NAME for key in NAME_COLUMNS},
    **dict.fromkeys(("side", "team", "faction"), Role.SIDE),
    **dict.fromkeys(("count", "qty", "quantity"), Role.COUNT),
    **dict.fromkeys(("stats", "stat line", "skills", "traits"), Role.LINE),
    **dict.fromkeys(_REMARKS, Role.REMARK),
    "hidden": Role.HIDDEN,
}
_ONLY_OF_A_CHARACTER = (Role.SIDE, Role.COUNT, Role.HIDDEN)
"""A weapon has none of these, so `weapon count` is a remark."""
_WEAPON = re.compile(
    r"(?:(?:main|primary|secondary|ranged|melee) )?weapons?(?:[ _#-]*(\d{1,3}))?(?![a-z\d])[ _:.-]*(.*)", re.IGNORECASE
)
_NUMBERED = re.compile(r"(\D+?)[ _#]*([1-9]\d?)")
_SKILL = re.compile(r"skill: *(.+)", re.IGNORECASE)
_SPELL = re.compile(r"spell: *(.+)", re.IGNORECASE)
_WITH_UNIT = re.compile(r"(.+?) ?[(\[](.+)[)\]]")


@contextmanager
def locating_refusals(row: Row, *columns: Column) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        where = ", ".join(filter(None, [f"Row {row.number}", listed(map(str, columns))]))
        raise Refusal(f"{where}: {refusal.reason}", *refusal.examples) from refusal


def read(header: Row, rows: Sequence[Row], system: AnySystem) -> list[Column]:
    """The columns that have any values in them. If some headings are unknown, one refusal names them all."""
    width = max(len(row.cells) for row in (header, *rows))
    headings = [" ".join(heading.split())[:200] for heading in header.cells] + [""] * (width - len(header.cells))
    columns: list[Column] = []
    unknown: dict[Column, Refusal] = {}
    for nth, (weapon, label) in enumerate(_weapon_numbers(headings, system)):
        column = Column(nth, headings[nth], Role.REMARK, weapon)
        if any(map(column.cell, rows)):
            try:
                role = _role(label, system.weapon_line if weapon else system.sheet_line)
            except Refusal as refusal:
                unknown[column] = refusal
            else:
                columns.append(column if weapon and role in _ONLY_OF_A_CHARACTER else column._replace(role=role))
    if first := next(iter(unknown.values()), None):
        with locating_refusals(header, *unknown):
            raise Refusal(f"{first.reason} {TO_SKIP}", *first.examples)
    _require_distinct(header, rows, columns)
    return columns


def ambiguity_notes(columns: Sequence[Column], system: AnySystem) -> Iterator[str]:
    """A note for each column that was read as a weapon's but could be the sheet's, such as a lone ST."""
    given = {None, *(column.role for column in columns if not column.weapon)}
    for column in columns:
        if column.weapon and _stat_named(column.heading, system.sheet_line) not in given:
            yield f"A weapon has {column}. If it is the character’s, put it before the weapons"


def _weapon_numbers(headings: Sequence[str], system: AnySystem) -> Iterator[tuple[int, str]]:
    """For each heading, the number of its weapon (0 for the sheet) and its label: `weapon 2 Acc` is 2 and `Acc`.

    A stat that both sheets and weapons have, such as ST, goes by the position of its column.
    """
    sheet, arms = system.sheet_line, system.weapon_line
    kinds = [(_stat_named(heading, sheet), _stat_named(heading, arms)) for heading in headings]
    naming = [nth for nth, heading in enumerate(headings) if name_key(heading) in NAME_COLUMNS]
    last_of_sheet = max([0, *naming, *(nth for nth, (ours, its) in enumerate(kinds) if ours and not its)])
    weapon, given = 0, set()
    for nth, (heading, (of_sheet, of_weapon)) in enumerate(zip(headings, kinds, strict=True)):
        if not of_sheet and (found := _WEAPON.fullmatch(heading)):  # Weapon Master is a trait.
            names_it = name_key(found[2]) in ((), ("name",))
            weapon = int(found[1] or 0) or (weapon + 1 if names_it else weapon or 1)
            yield weapon, "name" if names_it else found[2]
        elif (found := _NUMBERED.fullmatch(heading)) and _stat_named(found[1], arms):
            yield int(found[2]), found[1]
        elif " ".join(name_key(heading)) in _REMARKS:
            yield 0, heading
        elif of_weapon and weapon and (not of_sheet or nth > last_of_sheet or of_sheet in given):
            yield weapon, heading
        elif of_weapon and not of_sheet and kinds.count(kinds[nth]) == 1:
            yield 1, heading  # Ahead of its weapon's name. If it comes again, this one is a unit's own S.
        else:
            given.add(of_sheet)
            yield 0, heading


def _stat_named(heading: str, line: StatLine) -> Stat | None:
    """The stat that a heading names, if any. The heading may add a unit, as in `Range (yd)`, or a space: `Ro F`."""
    if heading.startswith("#"):
        return None
    named, found = stat_lines.by_name(line.stats), _WITH_UNIT.fullmatch(heading)
    if found and (stat := named.get(name_key(found[1]))) and re.fullmatch(stat.notation, f"1 {fold(found[2])}"):
        return stat
    return named.get(name_key(heading)) or named.get(("".join(name_key(heading)),))


def _role(heading: str, line: StatLine) -> Stat | Role:
    if not heading:
        raise Refusal("It has values but no heading. Give it one.")
    if heading.startswith("#"):
        return Role.REMARK
    if line.others and _SPELL.fullmatch(heading):
        return Role.SPELL
    if line.others and (skill := _SKILL.fullmatch(heading)):
        return line.other(roster.tidy(skill[1]))
    return (
        _stat_named(heading, line) or _ROLES.get(" ".join(name_key(heading))) or stat_lines.other_called(heading, line)
    )


def _require_distinct(header: Row, rows: Sequence[Row], columns: Sequence[Column]) -> None:
    """Two columns may hold one thing, so long as no row fills both."""
    alike: dict[object, list[Column]] = {}
    for column in (each for each in columns if each.role not in (Role.REMARK, Role.LINE, Role.SPELL)):
        role = column.role
        subject = role if isinstance(role, Role) else (role.field, name_key(role.key or ""), role.implied)
        alike.setdefault((column.weapon, subject), []).append(column)
    for same in (each for each in alike.values() if each[1:]):
        for row in rows:
            if len(filled := [column for column in same if column.cell(row)]) > 1:
                with locating_refusals(header, *filled):
                    raise Refusal(f"They say the same thing. Keep one. {TO_SKIP}")
