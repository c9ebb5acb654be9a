"""Harm on its way to a target: all that is needed to finish an attack, however much later."""

from enum import StrEnum

from pydantic import Field

from rules.core.base.values import Value
from rules.core.grid.squares import Square
from rules.core.model.modifiers import Modifier, Tally
from rules.gurps.basics.damage import Damage
from rules.gurps.basics.locations import Part, Side
from rules.gurps.basics.markers import Posture
from rules.gurps.basics.riders import Rider
from rules.gurps.basics.spread import Tier
from rules.gurps.model.declarations import MOST_ATTACKS, Flank
from rules.gurps.model.fighter import Grip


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
    natures: tuple[str, ...] = ()
    """What a Vulnerability may name: the attack's own words for itself, and its weapon's name."""
    chinks: bool = False
    is_wide: bool = False
    """It is a cone or an area."""
    is_a_fall: bool = False
    """All armour counts as flexible."""
    pushes: bool = True
    """False where there is no knockback whatever the damage, as in a slam."""
    follow_up: Rider | None = None
    linked: Rider | None = None


class Missile(StrEnum):
    """The ranged attacks that are slow enough to block."""

    SHOT = "shot"
    THROWN = "thrown"
    SMALL = "small thrown"


class Threat(Value):
    """What a defence depends on."""

    attacker: str
    melee: bool = False
    critical: bool = False
    no_defence: bool = False
    defence: tuple[Modifier, ...] = ()
    posture: Posture | None = None
    """The target's posture, if the attack stated it."""
    by: int | None = None
    origin: Square | None = None
    """Where it comes from on the map, which is the way that knockback goes."""
    missile: Missile | None = None
    swung: bool = False
    """It is a swung weapon, which bare hands parry badly."""
    flank: Flank | None = None
    behind: bool = False
    at_item: str | None = None
    """The target's weapon that it is aimed at."""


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
    weapon: str | None = None
    grip: Grip | None = None
    """For a grapple, the hold that a hit gives."""
    rebound: Damage | None = None
    """For a slam, what the attacker takes."""
    disarming: Tally | None = None
    """For a disarm, the attacker's side of the contest."""

    @property
    def is_placed(self) -> bool:
        """Whether the roll has a say in where it lands, as it has not in a grapple, a slam or a shove."""
        return not (self.grip or self.rebound or self.at_item) and self.harm.damage.wounds


class SeveralBlows(Value):
    """Several attacks of one turn on one character, who is asked once."""

    blows: tuple[Hits, ...] = Field(min_length=2, max_length=2 * MOST_ATTACKS)


class RolledHits(Value):
    target: int
    hits: Hits
    totals: tuple[int, ...]
    """The damage rolled for each."""


class Untyped(Value):
    """Hits that have landed, and wait for the GM to say what type of damage their weapon does."""

    weapon: str
    landed: tuple[RolledHits, ...]


class Blast(Threat):
    """An explosion, as one character meets it."""

    explosion: Harm
