"""Loading a game in one query, and the statements that save a change to it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pydantic import TypeAdapter

from rules.core.game import AnyGame, AnyPatch
from rules.core.refusal import Refusal
from rules.core.system import AnySystem
from rules.core.values import Value
from rules.systems import BY_PRESET
from storage.database import Database, Statement


class Person(Value):
    seat: int
    """What the game calls them, so that their Discord id is kept in one place."""
    user_id: int | None
    is_gm: bool = False
    acting_as: int | None = None


@dataclass(frozen=True)
class StoredGame:
    id: int
    server_id: int
    channel_id: int
    game: AnyGame
    people: tuple[Person, ...] = ()
    entries: int = 0
    applied: bool = False
    """Whether the interaction that loaded it is already in the log."""

    @property
    def system(self) -> AnySystem:
        return BY_PRESET[self.game.preset]


_PEOPLE = TypeAdapter(tuple[Person, ...])

_LOAD = """
    SELECT games.*,
        (SELECT group_concat(data) FROM (SELECT data FROM characters WHERE game_id = games.id ORDER BY id))
            AS characters,
        (SELECT group_concat(data) FROM (SELECT data FROM prompts WHERE game_id = games.id ORDER BY id))
            AS prompts,
        (SELECT json_group_array(
            json_object('seat', seat, 'user_id', user_id, 'is_gm', is_gm, 'acting_as', acting_as)
        ) FROM people WHERE game_id = games.id) AS people,
        (SELECT max(entry) FROM log WHERE game_id = games.id) AS entries,
        EXISTS (SELECT 1 FROM log WHERE interaction_id = :interaction) AS applied
    FROM games WHERE channel_id = :channel
"""


async def load(database: Database, channel_id: int, interaction_id: int | None = None) -> StoredGame | None:
    rows = await database.read(_LOAD, {"channel": channel_id, "interaction": interaction_id})
    if not rows:
        return None
    row = rows[0]
    game = BY_PRESET[row["preset"]].game.model_validate_json(
        f'{{"preset": "{row["preset"]}", "settings": {row["settings"]}, "last_id": {row["last_id"]},'
        f' "characters": [{row["characters"] or ""}], "prompts": [{row["prompts"] or ""}]}}'
    )
    people = _PEOPLE.validate_json(row["people"])
    return StoredGame(row["id"], row["server_id"], channel_id, game, people, row["entries"], bool(row["applied"]))


def as_json(value: Value) -> str:
    return value.model_dump_json(exclude_defaults=True)


def saving(stored: StoredGame, game: AnyGame, people: Iterable[Person]) -> list[Statement]:
    """Writes only the rows that differ from those stored."""
    patch: AnyPatch = stored.system.patch.model_validate(stored.game.changes_to(game))
    _require_readable(patch)
    changed = not stored.entries or patch.settings or game.last_id != stored.game.last_id
    # Settings are written in full, so that a game keeps its values if a default changes.
    header = (
        stored.id,
        stored.server_id,
        stored.channel_id,
        game.preset,
        game.settings.model_dump_json(),
        game.last_id,
    )
    return [
        Statement(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET settings = excluded.settings, last_id = excluded.last_id",
            [header] if changed else [],
        ),
        Statement(
            "INSERT OR REPLACE INTO people VALUES (:game, :seat, :user_id, :is_gm, :acting_as)",
            [{"game": stored.id, **dict(person)} for person in people if person not in stored.people],
        ),
        *_rows("characters", stored.id, patch.characters),
        *_rows("prompts", stored.id, patch.prompts),
    ]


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
