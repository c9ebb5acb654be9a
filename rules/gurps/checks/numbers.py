"""The number for a check, as things stand."""

import re
from collections.abc import Iterator, Sequence
from operator import attrgetter

from rules.core.base.refusal import Refusal
from rules.core.base.text import signed
from rules.core.model.checks import Check
from rules.core.model.marker_modifiers import marker_modifiers
from rules.core.model.markers import ALL_ROLLS
from rules.core.model.modifiers import Modifier, Tally
from rules.gurps.attacks.to_hit import capped, for_darkness
from rules.gurps.basics.light import TOTAL_DARKNESS
from rules.gurps.basics.markers import BLINDED
from rules.gurps.basics.self_control import NUMBERS, SELF_CONTROL, is_self_control
from rules.gurps.basics.settings import Hands
from rules.gurps.basics.skills import HIGHEST_FOR_A_DEFAULT, attribute_of, skill_called
from rules.gurps.basics.success import RollFor
from rules.gurps.basics.traits import BLINDNESS, DARK_VISION, NIGHT_VISION, SENSES
from rules.gurps.checks.names import FRIGHT_CHECK, SPELT_OUT, as_on_the_sheet, self_control_numbers
from rules.gurps.model import parries
from rules.gurps.model.checks import defences, skill_number
from rules.gurps.model.declarations import Attack
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.hands import has_a_shield_up, has_off_hand, has_weapon_hand
from rules.gurps.model.parries import Parrying
from rules.gurps.model.play import Play
from rules.gurps.model.spell_numbers import casting_number
from rules.gurps.model.target_numbers import (
    ATTRIBUTES,
    CHECKS,
    attribute_number,
    defence_number,
    for_a_blow,
    for_rolls_on,
    for_the_attacker,
    from_traits,
)

AT_DEFAULT = "at default"
MOST_AGAINST_FRIGHT, IN_THE_HEAT_OF_BATTLE = 13, 5
_OF_THE_LIGHT = re.compile(r"\b(?:dark(?:ness)?|light(?:ing)?|dim|gloom|night)\b", re.IGNORECASE)


def check_number(play: Play, fighter: Fighter, check: Check) -> Tally:
    """With the check's own modifiers. It refuses what the character cannot try."""
    if isinstance(check.against, int):
        tally = Tally(label="", base=check.against).plus(*marker_modifiers(fighter, ALL_ROLLS, CHECKS))
        return tally.plus(*check.modifiers)
    name = as_on_the_sheet(fighter.sheet, check.against)
    if name == FRIGHT_CHECK and not check.based_on:
        return capped(against_fright(play, fighter, check), MOST_AGAINST_FRIGHT)
    tally = _based_on(play, fighter, name, check.based_on) if check.based_on else _number(play, fighter, name, check)
    return tally.replace(modifiers=(*tally.modifiers, *check.modifiers))


def against_fright(play: Play, fighter: Fighter, check: Check) -> Tally:
    """Before it is capped."""
    fighting = Modifier(label="in a fight", value=IN_THE_HEAT_OF_BATTLE if play.fight.order else 0)
    own = (*from_traits(fighter.sheet, RollFor.FRIGHT), fighting, *marker_modifiers(fighter, CHECKS))
    return attribute_number(fighter, "Will", *own, *check.modifiers)


def _number(play: Play, fighter: Fighter, name: str, check: Check) -> Tally:
    sheet, weapon, spell = fighter.sheet, fighter.sheet.weapon(name), fighter.sheet.spell(name)
    if spell and name not in sheet.skills:
        return casting_number(play, fighter, spell)
    # On a sheet that has its spells among its skills, the weapon of that name is only the spell's missile.
    if weapon and not (name in sheet.skills and (weapon.damage.is_special or not weapon.skill)):
        in_melee = for_a_blow(fighter) if weapon.is_melee else ()
        return Tally(label=name, base=weapon.skill).plus(*for_the_attacker(fighter, weapon), *in_melee)
    if name in SENSES:
        return _sense(play, fighter, name, check)
    if is_self_control(name) or name.startswith(SELF_CONTROL):
        return _self_control(fighter, name)
    if name in sheet.skills and name not in SPELT_OUT:
        return skill_number(fighter, name, sheet.skills[name])
    if name in defences(sheet):
        return _defence(fighter, RollFor(name.lower()), play.settings.hands)
    if (attribute := SPELT_OUT.get(name, name)) in ATTRIBUTES:
        return attribute_number(fighter, attribute, *marker_modifiers(fighter, CHECKS)).replace(label=name)
    return _at_default(fighter, name)


def _sense(play: Play, fighter: Fighter, sense: str, check: Check) -> Tally:
    """A sheet's own figure includes any Acute sense."""
    sheet, trait = fighter.sheet, SENSES[sense]
    tally = Tally(label=sense, base=sheet.skills.get(sense, sheet.perception))
    acute = Modifier(label=trait, value=0 if sense in sheet.skills else sheet.level_of(trait))
    seeing = _for_the_light(play, fighter, check) if sense == "Vision" else ()
    return tally.plus(acute, *seeing, *for_rolls_on(fighter, "Per"), *marker_modifiers(fighter, CHECKS))


def _for_the_light(play: Play, fighter: Fighter, check: Check) -> Iterator[Modifier]:
    """Where the character stands. A typed modifier for darkness takes its place, and is offset in the same way."""
    if fighter.has(BLINDED) or fighter.sheet.has(BLINDNESS):
        raise Refusal(f"{fighter.name} cannot see.", "Hearing")
    typed = [each for each in check.modifiers if _OF_THE_LIGHT.search(each.label)]
    if not typed:
        yield from for_darkness(play, fighter, fighter, Attack(), 0)
    elif len(typed) == 1 and (penalty := -typed[0].value) > 0:
        if fighter.sheet.has(DARK_VISION):
            yield Modifier(label=DARK_VISION, value=penalty)
        elif -penalty > TOTAL_DARKNESS:
            yield Modifier(label=NIGHT_VISION, value=min(penalty, fighter.sheet.level_of(NIGHT_VISION)))


def _self_control(fighter: Fighter, name: str) -> Tally:
    numbers, trait = self_control_numbers(fighter.sheet), name.removeprefix(f"{SELF_CONTROL} (").removesuffix(")")
    number = fighter.sheet.skills.get(name) or numbers.get(trait) or name.removeprefix(SELF_CONTROL).strip()
    if not str(number).isdigit():
        examples = (f"self-control {each}" for each in NUMBERS)
        raise Refusal(f"{fighter.name}’s sheet has no self-control number for that. Give it.", *examples)
    label = SELF_CONTROL if name.endswith(str(number)) else name
    return Tally(label=label, base=int(number)).plus(*marker_modifiers(fighter, ALL_ROLLS, CHECKS))


def _at_default(fighter: Fighter, name: str, based_on: str | None = None) -> Tally:
    skill, adding = skill_called(name), f"/sheet edit name:{fighter.name} stats:{name} 12"
    if skill is None:
        raise Refusal(f"{fighter.name} has no {name}. Add it, or roll against an attribute.", adding)
    if not skill.defaults:
        raise Refusal(f"{fighter.name} has no {name}, and it has no default, so it cannot be tried untrained.", adding)
    level, attribute, modifier = max(
        (min(fighter.sheet.attribute(based_on or each), HIGHEST_FOR_A_DEFAULT) + modifier, based_on or each, modifier)
        for each, modifier in skill.defaults
    )
    is_capped = fighter.sheet.attribute(attribute) > HIGHEST_FOR_A_DEFAULT
    at_most = f", with {attribute} as {HIGHEST_FOR_A_DEFAULT}" if is_capped else ""
    return Tally(label=f"{name} {AT_DEFAULT} ({attribute}{signed(modifier)}{at_most})", base=level).plus(
        *for_rolls_on(fighter, based_on or skill.attribute), *marker_modifiers(fighter, CHECKS)
    )


def _based_on(play: Play, fighter: Fighter, name: str, based_on: str) -> Tally:
    sheet, based_on = fighter.sheet, SPELT_OUT.get(based_on, based_on)
    weapon = None if name in sheet.skills else sheet.weapon(name)
    if based_on not in ATTRIBUTES or not (name in sheet.skills or weapon or skill_called(name)):
        raise Refusal("Only a skill can be based on something else, and only on an attribute.", "Per-based Traps")
    if not (name in sheet.skills or weapon):
        return _at_default(fighter, name, based_on)
    usual, level = ("DX", weapon.skill) if weapon else (attribute_of(name), sheet.skills[name])
    if not (weapon or skill_called(name)):
        play.section.assume(f"{name} is based on {usual}")
    swap = Modifier(label=f"{based_on} for {usual}", value=sheet.attribute(based_on) - sheet.attribute(usual))
    return Tally(label=f"{based_on}-based {name}", base=level).plus(
        swap, *for_rolls_on(fighter, based_on), *marker_modifiers(fighter, CHECKS)
    )


def _defence(fighter: Fighter, roll: RollFor, hands: Hands) -> Tally:
    ways: Sequence[Parrying | None] = parries.open_to(fighter, hands) if roll is RollFor.PARRY else []
    if roll is RollFor.BLOCK and not has_a_shield_up(fighter, hands):
        raise Refusal(f"{fighter.name} cannot use a shield just now, and so cannot block.", "Dodge")
    if roll is RollFor.PARRY and not (has_weapon_hand(fighter) or has_off_hand(fighter)):
        raise Refusal(f"{fighter.name} has no hand left to parry with.", "Dodge")
    tallies = (defence_number(fighter, roll, way) for way in ways or [None])
    shield = Modifier(label="shield", value=fighter.sheet.db if has_a_shield_up(fighter, hands) else 0)
    return max(filter(None, tallies), key=attrgetter("total")).plus(shield)
