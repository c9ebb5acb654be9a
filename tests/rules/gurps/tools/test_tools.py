"""The GM's tools that deal damage and ask for checks, and what each tool needs to be told."""

import pytest

from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from tests.rules.gurps.rolls import rolling
from tests.scenes import Scene


def ward(ann="", bo=""):
    return Scene("gurps-book", location="random").add("Ann", f"ST 10, {ann}", player=1).add("Bo", f"ST 10, {bo}")


def test_plain_damage_goes_through_the_whole_chain_with_no_defence():
    scene = ward("DR 2").do("3d cr to Ann's leg", "444 551")
    assert (scene.injury("Ann"), scene.markers("Ann")) == (6, {"Leg crippled", "Shock 4", "Stunned", "Prone"})


@pytest.mark.parametrize(
    ("text", "dice", "injuries"),
    [
        ("4 cut to Ann's chest", "", (3, 0)),
        ("Ann takes 1d burn, ignoring DR", "333 3", (3, 0)),
        ("3 hits of 3 cr to Ann's torso", "", (3, 0)),
        ("3 tox to Ann and Bo, torso", "", (1, 3)),
    ],
)
def test_ways_to_deal_damage(text, dice, injuries):
    scene = ward("DR 2").do(text, dice)
    assert (scene.injury("Ann"), scene.injury("Bo")) == injuries


def test_asking_gives_each_player_one_button_and_rolls_for_the_gms_own():
    for roll, result in ((10, Result.SUCCEEDED), (11, Result.FAILED)):
        scene = ward("Stealth 12", "Stealth 9").do("ask Ann and Bo Stealth-2", "333")
        assert [(step.tally.total, step.roll.total) for step in scene.report.steps if step.roll] == [(9 - 2, 9)]
        assert (scene.event.asked, scene.choices) == ((scene["Ann"].id,), [("roll", 12 - 2)])
        assert scene.answer("roll", rolling(roll)).result is result
    assert len(scene.do("ask everyone for a Per roll").game.prompts) == 1


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("ask Bo Alchemy", "no Alchemy"),
        ("ask Ann", "against"),
        ("ask Ann Stelth", "Stelth.*Stealth"),
        ("3d cut to Ann's vitals", "impaling"),
        ("8d [3d] cr ex, Ann 4 yd", "distance"),
        ("3d cr", "who takes"),
        ("3d to Ann", "cr, cut"),
        ("sw cut to Ann", "swing|action"),
        ("blast, Ann 3 yd", "explosion.*dice"),
        ("blast 3d, Ann", "far Ann"),
        ("demolition DR 5", "DR and HP"),
        ("light", "what light"),
        ("rain frogs", "action"),
    ],
)
def test_what_is_missing_is_named(text, named):
    with pytest.raises(Refusal, match=named):
        ward("Stealth 12").do(text)
