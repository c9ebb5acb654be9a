"""Timers are rows, which change in the same transaction as what they are for."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple, Self

from storage.database import Database, Statement

REMIND_AT = 0.75


class TimerKind(StrEnum):
    TURN = "turn"
    PROMPT = "prompt"
    RETURN = "return"
    SUMMARY = "summary"


class Timer(NamedTuple):
    kind: TimerKind
    subject: int
    due: int
    deadline: int
    period: int | None = None

    @classmethod
    def waiting(cls, kind: TimerKind, subject: int, now: int, period: int) -> Self:
        return cls(kind, subject, now + int(period * REMIND_AT), now + period, period)


def replacing(game_id: int, entry: int, old: Collection[Timer], new: Collection[Timer]) -> list[Statement]:
    return [
        Statement(
            "DELETE FROM timers WHERE game_id = ? AND kind = ? AND subject = ?",
            [(game_id, timer.kind.value, timer.subject) for timer in old if timer not in new],
        ),
        Statement(
            "INSERT INTO timers VALUES (?, ?, ?, ?, ?, ?, ?)",
            [(game_id, timer.kind.value, *timer[1:], entry) for timer in new if timer not in old],
        ),
    ]


# A game that is still owed a message waits: nobody runs out of time for a card that they have not seen.
DUE = """
    SELECT DISTINCT server_id, channel_id FROM timers JOIN games ON games.id = game_id
    WHERE due <= ? AND NOT EXISTS (SELECT 1 FROM messages WHERE channel_id = games.channel_id AND message_id IS NULL)
        AND server_id NOT IN (SELECT server_id FROM departures)
"""


async def games_due(database: Database, now: int) -> list[tuple[int, int]]:
    """Each as its server and channel."""
    return [(server, channel) for server, channel in await database.read(DUE, (now,))]


async def first_after(database: Database, moment: float) -> int | None:
    [(due,)] = await database.read("SELECT min(due) FROM timers WHERE due > ?", (moment,))
    return int(due) if due else None


_AFRESH = f"UPDATE timers SET due = :now + cast(period * {REMIND_AT} AS INTEGER), deadline = :now + period"


async def start_all_afresh(database: Database, now: int) -> None:
    await database.jot(f"{_AFRESH} WHERE period IS NOT NULL", {"now": now})


async def start_afresh(database: Database, game_id: int, entry: int, now: int) -> None:
    """When a message is delivered late: for the deadlines that it announces, and any that it held up."""
    where = "WHERE game_id = :game AND (entry = :entry OR due <= :now) AND period IS NOT NULL"
    await database.jot(f"{_AFRESH} {where}", {"now": now, "game": game_id, "entry": entry})
