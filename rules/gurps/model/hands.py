"""What a character has in its hands, and which of its limbs still work."""

from collections.abc import Collection, Iterable, Sequence

from rules.core.base.text import name_key
from rules.gurps.basics.locations import Location, Part, Side
from rules.gurps.basics.markers import DISARMED
from rules.gurps.basics.settings import Hands
from rules.gurps.basics.traits import AMBIDEXTERITY, TRAINED_BY_A_MASTER, WEAPON_MASTER
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.sheet import Sheet
from rules.gurps.model.weapon import Weapon

OFF_HAND = -4
_OF_AN_ARM, _OF_A_LEG = (Part.ARM, Part.HAND), (Part.LEG, Part.FOOT)


def crippled_marker(location: Location) -> str:
    return f"{location} crippled".capitalize()


def _markers_for(parts: Iterable[Part], sides: Sequence[Side | None]) -> frozenset[tuple[str, ...]]:
    return frozenset(name_key(crippled_marker(Location(part, side))) for part in parts for side in sides)


# A limb with no side named counts as the right, which is the weapon hand.
_WEAPON_ARM, _SHIELD_ARM = _markers_for(_OF_AN_ARM, (Side.RIGHT, None)), _markers_for(_OF_AN_ARM, (Side.LEFT,))
_EITHER_LEG = _markers_for(_OF_A_LEG, (*Side, None))


def effect_of_crippling(marker: str) -> str:
    """Empty if the marker is not one of a crippled arm, hand, leg or foot."""
    effects = {
        _WEAPON_ARM: "Attacks are −4 and parries −2, with the off hand, and no weapon can be held in two.",
        _SHIELD_ARM: "It has no shield, and no weapon can be held in two hands.",
        _EITHER_LEG: "Once down, it cannot stand.",
    }
    return next((effect for markers, effect in effects.items() if name_key(marker) in markers), "")


def _has_any(fighter: Fighter, markers: Collection[tuple[str, ...]]) -> bool:
    return any(name_key(marker.name) in markers for marker in fighter.markers)


def has_weapon_hand(fighter: Fighter) -> bool:
    return not _has_any(fighter, _WEAPON_ARM)


def has_off_hand(fighter: Fighter) -> bool:
    return not _has_any(fighter, _SHIELD_ARM)


def is_lame(fighter: Fighter) -> bool:
    return _has_any(fighter, _EITHER_LEG)


def off_hand_penalty(fighter: Fighter) -> int:
    return 0 if fighter.sheet.has(AMBIDEXTERITY) else OFF_HAND


def is_disarmed_of(fighter: Fighter, weapon: Weapon) -> bool:
    """A marker that names no weapon is on all that can be dropped."""
    on = (marker.weapon for marker in fighter.markers if marker.name == DISARMED)
    return any(item == weapon.item or (item is None and not (weapon.is_natural or weapon.is_a_shield)) for item in on)


def why_unusable(fighter: Fighter, weapon: Weapon) -> str | None:
    """Why the character cannot wield this weapon at all, whatever it has readied."""
    if not fighter.markers or weapon.is_natural:
        return None
    if is_disarmed_of(fighter, weapon):
        return f"{fighter.name} has been Disarmed of the {weapon.item}."
    hands = has_weapon_hand(fighter) + has_off_hand(fighter)
    if weapon.needs_two_hands and hands < 2:
        return f"The {weapon.item} needs two hands, and {fighter.name} has a crippled arm or hand."
    return None if hands else f"{fighter.name} has no hand left to hold the {weapon.item}."


def is_in_hand(fighter: Fighter, weapon: Weapon) -> bool:
    """Until a character has used or readied something, whatever it has equipped counts as in hand."""
    held = fighter.condition.in_hand
    if weapon.is_natural or (not weapon.stowed and (held is None or weapon.is_a_shield)):
        return True
    return weapon.item in (held or ())


def is_at_hand(fighter: Fighter, weapon: Weapon, rule: Hands) -> bool:
    """Whether the weapon is used without being named, as for a parry."""
    is_ready = is_in_hand(fighter, weapon) or (rule is Hands.LOOSE and not weapon.stowed)
    return is_ready and not why_unusable(fighter, weapon)


def holding_also(fighter: Fighter, weapon: Weapon) -> tuple[str, ...] | None:
    """What is in hand once this is too. The last thing held stays, if there is a hand for it."""
    held = fighter.condition.in_hand
    if weapon.is_natural or (weapon.is_a_shield and not weapon.stowed) or weapon.item in (held or ()):
        return held
    last = fighter.sheet.called(held[-1]) if held else []
    has_room = not (weapon.needs_two_hands or any(each.needs_two_hands for each in last))
    keeps = last and has_room and (weapon.is_a_shield or not fighter.sheet.basic_block)
    return (last[0].item, weapon.item) if keeps else (weapon.item,)


def holding_all_but(fighter: Fighter, weapon: Weapon) -> tuple[str, ...]:
    """If it has yet to use anything, it keeps the first other weapon that it has equipped."""
    if (held := fighter.condition.in_hand) is not None:
        return tuple(item for item in held if item != weapon.item)
    equipped = (each for each in fighter.sheet.weapons if not (each.stowed or each.is_natural or each.is_a_shield))
    return tuple(each.item for each in equipped if each.item != weapon.item)[:1]


def has_a_shield_up(fighter: Fighter, rule: Hands) -> bool:
    """Under `hands strict`, a two-handed weapon leaves no arm for it."""
    shields = [weapon for weapon in fighter.sheet.weapons if weapon.is_a_shield]
    if not has_off_hand(fighter) or any(is_disarmed_of(fighter, each) for each in shields):
        return False
    held = (weapon for item in fighter.condition.in_hand or () for weapon in fighter.sheet.called(item)[:1])
    return rule is Hands.LOOSE or not any(weapon.needs_two_hands for weapon in held)


def free_hands(fighter: Fighter, rule: Hands) -> int:
    """What they hold counts only under `hands strict`."""
    held = fighter.condition.in_hand or () if rule is Hands.STRICT else ()
    busy = sum(1 + weapon.needs_two_hands for item in held for weapon in fighter.sheet.called(item)[:1])
    return max(0, has_weapon_hand(fighter) + has_off_hand(fighter) - busy)


def is_a_master(sheet: Sheet, *, bare_handed: bool) -> bool:
    """Whether the penalties for Rapid Strike and for further parries are halved."""
    return sheet.has(TRAINED_BY_A_MASTER) or (sheet.has(WEAPON_MASTER) and not bare_handed)
