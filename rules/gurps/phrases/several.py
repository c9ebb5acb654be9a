"""Several attacks in one turn."""

from collections.abc import Mapping

from rules.core.language.vocabulary import Phrase
from rules.gurps.model.declarations import AllOut, Maneuver, Mode, Technique, Unarmed
from rules.gurps.phrases.melee import ALL_OUT

SEVERAL = (
    Phrase(
        f"{ALL_OUT} (double|dbl)|double attack",
        {"maneuver": Maneuver.ALL_OUT, "all_out": AllOut.DOUBLE},
        "all-out double",
        "Two blows at one foe, in place of the +4",
    ),
    Phrase(
        f"{ALL_OUT} feint~ [and attack~]",
        {"maneuver": Maneuver.ALL_OUT, "all_out": AllOut.FEINT},
        "all-out feint",
        "A feint, and then a blow that gains from it",
    ),
    Phrase(
        "rapid (strike~|attack)|rapidstrike", {"rapid": True}, "rapid strike", "Two blows at −6 each", topic="rapid"
    ),
    Phrase(
        "[extra effort [for]] flurry [of blows]",
        {"rapid": True, "flurry": True},
        "flurry of blows",
        "A Rapid Strike at half the penalty, for 1 FP a blow",
    ),
    Phrase(
        "dual (weapon|weapons|wield~) [attack]|dwa|two weapon [attack]"
        "|[with] (both|two) (weapons|blades|swords|knives|pistols|guns)|akimbo",
        {"dual": True},
        "dual-weapon attack",
        "Two one-handed attacks at −4 each, the second with the off hand: dual-weapon attack with sword and knife",
        topic="dual",
    ),
    Phrase(
        "{times} (attacks|blows|strikes)",
        example="2 attacks",
        meaning="With Extra Attack. Or name each: claw Ann and bite Bo",
    ),
    Phrase("{times} punches", {"unarmed": Unarmed.PUNCH}),
    Phrase("{times} kicks", {"unarmed": Unarmed.KICK}),
    Phrase("{times} bites", {"unarmed": Unarmed.BITE}),
    Phrase("{times} claws", {"unarmed": Unarmed.CLAW}),
    Phrase("{times} (swings|cuts|slashes)", {"mode": Mode.SWING}),
    Phrase("{times} (stabs|thrusts)", {"mode": Mode.THRUST}),
    Phrase("[use~] extra (attack|attacks)"),
    Phrase(
        "more to (come|follow)|(another|more) (attack|attacks) to (come|follow)",
        {"more_to_come": True},
        "more to come",
        "Keeps the turn for the rest of your Extra Attacks",
    ),
    Phrase(
        "{apart} apart",
        example="3 yd apart",
        meaning="Between the targets of spraying fire, which gives each its shots: 4 shots at Ann, 3 shots at Bo",
    ),
    Phrase("each|apiece", {"apiece": True}),
)
_WAYS = ("technique", "unarmed", "mode")
_OF_ONE_ATTACK = (*_WAYS, "weapon", "part", "side", "at_weapon", "shots", "fire", "shooting", "thrown")


def is_another_attack(earlier: Mapping[str, object], later: Mapping[str, object]) -> bool:
    """`swing my sword and cut Orc` is one attack. `cut Orc and kick him` and `stab Ann and shoot Bo` are two."""
    one, other = ({field: part[field] for field in _OF_ONE_ATTACK if field in part} for part in (earlier, later))
    if not other:
        return False
    if any(_differ(one[field], value) for field, value in other.items() if field in one):
        return True
    repeats_its_verb = bool(one.keys() & other.keys() & {*_WAYS, "shooting", "thrown"}) and "named" in earlier
    if repeats_its_verb and ("again" in later or ("weapon" in one and "weapon" in other)):
        return True
    ways, later_ways = one.keys() & _WAYS, other.keys() & _WAYS
    if ways and later_ways:
        return ways != later_ways or ("named" in earlier and "named" in later)
    if "named" not in earlier:
        return "technique" in one and one["technique"] is Technique.FEINT and "named" in later
    if _shoots_and_stabs(one, other) or _shoots_and_stabs(other, one):
        return True
    if other.keys() <= {"weapon", "shots", "fire"} - one.keys():  # As in `spray Ann and Bo with the M4`.
        return bool(ways - {"mode"}) and "weapon" in other and "named" in later
    is_bare, later_is_bare = bool(ways - {"mode"}), bool(later_ways - {"mode"})
    is_armed, later_is_armed = (bool(part.keys() & {"weapon", "shooting", "shots", "thrown"}) for part in (one, other))
    return (
        (is_bare and later_is_armed)
        or (is_armed and later_is_bare)
        or later.get("named", earlier["named"]) != earlier["named"]
    )


def _shoots_and_stabs(one: Mapping[str, object], other: Mapping[str, object]) -> bool:
    return "shooting" in one and other.get("mode") is Mode.THRUST


def _differ(one: object, other: object) -> bool:
    """A word for a weapon stands for the set of those that it could mean."""
    return one.isdisjoint(other) if isinstance(one, frozenset) and isinstance(other, frozenset) else one != other
