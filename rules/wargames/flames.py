"""Flames of War: hit by the target's training, save, and firepower."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import Annotated, Self

from pydantic import BeforeValidator, model_validator

from rules.core.base.refusal import Refusal
from rules.core.base.text import counted
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import ATTACK_ROLLS, AnyVerb, ModifiableRoll, Verb
from rules.core.language.stats import Stat, StatLine
from rules.core.language.vocabulary import Phrase, Vocabulary, Who
from rules.core.model.declarations import Declaration
from rules.core.model.game import Settings
from rules.core.model.marker_modifiers import marker_modifiers
from rules.core.model.markers import ALL_ROLLS, CHECKS, FLED_KIND, GONE_TO_GROUND, MarkerKind
from rules.core.model.modifiers import Tally, total
from rules.core.model.report import Step
from rules.core.probability.dice import Pool
from rules.wargames import actions, book_spellings, markers, phrases, ready_made, shooting, units
from rules.wargames.chain import Chain, Die, Effect, Test, plain_effect
from rules.wargames.family import wargame
from rules.wargames.markers import BAILED_OUT, CONCEALED, DUG_IN
from rules.wargames.rolls import SAVE_ROLL, from_markers
from rules.wargames.units import OR_BETTER, OrBetter, Score, Unit
from rules.wargames.volley import Volley


class Training(StrEnum):
    CONSCRIPT = "conscript"
    TRAINED = "trained"
    VETERAN = "veteran"


class Kind(StrEnum):
    INFANTRY = "infantry"
    GUN = "gun"
    TRUCK = "truck"
    TANK = "tank"


HIT_ON = {Training.CONSCRIPT: 2, Training.TRAINED: 3, Training.VETERAN: 4}
SAVE = {Kind.INFANTRY: 3, Kind.GUN: 5, Kind.TRUCK: 5}
REMOUNT_ON = 4

FIREPOWER_ROLL = ModifiableRoll("firepower", ("FP",))
REMOUNT_ROLL = ModifiableRoll("remount", ("remounting",))
CHECK_ROLL = ModifiableRoll(CHECKS, ("tests",))

#                      firepower passed    failed
GLANCE =              (Effect.SUPPRESSION, Effect.HIT)  # fmt: skip
PENETRATION =         (Effect.KILL,        Effect.SUPPRESSION)  # fmt: skip

_ONE_WORD = BeforeValidator(lambda typed: str(typed).lower().removesuffix("s"))


class Weapon(units.Weapon):
    ap: Score = 0
    firepower: OrBetter = 6


class Sheet(units.Sheet[Weapon]):
    training: Annotated[Training, _ONE_WORD] = Training.TRAINED
    kind: Annotated[Kind, _ONE_WORD] | None = None
    armour: Score | None = None
    save: OrBetter | None = None

    @property
    def counts_as(self) -> Kind:
        """The kind of unit that this is shot at as. Any vehicle with armour counts as a tank."""
        on_foot = self.kind in (Kind.INFANTRY, Kind.GUN)
        return Kind.TANK if self.armour is not None and not on_foot else self.kind or Kind.INFANTRY

    @property
    def is_vehicle(self) -> bool:
        return self.counts_as in (Kind.TANK, Kind.TRUCK)

    @model_validator(mode="after")
    def _only_vehicles_have_armour(self) -> Self:
        if self.armour is not None and not self.is_vehicle:
            raise Refusal("Only a vehicle has armour. Infantry and guns have a save.", "save 3+", "tank, armour 6")
        return self


def chain(play: AnyPlay, volley: Volley) -> Chain:
    target = volley.target.sheet
    volley.assume_range(play)
    to_hit = Tally(
        label=target.training, base=HIT_ON[target.training], modifiers=volley.harder_by(CONCEALED, GONE_TO_GROUND)
    )
    hit = Test("To hit", to_hit.total, to_hit)
    firepower = Test("Firepower", volley.weapon.firepower).changed_by(from_markers(volley.firer, FIREPOWER_ROLL))
    if target.counts_as is Kind.TANK:
        if target.save:
            play.section.assume("a tank saves by its armour, and not by its sheet’s save")
        return _against_armour(volley, hit, firepower)
    save = Test("Save", target.save or SAVE[target.counts_as], saves=True)
    tests = [hit, save.changed_by(from_markers(volley.target, SAVE_ROLL))]
    if volley.target_is(DUG_IN) and not target.is_vehicle:
        tests.append(replace(firepower, note=DUG_IN))
    return Chain(tests, partial(plain_effect, tests=tests))


def _against_armour(volley: Volley, hit: Test, firepower: Test) -> Chain:
    """The chain against a tank. It saves if a die plus its armour beats AP, and equalling AP is a glance."""
    armour, ap = volley.target.sheet.armour or 0, volley.weapon.ap - volley.long_range
    why = Tally(label=f"armour {armour} against {'long-range ' if volley.long_range else ''}AP", base=ap)
    why = why.plus(*from_markers(volley.target, SAVE_ROLL))
    glance = why.total - armour
    note = f"a {glance} is a glance" if 1 <= glance <= 6 else ""
    save = Test("Armour save", glance + 1, why, note, saves=True, always_rolled=True)

    def effect(die: Die) -> Effect:
        if die.through < 2:
            return Effect.HIT if die.through else Effect.MISS
        passed, failed = GLANCE if die.faces[1] == glance else PENETRATION
        return passed if die.through == 3 else failed

    def describe_hits(dice: Sequence[Die]) -> str:
        kinds = ["glance" if die.faces[1] == glance else "penetration" for die in dice]
        return ", ".join(kinds if len(kinds) <= 6 else (counted(n, kind) for kind, n in Counter(kinds).items()))

    tests = [hit, save, replace(firepower, about_the_dice=describe_hits)]
    return Chain(tests, effect, lambda effects: BAILED_OUT if effects[Effect.SUPPRESSION] else None)


def _roll_to_remount(play: AnyPlay, unit: int) -> bool:
    if not play[unit].has(BAILED_OUT):
        return True
    if play[unit].is_held_in(BAILED_OUT):
        play.section.headline = f"{play[unit].name} is still Bailed Out"
        return False
    added = marker_modifiers(play[unit], REMOUNT_ROLL.name, ALL_ROLLS)
    passed, step = _roll_each(play, Tally(label="", base=REMOUNT_ON).plus(*added), 1)
    if added:
        step = step.replace(reveals=unit, redacted=f"Remounting: {step.outcome}")
    if passed:
        play.unmark(unit, BAILED_OUT)
    play.say(step.replace(label=f"Remounts on {REMOUNT_ON}+"))
    play.section.headline = f"{play[unit].name} {'is still Bailed Out' if play[unit].has(BAILED_OUT) else 'remounts'}"
    return not play[unit].has(BAILED_OUT)


def _plan_remount(_: AnyPlay, unit: Unit, declared: Declaration) -> Declaration:
    if not unit.has(BAILED_OUT):
        raise Refusal(f"{unit.name} is not Bailed Out.")
    return declared


def _unless_bailed_out(verb: AnyVerb) -> AnyVerb:
    def plan(play: AnyPlay, unit: Unit, declared: Declaration) -> object:
        if unit.has(BAILED_OUT):
            play.forbid(
                f"{unit.name} is Bailed Out. It remounts on a {REMOUNT_ON}+ as its turn starts.",
                "/act description:remount",
            )
        return verb.plan(play, unit, declared)

    return replace(verb, plan=plan)


def _check(play: AnyPlay, tally: Tally, dice: int | None) -> tuple[bool, Step]:
    passed, step = _roll_each(play, tally, dice)
    return bool(passed), step


def _roll_each(play: AnyPlay, tally: Tally, dice: int | None) -> tuple[int, Step]:
    """Rolls dice that each pass at or over the number needed. Returns how many passed, and the line for the card."""
    roll, needs = play.roll(Pool(dice or 1, 6)), tally.base - total(tally.modifiers)
    passed = sum(face >= needs for face in roll.faces)
    outcome = f"{passed} of {dice} passed" if len(roll.faces) > 1 else "passed" if passed else "failed"
    step = Step(label=f"Needs {tally.base}+", roll=roll.replace(summed=False), added=tally.modifiers, outcome=outcome)
    return passed, step


def describe_sheet(sheet: Sheet) -> list[str]:
    kind = sheet.counts_as
    defence = f"armour {sheet.armour or 0}" if kind is Kind.TANK else f"save {sheet.save or SAVE[kind]}+"
    return sheet.described(f"{sheet.training} {kind}", defence)


SHEET = StatLine(
    (
        Stat("training", ("training", "skill"), "veteran",
             "Hit on 2+ if conscript, 3+ if trained and 4+ if veteran. Trained, unless it says",
             r"[a-z]+", bare=r"conscripts?|trained|veterans?"),
        Stat("kind", ("type",), "tank", "Or infantry, gun or truck. Infantry, unless it has armour",
             r"[a-z]+", bare=r"infantry|guns?|trucks?|tanks?"),
        Stat("armour", ("armour", "armor"), "armour 6", "Added to a die against AP"),
        Stat("save", ("save", "Sv"), "save 3+", "Without armour: 3+ for infantry and 5+ for the rest, unless it says",
             OR_BETTER),
        units.MODELS,
    ),
    example="veteran infantry, models 7",
    rewritten=book_spellings.with_names_first,
)  # fmt: skip
WEAPON = StatLine(
    (
        Stat("ap", ("AP", "AT", "anti-tank"), "AP 10", "Armour penetration, one less at long range. 0, unless it says"),
        Stat("firepower", ("firepower", "FP"), "firepower 3+", "6+, unless it says", OR_BETTER),
        *units.ANY_WEAPON,
    ),
    example="shots 2, AP 10, firepower 3+, range 32",
    rewritten=book_spellings.of_a_weapon,
)
_IN_HARD_COVER = Vocabulary((Phrase(phrases.HARD_COVER, {"concealed": True}, about=Who.TARGET),))
WORDS = (
    phrases.VOLLEY
    | _IN_HARD_COVER
    | phrases.circumstances(
        long_range="One harder to hit, and AP is one less. It is anything past half the weapon's range",
        concealed="One harder to hit",
        gone_to_ground="One harder to hit",
        dug_in="Infantry or a gun that fails its save dies only to firepower",
    )
)
REMOUNT = Verb(
    "remount",
    "Outside a fight, the turn in which a Bailed Out crew rolls to get back in",
    Declaration,
    Vocabulary((Phrase("remount~|re mount~|recover~|get~ back in", key=True),)),
    _plan_remount,
    lambda play, unit, _: play.report.show(unit.id),
)

SYSTEM = wargame(
    name="Flames of War",
    ready_made=ready_made.FLAMES,
    presets={"flames": Settings()},
    sheet=Sheet,
    weapon=Weapon,
    sheet_line=SHEET,
    weapon_line=WEAPON,
    describe_sheet=describe_sheet,
    describe_weapon=lambda _, weapon: weapon.described(f"AP {weapon.ap}", f"firepower {weapon.firepower}+"),
    markers=(
        *markers.HIDING,
        MarkerKind(DUG_IN, "A failed save kills only with a firepower roll, until it moves.", ("dugin",)),
        MarkerKind(BAILED_OUT, "Cannot act. It remounts on a 4+ as its turn starts.", ("bailed",), fleeting=True),
        markers.destroyed(BAILED_OUT),
        FLED_KIND,
    ),
    modifiable_rolls=(*ATTACK_ROLLS, SAVE_ROLL, FIREPOWER_ROLL, REMOUNT_ROLL, CHECK_ROLL),
    attack=_unless_bailed_out(shooting.attack("Gun at Panzer, 20 in, concealed", WORDS, chain)),
    actions=(*map(_unless_bailed_out, actions.ON_THE_FIELD), REMOUNT, actions.WAIT),
    levels=lambda _: {},
    check=_check,
    check_examples=("vs 4", "3d6 vs 4"),
    can_act=lambda unit: not unit.has(BAILED_OUT),
    turn_starts=_roll_to_remount,
)
