"""A Flying Lead figure and its weapons."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TypeAlias

from pydantic import Field, field_validator

from rules.core.base.text import counted, signed
from rules.core.engine import play
from rules.core.language.stats import FLAG, WHOLE, Stat, StatLine
from rules.core.model import characters
from rules.core.model.markers import PRONE, SHAKEN
from rules.core.model.report import Health
from rules.flying_lead.declarations import Attack, Sighting
from rules.flying_lead.settings import Settings


class Stick(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


CENTIMETRES = {Stick.SHORT: 7.5, Stick.MEDIUM: 12, Stick.LONG: 18}


class Weapon(characters.Weapon):
    bonus: int = Field(default=0, ge=-10, le=20)
    range: Stick
    high_rate_of_fire: bool = False
    select_fire: bool = False

    @field_validator("range", mode="before")
    @classmethod
    def _as_printed(cls, stick: str) -> str:
        return stick.lower().removesuffix(" range")


class Sheet(characters.Sheet[Weapon]):
    quality: int = Field(ge=2, le=6)
    combat: int = Field(ge=0, le=20)
    armour: int = Field(default=0, ge=0, le=10)
    leader: bool = False
    fireteam: str | None = Field(default=None, max_length=80)

    @field_validator("quality", mode="before")
    @classmethod
    def _as_printed(cls, quality: object) -> object:
        return quality.removesuffix("+") if isinstance(quality, str) else quality


class CombatState(characters.CombatState[Attack]):
    actions: int | None = None
    """The actions left to spend in this round of a fight. None until the figure activates."""
    activated: int = 0
    """Where actions are not counted, those that a bare activation has won for the figure's next deed."""
    just_moved: bool = False
    has_crawled: bool = False
    """Whether a Shaken figure has had the one crawl that being Shaken allows it."""
    select_fire: bool = False
    """Whether the figure's Overwatch was set using select fire."""


Figure = characters.Character[Sheet, CombatState]
Play: TypeAlias = play.Play[Sheet, CombatState, Settings, Sighting]

SHEET = StatLine(
    (
        Stat("quality", ("Q", "Quality"), "Q4", "Quality, from 2 to 6. Needed", rf"{WHOLE}(?:\+(?![\d=]))?"),
        Stat("combat", ("C", "Combat"), "C2", "Combat. Needed"),
        Stat("armour", ("armour", "armor", "body armour", "body armor"), "armour 1", "Body armour"),
        Stat(
            "leader",
            ("leader",),
            "leader",
            "Can activate a group, and lets its side concentrate fire",
            FLAG,
            implied="yes",
        ),
        Stat(
            "fireteam",
            ("fireteam", "fire team"),
            "fireteam Alpha",
            "Those of one name can activate together, and concentrate fire",
            r"\w[\w-]*",
        ),
    ),
    example="Q4 C2, armour 1",
)

WEAPON = StatLine(
    (
        Stat("bonus", ("bonus", "C", "Combat"), "+2", "Added to the firer's roll", bare=r"[+-]\d+", signed=True),
        Stat(
            "range",
            ("range",),
            "range long",
            "The stick that measures a band: short, medium or long. Needed",
            r"[a-z]+",
            bare=r"(?:short|medium|long)(?: range)?",
        ),
        Stat(
            "high_rate_of_fire",
            ("high rate of fire", "high RoF"),
            "high rate of fire",
            "Firing does not end its Overwatch",
            FLAG,
            implied="yes",
        ),
        Stat(
            "select_fire",
            ("select fire",),
            "select fire",
            "The same, if the Overwatch is set using it",
            FLAG,
            implied="yes",
        ),
    ),
    example="+2, range long",
)


def status(_: Play, figure: Figure) -> list[str]:
    actions = figure.condition.actions
    return [
        f"Q{figure.sheet.quality} C{figure.sheet.combat}",
        *([f"{counted(actions, 'action')} left"] if actions else []),
    ]


def health(figure: Figure) -> Health:
    return Health.REELING if figure.has(SHAKEN) else Health.UNHURT


def centimetres_in_a_move(figure: Figure) -> float:
    return CENTIMETRES[Stick.SHORT if figure.has(PRONE) else Stick.MEDIUM]


def initiative(sheet: Sheet) -> tuple[int, int]:
    """The key for initiative order, which Flying Lead itself lacks: the better Quality, and then the higher Combat."""
    return -sheet.quality, sheet.combat


def levels(sheet: Sheet) -> Mapping[str, int]:
    return {"Quality": sheet.quality, "Q": sheet.quality}


def describe_sheet(sheet: Sheet) -> list[str]:
    facts = [
        f"Q{sheet.quality} C{sheet.combat}",
        sheet.armour and f"armour {sheet.armour}",
        sheet.leader and "leader",
        sheet.fireteam and f"fireteam {sheet.fireteam}",
    ]
    return [", ".join(fact for fact in facts if fact)]


def describe_weapon(_: Figure, weapon: Weapon) -> str:
    facts = [
        signed(weapon.bonus),
        f"range {weapon.range}",
        weapon.high_rate_of_fire and "high rate of fire",
        weapon.select_fire and "select fire",
    ]
    return ", ".join(fact for fact in facts if fact)
