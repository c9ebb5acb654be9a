import pytest

from rules.core.model.events import Result
from tests.rules.gurps.duels import HIT, MISS, duel, needs, offered
from tests.rules.gurps.rolls import rolling

ARMED = "Dodge 8, Parry 10, Block 9"


def shot_at(name, weapon, bo=ARMED):
    return offered(duel(bo=bo).arm("Ann", name, f"skill 14, {weapon}"), f"{name} at Bo, 2 yd")


@pytest.mark.parametrize(
    ("name", "weapon", "parry", "block"),
    [
        ("Pistol", "1d pi, range 99", None, None),
        ("Laser", "1d tbb, range 99", None, None),
        ("Longbow", "1d imp, range 99", None, 9),
        ("Sling", "1d pi, range 99", None, 9),
        ("Hatchet", "1d cut, range 9, thrown", 9, 9),
        ("Knife", "1d imp, range 9, thrown", 8, 9),
    ],
)
def test_what_each_defence_can_stop(name, weapon, parry, block):
    numbers = shot_at(name, weapon)
    assert (numbers["dodge"], numbers.get("parry"), numbers.get("block")) == (8, parry, block)


def test_a_block_needs_a_shield():
    assert offered(duel(bo="Shield 14"))["block"] == 10
    assert "block" not in offered(duel(bo="Shield 14, Block 0"))
    assert "block" not in offered(duel(bo="Shield 14").mark("Bo", "Left arm crippled"))


@pytest.mark.parametrize(("text", "bonus"), [("", 2), ("from the shield side", 2 - 2), ("from the side", -2)])
def test_db_adds_to_all_three_from_the_front_or_the_shields_side(text, bonus):
    numbers = offered(duel(bo=f"{ARMED}, DB 2"), f"Bo, {text}")
    assert [numbers[key] for key in ("dodge", "parry", "block")] == [8 + bonus, 10 + bonus, 9 + bonus]


def test_db_counts_against_arrows_and_not_bullets():
    bo = f"{ARMED}, DB 2"
    assert (shot_at("Bow", "1d imp, range 99", bo)["dodge"], shot_at("Gun", "1d pi, range 99", bo)["dodge"]) == (10, 8)


def test_one_retreat_a_turn_counts_against_all_of_that_foes_attacks():
    scene = (
        duel(bo=ARMED).add("Cy", "ST 10", Axe="skill 14, 1d cut").attack("Bo", HIT).answer("dodge and retreat", "222")
    )
    assert offered(scene) == {"dodge": 11, "parry": 11, "block": 10}
    assert offered(scene.answer("dodge", "222"), "Bo", by="Cy") == {"dodge": 8, "parry": 10, "block": 9}
    assert "dodge-retreat" in offered(scene.answer("dodge", "222").act("wait", by="Bo"))


@pytest.mark.parametrize(("bo", "bonus"), [("Brawling 14", 1), ("Boxing 14", 3), ("Judo 14", 3), ("Karate 14", 3)])
def test_some_unarmed_parries_retreat_better(bo, bonus):
    assert offered(duel(bo=bo), "stab Bo")["parry-retreat"] == 10 + bonus


def test_a_fencing_parry_retreats_at_plus_3():
    assert offered(duel().arm("Bo", "Rapier", "skill 14, 1d imp, parry 0F"))["parry-retreat"] == 13


@pytest.mark.parametrize("marker", ["Grappled", "Stunned", "Kneeling", "Sitting"])
def test_the_grappled_stunned_kneeling_and_sitting_cannot_retreat(marker):
    assert offered(duel().mark("Bo", marker)).keys() == {"dodge"}


@pytest.mark.parametrize(
    ("parry", "bo", "each"),
    [
        ("0", "", 4),
        ("0F", "", 2),
        ("0", "Weapon Master", 2),
        ("0", "Trained By A Master", 2),
        ("0F", "Weapon Master", 1),
    ],
)
def test_each_further_parry_is_minus_4_halved_for_fencing_and_for_mastery(parry, bo, each):
    scene, numbers = duel(bo=bo).arm("Bo", "Blade", f"skill 30, 1d cut, parry {parry}"), []
    for _ in range(3):
        numbers.append(offered(scene)["parry"])
        scene.answer("parry", "333")
    assert numbers == [18, 18 - each, 18 - 2 * each]


def test_a_second_weapon_starts_afresh_only_if_it_is_in_hand():
    scene = duel().arm("Bo", "Axe", "skill 14, 1d cut").arm("Bo", "Knife", "skill 12, 1d imp")
    assert offered(scene.attack("Bo", HIT).answer("parry", "333"))["parry"] == 10 - 4
    scene.answer("dodge", "222").act("ready knife", by="Bo").act("ready axe", by="Bo")
    assert offered(scene.attack("Bo", HIT).answer("parry", "333"))["parry"] == 9


def test_an_unbalanced_weapon_cannot_parry_after_attacking():
    scene = duel().arm("Bo", "Axe", "skill 14, 1d cut, parry 0U").attack("Ann", MISS, by="Bo")
    assert "parry" not in offered(scene)
    assert offered(scene.answer("dodge", "222").act("wait", by="Bo"))["parry"] == 10


@pytest.mark.parametrize(
    ("bo", "text", "parry"),
    [
        ("Brawling 14", "cut Bo", 7),
        ("Brawling 14", "stab Bo", 10),
        ("Brawling 14", "punch Bo", 10),
        ("Judo 14", "cut Bo", 10),
        ("Karate 14", "cut Bo", 10),
        ("Brawling 12, Parry 11", "cut Bo", 8),
    ],
)
def test_bare_hands_parry_a_swung_weapon_at_minus_3(bo, text, parry):
    assert offered(duel(bo=bo), text)["parry"] == parry


@pytest.mark.parametrize(
    ("acrobatics", "roll", "result"), [(12, 10, "defended"), (12, 11, "hit"), (13, 6, "defended"), (13, 7, "hit")]
)
def test_an_acrobatic_dodge_is_plus_or_minus_2_once_a_turn(acrobatics, roll, result):
    scene = duel(bo="Acrobatics 12").attack("Bo", HIT)
    assert (
        scene.answer("acrobatic dodge", rolling(acrobatics) + rolling(roll) + "1" * (result == "hit")).result == result
    )
    assert "acrobatic" not in offered(scene)


def test_a_feverish_defence_is_plus_2_for_1_fp():
    scene = duel().attack("Bo", HIT).answer("feverish dodge", rolling(10))
    assert (scene.result, scene["Bo"].condition.fatigue) == (Result.DEFENDED, 1)


@pytest.mark.parametrize(
    ("preset", "bo", "side", "behind"),
    [
        ("gurps-book", "", 6, None),
        ("gurps-book", "Peripheral Vision", 8, 6),
        ("gurps-book", "360° Vision", 8, 8),
        ("gurps", "", 6, 8),
    ],
)
def test_a_defence_is_minus_2_from_the_side_and_by_the_book_none_from_behind(preset, bo, side, behind):
    assert offered(duel(bo=bo, preset=preset), "Bo, from the side")["dodge"] == side
    if behind:
        assert offered(duel(bo=bo, preset=preset), "Bo, from behind")["dodge"] == behind
    else:
        assert duel(bo=bo).attack("Bo, from behind", f"{HIT} 1").result is Result.HIT


def test_all_out_defense_increases_the_defence_named_or_else_the_first_used():
    def plain(scene):
        numbers = offered(scene)
        return [numbers["dodge"], numbers["parry"]]

    assert plain(duel(bo=ARMED).act("all-out defense, parry", by="Bo")) == [8, 12]
    scene = duel(bo=ARMED).act("all-out defense", by="Bo")
    assert plain(scene) == [10, 12]
    assert plain(scene.answer("dodge", "222")) == [10, 10]


@pytest.mark.parametrize(("second", "result"), [("344 1", Result.HIT), ("334", Result.DEFENDED)])
def test_all_out_defense_double_is_a_second_and_different_defence(second, result):
    scene = duel(bo=ARMED).act("all-out defense double", by="Bo").attack("Bo", HIT)
    assert scene.answer("dodge", f"333 {second}").result is result


def test_the_blind_attack_and_defend_badly_whatever_the_light():
    newly, always = (
        duel().mark("Ann", "Blinded").mark("Bo", "Blinded"),
        duel("Blindness", "Blindness").mark("Ann", "blind"),
    )
    assert (needs(newly, "Bo, total darkness"), needs(always, "Bo")) == (6, 10)
    assert offered(newly, "Bo, +5")["dodge"] == offered(always)["dodge"] == 4


def test_an_art_or_a_technique_is_not_the_skill_that_it_is_named_after():
    numbers = offered(duel(bo="Judo 12, Judo Throw 18, Karate Art 18, Shield Wall Training 1"))
    assert (numbers["parry"], numbers.get("block")) == (3 + 12 // 2, None)


def test_against_several_blows_an_acrobatic_dodge_still_shows_what_a_failure_leaves():
    [prompt] = duel("Extra Attack 1", "Dodge 8, Acrobatics 12").attack("Bo twice", HIT * 2).game.prompts
    assert "Acrobatic dodge (10, or 6, then Dodge 8)" in map(str, prompt.ask.choices)


def test_with_a_sword_in_one_hand_and_the_other_arm_crippled_there_is_no_bare_parry():
    scene = duel(bo="Karate 20").arm("Bo", "Sword", "skill 10, 1d cut, reach 1").mark("Bo", "Left arm crippled")
    assert offered(scene, "punch Bo")["parry"] == 3 + 10 // 2
