"""Looking at what the bot has stored."""

from pathlib import Path

from storage import games


def contents(path):
    return Path(path).read_bytes()


async def game_of(stage):
    return games.load(stage.server.database, stage.server.channel.id).game
