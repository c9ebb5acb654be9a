"""A scene that a group can play at once. All of it is as a GM would type it."""

from collections.abc import Mapping
from typing import NamedTuple

HEROES, FOES = "Players", "Foes"
"""The two sides."""


class Role(NamedTuple):
    name: str
    squares: str
    """With several, there is one on each."""
    stats: str
    weapons: Mapping[str, str]


class ReadyMade(NamedTuple):
    title: str
    story: str
    size: str
    scale: float
    terrain: Mapping[str, str]
    heroes: tuple[Role, ...]
    foes: tuple[Role, ...]
