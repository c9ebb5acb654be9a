"""What a sentence says reaches the rule that it is for, or else the card says that it does not count."""

import pytest

from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from tests.rules.gurps.duels import HIT, MISS, duel, needs, offered
from tests.scenes import M4

CONE = "skill 16, 1d burn, range 10, cone 3"


def against_two(ann="", **particulars):
    return duel(ann, player=None, **particulars).add("Cy", "HP 100", side="Blue")


def with_a_knife(ann):
    return against_two(ann, hands="strict").arm("Ann", "Knife", "skill 12, 1d imp, reach 1, stowed")


@pytest.mark.parametrize(
    ("words", "dice", "injury"),
    [
        ("sword at Bo, no defences", f"{HIT} 2", 3),
        ("drive my sword into Bo", f"{HIT} {MISS} 2", 4),
        ("kick Cy and drive my sword into Bo", f"111 333 1 {HIT} {MISS} 2", 4),
    ],
)
def test_an_attack_that_a_wait_interrupts_goes_on_as_it_was_typed(words, dice, injury):
    scene = against_two("Extra Attack 1").act("wait: if Ann attacks, punch her", by="Bo")
    assert scene.attack(words, f"555 {dice}").injury("Bo") == injury


def test_the_feint_of_an_all_out_attack_is_in_the_same_light_and_with_the_same_hand():
    assert duel().plan("all-out feint at Bo, in total darkness").plans[0].mine.total == 16 - 10
    assert duel().plan("all-out feint at Bo, off hand").plans[0].mine.total == 16 - 4


def test_two_feints_are_no_attacks_to_land():
    assert against_two("Extra Attack 1").attack("feint Bo twice", None).report.headline == "Ann makes 2 feints at Bo"


@pytest.mark.parametrize(
    "words", ["fast-draw my knife, all-out feint at Bo", "kick Bo and fast-draw stab Cy with knife"]
)
def test_a_fast_draw_is_rolled_whichever_attack_it_is_for(words):
    assert with_a_knife("Fast-Draw 10, Extra Attack 1").attack(words, "555").result is Result.PREVENTED


def test_a_fast_draw_takes_the_skill_later_in_the_turn_too():
    scene = with_a_knife("Extra Attack 1, Speed 9").fight("initiative").attack("punch Bo, more to come", "555")
    with pytest.raises(Refusal, match="no Fast-Draw skill"):
        scene.plan("fast-draw my knife and stab Bo")


def test_one_of_several_targets_can_be_said_to_have_no_cover():
    assert needs(against_two("Extra Attack 1").mark("Cy", "cover"), "sword at Bo and Cy no cover") == [16, 16]


def test_an_empty_gun_can_spray_no_rounds():
    with pytest.raises(Refusal, match="can fire 0"):
        against_two(sword=M4).set("Ann", "ammo = 0").plan("3 shots at Bo, 3 shots at Cy, 5 yd")


def test_a_cone_catches_nobody_past_its_range():
    with pytest.raises(Refusal, match="maximum range of 10"):
        against_two(sword=CONE).plan("Bo 2 yd, Cy 11 yd")


def test_the_card_says_that_cover_with_no_dr_stops_no_blast_or_cone():
    grenadier = against_two(sword="skill 16, 2d cr ex, range 20")
    for scene in (
        against_two().do("blast 2d, Bo 3 yd behind cover", None),
        against_two(sword=CONE).attack("Bo behind cover, 2 yd", None),
        grenadier.attack("at spot, 10 yd, Bo 3 yd behind cover", None),
    ):
        assert "only by its DR" in " ".join(scene.report.footnotes)


def test_the_card_says_that_a_fall_onto_someone_has_no_location():
    assert "do not count" in " ".join(against_two().do("Ann falls 5 yd onto Bo's head", None).report.footnotes)


def test_a_step_to_another_square_leaves_cover_with_an_action_as_with_an_attack():
    scene = duel().map("9x9").place(Ann="A1").mark("Ann", "cover")
    assert scene.act("step to A2 and evaluate Bo").markers("Ann") == set()


def test_an_arrow_is_for_the_bow_and_not_for_a_gun():
    scene = duel(sword="").arm("Ann", "Rifle", M4).arm("Ann", "Bow", "skill 12, 1d imp, range 100/150, shots 1(2)")
    scene.set("Ann", "Rifle ammo = 3, Bow ammo = 0").act("ready an arrow")
    assert scene["Ann"].condition.reloading.weapon == "Bow"


def test_a_marker_on_checks_counts_for_untrained_first_aid():
    scene = duel().set("Ann", "HP = 50").mark("Ann", "Sick", modifiers="-2 checks")
    assert scene.act("first aid", "122").result is Result.FAILED  # It needs 10 - 4 - 2.


def test_taking_cover_is_no_part_of_an_attack_and_the_card_says_so():
    scene = duel().attack("take cover and swing at Bo", MISS)
    assert scene.markers("Ann") == set()
    assert "“take cover” is an action of its own, and was not done" in scene.report.footnotes


def test_fast_draw_saves_one_turn_of_a_reload_and_no_more():
    scene = duel("Fast-Draw (Arrow) 16, Speed 9", sword="").arm(
        "Ann", "Bow", "skill 12, 1d imp, range 100/150, shots 1(2)"
    )
    scene.set("Ann", "Bow ammo = 0").fight("initiative")
    assert scene.act("ready an arrow", HIT).up == ["Ann"]
    assert scene.act("ready an arrow").up == ["Bo"]


def test_putting_one_weapon_away_before_any_is_used_leaves_the_other_in_hand():
    scene = duel(hands="strict").arm("Ann", "Knife", "skill 12, 1d imp, reach 1").act("put away my knife")
    assert needs(scene, "sword at Bo") == 16


@pytest.mark.parametrize("spelling", ["Resistant to Poison (+3)", "Resistant to Poison +3"])
def test_a_resistance_can_be_typed_as_the_book_prints_it(spelling):
    assert duel(spelling)["Ann"].sheet.level_of("Resistant to Poison") == 3


def test_with_a_sword_in_one_hand_and_the_other_arm_crippled_there_is_no_bare_parry():
    scene = duel(bo="Karate 20").arm("Bo", "Sword", "skill 10, 1d cut, reach 1").mark("Bo", "Left arm crippled")
    assert offered(scene, "punch Bo")["parry"] == 3 + 10 // 2
