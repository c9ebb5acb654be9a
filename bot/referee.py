"""The one path that every change takes: lock, load, decide, and write it all in one transaction."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.cards.messages import Message
from bot.cards.reports import card, summonses
from bot.locks import Locks
from bot.table import Caller, Table
from rules.core import reporting, rounds
from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.core.report import Report
from rules.core.secrets import ANYONE, seen_by
from rules.systems import PRESETS
from storage import games, log, messages, timers
from storage.database import Database, Statement
from storage.games import Known, StoredGame
from storage.recent import Recent
from storage.timers import Timer, TimerKind


class NoGame(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no game in this channel.", *(f"/game start system:{name}" for name in PRESETS))


class Referee:
    def __init__(self, database: Database, dice: Dice) -> None:
        self.database = database
        self.dice = dice
        # No game spans servers, so locking the server locks the game without first looking up which it is.
        self._locks = Locks()
        self._recent = Recent()

    async def look(self, caller: Caller) -> Table:
        """The game as it stands, for reading. Whatever is done to it is thrown away."""
        known = self._recent.get(caller.channel_id)
        stored = await games.load(self.database, caller.channel_id, caller.parent_id, caller.interaction_id, known)
        if stored is None:
            raise NoGame
        self._recent.keep(caller.channel_id, Known(stored.id, stored.entries, stored.game))
        return Table(caller, stored, self.dice)

    @asynccontextmanager
    async def change(self, caller: Caller, starting: StoredGame | None = None) -> AsyncIterator[Table]:
        """Stores what the block does to the table, with its log entry and cards. An exception stores nothing."""
        async with self._locks[caller.server_id]:
            table = await (self._new_table(caller, starting) if starting else self.look(caller))
            if table.stored.applied:
                raise Refusal("That was done already.")
            yield table
            await self._store(table, games.founding(table.stored) if starting else [])

    async def _new_table(self, caller: Caller, starting: StoredGame) -> Table:
        if existing := await games.load(self.database, caller.channel_id):
            raise Refusal(
                f"This channel already has a {existing.system.name} game. Use another channel, or delete it.",
                "/game show",
                "/game delete",
            )
        here = replace(
            starting, id=caller.interaction_id or 0, server_id=caller.server_id, channel_id=caller.channel_id
        )
        return Table(caller, here, self.dice)

    async def _store(self, table: Table, founding: list[Statement]) -> None:
        caller, stored, play = table.caller, table.stored, table.play
        statements, owed = list(table.statements), {caller.channel_id: list(table.notices)}
        game = stored.game
        if play.headline:
            rounds.settle(play)
            game = play.game()
            table.report = reporting.report(play)
            entry = log.Entry(table.entry, caller.at, play.asker.seat, table.report)
            statements.append(log.appending(stored, entry, caller.interaction_id, game if table.undoable else None))
            statements.append(log.striking(stored, table.undoing, entry.number))
            for channel, cards in _public_cards(table, entry.report):
                owed.setdefault(channel, []).extend(cards)
        if table.picture and (here := owed[caller.channel_id]):
            here[-1] = here[-1].replace(file=table.picture)
        statements += timers.replacing(stored.id, table.entry, stored.timers, _timers(table))
        for channel, cards in owed.items():
            bodies = [(games.as_json(message), message.ticket) for message in cards]
            statements.append(messages.owing(stored.id, table.entry if play.headline else 0, channel, bodies))
        if any(statement.rows for statement in statements):
            saving = games.saving(stored, game, table.people.values())
            await self.database.commit([*founding, *saving, *statements], caller.is_waiting)
        if play.headline:
            self._recent.keep(caller.channel_id, Known(stored.id, table.entry, game))
        table.owed = [channel for channel, cards in owed.items() if cards]

    async def delete(self, caller: Caller, game_id: int) -> None:
        async with self._locks[caller.server_id]:
            table = await self.look(caller)
            if table.stored.id != game_id:
                raise Refusal("That game was deleted already. The one here now is another.")
            table.require_gm("delete it", or_manager=True)
            await self.database.commit([games.deleting(table.stored)], caller.is_waiting)
        await self.database.scrub()


def _public_cards(table: Table, full: Report) -> Iterator[tuple[int, list[Message]]]:
    """Questions and calls from a linked channel go to the game's own, which everyone who plays can see."""
    here, home, report = table.caller.channel_id, table.stored.channel_id, seen_by(full, ANYONE)
    if report and here in table.stored.links:
        yield here, card(report.replace(asks=(), call=None), table.posting)
        yield home, summonses(report, table.posting)
    elif report:
        yield here, card(report, table.posting)


def _timers(table: Table) -> list[Timer]:
    """Those that the game now calls for. One that is running already runs on, unless this is an undo."""
    play, running = table.play, {} if table.undoing else dict(table.timers)
    for character in reporting.newly_up(play):
        running.pop((TimerKind.TURN, character), None)
    waits = [(TimerKind.PROMPT, prompt.ask.ticket) for prompt in play.prompts.values()]
    waits += [(TimerKind.TURN, character) for character in play.fight.up]
    returns = [
        (each.id, int(each.absence.until.timestamp())) for each in play.characters.values() if each.absence.until
    ]
    return [
        *(
            running.get(wait) or Timer.waiting(*wait, table.caller.now, play.fight.period)
            for wait in (waits if play.fight.keeps_time else ())
        ),
        *(Timer(TimerKind.RETURN, character, at, at) for character, at in returns),
        *(timer for timer in table.timers.values() if timer.kind is TimerKind.SUMMARY),
    ]
