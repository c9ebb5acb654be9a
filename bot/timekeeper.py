"""Reminders, deadlines and summaries, as their timers fall due."""

import asyncio
import logging
from datetime import datetime

from bot.cards import summaries
from bot.outbox import Outbox
from bot.referee import Referee
from bot.sketching import sketch
from bot.table import Caller, Table
from rules.core import orders
from storage import erasure, games, log, timers
from storage.database import Database
from storage.timers import REMIND_AT, Timer, TimerKind

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5 * 60
OUTAGE_SECONDS = 15 * 60


class Timekeeper:
    def __init__(self, database: Database, referee: Referee, outbox: Outbox) -> None:
        self._database, self._referee, self._outbox = database, referee, outbox
        self._heartbeat: int | None = None

    async def tick(self, at: datetime) -> None:
        now = int(at.timestamp())
        if self._heartbeat is None:
            self._heartbeat = int(await self._database.note("heartbeat") or 0)
        if now - self._heartbeat > OUTAGE_SECONDS:
            await timers.start_all_afresh(self._database, now)
        if now - self._heartbeat >= HEARTBEAT_SECONDS:
            await self.beat(now)
        await erasure.delete_departed(self._database, now)
        due = await timers.games_due(self._database, now)
        await asyncio.gather(*(self._attend(Caller(at, server, channel)) for server, channel in due))

    async def beat(self, now: int) -> None:
        """Notes that the bot was running, so that an outage can be told by the gap."""
        self._heartbeat = now
        await self._database.keep_note("heartbeat", str(now))

    async def _attend(self, caller: Caller) -> None:
        """One game's failure stops no other, and is tried again at the next tick."""
        try:
            for job in (self._run_out, self._remind, self._summarise):
                async with self._referee.change(caller) as table:
                    await job(table, [timer for timer in table.stored.timers if timer.due <= caller.now])
                await self._outbox.settle(table)
        except Exception:
            logger.exception("The timers of channel %d failed", caller.channel_id)

    async def _run_out(self, table: Table, due: list[Timer]) -> None:
        play, over = table.play, [timer for timer in due if timer.due == timer.deadline]
        if back := [play[timer.subject] for timer in over if timer.kind is TimerKind.RETURN]:
            play.involve(*(character.id for character in back))
            table.undoable = False  # Undone, it would only fall due again.
            orders.come_back(play, back)
            return
        tickets, up = [timer.subject for timer in over if timer.kind is TimerKind.PROMPT], []
        for timer in (timer for timer in over if timer.kind is TimerKind.TURN):
            # A turn cannot be taken before a question is answered, so it runs on until that is due too.
            asked = [each.ask.ticket for each in play.waiting_on(timer.subject) if each.ask.ticket not in tickets]
            if later := max((table.timers[TimerKind.PROMPT, ticket].deadline for ticket in asked), default=None):
                table.timers[timer[:2]] = timer._replace(due=later, deadline=later)
            else:
                up.append(timer.subject)
        if tickets or up:
            orders.time_runs_out(play, tickets, up)

    async def _remind(self, table: Table, due: list[Timer]) -> None:
        reminded = []
        for timer in (timer for timer in due if timer.period and timer.due < timer.deadline):
            # However late the reminder is, it leaves the last quarter to act in.
            late = table.caller.now - timer.due > HEARTBEAT_SECONDS
            deadline = table.caller.now + int((timer.period or 0) * (1 - REMIND_AT)) if late else timer.deadline
            reminded.append(timer._replace(due=deadline, deadline=deadline))
        table.timers |= {timer[:2]: timer for timer in reminded}
        table.notices += summaries.reminder(table.play, reminded, table.seating)

    async def _summarise(self, table: Table, due: list[Timer]) -> None:
        if table.stored.schedule and any(timer.kind is TimerKind.SUMMARY for timer in due):
            schedule_summary(table, next(table.stored.schedule.after(table.caller.at), None))
            await summarise(table, self._database)


def schedule_summary(table: Table, at: datetime | None) -> None:
    table.timers.pop((TimerKind.SUMMARY, 0), None)
    if at:
        table.timers[TimerKind.SUMMARY, 0] = Timer(TimerKind.SUMMARY, 0, int(at.timestamp()), int(at.timestamp()))


async def summarise(table: Table, database: Database) -> None:
    """Posts what happened since the last summary, unless there is nothing new and nobody to wait for."""
    entries = await log.entries(database, table.stored, after=table.stored.summarised, most=summaries.MOST_READ)
    table.notices += summaries.summary(table.play, table.stored, entries, table.seating)
    if table.notices:
        table.picture = await sketch(table, database, for_everyone=True)
    table.statements.append(games.summarising(table.stored))
