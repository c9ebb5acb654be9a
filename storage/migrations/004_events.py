"""A report's sentences for summaries become events, which keep their text, and its fields get plainer names.
A standing answer is kept under the name of its kind, so that a character can have several.
Each person has a note of the first entry with a secret that they have not been shown.

Reports are changed in SQL, because one can be many megabytes, and parsing that in Python would stop every thread.
"""

import sqlite3

from storage.stored_values import Json, Kind, visit

# A quotation mark within a JSON string is always escaped, so these can match only keys.
_RENAMED = {
    '"standings":': '"status_lines":',
    '"cover":': '"public_notice":',
    '"discreet":': '"gm_only_working":',
    '"veiled":[': '"numbers_hidden":[',
    '"veiled":"': '"redacted":"',
}
_ROUND = "'round', ifnull(json_extract(report, '$.round'), 0)"
_AUDIENCE = """json(CASE WHEN NOT ifnull(json_extract(report, '$.secret'), 0) THEN 'null'
    WHEN seat IS NULL THEN '[]' ELSE json_array(seat) END)"""
_IS_ALONE = "json(CASE WHEN json_array_length(report, '$.story') = 1 THEN 'true' ELSE 'false' END)"
_AS_EVENTS = f"""
    UPDATE log SET report = json_set(json_remove(report, '$.story', '$.sequel'), '$.events', json((
        SELECT json_group_array(json(event)) FROM (
            SELECT json_object('text', value, {_ROUND}, 'audience', {_AUDIENCE}, 'is_the_card', {_IS_ALONE}) AS event
            FROM json_each(report, '$.story')
            UNION ALL
            SELECT json_object('text', value, {_ROUND}, 'followed', json('true')) FROM json_each(report, '$.sequel')
        )
    )))
    WHERE json_type(report, '$.story') IS NOT NULL OR json_type(report, '$.sequel') IS NOT NULL
"""


def _name_the_kind(preset: str, _: Kind, character: Json) -> None:
    orders = character.get("orders", {})
    if labels := orders.pop("defence", None):
        orders["answers"] = {"Overwatch" if preset == "flying-lead" else "Defence": labels}


def migrate(connection: sqlite3.Connection) -> None:
    connection.execute("ALTER TABLE people ADD COLUMN secrets_from INTEGER")
    visit(connection, [Kind.CHARACTER], _name_the_kind)
    renamed = "json(report)"
    for old, new in _RENAMED.items():
        renamed = f"replace({renamed}, '{old}', '{new}')"
    connection.execute(f"UPDATE log SET report = {renamed}")
    connection.execute(_AS_EVENTS)
