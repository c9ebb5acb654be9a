"""The markers that GURPS has rules for."""

from enum import StrEnum

from rules.core.model.characters import AnyCharacter
from rules.core.model.markers import JAMMED, PRONE, SUPPRESSED, MarkerKind
from rules.gurps.basics.success import DEFENCES, RollFor


class Posture(StrEnum):
    STANDING = "Standing"
    CROUCHING = "Crouching"
    KNEELING = "Kneeling"
    SITTING = "Sitting"
    LYING = PRONE


LOW_POSTURES = tuple(posture.value for posture in Posture if posture is not Posture.STANDING)

COVER = "In Cover"
SHOCK = "Shock"
STUNNED = "Stunned"
SURPRISED = "Surprised"
ALL_OUT_ATTACK = "All-Out Attack"
ALL_OUT_DEFENSE = "All-Out Defense"
BLINDED = "Blinded"
UNCONSCIOUS = "Unconscious"
MORTALLY_WOUNDED = "Mortally Wounded"
DEAD = "Dead"

_WHILE_CONSCIOUS = (STUNNED, SURPRISED, ALL_OUT_ATTACK, ALL_OUT_DEFENSE, SUPPRESSED)
_LOW = "−2 to be shot in the torso, groin, legs or at random"


def _to_defend(modifier: int) -> dict[RollFor, int]:
    return dict.fromkeys(DEFENCES, modifier)


MARKERS = (
    MarkerKind(
        DEAD,
        "Out of the game.",
        ("killed",),
        replaces=(*_WHILE_CONSCIOUS, *LOW_POSTURES, SHOCK, UNCONSCIOUS, MORTALLY_WOUNDED),
        out=True,
    ),
    MarkerKind(
        MORTALLY_WOUNDED,
        "Cannot act or defend, and dies on failing another death roll.",
        replaces=_WHILE_CONSCIOUS,
        brings=(PRONE,),
        out=True,
    ),
    MarkerKind(UNCONSCIOUS, "Cannot act or defend.", ("ko",), replaces=_WHILE_CONSCIOUS, brings=(PRONE,), out=True),
    MarkerKind(
        STUNNED,
        "−4 to defend. Can only wait, and rolls HT to recover as that turn ends, unless it has a length.",
        ("stun",),
        fleeting=True,
        changes=_to_defend(-4),
    ),
    MarkerKind(SURPRISED, "No defence.", ("unaware",), fleeting=True),
    MarkerKind(SUPPRESSED, "Must pass a Will roll to attack.", fleeting=True),
    MarkerKind(ALL_OUT_ATTACK, "No defence until the next turn.", ("aoa",), fleeting=True),
    MarkerKind(
        ALL_OUT_DEFENSE,
        "+2 to defend until the next turn.",
        ("aod", "all-out defence"),
        fleeting=True,
        changes=_to_defend(2),
        in_a_roll=ALL_OUT_DEFENSE,
    ),
    MarkerKind(Posture.CROUCHING.value, f"{_LOW}.", ("crouched",), replaces=LOW_POSTURES, changes={RollFor.BLOW: -2}),
    MarkerKind(
        Posture.KNEELING.value,
        f"{_LOW}, and −2 to defend.",
        replaces=LOW_POSTURES,
        changes={RollFor.BLOW: -2, **_to_defend(-2)},
    ),
    MarkerKind(
        Posture.SITTING.value,
        f"{_LOW}, and −2 to defend.",
        replaces=LOW_POSTURES,
        changes={RollFor.BLOW: -2, **_to_defend(-2)},
    ),
    MarkerKind(
        PRONE,
        f"{_LOW}, and −3 to defend.",
        ("lying", "lying down", "crawling"),
        replaces=LOW_POSTURES,
        changes={RollFor.BLOW: -4, **_to_defend(-3)},
    ),
    MarkerKind(COVER, "−2 to be hit.", ("cover", "partial cover", "behind cover")),
    MarkerKind(JAMMED, "The weapon cannot fire until it is cleared."),
    MarkerKind(
        SHOCK,
        "Its level comes off attacks, through the next turn.",
        levelled=True,
        lasts=1,
        changes={RollFor.ATTACK: -1},
    ),
)


def posture_of(character: AnyCharacter) -> Posture:
    marker = character.marker(*LOW_POSTURES)
    return Posture(marker.name) if marker else Posture.STANDING


def shock_of(character: AnyCharacter) -> int:
    marker = character.marker(SHOCK)
    return (marker.level or 1) if marker else 0
