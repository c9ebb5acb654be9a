"""The number that a character rolls against. It always comes from its sheet, then its traits, then its markers."""

from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter

from rules.core.model.markers import Marker
from rules.core.model.report import Modifier, Tally
from rules.gurps.basics.markers import LOW_POSTURES, MARKERS, Posture
from rules.gurps.basics.success import RollFor
from rules.gurps.basics.traits import TRAITS
from rules.gurps.model.sheet import Fighter, Sheet, Weapon, is_reeling

EACH_FURTHER_PARRY = -4

_HEALTH = "HT", attrgetter("ht")
_BASES: Mapping[RollFor, tuple[str, Callable[[Sheet], int | None]]] = {
    RollFor.DODGE: ("Dodge", attrgetter("basic_dodge")),
    RollFor.PARRY: ("Parry", attrgetter("best_parry")),
    RollFor.BLOCK: ("Block", attrgetter("basic_block")),
    RollFor.KNOCKDOWN: _HEALTH,
    RollFor.DEATH: _HEALTH,
    RollFor.CONSCIOUSNESS: _HEALTH,
    RollFor.STUN_RECOVERY: _HEALTH,
    RollFor.WILL: ("Will", attrgetter("willpower")),
}
_MARKERS_THAT_CHANGE = {roll: [kind for kind in MARKERS if roll in kind.changes] for roll in RollFor}


def can_roll(sheet: Sheet, roll: RollFor) -> bool:
    """Whether the sheet has a number for this roll. Not everyone has a Parry or a Block."""
    return _BASES[roll][1](sheet) is not None


def on_the_sheet(sheet: Sheet, roll: RollFor, *situation: Modifier) -> Tally:
    """The number for a roll from the sheet and its traits alone, with no wounds or markers."""
    label, base = _BASES[roll]
    return Tally(label=label, base=base(sheet) or 0).plus(*situation, *from_traits(sheet, roll))


def target_number(fighter: Fighter, roll: RollFor, *situation: Modifier, posture: Posture | None = None) -> Tally:
    """The number that a fighter needs for a roll now, with its traits, wounds and markers.

    `situation` has modifiers that only the caller knows. `posture`, if an attack states one, replaces the fighter's.
    """
    tally = on_the_sheet(fighter.sheet, roll, *situation)
    if roll is RollFor.DODGE and is_reeling(fighter):
        tally = tally.plus(Modifier(label="under ⅓ HP", value=-(tally.total // 2)))
    if roll is RollFor.PARRY:
        tally = tally.plus(Modifier(label="parrying again", value=EACH_FURTHER_PARRY * fighter.condition.parries))
    return tally.plus(*from_markers(fighter, roll, posture))


def for_the_attacker(fighter: Fighter, weapon: Weapon) -> Iterator[Modifier]:
    """The modifiers to a weapon's skill that hold whatever the target: too little ST, traits and markers."""
    if fighter.sheet.st < weapon.strength:
        yield Modifier(label=f"below ST {weapon.strength}", value=fighter.sheet.st - weapon.strength, topic="st")
    yield from from_traits(fighter.sheet, RollFor.ATTACK)
    yield from from_markers(fighter, RollFor.ATTACK)


def for_a_blow(fighter: Fighter, posture: Posture | None = None) -> Iterator[Modifier]:
    """The modifiers to a melee attack, on top of those from `for_the_attacker`."""
    yield from from_traits(fighter.sheet, RollFor.BLOW)
    yield from from_markers(fighter, RollFor.BLOW, posture)


def from_traits(sheet: Sheet, roll: RollFor) -> Iterator[Modifier]:
    for name, level in sheet.traits.items():
        if roll in TRAITS[name].changes:
            yield Modifier(label=name, value=TRAITS[name].changes[roll] * level)


def from_markers(fighter: Fighter, roll: RollFor, posture: Posture | None = None) -> Iterator[Modifier]:
    for kind in _MARKERS_THAT_CHANGE[roll]:
        marker, is_posture = fighter.marker(kind.name), kind.name in LOW_POSTURES
        if is_posture and posture:
            marker = Marker(name=posture) if kind.name == posture else None
        if marker:
            label, level = kind.in_a_roll or kind.name.lower(), (marker.level or 1) if kind.levelled else 1
            yield Modifier(label=label, value=kind.changes[roll] * level, topic="posture" if is_posture else label)
