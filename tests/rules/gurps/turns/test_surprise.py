from rules.core.model.events import Result
from tests.rules.gurps.duels import MISS, duel
from tests.rules.gurps.rolls import rolling


def test_the_surprised_roll_iq_as_each_turn_starts_at_plus_1_for_each_try():
    scene = duel().mark("Ann", "Surprised")
    assert scene.attack("Bo", rolling(11)).result is Result.PREVENTED
    assert scene.attack("Bo", rolling(12)).result is Result.PREVENTED
    assert (scene.attack("Bo", rolling(12) + MISS).result, scene.markers("Ann")) == (Result.MISSED, set())


def test_in_a_fight_the_surprised_lose_their_turn():
    assert duel("Speed 9").mark("Ann", "Surprised").fight("initiative", rolling(11)).up == ["Bo"]


def test_total_surprise_freezes_for_1d_turns_before_any_roll():
    scene = duel().mark("Ann", "Total Surprise").act("wait", "3").act("wait").act("wait")
    assert scene.act("wait", rolling(10)).markers("Ann") == set()


def test_combat_reflexes_never_freezes_and_is_plus_6():
    assert duel("Combat Reflexes").mark("Ann", "Total Surprise").act("wait", rolling(16)).markers("Ann") == set()
