"""Messages that are owed to a channel, and where those that were sent can be found."""

import json
from collections.abc import Collection, Iterable
from typing import NamedTuple
from zlib import crc32

from storage.database import Database, Statement

NO_ID = 0
"""In place of a message id, where Discord gave none or will never take the message."""


class Owed(NamedTuple):
    id: int
    game_id: int
    entry: int
    body: str
    user_ids: dict[int, int | None]
    """The Discord id of each person in the game, by seat."""

    @property
    def nonce(self) -> str:
        """A key for this message, by which Discord drops a repeat of it.

        The row's id alone would not do, since ids come round again in another database or after a restore.
        """
        return f"{self.id}-{crc32(f'{self.game_id}{self.body}'.encode()):x}"


class Sent(NamedTuple):
    channel_id: int
    message_id: int
    body: str
    ticket: int | None


_USER_IDS = "(SELECT json_group_object(seat, user_id) FROM people WHERE people.game_id = messages.game_id)"


def enqueue(game_id: int, entry: int, channel_id: int, bodies: Iterable[tuple[str, int | None]]) -> Statement:
    """The statement that queues messages. Each body comes with the ticket of the prompt that it asks, if any."""
    return Statement(
        "INSERT INTO messages (game_id, entry, channel_id, body, ticket) VALUES (?, ?, ?, ?, ?)",
        [(game_id, entry, channel_id, body, ticket) for body, ticket in bodies],
    )


async def was_said(database: Database, game_id: int, content: str) -> bool:
    """Whether a message with this content, and with no log entry, has already been queued for the game."""
    sql = "SELECT 1 FROM messages WHERE game_id = ? AND entry = 0 AND json_extract(body, '$.content') = ?"
    return bool(await database.read(sql, (game_id, content)))


async def owed(database: Database, channel_id: int) -> list[Owed]:
    rows = await database.read(
        f"SELECT id, game_id, entry, body, {_USER_IDS} FROM messages"
        " WHERE channel_id = ? AND message_id IS NULL ORDER BY id",
        (channel_id,),
    )
    return [
        Owed(number, game_id, entry, body, {int(seat): user for seat, user in json.loads(users).items()})
        for number, game_id, entry, body, users in rows
    ]


async def channels_owed(database: Database) -> list[int]:
    return [row[0] for row in await database.read("SELECT DISTINCT channel_id FROM messages WHERE message_id IS NULL")]


async def mark_sent(database: Database, owed_id: int, message_id: int) -> None:
    """Records that a message was sent. It does not wait for the disk, since losing this only repeats the message."""
    await database.write_unsynced(
        "UPDATE messages SET message_id = ?, body = json_remove(body, '$.file') WHERE id = ?", (message_id, owed_id)
    )


async def with_tickets(database: Database, game_id: int, tickets: Collection[int]) -> list[Sent]:
    """The sent messages that carry these prompts' buttons."""
    rows = await database.read(
        "SELECT channel_id, message_id, body, ticket FROM messages"
        " WHERE game_id = ? AND ticket IN (SELECT value FROM json_each(?)) AND message_id > 0",
        (game_id, json.dumps(list(tickets))),
    )
    return [Sent(*row) for row in rows]


async def latest(database: Database, game_id: int, count: int) -> list[Sent]:
    rows = await database.read(
        "SELECT channel_id, message_id, body, ticket FROM messages"
        " WHERE game_id = ? AND message_id > 0 ORDER BY id DESC LIMIT ?",
        (game_id, count),
    )
    return [Sent(*row) for row in rows]
