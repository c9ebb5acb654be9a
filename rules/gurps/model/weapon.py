"""A GURPS weapon, or one mode of one."""

import re
from dataclasses import replace
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.core.base.text import name_key
from rules.core.language import weapon_words
from rules.core.model import characters
from rules.gurps.basics.damage import Damage, DamageType, Modes
from rules.gurps.basics.notation import Accuracy, Magazine, Parry, RateOfFire, Reach, Recoil, WeaponRange
from rules.gurps.basics.riders import Rider
from rules.gurps.basics.throwing import throwing_distance

Level = Annotated[int, Field(ge=0, le=100)]
Words = Annotated[str, AfterValidator(lambda typed: typed.removeprefix('"').removesuffix('"')), Field(max_length=300)]

Yards = Annotated[float, Field(ge=1, le=1_000), BeforeValidator(lambda typed: re.sub("(?i)[a-z ]", "", str(typed)))]
_OF_THE_BODY = frozenset(
    "natural punch kick bite claw claws talons fangs teeth beak fist horns tail stinger striker".split()  # noqa: SIM905
)
_DRAWN_BY_HAND = ("bow", "sling", "blowpipe", "blowgun", "atlatl", "prodd")
_SMG = weapon_words.WEAPON_FAMILIES["smg"]
_ONE_SHOT = RateOfFire()
_SMALL = frozenset(("knife", "dagger", "shuriken", "dart", "star", "stake"))


class Weapon(characters.Weapon):
    skill: Level
    modes: Modes
    accuracy: Accuracy = Accuracy()
    range: WeaponRange | None = None
    rate: RateOfFire = RateOfFire()
    magazine: Magazine | None = None
    bulk: int = Field(default=0, ge=-100, le=0)
    recoil: Recoil = Recoil()
    strength: Annotated[Level, BeforeValidator(lambda typed: str(typed).rstrip("BRbr†‡"))] = 0
    malfunction: int | None = Field(default=None, ge=3, le=18)
    spread: Level = 11
    reach: Reach | None = None
    parry: Parry = Parry()
    thrown: bool = False
    effect: Words | None = None
    """What a hit does that the GM must apply."""
    note: Words | None = None
    mode_of: Words | None = None
    uses: Words | None = None
    """The skill or attribute on the sheet that `skill` rises and falls with."""
    follow_up: Rider | None = None
    linked: Rider | None = None
    cone: Yards | None = None
    """Its width in yards at its maximum range."""
    area: Yards | None = None
    """Its radius in yards."""
    weight: float | None = Field(default=None, gt=0, le=1_000_000)
    two_handed: bool = False
    natural: bool = False
    swung: bool = False
    """For damage in plain dice, which cannot say so itself."""
    muscle_powered: bool = False
    stowed: bool = False
    """It is on the sheet but not equipped, so it counts only once it is named or readied."""

    @model_validator(mode="before")
    @classmethod
    def _with_what_is_implied(cls, stats: object) -> object:
        """A dagger after its ST means two hands, and an affliction needs no damage."""
        if not isinstance(stats, dict):
            return stats
        if isinstance(strength := stats.get("strength"), str) and strength.endswith(("†", "‡")):
            stats = stats | {"two_handed": True}
        return stats | {"modes": "special"} if "modes" not in stats and stats.get("linked") else stats

    @property
    def item(self) -> str:
        return self.mode_of or self.name

    @property
    def damage(self) -> Damage:
        return self.modes.each[0]

    @property
    def ranged_damage(self) -> Damage:
        """The weapon's damage at range: its first mode that is not a swing, such as a knife's thrust."""
        return next((mode for mode in self.modes.each if not mode.is_swung), self.damage)

    @property
    def is_melee(self) -> bool:
        """Whether the weapon has a reach, or else crushes, cuts or impales and has no ranged figures."""
        if self.reach is not None:
            return True
        figures = self.range or self.magazine or self.accuracy.total or self.rate != _ONE_SHOT
        shoots = figures or self.thrown or self.damage.explosive or self.cone or self.area
        bladed = self.damage.type in (DamageType.CRUSHING, DamageType.CUTTING, DamageType.IMPALING)
        return not shoots and (bladed or self.damage.uses_strength)

    @property
    def is_ranged(self) -> bool:
        return self.range is not None or not self.is_melee

    @property
    def is_thrown(self) -> bool:
        """Whether the weapon is thrown: a grenade, or a knife or spear that has a range too."""
        by_hand = self.damage.explosive and (
            self.range is None or self.range.times_strength or self.range.maximum <= 100
        )
        return self.thrown or by_hand or (self.is_melee and self.is_ranged)

    @property
    def is_natural(self) -> bool:
        """Whether it is part of the body, and so always ready."""
        words = name_key(self.name)
        return self.natural or (bool(words) and words[-1] in _OF_THE_BODY) or self.item == "Natural Attacks"

    @property
    def is_a_shield(self) -> bool:
        return not {"shield", "buckler"}.isdisjoint(name_key(self.item))

    @property
    def is_a_bow(self) -> bool:
        return any(word.endswith("bow") and word != "elbow" for word in name_key(self.item))

    @property
    def needs_two_hands(self) -> bool:
        return self.two_handed or self.is_a_bow or self.kind in ("rifle", "shotgun")

    @property
    def is_muscle_powered(self) -> bool:
        """Whether what it shoots is slow enough to block, as an arrow is."""
        by_strength = self.ranged_damage.uses_strength or bool(self.range and self.range.times_strength)
        return self.muscle_powered or by_strength or any(word.endswith(_DRAWN_BY_HAND) for word in name_key(self.item))

    @property
    def is_small(self) -> bool:
        return self.weight <= 1 if self.weight else not _SMALL.isdisjoint(name_key(self.item))

    def swings(self, mode: Damage) -> bool:
        """Whether this way of striking is a swing. A mode's name may say, as `Maul (Swung)` does."""
        words = name_key(self.name) if self.mode_of else ()
        if mode.uses_strength or not (self.swung or words):
            return mode.is_swung
        return self.swung or "swing" in words or "swung" in words or (mode.is_swung and "thrust" not in words)

    def range_for(self, strength: int) -> WeaponRange | None:
        """Its range in yards. One that is thrown, with a weight and no range, goes as far as its thrower can throw."""
        if self.range:
            return self.range.wielded(max(1, strength))
        return WeaponRange(None, throwing_distance(strength, self.weight)) if self.weight and self.is_thrown else None

    def with_skill(self, level: int) -> Self:
        """A Parry that is given as its final score moves too."""
        level, parry = max(0, min(level, 100)), self.parry
        if parry.figure is not None and parry.is_final:
            parry = replace(parry, figure=max(Parry.LARGEST_MODIFIER + 1, parry.figure + level // 2 - self.skill // 2))
        return self.replace(skill=level, parry=parry)

    @property
    def kind(self) -> str | None:
        """The kind of gun (pistol, rifle or shotgun), by its name or else by figures that only one kind has."""
        if super().kind or not (self.damage.type.is_piercing and self.range and self.range.half_damage):
            return super().kind
        if self.rate.pellets > 1:
            return "shotgun"
        if self.range.half_damage >= 300:
            return "rifle" if self.bulk <= -3 else None
        return "pistol" if -3 <= self.bulk < 0 and self.rate.shots <= 3 else None

    def is_called(self, word: str) -> bool:
        """A submachine gun is known by its figures too: a pistol's range, at a machine gun's rate."""
        half = self.range.half_damage if self.range and self.damage.type.is_piercing else None
        is_an_smg = bool(half and half < 300 and self.rate.shots >= 8 and self.rate.pellets == 1)
        return super().is_called(word) or (is_an_smg and weapon_words.WEAPON_FAMILIES.get(word) is _SMG)
