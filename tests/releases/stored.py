"""The models that are stored, their schema as lines of text, and which of their fields a database holds.

`python -m tests.releases.stored DATABASE…` lists the fields that none of those databases holds.
"""

import json
import shutil
import sqlite3
import sys
import typing
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from bot.cards.messages import Message
from rules.core.grid.board import Board
from rules.core.model.fight import Fight
from rules.core.model.report import Report
from rules.systems import PRESETS, system_of
from storage.migrate import migrate
from storage.schedules import Schedule
from storage.stored_values import Kind, visit

_OF_ANY_SYSTEM = {
    Kind.FIGHT: Fight,
    Kind.BOARD: Board,
    Kind.SCHEDULE: Schedule,
    Kind.REPORT: Report,
    Kind.MESSAGE: Message,
}
_NOT_OF_THE_SHAPE = (
    "title",
    "description",
    "$defs",
    "$ref",
    "properties",
    "required",
    "anyOf",
    "items",
    "additionalProperties",
)


class _Schema(GenerateJsonSchema):
    def handle_invalid_for_json_schema(self, *_):
        """Such as `30+1(3)`. The stored databases show that these are still read."""
        return {"type": "notation"}


def _of_its_system(preset):
    system = system_of(preset)
    return {
        Kind.SETTINGS: type(system.presets[preset]),
        Kind.CHARACTER: system.character,
        Kind.WEAPON: system.weapon,
        Kind.PROMPT: system.prompt,
    }


def models():
    """By a name that no move or renaming of code changes: a system goes by its first preset."""
    first_presets = {system_of(preset): preset for preset in reversed(PRESETS)}.values()
    of_systems = {
        f"{preset} {kind}": model
        for preset in sorted(first_presets)
        for kind, model in _of_its_system(preset).items()
        if kind is not Kind.PROMPT or system_of(preset).answer
    }
    stages = {
        f"{preset} stage {kind}": stage for preset in first_presets for kind, stage in system_of(preset).stages.items()
    }
    return {**_OF_ANY_SYSTEM, **of_systems, **stages}


def schema():
    """A line for each field, with its type, bounds and default. A sheet's weapons have lines of their own."""
    facts = defaultdict(set)
    for name, model in models().items():
        whole = model.model_json_schema(mode="serialization", schema_generator=_Schema)
        for path, fact in _described(str(name), whole, whole.get("$defs", {}), within=()):
            facts[path].add(fact)
    return "".join(f"{path}: {', '.join(sorted(facts[path]))}\n" for path in sorted(facts) if ".weapons[]" not in path)


def _described(path, node, definitions, within):
    if name := node.get("$ref", "").rpartition("/")[2]:
        if name in within:
            yield path, "like what holds it"
            return
        node, within = definitions[name] | node, (*within, name)
    for key, value in node.items():
        if key not in _NOT_OF_THE_SHAPE:
            yield path, value if key == "type" else f"{key} {json.dumps(value, sort_keys=True, ensure_ascii=False)}"
    for field, inner in node.get("properties", {}).items():
        yield from _described(f"{path}.{field}", inner, definitions, within)
    yield from ((f"{path}.{field}", "required") for field in node.get("required", ()))
    for inner in node.get("anyOf", ()):
        yield from _described(path, inner, definitions, within)
    for inner in (node.get("items"), node.get("additionalProperties")):
        if isinstance(inner, dict):
            yield from _described(f"{path}[]", inner, definitions, within)


def values_in(database):
    """Each value of a copy of it, brought up to date and read as its model."""
    values = []

    def read(preset, kind, value):
        values.append((_OF_ANY_SYSTEM | _of_its_system(preset))[kind].model_validate_json(json.dumps(value)))
        for deed in values[-1].unfinished if kind is Kind.FIGHT else ():
            values.extend(map(system_of(preset).read_stage, deed.stages))

    with TemporaryDirectory() as folder:
        migrate(copy := Path(shutil.copy(database, folder)))
        with closing(sqlite3.connect(copy)) as connection:
            visit(connection, set(Kind), read)
    return values


def _name(model, field):
    """As the class that declares it, so that a field which every system inherits need be held by only one."""
    owner = next(each for each in model.__mro__ if field in vars(each).get("__annotations__", {}))
    return f"{owner.__module__}.{owner.__name__}.{field}"


def _declared(annotation, seen):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        if annotation not in seen:
            seen.add(annotation)
            for field, info in annotation.model_fields.items():
                yield _name(annotation, field)
                yield from _declared(info.annotation, seen)
    else:
        for inner in typing.get_args(annotation):
            yield from _declared(inner, seen)


def _held(value):
    if isinstance(value, BaseModel):
        for field in value.model_fields_set:
            yield _name(type(value), field)
            yield from _held(getattr(value, field))
    elif isinstance(value, dict | tuple | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _held(inner)


def fields_not_held_by(databases):
    declared = {field for model in models().values() for field in _declared(model, set())}
    return sorted(declared.difference(*(_held(values_in(database)) for database in databases)))


if __name__ == "__main__":
    print("\n".join(fields_not_held_by(sys.argv[1:])))
