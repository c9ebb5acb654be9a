"""Measuring JSON before it is parsed. Each `{}` is two bytes in a file and a thousand in memory."""

from rules.core.base import limits


class JsonSize:
    """A running count of the records and values in JSON text.

    Braces and commas inside strings count too, which errs high and needs no parsing.
    """

    def __init__(self, most_records: limits.Limit = limits.GAME_RECORDS) -> None:
        self._most_records = most_records
        self._records = self._values = 0

    def add(self, text: str) -> None:
        self._records += text.count("{")
        self._values += text.count(",") + text.count("[")
        self._most_records.check(self._records)
        limits.VALUES.check(self._values)
