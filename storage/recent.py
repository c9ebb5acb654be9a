"""The games that were last played, which saves reading every sheet again for each command."""

from collections import OrderedDict

from storage.games import Known

_MOST_CHARACTERS, _OVERHEAD = 6_000, 4


def _weight(known: Known | None) -> int:
    return len(known.game.characters) + _OVERHEAD if known else 0


class Recent:
    """By channel. What it holds is only ever a guess, which loading checks against the log."""

    def __init__(self) -> None:
        self._games: OrderedDict[int, Known] = OrderedDict()
        self._weight = 0

    def get(self, channel_id: int) -> Known | None:
        return self._games.get(channel_id)

    def keep(self, channel_id: int, known: Known) -> None:
        self._weight += _weight(known) - _weight(self._games.pop(channel_id, None))
        self._games[channel_id] = known
        while self._weight > _MOST_CHARACTERS:
            self._weight -= _weight(self._games.popitem(last=False)[1])
