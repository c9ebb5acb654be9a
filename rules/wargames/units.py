"""A unit of models, and what it loses."""

from functools import partial
from typing import Annotated, Any, Self, TypeAlias

from pydantic import BeforeValidator, Field, model_validator

from rules.core.base.refusal import Refusal
from rules.core.base.text import counted, figure
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import Gauge, Reserve
from rules.core.language.stats import WHOLE, Stat
from rules.core.model import characters
from rules.core.model.characters import WeaponT
from rules.core.model.report import Health
from rules.wargames.declarations import Attack
from rules.wargames.markers import DESTROYED

Score = Annotated[int, Field(ge=0, le=30)]
OrBetter = Annotated[int, BeforeValidator(lambda typed: str(typed).removesuffix("+")), Field(ge=2, le=6)]
"""A roll that is needed, printed as `3+`."""

OR_BETTER = rf"{WHOLE}(?:\+(?![\d=]))?"


class Weapon(characters.Weapon):
    shots: int = Field(default=1, ge=1, le=100)
    range: float | None = Field(default=None, gt=0)
    models: int | None = Field(default=None, ge=1)

    @model_validator(mode="before")
    @classmethod
    def _in_inches(cls, facts: dict[str, object]) -> dict[str, object]:
        typed = facts.get("range")
        return facts | {"range": typed.lower().rstrip('" inches')} if isinstance(typed, str) else facts

    def described(self, *own: str | None) -> str:
        shared = (self.range and f"range {figure(self.range)}", self.models and f"models {self.models}")
        return ", ".join(fact for fact in (*own, f"shots {self.shots}", *shared) if fact)


class Sheet(characters.Sheet[WeaponT]):
    models: int = Field(default=1, ge=1, le=1_000)

    @property
    def is_vehicle(self) -> bool:
        return False

    @property
    def wounds_each(self) -> int:
        return 1

    @model_validator(mode="after")
    def _a_vehicle_is_one_model(self) -> Self:
        if self.is_vehicle and self.models > 1:
            raise Refusal("A vehicle is one model. For several, give each a sheet.", f"/sheet add count:{self.models}")
        return self

    def described(self, *own: str | None) -> list[str]:
        return [", ".join(fact for fact in (*own, None if self.is_vehicle else f"models {self.models}") if fact)]


class CombatState(characters.CombatState[Attack]):
    lost: int = 0
    wounds: int = 0
    """The wounds on the unit's one wounded model."""

    # What it has done so far in this turn.
    moved: bool = False
    fired: tuple[str, ...] = ()
    rallied: bool = False


Unit: TypeAlias = characters.Character[Any, CombatState]

MODELS = Stat(
    "models", ("models", "max models", "model", "men", "teams"), "models 10", "How many it has: 1, unless it says"
)
ANY_WEAPON = (
    Stat("shots", ("shots", "RoF", "shot"), "shots 2", "Dice for each model: 1, unless it says"),
    Stat("range", ("range", "rng"), "range 24", "In inches", r'\d+(?:\.\d+)?(?:\s*(?:"|in(?:ches|ch)?\b))?'),
    Stat("models", ("models", "carried by"), "models 1", "How many models carry it, if not all"),
)


def models_left(unit: Unit) -> int:
    """The unit's models. It has at least one unless it is Destroyed, even if the GM has shrunk its sheet."""
    models: int = unit.sheet.models
    return max(0 if unit.has(DESTROYED) else 1, models - unit.condition.lost)


def wounds_taken(unit: Unit) -> int:
    """The wounds on the unit's wounded model. They are always too few to kill it, even if the GM has lowered its W."""
    each: int = unit.sheet.wounds_each
    return min(unit.condition.wounds, each - 1)


def losses(unit: Unit, wounds: int) -> tuple[int, int]:
    """How many models these wounds remove, and how many wounds are left on the next model."""
    killed, left_over = divmod(wounds_taken(unit) + wounds, unit.sheet.wounds_each)
    return (killed, left_over) if killed < models_left(unit) else (models_left(unit), 0)


def set_models_left(play: AnyPlay, unit: int, models: int) -> None:
    play.set(unit, lost=play[unit].sheet.models - models)
    if not models:
        play.mark(unit, DESTROYED)


def status(_: AnyPlay, unit: Unit) -> list[str]:
    strength = "vehicle" if unit.sheet.is_vehicle else f"models {models_left(unit)}/{unit.sheet.models}"
    wounds = wounds_taken(unit)
    return [strength, *([f"one has taken {counted(wounds, 'wound')} of {unit.sheet.wounds_each}"] if wounds else [])]


def health(unit: Unit) -> Health:
    if 2 * models_left(unit) <= unit.sheet.models:
        return Health.REELING
    return Health.HURT if models_left(unit) < unit.sheet.models or wounds_taken(unit) else Health.UNHURT


def reserves(unit: Unit) -> dict[str, Reserve]:
    each, models = unit.sheet.wounds_each, unit.sheet.models
    if unit.sheet.is_vehicle and each == 1:
        return {}
    lost = (models - models_left(unit)) * each + wounds_taken(unit)
    return {"model" if each == 1 else "wound": Reserve(lost, models * each)}


def gauges(play: AnyPlay, unit: int) -> list[Gauge]:
    sheet, models = play[unit].sheet, Stat("models left", ("models", "models left"), "models = 1")
    taken = Stat("wounds taken", ("wounds taken",), "wounds taken = 0")
    found = [Gauge(models, models_left(play[unit]), sheet.models, partial(set_models_left, play, unit), least=0)]
    if sheet.wounds_each > 1:
        most = sheet.wounds_each - 1
        found.append(Gauge(taken, wounds_taken(play[unit]), most, lambda n: play.set(unit, wounds=n), least=0))
    return found
