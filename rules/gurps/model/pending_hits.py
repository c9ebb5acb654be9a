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
    """How far the target is from an explosion. It is 0 for a direct hit, and for any other attack."""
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
    """The target's posture, if the attack stated it."""


class Cone(Value):
    """A shell's pellets, which hit one by one around where the shell lands."""

    pellets: int
    chance: int
    """Each pellet's chance in 6 to hit, before the modifier for the location that the shell lands on."""
    engulfs: bool = False
    """The cone covers the whole target, so no location can be aimed at and pellets land at random."""


class Hits(Threat):
    harm: Harm
    count: int
    part: Part | None = None
    """The part that the hits are aimed at, or None for a random location each."""
    side: Side | None = None
    tiers: tuple[Tier, ...] = ()
    """Under `bursts spread`, how near to the aim each hit lands."""
    spare_vitals: bool = False
    cone: Cone | None = None
    effect: str | None = None
    per_shell: int = 1
    """A successful defence avoids this many hits, and as many again for each point of its margin."""


class Blast(Threat):
    """An explosion, as one character meets it."""

    explosion: Harm


ROLL = "roll"
"""The one answer to a check."""


class Check(Value):
    """A roll that the GM has asked for."""

    level: str
    modifiers: tuple[Modifier, ...] = ()
