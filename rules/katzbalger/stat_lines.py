"""The stats of a Katzbalger sheet and weapon, as they are typed and shown."""

from operator import attrgetter

from rules.core.base.text import figure
from rules.core.language.english import METRES, YARDS
from rules.core.language.stats import FLAG, Stat, StatLine
from rules.katzbalger.sheet import Fighter, Sheet, Weapon
from rules.katzbalger.weapon_classes import CLASS_PATTERN, FIT_PATTERN, SIGHT_PATTERN, SIGHTS

_LEVEL = ("L", "level", "lvl", "skill")
_DICE = r"\d*d\d+(?: ?[-+x*] ?(?:\d*d\d+|\d+))*"
_LOADS = r"buck ?shot|bird ?shot|fl[ae]chettes?"

SHEET = StatLine(
    (
        Stat("level", _LEVEL, "L 6", "Combat skill level. Needed"),
        Stat("dodge", ("Dodge",), "Dodge 2", "Added to what an attacker needs"),
        Stat("hp", ("HP", "max HP", "hit points"), "HP 30", "Needed. On a mech or LandMate, the pilot's"),
        Stat("armour", ("armour", "armor"), "armour 2", "Comes off each hit"),
        Stat("body", ("body", "type"), "human", "Or vehicle, mech, LandMate: its hit location table",
             r"land ?mate|[a-z]+", bare=r"human|vehicle|mech|land ?mate"),
        Stat("structure", ("structure", "max structure"), "structure 60",
             "What a mech's or LandMate's own parts can take: its HP, unless it says",
             current=attrgetter("max_structure")),
        Stat("occupant", ("occupant", "driver"), "occupant Raider",
             "The character inside a vehicle. Without one, the GM is asked", r"[^,;]*[^,;\s]", is_text=True),
    ),
    example="L 6, Dodge 2, HP 30",
)  # fmt: skip

WEAPON = StatLine(
    (
        Stat("sight", ("sight",), "low power scope", f"One of: {', '.join(SIGHTS)}", SIGHT_PATTERN, bare=SIGHT_PATTERN),
        Stat("load", ("load", "ammo"), "buckshot", "Or birdshot, flechette", _LOADS, bare=_LOADS),
        Stat("fit", ("size",), "too big", "Or way too big, for whoever carries it", FIT_PATTERN, bare=FIT_PATTERN),
        Stat("damage", ("damage", "dmg"), "3d6", "Its dice. Needed", _DICE, bare=_DICE),
        Stat("type", ("class",), "sniper rifle", "Its row on the aim time table, or melee. Needed",
             CLASS_PATTERN, bare=CLASS_PATTERN),
        Stat("level", _LEVEL, "L 7", "In place of the sheet's"),
        Stat("range", ("range", "R"), "range 800", "In yards, or with m, in place of its class's. A turret needs one",
             rf"\d+(?:\.\d+)?(?: ?(?:{YARDS}|{METRES})\b)?"),
        Stat("rate", ("RoF", "shots"), "RoF 10", "The most shots in a turn, and what full auto comes to"),
        Stat("unfamiliar", ("unfamiliar", "unfamiliar weapon", "unfamiliar weapon type"), "unfamiliar",
             "To whoever carries it", FLAG, implied="true"),
    ),
    example="sniper rifle, 3d6, low power scope",
)  # fmt: skip


def describe_sheet(sheet: Sheet) -> list[str]:
    facts = [
        f"L {sheet.level}, Dodge {sheet.dodge}, HP {sheet.hp}, armour {sheet.armour}, {sheet.body}",
        sheet.body.has_structure and f"structure {sheet.max_structure}",
        sheet.occupant and f"occupant {sheet.occupant}",
    ]
    return [", ".join(fact for fact in facts if fact)]


def describe_weapon(fighter: Fighter, weapon: Weapon) -> str:
    level = fighter.sheet.level_with(weapon)
    facts = [
        f"{weapon.type}, {weapon.damage}, L {level}",
        weapon.is_ranged and f"range {figure(weapon.reach(level))}",
        weapon.rate and f"RoF {weapon.rate}",
        weapon.sight,
        weapon.load,
        weapon.fit,
        weapon.unfamiliar and "unfamiliar",
    ]
    return ", ".join(fact for fact in facts if fact)
