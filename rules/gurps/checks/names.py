"""What can be checked, and which of a sheet's figures a name means."""

import re
from collections.abc import Mapping

from rules.core.base.refusal import Refusal
from rules.core.base.text import listed, name_key
from rules.gurps.basics.self_control import NUMBERS, SELF_CONTROL, is_self_control
from rules.gurps.basics.skills import SKILLS, attribute_of, skill_called
from rules.gurps.basics.traits import SENSES
from rules.gurps.model.checks import attributes, defences
from rules.gurps.model.sheet import Sheet

FRIGHT_CHECK, REACTION, HIT_LOCATION, SWING, THRUST = "Fright Check", "Reaction", "Hit location", "Swing", "Thrust"
SPELT_OUT = {"Strength": "ST", "Dexterity": "DX", "Health": "HT", "Perception": "Per"}
_ALSO_CALLED = {
    FRIGHT_CHECK: ("Fright", "Fear check"),
    "Vision": ("Sight", "Spot"),
    "Hearing": ("Listen",),
    "Taste/Smell": ("Taste", "Smell", "Taste and Smell", "Smell/Taste"),
    "Touch": (),
    REACTION: ("Reactions",),
    HIT_LOCATION: ("Location", "Random location", "Random hit location"),
    SELF_CONTROL: ("CR",),
    **{f"{SELF_CONTROL} {number}": (f"CR {number}",) for number in NUMBERS},
    SWING: ("sw",),
    THRUST: ("thr",),
    "Parry": (),
    "Block": (),
    "ST": ("Str",),
    "DX": ("Dex",),
    "IQ": ("Intelligence",),
    "Will": ("Willpower",),
    **{skill.name: () for skill in sorted(SKILLS.values())},
}
UNLISTED = {spelling: name for name, others in _ALSO_CALLED.items() for spelling in (name, *others)}
_PROPER = {name_key(spelling): name for spelling, name in UNLISTED.items()}


def levels(sheet: Sheet, *, with_defences: bool = True) -> Mapping[str, int]:
    """The defences take most of the time."""
    weapons = {weapon.name: weapon.skill for weapon in sheet.weapons}
    spells = {spell.name: spell.level for spell in sheet.spells}
    spelt_out = {name: sheet.attribute(attribute) for name, attribute in SPELT_OUT.items()}
    numbers = self_control_numbers(sheet)
    numbers |= {f"{SELF_CONTROL} ({name})": number for name, number in numbers.items() if "(" not in name}
    defending = defences(sheet) if with_defences else {}
    return attributes(sheet) | defending | spells | sheet.skills | weapons | numbers | spelt_out


def self_control_numbers(sheet: Sheet) -> dict[str, int]:
    """They are among the skills, except that a typed `Berserk (12)` is a trait with that level."""
    traits = {name: level for name, level in sheet.traits.items() if level in NUMBERS}
    return {name: number for name, number in (traits | sheet.skills).items() if is_self_control(name)}


def as_on_the_sheet(sheet: Sheet, name: str) -> str:
    """The sheet's own name for something, as `Guns (Rifle)` is for Guns. If it has none, the proper name."""
    key = name_key(name)
    known = levels(sheet, with_defences=" ".join(key) in ("dodge", "parry", "block"))
    if name in known:
        return name
    if same := next((each for each in known if name_key(each) == key), None):
        return same
    name = _PROPER.get(key, name)
    if name in known or name in SENSES:
        return name
    if name == SELF_CONTROL:
        found = list(self_control_numbers(sheet))
    else:
        found = _specialties(sheet, name) or _weapons_for(sheet, name)
    if not found and (general := name.partition(" (")[0]) in sheet.skills:
        return general  # The sheet's has no specialty.
    if found[1:]:
        raise Refusal(f"“{name}” could be {listed(found, 'or')}. Say which.")
    return found[0] if found else name


def _specialties(sheet: Sheet, name: str) -> list[str]:
    """Throwing Art is a skill of its own, and no kind of Throwing."""
    key, skill = name_key(name), skill_called(name)
    return [
        each
        for each in sheet.skills
        if name_key(re.sub(r"/TL\d*", "", each))[: len(key)] == key and skill_called(each) in (skill, None)
    ]


def _weapons_for(sheet: Sheet, name: str) -> list[str]:
    """A typed sheet often has a Large Knife, and no Knife skill. One weapon stands for all at the same level."""
    key = name_key(name)
    fitting = (each for each in sheet.weapons if name_key(each.uses or each.item)[-len(key) :] == key)
    by_level = {each.skill: each.name for each in reversed(list(fitting))}
    return list(by_level.values()) if attribute_of(name) == "DX" else []
