"""Injury Tolerance: how a body that is not flesh is wounded."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.core.base.text import fold, name_key
from rules.gurps.basics.damage import DamageType
from rules.gurps.basics.locations import Part
from rules.gurps.basics.traits import HOMOGENOUS, NO_BRAIN, NO_EYES, NO_HEAD, NO_NECK, NO_VITALS, TOLERANCES, UNLIVING

USUAL_REDUCTION = 2
"""What Damage Reduction divides by if it has no number."""
_PIERCING = ("imp", "pi++", "pi+", "pi", "pi-")
WOUNDING = {
    HOMOGENOUS: dict(zip(_PIERCING, (1 / 2, 1 / 2, 1 / 3, 1 / 5, 1 / 10), strict=True)),
    UNLIVING:   dict(zip(_PIERCING, (1,     1,     1 / 2, 1 / 3, 1 / 5),  strict=True)),
}  # fmt: skip
_WOUNDED_AS = {
    NO_BRAIN: {Part.SKULL: Part.FACE, Part.EYE: Part.FACE},
    NO_VITALS: {Part.VITALS: Part.TORSO, Part.GROIN: Part.TORSO},
}
_LACKED = {NO_HEAD: (Part.HEAD, Part.SKULL, Part.FACE), NO_NECK: (Part.NECK,), NO_EYES: (Part.EYE,)}
_ORGANS = (Part.EYE, Part.SKULL, Part.VITALS)
_BY_NAME = {name.lower(): trait for trait in TOLERANCES for name in (trait.name, *trait.aliases)}
_ANY_KIND = re.compile(rf"\b({'|'.join(_BY_NAME)})\b(?:[ :(/]*(\d{{1,2}})\b)?")


def lacks(traits: Collection[str], part: Part) -> bool:
    return bool(traits) and any(part in parts and trait in traits for trait, parts in _LACKED.items())


def wounded_as(traits: Collection[str], part: Part) -> Part:
    if not traits:
        return part
    return next((parts[part] for trait, parts in _WOUNDED_AS.items() if part in parts and trait in traits), part)


def multiplier_for(traits: Collection[str], part: Part, kind: DamageType) -> tuple[str, float] | None:
    """The trait that replaces the usual wounding multiplier here, if any does, with its own."""
    if not traits or wounded_as(traits, part) in _ORGANS:
        return None
    return next(((trait, table[kind]) for trait, table in WOUNDING.items() if trait in traits and kind in table), None)


def most_when_diffuse(kind: DamageType) -> int:
    return 1 if kind in _PIERCING else 2


class Tolerances(NamedTuple):
    levels: Mapping[str, int]
    unknown: str
    """The words that name no kind that has rules here."""


@lru_cache(maxsize=256)
def tolerances_in(text: str) -> Tolerances:
    """The kinds that a text names, such as `Unliving, No Blood`."""
    found = [(_BY_NAME[name], level) for name, level in _ANY_KIND.findall(fold(text))]
    rest = [word for word in name_key(_ANY_KIND.sub(" ", fold(text))) if word != "and"]
    return Tolerances(
        {trait.name: int(level or USUAL_REDUCTION) if trait.has_levels else 1 for trait, level in found}, " ".join(rest)
    )
