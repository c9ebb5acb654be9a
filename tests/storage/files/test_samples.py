"""Public sheets, against the values that their manifest states."""

import json
import re
from functools import cache

import pytest

from rules.core.base.refusal import Refusal
from rules.gurps.basics.damage import DamageType
from rules.gurps.basics.locations import Location, Part
from rules.gurps.printed import weapons
from rules.gurps.printed.records import Mode
from storage.files import gcs, sheets
from tests.scenes import Scene
from tests.sheet_files import SAMPLES, admit, exported, needs_samples, roster, sample_table

pytestmark = needs_samples

MANIFEST = sample_table("manifest.tsv")
TOO_OLD = [row for row in MANIFEST if row["format_version"] == "gcsxml" or row["has_root_calc"] == "0"]
LIBRARIES = [row for row in MANIFEST if row["file"].endswith(".eqp")]
SHEETS = [row for row in MANIFEST if row not in TOO_OLD + LIBRARIES]


def each_of(rows):
    return pytest.mark.parametrize("row", rows, ids=[row["file"] for row in rows])


@cache
def read(name):
    return sheets.read(name, (SAMPLES / name).read_bytes())


@each_of(TOO_OLD)
def test_a_sheet_without_worked_figures_is_to_be_saved_again(row):
    with pytest.raises(Refusal, match=r"too old.*save it again"):
        read(row["file"])


@each_of(LIBRARIES)
def test_a_library_has_all_its_ranged_modes(row):
    found = gcs.read_library((SAMPLES / row["file"]).read_bytes())
    assert sum(mode.ranged for modes in found for mode in modes) == int(row["n_ranged"])
    assert len(read(row["file"]).items) == len(found)


@each_of(SHEETS)
def test_a_sheet_has_the_figures_that_it_states(row):
    arrival = read(row["file"])
    sheet = arrival.sheet
    assert arrival.name == row["name"] or (arrival.name and not row["name"])
    figures = [sheet.st, sheet.dx, sheet.iq, sheet.ht, sheet.max_hp, sheet.basic_speed]
    assert figures == [float(row[name]) for name in ("ST", "DX", "IQ", "HT", "HP", "speed")]
    if dodges := row["dodge_by_encumbrance"]:
        load = re.search(r"−(\d) is counted in Dodge", " ".join(arrival.notes))
        assert sheet.basic_dodge + sheet.level_of("Combat Reflexes") + sheet.db == int(
            dodges.split("/")[int(load[1]) if load else 0]
        )
    if dr := json.loads(row["torso_dr"] or "{}"):
        assert sheet.dr_at(Location(Part.TORSO), DamageType.PIERCING) == dr["all"]
        assert sheet.dr_at(Location(Part.TORSO), DamageType.CRUSHING) == dr["all"] + dr.get("crushing", 0)
    assert sheet.body or row["body"] in ("Humanoid", "")


@each_of([row for row in SHEETS if row["w_name"]])
def test_a_sheet_has_the_weapon_that_it_states(row):
    arrival = read(row["file"])
    modes = [each for each in arrival.sheet.weapons if each.item.startswith(row["w_name"]) and each.is_ranged]
    stated = row["w_level"], row["w_damage"], row["w_acc"] or "0", row["w_rof"] or "1", row["w_rcl"] or "1"
    assert stated in [tuple(map(str, (it.skill, it.damage, it.accuracy, it.rate, it.recoil))) for it in modes]


def settled(scene):
    while scene.game.prompts:
        scene.answer(scene.game.prompts[0].ask.choices[0].label, None)
    return scene


@each_of(SHEETS)
def test_a_character_attacks_with_each_weapon_and_can_be_shot(row):
    arrival = read(row["file"])
    scene = admit(Scene("gurps").add("Dummy", "HP 900, SM 10", Cannon="skill 20, 30d pi, RoF 10"), arrival)
    start = scene.game
    for weapon in (each for each in arrival.sheet.weapons if each.skill):
        scene.game = start
        text = f"{weapon.name} at Dummy, {max(1, weapon.reach.least) if weapon.reach else 2} yd"
        assert scene.read(text, by=arrival.name).weapon == weapon.name
        text += ", force" if arrival.sheet.spell_behind(weapon) else ""  # It has not been cast.
        assert weapon.name in settled(scene.attack(text, None, by=arrival.name)).card
    scene.game = start
    scene.seeded.load([3, 3, 3])
    scene.attack(f"10 shots at {arrival.name}, 2 yd, no defence", None, by="Dummy")
    assert scene.injury(arrival.name) > arrival.condition.injury


@each_of(SHEETS)
def test_a_sheet_comes_back_from_a_roster_as_it_was(row):
    arrival = read(row["file"])
    scene = admit(Scene("gurps"), arrival)
    [again] = roster(exported(scene), scene.system)
    assert (again.name, again.sheet) == (arrival.name, arrival.sheet)


def spellings(*fields):
    return [str(json.loads(row["value"])) for row in sample_table("spellings.tsv") if row["field"] in fields]


def digits(text):
    return re.findall(r"[1-9]\d*", text.replace(",", ""))


@pytest.mark.parametrize(
    ("fields", "printed", "field"),
    [
        (["calc.damage", "melee calc.damage"], "damage", "modes"),
        (["accuracy"], "accuracy", "accuracy"),
        (["range", "calc.range"], "range", "range"),
        (["rate_of_fire"], "rate", "rate"),
        (["shots"], "shots", "magazine"),
        (["bulk"], "bulk", "bulk"),
        (["recoil"], "recoil", "recoil"),
        (["strength"], "strength", "strength"),
    ],
)
def test_every_spelling_is_read_or_kept_as_text(fields, printed, field):
    lost = []
    for text in spellings(*fields):
        weapon, unread = weapons.read(Mode("Gun", "", True, 12, **{"damage": "1d pi", printed: text}), "Gun")
        assert type(weapon).model_validate_json(weapon.model_dump_json()) == weapon
        kept = " ".join(text.replace('"', "''").split()) in f"{weapon.effect} {weapon.note}"
        was_read = set(digits(text)) <= set(
            digits(f"{getattr(weapon, field)} {weapon.linked} {weapon.cone} {weapon.area}")
        )
        worked_out = text.endswith(" mi") or "per die" in text or weapon.thrown
        if not ((kept and unread) or was_read or worked_out):
            lost.append(text)
    assert not lost
