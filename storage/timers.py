"""Timers are rows, which change in the same transaction as what they are for."""

import json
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
    CARRY_ON = "carry on"
    """For the orders and default answers that did not fit in the last change's budget."""


class Timer(NamedTuple):
    kind: TimerKind
    subject: int
    due: int
    deadline: int
    period: int | None = None

    @classmethod
    def waiting(cls, kind: TimerKind, subject: int, now: int, period: int) -> Self:
        return cls(kind, subject, now + int(period * REMIND_AT), now + period, period)


def save_timers(game_id: int, entry: int, old: Collection[Timer], new: Collection[Timer]) -> list[Statement]:
    kept = {*old} & {*new}
    return [
        Statement(
            "DELETE FROM timers WHERE game_id = ? AND kind = ? AND subject = ?",
            [(game_id, timer.kind.value, timer.subject) for timer in old if timer not in kept],
        ),
        Statement(
            "INSERT INTO timers VALUES (?, ?, ?, ?, ?, ?, ?)",
            [(game_id, timer.kind.value, *timer[1:], entry) for timer in new if timer not in kept],
        ),
    ]


# A game that is still owed a message waits: nobody runs out of time for a card that they have not seen.
DUE = """
    SELECT DISTINCT server_id, channel_id, kind FROM timers JOIN games ON games.id = game_id
    WHERE due <= ? AND NOT EXISTS (SELECT 1 FROM messages WHERE channel_id = games.channel_id AND message_id IS NULL)
        AND server_id NOT IN (SELECT server_id FROM departures)
"""


async def games_due(database: Database, now: int) -> list[tuple[int, int, set[TimerKind]]]:
    """The games with a timer due, each as its server, its channel, and the kinds of timer that are due."""
    due: dict[tuple[int, int], set[TimerKind]] = {}
    for server, channel, kind in await database.read(DUE, (now,)):
        due.setdefault((server, channel), set()).add(TimerKind(kind))
    return [(*game, kinds) for game, kinds in due.items()]


class Overdue(NamedTuple):
    game_id: int
    since: int
    gms: list[int]


async def overdue(database: Database, channel_id: int, kinds: Collection[TimerKind], now: int) -> Overdue | None:
    """The channel's game, if a timer of these kinds is due in it. This works even if the game cannot be loaded."""
    [(game_id, since, gms)] = await database.read(
        "SELECT id, min(due), (SELECT json_group_array(seat) FROM people WHERE game_id = games.id AND is_gm)"
        " FROM games JOIN timers ON game_id = id"
        " WHERE channel_id = ? AND due <= ? AND kind IN (SELECT value FROM json_each(?))",
        (channel_id, now, json.dumps(list(kinds))),
    )
    return Overdue(game_id, since, json.loads(gms)) if game_id else None


async def first_after(database: Database, moment: float) -> int | None:
    [(due,)] = await database.read("SELECT min(due) FROM timers WHERE due > ?", (moment,))
    return int(due) if due else None


_RESTART = f"UPDATE timers SET due = :now + cast(period * {REMIND_AT} AS INTEGER), deadline = :now + period"


async def restart_all_deadlines(database: Database, now: int) -> None:
    await database.write_unsynced(f"{_RESTART} WHERE period IS NOT NULL", {"now": now})


async def restart_deadlines_in_servers(database: Database, servers: Collection[int], now: int) -> None:
    theirs = "SELECT id FROM games WHERE server_id IN (SELECT value FROM json_each(:servers))"
    where = f"WHERE period IS NOT NULL AND game_id IN ({theirs})"
    await database.write_unsynced(f"{_RESTART} {where}", {"now": now, "servers": json.dumps(list(servers))})


async def restart_deadlines(database: Database, game_id: int, entry: int, now: int) -> None:
    """After a late message, restarts the deadlines that its entry set, and any that fell due while it waited."""
    where = "WHERE game_id = :game AND (entry = :entry OR due <= :now) AND period IS NOT NULL"
    await database.write_unsynced(f"{_RESTART} {where}", {"now": now, "game": game_id, "entry": entry})
