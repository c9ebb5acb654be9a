"""GCS sheets and equipment libraries, versions 2 to 5. What GCS worked out is read, never worked out again."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from pydantic import ValidationError

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.gurps.printed.records import Default, Mode, Option, Place, Printed, Spell, Trait
from storage import exports
from storage.files.gcs_parts import Body, Calc, Feature, Library, Part, Row, Sheet
from storage.files.uploads import LONGEST_TEXT, MOST_OPTIONS, json_of

OLDEST, NEWEST = 2, 5
SAVE_AGAIN = "Open it in GCS 5, save it again, and upload that."
_TOO_OLD = f"That file is from a GCS too old to store the figures that it works out. {SAVE_AGAIN}"
_ATTRIBUTES = {
    **{name: name for name in ("st", "dx", "iq", "ht", "hp", "fp", "will", "per")},
    "basic_speed": "speed",
    "basic_move": "move",
}
_SENSES = {"vision": "Vision", "hearing": "Hearing", "taste_smell": "Taste/Smell", "touch": "Touch"}
_POUNDS = {"lb": 1, "#": 1, "": 1, "oz": 1 / 16, "tn": 2000, "kg": 2, "g": 0.002, "t": 2000}
"""GURPS counts a kilogram as two pounds."""
_DEFENCES = ("dodge", "parry", "block")
_FLEXIBLE = r"(?i)(?<!not )(?<!non-)\bflexible\b|tough skin"
_MOST_DB = 20

_PartT = TypeVar("_PartT", bound=Part)


def _opened(data: bytes, model: type[_PartT], needs: str, what: str) -> _PartT:
    whole = json_of(data, SAVE_AGAIN, limits.SHEET_RECORDS if model is Sheet else limits.LIBRARY_RECORDS)
    if whole.get("format") == exports.FORMAT:
        raise Refusal("That file is a whole exported game. Carry it on in a channel that has none.", "/game import")
    version = whole.get("version")
    if not isinstance(version, int) or not (needs in whole or version < OLDEST or version > NEWEST):
        raise Refusal(f"That file is not a GCS {what}. A sheet ends in .gcs, and an equipment library in .eqp.")
    if version > NEWEST:
        raise Refusal(f"That is GCS format {version}, which is too new: Enfilade reads {OLDEST} to {NEWEST}.")
    if version < OLDEST or (model is Sheet and "calc" not in whole):
        raise Refusal(_TOO_OLD)
    try:
        return model.model_validate(whole)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"]))
        raise Refusal(f"That file is damaged at {where[:200]}. {SAVE_AGAIN}") from error


def _enabled_rows(rows: Iterable[Row] | None) -> Iterator[Row]:
    """The rows and all their descendants, except for disabled rows and what those contain."""
    for row in rows or ():
        if not row.disabled:
            yield row
            yield from _enabled_rows(row.children)


def _in_use(rows: Iterable[Row] | None) -> Iterator[Row]:
    for row in rows or ():
        if row.equipped and row.is_owned:
            yield row
            yield from _in_use(row.children)


def _modifiers(row: Row) -> list[Row]:
    return [each for each in _enabled_rows(row.modifiers) if not each.children]


def _options(row: Row) -> list[Option]:
    """A modifier's blanks are filled by itself in older files, and by its trait in newer ones."""
    modifiers = _modifiers(row)[:MOST_OPTIONS]
    return [
        Option(each.filled(each.name, row), each.filled(each.notes, row), int(each.levels or 0)) for each in modifiers
    ]


def _features(row: Row) -> Iterator[tuple[Feature, float]]:
    """Each feature of a row and of its modifiers that is switched on, with its whole amount."""
    for each in (row, *_modifiers(row)):
        for feature in each.features or ():
            if row.switched_on or not feature.switchable:
                yield feature, feature.amount * ((each.levels or row.levels or 0) if feature.per_level else 1)


def _bonus(row: Row, attribute: str) -> float:
    return sum(amount for feature, amount in _features(row) if feature.attribute == attribute)


def _traits(rows: Iterable[Row] | None, inherited: Sequence[Option] = ()) -> Iterator[Trait]:
    """A container's modifiers are on all that it contains."""
    for row in rows or ():
        if not row.disabled:
            options = [*_options(row), *inherited][:MOST_OPTIONS]
            level = row.calc.current_level or row.levels or (0 if row.can_level else None)
            if not row.children:
                yield Trait(row.title, None if level is None else int(level), options, row.filled(row.notes), row.cr)
            yield from _traits(row.children, options)


def _texts(part: object) -> dict[str, str]:
    """The plain values in a part of a weapon. None is trusted to have its usual type, lest one spoil the sheet."""
    fields = part.items() if isinstance(part, dict) else ()
    return {name: str(value)[:LONGEST_TEXT] for name, value in fields if isinstance(value, str | int | float)}


def _defaults(row: Row, weapon: Mapping[str, Any]) -> Iterator[Default]:
    """Newer files give a skill's name as a comparison."""
    for default in weapon["defaults"] if isinstance(weapon.get("defaults"), list) else ():
        if stated := _texts(default):
            name, specialty = (
                stated.get(key) or _texts(default.get(key)).get("qualifier", "") for key in ("name", "specialization")
            )
            skill = row.filled(f"{name} ({specialty})" if specialty else name)
            modifier = re.fullmatch(r"-?\d{1,3}", stated.get("modifier", ""))
            yield Default(skill or stated.get("type", ""), int(modifier[0]) if modifier else 0)


def _unworked(damage: Mapping[str, str]) -> str:
    """Damage from its parts, as `sw+2(2) cut`, for a weapon that GCS worked nothing out for."""
    muscle, base, divisor = damage.get("st", ""), damage.get("base", ""), damage.get("armor_divisor", "1")
    amount = muscle + ("+" if muscle and base[:1].isdigit() else "") + base + ("" if divisor == "1" else f"({divisor})")
    fragments = (
        f"[{damage['fragmentation']} {damage.get('fragmentation_type', 'cut')}]" if "fragmentation" in damage else ""
    )
    return " ".join(filter(None, [amount, damage.get("type"), fragments]))


def _modes(row: Row, *, innate: bool = False, stowed: bool = False) -> Iterator[Mode]:
    options = _options(row) if innate and row.weapons else []
    for weapon in row.weapons or ():
        if not isinstance(weapon, dict) or weapon.get("hide"):
            continue
        stated, damage = _texts(weapon) | _texts(weapon.get("calc")), _texts(weapon.get("damage"))
        level, muscle = re.match(r"\d{1,3}", stated.get("level", "")), re.match("thr|sw", damage.get("st", ""))
        yield Mode(
            item=row.title,
            usage=row.filled(stated.get("usage", "")),
            ranged=stated["type"] == "ranged_weapon" if "type" in stated else stated.get("id", "").startswith("W"),
            level=int(level[0]) if level else 0,
            damage=stated.get("damage", _unworked(damage) if stowed else ""),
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
            note="\n".join(filter(None, [row.filled(stated.get("usage_notes", "")), row.filled(row.notes)])),
            muscle=muscle[0] if muscle else "",
            defaults=tuple(_defaults(row, weapon)),
            options=options,
            weight=_pounds(row.calc.weight or row.weight),
            innate=innate,
            stowed=stowed,
        )


def _shield_db(rows: Iterable[Row]) -> int:
    """What the things that can block add to all three defences alike. Any other bonus stays in the figures."""
    blocking = (row for row in rows if any(re.match(r"[+-]?\d", _block(each)) for each in row.weapons or ()))
    return int(min(_MOST_DB, sum(max(0, min(_bonus(row, defence) for defence in _DEFENCES)) for row in blocking)))


def _block(weapon: object) -> str:
    worked = weapon.get("calc") if isinstance(weapon, dict) else None
    return (_texts(weapon) | _texts(worked)).get("block", "")


def _pounds(weight: str) -> float:
    found = re.fullmatch(r"(-?\d{0,12}\.?\d{1,12}) ?(\D*)", weight.replace(",", ""))
    return float(found[1]) * _POUNDS.get(found[2], 1) if found else 0


def _coverings(rows: Iterable[Row]) -> dict[str, set[bool]]:
    """For each location, whether each thing that gives it DR is flexible. GCS says so only in notes and modifiers."""
    coverings: dict[str, set[bool]] = {}
    for row in rows:
        is_flexible = any(re.search(_FLEXIBLE, text) for text in (row.notes, *(each.name for each in _modifiers(row))))
        for feature, amount in _features(row):
            if feature.type == "dr_bonus" and amount > 0:
                for location in feature.locations or [feature.location]:
                    coverings.setdefault(location, set()).add(is_flexible)
    return coverings


def _places(body: Body, coverings: Mapping[str, set[bool]], within: Sequence[str] = ()) -> Iterator[Place]:
    """`within` is the locations whose sub-table this is."""
    for location in body.locations:
        dr = dict(location.calc.dr or {})
        if not within or location.id in ("eye", "eyes", "vitals", "groin"):
            rolls = "" if within else location.calc.roll_range
            layers = {each for place in ("all", location.id, *within) for each in coverings.get(place, ())}
            usual = f"{dr.pop('all', 0)}{'*' if layers == {True} else ''}"
            yield Place(location.table_name, location.id, rolls, location.hit_penalty, usual, dr)
        if location.sub_table:
            yield from _places(location.sub_table, coverings, (*within, location.id))


def _dodge(sheet: Sheet, worked: dict[str, Calc]) -> int | None:
    """Dodge with no load or wounds. GCS halves Dodge at a third of HP or FP, so then it is worked out from Speed."""
    pools = [pool for name in ("hp", "fp") if (pool := worked.get(name)) and pool.current is not None]
    if any(3 * (pool.current or 0) <= (pool.value or 0) > 0 for pool in pools) and "speed" in worked:
        return int(worked["speed"].value or 0) + 3 + int(sheet.calc.dodge_bonus)
    return next(iter(sheet.calc.dodge), None)


def _skills(learnt: Iterable[Row]) -> dict[str, int]:
    """Each skill's level by its name. The name includes a tech level only where two skills would otherwise share it."""
    known = [(row, int(row.calc.level)) for row in learnt if row.calc.level and row.calc.level > 0]
    of_each = Counter(row.title for row, _ in known)
    return {
        f"{row.title}/TL{row.tech_level}" if row.tech_level and of_each[row.title] > 1 else row.title: level
        for row, level in known
    }


def _spell(row: Row) -> Spell:
    figures = (row.spell_class, row.casting_cost, row.maintenance_cost, row.casting_time, row.duration, row.resist)
    return Spell(row.title, int(row.calc.level or 0), *figures, modes=list(_modes(row, innate=True)))


def _current(pool: Calc | None) -> int | None:
    return None if pool is None or pool.current is None else int(pool.current)


def read_sheet(data: bytes) -> Printed:
    sheet = _opened(data, Sheet, "attributes", "character sheet")
    worked = {_ATTRIBUTES[each.attr_id]: each.calc for each in sheet.attributes if each.attr_id in _ATTRIBUTES}
    traits, skills, spells = (list(_enabled_rows(rows)) for rows in (sheet.traits, sheet.skills, sheet.spells))
    carried, body = list(_in_use(sheet.equipment)), sheet.settings.body
    in_use = set(map(id, carried))
    spare = [row for row in _enabled_rows([*sheet.equipment, *sheet.other_equipment]) if id(row) not in in_use]
    active = [*carried, *traits, *skills, *spells]
    notes = []
    if used_up := dict.fromkeys(row.title[:80] for row in spare if row.weapons and not row.is_owned):
        notes.append(f"The quantity is 0, so left out: {listed(used_up, most=100)}")
    if any(each.sub_table for each in body.locations):
        notes.append("Sub-tables of hit locations are not rolled")
    return Printed(
        name=sheet.profile.name,
        # Size is the one figure that GCS saves without what traits add to it.
        attributes={name: each.value for name, each in worked.items() if each.value is not None}
        | {"sm": sheet.profile.size + sum(_bonus(row, "sm") for row in active)},
        dodge=_dodge(sheet, worked),
        db=_shield_db([*carried, *traits]),
        carried=sum(_pounds(row.calc.extended_weight) for row in sheet.equipment),
        basic_lift=_pounds(sheet.calc.basic_lift),
        modes=[
            *(mode for row in carried for mode in _modes(row)),
            *(mode for row in (*traits, *skills) for mode in _modes(row, innate=True)),
            *(mode for row in spare if row.is_owned for mode in _modes(row, stowed=True)),
        ],
        skills=_skills(skills),
        spells=[_spell(row) for row in spells if not row.children and (row.calc.level or row.weapons)],
        senses={
            _SENSES[each.attr_id]: int(each.calc.value)
            for each in sheet.attributes
            if each.attr_id in _SENSES and each.calc.value is not None
        },
        traits=list(_traits(sheet.traits)),
        places=list(_places(body, _coverings(active))),
        location_dice=body.roll,
        current_hp=_current(worked.get("hp")),
        current_fp=_current(worked.get("fp")),
        male=sheet.profile.gender.lower() in ("male", "m"),
        notes=notes,
    )


def read_library(data: bytes) -> list[list[Mode]]:
    """The modes of each item that has any."""
    library = _opened(data, Library, "rows", "equipment library")
    rows = list(_enabled_rows(library.rows))
    limits.LIBRARY_MODES.check(sum(len(row.weapons or ()) for row in rows))
    items = [modes for row in rows if (modes := list(_modes(row)))]
    if items and not any(mode.damage for modes in items for mode in modes):
        raise Refusal(_TOO_OLD)
    return items
