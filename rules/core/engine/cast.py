"""The characters in a draft of a game, indexed by their markers so that a rule need not look through them all."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Self

from rules.core.model.characters import AnyCharacter, Character, ConditionT, SheetT

_NOBODY: frozenset[int] = frozenset()


class Cast(dict[int, Character[SheetT, ConditionT]]):
    """By id. Change it only with `put` and `remove`, which keep the index."""

    _bearers: dict[str | int, frozenset[int]]
    """By a marker's name, and by the id of the character whose turn ends a marker."""

    @classmethod
    def of(cls, characters: Iterable[Character[SheetT, ConditionT]]) -> Self:
        cast = cls({character.id: character for character in characters})
        bearers = defaultdict(list)
        for character in cast.values():
            if character.markers:
                for key in _keys(character):
                    bearers[key].append(character.id)
        cast._bearers = {key: frozenset(ids) for key, ids in bearers.items()}
        return cast

    def __copy__(self) -> Self:
        cast = type(self)(self)
        cast._bearers = dict(self._bearers)
        return cast

    def put(self, character: Character[SheetT, ConditionT]) -> None:
        old = self.get(character.id)
        self[character.id] = character
        if old is None or old.markers != character.markers:
            self._index(character.id, _keys(old), _keys(character))

    def remove(self, character: int) -> None:
        self._index(character, _keys(self.pop(character, None)), set())

    def _index(self, character: int, old: set[str | int], new: set[str | int]) -> None:
        for key in old ^ new:
            self._bearers[key] = self._bearers.get(key, _NOBODY) ^ {character}

    def bearing(self, marker: str) -> frozenset[int]:
        return self._bearers.get(marker, _NOBODY)

    def waiting_for(self, holder: int) -> frozenset[int]:
        """Those with a marker that lasts until this character's next turn."""
        return self._bearers.get(holder, _NOBODY)

    def without(self, left_out: Iterable[int]) -> dict[int, Character[SheetT, ConditionT]]:
        others = dict(self)
        for character in left_out:
            others.pop(character, None)
        return others


def _keys(character: AnyCharacter | None) -> set[str | int]:
    markers = character.markers if character else ()
    return {*(marker.name for marker in markers), *(marker.until for marker in markers if marker.until)}
