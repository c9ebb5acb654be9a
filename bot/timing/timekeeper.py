"""The tick of each minute, which runs the jobs of every game whose timers have fallen due."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Collection
from datetime import datetime
from functools import partial
from typing import NamedTuple

from bot.cards import notices
from bot.delivery.live_status import LiveStatus
from bot.delivery.outbox import Outbox
from bot.refereeing.referee import NoGame, Referee
from bot.refereeing.table import Caller, Table
from bot.timing import timed_jobs
from bot.timing.servers import OUTAGE_SECONDS, Servers
from rules.core.base.seconds import MINUTE
from storage import departures, messages, timers
from storage.database import Database
from storage.patches import as_json
from storage.timers import Timer, TimerKind

logger = logging.getLogger(__name__)

_HEARTBEAT_SECONDS = 5 * MINUTE
_WAIT_SECONDS = 20
"""A game that takes longer goes on by itself, so that a busy server never holds up the next tick."""
_MOST_PARTS = 5
"""Of a job that takes several changes, in one tick."""


class _Job(NamedTuple):
    do: Callable[[Table, list[Timer]], None]
    kinds: Collection[TimerKind]
    name: str
    ways_out: tuple[str, ...]
    """What its GM can type if it keeps failing."""


_WAITS = (TimerKind.TURN, TimerKind.PROMPT)
_PLAY_ON = ("/answer", "/turn next", "/gm undo", "/turn end")
_JOBS = (
    _Job(timed_jobs.run_out, (*_WAITS, TimerKind.RETURN, TimerKind.CARRY_ON), "deadline", _PLAY_ON),
    _Job(timed_jobs.remind, _WAITS, "reminder", _PLAY_ON),
    _Job(timed_jobs.post_summary, (TimerKind.SUMMARY,), "summary", ("/summary off", "/map remove")),
)


class Timekeeper:
    def __init__(
        self, database: Database, referee: Referee, outbox: Outbox, live_status: LiveStatus, servers: Servers
    ) -> None:
        self._live_status = live_status
        self._database, self._referee, self._outbox, self._servers = database, referee, outbox, servers
        self._heartbeat: int | None = None
        self.attending: dict[int, asyncio.Task[None]] = {}
        """By channel."""

    async def tick(self, at: datetime) -> None:
        now = int(at.timestamp())
        if self._heartbeat is None:
            self._heartbeat = int(await self._database.note("heartbeat") or 0)
        if now - self._heartbeat > OUTAGE_SECONDS:
            await timers.restart_all_deadlines(self._database, now)
        if now - self._heartbeat >= _HEARTBEAT_SECONDS:
            await self.beat(now)
        await self._servers.save()
        started = [
            self._start(Caller(at, server, channel), kinds)
            for server, channel, kinds in await timers.games_due(self._database, now)
            if channel not in self.attending
        ]
        if started:
            await asyncio.wait(started, timeout=_WAIT_SECONDS)
        await departures.delete_departed(self._database, self._servers.heard_until(now))
        if self._database.needs_scrub:
            await self._database.scrub()

    async def beat(self, now: int) -> None:
        """Notes how lately commands could reach the bot, so that its next run can tell an outage by the gap."""
        self._heartbeat = now
        await self._database.keep_note("heartbeat", str(self._servers.heard_until(now)))

    def _start(self, caller: Caller, due: set[TimerKind]) -> asyncio.Task[None]:
        task = self.attending[caller.channel_id] = asyncio.create_task(self._attend(caller, due))
        task.add_done_callback(lambda _: self.attending.pop(caller.channel_id))
        return task

    async def _attend(self, caller: Caller, due: set[TimerKind]) -> None:
        """A job that fails stops no other, in this game or any, and is tried again at the next tick."""
        has_failed = False
        for job in (job for job in _JOBS if not due.isdisjoint(job.kinds)):
            try:
                await self._run(caller, job)
            except NoGame:
                return
            except Exception as error:
                logger.exception("The %s in channel %d failed", job.name, caller.channel_id)
                if not (has_failed or _is_the_disks_fault(error)):
                    await self._tell_the_gm(caller, job)
                has_failed = True

    async def _run(self, caller: Caller, job: _Job) -> None:
        for _ in range(_MOST_PARTS):
            if not self._servers.keeps_time(caller.server_id):
                return
            change = await self._referee.change(caller, partial(_do, job))
            await self._outbox.settle(change)
            self._live_status.follow(caller.server_id, change)
            if not change.has_more:
                return

    async def _tell_the_gm(self, caller: Caller, job: _Job) -> None:
        """Once for each timer that is stuck, however often it is tried."""
        if not (stuck := await timers.overdue(self._database, caller.channel_id, job.kinds, caller.now)):
            return
        notice = notices.stuck(job.name, stuck.since, stuck.gms, job.ways_out)
        if not await messages.was_said(self._database, stuck.game_id, notice.content):
            await self._database.commit(
                [messages.enqueue(stuck.game_id, 0, caller.channel_id, [(as_json(notice), None)])]
            )
            await self._outbox.deliver(caller.channel_id)


def _is_the_disks_fault(error: Exception) -> bool:
    """A full or busy disk could not store a notice either."""
    return isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR


def _do(job: _Job, table: Table) -> None:
    job.do(table, [timer for timer in table.stored.timers if timer.kind in job.kinds and timer.due <= table.caller.now])
