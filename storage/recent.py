"""The games that were last played, which saves reading every sheet again for each command."""

from contextlib import suppress
from threading import Lock

from cachetools import LRUCache

from storage.games import CachedGame

_ROOM = 60_000
"""The cache's size, counted in weapons. A character takes as much memory as four weapons, and a game as sixteen."""


def _weight(known: CachedGame) -> int:
    return 16 + 4 * len(known.game.prompts) + sum(4 + len(each.sheet.weapons) for each in known.game.characters)


class Recent:
    """A cache of games by channel. A copy may be stale, so loading checks it against the log."""

    def __init__(self) -> None:
        self._games: LRUCache[int, CachedGame] = LRUCache(_ROOM, getsizeof=_weight)
        self._lock = Lock()

    def get(self, channel_id: int) -> CachedGame | None:
        with self._lock:
            return self._games.get(channel_id)

    def keep(self, channel_id: int, known: CachedGame) -> None:
        with self._lock, suppress(ValueError):  # It is too large to keep.
            self._games[channel_id] = known
