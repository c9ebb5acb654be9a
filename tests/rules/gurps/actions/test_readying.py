"""What is in hand, the Ready manoeuvre, and Fast-Draw."""

import pytest

from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from tests.rules.gurps.duels import HIT, MISS, against_two, duel, needs, offered
from tests.rules.gurps.rolls import rolling
from tests.scenes import M4


def with_a_knife(ann):
    return against_two(ann, hands="strict").arm("Ann", "Knife", "skill 12, 1d imp, reach 1, stowed")


def having_used_the_sword(hands):
    scene = duel(hands=hands).arm("Ann", "Maul", "skill 12, 2d cr, ST 10†").attack("sword at Bo", MISS)
    assert scene["Ann"].condition.in_hand == ("Sword",)
    return scene


def test_with_hands_loose_an_attack_puts_its_weapon_in_hand():
    assert having_used_the_sword("loose").attack("maul at Bo", MISS)["Ann"].condition.in_hand == ("Maul",)


def test_with_hands_strict_another_weapon_takes_a_ready():
    scene = having_used_the_sword("strict")
    with pytest.raises(Refusal, match="takes a Ready"):
        scene.plan("maul at Bo")
    assert scene.act("draw my maul")["Ann"].condition.in_hand == ("Maul",)
    assert needs(scene, "Bo") == 12


def test_a_stowed_weapon_counts_once_it_is_readied():
    scene = duel().arm("Bo", "Axe", "skill 14, 1d cut, stowed")
    assert "parry" not in offered(scene)
    assert offered(scene.answer("dodge", "111").act("ready axe", by="Bo"))["parry"] == 10


def test_putting_one_weapon_away_before_any_is_used_leaves_the_other_in_hand():
    scene = duel(hands="strict").arm("Ann", "Knife", "skill 12, 1d imp, reach 1").act("put away my knife")
    assert needs(scene, "sword at Bo") == 16


def test_an_arrow_is_for_the_bow_and_not_for_a_gun():
    scene = duel(sword="").arm("Ann", "Rifle", M4).arm("Ann", "Bow", "skill 12, 1d imp, range 100/150, shots 1(2)")
    scene.set("Ann", "Rifle ammo = 3, Bow ammo = 0").act("ready an arrow")
    assert scene["Ann"].condition.reloading.weapon == "Bow"


@pytest.mark.parametrize(("roll", "up"), [(12, ["Ann"]), (13, ["Bo"])])
def test_fast_draw_keeps_the_turn_on_a_success(roll, up):
    scene = duel("Fast-Draw (Sword) 12, Speed 9").fight("initiative")
    assert scene.act("ready sword", rolling(roll)).up == up


@pytest.mark.parametrize(("dice", "result"), [(rolling(12) + MISS, Result.MISSED), (rolling(13), Result.PREVENTED)])
def test_an_attack_with_a_fast_draw_is_made_only_if_that_succeeds(dice, result):
    scene = duel("Fast-Draw (Knife) 12", hands="strict").arm("Ann", "Knife", "skill 12, 1d imp, stowed")
    assert scene.attack("fast-draw my knife and stab Bo", dice).result is result
    assert scene["Ann"].condition.in_hand == ("Knife",)


@pytest.mark.parametrize(
    "words", ["fast-draw my knife, all-out feint at Bo", "kick Bo and fast-draw stab Cy with knife"]
)
def test_a_fast_draw_is_rolled_whichever_attack_it_is_for(words):
    assert with_a_knife("Fast-Draw 10, Extra Attack 1").attack(words, "555").result is Result.PREVENTED


def test_a_fast_draw_takes_the_skill_later_in_the_turn_too():
    scene = with_a_knife("Extra Attack 1, Speed 9").fight("initiative").attack("punch Bo, more to come", "555")
    with pytest.raises(Refusal, match="no Fast-Draw skill"):
        scene.plan("fast-draw my knife and stab Bo")


def test_fast_draw_saves_one_turn_of_a_reload_and_no_more():
    scene = duel("Fast-Draw (Arrow) 16, Speed 9", sword="").arm(
        "Ann", "Bow", "skill 12, 1d imp, range 100/150, shots 1(2)"
    )
    scene.set("Ann", "Bow ammo = 0").fight("initiative")
    assert scene.act("ready an arrow", HIT).up == ["Ann"]
    assert scene.act("ready an arrow").up == ["Bo"]
