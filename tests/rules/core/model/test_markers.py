import pytest

from rules.core.base.refusal import Refusal
from rules.systems import PRESETS
from tests.scenes import Scene


def lone_figure(preset):
    scene = Scene(preset)
    return scene.add("Ann", scene.system.sheet_line.example)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(
    ("typed", "name"),
    [("gone to ground", "Gone to Ground"), ("SHAKEN", "Shaken"), ("suppressed", "Suppressed"), ("On fire", "On fire")],
)
def test_any_marker_can_be_set_in_any_system(preset, typed, name):
    assert lone_figure(preset).mark("Ann", typed)["Ann"].has(name)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_marker_lasts_for_that_many_of_its_bearers_turns(preset):
    scene = lone_figure(preset).mark("Ann", "Dazzled", turns=2)
    scene.add("Bo", scene.system.sheet_line.example).act("wait", by="Bo")
    assert scene.act("wait")["Ann"].marker("Dazzled").turns == 1
    assert scene.act("wait").markers("Ann") == set()


def test_marking_again_in_another_case_replaces_the_marker():
    scene = lone_figure("gurps").mark("Ann", "On fire", turns=1).mark("Ann", "on FIRE")
    assert [(marker.name, marker.turns) for marker in scene["Ann"].markers] == [("on FIRE", None)]


def test_several_turns_in_one_action_each_count():
    scene = lone_figure("gurps").mark("Ann", "Dazzled", turns=5).act("wait 3 turns")
    assert scene["Ann"].marker("Dazzled").turns == 2


def test_a_character_that_is_out_for_some_turns_can_wait_them_out():
    scene = lone_figure("gurps").mark("Ann", "Unconscious", turns=1)
    with pytest.raises(Refusal, match=r"Unconscious.*wait"):
        scene.act("stand up")
    assert scene.act("wait").markers("Ann") == {"Prone"}
