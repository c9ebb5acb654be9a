"""The one path that every change takes: lock, load, decide, and write it all in one transaction."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.cards.reports import card
from bot.locks import Locks
from bot.table import Caller, Table
from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.systems import BY_PRESET
from storage import games, log, messages
from storage.database import Database
from storage.games import StoredGame


class NoGame(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no game in this channel.", *(f"/game start system:{name}" for name in BY_PRESET))


class Referee:
    def __init__(self, database: Database, dice: Dice) -> None:
        self.database = database
        self.dice = dice
        # No game spans servers, so locking the server locks the game without first looking up which it is.
        self._locks = Locks()

    async def look(self, caller: Caller) -> Table:
        """The game as it stands, for reading. Whatever is done to it is thrown away."""
        stored = await games.load(self.database, caller.channel_id, caller.interaction_id)
        if stored is None:
            raise NoGame
        return Table(caller, stored, self.dice)

    @asynccontextmanager
    async def change(self, caller: Caller, starting: str | None = None) -> AsyncIterator[Table]:
        """Stores what the block does to the table, with its log entry and cards. An exception stores nothing."""
        async with self._locks[caller.server_id]:
            table = await (self._new_table(caller, starting) if starting else self.look(caller))
            if table.stored.applied:
                raise Refusal("That was done already.")
            yield table
            await self._store(table)

    async def _new_table(self, caller: Caller, preset: str) -> Table:
        if existing := await games.load(self.database, caller.channel_id):
            raise Refusal(
                f"This channel already has a {existing.system.name} game. Use another channel, or delete it.",
                "/game show",
                "/game delete",
            )
        game = BY_PRESET[preset].new_game(preset)
        return Table(caller, StoredGame(caller.interaction_id, caller.server_id, caller.channel_id, game), self.dice)

    async def _store(self, table: Table) -> None:
        caller, stored, game, report = table.caller, table.stored, table.play.game(), table.play.report()
        entry = log.Entry(table.entry, caller.at, table.me.seat, report)
        cards = card(report, stored.id, entry.number) if table.public else []
        owed = [(games.as_json(message), message.ticket) for message in cards]
        await self.database.commit(
            [
                *games.saving(stored, game, table.people.values()),
                log.appending(stored, entry, caller.interaction_id, game if table.undoable else None),
                log.striking(stored, table.undoing, entry.number),
                messages.owing(stored.id, entry.number, caller.channel_id, owed),
            ],
            caller.is_waiting,
        )

    async def delete(self, caller: Caller, game_id: int) -> None:
        async with self._locks[caller.server_id]:
            table = await self.look(caller)
            if table.stored.id != game_id:
                raise Refusal("That game was deleted already. The one here now is another.")
            table.require_gm("delete it", or_manager=True)
            await self.database.commit([games.deleting(table.stored)], caller.is_waiting)
