import pytest

from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from tests.scenes import Scene

THREE_HITS = "333"


def duel(stats="HP 300, Dodge 9", player=1):
    scene = Scene("gurps-book").add("Ann", "ST 10", Gun="skill 12, 1d pi, RoF 3, Acc 2")
    return scene.add("Bob", stats, player=player, Gun="skill 12, 1d pi, Acc 2")


def offered(scene, text=""):
    return scene.attack(f"Bob's arm, burst, 2 yd, +2, {text}", THREE_HITS).choices


@pytest.mark.parametrize(
    ("marker", "choices"),
    [
        ("crouching", [("dodge", 9), ("drop", 12)]),
        ("kneeling", [("dodge", 7), ("drop", 10)]),
        ("sitting", [("dodge", 7), ("drop", 10)]),
        ("prone", [("dodge", 6)]),
        ("stunned", [("dodge", 5), ("drop", 8)]),
        ("Shock 4", [("dodge", 9), ("drop", 12)]),
    ],
)
def test_each_defence_is_offered_with_its_number(marker, choices):
    assert offered(duel().mark("Bob", marker)) == [*choices, ("none", None)]


def test_a_description_can_modify_the_defence():
    assert offered(duel(), "defence -2")[0] == ("dodge", 7)


def test_below_a_third_of_hp_dodge_is_halved_rounding_up():
    assert offered(duel().set("Bob", "HP = 100"))[0] == ("dodge", 9)
    assert offered(duel().set("Bob", "HP = 99"))[0] == ("dodge", 5)


@pytest.mark.parametrize(("dodge", "landed"), [("334", 3), ("333", 2), ("332", 1), ("331", 0)])
def test_a_dodge_avoids_one_hit_and_another_for_each_point_of_margin(dodge, landed):
    scene = duel(player=None).attack("Bob's torso, burst, 2 yd", THREE_HITS + dodge + "1" * landed)
    assert scene.injury("Bob") == landed


def test_the_hits_avoided_are_not_put_down_to_a_roll_that_only_followed_the_dodge():
    scene = duel("HP 300, Dodge 9, Acrobatics 12").attack("Bob's torso, burst, 2 yd", THREE_HITS)
    assert "\nThe defence avoids 2 of 3" in scene.answer("acrobatic dodge", "333 334 1").card  # 10 against 9 + 2.


def test_3_and_4_avoid_everything_and_17_nothing():
    assert duel("Dodge 1", None).attack("Bob's torso, burst, 2 yd", THREE_HITS + "112").injury("Bob") == 0
    assert duel("Dodge 20", None).attack("Bob's torso, 2 yd", "333 665 1").injury("Bob") == 1


@pytest.mark.parametrize("marker", ["Surprised", "Unconscious", "All-Out Attack"])
def test_nobody_is_asked_who_has_no_defence(marker):
    scene = duel().mark("Bob", marker).attack("Bob's arm, 2 yd", "333 2")
    assert (scene.game.prompts, scene.injury("Bob")) == ((), 2)


def test_all_out_attack_leaves_no_defence_until_the_next_turn():
    scene = duel().attack("Ann, 2 yd, all-out", "664", by="Bob")
    assert scene.markers("Bob") == {"All-Out Attack"}
    assert scene.act("wait", by="Bob").markers("Bob") == set()


def test_dropping_leaves_the_defender_prone_even_when_it_fails():
    scene = duel().attack("Bob's torso, 2 yd", "333").answer("dodge & drop", "661 1")
    assert (scene.markers("Bob"), scene.injury("Bob")) == ({"Prone"}, 1)


@pytest.mark.parametrize(("dice", "result", "injury"), [("222", Result.DEFENDED, 0), ("223 5", Result.HIT, 5 - 3)])
def test_an_answer_meets_the_target_as_it_is_by_then(dice, result, injury):
    # The prone cannot drop, and dodge on 9 − 3.
    scene = duel().attack("Bob's torso, 2 yd", "333").mark("Bob", "prone").set("Bob", "DR 3").answer("drop", dice)
    assert (scene.result, scene.injury("Bob")) == (result, injury)


def test_a_question_holds_up_only_its_own_character():
    scene = duel().attack("Bob's torso, 2 yd", "333").attack("again", "333")
    assert len(scene.game.prompts) == 2
    with pytest.raises(Refusal, match="question"):
        scene.act("wait", by="Bob")


@pytest.mark.parametrize(
    ("choice", "dice", "kept"), [("dodge", "111", False), ("no defence", "1 541", True), ("no defence", "1 551", False)]
)
def test_aim_is_lost_by_defending_or_by_failing_will_when_hurt(choice, dice, kept):
    scene = duel().act("aim at Ann", by="Bob").attack("Bob's torso, 2 yd", "333").answer(choice, dice)
    assert bool(scene["Bob"].condition.aim) == kept
