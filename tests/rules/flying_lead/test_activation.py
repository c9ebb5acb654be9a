import pytest

from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from rules.core.model.retelling import in_brief
from rules.core.tactics.ranking import lawful
from rules.core.tactics.situation import Situation
from tests.rules.doorway import with_a_shut_door
from tests.scenes import Scene

RIFLE = "+2, range long"


def squad(ann="Q4 C2", bo="Q4 C2", cy="Q4 C2", **settings):
    scene = Scene("flying-lead", **settings)
    for name, stats in (("Ann", ann), ("Bo", bo), ("Cy", cy)):
        scene.add(name, stats, player=1, Rifle=RIFLE)
    return scene.add("Rebel", "Q4 C2", Rifle=RIFLE).fight()


def actions(scene, *names):
    return [scene[name].condition.actions for name in names]


@pytest.mark.parametrize(("quality", "dice", "won"), [(4, "456", 3), (4, "34", 1), (2, "12", 1), (6, "65", 1)])
def test_each_success_is_an_action(quality, dice, won):
    assert actions(squad(f"Q{quality} C2").act(f"activate {len(dice)}", dice), "Ann") == [won]


def test_a_figure_must_activate_first_and_only_once():
    scene = squad()
    with pytest.raises(Refusal, match="activate first"):
        scene.attack("Rebel")
    with pytest.raises(Refusal, match="already"):
        scene.act("activate 2", "44").act("activate 1")


def test_the_last_action_ends_the_turn():
    scene = squad().act("activate 2", "44").attack("Rebel", "26")
    assert scene.up == ["Ann", "Bo", "Cy"]
    assert scene.act("move").up == ["Bo", "Cy"]


def test_one_failure_loses_only_the_figures_own_turn():
    assert squad().act("activate 1", "2").up == ["Bo", "Cy"]


def test_two_failures_end_the_sides_turn_once_the_figure_has_acted():
    scene = squad().act("activate 3", "126")
    assert scene.up == ["Ann"]
    assert scene.attack("Rebel", "26").up == ["Rebel"]


@pytest.mark.parametrize(("text", "dice"), [("activate 3", "126"), ("activate 2", "12"), ("activate 3, move", "126")])
def test_the_log_and_summaries_tell_of_a_turnover(text, dice):
    report, told = squad().act(text, dice).report, "Turnover: no turn for Bo and Cy"
    assert told in in_brief(report)
    assert told in [each.text for each in report.events if each.is_told]


def test_a_description_can_activate_and_act_at_once():
    assert "Gone to Ground" in squad().attack("activate 2, Rebel, aimed", "45 35").markers("Rebel")
    short = squad().attack("activate 2, Rebel, aimed", "43")
    assert (short.markers("Rebel"), actions(short, "Ann")) == (set(), [1])


def test_an_aimed_shot_takes_two_actions():
    with pytest.raises(Refusal, match="takes 2"):
        squad().act("activate 1", "5").attack("Rebel, aimed")


def test_going_prone_is_free_after_a_move_and_otherwise_an_action():
    assert actions(squad().act("activate 3", "444").act("move").act("go prone"), "Ann") == [2]
    assert actions(squad().act("activate 3", "444").act("go prone").act("stand up"), "Ann") == [1]


def test_gone_to_ground_costs_one_action_which_may_also_stand_it_up():
    scene = squad().mark("Ann", "Gone to Ground").act("activate 2", "44")
    with pytest.raises(Refusal, match="Gone to Ground"):
        scene.attack("Rebel")
    scene.act("recover and stand")
    assert (scene.markers("Ann"), actions(scene, "Ann")) == (set(), [1])


@pytest.mark.parametrize(("dice", "markers"), [("444", {"Prone"}), ("443", {"Prone"}), ("433", {"Shaken", "Prone"})])
def test_the_shaken_need_two_actions_at_once_and_stay_prone(dice, markers):
    assert squad().mark("Ann", "Shaken").act("recover", dice).markers("Ann") == markers


def test_the_option_to_recover_from_shaken_gives_the_chance_of_two_actions():
    # Two or three of three dice come up 4+ half the time.
    scene = squad().mark("Ann", "Shaken")
    best, *_ = lawful(Situation(scene.play(None), scene["Ann"], is_for_a_player=True))
    assert (best.words, best.why[:3]) == ("recover, activate 3", "50%")


@pytest.mark.parametrize("state", ["Gone to Ground", "Shaken"])
def test_a_figure_under_fire_cannot_open_a_door(state):
    with pytest.raises(Refusal, match=state):
        with_a_shut_door("flying-lead").mark("Ann", state).act("open door")


def test_a_leader_spends_an_action_to_activate_a_group_on_its_worst_quality():
    scene = squad("Q3 C2, leader", "Q3 C2", "Q5 C2").act("activate 2", "33")
    assert actions(scene.act("activate Bo and Cy with 3 dice", "456"), "Ann", "Bo", "Cy") == [1, 2, 2]


def test_a_group_needs_a_leader_and_takes_none_that_are_shaken():
    with pytest.raises(Refusal, match=r"leader.*fireteam"):
        squad().act("activate 1", "6").act("activate Bo, Cy with 2 dice")
    with pytest.raises(Refusal, match=r"Shaken.*group"):
        squad("Q3 C2, leader").mark("Cy", "Shaken").act("activate 1", "6").act("activate Bo, Cy with 2 dice")


def test_a_group_is_at_most_five():
    scene = Scene("flying-lead").add("Ann", "Q3 C2, leader")
    for number in range(6):
        scene.add(f"Rifleman {number}", "Q4 C2")
    with pytest.raises(Refusal, match="5 figures"):
        scene.act("activate riflemen with 2 dice")


@pytest.mark.parametrize(("dice", "result"), [("25", Result.HIT), ("26", Result.MISSED)])
def test_a_fireteam_activates_together_and_each_who_joins_the_fire_spends_an_action(dice, result):
    # Ann comes to 6, and the two who join her cancel the Rebel's Combat.
    member = "Q4 C2, fireteam Alpha"
    scene = squad(member, member, member).act("activate fireteam with 2 dice", "44")
    assert scene.attack("Rebel, with Bo and Cy", dice).result is result
    assert actions(scene, "Ann", "Bo", "Cy") == [1, 1, 1]


@pytest.mark.parametrize(
    ("rank", "dice", "fires"), [("closest", "26", True), ("second closest", "4 26", True),
    ("second closest", "3", False), ("third closest", "4", False), ("third closest", "5 26", True)],
)  # fmt: skip
def test_passing_over_a_closer_target_takes_a_quality_test(rank, dice, fires):
    scene = squad().act("activate 2", "44").attack(f"Rebel, {rank}", dice)
    assert scene.result is (Result.MISSED if fires else Result.PREVENTED)
    assert actions(scene, "Ann") == [1]


@pytest.mark.parametrize(("settings", "left"), [({}, 0), ({"repair": 1}, 1)])
def test_a_repair_costs_what_the_setting_says(settings, left):
    scene = squad(**settings).act("activate 3", "444").attack("Rebel", "11").act("repair")
    assert scene.markers("Ann") == set()
    assert (scene["Ann"].condition.actions or 0) == left


@pytest.mark.parametrize(("shot", "pinned"), [("35", False), ("34", True)])
def test_an_order_at_a_deadline_rolls_the_fewest_dice_that_it_needs(shot, pinned):
    scene = squad().order("Ann", "at deadline: shoot Rebel").deadline(f"4 {shot}")
    assert (scene["Rebel"].has("Gone to Ground"), scene.up) == (pinned, ["Rebel"])
