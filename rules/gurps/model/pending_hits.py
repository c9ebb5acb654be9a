"""Harm on its way to a target: all that is needed to finish an attack, however much later."""

from rules.core.base.values import Value
from rules.core.model.report import Modifier
from rules.gurps.basics.damage import Damage
from rules.gurps.basics.locations import Part, Side
from rules.gurps.basics.markers import Posture
from rules.gurps.basics.spread import Tier


class Harm(Value):
    """What one hit does, wherever it lands."""

    damage: Damage
    halved: bool = False
    """Fired from half-damage range or beyond."""
    massed: int = 1
    """What damage and DR are multiplied by, when shot lands in one lump."""
    yards_off: float = 0
    """From an explosion."""
    internal: bool = False
    ignores_dr: bool = False
    cover_dr: int = 0
    from_behind: bool = False


class Threat(Value):
    """What a defence depends on."""

    attacker: str
    melee: bool = False
    critical: bool = False
    no_defence: bool = False
    defence: tuple[Modifier, ...] = ()
    posture: Posture | None = None
    """The target's, if the attack stated it."""


class Cone(Value):
    """A shell's pellets, which hit one by one around where the shell lands."""

    pellets: int
    chance: int
    """In 6, before the figure for that place."""
    engulfs: bool = False
    """The target is so small or far that it has no places to tell apart."""


class Hits(Threat):
    harm: Harm
    count: int
    part: Part | None = None
    """Where they are aimed, or None for a random location each."""
    side: Side | None = None
    tiers: tuple[Tier, ...] = ()
    """How near its aim each lands, where that goes by margin."""
    spare_vitals: bool = False
    cone: Cone | None = None
    effect: str | None = None
    per_shell: int = 1
    """How many of them one step of a dodge avoids."""


class Blast(Threat):
    """An explosion, as one character meets it."""

    explosion: Harm


ROLL = "roll"
"""The one answer to a check."""


class Check(Value):
    """A roll that the GM has asked for."""

    level: str
    modifiers: tuple[Modifier, ...] = ()
