"""A GURPS character's sheet."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Self

from pydantic import Field, field_validator

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import name_key
from rules.core.model import characters
from rules.gurps.basics.armour import DR, SplitDR, dr_against
from rules.gurps.basics.bodies import Body
from rules.gurps.basics.damage import DamageType
from rules.gurps.basics.locations import PAIRED, SKULL_DR, Location, Part, Side
from rules.gurps.basics.skills import SHIELD
from rules.gurps.basics.tolerance import tolerances_in
from rules.gurps.basics.traits import MACHINE, NO_EYES, OBJECT, TRAITS
from rules.gurps.basics.vulnerability import Vulnerabilities
from rules.gurps.model.spell import Spell
from rules.gurps.model.weapon import Level, Weapon, Words

Score = Annotated[int, Field(ge=1, le=1_000)]
Wits = Annotated[int, Field(ge=0, le=1_000)]
_MAKES_IT_ANOTHER = frozenset(("art", "sport", "throw", "wall"))
"""Karate Art is not Karate, nor Judo Throw Judo, nor Shield Wall Training Shield."""


class Sheet(characters.Sheet[Weapon]):
    st: Wits = 10
    dx: Score = 10
    iq: Wits = 10
    ht: Score = 10
    # These follow from the attributes until they are given.
    hp: int | None = Field(default=None, ge=1, le=1_000_000)
    fp: Wits | None = None
    """0 for a character that never tires."""
    will: Wits | None = None
    per: Wits | None = None
    speed: float | None = Field(default=None, ge=0, le=1_000)
    move: int | None = Field(default=None, ge=0, le=1_000)
    dodge: Level | None = None
    parry: Level | None = None
    block: Level | None = None
    """0 for a character that has the Shield skill and no shield."""
    db: int = Field(default=0, ge=0, le=20)
    """The shield's Defense Bonus, which `dodge`, `parry` and `block` do not include."""
    sm: int = Field(default=0, ge=-30, le=30)
    body: Body | None = None
    dr: DR = 0
    armour: dict[str, DR] = Field(default_factory=dict)
    """DR by location, in place of the general figure."""
    male: bool = False
    traits: dict[str, Level] = Field(default_factory=dict)
    """The level of each trait that the character has, by its name in `TRAITS`."""
    injury_tolerance: str | None = Field(default=None, max_length=80)
    """Its kinds in words. They count as if they were in `traits`."""
    vulnerability: Vulnerabilities | None = None
    note: Words | None = None
    skills: dict[str, Level] = Field(default_factory=dict, max_length=500)
    """Also any sense that has a figure of its own, and self-control numbers."""
    spells: tuple[Spell, ...] = Field(default=(), max_length=limits.SPELLS.most)

    @field_validator("traits")
    @classmethod
    def _in_the_table(cls, traits: dict[str, int]) -> dict[str, int]:
        for name, level in traits.items():
            if name not in TRAITS:
                raise ValueError(f"{name} is no trait")
            if level > TRAITS[name].most_levels:
                raise Refusal(f"{name} must be at most {TRAITS[name].most_levels}.", TRAITS[name].example)
        return {name: traits[name] for name in TRAITS if traits.get(name)}

    @field_validator("injury_tolerance")
    @classmethod
    def _without_brackets(cls, kind: str | None) -> str | None:
        return kind and kind.strip("() ")

    @property
    def all_traits(self) -> Mapping[str, int]:
        """With those that Injury Tolerance names, and those that other traits bring."""
        if not (self.traits or self.injury_tolerance):
            return self.traits
        return _all_traits(tuple(self.traits.items()), self.injury_tolerance)

    def level_of(self, trait: str) -> int:
        return self.all_traits.get(trait, 0)

    def has(self, *traits: str) -> bool:
        return bool(self.traits or self.injury_tolerance) and not self.all_traits.keys().isdisjoint(traits)

    @property
    def has_eyes(self) -> bool:
        return not self.has(NO_EYES) and (self.body is None or self.body.row_of(Part.EYE) is not None)

    @property
    def is_inanimate(self) -> bool:
        return OBJECT in self.traits or MACHINE in self.traits

    def attribute(self, name: str) -> int:
        scores = {
            "ST": self.st,
            "DX": self.dx,
            "IQ": self.iq,
            "HT": self.ht,
            "Will": self.willpower,
            "Per": self.perception,
        }
        return scores[name]

    def skill(self, name: str) -> int:
        """The best level among the skills whose names begin so, as `Sumo Wrestling` does with `Sumo`. 0 with none."""
        wanted = name_key(name)
        levels = (
            level
            for each, level in self.skills.items()
            if (key := name_key(each))[: len(wanted)] == wanted and _MAKES_IT_ANOTHER.isdisjoint(key[len(wanted) :])
        )
        return max(levels, default=0)

    @property
    def spell_names(self) -> tuple[str, ...]:
        return tuple(spell.name for spell in self.spells)

    def spell(self, name: str | None) -> Spell | None:
        return next((spell for spell in self.spells if spell.name == name), None)

    def spell_behind(self, weapon: Weapon) -> Spell | None:
        """The one that must be cast before this can attack. A wizard's Staff is no such weapon."""
        return self.spell(weapon.item) if weapon.natural else None

    def attack_of(self, spell: Spell) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.natural and weapon.item == spell.name), None)

    def after_editing(self, old: Self) -> Self:
        """Weapons and Block rise and fall with the skills that they use, unless the edit has set them too."""
        was, now = (
            {name_key(name): level for name, level in {**each.skills, "DX": each.dx}.items()} for each in (old, self)
        )
        rises = {key: level - was[key] for key, level in now.items() if was.get(key, level) != level}
        if not rises:
            return self
        weapons = [
            weapon.with_skill(weapon.skill + rise) if (rise := _rise_for(weapon, rises)) else weapon
            for weapon in self.weapons
        ]
        block = self.block
        if block and block == old.block and old.skill(SHIELD) and self.skill(SHIELD):
            block = max(1, min(100, block + self.skill(SHIELD) // 2 - old.skill(SHIELD) // 2))
        return self.replace(weapons=weapons, block=block)

    def ignores(self, marker: str) -> bool:
        return any(marker in TRAITS[name].ignores for name in self.traits)

    @property
    def max_hp(self) -> int:
        return self.hp or self.st or 1

    @property
    def max_fp(self) -> int:
        return 0 if self.is_inanimate else self.ht if self.fp is None else self.fp

    @property
    def willpower(self) -> int:
        return self.iq if self.will is None else self.will

    @property
    def perception(self) -> int:
        return self.iq if self.per is None else self.per

    @property
    def basic_speed(self) -> float:
        return (self.dx + self.ht) / 4 if self.speed is None else self.speed

    @property
    def basic_move(self) -> int:
        return int(self.basic_speed) if self.move is None else self.move

    @property
    def basic_dodge(self) -> int:
        return int(self.basic_speed) + 3 if self.dodge is None else self.dodge

    @property
    def basic_block(self) -> int | None:
        if self.block is not None:
            return self.block or None
        return 3 + self.skill(SHIELD) // 2 if self.skill(SHIELD) else None

    def dr_at(self, location: Location, damage: DamageType | None = None) -> int:
        """The DR at a location, with the skull's own."""
        return dr_against(self.armour_at(location, damage), damage) + self._bone_at(location)

    def armour_at(self, location: Location, damage: DamageType | None = None) -> int | SplitDR:
        """The most specific figure on the sheet. For a limb with no side named, it is the lesser of left and right."""
        if (own := self._own_row_dr(location)) is not None:
            return own
        part, side, _ = location
        if part in PAIRED and not side:
            sides = (self.armour_at(location._replace(side=each)) for each in Side)
            return min(sides, key=lambda dr: dr_against(dr, damage))
        places = (f"{side} {part}", part, _COVERED_BY.get(part, part))
        return next((self.armour[place] for place in places if place in self.armour), self.dr)

    def _own_row_dr(self, location: Location) -> int | SplitDR | None:
        return self.body.dr_at(location) if self.body else None

    def _bone_at(self, location: Location) -> int:
        is_a_skull = location.part is Part.SKULL and not location.name and self._own_row_dr(location) is None
        return SKULL_DR if is_a_skull else 0


_COVERED_BY = {Part.VITALS: Part.TORSO, Part.GROIN: Part.TORSO, Part.SKULL: Part.HEAD, Part.FACE: Part.HEAD}


@lru_cache(maxsize=1024)
def _all_traits(listed: tuple[tuple[str, int], ...], tolerance: str | None) -> Mapping[str, int]:
    levels = {**tolerances_in(tolerance or "").levels, **dict(listed)}
    unfollowed = list(levels)
    while unfollowed:
        brought = TRAITS[unfollowed.pop()].brings
        levels, unfollowed = dict.fromkeys(brought, 1) | levels, [*unfollowed, *brought]
    return levels


def _rise_for(weapon: Weapon, rises: Mapping[tuple[str, ...], int]) -> int:
    """A weapon that does not say which skill it uses follows the one that has its name."""
    return rises.get(name_key(weapon.uses or weapon.item), 0)
