"""Fast-Draw, which makes a Ready take no time."""

import re
from collections.abc import Collection
from operator import attrgetter

from rules.core.base.text import name_key
from rules.core.model.modifiers import Tally
from rules.gurps.basics.success import resist
from rules.gurps.model.checks import skill_number
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.hands import is_disarmed_of
from rules.gurps.model.play import Play
from rules.gurps.model.weapon import Weapon

_FAST_DRAW = ("fast", "draw")
_FOR_AMMUNITION = ("arrow", "ammo", "bolt")


def _best(actor: Fighter, words: Collection[str]) -> Tally | None:
    """The best Fast-Draw that has no specialty, or one that any of these words ends with: Sword, for a broadsword."""
    tallies = [
        skill_number(actor, name, level)
        for name, level in actor.sheet.skills.items()
        if (key := name_key(re.sub(r"/TL\d*", "", name)))[:2] == _FAST_DRAW
        if not key[2:] or any(word.endswith(key[-1]) for word in words)
    ]
    return max(tallies, key=attrgetter("total"), default=None)


def fast_draw_of(actor: Fighter, weapon: Weapon) -> Tally | None:
    """None for a weapon that must be picked up."""
    if is_disarmed_of(actor, weapon):
        return None
    return _best(actor, name_key(f"{weapon.item} {weapon.uses or ''} {weapon.kind or ''}"))


def fast_draw_of_ammunition(actor: Fighter) -> Tally | None:
    return _best(actor, _FOR_AMMUNITION)


def roll_fast_draw(play: Play, actor: Fighter, tally: Tally) -> bool:
    return resist(play, actor.id, tally.label, tally, "it takes no time", "it takes the turn").success
