"""Traits in GCS and GCA files, however they are spelt."""

import re

import pytest

from rules.gurps.basics.traits import TRAITS
from tests.sheet_files import from_gca, from_gcs, needs_samples, notes, sample_table, trait, xml

POISON, METABOLIC, RESISTANT = "Immunity to Poison", "Immunity to Metabolic Hazards", "Resistant to Poison"
BLANK = "@Common: Poison, Sickness, etc.@"


@pytest.mark.parametrize(
    ("printed", "levels"),
    [
        (trait("Injury Tolerance", "No Blood", "Unliving"), {"No Blood": 1, "Unliving": 1}),
        (trait("Injury Tolerance (Homogeneous, No Eyes)"), {"Homogenous": 1, "No Eyes": 1}),
        (trait("Injury Tolerance", notes="Diffuse"), {"Diffuse": 1}),
        (trait("Injury Tolerance", "Unliving", {"name": "Diffuse", "disabled": True}), {"Unliving": 1}),
        (trait("Injury Reduction", levels=4), {"Damage Reduction": 4}),
        (trait("Injury Tolerance (Damage Reduction)", levels=3), {"Damage Reduction": 3}),
        (trait("Injury Tolerance (Damage Reduction /10)", levels=5), {"Damage Reduction": 10}),
        (trait("Injury Tolerance (Damage Reduction)"), {"Damage Reduction": 2}),
        (trait("Immunity", BLANK, replacements={BLANK[1:-1]: "Poison"}), {POISON: 1}),
        (trait("Resistant", "Metabolic Hazaards", "Immunity"), {METABOLIC: 1}),
        (trait("Resistant", "Metabolic Hazards", "+3 to all HT rolls to resist"), {RESISTANT: 3}),
        (trait("Resistant to Poison", levels="5"), {RESISTANT: 5}),
        (trait("Resistant to Poison +8"), {RESISTANT: 8}),
        (trait("Resistant (Poison +8, Metabolic Hazards +3)"), {RESISTANT: 8}),
        (trait("Fragile", "Unnatural"), {"Fragile (Unnatural)": 1}),
        (trait("Regeneration", {"name": "Extreme", "notes": "You recover 10 HP"}), {"Regeneration (Extreme)": 1}),
        (trait("360° Vision"), {"360° Vision": 1}),
        (trait("Extra Attack 2"), {"Extra Attack": 2}),
        (trait("Blindness"), {"Blindness": 1}),
    ],
    ids=lambda value: value.get("name", ""),
)
def test_a_trait_with_a_rule_is_applied_and_needs_no_note(printed, levels):
    mara = from_gcs(traits=[printed])
    assert (mara.sheet.traits, mara.sheet.injury_tolerance, mara.notes) == (levels, None, [])


@pytest.mark.parametrize(
    "printed",
    [
        trait("No Peripheral Vision"),
        trait("Immunity", "Mind Control"),
        trait("Immunity", BLANK),
        trait("Resistant", "Ingested Poison", "Immunity"),
        trait("Resistant", "Metabolic Hazards"),
        trait("Resistant to Disease", levels=5),
        trait("Regeneration", "Radiation Only"),
        trait("Vulnerability", "@Common attack@", "Wounding x2"),
        trait("Machine"),
    ],
    ids=lambda value: value["name"],
)
def test_a_trait_that_only_looks_like_one_with_a_rule_is_named(printed):
    mara = from_gcs(traits=[printed])
    assert (mara.sheet.traits, mara.sheet.vulnerability, printed["name"] in notes(mara)) == ({}, None, True)


@pytest.mark.parametrize("name", [name for name, each in TRAITS.items() if each.named_when])
def test_a_trait_that_cards_name_is_kept_and_listed(name):
    mara = from_gcs(traits=[trait(name)])
    assert (mara.sheet.traits, mara.notes) == ({name: 1}, [f"Not applied, so the GM must: {name}"])


def test_what_limits_an_applied_trait_is_named():
    regeneration = trait("Regeneration", "Very Fast", {"name": "Bane", "notes": "Silver"}, notes="Only at night")
    mara = from_gcs(traits=[trait("Curse", "Magical", children=[regeneration]), trait("Damage Resistance", "Limited")])
    assert mara.sheet.traits == {"Regeneration (Very Fast)": 1}
    for words in ("Bane: Silver", "Only at night", "Magical", "Damage Resistance (Limited)"):
        assert words in notes(mara)


def test_only_a_tolerance_with_no_rule_is_kept_as_text():
    sheet = from_gcs(traits=[trait("Injury Tolerance (No Blood, Unbreakable Bones)", "Infiltration")]).sheet
    assert (sheet.traits, sheet.injury_tolerance) == ({"No Blood": 1}, "Unbreakable Bones")


def test_vulnerabilities_are_gathered_and_resistances_do_not_add_up():
    weak = [trait("Vulnerability", "Wounding x3", "Fire"), trait("Vulnerability (Silver, Damage x4)")]
    sheet = from_gcs(traits=[*weak, trait("Resistant to Poison 3"), trait("Resistant to Poison 8")]).sheet
    assert (str(sheet.vulnerability), sheet.traits) == ("(fire x3, silver x4)", {RESISTANT: 8})


@pytest.mark.parametrize("kinds", ["Fire x2, Silver x4", "Fire, x2; Silver, x4"])
def test_each_vulnerability_of_one_trait_has_its_own_multiplier(kinds):
    assert str(from_gcs(traits=[trait(f"Vulnerability ({kinds})")]).sheet.vulnerability) == "(fire x2, silver x4)"


def test_a_gca_level_may_be_a_name_and_not_a_number():
    def advantage(name, level, called, *modifiers, **others):
        options = xml("modifiers", *(xml("modifier", name=each) for each in modifiers))
        return xml("trait", xml("calcs", levelnames=called), options, name=name, level=level, **others)

    rarities = "Rare, Occasional, Common, Very Common"
    printed = [
        advantage("Regeneration", 4, "Slow, Regular, Fast, Very Fast, Extreme"),
        advantage("Resistant", 3, rarities, "Degree: +8 to HT rolls to resist", nameext="Poison"),
        advantage("Vulnerability", 3, rarities, "Wounding Multiplier: x3", nameext="Fire"),
        advantage("Injury Tolerance", 2, "/2, /3, /4", nameext="Damage Reduction"),
    ]
    ivo = from_gca(("</advantages>", "".join(printed)))
    assert ivo.sheet.traits == {"Hard to Kill": 2, "Regeneration (Very Fast)": 1, RESISTANT: 8, "Damage Reduction": 3}
    assert (str(ivo.sheet.vulnerability), "GM must" in notes(ivo)) == ("(fire x3)", False)


KINDS = ("Unliving", "Homogenous", "Diffuse", "No Brain", "No Vitals", "No Head", "No Neck", "No Eyes", "No Blood")
BY_NAME = (
    "360° Vision", "Ambidexterity", "Dark Vision", "Extra Attack", "Infravision", "Low Pain Threshold",
    "Peripheral Vision", "Trained By A Master", "Weapon Master", "Fragile (Brittle)", "Fragile (Combustible)",
    "Fragile (Explosive)", "Fragile (Unnatural)", RESISTANT, "Acute Hearing", "Acute Vision", "Acute Touch",
    "Fearlessness", "Fearfulness", "Unfazeable", "Magery", "Magic Resistance",
)  # fmt: skip
COUNTED = r"Poison|Metabolic Haza+rds|Immunity|\+\d to all.*|Wounding x\d|Slow|Regular|(Very )?Fast|Extreme"


def by_the_rules(name, options):
    """The traits that a row gives, by a plain search of its words. Each row is imported at level 3."""
    words = " ".join([name, *options]).replace("Homogeneous", "Homogenous")
    levels = {kind: 1 for kind in KINDS if kind in words}
    levels |= {each: 3 if TRAITS[each].has_levels else 1 for each in BY_NAME if name.lower().startswith(each.lower())}
    levels |= {f"Regeneration ({rate})": 1 for rate in ("Very Fast", "Extreme") if rate in options}
    if name == "Regeneration" and {"Slow", "Regular", "Fast"} & {*options}:
        levels["Regeneration (slower)"] = 1
    if name.startswith("Acute Taste"):
        levels["Acute Taste and Smell"] = 3
    if "Reduction" in name:
        levels["Damage Reduction"] = 3
    if "Poison" in options or "Metabolic" in words:
        if "Immun" in words:
            levels[POISON if "Poison" in options else METABOLIC] = 1
        elif bonus := re.search(r"\+(\d)", words):
            levels[RESISTANT] = int(bonus[1])
    return levels


@needs_samples
def test_every_spelling_in_the_library_is_applied_rightly_or_named():
    rows, wrong = sample_table("fantasy/trait-spellings.tsv"), []
    for row in rows:
        answers = dict(each.split("=") for each in (row["replacements"] or "").split("; ") if "=" in each)
        printed = [each.strip() for each in (row["enabled modifiers"] or "").split("; ") if each]
        name, *options = (
            re.sub("@(.*?)@", lambda blank, answers=answers: answers.get(blank[1], blank[1]), each)
            for each in (row["name"], *printed)
        )
        level = {} if name == "Resistant" else {"levels": 3}
        mara = from_gcs(traits=[trait(row["name"], *printed, replacements=answers, **level)])
        levels, weak = by_the_rules(name, options), mara.sheet.vulnerability
        to_name = [each for each in options if each not in KINDS and not re.fullmatch(COUNTED, each)]
        if name.startswith("Vulnerability"):
            times = re.search(r"x(\d)", " ".join([name, *options]))
            to = re.search(r"\(([^,)]+)", name)[1].replace("Vaccum", "Vacuum") if "(" in name else to_name.pop(0)
            is_right = weak and weak.each == ((to.lower(), int(times[1]) if times else 2),)
        else:
            is_right = weak is None
            if not any(not TRAITS[each].named_when for each in levels):
                to_name = [name]
        if not (is_right and mara.sheet.traits == levels and all(each in notes(mara) for each in to_name)):
            wrong.append((name, options, mara.sheet.traits, weak, mara.notes))
    assert (len(rows) > 100, wrong) == (True, [])


def test_traits_past_the_limit_are_not_dropped_in_silence():
    mara = from_gcs(traits=[*[trait("Quirk")] * 500, trait("Dark Vision")])
    assert (mara.sheet.traits, "first 500 traits" in notes(mara)) == ({}, True)
