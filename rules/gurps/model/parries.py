"""What a character can parry with, and what each of those comes to."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.core.base.text import name_key
from rules.core.model.modifiers import Modifier
from rules.gurps.basics.locations import Part
from rules.gurps.basics.settings import Hands
from rules.gurps.basics.skills import BOXING, JUDO, KARATE, UNARMED_SKILLS
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.hands import has_off_hand, has_weapon_hand, is_a_master, is_at_hand, off_hand_penalty
from rules.gurps.model.sheet import Sheet
from rules.gurps.model.weapon import Weapon

EACH_FURTHER_PARRY = -4
BARE_HANDS = "bare hands"
AGAINST_A_SWING = -3
_RETREATING_WELL = (BOXING, JUDO, KARATE)


class Parrying(NamedTuple):
    """One thing to parry with."""

    item: str
    score: int
    is_bare: bool = False
    skill: str = ""
    """The unarmed skill, for bare hands."""
    fencing: bool = False
    off_hand: bool = False

    @property
    def retreats_well(self) -> bool:
        return self.fencing or self.skill in _RETREATING_WELL

    @property
    def minds_a_swing(self) -> bool:
        return self.is_bare and self.skill not in (JUDO, KARATE)


def on_the_sheet(sheet: Sheet) -> int | None:
    """The Parry that a sheet shows: its own figure, or else the best of its weapons and bare hands."""
    if sheet.parry is not None:
        return sheet.parry or None
    equipped = [weapon for weapon in sheet.weapons if not weapon.stowed]
    return max((each.score for each in (*_with_weapons(equipped), *_with_skills(sheet))), default=None)


def _with_weapons(weapons: Iterable[Weapon]) -> Iterator[Parrying]:
    for weapon in weapons:
        if weapon.is_melee and (score := weapon.parry.score(weapon.skill)):
            is_bare = weapon.is_natural and "striker" not in name_key(weapon.name)
            yield Parrying(BARE_HANDS if is_bare else weapon.item, score, is_bare, fencing=weapon.parry.fencing)


def _with_skills(sheet: Sheet) -> Iterator[Parrying]:
    """A body with no arms has no hands to parry with."""
    if sheet.skills and not (sheet.body and not sheet.body.row_of(Part.ARM)):
        for name in UNARMED_SKILLS:
            if level := sheet.skill(name):
                yield Parrying(BARE_HANDS, 3 + level // 2, is_bare=True, skill=name)


def open_to(fighter: Fighter, rule: Hands) -> list[Parrying]:
    """All that the character could parry with now. A Parry on the sheet is the figure for the best of them."""
    sheet, state = fighter.sheet, fighter.condition
    at_hand = [weapon for weapon in sheet.weapons if weapon.is_melee and is_at_hand(fighter, weapon, rule)]
    if used := {weapon.item for weapon in at_hand if weapon.item in state.parried_with}:
        # Having parried with one weapon, it cannot draw another to save the penalty.
        at_hand = [each for each in at_hand if each.is_natural or each.item in {*used, *(state.in_hand or ())}]
    ready = [each for each in at_hand if not (each.parry.unbalanced and each.item in state.attacked_with)]
    ways = [*_with_weapons(ready), *_with_skills(sheet)]
    if sheet.parry is not None:
        ways = _by_the_sheet(sheet, sheet.parry, ways)
    if not has_weapon_hand(fighter):
        return [each._replace(off_hand=not each.is_bare) for each in ways] if has_off_hand(fighter) else []
    held = [each for each in at_hand if not (each.is_natural or each.is_a_shield)]
    is_off_hand_free = has_off_hand(fighter) and not (sheet.basic_block or all(each.needs_two_hands for each in held))
    return [each for each in ways if is_off_hand_free or not (held and each.is_bare)]


def _by_the_sheet(sheet: Sheet, figure: int, ways: Sequence[Parrying]) -> list[Parrying]:
    if not figure:
        return []  # Parry: N/A
    armed = any(not each.is_bare for each in _with_weapons(sheet.weapons))
    meant = [each for each in ways if each.is_bare is not armed]
    if not (armed or meant):
        return [Parrying("", figure)]  # With nothing on the sheet to say what it is made with.
    best = max((each.score for each in meant), default=0)
    return [each._replace(score=each.score + figure - best) if each in meant else each for each in ways]


def modifiers_for(fighter: Fighter, way: Parrying) -> Iterator[Modifier]:
    """For the parries that it has made already, and for the off hand."""
    made = fighter.condition.parried_with
    each = EACH_FURTHER_PARRY // 2 ** (way.fencing + is_a_master(fighter.sheet, bare_handed=way.is_bare))
    yield Modifier(label="parrying again", value=each * sum(made.get(item, 0) for item in {way.item, ""}))
    if way.off_hand:
        yield Modifier(label="off hand", value=off_hand_penalty(fighter) // 2)
