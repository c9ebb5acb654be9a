"""The text of a GURPS character's status line and sheet, and the figures of a fight that a GM may set."""

from collections.abc import Mapping
from functools import partial

from rules.core.base.text import figure, signed
from rules.core.combat.gunfire import aim_held
from rules.core.engine.system import Gauge
from rules.core.language.stats import Stat
from rules.core.model.report import Health, Tally, total
from rules.gurps.basics.markers import DEAD
from rules.gurps.basics.success import DEFENCES, RollFor
from rules.gurps.basics.traits import TRAITS, Trait
from rules.gurps.harm.injury import CERTAIN_DEATH
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Fighter, Sheet, Weapon, ammunition_key, hp_of, is_reeling, loaded
from rules.gurps.model.target_numbers import (
    can_roll,
    for_a_blow,
    for_the_attacker,
    from_traits,
    on_the_sheet,
    target_number,
)

_SKILLS_IN_A_LINE = 12


def status(play: Play, fighter: Fighter) -> list[str]:
    facts = [f"HP {figure(hp_of(fighter))}/{fighter.sheet.max_hp}", *aim_held(play, fighter)]
    reloading = fighter.condition.reloading
    if reloading and (weapon := fighter.sheet.weapon(reloading.weapon)) and weapon.magazine:
        facts.append(f"Reloading {weapon.name}, turn {reloading.turns} of {weapon.magazine.reload_turns}")
    return facts + [f"{weapon.name} empty" for weapon in fighter.sheet.weapons if loaded(fighter, weapon) == 0]


def health(fighter: Fighter) -> Health:
    return Health.REELING if is_reeling(fighter) else Health.HURT if fighter.condition.injury > 0 else Health.UNHURT


def ammunition(fighter: Fighter, weapon: Weapon) -> str:
    assert weapon.magazine
    return f"{weapon.name} {loaded(fighter, weapon)}/{weapon.magazine.capacity}"


def attributes(sheet: Sheet) -> dict[str, int]:
    return {
        "ST": sheet.st,
        "DX": sheet.dx,
        "IQ": sheet.iq,
        "HT": sheet.ht,
        "Will": sheet.willpower,
        "Per": sheet.perception,
    }


def _defences(sheet: Sheet) -> dict[str, int]:
    tallies = (on_the_sheet(sheet, roll) for roll in DEFENCES if can_roll(sheet, roll))
    return {tally.label: tally.total for tally in tallies}


def levels(sheet: Sheet) -> Mapping[str, int]:
    weapons = {weapon.name: weapon.skill for weapon in sheet.weapons}
    spelt_out = {"Strength": sheet.st, "Dexterity": sheet.dx, "Health": sheet.ht, "Perception": sheet.perception}
    return attributes(sheet) | _defences(sheet) | sheet.skills | weapons | spelt_out


def check_number(fighter: Fighter, name: str) -> Tally:
    """The number that `/roll` checks for a name in `levels`. A defence or a weapon has its modifiers from the fight."""
    sheet = fighter.sheet
    if weapon := next((each for each in sheet.weapons if each.name == name), None):
        in_melee = for_a_blow(fighter) if weapon.is_melee else ()
        return Tally(label=name, base=weapon.skill).plus(*for_the_attacker(fighter, weapon), *in_melee)
    if name in _defences(sheet) and name not in sheet.skills:
        return target_number(fighter, RollFor(name.lower()))
    return Tally(label=name, base=levels(sheet)[name])


def _described(trait: Trait, level: int) -> str:
    is_counted = not trait.changes.keys().isdisjoint(DEFENCES)
    return trait.at_level(level) + (" (counted in these defences)" if is_counted else "")


def describe_sheet(sheet: Sheet) -> list[str]:
    scores = [f"{name} {level}" for name, level in (attributes(sheet) | _defences(sheet)).items()]
    body = [
        f"max HP {sheet.max_hp}",
        *scores[4:],
        f"Speed {figure(sheet.basic_speed)}",
        f"Move {sheet.basic_move}",
    ]
    traits = [
        sheet.fp and f"FP {sheet.fp}",
        sheet.sm and f"SM {signed(sheet.sm)}",
        sheet.male and "male",
        *(_described(TRAITS[name], level) for name, level in sheet.traits.items()),
        sheet.injury_tolerance and f"Injury Tolerance ({sheet.injury_tolerance}), not applied",
    ]
    skills = [f"{skill} {level}" for skill, level in sheet.skills.items()]
    lines = (
        scores[:4],
        body + [trait for trait in traits if trait],
        [f"DR {sheet.dr}", *(f"{place} DR {dr}" for place, dr in sheet.armour.items())],
        [f"Body plan {sheet.body}"] if sheet.body else [],
        *(skills[first : first + _SKILLS_IN_A_LINE] for first in range(0, len(skills), _SKILLS_IN_A_LINE)),
    )
    return [", ".join(line) for line in lines if line]


def describe_weapon(fighter: Fighter, weapon: Weapon) -> str:
    modes = [
        f"{mode} ({mode.wielded(fighter.sheet.st).amount})" if mode.uses_strength else str(mode)
        for mode in weapon.modes.each
    ]
    parry = weapon.parry.score(weapon.skill)
    bonus = total(from_traits(fighter.sheet, RollFor.PARRY))
    in_melee = [f"reach {weapon.reach or 1}", f"Parry {parry + bonus if parry else 'no'}"]
    at_range = [
        f"Acc {weapon.accuracy}",
        weapon.range and f"range {weapon.range}",
        f"RoF {weapon.rate}",
        weapon.magazine and f"shots {weapon.magazine}, {loaded(fighter, weapon)} loaded",
        f"Bulk {figure(weapon.bulk)}",
        f"Rcl {weapon.recoil}",
        weapon.malfunction and f"Malf {weapon.malfunction}",
        weapon.rate.pellets > 1 and f"spread {weapon.spread}",
    ]
    facts = [
        f"skill {weapon.skill}",
        weapon.effect if weapon.damage.is_special and weapon.effect else " or ".join(modes),
        not weapon.damage.is_special and weapon.effect,
        *(in_melee if weapon.is_melee else ()),
        *(at_range if weapon.is_ranged else ()),
        weapon.strength and f"ST {weapon.strength}",
        weapon.note,
    ]
    return ", ".join(fact for fact in facts if fact)


def gauges(play: Play, character: int) -> list[Gauge]:
    fighter = play[character]
    hp = Stat("current HP", ("HP", "hit points", "current HP"), "HP = 5")
    found = [Gauge(hp, hp_of(fighter), fighter.sheet.max_hp, partial(_put_hp, play, character))]
    counted = (weapon for weapon in fighter.sheet.weapons if ammunition_key(fighter, weapon) == weapon.name)
    guns = [(weapon, weapon.magazine.capacity) for weapon in counted if weapon.magazine]
    for weapon, capacity in guns:
        name = f"{weapon.name} ammo"
        others = {word for other, _ in guns if other is not weapon for word in other.name.lower().split()}
        short = [f"{word} ammo" for word in weapon.name.split() if word.lower() not in others and word[0].isalpha()]
        stat = Stat(name, (name, *short, *(["ammo"] if len(guns) == 1 else [])), f"{name} = {capacity}")
        put = partial(_put_ammunition, play, character, weapon.name, capacity)
        found.append(Gauge(stat, loaded(fighter, weapon) or 0, capacity, put, least=0))
    return found


def _put_hp(play: Play, character: int, hp: int) -> None:
    max_hp = play[character].sheet.max_hp
    play.set(character, injury=max_hp - hp)
    if hp <= CERTAIN_DEATH * max_hp:
        play.mark(character, DEAD)


def _put_ammunition(play: Play, character: int, weapon: str, capacity: int, rounds: int) -> None:
    play.set(character, spent=play[character].condition.spent | {weapon: capacity - rounds}, reloading=None)
