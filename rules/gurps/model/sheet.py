"""A GURPS character: the sheet, its weapons, and what a fight has done to them."""

from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from rules.core.base.refusal import Refusal
from rules.core.base.text import name_key
from rules.core.base.values import Value
from rules.core.combat.gunfire import Aim
from rules.core.model import characters
from rules.gurps.basics.armour import DR, dr_against
from rules.gurps.basics.bodies import Body
from rules.gurps.basics.damage import Damage, DamageType, Modes
from rules.gurps.basics.locations import PAIRED, SKULL_DR, Location, Part, Side
from rules.gurps.basics.notation import Accuracy, Magazine, Parry, RateOfFire, Reach, Recoil, WeaponRange
from rules.gurps.basics.traits import TRAITS
from rules.gurps.model.declarations import Attack

Score = Annotated[int, Field(ge=1, le=1_000)]
Level = Annotated[int, Field(ge=0, le=100)]
Wits = Annotated[int, Field(ge=0, le=1_000)]
Words = Annotated[str, AfterValidator(lambda typed: typed.removeprefix('"').removesuffix('"')), Field(max_length=300)]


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
        figures = self.range or self.magazine or self.accuracy.total or self.rate != RateOfFire()
        shoots = figures or self.thrown or self.damage.explosive
        bladed = self.damage.type in (DamageType.CRUSHING, DamageType.CUTTING, DamageType.IMPALING)
        return self.reach is not None or (not shoots and (bladed or self.damage.uses_strength))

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
    def kind(self) -> str | None:
        """The kind of gun (pistol, rifle or shotgun), by its name or else by figures that only one kind has."""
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
    iq: Wits = 10
    ht: Score = 10
    # These follow from the attributes until they are given.
    hp: int | None = Field(default=None, ge=1, le=1_000_000)
    fp: Wits | None = None
    will: Wits | None = None
    per: Wits | None = None
    speed: float | None = Field(default=None, ge=0, le=1_000)
    move: int | None = Field(default=None, ge=0, le=1_000)
    dodge: Level | None = None
    parry: Level | None = None
    block: Level | None = None

    sm: int = Field(default=0, ge=-30, le=30)
    body: Body | None = None
    dr: DR = 0
    armour: dict[str, DR] = Field(default_factory=dict)
    """DR by location, in place of the general figure."""
    male: bool = False
    traits: dict[str, Level] = Field(default_factory=dict)
    """The level of each trait that the character has, by its name in `TRAITS`."""
    injury_tolerance: str | None = Field(default=None, max_length=80)
    skills: dict[str, Level] = Field(default_factory=dict, max_length=500)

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

    def level_of(self, trait: str) -> int:
        return self.traits.get(trait, 0)

    def ignores(self, marker: str) -> bool:
        return any(marker in TRAITS[name].ignores for name in self.traits)

    @property
    def max_hp(self) -> int:
        return self.hp or self.st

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
    def best_parry(self) -> int | None:
        """The Parry given on the sheet, or else that of the best melee weapon."""
        scores = (weapon.parry.score(weapon.skill) for weapon in self.weapons if weapon.is_melee)
        return self.parry if self.parry is not None else max(filter(None, scores), default=None)

    @property
    def basic_block(self) -> int | None:
        shields = [level for name, level in self.skills.items() if name_key(name)[0] == "shield"]
        return self.block if self.block is not None or not shields else 3 + max(shields) // 2

    def dr_at(self, location: Location, damage: DamageType | None = None) -> int:
        """The DR at a location: the most specific figure on the sheet, plus the skull's own DR.

        For a limb with no side named, it is the lesser of left and right.
        """
        if self.body:
            for row in self.body.rows:
                if row.location == location and row.dr is not None:
                    return dr_against(row.dr, damage)
        part, side, name = location
        if part in PAIRED and not side:
            return min(self.dr_at(Location(part, each), damage) for each in Side)
        places = (f"{side} {part}", part, _COVERED_BY.get(part, part))
        worn = next((self.armour[place] for place in places if place in self.armour), self.dr)
        return dr_against(worn, damage) + (SKULL_DR if part is Part.SKULL and not name else 0)


_COVERED_BY = {Part.VITALS: Part.TORSO, Part.GROIN: Part.TORSO, Part.SKULL: Part.HEAD, Part.FACE: Part.HEAD}


class Reloading(Value):
    weapon: str
    turns: int


class CombatState(characters.CombatState[Attack]):
    injury: int = 0
    """HP lost, so that wounds outlast a change to the sheet."""
    spent: dict[str, int] = Field(default_factory=dict)
    """Rounds fired from each weapon since it was full."""
    aim: Aim | None = None
    reloading: Reloading | None = None
    parries: int = 0
    """How many parries the character has made since its last turn."""
    blocked: bool = False
    treated: bool = False
    """Whether the character has had first aid since it was last hurt."""

    def without_weapon(self, name: str) -> Self:
        return self.replace(
            spent={weapon: rounds for weapon, rounds in self.spent.items() if weapon != name},
            aim=None if self.aim and self.aim.weapon == name else self.aim,
            reloading=None if self.reloading and self.reloading.weapon == name else self.reloading,
        )


Fighter = characters.Character[Sheet, CombatState]


def hp_of(fighter: Fighter) -> int:
    return fighter.sheet.max_hp - fighter.condition.injury


def is_reeling(fighter: Fighter) -> bool:
    return hp_of(fighter) * 3 < fighter.sheet.max_hp


def ammunition_key(fighter: Fighter, weapon: Weapon) -> str:
    """The key in `spent` for a weapon's rounds. Modes of one item share a key if their shots figures are the same."""
    sharing = (each for each in fighter.sheet.weapons if (each.item, each.magazine) == (weapon.item, weapon.magazine))
    return next(sharing, weapon).name


def loaded(fighter: Fighter, weapon: Weapon) -> int | None:
    """Rounds ready to fire, for a weapon that counts them."""
    if weapon.magazine is None:
        return None
    return max(0, weapon.magazine.capacity - fighter.condition.spent.get(ammunition_key(fighter, weapon), 0))
