import pytest

from rules.core.base.refusal import Refusal
from tests.rules.gurps.duels import MISS, duel


def test_a_step_goes_with_an_action_or_an_attack():
    scene = duel().arm("Ann", "Bow", "skill 12, 1d imp, range 99, shots 1(1)").map("6x6").place(Ann="B2", Bo="E2")
    scene.attack("step to A2 and shoot Bo", MISS).act("step to A1 and ready an arrow")
    assert (str(scene["Ann"].square), scene["Ann"].condition.spent) == ("A1", {"Bow": 0})
    assert scene.act("step back and evaluate Bo")["Ann"].condition.evaluation.size == 1
    with pytest.raises(Refusal, match="too long"):
        scene.act("step to A3 and aim at Bo")


def test_a_step_to_another_square_leaves_cover_with_an_action_as_with_an_attack():
    scene = duel().map("9x9").place(Ann="A1").mark("Ann", "cover")
    assert scene.act("step to A2 and evaluate Bo").markers("Ann") == set()
