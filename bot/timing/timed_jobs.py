"""What a game's timers do when they fall due: deadlines, reminders and summaries."""

from collections.abc import Iterator
from datetime import datetime

from bot.cards import summaries
from bot.cards.story import Story
from bot.refereeing.map_image import sketch
from bot.refereeing.table import Table
from rules.core.base.seconds import MINUTE
from rules.core.engine.hidden_parts import in_parts
from rules.core.model.markers import HIDDEN
from rules.core.turn_taking import absence, auto, orders
from storage import games, log
from storage.timers import REMIND_AT, Timer, TimerKind

_LATE_SECONDS = 5 * MINUTE


def run_out(table: Table, due: list[Timer]) -> None:
    play, over = table.play, [timer for timer in due if timer.due == timer.deadline]
    if back := [play[timer.subject] for timer in over if timer.kind is TimerKind.RETURN]:
        play.report.involve(*(character.id for character in back))
        table.output.undoable = False  # Undone, it would only fall due again.
        in_parts(play, back, lambda part: absence.come_back(play, part))
        return
    tickets, up = {timer.subject for timer in over if timer.kind is TimerKind.PROMPT}, []
    for timer in (timer for timer in over if timer.kind is TimerKind.TURN):
        # A turn cannot be taken before a question is answered, so it runs on until that is due too.
        asked = [each.ask.ticket for each in play.holding_up(timer.subject) if each.ask.ticket not in tickets]
        if later := max((table.output.timers[TimerKind.PROMPT, ticket].deadline for ticket in asked), default=None):
            table.output.timers[timer[:2]] = timer._replace(due=later, deadline=later)
        else:
            up.append(timer.subject)
    if tickets or up:
        orders.time_runs_out(play, tickets, up)
    elif play.fight.auto.rests and any(timer.kind is TimerKind.CARRY_ON for timer in over):
        auto.begin_the_round(play)
    elif any(timer.kind is TimerKind.CARRY_ON for timer in over):
        play.section.headline = "Orders and default answers carry on"  # Settling the change does them.
    else:
        table.output.is_logged = False


def remind(table: Table, due: list[Timer]) -> None:
    table.output.is_logged, reminded = False, []
    for timer in (timer for timer in due if timer.period and timer.due < timer.deadline):
        # However late the reminder is, it leaves the last quarter to act in.
        late = table.caller.now - timer.due > _LATE_SECONDS
        deadline = table.caller.now + int((timer.period or 0) * (1 - REMIND_AT)) if late else timer.deadline
        reminded.append(timer._replace(due=deadline, deadline=deadline))
    table.output.timers |= {timer[:2]: timer for timer in reminded}
    table.output.before_the_card += summaries.reminder(table.play, reminded, table.seating)


def post_summary(table: Table, due: list[Timer]) -> None:
    table.output.is_logged = False
    if table.stored.schedule and due:
        schedule_summary(table, next(table.stored.schedule.after(table.caller.at), None))
        summarise(table, pings=True)
        table.output.statements.append(games.mark_summarised(table.stored))


def schedule_summary(table: Table, at: datetime | None) -> None:
    table.output.timers.pop((TimerKind.SUMMARY, 0), None)
    if at:
        table.output.timers[TimerKind.SUMMARY, 0] = Timer(
            TimerKind.SUMMARY, 0, int(at.timestamp()), int(at.timestamp())
        )


def summarise(table: Table, *, pings: bool, with_last_round: bool = False) -> None:
    """Posts what happened since the last scheduled summary, unless there is nothing to tell and nobody to wait for."""
    play, stored = table.play, table.stored
    entries = _entries_to_tell(table, with_last_round=with_last_round and bool(play.fight.order))
    story = Story(stored, reversed(list(entries)), hidden=play.characters.bearing(HIDDEN))
    table.output.before_the_card += summaries.summary(
        play, story, summaries.waits(play, stored.timers, table.seating), pings=pings
    )
    if table.output.before_the_card:
        table.output.picture = sketch(table, for_everyone=True)


def _entries_to_tell(table: Table, *, with_last_round: bool) -> Iterator[log.Entry]:
    """Newest first. `with_last_round` reads on past the last summary, back to where the last full round began."""
    after, last_full_round = table.stored.summarised, max(1, table.play.fight.round - 1)
    for entry in log.events(table.database, table.stored, after=0 if with_last_round else after):
        yield entry
        # The entry that ends the round before also holds what that one began with.
        if entry.number <= after + 1 and entry.report.round < last_full_round and not entry.undone_by:
            return
