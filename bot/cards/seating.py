"""Whom to call on for a character."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from storage.games import Person


class Seating(NamedTuple):
    gms: tuple[int, ...] = ()
    vacant: tuple[int, ...] = ()
    """Seats whose people were forgotten, or stayed behind when the game was exported."""

    @classmethod
    def of(cls, people: Iterable[Person]) -> Self:
        seated = list(people)
        return cls(
            tuple(each.seat for each in seated if each.is_gm), tuple(each.seat for each in seated if not each.user_id)
        )

    def player(self, seat: int | None) -> int | None:
        """None for a character that the GMs run."""
        return None if seat in self.vacant else seat

    def called(self, players: Iterable[int | None]) -> list[int]:
        taken = map(self.player, players)
        return list(dict.fromkeys(seat for player in taken for seat in ([player] if player else self.gms)))
