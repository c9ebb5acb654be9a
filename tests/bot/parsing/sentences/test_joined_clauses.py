"""Which attack or target the words of a longer sentence belong to, and that none is lost on the way."""

import pytest

from bot.parsing.sentences import deeds, references, split_fire
from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from tests.scenes import Scene


@pytest.fixture
def scene():
    weapons = {"Knife": "skill 12, 1d imp, reach 1", "Broadsword": "skill 12, 1d cut, reach 1"}
    scene = Scene("gurps").add("Ann", "Extra Attack 1, Fast-Draw 12", player=1, **weapons)
    return scene.add("Bo", "ST 10").add("Cy", "ST 10")


@pytest.mark.parametrize(
    "words",
    [
        "punch Bo and fast-draw my knife and stab him",
        "punch Bo, fast-draw my knife and stab him",
        "punch Bo, then draw my dagger, then stab Cy",
        "punch Bo. With my knife, stab Cy",
    ],
)
def test_a_weapon_taken_up_between_two_attacks_is_for_the_second(scene, words):
    read = scene.read(words)
    assert [each.weapon for each in (read, *read.further)] == [None, "Knife"]


def test_a_fast_draw_after_a_punch_is_rolled_and_both_attacks_are_made(scene):
    scene.attack("punch Bo and fast-draw my knife and stab him", "333 555 555")
    assert scene.shots_by("Ann")[:2] == [Result.MISSED, Result.MISSED]


def test_a_fast_draw_added_after_a_comma_is_for_the_attack_before_it(scene):
    read = scene.read("stab Bo with my knife, fast-draw, and kick Cy")
    assert [each.fast_draw for each in (read, *read.further)] == [True, False]


def test_turning_to_a_foe_names_the_target_of_the_next_attack(scene):
    read = scene.read("punch Bo and turn to Cy and kick him")
    assert [each.target for each in (read, *read.further)] == [scene["Bo"].id, scene["Cy"].id]


def test_a_word_for_a_kind_of_weapon_differs_from_a_weapon_of_another_kind(scene):
    read = scene.read("cut Bo with my sword and cut him with my knife")
    assert [each.weapon for each in (read, *read.further)] == ["Broadsword", "Knife"]


@pytest.mark.parametrize("words", ["who is prone", "he's prone"])
def test_what_is_said_of_the_last_target_is_not_said_of_the_others(scene, words):
    read = scene.read(f"punch Bo and kick Cy, -2 dark, {words}")
    assert [(each.posture, len(each.modifiers)) for each in (read, *read.further)] == [(None, 1), ("Prone", 1)]


@pytest.mark.parametrize(
    ("words", "grammar", "note"),
    [
        ("ready knife and sword", deeds.as_action, "“sword” was passed over, since the weapon is the Knife"),
        (
            "punch Bo and kick Cy and take cover",
            deeds.as_attack,
            "“take cover” is an action of its own, and was not done",
        ),
    ],
)
def test_words_that_are_passed_over_are_noted(scene, words, grammar, note):
    assert grammar(words, scene.seen_by("Ann"))[1].doubts == (note,)


@pytest.mark.parametrize("words", ["kneel and fire", "move and shoot Bo", "fire at Bo, then fall back"])
def test_an_action_is_not_done_at_the_cost_of_an_attack_typed_with_it(scene, words):
    with pytest.raises(Refusal, match="is an attack"):
        deeds.as_action(words, scene.seen_by("Ann"))


@pytest.mark.parametrize("dice", ["+1d", "-1d6"])
def test_dice_of_damage_are_not_taken_for_a_modifier_to_hit(scene, dice):
    with pytest.raises(Refusal, match="is dice"):
        scene.read(f"stab Bo, {dice} damage")


@pytest.mark.parametrize("story", ['"the one who is hurt, ha"', "“look at no. 1”"])
def test_story_is_not_reworded(scene, story):
    scene.add("Thug 1", "ST 10")
    assert references.with_names(f"stab Bo {story}", scene.play(None), scene["Ann"]) == f"stab Bo {story}"


def test_a_wait_is_not_cut_inside_a_number_and_may_be_forced_before_its_story(scene):
    _, wait = deeds.as_action('wait: if Bo is within 1,000 yd, stab him, force "ha"', scene.seen_by("Ann"))
    assert (wait.condition, wait.response, wait.force) == ("if Bo is within 1,000 yd", "stab him", True)


@pytest.mark.parametrize(
    ("words", "shares"),
    [
        ("Ann 10 yd, prone Di 20 yd", ["Ann 10 yd", "prone Di 20 yd"]),
        ("Ann and a burst at Di", ["Ann", "a burst at Di"]),
        ("fire at the prone Ann 10 yd, Di 20 yd", ["fire at, the prone Ann 10 yd", "fire at, Di 20 yd"]),
        ("at -2, Ann 10 yd, Di 20 yd", ["at -2, Ann 10 yd", "at -2, Di 20 yd"]),
        ("Bo at Ann, Cy at Di 1,000 yd", ["at Ann", "at Di 1,000 yd"]),
        ('Bo at Ann, Cy at Di "die, scum"', ["at Ann", 'at Di "die, scum"']),
    ],
)
def test_split_fire_keeps_each_targets_words_together(scene, words, shares):
    scene.add("Di", "ST 10", player=2)
    group, everyone = [scene["Bo"], scene["Cy"]], scene.game.characters
    clauses = [each.description for each in split_fire.by_clauses(words, group, everyone)]
    assert (clauses or split_fire.by_targets(words, group, everyone)) == shares


def test_a_decorative_digit_is_not_a_count_of_attackers(scene):
    assert not split_fire.by_clauses("❶ at Ann; ❷ at Ann", [scene["Bo"], scene["Cy"]], scene.game.characters)


def test_a_weapon_that_is_drawn_for_the_second_attack_is_not_lent_to_the_first(scene):
    with pytest.raises(Refusal, match="Say which weapon"):
        scene.plan("cut Bo and fast-draw my knife and stab Cy")


def test_a_shot_and_a_stab_at_one_foe_are_two_attacks(scene):
    assert len(scene.read("shoot Bo and stab him").further) == 1


def test_a_signed_number_for_dr_is_not_taken_as_one_to_hit(scene):
    with pytest.raises(Refusal, match="cannot change DR"):
        scene.read("cut Bo, -2 DR")
