"""SandWyrm's M42: hit, penetrate and kill, all rolled by the attacker on one chart."""

from collections import Counter

from pydantic import Field

from rules.core.engine.play import AnyPlay
from rules.core.engine.system import ATTACK_ROLLS, ModifiableRoll
from rules.core.language.stats import FLAG, Stat, StatLine
from rules.core.language.vocabulary import Phrase, Topic, Vocabulary, Who
from rules.core.model import game
from rules.core.model.game import Switch
from rules.core.model.marker_modifiers import marker_modifiers
from rules.core.model.markers import FLED_KIND, GONE_TO_GROUND, SUPPRESSED, MarkerKind
from rules.core.model.modifiers import Modifier, Tally
from rules.wargames import actions, book_spellings, markers, phrases, ready_made, shooting, units
from rules.wargames.chain import Chain, Die, Effect, Test, plain_effect
from rules.wargames.family import LEADERSHIP, wargame
from rules.wargames.m42 import suppression
from rules.wargames.m42.chart import USUAL, Chart, needs
from rules.wargames.markers import CONCEALED, DUG_IN, EXPOSED, HARD_COVER
from rules.wargames.rolls import LEADERSHIP_ROLL, from_markers
from rules.wargames.units import Score
from rules.wargames.volley import Volley

EVASION_ROLL = ModifiableRoll("evasion", ("Ev", "defence"))
PENETRATION_ROLL = ModifiableRoll("to penetrate", ("pen", "penetration"))
KILL_ROLL = ModifiableRoll("to kill", ("to wound", "damage"))


class Settings(game.Settings):
    chart: Chart = Field(default=USUAL, description="The roll needed, from the attacker 3 ahead to 3 behind")
    hard_cover: Switch = Field(default=Switch.OFF, description="Whether hard cover gives infantry +1 T, as Dug In does")
    infantry_suppression: Switch = Field(default=Switch.ON, description="Whether any hit leaves infantry Suppressed")


class Weapon(units.Weapon):
    strength: Score
    penetration: Score = 0


class Sheet(units.Sheet[Weapon]):
    ballistic_skill: Score = 3
    evasion: Score = 3
    toughness: Score = 3
    leadership: Score = 7
    armour: Score = 0
    vehicle: bool = False

    @property
    def is_vehicle(self) -> bool:
        return self.vehicle


def chain(play: AnyPlay, volley: Volley) -> Chain:
    weapon, target, skill = volley.weapon, volley.target.sheet, volley.firer.sheet.ballistic_skill
    volley.assume_range(play)

    def test(name: str, attacker: str, value: int, defender: Tally) -> Test:
        working = defender.replace(label=f"{attacker} {value} against {defender.label}")
        return Test(name, needs(play.settings.chart, value, defender.total), working)

    evasion = Tally(label="Ev", base=target.evasion, modifiers=volley.harder_by(CONCEALED, GONE_TO_GROUND, EXPOSED))
    armour = Tally(label="armour", base=target.armour).plus(*from_markers(volley.firer, PENETRATION_ROLL))
    toughness = Tally(label="T", base=target.toughness).plus(*_shelter(play, volley))
    tests = [
        test("To hit", "BS", skill, evasion.plus(*marker_modifiers(volley.target, EVASION_ROLL.name))),
        *([test("To penetrate", "pen", weapon.penetration, armour)] if target.armour else []),
        test("To kill", "S", weapon.strength, toughness.plus(*from_markers(volley.firer, KILL_ROLL))),
    ]

    def effect(die: Die) -> Effect:
        return Effect.SUPPRESSION if target.vehicle and die.through == len(tests) - 1 else plain_effect(die, tests)

    def marker(effects: Counter[Effect]) -> str | None:
        if target.vehicle:
            return suppression.state_after(volley.target, effects[Effect.SUPPRESSION])
        is_hit = effects.total() > effects[Effect.MISS]
        return SUPPRESSED if is_hit and play.settings.infantry_suppression is Switch.ON else None

    return Chain(tests, effect, marker)


def _shelter(play: AnyPlay, volley: Volley) -> list[Modifier]:
    """Infantry's +1 T for being Dug In or in hard cover. The two do not add up."""
    shelters = [marker for marker in (DUG_IN, HARD_COVER) if volley.target_is(marker)]
    if shelters and volley.target.sheet.vehicle:
        play.section.footnotes.append("Only infantry is tougher for being Dug In or in hard cover")
    elif shelters == [HARD_COVER] and play.settings.hard_cover is Switch.OFF:
        play.section.footnotes.append("The hard-cover setting is off")
    else:
        return [Modifier(label=marker, value=1) for marker in shelters[:1]]
    return []


def describe_sheet(sheet: Sheet) -> list[str]:
    profile = f"BS {sheet.ballistic_skill}, Ev {sheet.evasion}, T {sheet.toughness}, Ld {sheet.leadership}"
    return sheet.described(
        "vehicle" if sheet.vehicle else None, profile, f"armour {sheet.armour}" if sheet.armour else None
    )


SHEET = StatLine(
    (
        Stat("ballistic_skill", ("BS", "Ballistic Skill"), "BS 3", "Against Ev, to hit: 3, unless it says"),
        Stat("evasion", ("Ev", "Evasion"), "Ev 3", "Evasion: 3, unless it says"),
        Stat("toughness", ("T", "Toughness"), "T 3", "Toughness: 3, unless it says"),
        Stat("armour", ("armour", "armor"), "armour 5", "With any, each hit must also penetrate"),
        LEADERSHIP,
        Stat(
            "vehicle", ("vehicle",), "vehicle", "One model, which hits can leave Shaken or worse", FLAG, implied="yes"
        ),
        units.MODELS,
    ),
    example="BS 3, Ev 3, T 3, Ld 7, models 10",
    rewritten=book_spellings.with_names_first,
    ruleless=book_spellings.RULELESS_OF_A_UNIT,
)
WEAPON = StatLine(
    (
        Stat("strength", ("S", "Strength", "Str"), "S 5", "Against T, to kill. Needed"),
        Stat("penetration", ("pen", "penetration"), "pen 6", "Against armour: 0, unless it says"),
        *units.ANY_WEAPON,
    ),
    example="S 5, pen 6, shots 1, range 48",
    rewritten=book_spellings.of_a_weapon,
    ruleless=book_spellings.RULELESS_OF_A_WEAPON,
)
_OWN_WORDS = Vocabulary(
    (
        Phrase("exposed|exposure", {"exposed": True}, "exposed", "Ev −1", Who.TARGET, "exposed"),
        Phrase("not exposed", {"exposed": False}, about=Who.TARGET),
        Phrase(
            f"{phrases.HARD_COVER}|behind hard cover",
            {"hard_cover": True},
            "hard cover",
            "Infantry T +1, by the setting",
            Who.TARGET,
        ),
    ),
    topics=(Topic("exposed", "exposed|exposure"),),
)
WORDS = (
    phrases.VOLLEY
    | _OWN_WORDS
    | phrases.circumstances(
        long_range="Ev +1. It is anything past half the weapon's range",
        concealed="Ev +1",
        gone_to_ground="Ev +1",
        dug_in="Infantry T +1",
    )
)

SYSTEM = wargame(
    name="M42",
    ready_made=ready_made.M42,
    presets={"m42": Settings()},
    sheet=Sheet,
    weapon=Weapon,
    sheet_line=SHEET,
    weapon_line=WEAPON,
    describe_sheet=describe_sheet,
    describe_weapon=lambda _, weapon: weapon.described(f"S {weapon.strength}", f"pen {weapon.penetration}"),
    markers=(
        *suppression.MARKERS,
        *markers.HIDING,
        MarkerKind(EXPOSED, "One easier to hit, until it moves."),
        MarkerKind(DUG_IN, "Infantry T +1, until it moves.", ("dugin",)),
        MarkerKind(HARD_COVER, "The same, if the hard-cover setting is on."),
        markers.destroyed(*suppression.LADDER, SUPPRESSED),
        FLED_KIND,
    ),
    modifiable_rolls=(*ATTACK_ROLLS, EVASION_ROLL, PENETRATION_ROLL, KILL_ROLL, LEADERSHIP_ROLL),
    attack=suppression.with_suppression(shooting.attack("2 shots at Carrier, long range, concealed", WORDS, chain)),
    actions=(*map(suppression.with_suppression, actions.ON_THE_FIELD), actions.WAIT),
    can_act=suppression.can_act,
    turn_starts=suppression.rallies,
    turn_ends=suppression.turn_ends,
    wave_ends=suppression.check_the_bailed_out,
)
