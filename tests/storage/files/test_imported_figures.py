"""Shields, armour, fatigue and skills in GCS and GCA files."""

import pytest

from rules.gurps.basics.armour import is_flexible
from rules.gurps.basics.locations import Location, Part
from rules.gurps.model.checks import defences
from storage.files import sheets
from tests.sheet_files import GCA, blade, from_gca, from_gcs, item, notes, place, skill, trait, xml


def bonus(amount, *attributes, **others):
    return [{"type": "attribute_bonus", "attribute": each, "amount": amount, **others} for each in attributes]


def shield(**others):
    bash = blade("Bash", "1d cr", parry="No", block="13")
    return item("Shield", bash, features=bonus(2, "dodge", "parry", "block"), **others)


def test_a_shields_db_counts_once_and_an_amulets_stays_in_the_figures():
    amulet = item("Amulet", features=bonus(1, "dodge", "parry", "block"))
    equipment = [item("Sword", blade(parry="14")), shield(), amulet]
    sheet = from_gcs(
        equipment=equipment, traits=[trait("Combat Reflexes")], calc={"dodge": [13], "basic_lift": "24"}
    ).sheet
    assert (sheet.db, sheet.dodge, sheet.block, sheet.weapons[0].parry.figure) == (2, 10, 10, 11)
    assert defences(sheet) == {"Dodge": 13, "Parry": 14, "Block": 13}


def test_a_shield_that_is_not_equipped_gives_no_block():
    mara = from_gcs(skills=[skill("Shield", 14)], equipment=[shield(equipped=False)])
    assert (mara.sheet.db, mara.sheet.block, "Set Block and DB" in notes(mara)) == (0, 0, True)


@pytest.mark.parametrize(("is_counted", "dodge"), [(0, 7), (-1, 5)])
def test_gca_says_whether_dodge_includes_db(is_counted, dodge):
    """Ivo's printed Dodge is 8, and his load is light."""
    settings = xml("settings", applydbtoactivedefenses=is_counted)
    block = ("<characc>", "<charblockscore>12</charblockscore>")
    sheet = from_gca(("<traits>", settings), ("<items>", "<shielddb>2</shielddb>"), block).sheet
    assert (sheet.db, sheet.dodge, sheet.block) == (2, dodge, 10)


def test_a_spell_is_not_the_skill_that_has_its_name():
    spells = [skill("Shield", 16), skill("Fireball", 15), skill("Flight", 14)]
    sheet = from_gcs(skills=[skill("Flight", 11)], spells=spells).sheet
    assert sheet.skills == {"Flight": 11}
    assert {each.name: each.level for each in sheet.spells} == {"Shield": 16, "Fireball": 15, "Flight": 14}
    assert sheet.basic_block is None


def test_an_optional_specialization_is_a_skill_of_its_own():
    skills = [skill("Physician", 12), skill("Physician", 15, optional_specialization="Cardiology")]
    assert from_gcs(skills=skills).sheet.skills == {"Physician": 12, "Physician (Cardiology)": 15}


@pytest.mark.parametrize(("is_on", "size"), [(False, 0), (True, 2)])
def test_a_feature_that_is_switched_off_does_nothing(is_on, size):
    growth = trait("Growth", features=bonus(2, "sm", switchable=True), switched_on=is_on)
    assert from_gcs(traits=[growth]).sheet.sm == size


def test_a_portrait_is_passed_over():
    assert from_gcs(profile={"name": "Mara", "portrait": "iVBO" * 100_000}) == from_gcs()


def test_gcs_armour_is_flexible_where_all_of_it_says_so():
    def worn(name, note, *locations):
        return item(name, notes=note, features=[{"type": "dr_bonus", "locations": locations, "amount": 2}])

    equipment = [worn("Mail", "Flexible, concealable", "torso", "arm"), worn("Plate", "", "torso")]
    places = [place("arm", "Arm", "3-8", all=2), place("torso", "Torso", "9-18", all=4)]
    sheet = from_gcs(equipment=equipment, settings={"body_type": {"locations": places}}).sheet
    assert [str(sheet.armour_at(Location(part))) for part in (Part.ARM, Part.TORSO)] == ["2*", "4"]


@pytest.mark.parametrize(("printed", "flexible"), [("12/5*", True), ("2*+4*", True), ("2+4*", False), ("0*", False)])
def test_gca_armour_is_flexible_where_every_layer_has_a_star(printed, flexible):
    sheet = sheets.read("ivo.gca5", GCA.replace(b"12/5*", printed.encode())).sheet
    assert is_flexible(sheet.armour_at(Location(Part.TORSO))) == flexible


def test_spent_fp_is_fatigue_and_a_sheet_with_no_fp_never_tires():
    tired = from_gcs(fp=(12, 5))
    assert (tired.sheet.max_fp, tired.condition.fatigue) == (12, 7)
    not_applicable = from_gca(("</attributes>", xml("trait", name="Fatigue Points", score="N/A")))
    for arrival in (from_gcs(fp=None), from_gcs(traits=[trait("FP N/A")]), not_applicable):
        assert (arrival.sheet.max_fp, arrival.condition.fatigue) == (0, 0)


def test_a_gca_sense_is_kept_where_it_is_not_per():
    scores = {"Perception": 12, "Hearing": 8, "Vision": 12}
    ivo = from_gca(("</attributes>", "".join(xml("trait", name=name, score=each) for name, each in scores.items())))
    assert ivo.sheet.skills == {"Guns (Rifle)": 14, "Hearing": 8}
