"""Loading a game in one query, and the statements that save a change to it."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter

from rules.core.game import AnyGame, AnyPatch
from rules.core.refusal import Refusal
from rules.core.system import AnySystem
from rules.core.values import Value
from rules.systems import system_of
from storage.database import Database, Statement
from storage.schedules import Schedule
from storage.timers import Timer, TimerKind


class Person(Value):
    seat: int
    """What the game calls them, so that their Discord id is kept in one place."""
    user_id: int | None
    is_gm: bool = False
    acting_as: int | None = None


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
    """Whether the interaction that loaded it is already in the log."""

    @property
    def system(self) -> AnySystem:
        return system_of(self.game.preset)


_PEOPLE = TypeAdapter(tuple[Person, ...], config={"defer_build": True})

LOAD = """
    SELECT found.*, (id, entries) IS (:known, :known_entries) AS is_known,
        CASE WHEN (id, entries) IS NOT (:known, :known_entries) THEN
            (SELECT group_concat(data) FROM (SELECT data FROM characters WHERE game_id = found.id ORDER BY id))
        END AS characters,
        (SELECT group_concat(data) FROM (SELECT data FROM prompts WHERE game_id = found.id ORDER BY id))
            AS prompts,
        (SELECT json_group_array(
            json_object('seat', seat, 'user_id', user_id, 'is_gm', is_gm, 'acting_as', acting_as)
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


class Known(NamedTuple):
    """A game as of an entry. Every change to a game adds one, so until then it need not be read again."""

    id: int
    entries: int
    game: AnyGame


def finding(
    channel_id: int, parent_id: int | None = None, interaction_id: int | None = None, known: Known | None = None
) -> dict[str, int | None]:
    """The parameters of LOAD."""
    as_of = {"known": known.id if known else None, "known_entries": known.entries if known else None}
    return {"channel": channel_id, "parent": parent_id, "interaction": interaction_id, **as_of}


async def load(
    database: Database,
    channel_id: int,
    parent_id: int | None = None,
    interaction_id: int | None = None,
    known: Known | None = None,
) -> StoredGame | None:
    """The channel's own game, or the one that it is linked to, or else its parent's."""
    rows = await database.read(LOAD, finding(channel_id, parent_id, interaction_id, known))
    return from_row(rows[0], known.game if known and rows[0]["is_known"] else None) if rows else None


def from_row(row: sqlite3.Row, known: AnyGame | None = None) -> StoredGame:
    game = known or system_of(row["preset"]).game.model_validate_json(
        f'{{"preset": "{row["preset"]}", "settings": {row["settings"]}, "fight": {row["fight"]},'
        f' "board": {row["board"]}, "last_id": {row["last_id"]},'
        f' "characters": [{row["characters"] or ""}], "prompts": [{row["prompts"] or ""}]}}'
    )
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


def as_json(value: Value) -> str:
    return value.model_dump_json(exclude_defaults=True)


def founding(stored: StoredGame) -> list[Statement]:
    game, schedule = stored.game, stored.schedule and as_json(stored.schedule)
    place = stored.id, stored.server_id, stored.channel_id
    row = (*_state(game), as_json(game.board), *place, game.preset, schedule, stored.summarised)
    return [
        Statement(
            "INSERT INTO games"
            " (settings, fight, last_id, board, id, server_id, channel_id, preset, schedule, summarised)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [row],
        ),
        _seating(stored.id, stored.people),
        *_rows("characters", stored.id, {each.id: each for each in game.characters}),
        *_rows("prompts", stored.id, {each.id: each for each in game.prompts}),
    ]


def saving(stored: StoredGame, game: AnyGame, people: Iterable[Person]) -> list[Statement]:
    """Writes only the rows that differ from those stored."""
    patch: AnyPatch = stored.system.patch.model_validate(stored.game.changes_to(game))
    _require_readable(patch)
    changed = patch.settings or patch.fight or game.last_id != stored.game.last_id
    return [
        Statement(
            "UPDATE games SET settings = ?, fight = ?, last_id = ? WHERE id = ?",
            [(*_state(game), stored.id)] if changed else [],
        ),
        Statement(
            "UPDATE games SET board = ? WHERE id = ?", [(as_json(patch.board), stored.id)] if patch.board else []
        ),
        _seating(stored.id, (person for person in people if person not in stored.people)),
        *_rows("characters", stored.id, patch.characters),
        *_rows("prompts", stored.id, patch.prompts),
    ]


def _state(game: AnyGame) -> tuple[object, ...]:
    """Settings are written in full, so that a game keeps its values if a default changes."""
    return game.settings.model_dump_json(), as_json(game.fight), game.last_id


def _seating(game_id: int, people: Iterable[Person]) -> Statement:
    return Statement(
        "INSERT OR REPLACE INTO people VALUES (:game, :seat, :user_id, :is_gm, :acting_as)",
        [{"game": game_id, **dict(person)} for person in people],
    )


def _require_readable(patch: AnyPatch) -> None:
    """A row that could not be loaded again would take its whole game with it, undo included."""
    try:
        type(patch).model_validate_json(as_json(patch))
    except Refusal as error:
        raise ValueError(f"This change would not load again: {error}") from error


def _rows(table: str, game_id: int, rows: Mapping[int, Value | None]) -> list[Statement]:
    return [
        Statement(
            f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)",
            [(game_id, number, as_json(row)) for number, row in rows.items() if row],
        ),
        Statement(
            f"DELETE FROM {table} WHERE game_id = ? AND id = ?",
            [(game_id, number) for number, row in rows.items() if row is None],
        ),
    ]


def deleting(stored: StoredGame) -> Statement:
    return Statement("DELETE FROM games WHERE id = ?", [(stored.id,)])


def linking(stored: StoredGame, channel_id: int) -> Statement:
    return Statement("INSERT INTO links VALUES (?, ?)", [(channel_id, stored.id)])


def unlinking(channel_ids: Iterable[int]) -> Statement:
    return Statement("DELETE FROM links WHERE channel_id = ?", [(channel_id,) for channel_id in channel_ids])


def scheduling(stored: StoredGame, schedule: Schedule | None) -> Statement:
    return Statement("UPDATE games SET schedule = ? WHERE id = ?", [(schedule and as_json(schedule), stored.id)])


def summarising(stored: StoredGame) -> Statement:
    return Statement("UPDATE games SET summarised = ? WHERE id = ?", [(stored.entries, stored.id)])
