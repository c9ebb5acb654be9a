"""Turning what was done at a table into all that must be written and shown."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from bot.cards import maps
from bot.cards.messages import Message, paged
from bot.cards.questions import summonses
from bot.cards.reports import card
from bot.refereeing import secret_cards
from bot.refereeing.table import Table
from rules.core.base.seconds import MINUTE
from rules.core.engine import reporting
from rules.core.engine.play import AnyPlay
from rules.core.model.game import AnyGame
from rules.core.model.report import Report
from rules.core.model.secrets import ANYONE, seen_by
from rules.core.turn_taking import rounds
from storage import games, log, messages, timers, undo
from storage.database import Statement
from storage.games import CachedGame
from storage.patches import as_json
from storage.timers import Timer, TimerKind


class Change(NamedTuple):
    """What is left to do once a change is stored."""

    game_id: int
    entry: int
    channel_id: int
    """Where it was asked for."""
    owed: Sequence[int]
    """The channels that have messages coming."""
    private: Sequence[Message]
    """A secret's card, for whoever asked."""
    closed: Collection[int]
    """The tickets of the questions that it closed."""
    has_more: bool
    """Some orders or default answers did not fit in its budget."""
    home: int
    """The game's own channel."""
    changes_a_fight: bool
    starts_or_ends_a_fight: bool


class Prepared(NamedTuple):
    statements: list[Statement]
    """Empty if nothing changed."""
    known: CachedGame
    change: Change


def prepare(table: Table, insert_game: Sequence[Statement]) -> Prepared:
    stored, output = table.stored, table.output
    known, statements, report = CachedGame(stored.id, stored.entries, stored.game), [*output.statements], None
    if output.is_logged:
        if not output.undoable:
            table.play.budget.use_up()  # Postponed orders must not be carried out where no undo could reach them.
        rounds.settle(table.play)
        known, report = CachedGame(stored.id, table.entry, table.play.game()), reporting.report(table.play)
        statements += _log_entry(table, known.game, report)
    owed, private = _for_the_channels(table, report), _for_the_asker(table, report)
    statements += timers.save_timers(stored.id, table.entry, stored.timers, _timers(table))
    for channel, cards in owed.items():
        bodies = [(as_json(message), message.ticket) for message in cards]
        statements.append(messages.enqueue(stored.id, table.entry if report else 0, channel, bodies))
    if statements := [statement for statement in statements if statement.rows]:
        statements = [*insert_game, *games.save_changes(stored, known.game, table.people.values()), *statements]
    channels = [channel for channel, cards in owed.items() if cards]
    return Prepared(statements, known, _change(table, channels, private, is_stored=bool(statements)))


def _log_entry(table: Table, game: AnyGame, report: Report) -> Iterator[Statement]:
    caller, output = table.caller, table.output
    entry = log.Entry(table.entry, caller.at, table.play.asker.seat, report)
    can_be_undone = output.undoable and not (output.gives_orders and _nothing_came_of_the_orders(table.play))
    yield log.insert_entry(table.stored, entry, caller.interaction_id, game if can_be_undone else None)
    if output.undoing:
        yield undo.mark_undone(table.stored, output.undoing, entry.number)


def _nothing_came_of_the_orders(play: AnyPlay) -> bool:
    """An undo passes over such orders, if a player gave them to characters of their own."""
    if play.report.events or play.fight != play.before.fight:
        return False
    return all(play[each].player == play.asker.seat for each in play.section.involved)


def _for_the_channels(table: Table, report: Report | None) -> dict[int, list[Message]]:
    output, here = table.output, [*table.output.before_the_card]
    owed = {table.caller.channel_id: here}
    if report and output.has_a_card:
        for channel, cards in _public_cards(table, report):
            owed.setdefault(channel, []).extend(cards)
    if output.picture and here:
        here[-1] = here[-1].replace(file=output.picture)
        here += paged(legend) if (legend := maps.legend(table.play, for_everyone=True)) else []
    here += output.after_the_card
    return owed


def _for_the_asker(table: Table, report: Report | None) -> list[Message]:
    if report is None:
        return []
    private = [*secret_cards.for_the_asker(table, report), *table.output.asides]
    secret_cards.keep_for_the_others(table, report)
    return private


def _change(table: Table, channels: Sequence[int], private: Sequence[Message], *, is_stored: bool) -> Change:
    stored, play = table.stored, table.play
    is_in_a_fight = play.fight.order is not None
    return Change(
        game_id=stored.id,
        entry=table.entry,
        channel_id=table.caller.channel_id,
        owed=channels,
        private=private,
        closed={each.ask.ticket for each in stored.game.prompts} - {each.ask.ticket for each in play.prompts.values()},
        has_more=play.postponed,
        home=stored.channel_id,
        changes_a_fight=is_in_a_fight and is_stored,
        starts_or_ends_a_fight=is_in_a_fight != (stored.game.fight.order is not None),
    )


def _public_cards(table: Table, full: Report) -> Iterator[tuple[int, list[Message]]]:
    """Questions and calls from a linked channel, or its threads, go to the game's own, which all who play can see."""
    here, home, report = table.caller.channel_id, table.stored.channel_id, seen_by(full, ANYONE)
    is_linked = here != home and (here in table.stored.links or table.caller.parent_id in table.stored.links)
    if report and is_linked:
        yield here, card(report.replace(asks=(), call=None), table.posting)
        yield home, summonses(report, table.posting)
    elif report:
        yield here, card(report, table.posting)


def _timers(table: Table) -> list[Timer]:
    """Those that the game now calls for. One that is running already runs on."""
    play, now, running = table.play, table.caller.now, dict(table.output.timers)
    for character in reporting.newly_up(play):
        running.pop((TimerKind.TURN, character), None)
    waits = [(TimerKind.PROMPT, each.ask.ticket) for each in play.prompts.values() if play.has_a_deadline(each)]
    waits += [(TimerKind.TURN, character) for character in play.fight.awaited if play.fight.keeps_time]
    returns = [
        (each.id, int(each.absence.until.timestamp())) for each in play.characters.values() if each.absence.until
    ]
    # A reminder or a summary settles nothing, and so cannot tell whether anything is still postponed.
    kept = (TimerKind.SUMMARY,) if table.output.is_logged else (TimerKind.SUMMARY, TimerKind.CARRY_ON)
    return [
        *(running.get(wait) or Timer.waiting(*wait, now, play.fight.period) for wait in waits),
        *(Timer(TimerKind.RETURN, character, at, at) for character, at in returns),
        *_carrying_on(play, now),
        *(timer for timer in table.output.timers.values() if timer.kind in kept),
    ]


def _carrying_on(play: AnyPlay, now: int) -> list[Timer]:
    """At once for work that was postponed, and on the next minute for a fight that plays itself."""
    is_resting = (
        play.fight.auto.rests and not (play.fight.auto.waits or play.fight.paused) and play.sides_still_fighting[1:]
    )
    due = now if play.postponed else now - now % MINUTE + MINUTE
    return [Timer(TimerKind.CARRY_ON, 0, due, due)] if play.postponed or is_resting else []
