"""A character from its printed sheet."""

import re
from collections.abc import Iterator, Sequence

from pydantic import ValidationError

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import figure, listed
from rules.core.commands.imports import Arrival
from rules.gurps.basics.traits import COMBAT_REFLEXES
from rules.gurps.model.fighter import CombatState
from rules.gurps.model.sheet import Sheet
from rules.gurps.model.weapon import Weapon
from rules.gurps.printed import bodies, effects, items, skills, spells, traits, weapons
from rules.gurps.printed.records import Mode, Printed

# The most that each level of encumbrance carries, in Basic Lifts.
ENCUMBRANCE = {"no": 1, "light": 2, "medium": 3, "heavy": 6, "extra-heavy": 10}


def encumbrance(carried: float, basic_lift: float) -> int:
    return min(4, sum(carried > lifts * basic_lift for lifts in ENCUMBRANCE.values()))


def read(printed: Printed) -> Arrival:
    """Combat Reflexes and a shield's DB are taken off the printed defences, since the rules add them."""
    magic = spells.read(printed.spells)
    modes, notes = items.those_that_fit([*printed.modes, *magic.attacks])
    own = traits.read(printed.traits, int(printed.attributes.get("hp", 10)))
    load = encumbrance(printed.carried, printed.basic_lift)
    learnt, skill_notes = skills.read(printed, own.levels)
    reflexes = COMBAT_REFLEXES in own.levels
    bonus = reflexes + (printed.db if printed.db_is_counted else 0)
    armed, weapon_notes = weapons.read_all(modes, bonus, skills.with_attributes(learnt, printed.attributes))
    body, dr, armour, body_notes = bodies.read(printed.places, printed.location_dice)
    sheet = Sheet(weapons=tuple(armed), body=body, dr=dr, armour=armour, skills=learnt, male=printed.male)
    sheet = sheet.replace(injury_tolerance=own.injury_tolerance, vulnerability=own.vulnerability, spells=magic.each)

    figures: dict[str, object] = {"fp": 0, **printed.attributes, **_defences(printed, sheet, load, reflexes, bonus)}
    if own.never_tires:
        figures["fp"] = 0
    if move := printed.attributes.get("move"):
        figures["move"] = max(1, int(move) * (5 - load) // 5)
    for field, value in figures.items():
        try:
            sheet = sheet.replace(**{field: value})
        except ValidationError:
            notes.append(f"{field.upper()} {value} is outside what can be played, so it has its usual value")
    for name, level in own.levels.items():
        try:
            sheet = sheet.replace(traits=sheet.traits | {name: level})
        except (Refusal, ValidationError):
            notes.append(f"{name} {level} is outside what can be played, so it is left out")
    if load:
        carrying = f"{figure(printed.carried)} lb carried is {list(ENCUMBRANCE)[load]} encumbrance"
        notes.append(f"{carrying}: −{load} is counted in Dodge")
    notes += [*own.for_the_gm, *_on_weapons(armed, modes), *skill_notes, *magic.notes, *body_notes, *printed.notes]
    notes += [*weapon_notes, *own.on_the_rest]
    return Arrival(printed.name, sheet, _condition(printed, sheet), notes=notes)


def _defences(printed: Printed, sheet: Sheet, load: int, reflexes: int, bonus: int) -> dict[str, int]:
    """`bonus` is what the printed Dodge includes. A Shield skill with no shield gives no Block."""
    figures = {"db": printed.db}
    if printed.dodge is not None:
        figures["dodge"] = max(0, max(1, printed.dodge - load) - bonus)
    blocks = (re.match(r"\d{1,3}", mode.block) for mode in printed.modes if mode.level and not mode.stowed)
    if block := max((int(found[0]) for found in blocks if found), default=0):
        figures["block"] = max(1, block - reflexes - printed.db)
    elif sheet.basic_block and not printed.db:
        figures["block"] = 0
    return figures


def _condition(printed: Printed, sheet: Sheet) -> CombatState:
    hp = sheet.max_hp if printed.current_hp is None else max(-limits.NUMBER.most, printed.current_hp)
    fp = sheet.max_fp if printed.current_fp is None else max(-sheet.max_fp, printed.current_fp)
    return CombatState(injury=max(0, sheet.max_hp - hp), fatigue=max(0, sheet.max_fp - fp))


def _on_weapons(armed: Sequence[Weapon], modes: Sequence[Mode]) -> Iterator[str]:
    lists = {
        "No skill level is given for": [each.name for each in armed if not each.skill],
        "Stowed until readied:": [each.item for each in armed if each.stowed],
        "Set Block and DB yourself on readying": [each.item for each in armed if each.stowed and each.is_a_shield],
        "Notes are shown, and not applied, for": [each.item[:80] for each in modes if effects.read(each).note],
    }
    return (f"{label} {listed(dict.fromkeys(names), most=100)}" for label, names in lists.items() if names)
