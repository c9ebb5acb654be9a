"""A GURPS character: the sheet, its weapons, and what a fight has done to them."""

from typing import Annotated, Self

from pydantic import Field

from rules.core import characters
from rules.core.values import Value
from rules.gurps.damage import Damage
from rules.gurps.declarations import Attack
from rules.gurps.locations import SKULL_DR, Location, Part
from rules.gurps.notation import Accuracy, Magazine, RateOfFire, Recoil, WeaponRange

Score = Annotated[int, Field(ge=1, le=1_000)]
Level = Annotated[int, Field(ge=0, le=100)]
Armour = Annotated[int, Field(ge=0, le=1_000_000)]


class Weapon(characters.Weapon):
    skill: Level
    damage: Damage
    accuracy: Accuracy = Accuracy()
    range: WeaponRange | None = None
    rate: RateOfFire = RateOfFire()
    magazine: Magazine | None = None
    bulk: int = Field(default=0, ge=-100, le=0)
    recoil: Recoil = Recoil()
    strength: Level = 0
    malfunction: int | None = Field(default=None, ge=3, le=18)
    spread: Level = 11

    @property
    def kind(self) -> str | None:
        """By its name, or else by figures that only one kind of gun has."""
        if super().kind or not (self.damage.type.startswith("pi") and self.range and self.range.half_damage):
            return super().kind
        if self.rate.pellets > 1:
            return "shotgun"
        if self.range.half_damage >= 300:
            return "rifle" if self.bulk <= -3 else None
        return "pistol" if -3 <= self.bulk < 0 and self.rate.shots <= 3 else None


class Sheet(characters.Sheet[Weapon]):
    st: Score = 10
    dx: Score = 10
    iq: Score = 10
    ht: Score = 10
    # These follow from the attributes until they are given.
    hp: int | None = Field(default=None, ge=1, le=1_000_000)
    fp: Score | None = None
    will: Score | None = None
    per: Score | None = None
    speed: float | None = Field(default=None, ge=0, le=1_000)
    move: int | None = Field(default=None, ge=0, le=1_000)
    dodge: Level | None = None

    sm: int = Field(default=0, ge=-30, le=30)
    dr: Armour = 0
    armour: dict[str, Armour] = Field(default_factory=dict)
    """DR by location, in place of the general figure."""
    male: bool = False
    skills: dict[str, Level] = Field(default_factory=dict, max_length=500)

    @property
    def max_hp(self) -> int:
        return self.hp or self.st

    @property
    def willpower(self) -> int:
        return self.will or self.iq

    @property
    def perception(self) -> int:
        return self.per or self.iq

    @property
    def basic_speed(self) -> float:
        return (self.dx + self.ht) / 4 if self.speed is None else self.speed

    @property
    def basic_move(self) -> int:
        return int(self.basic_speed) if self.move is None else self.move

    @property
    def basic_dodge(self) -> int:
        return int(self.basic_speed) + 3 if self.dodge is None else self.dodge

    def dr_at(self, location: Location) -> int:
        """The most exact figure given, and the skull's own."""
        covering = _COVERED_BY.get(location.part)
        places = (place for place in (str(location), location.part, covering) if place)
        worn = next((self.armour[place] for place in places if place in self.armour), self.dr)
        return worn + (SKULL_DR if location.part is Part.SKULL else 0)


_COVERED_BY = {Part.VITALS: Part.TORSO, Part.GROIN: Part.TORSO, Part.SKULL: Part.HEAD, Part.FACE: Part.HEAD}


class Aim(Value):
    weapon: str
    target: int
    seconds: int


class Reloading(Value):
    weapon: str
    turns: int


class Condition(characters.Condition[Attack]):
    injury: int = 0
    """HP lost, so that wounds outlast a change to the sheet."""
    spent: dict[str, int] = Field(default_factory=dict)
    """Rounds fired from each weapon since it was full."""
    aim: Aim | None = None
    reloading: Reloading | None = None

    def without_weapon(self, name: str) -> Self:
        return self.replace(
            spent={weapon: rounds for weapon, rounds in self.spent.items() if weapon != name},
            aim=None if self.aim and self.aim.weapon == name else self.aim,
            reloading=None if self.reloading and self.reloading.weapon == name else self.reloading,
        )


Fighter = characters.Character[Sheet, Condition]


def hp_of(fighter: Fighter) -> int:
    return fighter.sheet.max_hp - fighter.condition.injury


def loaded(fighter: Fighter, weapon: Weapon) -> int | None:
    """Rounds ready to fire, for a weapon that counts them."""
    if weapon.magazine is None:
        return None
    return max(0, weapon.magazine.capacity - fighter.condition.spent.get(weapon.name, 0))
