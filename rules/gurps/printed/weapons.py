"""Weapons from their printed statistics. Whatever cannot be applied is kept as text."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import NamedTuple

from pydantic import ValidationError

from rules.core.base.refusal import Refusal
from rules.core.base.text import figure, fold, listed
from rules.gurps.basics.damage import Modes
from rules.gurps.basics.notation import Parry
from rules.gurps.basics.ranges import MILE
from rules.gurps.model.weapon import Weapon
from rules.gurps.printed import damage, effects, items, skills
from rules.gurps.printed.names import LONGEST_TEXT, quotable
from rules.gurps.printed.records import Mode

_NO_OWNER: Mapping[str, int] = MappingProxyType({})
_DRAWN_BY_HAND = ("Bow", "Crossbow", "Sling", "Blowpipe", "Spear Thrower")


class _Statistic(NamedTuple):
    label: str
    field: str
    printed: str
    applied: str
    is_exact: bool = True
    """Whether `applied` is all that `printed` says."""


def read_all(
    modes: Sequence[Mode], bonus: int = 0, levels: Mapping[str, int] = _NO_OWNER
) -> tuple[list[Weapon], list[str]]:
    """The weapons, each under a name of its own, and notes on what will not be applied.

    `bonus` is what a printed Parry includes and the rules add again. `levels` are the owner's skills and attributes.
    """
    weapons, notes = [], []
    for name, mode, is_one_of_several in items.named(modes):
        weapon, unread = read(mode, name, bonus, levels)
        weapons.append(weapon.replace(mode_of=quotable(mode.item)) if is_one_of_several else weapon)
        if unread:
            notes.append(f"{name}: not applied in full, and kept as text: {listed(unread, most=40)}")
    return weapons, notes


def read(mode: Mode, name: str, bonus: int = 0, levels: Mapping[str, int] = _NO_OWNER) -> tuple[Weapon, list[str]]:
    """The weapon for one printed mode, and what could not be applied in full."""
    hit, use = effects.read(mode), skills.best_use(mode.defaults, levels)
    level = use.level if use and mode.stowed and not mode.level else mode.level
    weapon = Weapon.model_validate(
        {
            "name": name,
            "skill": max(0, min(level, 100)),
            "uses": use and quotable(use.name),
            "modes": Modes((hit.damage,)),
            "effect": quotable("; ".join(hit.for_the_gm)) or None,
            **hit.fields,
            **_handling(mode),
        }
    )
    statistics = _statistics(mode, bonus)
    usable = [each for each in statistics if fold(each.applied) not in effects.BLANK or each.field == "parry"]
    weapon, refused = _with_all_that_fit(weapon, usable)
    unread = [f"{each.label} {each.printed}" for each in statistics if not each.is_exact or each in refused]
    unread += hit.unapplied_options
    if mode.ranged and weapon.is_melee:
        # Nothing in its figures tells it from a club, as with a launcher's backblast.
        effect = quotable("; ".join(dict.fromkeys([mode.damage, *hit.for_the_gm])))
        weapon = weapon.replace(modes=Modes((damage.SPECIAL,)), effect=effect)
    if note := quotable("; ".join(filter(None, [*unread, hit.note]))):
        weapon = weapon.replace(note=note)
    return weapon, [*([f"“{weapon.effect}”"] if weapon.effect else []), *unread]


def _handling(mode: Mode) -> dict[str, object]:
    """How it is held and used, which its worked figures no longer show."""
    thrown = items.is_thrown(mode)
    is_a_gadget = any("gadget" in fold(option.name) for option in mode.options)
    by_muscle = bool(mode.muscle) or skills.is_made_for(mode.defaults, *_DRAWN_BY_HAND)
    return {
        "thrown": thrown,
        "weight": round(mode.weight, 3) if thrown and 0.001 <= mode.weight <= 1_000_000 else None,
        "two_handed": bool(re.search("[†‡]", mode.strength)),
        "natural": mode.innate and not is_a_gadget,
        "swung": mode.muscle == "sw" and not mode.ranged,
        "muscle_powered": mode.ranged and by_muscle and not thrown,
        "stowed": mode.stowed,
    }


def _with_all_that_fit(weapon: Weapon, statistics: Sequence[_Statistic]) -> tuple[Weapon, list[_Statistic]]:
    """The weapon with each of these statistics that is valid, and a list of those that are not.

    Usually all are valid, so they are first tried together, which is much quicker.
    """
    with suppress(Refusal, ValidationError):
        return weapon.replace(**{each.field: each.applied for each in statistics}), []
    refused = []
    for each in statistics:
        try:
            weapon = weapon.replace(**{each.field: each.applied})
        except (Refusal, ValidationError):
            refused.append(each)
    return weapon, refused


def _statistics(mode: Mode, bonus: int) -> list[_Statistic]:
    strength = "" if "M" in mode.strength else mode.strength.strip("†‡")  # An M is its mount's ST.
    found = [_Statistic("ST", "strength", mode.strength, strength, not re.search("[BMR‡]", mode.strength))]
    if not mode.ranged:
        return [
            *found,
            _Statistic("reach", "reach", "", "C"),
            _Statistic("reach", "reach", mode.reach, mode.reach),
            _Statistic("Parry", "parry", mode.parry, _parry(mode, bonus)),
        ]
    shots = "" if re.match(r"t\b|0$", fold(mode.shots)) else mode.shots
    bulk = re.split(r"[*/]", mode.bulk)[0]
    return [
        *found,
        _Statistic("Acc", "accuracy", mode.accuracy, re.sub("(?i)jet", "", mode.accuracy)),
        _Statistic("range", "range", mode.range, _yards(mode.range), "-" not in mode.range.strip("-")),
        _Statistic("RoF", "rate", mode.rate, mode.rate, not re.search("[!#/]", mode.rate)),
        _Statistic("shots", "magazine", mode.shots, shots),
        _Statistic("Bulk", "bulk", mode.bulk, bulk, bulk == mode.bulk),
        _Statistic("Rcl", "recoil", mode.recoil, mode.recoil.removeprefix("0")),
        _Statistic("Malf", "malfunction", mode.malfunction, mode.malfunction),
    ]


def _parry(mode: Mode, bonus: int) -> str:
    """A weapon's Parry, with its U or F. A sheet prints the final score, and a library a modifier."""
    found = re.match(r"([+-]?\d{1,3}) ?([UF]{0,2})", mode.parry.upper())
    if not found:
        return "no"
    if int(found[1]) <= Parry.LARGEST_MODIFIER and (mode.stowed or not mode.level):
        return found[1] + found[2]
    score = int(found[1]) - bonus
    return f"{score}{found[2]}" if score > Parry.LARGEST_MODIFIER else "no"


def _yards(printed: str) -> str:
    """A printed range in yards, with any minimum range dropped and miles converted."""
    text = re.sub(r"[\d.,]+-(?=\d)", "", printed[:LONGEST_TEXT])
    if not text.endswith(" mi"):
        return text
    return re.sub(r"\d+(?:\.\d+)?", lambda miles: figure(float(miles[0]) * MILE), text[:-3].replace(",", ""))
