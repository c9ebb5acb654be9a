import pytest

from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from tests.scenes import Scene

MISS = "26"


def watch(weapon="", text="overwatch", quality=4):
    scene = Scene("flying-lead").add("Ann", f"Q{quality} C2", player=1, Rifle=f"+2, range long, {weapon}")
    return scene.add("Rebel", "Q4 C2").act(text)


def is_watching(scene):
    return scene["Ann"].has("Overwatch")


def test_it_is_closed_to_q5_and_worse():
    with pytest.raises(Refusal, match="Q5"):
        watch(quality=5)


def test_it_costs_two_actions():
    with pytest.raises(Refusal, match="2 actions"):
        watch().fight().act("activate 1", "6").act("overwatch")


def test_it_fires_by_itself_at_an_enemy_who_acts_in_view_and_then_ends():
    scene = watch().act("move in view of Ann", "34", by="Rebel")
    assert scene.markers("Rebel") == {"Gone to Ground", "Prone"}
    assert not is_watching(scene)


@pytest.mark.parametrize(("dice", "result"), [("32", Result.HIT), ("22", Result.MISSED)])
def test_a_watcher_that_was_not_mentioned_waits_for_the_gm_to_set_it_off(dice, result):
    # In band 2, each side adds 2.
    scene = watch().act("move", by="Rebel")
    assert is_watching(scene)
    assert scene.do("Rebel in view of Ann, band 2", dice).shots_by("Ann") == [result]


@pytest.mark.parametrize(
    ("weapon", "text", "lasts"),
    [("high rate of fire", "overwatch", True), ("select fire", "overwatch", False),
     ("select fire", "overwatch using select fire", True)],
)  # fmt: skip
def test_what_lets_it_outlast_a_shot(weapon, text, lasts):
    assert is_watching(watch(weapon, text).act("move in view of Ann", MISS, by="Rebel")) == lasts


@pytest.mark.parametrize(("dice", "holds"), [("4", True), (f"3 {MISS}", False)])
def test_holding_fire_takes_a_quality_test(dice, holds):
    assert is_watching(watch().order("Ann", "hold fire").act("move in view of Ann", dice, by="Rebel")) == holds


def test_a_watcher_can_be_asked():
    scene = watch().order("Ann", "overwatch: ask").act("move in view of Ann", by="Rebel")
    assert "Gone to Ground" in scene.answer("fire", "34").markers("Rebel")


def test_it_lasts_through_waiting_but_not_through_anything_else():
    assert is_watching(watch().act("wait"))
    assert not is_watching(watch().act("move"))


@pytest.mark.parametrize(("dice", "result"), [("46", Result.HIT), ("36", Result.MISSED)])
def test_a_hidden_watcher_fires_from_ambush_and_is_revealed(dice, result):
    # Ann adds 2 + 2 + 1, against a total of 8.
    scene = watch().mark("Ann", "Hidden").act("move in view of Ann", dice, by="Rebel")
    assert (scene.shots_by("Ann"), scene.markers("Ann")) == ([result], set())


def test_naming_someone_who_is_not_watching_does_not_slip_past_those_who_are():
    scene = watch().add("Bo", "Q4 C2", player=1)
    assert "On Overwatch: Ann" in scene.act("move in view of Bo", by="Rebel").card
    scene.map("8x8").place(Ann="A1", Bo="A2", Rebel="D1")
    assert scene.act("move to C1 in view of Bo", MISS, by="Rebel").shots_by("Ann") == [Result.MISSED]


def test_a_figure_does_nothing_more_until_the_watcher_has_answered():
    scene = watch().order("Ann", "overwatch: ask").act("move in view of Ann", by="Rebel")
    with pytest.raises(Refusal, match="Rebel must wait for Ann"):
        scene.act("go prone", by="Rebel")
    assert "Prone" in scene.answer("fire", MISS).act("go prone", by="Rebel").markers("Rebel")
