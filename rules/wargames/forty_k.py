"""Warhammer 40,000's fifth edition: hit, wound, save, Feel No Pain."""

from functools import partial
from typing import Annotated

from pydantic import BeforeValidator, Field

from rules.core.combat import doors
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import ATTACK_ROLLS, ModifiableRoll
from rules.core.grid.board import Terrain
from rules.core.language.stats import Stat, StatLine
from rules.core.language.vocabulary import Phrase, Slot, Vocabulary, Who
from rules.core.model.game import Settings
from rules.core.model.markers import FLED_KIND
from rules.core.model.modifiers import Modifier, Tally
from rules.wargames import actions, book_spellings, markers, phrases, ready_made, shooting, units
from rules.wargames.chain import IMPOSSIBLE, Chain, Effect, Test, plain_effect
from rules.wargames.family import LEADERSHIP, wargame
from rules.wargames.rolls import LEADERSHIP_ROLL, SAVE_ROLL, from_markers
from rules.wargames.units import OR_BETTER, OrBetter, Score
from rules.wargames.volley import Volley

BEST_ROLL = 2
"""A 1 always fails."""
COVER_SAVE = {Terrain.SOFT_COVER: 5, Terrain.HARD_COVER: 4}
TO_WOUND = {2: 2, 1: 3, 0: 4, -1: 5, -2: 6, -3: 6}
"""The roll needed to wound, by Strength less Toughness."""

WOUND_ROLL = ModifiableRoll("to wound", ("wounding", "damage"))
FEEL_NO_PAIN_ROLL = ModifiableRoll("Feel No Pain", ("FNP",))


class Weapon(units.Weapon):
    strength: Score
    ap: Annotated[int | None, BeforeValidator(lambda typed: None if typed == "-" else typed)] = Field(None, ge=1, le=6)


class Sheet(units.Sheet[Weapon]):
    ballistic_skill: Score = 3
    toughness: Score = 3
    wounds: int = Field(default=1, ge=1, le=100)
    leadership: Score = 7
    save: OrBetter | None = None
    invulnerable: OrBetter | None = None
    cover: OrBetter | None = None
    feel_no_pain: OrBetter | None = None

    @property
    def wounds_each(self) -> int:
        return self.wounds


def to_wound(strength: int, toughness: int) -> int:
    return TO_WOUND.get(min(strength - toughness, 2), IMPOSSIBLE)


def chain(play: AnyPlay, volley: Volley) -> Chain:
    weapon, target, skill = volley.weapon, volley.target.sheet, volley.firer.sheet.ballistic_skill
    if volley.attack.long_range or volley.attack.gone_to_ground or volley.attack.dug_in:
        play.section.footnotes.append("Long range, going to ground and digging in change nothing in 40K")
    outright = weapon.strength >= 2 * target.toughness
    to_hit = Tally(label="from", base=7).plus(Modifier(label="BS", value=-skill), *volley.harder_by(by_range=False))
    strength = Tally(label=f"S {weapon.strength} against T", base=target.toughness)
    slays = "S is at least twice T, so one wound kills outright" if outright and target.wounds > 1 else ""
    wound = Test("To wound", to_wound(weapon.strength, target.toughness), strength, note=slays)
    tests = [
        Test("To hit", max(BEST_ROLL, to_hit.total), to_hit),
        wound.changed_by(from_markers(volley.firer, WOUND_ROLL), BEST_ROLL),
        *(save.changed_by(from_markers(volley.target, SAVE_ROLL), BEST_ROLL) for save in _save(play, volley)),
    ]
    if target.feel_no_pain:
        denied = "denied by S twice T" if outright else f"denied by AP {weapon.ap}" if weapon.ap in (1, 2) else ""
        feel_no_pain = Test("Feel No Pain", IMPOSSIBLE if denied else target.feel_no_pain, note=denied, saves=True)
        tests.append(feel_no_pain.changed_by(from_markers(volley.target, FEEL_NO_PAIN_ROLL), BEST_ROLL))
    return Chain(tests, partial(plain_effect, tests=tests, at_the_end=Effect.KILL if outright else Effect.WOUND))


def _save(play: AnyPlay, volley: Volley) -> list[Test]:
    """The target's best save, as a list of one test or none. AP 4 denies an armour save of 4+ or worse."""
    target, attack, ap = volley.target.sheet, volley.attack, volley.weapon.ap
    hard = COVER_SAVE[Terrain.HARD_COVER] if attack.hard_cover and not attack.cover_save else None
    cover = attack.cover_save or (None if attack.concealed is False else target.cover)
    cover = min(filter(None, [cover, COVER_SAVE.get(volley.cover), hard]), default=None)
    if attack.concealed and not cover:
        play.section.footnotes.append("Cover counts only with its save, as in cover 4+")
    denied = f"AP {ap} denies the {target.save}+ armour" if ap and target.save and ap <= target.save else ""
    saves = {
        "Armour save": IMPOSSIBLE if denied else target.save,
        "Invulnerable save": target.invulnerable,
        "Cover save": cover,
    }
    tests = [Test(name, needs, note=denied, saves=True) for name, needs in saves.items() if needs]
    return sorted(tests, key=lambda test: test.needs)[:1]


def describe_sheet(sheet: Sheet) -> list[str]:
    saves = {"save": sheet.save, "invulnerable": sheet.invulnerable, "cover": sheet.cover, "FNP": sheet.feel_no_pain}
    profile = f"BS {sheet.ballistic_skill}, T {sheet.toughness}, W {sheet.wounds}, Ld {sheet.leadership}"
    return sheet.described(profile, *(f"{name} {needs}+" for name, needs in saves.items() if needs))


SHEET = StatLine(
    (
        Stat("ballistic_skill", ("BS", "Ballistic Skill"), "BS 3", "Hits on 7 − BS, at best 2+. 3, unless it says"),
        Stat("toughness", ("T", "Toughness"), "T 4", "Toughness: 3, unless it says"),
        Stat("wounds", ("W", "Wounds"), "W 2", "Wounds for each model: 1, unless it says"),
        LEADERSHIP,
        Stat("save", ("save", "Sv", "armour save", "armor save"), "save 3+", "Its armour save", OR_BETTER),
        Stat("invulnerable", ("invulnerable", "invulnerable save", "invuln", "inv"), "invulnerable 5+",
             "A save that AP does not deny", OR_BETTER),
        Stat("cover", ("cover", "cover save"), "cover 4+", "A cover save that it has against every volley", OR_BETTER),
        Stat("feel_no_pain", ("FNP", "Feel No Pain"), "FNP 4+", "Feel No Pain", OR_BETTER, implied="4"),
        units.MODELS,
    ),
    example="BS 3, T 3, save 5+, models 10",
    rewritten=book_spellings.of_a_40k_unit,
    ruleless=book_spellings.RULELESS_OF_A_UNIT,
)  # fmt: skip
WEAPON = StatLine(
    (
        Stat("strength", ("S", "Strength", "Str"), "S 3", "Strength. Needed"),
        Stat("ap", ("AP",), "AP 4", "Denies an armour save of this or worse. AP - is none", r"\d+|-(?!\s*[\d=])"),
        *units.ANY_WEAPON,
    ),
    example="S 3, shots 1, range 24",
    rewritten=book_spellings.of_a_weapon,
    ruleless=book_spellings.RULELESS_OF_A_WEAPON,
)
COVER = Vocabulary(
    (
        Phrase(
            "[in] cover [save] [of] {cover_save} [+]|[in|with] {cover_save} [+] cover [save]",
            example="cover 4+",
            meaning="A cover save against this volley",
            about=Who.TARGET,
        ),
        Phrase(phrases.HARD_COVER, {"hard_cover": True}, "hard cover", "A cover save of 4+", Who.TARGET),
        Phrase("[in|behind] (soft|light) cover", {"cover_save": 5}, "soft cover", "A cover save of 5+", Who.TARGET),
    ),
    {"cover_save": Slot()},
)

SYSTEM = wargame(
    name="40K",
    ready_made=ready_made.FORTY_K,
    presets={"40k": Settings()},
    sheet=Sheet,
    weapon=Weapon,
    sheet_line=SHEET,
    weapon_line=WEAPON,
    describe_sheet=describe_sheet,
    describe_weapon=lambda _, weapon: weapon.described(f"S {weapon.strength}", weapon.ap and f"AP {weapon.ap}"),
    markers=(markers.destroyed(), FLED_KIND),
    modifiable_rolls=(*ATTACK_ROLLS, WOUND_ROLL, SAVE_ROLL, FEEL_NO_PAIN_ROLL, LEADERSHIP_ROLL),
    attack=shooting.attack("Lasgun at Marine, 16 in", phrases.VOLLEY | COVER | phrases.circumstances(), chain),
    actions=(actions.MOVE, actions.FLEE, doors.USE, actions.OTHER, actions.WAIT),
)
