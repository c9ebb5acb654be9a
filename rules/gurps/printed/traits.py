"""A sheet's traits from their printed names and options. Whatever is not applied is named."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rules.core.base.refusal import Refusal
from rules.core.base.text import fold, listed, name_key
from rules.gurps.basics.damage import healing_multiple
from rules.gurps.basics.tolerance import tolerances_in
from rules.gurps.basics.traits import (
    DAMAGE_REDUCTION,
    IMMUNE_TO_METABOLIC_HAZARDS,
    IMMUNE_TO_POISON,
    MACHINE,
    OBJECT,
    REGENERATION,
    RESISTANT_TO_POISON,
    TRAITS,
)
from rules.gurps.basics.vulnerability import Vulnerabilities
from rules.gurps.printed.records import Option, Trait

# A printed Machine is a robot, which takes turns. The `machine` of a stat line does not.
_BY_KEY = {
    name_key(name): trait.name
    for trait in TRAITS.values()
    if trait.name not in (OBJECT, MACHINE)
    for name in (trait.name, *trait.aliases)
}
_MISSPELT = {"hazaards": "hazards", "vaccum": "vacuum"}
IN_THE_FIGURES = r"damage resistance|enhanced (dodge|parry|block)|natural attacks|(lifting|striking) st"
_OF_COMBAT = (
    r"blind|injury|invisib|insubstantial|luck|regenerat|vulnerab|immun|totally immune|resistant|machine|fragile"
)
_NEVER_TIRES = r"(fp|fatigue( points)?) n a|no (fp|fatigue( points)?)"
_RULELESS_TOLERANCES = r"independent body parts|unbreakable bones"
_PRICE = r"(rarity:? )?(very )?(rare|occasional|common)( attacks?)?"
"""An option that says only how much the trait costs."""
_LIMITING = r"^not\b|\b(not vs|not against|only|except|unless)\b"
_TIMES = r"\b(?:(?:wounding|damage|multiplier)[ :(]{0,3}){0,2}\bx ?(\d{1,2})\b"
_LONGEST_NAME, _LONGEST_TOLERANCE = 120, 78
_MOST_TRAITS, _MOST_VULNERABILITIES = 500, 20


class Traits(NamedTuple):
    levels: dict[str, int]
    injury_tolerance: str | None
    """The kinds that have no rule."""
    vulnerability: Vulnerabilities | None
    never_tires: bool
    for_the_gm: list[str]
    """Notes on what would matter in a fight, and is not applied."""
    on_the_rest: list[str]
    """A note that names the traits which have nothing to do with a fight."""


class _Spelling(NamedTuple):
    """A trait in pieces, wherever they were written: `Resistant to Poison 3`, or `Resistant (Poison)` with `+3`."""

    head: str
    level: int | None
    named: list[Option]
    """What its name adds, in brackets or after `to`."""
    options: list[Option]
    note: str

    @property
    def terms(self) -> list[Option]:
        return [*self.named, *self.options]


@dataclass
class _Reading:
    """What one trait comes to."""

    levels: dict[str, int] = field(default_factory=dict)
    unapplied: list[Option] = field(default_factory=list)
    ruleless: list[str] = field(default_factory=list)
    weaknesses: list[str] = field(default_factory=list)


def read(traits: Sequence[Trait], max_hp: int) -> Traits:
    whole, never_tires = _Reading(), False
    unapplied: dict[str, None] = {}
    limitations: dict[str, None] = {}
    as_printed: dict[str, None] = {}
    others: dict[str, None] = {}
    for trait in traits[:_MOST_TRAITS]:
        spelling = _spelt(trait)
        reading = _reading(spelling, max_hp)
        if len(whole.weaknesses) + len(reading.weaknesses) > _MOST_VULNERABILITIES:
            reading = _Reading()
        for name, level in reading.levels.items():
            whole.levels[name] = _together(name, whole.levels.get(name, 0), level)
        whole.ruleless += reading.ruleless
        whole.weaknesses += reading.weaknesses

        has_rules = reading.weaknesses or any(not TRAITS[name].named_when for name in reading.levels)
        if has_rules:
            limitations |= dict.fromkeys(_limitations(trait, spelling, reading))
        elif re.fullmatch(_NEVER_TIRES, " ".join(name_key(trait.name))):
            never_tires = True
        elif reading.levels or reading.ruleless or re.match(_OF_COMBAT, spelling.head):
            unapplied[_in_full(trait)] = None
        elif not re.match(IN_THE_FIGURES, spelling.head):
            others[trait.name[:_LONGEST_NAME]] = None
        elif trait.options:
            as_printed[_in_full(trait, with_notes=True)] = None
    return Traits(
        whole.levels,
        re.sub("[()]", "", ", ".join(dict.fromkeys(whole.ruleless)))[:_LONGEST_TOLERANCE].strip() or None,
        Vulnerabilities.read(", ".join(dict.fromkeys(whole.weaknesses))) if whole.weaknesses else None,
        never_tires,
        [
            *([f"Only the first {_MOST_TRAITS} traits are read"] if len(traits) > _MOST_TRAITS else []),
            *_note("Not applied, so the GM must", unapplied),
            *_note("Applied without these options, so the GM must", limitations),
            *_note("Counted as printed, whatever the options say, so check the figures", as_printed),
        ],
        _note("Other traits count only as far as the sheet’s figures include them", others),
    )


def _note(label: str, names: dict[str, None]) -> list[str]:
    return [f"{label}: {listed(names, most=200)}"] if names else []


def _in_full(trait: Trait, *, with_notes: bool = False) -> str:
    options = "; ".join(str(each) if with_notes else each.name for each in trait.options)
    return (f"{trait.name} ({options})" if options else trait.name)[:_LONGEST_NAME]


def _limitations(trait: Trait, spelling: _Spelling, reading: _Reading) -> list[str]:
    """Options that were not applied, and a note that limits the trait, as `Only on a surface` does."""
    left = [str(each) for each in reading.unapplied if not re.fullmatch(_PRICE, _words(each))]
    if re.search(_LIMITING, fold(spelling.note)):
        left.append(spelling.note)
    name = trait.name.partition("(")[0].strip()
    return [f"{name} ({' '.join(each.split())[:_LONGEST_NAME]})" for each in left]


def _together(name: str, level: int, more: int) -> int:
    """Two entries for one trait. Levels add up, but only the better resistance or divisor counts."""
    adds_up = TRAITS[name].has_levels and name not in (RESISTANT_TO_POISON, DAMAGE_REDUCTION)
    return level + more if adds_up else max(level, more)


def _words(option: Option) -> str:
    return re.sub("[a-z]+", lambda word: _MISSPELT.get(word[0], word[0]), " ".join(fold(option.name).split()))


def _spelt(trait: Trait) -> _Spelling:
    name, level = trait.name.strip(), trait.level
    if numbered := re.fullmatch(r"(.*[^\s+]) \+?(\d{1,3})", name):
        name, level = numbered[1], int(numbered[2])
    found = re.fullmatch(r"(?is)(immun\w+|resistant|vulnerab\w+) to\b(.*)", name) or re.fullmatch(
        r"(?is)(injury tolerance|[^(:]*)(.*)", name
    )
    assert found
    named = [Option(term) for each in re.split(r"[,;()]", found[2]) if (term := each.strip(" :"))]
    if len(named) == 1 and named[0].name.isdecimal():
        named, level = [], int(named[0].name[:3])
    return _Spelling(" ".join(name_key(found[1])), level, named, [*trait.options], trait.note.strip())


def _reading(spelling: _Spelling, max_hp: int) -> _Reading:
    if spelling.head == "injury tolerance":
        return _tolerance(spelling)
    if tolerances_in(spelling.head) == ({DAMAGE_REDUCTION: 2}, ""):
        return _tolerance(spelling._replace(named=[Option(spelling.head)], options=spelling.terms))
    if spelling.head in ("immunity", "immune", "resistant"):
        return _resistance(spelling)
    if spelling.head in ("vulnerability", "vulnerable"):
        return _vulnerability(spelling)
    key = name_key(spelling.head)
    if name := _BY_KEY.get(key) or _BY_KEY.get(("fragile", *key)):
        level = spelling.level if TRAITS[name].has_levels and spelling.level is not None else 1
        return _Reading({name: level} if level > 0 else {}, spelling.terms)
    return _by_its_kind(spelling, max_hp)


def _by_its_kind(spelling: _Spelling, max_hp: int) -> _Reading:
    """Fragile and Regeneration, which have a row of the table for each kind."""
    reading = _Reading()
    for term in spelling.terms:
        name = _BY_KEY.get(name_key(f"{spelling.head} {term.name}"))
        rate = re.search(r"(\d{1,6}) hp", fold(term.note))
        if name:
            reading.levels[name] = 1
        if not name or (
            rate and name in REGENERATION and int(rate[1]) != REGENERATION[name] * healing_multiple(max_hp)
        ):
            reading.unapplied.append(term)
    return reading


def _tolerance(spelling: _Spelling) -> _Reading:
    reading = _Reading()
    from_the_note = [Option(each.strip()) for each in re.split("[,;]", spelling.note) if tolerances_in(each).levels]
    terms = spelling.terms or from_the_note or [Option("unspecified")]
    for term in terms:
        levels, unknown = tolerances_in(term.name)
        for name in levels.keys() - reading.levels.keys():
            reading.levels[name] = _divisor(spelling, term) if name == DAMAGE_REDUCTION else 1
        is_a_kind = term not in spelling.options or re.match(_RULELESS_TOLERANCES, unknown)
        if unknown and not unknown.isdigit():
            reading.unapplied.append(term)
            if is_a_kind and not levels:
                reading.ruleless.append(term.name)
    return reading


def _divisor(spelling: _Spelling, term: Option) -> int:
    """A number beside the name, as in `Damage Reduction /3`, or else its level. The least that there is, is 2."""
    beside = (term.name, *(text for each in spelling.terms for text in (each.name, each.note)), spelling.note)
    stated = (re.fullmatch(r"(?:.*reduction|divisor)?[ :(/÷]*(\d{1,3})\)?", fold(text)) for text in beside)
    return max(2, next((int(found[1]) for found in stated if found), term.level or spelling.level or 2))


def _resistance(spelling: _Spelling) -> _Reading:
    """Only poison has rules, and the metabolic hazards that include it."""
    immune, bonus, hazards, reading = spelling.head != "resistant", 0, set(), _Reading()
    for term in spelling.terms:
        words = _words(term)
        hazard = re.fullmatch(r"(immun\w+ to )?(?:all )?(poison|metabolic hazard)s?(?: \+?(\d{1,2}))?", words)
        degree = re.match(r"(?:degree:? )?(?:(?:total )?(immunity)$|\+(\d{1,2})\b)", words)
        if hazard:
            hazards.add(hazard[2])
            immune, bonus = immune or bool(hazard[1]), max(bonus, int(hazard[3] or 0))
        elif degree:
            immune, bonus = immune or bool(degree[1]), max(bonus, int(degree[2] or 0))
        else:
            reading.unapplied.append(term)
    # Where its level is how common the hazard is, that is among its options.
    is_priced = any(re.fullmatch(_PRICE, _words(term)) for term in spelling.options)
    bonus = bonus or (0 if is_priced else spelling.level or 0)
    if hazards and immune:
        reading.levels[IMMUNE_TO_POISON if hazards == {"poison"} else IMMUNE_TO_METABOLIC_HAZARDS] = 1
    elif hazards and bonus > 0:
        reading.levels[RESISTANT_TO_POISON] = bonus
    return reading


def _vulnerability(spelling: _Spelling) -> _Reading:
    """It is to what its name says, or else to its first option that is no multiplier, or else to what its note says."""
    named, options, noted = (
        [each for each in terms if _subject(each) and not re.fullmatch(_PRICE, _subject(each))]
        for terms in (spelling.named, spelling.options, [Option(each.note) for each in spelling.options])
    )
    subjects = named or options[:1] or [each for each in (*noted, Option(spelling.note)) if _subject(each)][:1]
    weaknesses = [f"{_subject(each)} x{_multiplier(spelling, each) or 2}" for each in subjects]
    try:
        Vulnerabilities.read(", ".join(weaknesses))
    except Refusal:
        return _Reading()
    unapplied = [each for each in options if each not in subjects]
    if _multiplier(spelling, subjects[0]) is None:
        unapplied.append(Option(f"{_subject(subjects[0])} has no multiplier, so it is x2"))
    return _Reading(unapplied=unapplied, weaknesses=weaknesses)


def _multiplier(spelling: _Spelling, subject: Option) -> int | None:
    """The first from the subject on, as in `Fire x2, Silver x4`, or else the first that the trait has anywhere."""
    terms = spelling.terms
    onward = terms[terms.index(subject) :] if subject in terms else []
    stated = (re.search(_TIMES, fold(text)) for text in (*map(str, [*onward, *terms]), spelling.note))
    return next((int(found[1]) for found in stated if found), None)


@lru_cache(maxsize=256)
def _subject(option: Option) -> str:
    return " ".join(re.sub(rf"{_TIMES}|[,;()]", " ", _words(option)).split())[:60].strip()
