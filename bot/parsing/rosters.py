"""A roster's rows as characters, and characters as its rows. Each cell is a value of a stat line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from bot.parsing import stat_lines
from rules.core import limits, roster, stats
from rules.core.characters import AnyCharacter
from rules.core.imports import Arrival
from rules.core.markers import HIDDEN
from rules.core.refusal import Refusal
from rules.core.stats import FLAG, Change, Operation, Stat, StatLine, ValueT
from rules.core.system import AnySystem
from rules.core.text import fold, listed, name_key
from rules.core.values import Value
from storage.files.rosters import NAME_COLUMNS, Row

_NAME, _SIDE, _COUNT, _HIDDEN, _LINE, _REMARK = "name", "side", "count", "hidden", "stats", "remark"
_ROLES = {
    **{" ".join(key): _NAME for key in NAME_COLUMNS},
    **dict.fromkeys(("side", "team", "faction"), _SIDE),
    **dict.fromkeys(("count", "qty", "quantity"), _COUNT),
    **dict.fromkeys(("stats", "stat line", "skills", "traits"), _LINE),
    **dict.fromkeys(
        ("player", "note", "notes", "comment", "comments", "description", "points", "pts", "cost"), _REMARK
    ),
    "hidden": _HIDDEN,
}
_YES, _NO, _BLANK = ("yes", "y", "x", "true", "1", "✓", "✔"), ("no", "n", "false", "0"), ("", "-", "—", "n/a")
_WEAPON = re.compile(r"weapon(?:[ _-]*(\d{1,3}))?(?![a-z\d])[ _:.-]*(.*)", re.IGNORECASE)
_SKILL = re.compile(r"skill: *(.+)", re.IGNORECASE)


class _Column(NamedTuple):
    title: str
    role: Stat | str
    weapon: int = 0
    """Which weapon it describes, or 0 for the sheet."""


def read(header: Row, rows: Sequence[Row], system: AnySystem) -> list[Arrival]:
    if not rows:
        raise Refusal(f"That roster has a header in row {header.number}, and no characters below it.")
    columns = _columns(header, rows, system)
    arrivals: dict[tuple[str, ...], Arrival] = {}
    for row in rows:
        cells = {column: cell for column, cell in zip(columns, row.cells, strict=False) if fold(cell) not in _BLANK}
        arrival = _arrival(row, cells, system)
        if arrivals.setdefault(name_key(arrival.name), arrival) is not arrival:
            raise Refusal(f"Row {row.number} has a second {arrival.name}. Rename it, or use a count column.")
    first, *others = arrivals.values()
    skipped = [column.title for column in columns if column.role == _REMARK and "“" in column.title]
    return [replace(first, notes=[f"Not read: {listed(skipped)}"] if skipped else []), *others]


@contextmanager
def _at(row: Row, column: _Column | None = None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        where = f"Row {row.number}, {column.title}" if column else f"Row {row.number}"
        raise Refusal(f"{where}: {refusal.reason}", *refusal.examples) from refusal


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _columns(header: Row, rows: Sequence[Row], system: AnySystem) -> list[_Column]:
    """A stat that both a sheet and a weapon have, such as ST, is the weapon's if it stands among a weapon's columns."""
    on_sheet, on_weapon = (
        {name_key(name) for stat in line.stats for name in stat.names}
        for line in (system.sheet_line, system.weapon_line)
    )
    used = {nth for row in rows for nth, cell in enumerate(row.cells) if cell}
    headings = [heading[:200] for heading, _ in zip_longest(header.cells, range(max(used) + 1), fillvalue="")]
    last_of_sheet = max((nth for nth, each in enumerate(headings) if name_key(each) in on_sheet - on_weapon), default=0)
    columns: list[_Column] = []
    seen: set[tuple[int, object]] = set()
    weapon = 0
    for nth, heading in enumerate(headings):
        title, key = f"column {_letters(nth)}" + f" “{heading}”" * bool(heading), name_key(heading)
        column = _Column(title, _ROLES.get(" ".join(key), _REMARK))
        with _at(header, column):
            if found := _WEAPON.fullmatch(heading):
                names_it = name_key(found[2]) in ((), ("name",))
                weapon = int(found[1] or 0) or (weapon + 1 if names_it else weapon or 1)
                column = _Column(title, _NAME if names_it else _role(found[2], system.weapon_line), weapon)
            elif key in on_weapon and (
                key not in on_sheet or (weapon and (nth > last_of_sheet or _identity(heading, system) in seen))
            ):
                column = _Column(title, _role(heading, system.weapon_line), weapon or 1)
            elif nth not in used:
                column = _Column(f"column {_letters(nth)}", _REMARK)
            elif not heading:
                raise Refusal("It has values but no heading. Give it one, or start its heading with # to skip it.")
            elif not heading.startswith("#") and (key in on_sheet or " ".join(key) not in _ROLES):
                column = _Column(title, _role(heading, system.sheet_line))
            if column.role not in (_REMARK, _LINE) and _subject(column) in seen:
                raise Refusal("An earlier column says the same thing. Keep one.")
        seen.add(_subject(column))
        columns.append(column)
    return columns


def _identity(heading: str, system: AnySystem) -> tuple[int, object]:
    return _subject(_Column("", stat_lines.stat_called(heading, system.sheet_line)))


def _subject(column: _Column) -> tuple[int, object]:
    role = column.role
    return column.weapon, role if isinstance(role, str) else (role.field, role.key and name_key(role.key), role.implied)


def _role(heading: str, line: StatLine) -> Stat | str:
    if _ROLES.get(" ".join(name_key(heading))) == _LINE:
        return _LINE
    if line.others and (skill := _SKILL.fullmatch(heading)):
        return line.other(roster.tidy(skill[1]))
    try:
        return stat_lines.stat_called(heading, line)
    except Refusal as refusal:
        raise Refusal(f"{refusal.reason} To skip a column, start its heading with #.", *refusal.examples) from refusal


def _arrival(row: Row, cells: dict[_Column, str], system: AnySystem) -> Arrival:
    groups: dict[int, dict[_Column, str]] = {0: {}}
    for column, cell in cells.items():
        groups.setdefault(column.weapon, {})[column] = cell
    own = groups.pop(0)
    name = _name(row, own, "It has no name. Each row is one character, with all its weapons")
    weapons = [
        _built(row, group, system.weapon_line, system.weapon, name=_name(row, group, "A weapon has no name"))
        for group in groups.values()
    ]
    with _at(row):
        limits.WEAPONS.check(len(weapons))
        if len({name_key(weapon.name) for weapon in weapons}) < len(weapons):
            raise Refusal("Two of its weapons have the same name. Rename one.")
    arrival = Arrival(name, _built(row, own, system.sheet_line, system.sheet, weapons=weapons))
    for column, cell in own.items():
        with _at(row, column):
            if column.role == _SIDE:
                arrival = replace(arrival, side=roster.tidy(cell))
            elif column.role == _HIDDEN:
                arrival = replace(arrival, hidden=_is_on(cell))
            elif column.role == _COUNT:
                arrival = replace(arrival, count=_count(cell))
    return arrival


def _name(row: Row, cells: dict[_Column, str], lacking: str) -> str:
    column = next((column for column in cells if column.role == _NAME), None)
    with _at(row, column):
        if column is None:
            raise Refusal(f"{lacking}. Give it one in the “name” or “weapon” column.")
        return roster.tidy(cells[column])


def _is_on(cell: str) -> bool:
    if fold(cell) not in (*_YES, *_NO):
        raise Refusal(f"“{cell[:100]}” is neither yes nor no.")
    return fold(cell) in _YES


def _count(cell: str) -> int | None:
    found = re.fullmatch(r"([1-9][0-9]{0,5})(?:[.,]0+)?", cell)
    if not found:
        raise Refusal(f"“{cell[:100]}” is not a whole number above 0.")
    return int(found[1]) if int(found[1]) > 1 else None


def _built(row: Row, cells: dict[_Column, str], line: StatLine, model: type[ValueT], **facts: object) -> ValueT:
    changes = {}
    for column, cell in cells.items():
        with _at(row, column):
            changes[column] = _changes(cell, column.role, line)

    def build(without: _Column | None = None) -> ValueT | Refusal:
        kept = [change for column, each in changes.items() if column != without for change in each]
        try:
            stats.require(line, model, kept)
            return stats.build(model, kept, **facts)
        except Refusal as refusal:
            return refusal

    built = build()
    if not isinstance(built, Refusal):
        return built
    # The column at fault is the one that this complaint goes away with. Any that is needed would bring another.
    blamed = [column for column in changes if str(build(column)) != built.reason]
    needed = {each for each in blamed if any(model.model_fields[c.stat.field].is_required() for c in changes[each])}
    named = [each for each in blamed if any(name_key(c.stat.name)[0] in name_key(built.reason) for c in changes[each])]
    with _at(row, next((each for each in (*named, *blamed) if each in named or each not in needed), None)):
        raise built


def _changes(cell: str, role: Stat | str, line: StatLine) -> list[Change]:
    if isinstance(role, str):
        return stat_lines.read(cell, line) if role == _LINE else []
    if role.notation == FLAG or (role.implied and not cell.isdigit() and fold(cell) in (*_YES, *_NO)):
        return [Change(role, Operation.SET, role.implied or "")] if _is_on(cell) else []
    try:
        return [stat_lines.read_value(cell, role, line)]
    except Refusal:
        with suppress(Refusal):
            pointed = re.sub(r"(?<=\d),(?=\d\d?(?!\d))", ".", cell)
            return [stat_lines.read_value(re.sub(r"\.00?$", "", pointed), role, line)]
        raise


def rows_of(characters: Iterable[AnyCharacter], system: AnySystem) -> list[list[str]]:
    """A header, and a row for each. Only what differs from a default has a column."""
    records = [
        {
            (0, "name"): each.name,
            (0, "side"): each.side or "",
            (0, "hidden"): "yes" * each.has(HIDDEN),
            **{(0, heading): cell for heading, cell in _cells(each.sheet, system.sheet_line)},
            **{
                (nth, f"weapon {nth} {heading}".strip()): cell
                for nth, weapon in enumerate(each.sheet.weapons, 1)
                for heading, cell in (("", weapon.name), *_cells(weapon, system.weapon_line))
            },
        }
        for each in characters
    ]
    columns = sorted(dict.fromkeys(column for record in records for column in record), key=lambda column: column[0])
    return [[heading for _, heading in columns], *([record.get(each, "") for each in columns] for record in records)]


def _cells(value: Value, line: StatLine) -> Iterator[tuple[str, str]]:
    stated = value.model_dump(mode="json", exclude_defaults=True)
    for stat in line.stats:
        held = stated.get(stat.field, {}).pop(stat.key, None) if stat.key else stated.pop(stat.field, None)
        if held is not None:
            yield stat.name, "yes" if held is True else f"{held:.15g}" if isinstance(held, float) else str(held)
    for name, level in stated.get(line.others or "", {}).items():
        yield f"skill: {name}", str(level)
