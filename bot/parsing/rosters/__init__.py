"""A roster's rows as characters, and characters as its rows. Each cell is a value of a stat line."""

from bot.parsing.rosters.rows import read
from bot.parsing.rosters.writing import rows_of

__all__ = ["read", "rows_of"]
