"""Loading a game, and the statements that save a change to it."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter

from rules.core.base.refusal import Refusal
from rules.core.base.values import Value
from rules.core.engine.system import AnySystem
from rules.core.model.game import AnyGame
from rules.systems import system_of
from storage import patches
from storage.database import Database, Statement
from storage.patches import as_json
from storage.schedules import Schedule
from storage.timers import Timer, TimerKind


class Person(Value):
    seat: int
    """The person's number within the game, so that their Discord id is kept in one place."""
    user_id: int | None
    is_gm: bool = False
    acting_as: int | None = None
    secrets_from: int | None = None
    """The first log entry with a secret for them that they have not been shown."""


@dataclass(frozen=True)
class StoredGame:
    game: AnyGame
    id: int = 0
    server_id: int = 0
    channel_id: int = 0
    people: tuple[Person, ...] = ()
    entries: int = 0
    timers: tuple[Timer, ...] = ()
    links: tuple[int, ...] = ()
    schedule: Schedule | None = None
    summarised: int = 0
    applied: bool = False
    """Whether the interaction that this game was loaded for is already in the log."""

    @property
    def system(self) -> AnySystem:
        return system_of(self.game.preset)


_PEOPLE = TypeAdapter(tuple[Person, ...], config={"defer_build": True})

_LOAD = """
    SELECT found.*,
        (SELECT json_group_array(
            json_object('seat', seat, 'user_id', user_id, 'is_gm', is_gm, 'acting_as', acting_as,
                'secrets_from', secrets_from)
        ) FROM people WHERE game_id = found.id) AS people,
        (SELECT json_group_array(json_array(kind, subject, due, deadline, period)) FROM timers WHERE game_id = found.id)
            AS timers,
        (SELECT json_group_array(channel_id) FROM links WHERE game_id = found.id) AS links,
        EXISTS (SELECT 1 FROM log WHERE interaction_id = :interaction) AS applied
    FROM (
        SELECT *, (SELECT max(entry) FROM log WHERE game_id = games.id) AS entries FROM games WHERE id = coalesce(
            (SELECT id FROM games WHERE channel_id = :channel), (SELECT game_id FROM links WHERE channel_id = :channel),
            (SELECT id FROM games WHERE channel_id = :parent), (SELECT game_id FROM links WHERE channel_id = :parent)
        )
    ) AS found
"""


class CachedGame(NamedTuple):
    """A game as it stood at one log entry. Every change adds an entry, so the copy is good until the next one."""

    id: int
    entries: int
    game: AnyGame


def load(
    database: Database,
    channel_id: int,
    parent_id: int | None = None,
    interaction_id: int | None = None,
    known: CachedGame | None = None,
) -> StoredGame | None:
    """Loads the channel's own game, or else the game that the channel is linked to, or else its parent's."""
    with database.snapshot() as connection:
        return load_from(connection, channel_id, parent_id, interaction_id, known)


def load_from(
    connection: sqlite3.Connection,
    channel_id: int,
    parent_id: int | None = None,
    interaction_id: int | None = None,
    known: CachedGame | None = None,
) -> StoredGame | None:
    found = connection.execute(_LOAD, {"channel": channel_id, "parent": parent_id, "interaction": interaction_id})
    if not (rows := found.fetchall()):
        return None
    [row] = rows
    game = known.game if known and known[:2] == (row["id"], row["entries"]) else _game(connection, row)
    return StoredGame(
        id=row["id"],
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        game=game,
        people=_PEOPLE.validate_json(row["people"]),
        entries=row["entries"] or 0,
        timers=tuple(Timer(TimerKind(kind), *rest) for kind, *rest in json.loads(row["timers"])),
        links=tuple(json.loads(row["links"])),
        schedule=row["schedule"] and Schedule.model_validate_json(row["schedule"]),
        summarised=int(row["summarised"]),
        applied=bool(row["applied"]),
    )


def _game(connection: sqlite3.Connection, row: sqlite3.Row) -> AnyGame:
    system = system_of(row["preset"])
    bare = system.game.model_validate_json(
        f'{{"preset": "{row["preset"]}", "settings": {row["settings"]}, "fight": {row["fight"]},'
        f' "board": {row["board"]}, "last_id": {row["last_id"]}}}'
    )

    def each_in(table: str, model: type[Value]) -> list[Value]:
        rows = connection.execute(f"SELECT data FROM {table} WHERE game_id = ? ORDER BY id", (row["id"],))
        return [model.model_validate_json(data) for (data,) in rows]

    return bare.replace(characters=each_in("characters", system.character), prompts=each_in("prompts", system.prompt))


def reserve_game(game_id: int) -> Statement:
    """A game that is in no channel, to hold an import's log until `insert_game` puts it in one."""
    return Statement(
        "INSERT INTO games (id, server_id, channel_id, preset, settings, fight, last_id)"
        " VALUES (:id, 0, -:id, '', '{}', '{}', 0) ON CONFLICT DO NOTHING",
        [{"id": game_id}],
    )


def insert_game(stored: StoredGame) -> list[Statement]:
    game, schedule = stored.game, stored.schedule and as_json(stored.schedule)
    row = (*_state_columns(game), as_json(game.board), stored.server_id, stored.channel_id, game.preset, schedule)
    return [
        reserve_game(stored.id),
        Statement(
            "UPDATE games SET (settings, fight, last_id, board, server_id, channel_id, preset, schedule, summarised)"
            " = (?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ? AND channel_id < 0",
            [(*row, stored.summarised, stored.id)],
        ),
        _save_people(stored.id, stored.people),
        *_save_rows(stored, "characters", {each.id: each for each in game.characters}),
        *_save_rows(stored, "prompts", {each.id: each for each in game.prompts}),
    ]


def save_changes(stored: StoredGame, game: AnyGame, people: Iterable[Person]) -> list[Statement]:
    """Writes only the rows that differ from those stored."""
    patch = stored.game.changes_to(game)
    for field in ("settings", "fight", "board"):
        if value := getattr(patch, field):
            _checked_json(stored.system, field, None, value)
    changed = patch.settings or patch.fight or game.last_id != stored.game.last_id
    return [
        Statement(
            "UPDATE games SET settings = ?, fight = ?, last_id = ? WHERE id = ?",
            [(*_state_columns(game), stored.id)] if changed else [],
        ),
        Statement(
            "UPDATE games SET board = ? WHERE id = ?", [(as_json(patch.board), stored.id)] if patch.board else []
        ),
        _save_people(stored.id, (person for person in people if person not in stored.people)),
        *_save_rows(stored, "characters", patch.characters),
        *_save_rows(stored, "prompts", patch.prompts),
    ]


def _state_columns(game: AnyGame) -> tuple[object, ...]:
    """The `settings`, `fight` and `last_id` columns. Settings are written in full, in case a default changes."""
    return game.settings.model_dump_json(), as_json(game.fight), game.last_id


def _save_people(game_id: int, people: Iterable[Person]) -> Statement:
    return Statement(
        "INSERT OR REPLACE INTO people VALUES (:game, :seat, :user_id, :is_gm, :acting_as, :secrets_from)",
        [{"game": game_id, **dict(person)} for person in people],
    )


def _checked_json(system: AnySystem, field: str, number: int | None, value: Value) -> str:
    """A value's JSON, checked by reading it back. A row that did not load would lose the whole game, undo included."""
    try:
        patches.read_part(system, field, number, data := as_json(value))
    except Refusal as error:
        raise ValueError(f"This change would not load again: {error}") from error
    return data


def _save_rows(stored: StoredGame, table: str, rows: Mapping[int, Value | None]) -> list[Statement]:
    return [
        Statement(
            f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)",
            [
                (stored.id, number, _checked_json(stored.system, table, number, row))
                for number, row in rows.items()
                if row
            ],
        ),
        Statement(
            f"DELETE FROM {table} WHERE game_id = ? AND id = ?",
            [(stored.id, number) for number, row in rows.items() if row is None],
        ),
    ]


def insert_link(stored: StoredGame, channel_id: int) -> Statement:
    return Statement("INSERT INTO links VALUES (?, ?)", [(channel_id, stored.id)])


def delete_links(channel_ids: Iterable[int]) -> Statement:
    return Statement("DELETE FROM links WHERE channel_id = ?", [(channel_id,) for channel_id in channel_ids])


def save_schedule(stored: StoredGame, schedule: Schedule | None) -> Statement:
    return Statement("UPDATE games SET schedule = ? WHERE id = ?", [(schedule and as_json(schedule), stored.id)])


def mark_summarised(stored: StoredGame) -> Statement:
    return Statement("UPDATE games SET summarised = ? WHERE id = ?", [(stored.entries, stored.id)])
