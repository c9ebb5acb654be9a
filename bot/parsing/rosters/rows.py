"""The characters in a roster's rows."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from bot.parsing import stat_lines
from bot.parsing.rosters import headings
from bot.parsing.rosters.headings import Column, Role, at
from rules.core import limits, roster, stats
from rules.core.imports import Arrival
from rules.core.refusal import Refusal
from rules.core.stats import FLAG, Change, Operation, Stat, StatLine, ValueT
from rules.core.system import AnySystem
from rules.core.text import fold, listed, name_key
from rules.core.values import Value
from storage.files.rosters import Row

_Cells: TypeAlias = dict[Column, str]

_YES, _NO = ("yes", "y", "x", "true", "1", "✓", "✔"), ("no", "n", "false", "0")
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?(?: points| pts)?:?")


def read(header: Row, rows: Sequence[Row], system: AnySystem) -> list[Arrival]:
    columns = headings.read(header, rows, system)
    unread = [str(column) for column in columns if column.role is Role.REMARK]
    arrivals: dict[tuple[str, ...], Arrival] = {}
    for row in rows:
        own, *weapons = _grouped(row, columns)
        if _is_no_character(row, header, own, weapons):
            unread += [f"row {row.number} “{cell[:40]}”" for cell in own.values()][:1]
            continue
        if own or not arrivals:
            arrival = _character(row, own, system)
            if name_key(arrival.name) in arrivals:
                raise Refusal(f"Row {row.number} has a second {arrival.name}. Rename it, or use a count column.")
        arrivals[name_key(arrival.name)] = arrival = _armed(row, arrival, weapons, system)
    if not arrivals:
        raise Refusal(f"That roster has a header in row {header.number}, and no characters with stats below it.")
    first, *others = arrivals.values()
    notes = [f"Not read: {listed(unread, most=100)}"] if unread else []
    return [replace(first, notes=[*notes, *headings.doubts(columns, system)]), *others]


def _grouped(row: Row, columns: Sequence[Column]) -> list[_Cells]:
    """The sheet's cells, and then each weapon's."""
    groups: dict[int, _Cells] = {0: {}}
    for column in columns:
        if column.role is not Role.REMARK and (cell := column.cell(row)):
            groups.setdefault(column.weapon, {})[column] = cell
    return [groups[weapon] for weapon in sorted(groups)]


def _is_no_character(row: Row, header: Row, own: _Cells, weapons: Sequence[_Cells]) -> bool:
    """A section's title, the header again, or a total."""
    words = [fold(cell) for cells in (own, *weapons) for cell in cells.values() if re.search(r"[^\d., +-]", cell)]
    is_a_title = not weapons and len(own) <= 1 and all(column.role is Role.NAME for column in own)
    return is_a_title or row.cells == header.cells or (len(words) == 1 and bool(_TOTAL.fullmatch(words[0])))


def _character(row: Row, cells: _Cells, system: AnySystem) -> Arrival:
    name = _name(row, cells, "It has no name. Give it one in the “name” column.")
    arrival = Arrival(name, _built(row, cells, system.sheet_line, system.sheet))
    for column, cell in cells.items():
        with at(row, column):
            if column.role is Role.SIDE:
                arrival = replace(arrival, side=roster.tidy(cell))
            elif column.role is Role.HIDDEN:
                arrival = replace(arrival, hidden=_is_on(cell))
            elif column.role is Role.COUNT:
                arrival = replace(arrival, count=_count(cell))
    return arrival


def _armed(row: Row, arrival: Arrival, groups: Sequence[_Cells], system: AnySystem) -> Arrival:
    weapons = list(arrival.sheet.weapons)
    for cells in groups:
        name = _name(row, cells, "A weapon has no name. Give it one in a “weapon” column.")
        weapons.append(_built(row, cells, system.weapon_line, system.weapon, name=name))
    with at(row):
        limits.WEAPONS.check(len(weapons))
        if len({name_key(weapon.name) for weapon in weapons}) < len(weapons):
            raise Refusal("Two of its weapons have the same name. Rename one.")
    return replace(arrival, sheet=arrival.sheet.replace(weapons=weapons))


def _name(row: Row, cells: _Cells, lacking: str) -> str:
    named = [column for column in cells if column.role is Role.NAME]
    with at(row, *named or list(cells)[:1]):
        if not named:
            raise Refusal(lacking)
        return roster.tidy(cells[named[0]])


def _is_on(cell: str) -> bool:
    if fold(cell) not in (*_YES, *_NO):
        raise Refusal(f"“{cell[:100]}” is neither yes nor no.")
    return fold(cell) in _YES


def _count(cell: str) -> int | None:
    found = re.fullmatch(r"([1-9][0-9]{0,5})(?:[.,]0+)?", cell)
    if not found:
        raise Refusal(f"“{cell[:100]}” is not a whole number above 0.")
    return int(found[1]) if int(found[1]) > 1 else None


def _built(row: Row, cells: _Cells, line: StatLine, model: type[ValueT], **facts: object) -> ValueT:
    changes = {}
    for column, cell in cells.items():
        with at(row, column):
            changes[column] = _changes(cell, column.role, line)
    every = [change for each in changes.values() for change in each]
    with at(row, *(column for column in cells if column.weapon and column.role is Role.NAME)):
        stats.require(line, model, every)
    try:
        return stats.build(model, every, **facts)
    except Refusal as refusal:
        # The column at fault is the one that would spoil a sound line in the same way.
        sound = stats.build(model, stat_lines.read(line.example, line), **facts)
        with at(row, *(column for column in cells if _complaint(sound, changes[column]) == refusal.reason)):
            raise


def _complaint(value: Value, changes: Sequence[Change]) -> str | None:
    try:
        stats.revise(value, changes)
    except Refusal as refusal:
        return refusal.reason
    return None


def _changes(cell: str, role: Stat | Role, line: StatLine) -> list[Change]:
    if isinstance(role, Role):
        return stat_lines.read(cell, line) if role is Role.LINE else []
    if role.notation == FLAG or (role.implied and not cell.isdigit() and fold(cell) in (*_YES, *_NO)):
        return [Change(role, Operation.SET, role.implied or "")] if _is_on(cell) else []
    try:
        return [stat_lines.read_value(cell, role, line)]
    except Refusal as refusal:
        with suppress(Refusal):
            pointed = re.sub(r"(?<=\d),(?=\d\d?(?!\d))", ".", cell)
            return [stat_lines.read_value(re.sub(r"\.00?$", "", pointed), role, line)]
        if role.field == line.others:
            raise Refusal(f"It is taken for a skill, and “{cell[:100]}” is no level. {headings.TO_SKIP}") from refusal
        raise
