"""GCS sheets and equipment libraries, versions 2 to 5. What GCS worked out is read, never worked out again."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, ValidationError, model_validator

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.gurps.printed.records import Mode, Place, Printed, Trait
from storage import exports
from storage.files.uploads import LONGEST_TEXT, json_of

OLDEST, NEWEST = 2, 5
SAVE_AGAIN = "Open it in GCS 5, save it again, and upload that."
_TOO_OLD = f"That file is from a GCS too old to store the figures that it works out. {SAVE_AGAIN}"
_ATTRIBUTES = {
    **{name: name for name in ("st", "dx", "iq", "ht", "hp", "fp", "will", "per")},
    "basic_speed": "speed",
    "basic_move": "move",
}
_POUNDS = {"lb": 1, "#": 1, "": 1, "oz": 1 / 16, "tn": 2000, "kg": 2, "g": 0.002, "t": 2000}
"""GURPS counts a kilogram as two pounds."""


_T = TypeVar("_T")
# Each stops at its first fault, since a million faults would fill the memory.
_List: TypeAlias = Annotated[list[_T], Field(fail_fast=True)]
_Table: TypeAlias = Annotated[dict[str, _T], Field(fail_fast=True)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _clipped(cls, part: object) -> object:
        """Cuts long strings short. Calling Python for each part also lets other threads run during a long file."""
        if not isinstance(part, dict):
            return part
        return {name: value[:LONGEST_TEXT] if isinstance(value, str) else value for name, value in part.items()}


class _Calc(_Part):
    value: float | None = None
    current: float | None = None
    level: float | None = None
    current_level: float | None = None
    extended_weight: str = ""
    roll_range: str = ""
    dr: _Table[int] | None = None


_NO_CALC = _Calc.model_construct()


class _Feature(_Part):
    attribute: str = ""
    amount: float = 0
    per_level: bool = False


class _Row(_Part):
    """A trait, skill, spell, modifier or piece of equipment, or a container of those."""

    name: str = Field(default="", validation_alias=AliasChoices("name", "description"))
    specialization: str = ""
    tech_level: str = ""
    replacements: _Table[str] = Field(default_factory=dict)
    levels: float | None = None
    can_level: bool = False
    disabled: bool = False
    equipped: bool = False
    quantity: float = 1
    calc: _Calc = _NO_CALC
    weapons: _List[Any] | None = None
    features: _List[_Feature] | None = None
    modifiers: _List["_Row"] | None = None
    children: _List["_Row"] | None = None

    @property
    def title(self) -> str:
        title = f"{self.name} ({self.specialization})" if self.specialization else self.name
        filled = re.sub(r"@([^@]*)@", lambda blank: self.replacements.get(blank[1], blank[1])[:LONGEST_TEXT], title)
        return filled[:LONGEST_TEXT]


class _Location(_Part):
    id: str = ""
    table_name: str = ""
    hit_penalty: int = 0
    calc: _Calc = _NO_CALC
    sub_table: "_Body | None" = None


class _Body(_Part):
    roll: str = "3d"
    locations: _List[_Location] = []


class _Settings(_Part):
    body: _Body = Field(default_factory=_Body, validation_alias=AliasChoices("body_type", "hit_locations"))


class _Attribute(_Part):
    attr_id: str
    calc: _Calc = _NO_CALC


class _Profile(_Part):
    name: str = ""
    gender: str = ""
    size: int = Field(default=0, alias="SM")


class _Totals(_Part):
    basic_lift: str = ""
    dodge: _List[int] = []
    dodge_bonus: float = 0


class _Sheet(_Part):
    profile: _Profile = Field(default_factory=_Profile)
    settings: _Settings = Field(default_factory=_Settings)
    attributes: _List[_Attribute]
    traits: _List[_Row] = Field(default=[], validation_alias=AliasChoices("traits", "advantages"))
    skills: _List[_Row] = []
    spells: _List[_Row] = []
    equipment: _List[_Row] = []
    other_equipment: _List[_Row] = []
    calc: _Totals


class _Library(_Part):
    rows: _List[_Row]


_PartT = TypeVar("_PartT", bound=_Part)


def _opened(data: bytes, model: type[_PartT], needs: str, what: str) -> _PartT:
    whole = json_of(data, SAVE_AGAIN, limits.SHEET_RECORDS if model is _Sheet else limits.LIBRARY_RECORDS)
    if whole.get("format") == exports.FORMAT:
        raise Refusal("That file is a whole exported game. Carry it on in a channel that has none.", "/game import")
    version = whole.get("version")
    if not isinstance(version, int) or not (needs in whole or version < OLDEST or version > NEWEST):
        raise Refusal(f"That file is not a GCS {what}. A sheet ends in .gcs, and an equipment library in .eqp.")
    if version > NEWEST:
        raise Refusal(f"That is GCS format {version}, which is too new: Enfilade reads {OLDEST} to {NEWEST}.")
    if version < OLDEST or (model is _Sheet and "calc" not in whole):
        raise Refusal(_TOO_OLD)
    try:
        return model.model_validate(whole)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"]))
        raise Refusal(f"That file is damaged at {where[:200]}. {SAVE_AGAIN}") from error


def _enabled_rows(rows: Iterable[_Row] | None) -> Iterator[_Row]:
    """The rows and all their descendants, except for disabled rows and what those contain."""
    for row in rows or ():
        if not row.disabled:
            yield row
            yield from _enabled_rows(row.children)


def _in_use(rows: Iterable[_Row] | None) -> Iterator[_Row]:
    for row in rows or ():
        if row.equipped and row.quantity > 0:
            yield row
            yield from _in_use(row.children)


def _modes(row: _Row) -> Iterator[Mode]:
    """A row's weapon modes. No field is trusted to have its usual type, so an odd weapon cannot spoil the sheet."""
    for weapon in row.weapons or ():
        if not isinstance(weapon, dict) or weapon.get("hide"):
            continue
        worked = weapon["calc"] if isinstance(weapon.get("calc"), dict) else {}
        fields = (weapon | worked).items()
        stated = {name: str(value)[:LONGEST_TEXT] for name, value in fields if isinstance(value, str | int | float)}
        level = re.match(r"\d{1,3}", stated.get("level", ""))
        yield Mode(
            item=row.title,
            usage=stated.get("usage", ""),
            ranged=stated["type"] == "ranged_weapon" if "type" in stated else stated.get("id", "").startswith("W"),
            level=int(level[0]) if level else 0,
            damage=stated.get("damage", ""),
            accuracy=stated.get("accuracy", ""),
            range=stated.get("range", ""),
            rate=stated.get("rate_of_fire", ""),
            shots=stated.get("shots", ""),
            bulk=stated.get("bulk", ""),
            recoil=stated.get("recoil", ""),
            strength=stated.get("strength", ""),
            reach=stated.get("reach", ""),
            parry=stated.get("parry", ""),
            block=stated.get("block", ""),
            note=stated.get("usage_notes", ""),
        )


def _pounds(weight: str) -> float:
    found = re.fullmatch(r"(-?\d{0,12}\.?\d{1,12}) ?(\D*)", weight.replace(",", ""))
    return float(found[1]) * _POUNDS.get(found[2], 1) if found else 0


def _places(body: _Body, *, rolled: bool = True) -> Iterator[Place]:
    for location in body.locations:
        dr = dict(location.calc.dr or {})
        if rolled or location.id in ("eye", "eyes", "vitals", "groin"):
            rolls = location.calc.roll_range if rolled else ""
            yield Place(location.table_name, location.id, rolls, location.hit_penalty, str(dr.pop("all", 0)), dr)
        if location.sub_table:
            yield from _places(location.sub_table, rolled=False)


def _dodge(sheet: _Sheet, worked: dict[str, _Calc]) -> int | None:
    """Dodge with no load or wounds. GCS halves Dodge at a third of HP or FP, so then it is worked out from Speed."""
    pools = [pool for name in ("hp", "fp") if (pool := worked.get(name)) and pool.current is not None]
    if any(3 * (pool.current or 0) <= (pool.value or 0) > 0 for pool in pools) and "speed" in worked:
        return int(worked["speed"].value or 0) + 3 + int(sheet.calc.dodge_bonus)
    return next(iter(sheet.calc.dodge), None)


def _size(sheet: _Sheet, traits: Iterable[_Row]) -> float:
    """The size modifier, with what traits add to it. This is the one figure that GCS saves without those."""
    return sheet.profile.size + sum(
        feature.amount * ((row.levels or 0) if feature.per_level else 1)
        for row in traits
        for feature in row.features or ()
        if feature.attribute == "sm"
    )


def _skills(learnt: Iterable[_Row]) -> dict[str, int]:
    """Each skill's level by its name. The name includes a tech level only where two skills would otherwise share it."""
    known = [(row, int(row.calc.level)) for row in learnt if row.calc.level and row.calc.level > 0]
    of_each = Counter(row.title for row, _ in known)
    return {
        f"{row.title}/TL{row.tech_level}" if row.tech_level and of_each[row.title] > 1 else row.title: level
        for row, level in known
    }


def read_sheet(data: bytes) -> Printed:
    sheet = _opened(data, _Sheet, "attributes", "character sheet")
    worked = {_ATTRIBUTES[each.attr_id]: each.calc for each in sheet.attributes if each.attr_id in _ATTRIBUTES}
    traits, learnt = list(_enabled_rows(sheet.traits)), [*_enabled_rows(sheet.skills), *_enabled_rows(sheet.spells)]
    carried = list(_in_use(sheet.equipment))
    owned = dict.fromkeys(row.title for row in _enabled_rows([*sheet.equipment, *sheet.other_equipment]) if row.weapons)
    in_hand = {row.title for row in carried if row.weapons}
    stowed = [title[:80] for title in owned if title not in in_hand]
    current, body = worked["hp"].current if "hp" in worked else None, sheet.settings.body
    notes = []
    if stowed:
        notes.append(f"Not equipped, so left out: {listed(stowed, most=100)}")
    if any(each.sub_table for each in body.locations):
        notes.append("Sub-tables of hit locations are not rolled")
    return Printed(
        name=sheet.profile.name,
        attributes={name: each.value for name, each in worked.items() if each.value is not None}
        | {"sm": _size(sheet, traits)},
        dodge=_dodge(sheet, worked),
        carried=sum(_pounds(row.calc.extended_weight) for row in sheet.equipment),
        basic_lift=_pounds(sheet.calc.basic_lift),
        modes=[mode for row in (*carried, *traits, *learnt) for mode in _modes(row)],
        skills=_skills(learnt),
        traits=[
            Trait(
                row.title,
                int(row.calc.current_level or row.levels or not row.can_level),
                [each.title for each in _enabled_rows(row.modifiers) if not each.children],
            )
            for row in traits
            if not row.children
        ],
        places=list(_places(body)),
        location_dice=body.roll,
        current_hp=None if current is None else int(current),
        male=sheet.profile.gender.lower() in ("male", "m"),
        notes=notes,
    )


def read_library(data: bytes) -> list[list[Mode]]:
    """The modes of each item that has any."""
    library = _opened(data, _Library, "rows", "equipment library")
    rows = list(_enabled_rows(library.rows))
    limits.LIBRARY_MODES.check(sum(len(row.weapons or ()) for row in rows))
    items = [modes for row in rows if (modes := list(_modes(row)))]
    if items and not any(mode.damage for modes in items for mode in modes):
        raise Refusal(_TOO_OLD)
    return items
