"""Migrations in Python, on the first release's database."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from storage import migrate
from storage.stored_values import Kind, visit

RELEASED = Path(__file__).parents[1] / "releases/1/games.db"
RENAMING = """
from storage.stored_values import Kind, visit


def rename(preset, kind, value):
    if preset == "gurps":
        value["level"] = value.pop("skill")


def migrate(connection):
    visit(connection, [Kind.WEAPON], rename)
"""


@pytest.fixture
def connection(tmp_path):
    migrate.migrate(path := Path(shutil.copy(RELEASED, tmp_path)))
    with closing(sqlite3.connect(path, isolation_level=None)) as opened:
        yield opened


def run(connection, folder, source):
    (file := folder / "099_trial.py").write_text(source)
    migrate.run(connection, [file])


def test_a_renamed_field_is_renamed_on_sheets_and_in_undo_patches(connection, tmp_path):
    before = "\n".join(connection.iterdump())
    run(connection, tmp_path, RENAMING)
    after = "\n".join(connection.iterdump())
    # The script gives the Pistol at skill 14 to four characters, and later changes keep earlier copies of them.
    assert (before.count('"skill":14') > 4, after.count('"skill":14')) == (True, 0)
    assert after.count('"level":14') == before.count('"skill":14')
    assert connection.execute("PRAGMA user_version").fetchone() == (99,)


def test_a_migration_that_fails_part_of_the_way_leaves_the_file_as_it_was(connection, tmp_path):
    before = [*connection.iterdump(), *connection.execute("PRAGMA user_version")]
    with pytest.raises(ZeroDivisionError):
        run(connection, tmp_path, f"{RENAMING}    1 / 0\n")
    assert [*connection.iterdump(), *connection.execute("PRAGMA user_version")] == before


def test_every_cell_that_holds_json_is_visited_and_only_a_changed_one_is_written(connection):
    kinds = set()
    visit(connection, set(Kind), lambda _, kind, __: kinds.add(kind))
    assert (kinds, connection.total_changes) == (set(Kind), 0)

    connection.execute("""INSERT INTO armoury SELECT id, 'Axe', '[{"name":"Axe"}]' FROM games""")
    visit(connection, set(Kind), lambda _, __, value: value.update(visited=1))
    tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    cells = [
        cell
        for table in tables
        if table != "notes"
        for row in connection.execute(f"SELECT * FROM {table}")
        for cell in row
    ]
    held = [cell for cell in cells if isinstance(cell, str) and cell.startswith(("{", "["))]
    # An undo patch that only removes things has no value in it.
    assert [cell for cell in held if "visited" not in cell and "null" not in cell] == []
    assert len(held) > 100
