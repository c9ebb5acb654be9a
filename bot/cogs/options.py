"""The kinds of text option. Discord is told each one's limit, and it is checked again before any work is done."""

from typing import Annotated

import discord
from discord import app_commands

from rules.core.base import limits


class _Bounded(app_commands.Transformer[discord.Client]):
    def __init__(self, limit: limits.Limit) -> None:
        self._limit = limit

    @property
    def max_value(self) -> int:
        return self._limit.most

    async def transform(self, _: discord.Interaction, value: str) -> str:
        self._limit.check(len(value))
        return value


Description = Annotated[str, _Bounded(limits.DESCRIPTION)]
StatLine = Annotated[str, _Bounded(limits.STAT_LINE)]
ListOf = Annotated[str, _Bounded(limits.LIST)]
"""Of characters or of squares."""
NewName = Annotated[str, _Bounded(limits.NAME)]
Words = Annotated[str, _Bounded(limits.CHOICE)]
"""A few, which pick out one character, time or setting."""

LIMITS = {each.most: each for each in (limits.DESCRIPTION, limits.STAT_LINE, limits.LIST, limits.NAME, limits.CHOICE)}
"""By the length that Discord is told."""
