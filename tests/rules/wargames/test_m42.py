import pytest

from rules.core.base.refusal import Refusal
from rules.core.commands.settings import change_setting
from rules.core.model.events import Result
from rules.core.model.fight import TurnOrder
from rules.wargames.chain import AUTOMATIC, IMPOSSIBLE
from tests.rules.wargames.chains import needed
from tests.scenes import Scene

CARRIER = "vehicle, Ev 3, T 6, armour 5, Ld 8"
SUPPRESSING = {1: "4 3 1", 2: "44 33 11", 3: "444 333 111", 4: "4444 3333 1111"}
"""Dice that hit the carrier and penetrate it so many times, and fail to kill it."""


def field(foe="Ev 3, T 3, Ld 7, models 5", ann="BS 3", gun="S 5, pen 6, range 48", **settings):
    return Scene("m42", **settings).add("Ann", ann, side="Guard", Cannon=gun).add("Foe", foe, side="Orks", Gun="S 3")


def suppress(scene, times, then=""):
    return scene.attack(f"Foe, {times} shots", SUPPRESSING[times] + then)


def with_chart(scene, chart):
    return scene.change(lambda play: change_setting(play, "chart", chart))


@pytest.mark.parametrize(
    ("attacker", "needs"),
    [(9, AUTOMATIC), (8, AUTOMATIC), (7, 2), (6, 3), (5, 4), (4, 5), (3, 6)],
)
def test_one_chart_serves_all_three_steps(attacker, needs):
    scene = field("Ev 5, armour 5, T 5", f"BS {attacker}", f"S {attacker}, pen {attacker}")
    assert needed(scene) == [needs] * 3


@pytest.mark.parametrize("attacker", [2, 0])
def test_three_behind_is_impossible(attacker):
    assert needed(field("armour 5, T 5", gun=f"S {attacker}, pen {attacker}"))[1:] == [IMPOSSIBLE] * 2


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        ("24 in", 3), ("25 in", 4), ("long range", 4), ("concealed", 4), ("gone to ground", 4),
        ("exposed", 2), ("long range, concealed, gone to ground", 6), ("long range, exposed", 3),
        ("dug in", 3), ("-1 smoke", 4), ("+1 spotter", 2), ("concealed +1", 4), ("concealed -1", 4),
    ],
)  # fmt: skip
def test_modifiers_change_the_hit_and_never_the_penetration(text, needs):
    assert needed(field("Ev 2, armour 6"), text)[:2] == [needs, 4]


@pytest.mark.parametrize(("marker", "needs"), [("concealed", 5), ("gone to ground", 5), ("exposed", 3)])
def test_a_marker_and_its_word_count_once(marker, needs):
    scene = field().mark("Foe", marker)
    assert needed(scene)[0] == needed(scene, marker)[0] == needs


def test_what_the_attack_says_wins_over_a_marker():
    assert needed(field().mark("Foe", "concealed"), "in the open")[0] == 4


@pytest.mark.parametrize(
    ("foe", "setting", "text", "needs"),
    [
        ("T 5", "off", "", 4),
        ("T 5", "off", "dug in", 5),
        ("T 5", "off", "hard cover", 4),
        ("T 5", "on", "hard cover", 5),
        ("T 5", "on", "hard cover, dug in", 5),
        ("T 5, vehicle", "on", "hard cover, dug in", 4),
    ],
)
def test_shelter_adds_one_to_the_toughness_of_infantry(foe, setting, text, needs):
    assert needed(field(foe, hard_cover=setting), text) == [4, needs]


def test_certain_steps_roll_no_dice():
    assert field("Ev 0, T 2, models 2").attack("Foe", dice="").effect("Foe").losses == {"model": 1}
    scene = field("armour 9").attack("Foe", "4")
    assert (scene.result, scene["Foe"].condition.lost) == (Result.HIT, 0)


def test_a_volley_that_cannot_hit_is_refused():
    with pytest.raises(Refusal, match="cannot hit"):
        field().attack("Foe, long range, concealed, gone to ground")


def test_a_chart_of_one_row_is_read_from_its_middle_and_its_edges_go_on():
    scene = with_chart(field("Ev 3, armour 1, T 9"), "2+, 3+, 5+, 6+, 6+")
    assert needed(scene) == [5, 2, 6]


def test_a_chart_of_several_rows_has_the_attacker_down_and_the_defender_across():
    scene = with_chart(field("Ev 1, armour 3, T 9", "BS 2", "S 9, pen 1"), "4 5 - / a 3 6 / 2 2 5")
    assert needed(scene) == [AUTOMATIC, IMPOSSIBLE, 5]


@pytest.mark.parametrize(("chart", "problem"), [("3 4 9", "9.*2 to 6"), ("3 4", "middle"), ("4 5 / 3", "length")])
def test_a_malformed_chart_is_refused(chart, problem):
    with pytest.raises(Refusal, match=problem):
        with_chart(field(), chart)


@pytest.mark.parametrize(("times", "marker"), [(1, "Shaken"), (2, "Stunned")])
def test_each_penetration_that_does_not_kill_is_a_suppression_marker(times, marker):
    assert suppress(field(CARRIER), times).markers("Foe") == {marker}


@pytest.mark.parametrize(
    ("foe", "dice", "markers"),
    [(CARRIER, "3", set()), (CARRIER, "4 2", set()), (CARRIER, "4 3 5", {"Destroyed"}),
     ("vehicle, T 6", "4 4", {"Shaken"})],
)  # fmt: skip
def test_only_armour_that_holds_spares_a_vehicle_that_is_hit(foe, dice, markers):
    assert field(foe).attack("Foe", dice).markers("Foe") == markers


def test_markers_add_up_over_volleys():
    scene = suppress(suppress(field(CARRIER), 1), 1)
    assert scene.markers("Foe") == {"Stunned"}
    assert suppress(scene, 1, then="66").markers("Foe") == {"Abandoned"}


@pytest.mark.parametrize("times", [3, 4])
@pytest.mark.parametrize(("check", "marker"), [("44", "Stunned"), ("45", "Abandoned")])
def test_a_bailed_out_crew_tests_leadership(times, check, marker):
    assert suppress(field(CARRIER), times, then=check).markers("Foe") == {marker}


def test_the_crew_tests_only_once_the_firing_side_is_done():
    scene = suppress(field(CARRIER).add("Bo", "BS 3", side="Guard").fight(), 3)
    assert scene.markers("Foe") == {"Bailed Out"}
    scene.done("Bo", dice="44")
    assert "Stunned" in [
        each.name for event in scene.report.events for effect in event.effects for each in effect.gained
    ]
    assert (scene.markers("Foe"), scene.up, scene.game.fight.round) == (set(), ["Ann", "Bo"], 2)


def test_a_shaken_vehicle_may_shoot_but_not_after_moving():
    scene = suppress(field(CARRIER).fight(), 1)
    with pytest.raises(Refusal, match="Shaken"):
        scene.attack("Ann, after moving", by="Foe")
    assert scene.attack("Ann", "1", by="Foe").markers("Foe") == set()


def test_a_shaken_vehicle_that_moves_has_had_its_turn():
    scene = suppress(field(CARRIER).fight(), 1).act("move", by="Foe")
    assert (scene.markers("Foe"), scene.up) == (set(), ["Ann"])


@pytest.mark.parametrize(("marker", "way_out"), [("Stunned", "next turn"), ("Bailed Out", "leadership")])
def test_what_a_marker_forbids_is_refused_with_the_way_out(marker, way_out):
    scene = field(CARRIER).mark("Foe", marker)
    for deed, text in ((scene.attack, "Ann"), (scene.act, "move")):
        with pytest.raises(Refusal, match=f"{marker}.*{way_out}"):
            deed(text, by="Foe")


def test_outside_a_fight_waiting_ends_stunned():
    assert suppress(field(CARRIER), 2).act("wait", by="Foe").markers("Foe") == set()


@pytest.mark.parametrize(
    ("setting", "dice", "markers"),
    [("on", "3", set()), ("on", "4 1", {"Suppressed"}), ("on", "4 2", {"Suppressed"}), ("off", "4 2", set())],
)
def test_any_hit_suppresses_infantry(setting, dice, markers):
    assert field(infantry_suppression=setting).attack("Foe", dice).markers("Foe") == markers


def test_suppressed_infantry_that_passes_acts_without_testing_again():
    scene = field().fight().attack("Foe", "4 1  34").act("move", by="Foe").attack("Ann", "11111", by="Foe")
    assert scene.markers("Foe") == set()


def test_suppressed_infantry_that_fails_loses_its_turn():
    scene = field().fight().attack("Foe", "4 1  44")
    assert (scene.markers("Foe"), scene.up) == ({"Gone to Ground"}, ["Ann"])


def test_infantry_suppressed_while_it_is_up_tests_as_it_acts():
    scene = field().fight(TurnOrder.FREE).attack("Foe", "4 1").attack("Ann", "44", by="Foe")
    assert scene.result is Result.PREVENTED


@pytest.mark.parametrize(("foe", "markers"), [("models 5", {"Gone to Ground"}), (CARRIER, set())])
def test_only_infantry_goes_to_ground_by_idling(foe, markers):
    assert field(foe).fight().attack("Foe", "1").act("wait", by="Foe").markers("Foe") == markers


def test_nobody_goes_to_ground_after_moving_or_outside_a_fight():
    assert field().fight().act("move").done("Ann").markers("Ann") == set()
    assert field().act("wait").markers("Ann") == set()
