import pytest

from bot.parsing.sentences import deeds
from rules.core.base.refusal import Refusal
from rules.core.grid.squares import Square
from tests.rules.doorway import with_a_shut_door


@pytest.mark.parametrize(
    ("preset", "action"),
    [
        *((each, "go prone") for each in ("gurps-book", "flying-lead", "katzbalger", "m42")),
        *((each, "go to ground") for each in ("m42", "flames")),
        ("gurps-book", "kneel"),
        ("gurps-book", "get up"),
        ("gurps-book", "draw my pistol"),
        ("katzbalger", "switch to pistol"),
    ],
)
def test_an_action_after_an_attack_does_not_change_it_and_is_noted(preset, action):
    scene = with_a_shut_door(preset)
    read = scene.read(f"shoot Foe then {action}")
    assert read.replace(doubts=()) == scene.read("shoot Foe")
    assert read.doubts == (f"“{action}” is an action of its own, and was not done",)


@pytest.mark.parametrize(("preset", "action"), [("m42", "go to ground"), ("katzbalger", "get up")])
def test_an_action_before_an_attack_is_not_passed_over_or_given_to_the_target(preset, action):
    with pytest.raises(Refusal, match=f"“{action}” is an action of its own"):
        with_a_shut_door(preset).read(f"{action} and shoot Foe")


@pytest.mark.parametrize("preset", ["gurps-book", "katzbalger"])
def test_a_posture_that_is_taken_for_an_attack_is_said_not_to_last(preset):
    scene = with_a_shut_door(preset)
    read = scene.read("go prone and shoot Foe")
    assert read.replace(doubts=()) == scene.read("shoot Foe while prone")
    assert "this attack only" in read.doubts[0]


@pytest.mark.parametrize("preset", ["gurps-book", "flying-lead", "katzbalger"])
@pytest.mark.parametrize(
    "words", ["open the door and move to B1", "open the door and go through", "get up and run to B1"]
)
def test_neither_of_two_actions_is_passed_over(preset, words):
    with pytest.raises(Refusal, match="more than one action"):
        with_a_shut_door(preset).act(words)


@pytest.mark.parametrize("preset", ["gurps-book", "flying-lead"])
@pytest.mark.parametrize("words", ["go through the door", "go to the door", "go through the window"])
def test_going_through_a_thing_is_not_taking_cover_behind_it(preset, words):
    with pytest.raises(Refusal):
        with_a_shut_door(preset).act(words)


@pytest.mark.parametrize("preset", ["gurps-book", "flying-lead", "m42"])
def test_running_to_a_square_and_taking_cover_is_one_action(preset):
    assert with_a_shut_door(preset).act("run to B1 and take cover")["Ann"].square == Square.read("B1")


@pytest.mark.parametrize(
    ("words", "plain"),
    [
        ("I turn and kneel, 3 shots at Foe", "3 shots at Foe while kneeling"),
        ("aim and kneel, 3 shots at Foe", "aim, 3 shots at Foe while kneeling"),
        ("I turn then step to B1, 3 shots at Foe", "step to B1, 3 shots at Foe"),
        ("shoot Foe as he turns and takes cover", "shoot Foe, he's in cover"),
        ("I keep hold of Foe and take him down", "take Foe down"),
        ("aim and shoot Foe, I kneel", "aim and shoot Foe while kneeling"),
        ("Ann shoots Foe and goes prone", "shoot Foe"),
    ],
)
def test_only_the_attackers_own_action_after_the_attack_is_taken_out(words, plain):
    scene = with_a_shut_door()
    assert scene.read(words).replace(doubts=()) == scene.read(plain)


@pytest.mark.parametrize(
    "words", ["take cover next to the door", "go to B1 and take cover", "take aim at Foe and hold"]
)
def test_one_action_in_two_clauses_is_still_one(words):
    assert deeds.as_action(words, with_a_shut_door().seen_by("Ann"))[1].doubts == ()


def test_drawing_a_bow_is_part_of_the_shot():
    scene = with_a_shut_door().arm("Ann", "Longbow", "skill 12, 1d imp, range 200")
    assert scene.read("aim at Foe and draw my longbow").weapon == "Longbow"
