"""Stat blocks in the layouts that books use. The creatures are our own."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.parsing import stat_blocks
from rules.core.base.refusal import Refusal
from rules.gurps.model import parries
from rules.systems import every_system
from tests.scenes import Scene

MONSTER = """\
Bog Lurker
It waits under the duckweed.

ST: 18 HP: 20 Speed: 6.25
DX: 12 Will: 11 Move: 4 (Water Move 8)
IQ: 4 Per: 13
HT: 13 FP: N/A SM: +1
Dodge: 10 Parry: N/A DR: 2*

Bite (14): 1d+1 cutting + follow-up 1d toxic (HT-2 to
resist). Reach C.
Tail (12): 2d crushing or 1d+2 impaling. Reach C, 1. Only to the rear.
Spit (13): Ranged attack (Acc 2, Range 5/10) delivers 1d(∞) corrosion.
Marsh Light (Resisted by Will): The victim walks toward it.

Traits: Amphibious; Bad Temper (9); Combat Reflexes; DR 10 (Limited, Fire);
High Pain Threshold; Injury Tolerance (No Blood; Unliving); Night
Vision 5; Vulnerability (Fire x2).
Skills: Brawling-14; Stealth-13 (16 in water); Survival
(Swampland)-12.
Class: Dire Animal.
Notes: Flees from
torches.
"""
CHARACTER = """\
**Oda Venn**
150 points
ST 11 [10]; DX 13 [60]; IQ 12 [40]; HT 11 [10].
Damage 1d-1/1d+1; BL 24 lbs.; HP 13 [4]; Will 12 [0]; Per 13 [5]; FP 11 [0].
Basic Speed 6.00 [0]; Basic Move 6 [0]; Dodge 9; Parry 10 (Rapier); Block: -.
5’7”; 140 lbs.

Advantages
Damage Resistance 1 (Tough Skin, -40%) [3]; Hard to Kill 2 [4]; Magery 1 [15].
Perks: Weapon Bond (Rapier) [1].

Disadvantages
Overconfidence (12) [-5].
Quirks: Hums. [-1]

Skills
Guns/TL4 (Pistol) (E) DX+1 [2]-14; Rapier (A) DX+2 [8]-15; Stealth (A) DX [2]-13†; Tactics (H) IQ-1 [2]-11.

Spells
Light (H) IQ-1 [1]-11.
"""
SQUAD = """\
Void Guard (90 pts)
WS4 BS4 S4 T4 W1 I4 A2 Ld9 3+ save, 5++
Special rules: Stubborn, Feel No Pain
Heavy carbine 36" S5 AP4 Heavy 3
Slug pistol: 12" S4 AP- Pistol, Noisy
"""


def read(text, preset="gurps", name=None):
    return stat_blocks.read(text, Scene(preset).system, name)


def one(text, preset="gurps"):
    [arrival] = read(text, preset)
    return arrival.name, arrival.sheet, "\n".join(arrival.notes)


def test_a_monsters_figures_traits_and_skills():
    name, sheet, _ = one(MONSTER)
    assert (name, sheet.st, sheet.max_hp, sheet.basic_speed, sheet.basic_move) == ("Bog Lurker", 18, 20, 6.25, 4)
    assert (sheet.max_fp, sheet.sm, str(sheet.dr), sheet.perception) == (0, 1, "2*", 13)
    assert sheet.skills == {"Brawling": 14, "Stealth": 13, "Survival (Swampland)": 12, "Bad Temper": 9}
    assert (sheet.level_of("Night Vision"), sheet.has("Unliving"), bool(sheet.vulnerability)) == (5, True, True)


def test_a_printed_dodge_includes_combat_reflexes_and_no_parry_is_none():
    _, sheet, _ = one(MONSTER)
    assert (sheet.basic_dodge + 1, parries.on_the_sheet(sheet)) == (10, None)


def test_a_monsters_attacks():
    bite, blow, stab, spit = one(MONSTER)[1].weapons
    assert (bite.name, bite.skill, str(bite.damage), str(bite.reach)) == ("Bite", 14, "1d+1 cut", "C")
    assert bite.follow_up
    assert (str(blow.damage), str(stab.damage), str(stab.reach), stab.item) == ("2d cr", "1d+2 imp", "C-1", "Tail")
    assert (str(spit.range), spit.accuracy.total, spit.damage.divisor) == ("5/10", 2, 1000)


@pytest.mark.parametrize(
    "words",
    ["duckweed", "Water Move 8", "Only to the rear", "Marsh Light", "Amphibious", "DR 10 (Limited, Fire)",
     "16 in water", "Dire Animal", "Flees from torches"],
)  # fmt: skip
def test_what_is_not_applied_is_named(words):
    assert words in one(MONSTER)[2]


def test_a_character_with_point_costs():
    name, sheet, notes = one(CHARACTER)
    assert (name, sheet.dx, sheet.max_hp, sheet.max_fp, sheet.parry, sheet.basic_block) == (
        "Oda Venn",
        13,
        13,
        11,
        10,
        None,
    )
    assert (str(sheet.dr), sheet.traits) == ("1*", {"Hard to Kill": 2, "Magery": 1})
    assert sheet.skills == {"Guns/TL4 (Pistol)": 14, "Rapier": 15, "Stealth": 13, "Tactics": 11, "Overconfidence": 12}
    assert [(spell.name, spell.level) for spell in sheet.spells] == [("Light", 11)]
    assert all(words in notes for words in ("Weapon Bond", "Hums", "140 lbs"))


@pytest.mark.parametrize("block", [MONSTER, CHARACTER])
@pytest.mark.parametrize(("old", "new"), [(" ", "\u00a0"), ("\n", "\r\n"), ("-", "–"), (" ", "  ")])
def test_typography_changes_nothing(block, old, new):
    assert one(block.replace(old, new))[:2] == one(block)[:2]


def test_a_block_that_has_lost_its_line_breaks():
    name, sheet, _ = one(
        "Mud Crab ST: 9 DX: 11 HT: 12 DR: 3 Big Claw (12): 1d cr. Traits: Dark Vision. Skills: Stealth-12."
    )
    assert (name, sheet.dr, sheet.items, sheet.skills) == ("Mud Crab", 3, ["Big Claw"], {"Stealth": 12})


def test_a_remark_after_an_attack_is_no_part_of_its_damage():
    [bite] = one("Rat\nST 2\nBite (13): 1 point cutting, Reach C. Infects (p. B444).")[1].weapons
    assert (str(bite.damage), bite.effect, bite.note) == ("1 cut", None, "Infects (p. B444)")


def test_a_typed_stat_line_is_a_block_too():
    line = "ST 11, DX 12, torso DR 12/5, Combat Reflexes, Boxing - 14"
    assert one(f"Ann\n{line}")[1] == Scene("gurps").add("Ann", line)["Ann"].sheet


def test_several_blocks_are_several_characters():
    both = read(f"{MONSTER}\n{CHARACTER}")
    assert [(each.name, each.sheet) for each in both] == [one(MONSTER)[:2], one(CHARACTER)[:2]]


def test_a_name_that_is_given_wins():
    assert [read(text, name="Bo")[0].name for text in (MONSTER, "ST 12; DX 11")] == ["Bo", "Bo"]


def test_a_40k_profile():
    name, sheet, notes = one(SQUAD, "40k")
    assert (name, sheet.ballistic_skill, sheet.toughness, sheet.leadership) == ("Void Guard", 4, 4, 9)
    assert (sheet.save, sheet.invulnerable, sheet.feel_no_pain) == (3, 5, 4)
    assert [(each.name, each.range, each.strength, each.ap, each.shots) for each in sheet.weapons] == [
        ("Heavy carbine", 36, 5, 4, 3),
        ("Slug pistol", 12, 4, None, 1),
    ]
    assert all(words in notes for words in ("WS4, S4, I4 and A2", "Stubborn", "Heavy", "Noisy"))


def test_a_profile_in_a_table():
    text = 'WS BS S T W I A Ld Sv\nScout 3 3 4 4 1 4 1 8 4+/6++\n\nWeapon Range S AP Type\nLong las 36" 3 6 Heavy 2'
    name, sheet, _ = one(text, "40k")
    assert (name, sheet.leadership, sheet.save, sheet.invulnerable, sheet.weapons[0].shots) == ("Scout", 8, 4, 6, 2)


@pytest.mark.parametrize(
    ("table", "name", "invulnerable"),
    [
        ("Name BS T Ld Sv\nScout 2 3 4 8 4+", "Scout 2", None),
        ("Name BS T Ld Sv\nScout 3 4 8 4+ 5++", "Scout", 5),
        ("Name BS T Ld Sv\nScout 2 3 4 8 4+ 5+ invulnerable", "Scout 2", 5),
        ("Name Pts BS T Ld Sv\nScout 13 3 4 8 4+", "Scout", None),
    ],
)
def test_figures_around_a_tables_stats_do_not_shift_its_columns(table, name, invulnerable):
    called, sheet, _ = one(f'{table}\nWeapon Range S AP Type\nBolter 24" 4 5 2 shots', "40k")
    assert (called, sheet.toughness, sheet.leadership, sheet.save, sheet.invulnerable) == (name, 4, 8, 4, invulnerable)
    assert [(each.name, each.range, each.strength, each.ap) for each in sheet.weapons] == [("Bolter", 24, 4, 5)]


def test_a_skill_or_a_spell_that_is_given_twice_keeps_its_first_level():
    _, sheet, notes = one("Ann\nST 9\nSkills: Stealth-12; Stealth-9.\nSpells: Light-12; Light-14.")
    assert (sheet.skills, sheet.spells[0].level) == ({"Stealth": 12}, 12)
    assert "“Stealth-9” and “Light-14”" in notes


@pytest.mark.parametrize("system", every_system(), ids=lambda system: system.name)
def test_every_system_reads_its_own_lines(system):
    [arrival] = stat_blocks.read(f"Ann\n{system.sheet_line.example}\nGun: {system.weapon_line.example}", system)
    typed = Scene(next(iter(system.presets))).add("Ann", system.sheet_line.example, Gun=system.weapon_line.example)
    assert arrival.sheet == typed["Ann"].sheet


@pytest.mark.parametrize(
    ("text", "named"),
    [("", "no stats"), ("Dear diary", "no stats"), ("ST 12; DX 11", "no name"), ("Ann\nST 9; HT 0", "at least 1"),
     ("Ann\nST 11.5", "can't read ST"), (MONSTER * 2, "Two blocks"), ("x" * 50_001, "limit"),
     ("x " * 15_000, "limit")],
    ids=lambda text: text[:20],
)  # fmt: skip
def test_a_bad_block_is_refused(text, named):
    with pytest.raises(Refusal, match=named):
        read(text)


@pytest.mark.parametrize(
    ("preset", "printed", "typed"),
    [
        ("gurps", "Hit Points 20, Damage Resistance 4, Boxing - 14", "HP 20, DR 4, Boxing 14"),
        (
            "gurps",
            "ST\u00a012 [20]; Parry: N/A; Block: -; Skills: Bow (A) DX+1 [4]-11",
            "ST 12, Parry 0, Block 0, Bow 11",
        ),
        ("40k", "WS4 BS4 S4 T4 W1 I4 A2 Ld9 3+ save 5++", "BS 4, T 4, Ld 9, save 3+, invulnerable 5+"),
        ("40k", "BS 3+, Sv3+/4++, 5+ FNP", "BS 4, save 3, invulnerable 4, FNP 5"),
        ("40k", "T4 Sv - 4+ invulnerable save", "T 4, invulnerable 4"),
        ("40k", "save 3+ cover 4+ inv 5++", "save 3, cover 4, invulnerable 5"),
        ("40k", "4++ invulnerable save, 3+ armour save", "save 3, invulnerable 4"),
        ("40k", "10 models, T4(5)", "models 10, T 4"),
        ("flames", "veteran, 4+ save", "veteran, save 4"),
    ],
)
def test_one_line_takes_the_books_spellings(preset, printed, typed):
    scene = Scene(preset).add("Ann", printed).add("Bo", typed)
    assert scene["Ann"].sheet == scene["Bo"].sheet


PIECES = (
    "\n|\n\n| |; |, |. |:|(|)|[4]|-|+|0|12|99999999|1d|cut|or|ST |DX |DR |Parry |N/A|Bite (12): |Reach |Range |Skills: "
    '|Traits: |Spells: |Notes: |Bow|DX+1|Magery |S4 |AP|T|BS|3+|Heavy |24"|Gun: |Q|C|é|²|٣|İ'
)
PIECES = PIECES.split("|")


@given(st.sampled_from(every_system()), st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_sheets_that_can_be_stored_or_a_refusal(system, text):
    with suppress(Refusal):
        for arrival in stat_blocks.read(f"Ann\n{system.sheet_line.example}\n{text}", system):
            assert system.sheet.model_validate_json(arrival.sheet.model_dump_json()) == arrival.sheet
