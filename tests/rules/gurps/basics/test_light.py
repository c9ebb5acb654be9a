import pytest

from rules.core.base.refusal import Refusal
from tests.scenes import Scene


def cellar(ann=""):
    return (
        Scene("gurps-book").add("Ann", f"ST 10, {ann}", Gun="skill 30, 1d pi").add("Thug", "ST 10").add("Bo", "ST 10")
    )


def penalty(scene, text="", yards=2):
    return sum(
        each.value for each in scene.plan(f"Thug, {yards} yd, {text}").to_hit.tally.modifiers if each.topic == "light"
    )


def test_the_torch_table():
    table = {0: -3, 1.9: -3, 2: -4, 3: -4, 4: -5, 6: -6, 8: -7, 10: -8, 12: -9, 14: -9, 14.5: -10, 40: -10}
    assert {yards: penalty(cellar(), f"torch {yards} yd from target") for yards in table} == table


def test_the_headlamp_table_with_night_vision_5():
    table = {0: 0, 2: 0, 5: 0, 6: -1, 8: -2, 10: -3, 12: -4, 14: -5, 16: -6, 18: -7, 20: -8, 22: -9, 24: -9, 25: -10}
    assert {yards: penalty(cellar("Night Vision 5"), "my headlamp", yards) for yards in table} == table


@pytest.mark.parametrize(
    ("source", "beside_it"),
    [("candle", -5), ("lighter", -5), ("kerosene lantern", -3), ("bull’s-eye lantern", -2), ("mini-flashlight", -3),
     ("head light", -3), ("micro-light", -5), ("key chain light", -5), ("light -4", -4), ("light of range 10", -5)],
)  # fmt: skip
def test_each_source_in_an_attack_and_for_the_scene(source, beside_it):
    assert penalty(cellar(), f"{source} 4 yd from target") == beside_it - 2
    assert penalty(cellar().do(f"light {source.removeprefix('light ')}")) == beside_it


def test_the_best_light_counts():
    assert penalty(cellar(), "torch 10 yd from target, candle 1 yd from target") == -5
    assert penalty(cellar().do("light torch 10 yd, candle 1 yd")) == -5


def test_with_no_light_it_is_minus_10_whatever_the_night_vision():
    assert (
        penalty(cellar("Night Vision 9"), "total darkness") == penalty(cellar("Night Vision 9").do("light none")) == -10
    )


def test_the_scenes_light_lasts_until_changed_and_an_attack_can_say_otherwise():
    scene = cellar().do("light torch")
    assert [penalty(scene, text) for text in ("", "6 yd from the light", "-1 darkness", "daylight")] == [-3, -6, -1, 0]
    assert penalty(scene.do("light daylight")) == 0


def test_a_carried_light_is_as_far_from_the_target_as_its_bearer():
    assert penalty(cellar().do("light torch carried by Ann"), yards=7) == -6
    assert penalty(cellar().do("light torch on Thug"), yards=7) == -3


def test_an_attack_must_say_where_its_light_is():
    with pytest.raises(Refusal, match=r"far.*torch"):
        cellar().plan("Thug, 2 yd, by torchlight")


def test_lights_add_to_the_scenes():
    scene = cellar().do("light lantern on Thug").do("light add candle carried by Ann")
    assert [each.bearer for each in scene.game.settings.lights] == [scene["Thug"].id, scene["Ann"].id]
    assert [penalty(scene, text, yards=7) for text in ("my torch", "light -4")] == [-3, -4]
