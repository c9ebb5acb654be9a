import pytest

from rules.core.base.refusal import Refusal
from rules.core.commands import roster
from rules.core.model.events import Result
from rules.gurps.model.fighter import loaded
from tests.rules.gurps.duels import HIT, MISS, against_two, duel, needs
from tests.scenes import M4


def melee(ann="", bo="", **more):
    return duel(ann, bo, **more).arm("Ann", "Knife", "skill 14, 1d imp, reach C").add("Cy", "HP 100", player=2)


def blows(scene, text):
    return [(each.weapon.name, each.target.name) for each in scene.plan(text).plans]


@pytest.mark.parametrize(
    ("text", "ann", "numbers"),
    [
        ("sword at Bo, all-out double", "", [16, 16]),
        ("rapid strike at Bo with my sword", "", [10, 10]),
        ("rapid strike at Bo with my sword", "Trained By A Master", [13, 13]),
        ("rapid strike at Bo with my sword", "Weapon Master", [13, 13]),
        ("rapid strike, punch Bo", "Weapon Master", [4, 4]),
        ("flurry of blows at Bo with my sword", "", [13, 13]),
        ("rapid strike with my sword, all-out, Bo's arm and Cy's leg", "", [12, 12]),
        ("dual-weapon attack at Bo with sword and knife", "", [12, 6]),
        ("dual-weapon attack at Bo with sword and knife", "Ambidexterity, Extra Attack 1", [12, 10]),
        ("sword at Bo twice", "Extra Attack 1", [16, 16]),
        ("sword at Bo and kick Cy, -2 dark", "Extra Attack 1", [14, 6]),
        ("sword at Bo and rapid strike Cy with my knife", "Extra Attack 1", [16, 8, 8]),
        ("sword at Bo and Cy, all-out double", "Extra Attack 1", [16, 16, 16]),
    ],
)
def test_what_each_blow_needs(text, ann, numbers):
    assert needs(melee(ann), text) == numbers


@pytest.mark.parametrize(
    ("text", "made"),
    [
        ("claw Bo and bite Cy", [("Claws", "Bo"), ("Fangs", "Cy")]),
        ("claw Bo, bite Cy", [("Claws", "Bo"), ("Fangs", "Cy")]),
        ("claw and bite Bo", [("Claws", "Bo"), ("Fangs", "Bo")]),
        ("two claws on Bo", [("Claws", "Bo"), ("Claws", "Bo")]),
        ("claw Bo and claw him again", [("Claws", "Bo"), ("Claws", "Bo")]),
        ("claws Bo and Cy", [("Claws", "Bo"), ("Claws", "Cy")]),
        ("cut Bo with my sword and then kick him", [("Sword", "Bo"), ("Kick", "Bo")]),
        ("sword at Bo's arm; stab Cy", [("Sword", "Bo"), ("Sword", "Cy")]),
    ],
)
def test_several_attacks_are_one_sentence(text, made):
    scene = melee("Extra Attack 1").arm("Ann", "Claws", "skill 12, 1d cut").arm("Ann", "Fangs", "skill 12, 1d imp")
    assert blows(scene, text) == made


@pytest.mark.parametrize(
    ("text", "ann", "reason"),
    [
        ("sword at Bo and kick Cy", "", "2 attacks, and Ann has 1"),
        ("sword at Bo 3 times", "Extra Attack 1", "3 attacks, and Ann has 2"),
        ("all-out double, sword at Bo and kick Cy", "", "at one foe"),
        ("rapid strike Bo with my sword, move and attack", "", "no Rapid Strike"),
        ("rapid strike, dual-weapon attack, sword at Bo", "", "only one"),
        ("sword at Bo and slam Cy at speed 4", "Extra Attack 1", "Move and Attack"),
        ("sword at Bo, more to come", "", "no attack left"),
    ],
)
def test_more_attacks_than_the_turn_allows_are_refused(text, ann, reason):
    with pytest.raises(Refusal, match=reason):
        melee(ann).plan(text)


def test_two_weapons_are_one_handed():
    with pytest.raises(Refusal, match="needs two"):
        melee().arm("Ann", "Sword", "two-handed").plan("dual-weapon attack at Bo with sword and knife")


@pytest.mark.parametrize(("second", "dodge"), [("Bo", 7), ("Cy", 8)])
def test_a_foe_that_faces_both_weapons_defends_at_minus_1(second, dodge):
    scene = melee("Ambidexterity").attack(f"dual-weapon attack, sword at Bo and knife at {second}", HIT + HIT)
    assert dict(scene.choices)["dodge"] == dodge


def test_an_all_out_feint_gains_from_its_feint_at_once_and_not_again():
    scene = melee().attack("sword at Bo, all-out feint", f"334 555 {HIT}")
    assert dict(scene.choices)["dodge"] == 8 - 6
    assert dict(scene.answer("none", "1").attack("sword at Bo", HIT).choices)["dodge"] == 8


def test_a_flurry_costs_1_fp_for_each_blow():
    assert melee().attack("flurry of blows, sword at Bo", MISS + MISS)["Ann"].condition.fatigue == 2


def test_each_defender_is_asked_once_and_later_blows_meet_the_best_defence_left():
    scene = melee("Extra Attack 2", "Parry 12, Block 10").attack("sword at Bo twice and kick Cy", HIT * 2 + "222")
    assert [prompt.character for prompt in scene.game.prompts] == [scene["Bo"].id, scene["Cy"].id]
    # An 11 is a parry at 12, and fails to block at 10.
    assert scene.answer("parry", "344 344 2").injury("Bo") == 3
    assert [each.result for each in scene.report.events if each.result] == [Result.DEFENDED, Result.HIT]


def test_a_blow_at_someone_who_has_died_is_not_made():
    scene = duel("Extra Attack 1", player=None, sword="skill 16, 1d+999 cut").attack("Bo twice, no defence", f"{HIT} 1")
    assert scene.shots_by("Ann")[:2] == [Result.HIT, None]


def test_more_to_come_keeps_the_turn_and_the_manoeuvre():
    scene = duel("Extra Attack 2, Speed 9").fight("initiative").attack("Bo, all-out, more to come", MISS)
    assert (scene.up, needs(scene, "Bo")) == (["Ann"], 20)
    for refused in (
        lambda: scene.act("all-out defense"),
        lambda: scene.plan("Bo 3 times"),
        lambda: scene.plan("Bo, all-out strong"),
    ):
        with pytest.raises(Refusal):
            refused()
    assert scene.attack("Bo twice", MISS + MISS).up == ["Bo"]


def test_again_repeats_them_all():
    scene = melee().attack("rapid strike, sword at Bo and knife at Cy", MISS + MISS)
    assert (blows(scene, "again"), needs(scene, "again")) == ([("Sword", "Bo"), ("Knife", "Cy")], [10, 8])
    assert needs(scene, "again at the leg, -2 dark") == [6, 4]


def gunfight(gun=M4):
    return duel(sword=gun, player=None).add("Cy", "HP 100").add("Di", "HP 100")


def test_spraying_fire_adds_1_to_recoil_for_each_further_target():
    scene = gunfight("skill 15, 1 pi, range 99, RoF 12, Rcl 2")
    scene.attack("4 shots each at Bo, Cy and Di, 2 yd, no defence", HIT * 3)
    assert [scene.injury(name) for name in ("Bo", "Cy", "Di")] == [1 + 6 // 2, 1 + 6 // 3, 1 + 6 // 4]


@pytest.mark.parametrize(("rate", "wasted"), [(16, 3), (17, 6)])
def test_each_empty_yard_wastes_a_round_or_two_above_rof_16(rate, wasted):
    scene = gunfight(f"skill 15, 1d pi, range 99, RoF {rate}, shots 30").map("9x9").place(Ann="A1", Bo="C3", Cy="G3")
    scene.attack("3 shots at Bo, 2 shots at Cy", MISS + MISS)
    assert loaded(scene["Ann"], scene["Ann"].sheet.weapons[0]) == 30 - 5 - wasted


@pytest.mark.parametrize(("rate", "reason"), [(4, "takes RoF 5"), (5, "takes 6 rounds")])
def test_spraying_fire_needs_the_rate_of_fire(rate, reason):
    with pytest.raises(Refusal, match=reason):
        gunfight(f"skill 15, 1d pi, range 99, RoF {rate}").plan("2 shots at Bo, 2 shots at Cy, 5 yd, 3 yd apart")


def test_a_weapon_named_after_several_targets_is_for_one_attack_on_them_all():
    assert len(gunfight().plan("spray Bo and Cy with my sword, 20 yd, 10 shots").crowd) == 2


def test_again_can_change_the_option():
    assert needs(duel().attack("Bo, all-out double", MISS + MISS), "again, all-out determined") == 20


def test_again_refuses_a_target_that_has_gone():
    scene = gunfight().attack("3 shots at Bo, 3 shots at Cy, 10 yd", MISS + MISS)
    with pytest.raises(Refusal, match="Say who the target is"):
        scene.change(lambda play: roster.remove(play, [scene["Cy"]])).plan("again, 10 yd")


def test_not_even_the_gm_can_force_more_than_24_attacks():
    with pytest.raises(Refusal, match="limit of 24"):
        duel().plan("13 kicks at Bo and 13 punches at Bo, force")


def test_two_swings_are_swung_with_a_weapon_whose_first_damage_is_a_thrust():
    scene = melee("Extra Attack 1").arm("Ann", "Sabre", "skill 14, thr+1 imp or sw cut, reach 1")
    assert [each.damage.type for each in scene.plan("2 swings at Bo with my sabre").plans] == ["cut", "cut"]


def test_the_feint_of_an_all_out_attack_is_in_the_same_light_and_with_the_same_hand():
    assert duel().plan("all-out feint at Bo, in total darkness").plans[0].mine.total == 16 - 10
    assert duel().plan("all-out feint at Bo, off hand").plans[0].mine.total == 16 - 4


def test_two_feints_are_no_attacks_to_land():
    assert against_two("Extra Attack 1").attack("feint Bo twice", None).report.headline == "Ann makes 2 feints at Bo"


def test_one_of_several_targets_can_be_said_to_have_no_cover():
    assert needs(against_two("Extra Attack 1").mark("Cy", "cover"), "sword at Bo and Cy no cover") == [16, 16]


def test_an_empty_gun_can_spray_no_rounds():
    with pytest.raises(Refusal, match="can fire 0"):
        against_two(sword=M4).set("Ann", "ammo = 0").plan("3 shots at Bo, 3 shots at Cy, 5 yd")
