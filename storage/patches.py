"""Stored values as JSON. A patch is written and read a character at a time, because pydantic keeps Python's lock
for the whole of each call, and every other server would wait for it."""

from collections.abc import Iterable, Mapping

from rules.core.base.values import Value
from rules.core.engine.system import AnySystem
from rules.core.model.game import AnyPatch, Changes

PARTS = """
    json_each(earlier) AS part
    LEFT JOIN json_each(CASE WHEN part.key IN ('characters', 'prompts') THEN part.value ELSE '{}' END) AS item
"""
"""Joined to the log, a row for each thing in an entry's patch."""
PART = "part.key, item.key, CASE WHEN item.key IS NULL THEN part.value ELSE item.value END"
"""Such a row's field, its id if it is a character or a prompt, and its JSON."""


def as_json(value: Value) -> str:
    return value.model_dump_json(exclude_defaults=True)


def written(changes: Changes) -> str:
    def rows(changed: Mapping[int, Value | None]) -> str:
        return _object((number, as_json(row) if row else "null") for number, row in changed.items())

    wholes = {"settings": changes.settings, "fight": changes.fight, "board": changes.board}
    tables = {"characters": changes.characters, "prompts": changes.prompts}
    return _object(
        [
            *((name, as_json(value)) for name, value in wholes.items() if value),
            *((name, rows(changed)) for name, changed in tables.items() if changed),
        ]
    )


def _object(members: Iterable[tuple[object, str]]) -> str:
    return "{" + ",".join(f'"{key}":{value}' for key, value in members) + "}"


def read_part(system: AnySystem, field: str, number: str | int | None, data: str | None) -> AnyPatch:
    """A patch of that one thing."""
    value = data or "null"
    return system.patch.model_validate_json(_object([(field, value if number is None else _object([(number, value)]))]))
