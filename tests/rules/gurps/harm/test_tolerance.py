import pytest

from rules.core.base.refusal import Refusal
from tests.rules.gurps.duels import HIT, duel
from tests.rules.gurps.rolls import rolling
from tests.scenes import Scene


def body(stats, **settings):
    return Scene("gurps-book", **settings).add("Bo", f"ST 1000, {stats}")


def injury(stats, damage, place="torso"):
    return body(stats).do(f"{damage} to Bo's {place}", None).injury("Bo")


@pytest.mark.parametrize(
    ("stats", "row"),
    [
        # imp, pi++, pi+, pi, pi-, cut
        ("Unliving", [30, 30, 15, 10, 6, 45]),
        ("Injury Tolerance (Unliving, No Blood)", [30, 30, 15, 10, 6, 45]),
        ("Homogenous", [15, 15, 10, 6, 3, 45]),
        ("Diffuse", [1, 1, 1, 1, 1, 2]),
        ("Damage Reduction 4", [15, 15, 11, 7, 3, 11]),
    ],
)
def test_injury_tolerance_changes_the_wounding_of_each_type_of_damage(stats, row):
    assert [injury(stats, f"30 {kind}") for kind in ("imp", "pi++", "pi+", "pi", "pi-", "cut")] == row


@pytest.mark.parametrize(
    ("stats", "place", "lost"),
    [
        ("Unliving", "vitals", 30),
        ("Unliving", "eye", 40),
        ("Unliving", "skull", (10 - 2) * 4),
        ("Unliving", "face", 10),
        ("Homogenous", "vitals", 5),
        ("Homogenous", "eye", 5),
        ("No Brain", "skull", (10 - 2) * 2),
        ("No Brain", "eye", 20),
        ("No Vitals", "vitals", 20),
        ("No Head, torso DR 9", "face", 2),
        ("No Neck, torso DR 9", "neck", 2),
        ("No Eyes, torso DR 9", "eye", 2),
    ],
)
def test_injury_tolerance_changes_the_wounding_at_each_location(stats, place, lost):
    assert injury(stats, "10 imp", place) == lost


def test_with_no_brain_an_eye_can_still_be_crippled_and_the_diffuse_never_are():
    assert Scene("gurps").add("Bo", "No Brain").do("1 imp to Bo's eye", None)["Bo"].has("Eye crippled")
    assert not Scene("gurps").add("Bo", "HP 3, Diffuse").do("9 cut to Bo's hand", None)["Bo"].has("Hand crippled")


def test_with_no_vitals_the_groin_knocks_down_as_the_torso_does():
    assert not Scene("gurps").add("Bo", "No Vitals").do("6 pi to Bo's groin", rolling(10))["Bo"].has("Stunned")


@pytest.mark.parametrize(("trait", "part"), [("No Head", "skull"), ("No Neck", "neck"), ("No Eyes", "eye")])
def test_a_missing_part_cannot_be_aimed_at(trait, part):
    with pytest.raises(Refusal, match=f"no {part}"):
        duel(bo=trait).plan(f"stab Bo's {part}")


def test_a_random_hit_on_a_missing_part_is_on_the_torso():
    assert body("No Head", location="random").do("4 cr to Bo", "111").injury("Bo") == 4


def test_explosions_and_cones_do_all_their_damage_to_the_diffuse():
    assert body("Diffuse").do("blast 3d, Bo direct hit no defence", "333").injury("Bo") == 9
    assert (
        duel(bo="Diffuse", sword="skill 16, 2d burn, cone 2").attack("Bo, 2 yd, no defence", "333 44").injury("Bo") == 8
    )


def test_damage_reduction_leaves_at_least_1():
    assert injury("Damage Reduction 4", "1 cr") == 1


@pytest.mark.parametrize(
    ("typed", "damage", "lost"),
    [
        ("Vulnerability (crushing x2)", "5 cr", 10),
        ("Vulnerability (Crushing attacks) x3", "5 cr", 15),
        ("Vulnerability (crushing x2)", "5 pi", 5),
        ("Vulnerable to fire", "5 burn", 10),
        ("Vulnerability (fire x2, holy x4)", "5 burn, holy,", 20),
        ("Vulnerability (holy weapons x2)", "5 cr", 5),
        ("Vulnerability (jade x2)", "5 cr, counts as jade,", 10),
        ("Immunity to Poison", "5 tox", 0),
        ("Immunity to Metabolic Hazards", "5 tox", 0),
    ],
)
def test_vulnerability_multiplies_the_injury_that_it_names_and_immunity_stops_it(typed, damage, lost):
    assert injury(typed, damage) == lost


def test_an_attack_or_its_weapon_names_what_it_is():
    scene = duel(bo="Vulnerability (silver x2)").arm("Ann", "Silver Mace", "skill 12, 1d cr")
    assert scene.attack("mace at Bo, no defence", f"{HIT} 3").injury("Bo") == 6
    assert scene.attack("cut Bo with my sword, silvered, no defence", f"{HIT} 2").injury("Bo") == 6 + 6


@pytest.mark.parametrize(("lost", "dead"), [(19, False), (20, True)])
def test_the_unnatural_die_at_minus_1_times_hp(lost, dead):
    scene = Scene("gurps").add("Bo", "Fragile (Unnatural)").do(f"{lost} burn to Bo's torso", "" if dead else "333")
    assert scene["Bo"].has("Dead") == dead


@pytest.mark.parametrize(
    ("trait", "left"),
    [
        ("HP 19, Regeneration (Very Fast)", 11),
        ("HP 20, Regeneration (Very Fast)", 10),
        ("HP 19, Regeneration (Extreme)", 2),
        ("Regeneration (Fast)", 12),
    ],
)
def test_regeneration_as_a_turn_starts(trait, left):
    assert body(trait).set("Bo", "HP -= 12").act("wait", by="Bo").injury("Bo") == left


def test_a_trait_with_no_rule_is_named_where_it_matters():
    scene = Scene("gurps").add("Bo", "Unkillable, Supernatural Durability")
    assert "Unkillable" not in scene.do("1 cr to Bo's torso").card
    assert "Supernatural Durability" in scene.card
    assert "Not applied · Bo’s Unkillable" in scene.do("99 burn to Bo's torso").card


@pytest.mark.parametrize(
    ("typed", "skill"), [("Machine Gun 12", "Machine Gun"), ("Vehicle Repair 12", "Vehicle Repair")]
)
def test_a_skill_that_begins_like_a_trait_is_still_a_skill(typed, skill):
    sheet = Scene("gurps").add("Bo", typed)["Bo"].sheet
    assert (sheet.skills, sheet.traits) == ({skill: 12}, {})


@pytest.mark.parametrize(
    ("dr", "damage", "lost"),
    [
        ("12*", "10 cr", 2), ("12*", "4 cr", 0), ("12*", "10 cut", 1), ("12*", "9 imp", 0), ("12/5*", "11 pi", 1),
        ("12*", "10 burn", 0), ("12", "10 cr", 0), ("12*", "13 cr", 1),
    ],
)  # fmt: skip
def test_blunt_trauma_is_1_for_each_5_crushing_or_10_cutting_impaling_or_piercing(dr, damage, lost):
    assert injury(f"DR {dr}", damage) == lost
