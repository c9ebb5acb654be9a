"""The characters in a roster's rows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from bot.parsing.rosters import headings
from bot.parsing.rosters.cells import Builder, Cells, is_on, name_in
from bot.parsing.rosters.headings import Column, Role, locating_refusals
from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import fold, listed, name_key
from rules.core.commands import roster
from rules.core.commands.imports import Arrival
from rules.core.engine.system import AnySystem
from storage.files.rosters import Row

_TOTAL = re.compile(r"(?:grand |sub-?)?totals?(?: points| pts)?:?")


def read(header: Row, rows: Sequence[Row], system: AnySystem) -> list[Arrival]:
    columns = headings.read(header, rows, system)
    unread = [str(column) for column in columns if column.role is Role.REMARK]
    arrivals: dict[tuple[str, ...], Arrival] = {}
    builder = Builder(system)
    for row in rows:
        own, *weapons = _grouped(row, columns)
        if _is_no_character(row, header, own, weapons):
            if first_cell := next(iter(own.values()), None):
                unread.append(f"row {row.number} “{first_cell[:40]}”")
            continue
        if own or not arrivals:
            arrival = _character(row, own, builder)
            if name_key(arrival.name) in arrivals:
                raise Refusal(f"Row {row.number} has a second {arrival.name}. Rename it, or use a count column.")
        arrivals[name_key(arrival.name)] = arrival = _with_weapons(row, arrival, weapons, builder)
    if not arrivals:
        raise Refusal(f"That roster has a header in row {header.number}, and no characters with stats below it.")
    first, *others = arrivals.values()
    notes = [f"Not read: {listed(unread, most=100)}"] if unread else []
    return [replace(first, notes=[*notes, *headings.ambiguity_notes(columns, system)]), *others]


def _grouped(row: Row, columns: Sequence[Column]) -> list[Cells]:
    """The sheet's cells, and then each weapon's."""
    groups: dict[int, Cells] = {0: {}}
    for column in columns:
        if (cell := column.cell(row)) and column.role is not Role.REMARK:
            groups.setdefault(column.weapon, {})[column] = cell
    return [groups[weapon] for weapon in sorted(groups)]


def _is_no_character(row: Row, header: Row, own: Cells, weapons: Sequence[Cells]) -> bool:
    """Whether a row is a section's title, the header again, or a total."""
    worded = (cell for cells in (own, *weapons) for cell in cells.values() if re.search(r"[^\d., +-]", cell))
    words = [fold(cell[:100]) for cell in islice(worded, 2)]
    is_a_title = not weapons and len(own) <= 1 and all(column.role is Role.NAME for column in own)
    return is_a_title or row.cells == header.cells or (len(words) == 1 and bool(_TOTAL.fullmatch(words[0])))


def _character(row: Row, cells: Cells, builder: Builder) -> Arrival:
    name = name_in(row, cells, "It has no name. Give it one in the “name” column.")
    arrival = Arrival(name, builder.sheet(row, cells))
    for column, cell in cells.items():
        with locating_refusals(row, column):
            if column.role is Role.SIDE:
                arrival = replace(arrival, side=roster.tidy(cell))
            elif column.role is Role.HIDDEN:
                arrival = replace(arrival, hidden=is_on(cell))
            elif column.role is Role.SPELL:
                arrival = replace(arrival, sheet=builder.with_a_spell(arrival.sheet, column, cell))
            elif column.role is Role.COUNT:
                arrival = replace(arrival, count=_count(cell))
    return arrival


def _with_weapons(row: Row, arrival: Arrival, groups: Sequence[Cells], builder: Builder) -> Arrival:
    weapons = [*arrival.sheet.weapons, *(builder.weapon(row, cells) for cells in groups)]
    with locating_refusals(row):
        limits.WEAPONS.check(len(weapons))
        if len({name_key(weapon.name) for weapon in weapons}) < len(weapons):
            raise Refusal("Two of its weapons have the same name. Rename one.")
    return replace(arrival, sheet=arrival.sheet.replace(weapons=weapons))


def _count(cell: str) -> int | None:
    found = re.fullmatch(r"([1-9][0-9]{0,5})(?:[.,]0+)?", cell)
    if not found:
        raise Refusal(f"“{cell[:100]}” is not a whole number above 0.")
    return int(found[1]) if int(found[1]) > 1 else None
