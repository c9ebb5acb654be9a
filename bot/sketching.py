"""Drawing a game's map without holding up the bot."""

import asyncio

from bot.cards import maps
from bot.cards.messages import File
from bot.table import Table
from storage import backgrounds
from storage.database import Database


async def sketch(
    table: Table, database: Database, *, for_everyone: bool, background: bytes | None = None
) -> File | None:
    board = table.play.board
    if not board.width:
        return None
    if board.background and not background:
        background = await backgrounds.load(database, table.stored, board.background)
    return await asyncio.to_thread(maps.picture, table.play, background, for_everyone=for_everyone)
