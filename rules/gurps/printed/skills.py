"""Printed skills, and which of them each weapon is used with."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.core.base import limits
from rules.core.base.text import name_key
from rules.gurps.basics.self_control import title_for
from rules.gurps.basics.skills import ATTRIBUTES_BY_SPELLING
from rules.gurps.basics.traits import SENSES
from rules.gurps.printed.names import short
from rules.gurps.printed.records import Default, Printed

_MOST_SKILLS, _MOST_DEFAULTS = 500, 30


class Use(NamedTuple):
    name: str
    level: int


def read(printed: Printed, traits: Mapping[str, int]) -> tuple[dict[str, int], list[str]]:
    """Skills, self-control numbers, and any sense that does not follow from Per and its Acute sense."""
    per = int(printed.attributes.get("per", 0))
    senses = {name: level for name, level in printed.senses.items() if level != per + traits.get(SENSES[name], 0)}
    temptations = {title_for(each.name): each.self_control for each in printed.traits if each.self_control > 0}
    levels = {
        short(name, limits.NAME.most): max(0, min(level, 100))
        for name, level in {**printed.skills, **senses, **temptations}.items()
    }
    notes = [f"Only the first {_MOST_SKILLS} skills are kept"] if len(levels) > _MOST_SKILLS else []
    return dict([*levels.items()][:_MOST_SKILLS]), notes


def with_attributes(skills: Mapping[str, int], attributes: Mapping[str, float]) -> dict[str, int]:
    """All that a weapon can default to. The skills are first, and so win a tie."""
    return {
        **skills,
        **{name: int(attributes[field]) for field, name in ATTRIBUTES_BY_SPELLING.items() if field in attributes},
    }


def best_use(defaults: Sequence[Default], levels: Mapping[str, int]) -> Use | None:
    """The skill or attribute that gives a weapon its highest level. With no owner, the skill that it is made for."""
    if not levels:
        skills = (
            each.name for each in defaults if not each.modifier and each.name.lower() not in ATTRIBUTES_BY_SPELLING
        )
        return next((Use(short(name, limits.NAME.most), 0) for name in skills), None)
    return max(_uses(defaults[:_MOST_DEFAULTS], levels), key=lambda use: use.level, default=None)


def is_made_for(defaults: Sequence[Default], *skills: str) -> bool:
    wanted = set(map(name_key, skills))
    return any(_parts(each.name)[0] in wanted and not each.modifier for each in defaults)


def _uses(defaults: Sequence[Default], levels: Mapping[str, int]) -> Iterator[Use]:
    """A default to Guns is met by any Guns, and one to Guns (Rifle) by Guns (Rifle)/TL8."""
    wanted: dict[tuple[str, ...], list[tuple[tuple[str, ...], int]]] = {}
    for each in defaults:
        skill, specialty = _parts(each.name)
        wanted.setdefault(skill, []).append((specialty, each.modifier))
    for name, level in levels.items():
        skill, known = _parts(name)
        for specialty, modifier in wanted.get(skill, ()):
            if known[: len(specialty)] == specialty:
                yield Use(name, level + modifier)


@lru_cache(maxsize=4096)
def _parts(title: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    skill, _, specialty = re.sub(r"/TL\d*", "", title).partition("(")
    return name_key(skill), name_key(specialty)
