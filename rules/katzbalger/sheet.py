"""A Katzbalger character: the sheet, its weapons, and what a fight has done to them."""

import re
from collections.abc import Collection
from typing import Annotated, Self, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.core.base.refusal import Refusal
from rules.core.base.text import fold, name_key
from rules.core.base.values import Value
from rules.core.combat.gunfire import Aim
from rules.core.engine import play
from rules.core.model import characters
from rules.core.model.modifiers import Modifier
from rules.katzbalger.bodies import Body
from rules.katzbalger.declarations import Attack
from rules.katzbalger.phrases import YARDS_IN_A_METRE
from rules.katzbalger.settings import Dice, Settings
from rules.katzbalger.tables import Fit, Load
from rules.katzbalger.weapon_classes import BY_NAME, Frame, WeaponClass, class_called, sight_called

Level = Annotated[int, Field(ge=0, le=100)]
Points = Annotated[int, Field(ge=1, le=1_000_000)]


def _load(typed: object) -> object:
    return {"bu": Load.BUCK, "bi": Load.BIRD, "fl": Load.FLECHETTE}.get(fold(str(typed))[:2], typed)


def _fit(typed: object) -> Fit:
    return Fit.WAY_TOO_BIG if "way" in fold(str(typed)) else Fit.TOO_BIG


def _yards(typed: object) -> object:
    found = re.fullmatch(r"([\d.]+) ?([my])[a-z]*", fold(str(typed)))
    return float(found[1]) * (YARDS_IN_A_METRE if found[2] == "m" else 1) if found else typed


class Weapon(characters.Weapon):
    type: Annotated[str, AfterValidator(lambda typed: class_called(typed).name)]
    damage: Dice
    sight: Annotated[str, AfterValidator(sight_called)] | None = None
    level: Level | None = None
    range: Annotated[float, Field(gt=0), BeforeValidator(_yards)] | None = None
    rate: int | None = Field(default=None, ge=1, le=1_000)
    load: Annotated[Load, BeforeValidator(_load)] | None = None
    fit: Annotated[Fit, BeforeValidator(_fit)] | None = None
    unfamiliar: bool = False

    @model_validator(mode="after")
    def _has_a_range(self) -> Self:
        if self.row.yards is None and self.range is None:
            raise Refusal("A turret's weapon must state its range, in yards.", "range 800")
        return self

    @property
    def row(self) -> WeaponClass:
        return BY_NAME[self.type]

    @property
    def is_ranged(self) -> bool:
        return self.row.frame is not Frame.MELEE

    @property
    def kind(self) -> str | None:
        return super().kind or characters.Weapon(name=self.type.replace("pistol grip", "")).kind

    def reach(self, level: int, row: WeaponClass | None = None) -> float:
        """The weapon's range in yards at this level, which the tables call R."""
        row = row or self.row
        return self.range or (row.yards or 0) + row.per_level * level


class Sheet(characters.Sheet[Weapon]):
    level: Level
    dodge: Level = 0
    hp: Points
    armour: int = Field(default=0, ge=0, le=1_000_000)
    body: Annotated[Body, BeforeValidator(lambda typed: fold(str(typed)).replace(" ", ""))] = Body.HUMAN
    structure: Points | None = None
    occupant: str | None = Field(default=None, max_length=80)

    @property
    def max_structure(self) -> int:
        return self.structure or self.hp

    def carries(self, name: str) -> bool:
        return name_key(name) == name_key(self.occupant or "")

    def without_names(self, names: Collection[str]) -> Self:
        return self.replace(occupant=None) if any(map(self.carries, names)) else self

    def level_with(self, weapon: Weapon) -> int:
        return self.level if weapon.level is None else weapon.level


class CombatState(characters.CombatState[Attack]):
    injury: int = 0
    wrecked: int = 0
    """Structure lost."""
    aim: Aim | None = None
    # In this turn: how many targets it has declared, how many it has attacked, and with how many shots.
    targets: int = 0
    attacked: int = 0
    fired: int = 0

    def without_weapon(self, name: str) -> Self:
        return self.replace(aim=None) if self.aim and self.aim.weapon == name else self


class Hits(Value):
    """Hits on their way to a target. They are also the question that asks the GM which occupant of a vehicle is hit."""

    attacker: str
    damage: str
    percent: int
    count: int
    added: tuple[Modifier, ...] = ()
    """What the attacker's markers add to each roll for damage."""


Fighter = characters.Character[Sheet, CombatState]
Play: TypeAlias = play.Play[Sheet, CombatState, Settings, Hits]


def hp_of(fighter: Fighter) -> int:
    return max(0, fighter.sheet.hp - fighter.condition.injury)


def structure_of(fighter: Fighter) -> int:
    return max(0, fighter.sheet.max_structure - fighter.condition.wrecked)
