import pytest

from rules.core.base.refusal import Refusal
from rules.core.commands import roster
from rules.core.model.events import Deed, Result
from rules.core.turn_taking import rounds
from tests.scenes import Scene
from tests.staged_verbs import STAGED

HITS, MISSES, DODGES, FAILS = "333", "556", "222", "555"
CLUB = "skill 12, 1d cr, reach 1"


def hall():
    """Ann and Bo have players, and are on different sides. Ann is up."""
    scene = Scene("gurps-book", STAGED).add("Ann", "ST 11, HP 40", player=2, side="Red", Club=CLUB)
    return (
        scene.add("Bo", "ST 10, HP 40", player=3, side="Blue", Club=CLUB).add("Orc", "ST 9, HP 40", Club=CLUB).fight()
    )


def asked(scene):
    return [each.name for prompt in scene.game.prompts for each in scene.game.characters if each.id == prompt.character]


def test_stages_that_need_no_answer_are_one_change_and_an_event_each():
    scene = hall().act("flurry Orc", f"{MISSES} {HITS} {FAILS} 3")
    assert [(each.deed, each.result) for each in scene.report.events] == [
        (Deed.ACTION, result) for result in (None, Result.MISSED, Result.HIT)
    ]
    assert (scene.injury("Orc"), scene.up, scene.game.fight.unfinished) == (3, ["Bo"], ())


def test_a_stage_waits_for_the_answer_before_it_and_so_does_the_turn():
    scene = hall().act("flurry Bo", HITS)
    assert (asked(scene), scene.up, scene.game.fight.awaited) == (["Bo"], ["Ann"], ())
    scene.answer("dodge", f"{FAILS} 4 {MISSES}")
    assert (scene.injury("Bo"), scene.up) == (4, ["Bo"])


def test_the_last_stages_question_does_not_hold_up_the_turn():
    scene = hall().act("flurry Bo", f"{MISSES} {HITS}")
    assert (asked(scene), scene.up) == (["Bo"], ["Bo"])


def test_nothing_else_can_be_done_or_ordered_midway():
    scene = hall().act("flurry Bo", HITS).order("Ann", "next: go prone")
    with pytest.raises(Refusal, match="middle"):
        scene.act("wait")
    assert scene.markers("Ann") == set()


def test_a_deadline_answers_by_default_and_the_next_stage_follows():
    scene = hall().act("flurry Bo", HITS).deadline(f"{DODGES} {MISSES}")
    assert (scene.injury("Bo"), scene.up, scene["Ann"].absence.missed) == (0, ["Bo"], 0)


def test_both_are_asked_at_once_and_compared_when_the_last_has_answered():
    scene = hall().act("tug Bo")
    assert asked(scene) == ["Ann", "Bo"]
    assert scene.answer("heave").markers("Bo") == set()
    assert (scene.answer("heave +2").markers("Ann"), scene.up) == ({"Prone"}, ["Bo"]), "11 against 10 + 2"


def test_each_kind_of_standing_answer_is_kept_and_cleared_apart():
    scene = hall().order("Ann", "heave").order("Bo", "yield").order("Bo", "dodge").set("Bo", "ST 20")
    assert scene["Bo"].orders.answers == {"Tugging": ("Yield",), "Defence": ("Dodge",)}
    assert scene.act("tug Bo").markers("Bo") == {"Prone"}
    assert scene.order("Bo", "clear tugging")["Bo"].orders.answers == {"Defence": ("Dodge",)}


def test_what_was_interrupted_waits_for_every_stage_and_question_of_the_interruption():
    scene = hall().act("slip Orc", HITS).answer("dodge", f"{DODGES} {HITS}")
    assert (asked(scene), scene.markers("Ann"), scene.up) == (["Ann"], set(), ["Ann"])
    assert (scene.answer("dodge", DODGES).markers("Ann"), scene.up) == ({"Across"}, ["Bo"])


def test_one_who_is_felled_midway_does_not_go_on():
    scene = hall().act("tug Bo").mark("Ann", "Unconscious")
    assert (asked(scene), scene.game.fight.unfinished, scene.markers("Bo"), scene.up) == ([], (), set(), ["Bo"])


def test_the_rest_is_dropped_if_its_target_leaves_the_game():
    scene = hall().act("flurry Bo", HITS)
    scene.change(lambda play: roster.remove(play, [scene["Bo"]]))
    assert (scene.game.fight.unfinished, scene.up) == ((), ["Orc"])


def test_a_stage_that_the_rules_now_refuse_is_passed_over():
    scene = hall().act("flurry Bo", HITS).mark("Ann", "Stunned")
    scene.answer("dodge", f"{DODGES} {FAILS}")  # No second blow: the other roll is to recover from stun.
    assert (scene.markers("Ann"), scene.up) == ({"Stunned"}, ["Bo"])


def test_a_turn_that_the_gm_ends_midway_is_not_ended_again():
    scene = hall().mark("Ann", "Slowed", turns=3).act("flurry Bo", HITS).done("Ann")
    scene.answer("dodge", f"{DODGES} {MISSES}")
    assert scene["Ann"].marker("Slowed").turns == 2


def test_a_deed_outlasts_its_fight_and_takes_no_turn_of_the_next():
    scene = hall().act("flurry Bo", HITS).change(rounds.end).fight()
    assert scene.answer("dodge", f"{DODGES} {MISSES}").game.fight.awaited == (scene["Ann"].id,)
