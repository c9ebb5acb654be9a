"""The number that a character rolls against. It always comes from its sheet, then its traits, then its markers."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from rules.core.engine.system import ATTACK_ROLLS, ModifiableRoll
from rules.core.model.marker_modifiers import marker_modifiers
from rules.core.model.markers import ALL_ROLLS, TO_HIT, Marker
from rules.core.model.modifiers import Modifier, Tally
from rules.gurps.basics.markers import ALL_OUT_DEFENSE, BLINDED, LOW_POSTURES, MARKERS, Posture
from rules.gurps.basics.skills import ATTRIBUTES_BY_SPELLING
from rules.gurps.basics.success import DEFENCES, RollFor
from rules.gurps.basics.traits import TRAITS
from rules.gurps.model import parries
from rules.gurps.model.fighter import Fighter, half_rounded_up, is_reeling, is_tired, strength_of
from rules.gurps.model.parries import Parrying
from rules.gurps.model.sheet import Sheet
from rules.gurps.model.weapon import Weapon

DEFENCE, DAMAGE_DONE, CHECKS = "defence", "damage", "checks"
ATTRIBUTES = tuple(ATTRIBUTES_BY_SPELLING.values())
MODIFIABLE_ROLLS = (
    *ATTACK_ROLLS,
    ModifiableRoll(DEFENCE, ("defend", "def", "active defence", "DB")),
    *(ModifiableRoll(roll.value) for roll in DEFENCES),
    ModifiableRoll(DAMAGE_DONE, ("dmg",)),
    ModifiableRoll(CHECKS, ("skills",)),
    *map(ModifiableRoll, ATTRIBUTES),
)
"""What a GM's own marker can change. An attribute's modifier counts on the skills that are based on it, too."""
INCREASED_DEFENSE = 2

_ATTRIBUTE_FOR = {
    **dict.fromkeys((RollFor.KNOCKDOWN, RollFor.DEATH, RollFor.CONSCIOUSNESS, RollFor.STUN_RECOVERY), "HT"),
    RollFor.WILL: "Will",
    RollFor.SURPRISE_RECOVERY: "IQ",
}
_KIND_OF_ROLL = {"DX": RollFor.DX, "IQ": RollFor.IQ}
_MARKERS_THAT_CHANGE = {roll: [kind for kind in MARKERS if roll in kind.changes] for roll in RollFor}


def target_number(fighter: Fighter, roll: RollFor, *situation: Modifier) -> Tally:
    """What a fighter needs now to resist or recover. `situation` has modifiers that only the caller knows."""
    return attribute_number(fighter, _ATTRIBUTE_FOR[roll], *situation, *from_traits(fighter.sheet, roll))


def attribute_number(fighter: Fighter, attribute: str, *situation: Modifier) -> Tally:
    level = fighter.sheet.attribute(attribute)
    tired = [Modifier(label="under ⅓ FP", value=strength_of(fighter) - level)] if attribute == "ST" else []
    return Tally(label=attribute, base=level).plus(*tired, *situation, *for_rolls_on(fighter, attribute))


def best_of_dx_and(fighter: Fighter, skills: Iterable[str], *situation: Modifier) -> Tally:
    """A roll against DX, or against one of these skills if that is better."""
    level, label = max(
        [(fighter.sheet.dx, "DX"), *((fighter.sheet.skill(name), name) for name in skills)], key=itemgetter(0)
    )
    return Tally(label=label, base=level).plus(*situation, *for_rolls_on(fighter, "DX"))


def for_rolls_on(fighter: Fighter, attribute: str) -> Iterator[Modifier]:
    """What markers do to a roll against an attribute, or against a skill that is based on it."""
    if attribute in _KIND_OF_ROLL:
        yield from from_markers(fighter, _KIND_OF_ROLL[attribute])
    yield from marker_modifiers(fighter, ALL_ROLLS, attribute)


def defence_on_the_sheet(sheet: Sheet, roll: RollFor, base: int | None = None) -> Tally | None:
    """With its traits, and no shield, wounds or markers. None if the sheet has no such defence."""
    if base is None and roll is RollFor.PARRY:
        base = parries.on_the_sheet(sheet)
    elif base is None:
        base = sheet.basic_dodge if roll is RollFor.DODGE else sheet.basic_block
    return None if base is None else Tally(label=roll.capitalize(), base=base).plus(*from_traits(sheet, roll))


def defence_number(
    fighter: Fighter, roll: RollFor, way: Parrying | None = None, posture: Posture | None = None
) -> Tally | None:
    """A defence as it is now, before anything that depends on the attack.

    `way` is what a parry is made with. `posture`, if an attack states one, replaces the fighter's.
    """
    tally = defence_on_the_sheet(fighter.sheet, roll, way.score if way else None)
    if tally is None:
        return None
    for label, is_so in (("under ⅓ HP", is_reeling), ("under ⅓ FP", is_tired)):
        if roll is RollFor.DODGE and is_so(fighter):
            tally = tally.plus(Modifier(label=label, value=half_rounded_up(tally.total) - tally.total))
    is_increased = fighter.has(ALL_OUT_DEFENSE) and fighter.condition.guard in (None, roll.value)
    return tally.plus(
        *(parries.modifiers_for(fighter, way) if way else ()),
        *([Modifier(label=ALL_OUT_DEFENSE, value=INCREASED_DEFENSE)] if is_increased else ()),
        *from_markers(fighter, roll, posture),
        *marker_modifiers(fighter, ALL_ROLLS, DEFENCE, roll.value),
    )


def for_the_attacker(fighter: Fighter, weapon: Weapon) -> Iterator[Modifier]:
    """The modifiers to a weapon's skill that hold whatever the target: too little ST, traits and markers."""
    if (strength := strength_of(fighter)) < weapon.strength:
        yield Modifier(label=f"below ST {weapon.strength}", value=strength - weapon.strength, topic="st")
    yield from from_traits(fighter.sheet, RollFor.ATTACK)
    yield from from_markers(fighter, RollFor.ATTACK)
    yield from (each.replace(topic=each.label) for each in marker_modifiers(fighter, ALL_ROLLS, TO_HIT, "DX"))


def for_a_blow(fighter: Fighter, posture: Posture | None = None) -> Iterator[Modifier]:
    """The modifiers to a melee attack, on top of those from `for_the_attacker`."""
    yield from from_traits(fighter.sheet, RollFor.BLOW)
    yield from from_markers(fighter, RollFor.BLOW, posture)


def from_traits(sheet: Sheet, roll: RollFor) -> Iterator[Modifier]:
    for name, level in sheet.traits.items():
        if roll in TRAITS[name].changes:
            yield Modifier(label=name, value=TRAITS[name].changes[roll] * level)


def from_markers(fighter: Fighter, roll: RollFor, posture: Posture | None = None) -> Iterator[Modifier]:
    if not (fighter.markers or posture):
        return
    for kind in _MARKERS_THAT_CHANGE[roll]:
        marker, is_posture = fighter.marker(kind.name), kind.name in LOW_POSTURES
        if is_posture and posture:
            marker = Marker(name=posture) if kind.name == posture else None
        if marker and not (kind.name == BLINDED and fighter.sheet.ignores(BLINDED)):
            label, level = kind.name.lower(), (marker.level or 1) if kind.levelled else 1
            yield Modifier(label=label, value=kind.changes[roll] * level, topic="posture" if is_posture else label)
