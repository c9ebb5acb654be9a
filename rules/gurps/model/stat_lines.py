"""The stats of a GURPS sheet and weapon."""

from operator import attrgetter

from rules.core.language.stats import FLAG, WHOLE, Stat, StatLine
from rules.gurps.basics.armour import DR_PATTERN
from rules.gurps.basics.bodies import Body
from rules.gurps.basics.damage import Modes
from rules.gurps.basics.locations import PAIRED, Part, Side
from rules.gurps.basics.notation import Accuracy, Magazine, Parry, RateOfFire, Reach, Recoil, WeaponRange
from rules.gurps.basics.riders import AFFLICTION, LINKED, Rider
from rules.gurps.basics.tolerance import USUAL_REDUCTION
from rules.gurps.basics.traits import DAMAGE_REDUCTION, TRAITS, Trait
from rules.gurps.basics.vulnerability import Vulnerabilities
from rules.gurps.model import book_spellings, vehicles
from rules.gurps.model.sheet import Sheet

WORDS = r'"[^"]*"|[^,;"]*[^,;"\s]'
_YARDS = r"\d*\.?\d+(?: ?(?:yards?|yds?|m)\b)?(?: wide| radius)?"
_ALSO_CALLED = {Part.TORSO: ("body", "chest"), Part.FOOT: ("feet",), Part.HEAD: ("helmet",)}


def _armour(place: str, *others: str) -> Stat:
    names = [name for word in (place, *others) for name in (f"{word} DR", f"DR {word}")]
    meaning = "In place of DR on one location, or on a side of it. Torso covers vitals and groin"
    return Stat("armour", tuple(names), f"{place} DR 4", meaning if place == Part.TORSO else "", DR_PATTERN, key=place)


def _trait(trait: Trait) -> Stat:
    def current(sheet: Sheet) -> int:
        return sheet.level_of(trait.name) if trait.has_levels else trait.name in sheet.traits

    names, notation = (trait.name, *trait.aliases), WHOLE if trait.has_levels else FLAG
    implied = str(USUAL_REDUCTION if trait.name == DAMAGE_REDUCTION else 1)
    return Stat(
        "traits", names, trait.example, trait.meaning, notation, key=trait.name, implied=implied, current=current
    )


MAX_FP = Stat(
    "fp",
    ("FP", "max FP", "fatigue", "fatigue points"),
    "FP 11",
    "HT unless given. With FP 0 it never tires",
    current=attrgetter("max_fp"),
)
SHEET = StatLine(
    (
        Stat("st", ("ST", "strength", "str"), "ST 11", "Also DX, IQ and HT. Each is 10 unless given"),
        Stat("dx", ("DX", "dexterity", "dex"), "DX 12"),
        Stat("iq", ("IQ", "intelligence"), "IQ 10"),
        Stat("ht", ("HT", "health"), "HT 11"),
        Stat("hp", ("max HP", "HP", "hit points"), "max HP 12", "ST unless given", current=attrgetter("max_hp")),
        Stat("will", ("Will",), "Will 11", "Also Per. Each is IQ unless given", current=attrgetter("willpower")),
        Stat("per", ("Per", "perception"), "Per 11", current=attrgetter("perception")),
        MAX_FP,
        Stat(
            "speed",
            ("Speed", "Basic Speed"),
            "Speed 5.75",
            "(DX + HT) / 4 unless given. Move is its whole part",
            notation=r"[+-]?\d*\.?\d+",
            current=attrgetter("basic_speed"),
        ),
        Stat("move", ("Move", "Basic Move"), "Move 5", current=attrgetter("basic_move")),
        Stat("dodge", ("Dodge",), "Dodge 9", "Speed + 3 unless given", current=attrgetter("basic_dodge")),
        Stat(
            "parry",
            ("Parry",),
            "Parry 9",
            "That of its best melee weapon or unarmed skill, unless given. Parry N/A is for none",
        ),
        Stat("block", ("Block",), "Block 10", "3 + Shield / 2 unless given. Block 0 is for no shield"),
        Stat(
            "db",
            ("DB", "shield DB", "defense bonus", "defence bonus"),
            "DB 2",
            "A shield's bonus, on top of the figures that you type",
            signed=True,
        ),
        Stat("sm", ("SM", "size", "size modifier"), "SM -1", "Size modifier", signed=True),
        Stat(
            "dr",
            ("DR", "armour", "armor", "Damage Resistance"),
            "DR 2",
            "Armour all over, also as 12/5 or 4 (cr 2), and as 4* if flexible. The skull's own DR 2 is added for you",
            DR_PATTERN,
        ),
        Stat("body", ("body plan",), "body plan [3-8 wing; 9-18 torso]", "Its own hit locations", Body.PATTERN),
        *(_armour(part.value, f"{part}s", *_ALSO_CALLED.get(part, ())) for part in Part),
        *(_armour(f"{side} {part}") for part in PAIRED for side in Side),
        Stat("male", ("male",), "male", "Doubles shock from a crushing hit to the groin", FLAG, implied="yes"),
        Stat("male", ("female",), "female", notation=FLAG, implied="no"),
        *map(_trait, TRAITS.values()),
        Stat(
            "injury_tolerance",
            ("Injury Tolerance", "IT"),
            "Injury Tolerance (Unliving)",
            "Any of those kinds, as the book writes them",
            r"\([^()]+\)|[^,;()]+",
            is_text=True,
        ),
        Stat(
            "vulnerability",
            ("Vulnerability", "Vulnerabilities", "Vulnerable"),
            "Vulnerability (fire x2, holy x3)",
            "Multiplies injury from that type of damage, or from an attack or weapon that has that word",
            Vulnerabilities.PATTERN,
            is_text=True,
        ),
        Stat("note", ("note", "notes"), 'note "Hnd/SR -1/4"', "Shown on the sheet", r'"[^"]*"', is_text=True),
    ),
    example="ST 11, DX 12, HT 11, Dodge 9, DR 2, torso DR 12, Stealth 12",
    others="skills",
    rewritten=lambda typed: vehicles.as_a_stat_line(book_spellings.of_a_sheet(typed)),
    ruleless=book_spellings.RULELESS,
)

WEAPON = StatLine(
    (
        Stat("skill", ("skill", "level", "guns"), "skill 13", "The wielder's skill with it. Needed"),
        Stat(
            "modes",
            ("damage", "dmg", "dam"),
            "4d+2 pi",
            "Damage, also as 3d(2) pi+, 8d [3d] cr ex, or sw+1 cut or thr+1 imp. A tight beam is tbb,"
            " and fat takes FP. Add dkb, nkb or kb for double, no or only knockback. Needed",
            Modes.PATTERN,
            bare=Modes.PATTERN,
        ),
        Stat(
            "reach",
            ("reach",),
            "reach C,1",
            "Makes it a melee weapon. With a range too, it can be thrown",
            Reach.PATTERN,
        ),
        Stat(
            "parry",
            ("Parry",),
            "parry -1",
            "A modifier to 3 + skill / 2, the final score, or no. Add U if unbalanced, or F for fencing",
            Parry.PATTERN,
            signed=True,
        ),
        Stat("accuracy", ("Acc", "accuracy"), "Acc 4", "Or 6+3 with a scope", Accuracy.PATTERN, signed=True),
        Stat(
            "range",
            ("range", "rng"),
            "range 750/2900",
            "Half-damage and maximum range in yards, or x15/x20 for multiples of ST",
            WeaponRange.PATTERN,
        ),
        Stat("rate", ("RoF", "rate of fire"), "RoF 15", "Or 2x9 for shells and pellets", RateOfFire.PATTERN),
        Stat(
            "magazine",
            ("shots", "ammo", "magazine", "mag"),
            "shots 30+1(3)",
            "Rounds, and turns to reload; (3i) is for each round. Without it, ammunition is not counted",
            Magazine.PATTERN,
        ),
        Stat("bulk", ("Bulk",), "Bulk -4", "For Move and Attack, and the Close band", signed=True),
        Stat("recoil", ("Rcl", "recoil"), "Rcl 2", "Or 1/5 for shot and slug", Recoil.PATTERN),
        Stat(
            "strength",
            ("ST", "min ST", "strength"),
            "ST 9",
            "−1 to hit for each point that the wielder lacks. A † after it means two hands",
            r"[+-]?\d+(?:[BR](?![a-z]))?[†‡]?",
        ),
        Stat("malfunction", ("Malf", "malfunction"), "Malf 17", "Jams on an attack roll of this or more"),
        Stat("spread", ("spread",), "spread 11", "How slowly shot spreads, where bursts is spread. 11 unless given"),
        Stat("spread", ("partial choke",), "partial choke", "Spread 12. A full choke is 13", FLAG, implied="12"),
        Stat("spread", ("full choke",), "full choke", notation=FLAG, implied="13"),
        Stat("thrown", ("thrown", "shots T", "shots T(1)"), "thrown", "It is thrown, not shot", FLAG, implied="yes"),
        Stat(
            "weight",
            ("weight", "wt"),
            "weight 1",
            "In pounds. Thrown with no range, it goes as far as ST can throw it",
            r"\d*\.?\d+",
        ),
        Stat(
            "uses",
            ("uses",),
            'uses "Broadsword"',
            "The skill on the sheet that its own follows, if that has another name than the weapon",
            WORDS,
            is_text=True,
        ),
        Stat(
            "two_handed",
            ("two-handed", "two handed", "two hands"),
            "two-handed",
            "Bows, rifles and shotguns are, unasked",
            FLAG,
            implied="yes",
        ),
        Stat(
            "natural", ("natural",), "natural", "Part of the body, as a Bite or Claws are unasked", FLAG, implied="yes"
        ),
        Stat("swung", ("swung",), "swung", "For crushing or impaling dice that are a swing", FLAG, implied="yes"),
        Stat(
            "muscle_powered",
            ("muscle-powered", "muscle powered"),
            "muscle-powered",
            "It can be blocked, as a bow or sling can unasked",
            FLAG,
            implied="yes",
        ),
        Stat(
            "stowed",
            ("stowed", "not equipped"),
            "stowed",
            "It counts only once it is named or readied",
            FLAG,
            implied="yes",
        ),
        Stat(
            "follow_up",
            ("follow-up", "follow up", "followup"),
            "follow-up 2d tox resist HT for 1d",
            "Ignores DR if the hit gets through. Without for, resisting avoids it all. It can be an affliction",
            Rider.PATTERN,
        ),
        Stat("linked", ("linked",), "linked 1d burn", "Rolled with the hit, against DR", Rider.PATTERN, bare=LINKED),
        Stat(
            "linked",
            ("affliction", "aff"),
            "HT-4(2) aff (Unconscious)",
            "An affliction: its roll, any armour divisor, and its marker if not Stunned. It needs no damage",
            Rider.PATTERN,
            bare=AFFLICTION,
            instead_of="modes",
        ),
        Stat("cone", ("cone",), "cone 3", "Its width in yards at its maximum range", _YARDS),
        Stat("area", ("area", "radius"), "area 2", "Its radius in yards. 1 is one square", _YARDS),
        Stat(
            "effect",
            ("effect",),
            'effect "HT-4 or stunned"',
            "Shown on a hit, for the GM to apply. With damage special, it is all that a hit does",
            WORDS,
            is_text=True,
        ),
        Stat("note", ("note", "notes"), 'note "needs two hands"', "Shown on the sheet", WORDS, is_text=True),
        Stat(
            "mode_of",
            ("mode of",),
            'mode of "Phaser"',
            "Modes answer to one name, and share their rounds",
            WORDS,
            is_text=True,
        ),
    ),
    example="skill 13, 4d+2 pi, Acc 4, range 750/2900, RoF 15, shots 30+1(3), Bulk -4, Rcl 2",
    rewritten=book_spellings.of_a_weapon,
)
