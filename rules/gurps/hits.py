"""Hits on their way to a target: all that is needed to finish an attack, however much later."""

from typing import TypeAlias

from rules.core import play
from rules.core.values import Value
from rules.gurps.damage import Damage
from rules.gurps.locations import Part, Side
from rules.gurps.markers import Posture
from rules.gurps.settings import Settings
from rules.gurps.sheet import Condition, Sheet


class Hits(Value):
    attacker: str
    count: int
    damage: Damage
    part: Part | None = None
    """Where they land, or None for a random location each."""
    side: Side | None = None
    critical: bool = False
    halved: bool = False
    """Fired from half-damage range or beyond."""
    massed: int = 1
    """What damage and DR are multiplied by, when shot lands in one lump."""
    cover_dr: int = 0
    from_behind: bool = False

    no_defence: bool = False
    defence: int = 0
    posture: Posture | None = None
    """The target's, if the attack stated it."""


Play: TypeAlias = play.Play[Sheet, Condition, Settings, Hits]
