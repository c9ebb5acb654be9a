"""Rosters, as people lay them out and as spreadsheets save them."""

import csv
import re
from functools import partial
from io import StringIO
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.parsing import stat_lines
from rules.core.base.refusal import Refusal
from rules.core.commands.roster import edit
from rules.systems import every_system, system_of
from tests.scenes import Scene
from tests.sheet_files import admit, exported, roster

GURPS, FORTY_K = system_of("gurps"), system_of("40k")

# A header and a row, and the sheet and weapon as they would be typed.
TABLES = {
    "gurps": (
        "name|ST|Speed|torso DR|Combat Reflexes|Stealth|weapon|skill|damage|ST|Bulk|Rcl",
        "Zoë|11|5.75|12/5|yes|13|Gun|13|2d(0.5) pi+|9|-2|1/5",
        "ST 11, Speed 5.75, torso DR 12/5, Combat Reflexes, Stealth 13",
        "skill 13, 2d(0.5) pi+, ST 9, Bulk -2, Rcl 1/5",
    ),
    "flying-lead": ("name|Q|C|leader|weapon|C|range", "Zoë|3+|2|TRUE|Gun|+1|Long", "Q3 C2, leader", "+1, range long"),
    "m42": (
        "name|BS|Ev|models|weapon|S|pen|range|models",
        "Zoë|4|2|10|Gun|5|6|7.5|2",
        "BS 4, Ev 2, models 10",
        "S 5, pen 6, range 7.5, models 2",
    ),
    "40k": ("name|T|Sv|inv|weapon|S|AP|range", 'Zoë|4|3+|-|Gun|4|-|24"', "T 4, save 3+", "S 4, range 24"),
    "flames": (
        "name|training|type|armour|weapon|RoF|AT|FP",
        "Zoë|Veteran|Tank|6|Gun|2|10|3+",
        "veteran tank, armour 6",
        "shots 2, AP 10, firepower 3+",
    ),
    "katzbalger": (
        "name|L|HP|weapon|class|damage|L",
        "Zoë|6|30|Gun|sniper rifle|3d6|7",
        "L 6, HP 30",
        "sniper rifle, 3d6, L 7",
    ),
}


def saved(rows, encoding="utf-8", **dialect):
    text = StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


SAVERS = {
    "Excel": lambda rows: saved(rows, "utf-8-sig"),
    "Excel in German": lambda rows: saved([[cell.replace(".", ",") for cell in row] for row in rows], delimiter=";"),
    "Excel as Unicode text": lambda rows: saved(rows, "utf-16", delimiter="\t"),
    "LibreOffice": lambda rows: saved(rows, quoting=csv.QUOTE_ALL, lineterminator="\n"),
    "Google Sheets": lambda rows: "\r\n".join(map("\t".join, rows)).encode(),
    "with a title and margins": lambda rows: saved(
        [
            ["My army; 1,500 points"],
            ["Unit:", "3rd Platoon"],
            [],
            ["", *map(str.upper, rows[0]), ""],
            [""] * 9,
            ["", *rows[1]],
        ]
    ),
}


@pytest.mark.parametrize("saver", SAVERS)
@pytest.mark.parametrize("preset", TABLES)
def test_a_row_is_the_character_that_its_stats_would_be_if_typed(preset, saver):
    header, row, sheet, weapon = TABLES[preset]
    [zoe] = roster(SAVERS[saver]([header.split("|"), row.split("|")]), system_of(preset))
    typed = Scene(preset).add("Zoë", sheet, Gun=weapon)["Zoë"].sheet
    assert (zoe.name, zoe.sheet.model_dump_json().lower()) == ("Zoë", typed.model_dump_json().lower())


def test_the_example_in_the_docs_imports():
    page = (Path(__file__).parents[3] / "docs/sheets.md").read_text(encoding="utf-8")
    scene = admit(Scene("gurps"), *roster(re.search(r"```csv\n(.*?)```", page, re.DOTALL)[1], GURPS))
    assert [each.name for each in scene.game.characters] == ["Ann", "Thug 1", "Thug 2", "Thug 3"]
    assert (scene["Ann"].side, scene["Ann"].sheet.items, scene["Thug 3"].sheet.st) == ("Police", ["M4", "Knife"], 12)


def test_an_army_list_with_sections_a_row_for_each_weapon_and_a_total():
    captain, squad = roster(
        """Unit,Models,#WS,BS,T,Sv,Pts,Weapons,Range (in),S,AP,Notes
        HQ
        Captain,1,6,5,4,3+,90,Pistol,12,4,5,Warlord
        ,,,,,,,Meltagun,12,8,1
        Troops,,,,,,
        Unit,Models,#WS,BS,T,Sv,Pts,Weapons,Range (in),S,AP,Notes
        Squad,10,4,4,4,3+,140,Bolter,24,4,5
        Total,11,,,,,230""",
        FORTY_K,
    )
    assert (captain.sheet.items, squad.sheet.models, squad.sheet.weapons[0].range) == (["Pistol", "Meltagun"], 10, 24)
    assert re.findall("“(.*?)”", captain.notes[0]) == ["#WS", "Pts", "Notes", "HQ", "Troops", "Unit", "Total"]


def test_a_stat_that_sheets_and_weapons_share_goes_by_where_it_stands():
    [ann] = roster("damage,skill,weapon,ST,name\n4d pi,12,M4,9,Ann", GURPS)
    assert (ann.sheet.st, ann.sheet.weapons[0].strength, ann.notes) == (9, 0, [])
    [ann] = roster("name,weapon,damage,ST,skill\nAnn,M4,4d pi,9,12", GURPS)
    assert (ann.sheet.st, ann.sheet.weapons[0].strength, "A weapon has column D" in ann.notes[0]) == (10, 9, True)


@pytest.mark.parametrize(
    "header",
    [
        "weapon,skill,damage,weapon,skill,damage",
        "Weapon1,Skill1,Damage1,Weapon2,Skill2,Damage2",
        "weapon_1_name,weapon_1_skill,weapon_1_dmg,weapon_2_name,weapon_2_skill,weapon_2_dmg",
        "Primary Weapon,Skill,Dmg,Secondary Weapon,Secondary Weapon Skill,Dmg",
    ],
)
def test_weapons_can_be_headed_in_many_ways(header):
    [ann] = roster(f"name,{header}\nAnn,M4,13,4d pi,Knife,11,thr imp", GURPS)
    assert ([(each.name, each.skill) for each in ann.sheet.weapons], ann.sheet.skills) == (
        [("M4", 13), ("Knife", 11)],
        {},
    )


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Title\n\nname,ST,DX\nAnn,11,12\nBob,11,fast", "Row 5, column C “DX”: I can't read DX"),
        ("name,ST,DX\nAnn,11,0", "Row 2, column C “DX”: DX must be at least 1"),
        ("name,weapon,skill,damage\nAnn,M4,12,4d", "Row 2, column D “damage”: Damage is dice"),
        ("name,weapon,skill,damage,range\nAnn,M4,12,4d pi,90/8", "Row 2, column E “range”"),
        ("name,weapon,skill,damage,Rcl\nAnn,M4,12,4d pi,05-Jan", "Row 2, column E “Rcl”"),
        ("name,weapon,damage\nAnn,M4,4d pi", "Row 2, column B “weapon”: skill is needed"),
        ("name,weapon,skill\nAnn,,12", "Row 2, column C “skill”: A weapon has no name"),
        ("name,Dodeg\nAnn,9", "Row 1, column B “Dodeg”: .*Did you mean Dodge"),
        ("name,WS,ST,I\nAnn,4,9,4", "Row 1, column B “WS” and column D “I”: .*start its heading with #"),
        ("name,Acc,weapon,Acc\nAnn,1,M4,4", "Row 1, column B “Acc”: I don't know the stat"),
        ("name,Race\nAnn,Elf", "Row 2, column B “Race”: .*start its heading with #"),
        ("name,ST,strength\nAnn,9,9", "Row 1, column B “ST” and column C “strength”: They say the same"),
        ("name,ST\nAnn,9,9", "Row 1, column C: It has values but no heading"),
        ("name,ST\n,9", "Row 2, column B “ST”: It has no name"),
        ("name,ST\nAnn,9\nANN,9", "Row 3 has a second ANN"),
        ("name,count\nAnn,0", "Row 2, column B “count”"),
        ("name,hidden\nAnn,maybe", "neither yes nor no"),
        ('name,ST,notes\nAnn,9,"tall\nBob,9,', "Row 2 opens a quotation mark"),
        ("name,ST\n", "no characters"),
        ("Ann,9\nBob,9", "no header"),
        (" \n", "no header"),
        ("name,ST\n" + "Ann,9\n" * 501, "limit of 500"),
        (b"PK\x03\x04", "workbook"),
        ("name,ST\nZoë,9".encode("cp1252"), "CSV UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named_by_its_row_and_column(text, fault):
    with pytest.raises(Refusal, match=fault):
        roster(text, GURPS)


def assert_round_trip(scene):
    again = admit(Scene(scene.game.preset), *roster(exported(scene), scene.system))
    before, after = (
        [(it.name, it.side, it.markers, it.sheet) for it in each.game.characters] for each in (scene, again)
    )
    assert after == before


@pytest.mark.parametrize("system", every_system(), ids=lambda system: system.name)
def test_every_stat_comes_back_from_an_export(system):
    scene = Scene(next(iter(system.presets)))
    for nth, stat in enumerate(system.sheet_line.stats):
        needed = {"Flying Lead": "Q3 C1", "Katzbalger": "L 5, HP 20"}.get(system.name, stat.example)
        scene.add(f"Figure {nth}", "tank" if stat.example == "armour 6" else needed, side="Reds")
        changes = stat_lines.read(stat.example, system.sheet_line)
        scene.change(partial(edit, characters=[scene[f"Figure {nth}"]], changes=changes, side=None))
    scene.add("Ann", system.sheet_line.example).mark("Ann", "hidden")
    for nth, stat in enumerate(system.weapon_line.stats):
        scene.arm("Ann", f"Gun {nth}", system.weapon_line.example).arm("Ann", f"Gun {nth}", stat.example)
    assert_round_trip(scene)


def test_riders_zeroes_and_flexible_armour_come_back():
    stats = "ST 0, HP 9, FP 0, Shield 12, Block 0, DB 2, DR 4* (cr 2), torso DR 12/5*, Weapon Master, Diffuse"
    scene = Scene("gurps").add("Ooze", f"{stats}, Injury Tolerance (Unbreakable Bones), Vulnerability (fire x3, holy)")
    scene.arm("Ooze", "Gaze", "skill 12, Will-4(2) aff (Unconscious), cone 2, range 10, natural")
    scene.arm("Ooze", "Prod", 'skill 12, 1d cr dkb, linked 1d burn, follow-up 2d tox resist HT for 1d, uses "Axe/Mace"')
    scene.arm("Ooze", "Ray", "skill 12, 2d+4 untyped, parry 10UF, ST 9†, weight 0.25, stowed")
    assert_round_trip(scene)


def test_a_typed_roster_has_weapon_master_as_a_trait_and_an_affliction_needs_no_damage():
    [ann] = roster("name,Weapon Master,weapon,skill,affliction\nAnn,yes,Stunner,12,HT-3", GURPS)
    assert (ann.sheet.traits, str(ann.sheet.weapons[0].linked)) == ({"Weapon Master": 1}, "HT-3 aff")


def test_plain_sheets_and_skills_spelt_two_ways_come_back():
    scene = Scene("gurps").add("Total", "ST 10").add("Name", "Fast-Draw 9").add("Bob", "fast draw 11")
    assert_round_trip(scene)


def test_no_exported_cell_can_become_a_formula_or_a_date():
    scene = Scene("gurps")
    for nth, name in enumerate(["=SUM(A1)", "+B2", "-C3", "@D4", "'=E5", 'Say "hi", Bo;', "1/5"]):
        scene.add(name, "SM -1", side=name).arm(name, name, f'skill 9, 1d pi, Rcl 1/5, note "={nth}+1"')
    cells = [cell for row in csv.reader(StringIO(exported(scene).decode("utf-8-sig"))) for cell in row]
    assert {cell for cell in cells if cell.startswith((*"=+-@", "1/"))} == {"-1"}
    assert_round_trip(scene)


CELLS = ["name", "weapon", "weapon 2 S", "skill", "damage", "range", "Q", "ST", "stats", "count", "skill: ?", "#"]
CELLS += ["", "Ann", "3", "0", "-1", "1,5", "²", "2d pi", "long", "no", "no ST", "ST += 1", '"', "9" * 30]


@given(st.sampled_from(every_system()), st.lists(st.lists(st.sampled_from(CELLS), max_size=4), min_size=2, max_size=3))
def test_any_table_gives_characters_or_a_refusal(system, rows):
    try:
        assert roster(
            "\n".join(";".join([first, *row]) for first, row in zip(["name", "Ann", ""], rows, strict=False)), system
        )
    except Refusal:
        return


def test_a_heading_that_is_spaced_out_is_still_its_stat():
    [ann] = roster("name,ST,weapon,skill,damage,Ro F\nAnn,11,M4,13,4d+2 pi,15", system_of("gurps"))
    assert (str(ann.sheet.weapons[0].rate), ann.sheet.skills) == ("15", {})


def test_a_weapons_count_is_named_as_not_read():
    [ann] = roster("name,ST,weapon,skill,damage,weapon count\nAnn,11,Knife,12,1d imp,3", GURPS)
    assert (ann.count, list(ann.notes)) == (None, ["Not read: column F “weapon count”"])
