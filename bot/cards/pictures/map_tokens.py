"""The tokens that one viewer may see on a map, each with its label and state."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from bot.cards.pictures.romanising import romanised
from rules.core.base.text import name_key
from rules.core.engine import statuses
from rules.core.engine.play import AnyPlay
from rules.core.grid.squares import Square
from rules.core.model.report import Health

_WOUNDS = {Health.HURT: 1, Health.REELING: 2}


class Token(NamedTuple):
    square: Square = Square(0, 0)
    label: str = ""
    name: str = ""
    team: str = ""
    side: int = 0
    state: str = ""
    wounds: int = 0
    markers: int = 0
    is_down: bool = False
    is_up: bool = False
    is_hidden: bool = False


def _labels(name: str) -> Iterator[str]:
    """T3 for Thug 3, AB for Ann Bell and An for Ann, and then others in case those are taken."""
    first, *others = [word for word in name_key(romanised(name)) if word.isascii()] or [""]
    if first.isdigit():
        yield first[:3]
    elif first:
        last = others[-1][: 3 if others[-1].isdigit() else 1].upper() if others else ""
        lengths = (1, 2) if last else (2, 3)
        yield from (first[:length].capitalize() + last for length in lengths)
    yield from (f"{first[:1].upper()}{number}" for number in count(1))


def tokens(play: AnyPlay, *, for_everyone: bool) -> Iterator[Token]:
    """The Hidden come last, so that nobody else's shape or label depends on them."""
    in_sight = play.in_sight
    known = sorted(
        (in_sight if for_everyone else play.visible).values(),
        key=lambda each: (each.id not in in_sight, each.player is None),
    )
    sides = list(dict.fromkeys(each.team for each in known))
    used: set[str] = set()
    doors = play.board.door_objects
    for each in known:
        if each.square and each.id not in doors:
            used.add(label := next(label for label in _labels(each.name) if label not in used))
            health, markers = statuses.health(play, each.id), statuses.markers_at_a_glance(play, each.id)
            is_up = each.id in play.fight.up
            yield Token(
                square=each.square,
                label=label,
                name=each.name,
                team=each.team,
                side=sides.index(each.team),
                state=", ".join(filter(None, ["up" if is_up else "", health if health in _WOUNDS else "", *markers])),
                wounds=_WOUNDS.get(health, 0),
                markers=len(markers),
                is_down=health is Health.DOWN,
                is_up=is_up,
                is_hidden=each.id not in in_sight,
            )
