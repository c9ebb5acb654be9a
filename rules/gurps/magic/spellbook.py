"""Spells as they are typed: `level 15, missile, 1d burn/point, Acc 1, range 25/50`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import name_key
from rules.core.engine.system import Spellbook
from rules.core.language import stats
from rules.core.language.stats import Change, Operation, Stat, StatLine
from rules.gurps.basics.spell_figures import SpellClass
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Sheet
from rules.gurps.model.spell import Spell
from rules.gurps.model.spell_numbers import marker_for, markers_cast_by
from rules.gurps.model.stat_lines import WEAPON, WORDS
from rules.gurps.model.weapon import Weapon

INNATE_ATTACK, UNTRAINED = "Innate Attack", -4
_CLASS = r"(?:regular|area|missile|melee|jet|blocking|info(?:rmation)?|special)"
_CLASSES = rf"{_CLASS}(?:(?:[/-]| or ){_CLASS})*"


def _text(field: str, names: tuple[str, ...], example: str, meaning: str) -> Stat:
    return Stat(field, names, example, meaning, WORDS, is_text=True)


_OWN = (
    Stat(
        "level", ("level", "skill", "spell"), "level 15", "What it is cast at, with Magery. Needed", bare=r"\d+(?=,|$)"
    ),
    Stat(
        "kind",
        ("class", "type"),
        "missile",
        "Or regular, area, melee, jet, blocking or information. Regular unless given",
        rf'{_CLASSES}|"[^"]*"',
        bare=_CLASSES,
    ),
    _text(
        "cost", ("cost", "casting cost", "base cost"), "cost 4", "Or 1-3, or 2/4/6. Unless it is fixed, you are asked"
    ),
    _text("upkeep", ("upkeep", "maintain", "maintenance"), "upkeep half", "Or same, or a number"),
    _text("time", ("time", "casting time", "time to cast"), "time 3 sec", "1 second unless given"),
    _text("duration", ("duration", "lasts"), "duration 1 min", "Or instant, permanent, or any words"),
    _text("resist", ("resisted by", "resisted", "resist"), "resisted by HT", "Or Will, or ST or Will"),
    Stat("per", ("per",), "1d burn/2 points", "Damage for each 2 points of energy. For each 1 unless given"),
    _text("effect", ("effect", "note", "notes"), 'effect "+1 to Move"', "Shown when it works, for the GM"),
)
_OF_ITS_ATTACK = (
    Stat(
        "skill",
        ("attack", "attack skill", INNATE_ATTACK),
        "attack 13",
        "To hit. The sheet's Innate Attack unless given",
    ),
    *(replace(stat, meaning="") for stat in WEAPON.stats if stat.field in ("modes", "accuracy", "range", "reach")),
)


def _with_plain_stats(typed: str) -> str:
    """`1d burn/2 points` has the stat `per 2` in it, and a lone `spell` says nothing."""
    per = r"(?<!\d)(?: ?/ ?| per )(\d*) ?(?:points?|pts?|energy)\b"
    line = re.sub(
        rf'(?i)"[^"]*"|{per}', lambda found: found[0] if found[1] is None else f", per {found[1] or 1}", typed
    )
    return re.sub(r"(?i)(?:^|(?<=,))\s*spell\s*(?=,|$)|(?<=[a-z]) spell(?=,|$)", "", line)


LINE = StatLine(
    (*_OWN, *_OF_ITS_ATTACK),
    example="level 15, missile, 1d burn/point, Acc 1, range 25/50",
    rewritten=_with_plain_stats,
)


def teach(sheet: Sheet, name: str, changes: Sequence[Change]) -> Sheet:
    old = next((each for each in sheet.spells if name_key(each.name) == name_key(name)), None)
    own, of_attack = ([each for each in changes if each.stat in part] for part in (_OWN, _OF_ITS_ATTACK))
    if old is None and not any(each.stat.field == "level" for each in own):
        raise Refusal("Its level is needed, as in “level 15”. A whole line:", LINE.example, "level 14, cost 4")
    spell = stats.revise(old, own) if old else stats.build(Spell, own, name=name)
    weapons = sheet.weapons
    if of_attack:
        attack = _attack(sheet, spell, of_attack)
        weapons = (*(each for each in weapons if each.name != attack.name), attack)
    if any(each.stat.field == "modes" for each in of_attack):
        spell = spell.replace(per=spell.per or 1)
    spells = {each.name: each for each in (*sheet.spells, spell)}
    limits.WEAPONS.check(len(weapons))
    limits.SPELLS.check(len(spells))
    return sheet.replace(spells=list(spells.values()), weapons=weapons)


def _attack(sheet: Sheet, spell: Spell, changes: Sequence[Change]) -> Weapon:
    """It is made with Innate Attack, or with DX for a touch."""
    if old := sheet.attack_of(spell):
        return stats.revise(old, changes)
    given = {each.stat.field for each in changes if each.operation is Operation.SET}
    is_a_missile = spell.is_of(SpellClass.MISSILE)
    if not (is_a_missile or spell.is_of(SpellClass.JET, SpellClass.MELEE)):
        raise Refusal(
            "Only a missile, a jet or a melee spell has an attack. Say which it is, or leave its damage to the GM.",
            "missile",
            'effect "1d-1 burn"',
        )
    if "modes" not in given or (is_a_missile and "range" not in given):
        raise Refusal("Its attack needs its damage, and a missile its range too.", LINE.example)
    if (namesake := sheet.weapon(spell.name)) and not (namesake.natural or namesake.damage.is_special):
        raise Refusal(
            f"A weapon is called {spell.name} already. Remove it first.", f"/sheet remove weapon:{spell.name}"
        )
    is_a_touch = spell.is_of(SpellClass.MELEE)
    skill = sheet.dx if is_a_touch else sheet.skill(INNATE_ATTACK) or max(0, sheet.dx + UNTRAINED)
    usual: dict[str, object] = {"skill": min(skill, 100), "uses": "DX" if is_a_touch else INNATE_ATTACK, "parry": "no"}
    reach = {} if is_a_missile else {"reach": "C" if is_a_touch else "1"}
    return stats.build(Weapon, changes, name=spell.name, natural=True, **usual, **reach)


def forget(play: Play, caster: Fighter, name: str) -> None:
    sheet, spell = caster.sheet, caster.sheet.spell(name)
    assert spell
    weapons = [each for each in sheet.weapons if not (each.natural and each.item == name)]
    spells = [each for each in sheet.spells if each is not spell]
    play.put(caster.replace(sheet=sheet.replace(spells=spells, weapons=weapons)))
    if (unfinished := caster.condition.casting or caster.condition.held_spell) and unfinished.spell == name:
        play.set(caster.id, casting=None, held_spell=None)
    for bearer, marker in markers_cast_by(play, caster.id):
        if marker.name == marker_for(play, spell):
            play.unmark(bearer, marker.name)


def as_typed(sheet: Sheet, name: str) -> str:
    """Its attack is among the sheet's weapons."""
    spell = sheet.spell(name)
    stated = spell.model_dump(exclude_defaults=True) if spell else {}
    values = ((stat.name, stated[stat.field]) for stat in _OWN if stat.field in stated)
    return ", ".join(f'{label} "{value}"' if isinstance(value, str) else f"{label} {value}" for label, value in values)


SPELLBOOK = Spellbook(LINE, teach, forget, as_typed)
