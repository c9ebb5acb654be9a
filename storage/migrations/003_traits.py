"""A GURPS sheet's traits were a field each. They become one table, of name to level."""

import sqlite3

from storage.stored_values import Json, Kind, visit

_TRAITS = {
    "combat_reflexes": "Combat Reflexes",
    "high_pain_threshold": "High Pain Threshold",
    "hard_to_kill": "Hard to Kill",
    "hard_to_subdue": "Hard to Subdue",
    "night_vision": "Night Vision",
}


def _gather_traits(preset: str, _: Kind, value: Json) -> None:
    if preset in ("gurps", "gurps-spread", "gurps-book"):
        sheet = value["sheet"]
        if traits := {name: level for field, name in _TRAITS.items() if (level := int(sheet.pop(field, 0)))}:
            sheet["traits"] = traits


def migrate(connection: sqlite3.Connection) -> None:
    visit(connection, [Kind.CHARACTER], _gather_traits)
