"""Stored values, and the patches that undo a change, as JSON.

A patch is written and read one character's record at a time. pydantic keeps Python's lock for the whole of each call,
so one large call would make every other server wait.
"""

from collections.abc import Iterable, Mapping

from rules.core.base.values import Value
from rules.core.engine.system import AnySystem
from rules.core.model.game import AnyPatch, Changes

PARTS = """
    json_each(earlier) AS part
    LEFT JOIN json_each(CASE WHEN part.key IN ('characters', 'prompts') THEN part.value ELSE '{}' END) AS item
"""
"""SQL to join to `log`. It gives a row for each part of an entry's patch: the fight, one character, and so on."""
PART = "part.key, item.key, CASE WHEN item.key IS NULL THEN part.value ELSE item.value END"
"""SQL for the columns of a row of `PARTS`: the field, the id if it is a character or a prompt, and the JSON."""


def as_json(value: Value) -> str:
    return value.model_dump_json(exclude_defaults=True)


def patch_json(changes: Changes) -> str:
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
    """A patch that holds a single part, from the three columns of `PART`."""
    value = data or "null"
    return system.patch.model_validate_json(_object([(field, value if number is None else _object([(number, value)]))]))
