"""The markers that Katzbalger has rules for."""

from rules.core.model.markers import FLED_KIND, OUT_OF_ACTION, MarkerKind
from rules.katzbalger.bodies import VEHICLE
from rules.katzbalger.tables import POSTURES, Position

DAMAGED = "Damaged"
LOW_POSTURES = tuple(posture.value for posture in POSTURES[1:])
OF_A_PLACE = (Position.HIGH, Position.ENGAGED)
"""A character leaves these behind when it moves."""

MARKERS = (
    MarkerKind(OUT_OF_ACTION, "No HP or structure is left.", ("dead", "destroyed", "ooa"), LOW_POSTURES, out=True),
    FLED_KIND,
    MarkerKind(Position.LYING.value, "+1 to shoot, −4 to be shot. In melee −5, and +6 to be hit.", (), LOW_POSTURES),
    MarkerKind(Position.KNEELING.value, "−2 to be shot. In melee −3, and +2 to be hit.", (), LOW_POSTURES),
    MarkerKind(Position.SITTING.value, "−3 to be shot. In melee −2, and +2 to be hit.", (), LOW_POSTURES),
    MarkerKind(Position.HIGH.value, "+1 to shoot, +2 in melee, and −1 to be hit, until it moves.", ("above",)),
    MarkerKind(Position.FLYING.value, "−2 to attack, and to be hit in melee. A shot at it needs its speed."),
    MarkerKind(Position.FALLING.value, "−4 to attack, and to be hit in melee. A shot at it needs its speed."),
    MarkerKind(Position.BLIND.value, "−4 to shoot, with no aim, and +1 to be shot.", ("blinded",)),
    MarkerKind(
        Position.ENGAGED.value,
        "In a melee with so many: −5 to −15 to shoot, and −2 for each to be shot, until it moves.",
        ("in melee",),
        levelled=True,
        fleeting=True,
    ),
    MarkerKind(
        Position.TREACHEROUS.value,
        "Attacks lose whatever its level is above L, and Dodge against shots loses the level.",
        ("treacherous",),
        levelled=True,
    ),
    MarkerKind(
        Position.UNDER_FIRE.value,
        "Shots lose whatever its level is above L, and Dodge against them loses the level.",
        levelled=True,
        fleeting=True,
    ),
    MarkerKind(DAMAGED, "The weapon cannot be used until it is repaired."),
    *(
        MarkerKind(spot.marker, f"A vehicle's {spot.name.lower()} took damage. The GM says what it can still do.")
        for spot in VEHICLE.values()
        if spot.marker
    ),
)
