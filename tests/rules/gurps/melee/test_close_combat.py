import pytest

from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from rules.gurps.basics.collisions import collision_damage
from rules.gurps.basics.contests import Contest
from rules.gurps.basics.success import judge
from tests.rules.gurps.duels import HIT, MISS, duel, needs, offered
from tests.rules.gurps.rolls import rolling


def held(ann="", bo="", how="grapple Bo"):
    return duel(ann, bo).attack(f"{how}, no defence, +10", "444")


def sides(scene, text, by="Ann"):
    plan = scene.plan(text, by)
    return plan.mine.total, plan.theirs.total


@pytest.mark.parametrize(
    ("mine", "theirs", "quick", "regular"),
    [(8, 10, 2, 0), (10, 10, 0, 0), (12, 13, 1, 1), (13, 16, 3, 0), (14, 9, -5, -1)],
)
def test_a_quick_contest_goes_by_margin_and_a_regular_one_by_who_alone_succeeds(mine, theirs, quick, regular):
    contest = Contest(judge(mine, 12), judge(theirs, 12))
    assert (contest.lead, contest.regular_lead) == (quick, regular)


@pytest.mark.parametrize(
    ("text", "ann", "number"),
    [
        ("grab Bo", "", 10),
        ("grab Bo", "Judo 14", 14),
        ("grab Bo", "Sumo Wrestling 13", 13),
        ("grab Bo", "Wrestling 12, Karate 18", 12),
        ("grab Bo's arm", "", 9),
        ("grapple Bo's hand", "", 8),
        ("grab Bo by the neck", "", 7),
    ],
)
def test_a_grapple_is_dx_or_a_grappling_skill_at_half_the_locations_penalty(text, ann, number):
    assert needs(duel(ann), text) == number


def test_a_grapple_meets_any_defence_and_then_holds():
    scene = duel(bo="Parry 9, Block 9")
    assert offered(scene, "grab Bo").keys() >= {"dodge", "parry", "block"}
    assert scene.answer("dodge", MISS).markers("Bo") == {"Grappled"}


def test_the_grappled_are_penalised_and_cannot_move_away():
    scene = held(bo="Dodge 9, Block 10, Stealth 12, Tactics 12").arm("Bo", "Axe", "skill 14, 1d cut")
    checks = [scene.check_number(name, by="Bo") for name in ("Axe", "DX", "Stealth", "Tactics")]
    assert checks == [10, 6, 8, 12]
    for text in ("move", "step back and evaluate Ann", "run to cover"):
        with pytest.raises(Refusal, match="cannot move away"):
            scene.act(text, by="Bo")
    assert offered(scene) == {"dodge": 8, "parry": 8, "block": 8}


@pytest.mark.parametrize("ending", [lambda s: s.act("let go"), lambda s: s.act("move"), lambda s: s.mark("Ann", "ko")])
def test_a_hold_ends_with_its_holder(ending):
    assert ending(held()).markers("Bo") == set()


def test_breaking_free_is_a_contest_of_st():
    assert sides(held("ST 12", "ST 14"), "break free", "Bo") == (14, 12 + 5)
    assert sides(held("ST 12", "ST 14", "grapple Bo one-handed"), "break free", "Bo") == (14, 12)
    assert sides(held("ST 12", "ST 14").mark("Ann", "Stunned"), "break free", "Bo") == (14, 12 + 5 - 4)
    for roll, markers in ((6, set()), (7, {"Grappled"})):  # The holder makes it by 5.
        assert held(bo="ST 12").act("break free", rolling(roll) + rolling(10), by="Bo").markers("Bo") == markers


@pytest.mark.parametrize(
    ("ann", "takedown", "pin"),
    [
        ("ST 12", 12, 12),
        ("ST 12, DX 13", 13, 12),
        ("ST 12, Judo 15", 15, 12),
        ("ST 12, Wrestling 11", 13, 13),
        ("ST 12, Wrestling 12", 14, 14),
        ("ST 12, Sumo Wrestling 12", 14, 12),
    ],
)
def test_what_counts_in_a_takedown_and_in_a_pin(ann, takedown, pin):
    scene = held(ann, "ST 9, DX 12")
    assert sides(scene, "takedown") == (takedown, 9)  # Bo's DX is at −4.
    assert sides(scene.mark("Bo", "prone"), "pin") == (pin, 9)


@pytest.mark.parametrize(
    ("mine", "ann", "bo"), [(9, set(), {"Grappled", "Prone"}), (10, set(), {"Grappled"}), (11, {"Prone"}, set())]
)
def test_the_loser_of_a_takedown_falls(mine, ann, bo):
    scene = held().attack("take Bo down", rolling(mine) + rolling(10))
    assert (scene.markers("Ann"), scene.markers("Bo")) == (ann, bo)


@pytest.mark.parametrize(("mine", "theirs", "pinned"), [(10, 11, True), (3, 10, False), (11, 16, False)])
def test_a_pin_is_one_roll_of_a_regular_contest(mine, theirs, pinned):
    assert (
        held().mark("Bo", "prone").attack("pin Bo down", rolling(mine) + rolling(theirs))["Bo"].has("Pinned") == pinned
    )


def test_the_pinned_are_helpless():
    scene = held().mark("Bo", "prone").attack("pin him", "333 555")
    assert sides(scene, "break free", "Bo") == (10, 10 + 5 + 5)
    with pytest.raises(Refusal, match="Pinned"):
        scene.plan("punch Ann", "Bo")
    assert scene.attack("stab Bo", "333 1").result is Result.HIT


@pytest.mark.parametrize(
    ("scene", "text", "reason"),
    [
        (duel, "takedown Bo", "has not grappled"),
        (held, "pin Bo", "is down"),
        (lambda: held(how="grab Bo's arm").mark("Bo", "prone"), "pin Bo", "hold on the torso"),
        (held, "step back and takedown Bo", "would end"),
        (held, "choke Bo", "hold on the neck"),
        (duel, "break free", "not Grappled"),
    ],
)
def test_a_takedown_pin_choke_or_escape_is_refused_without_the_hold_that_it_needs(scene, text, reason):
    with pytest.raises(Refusal, match=reason):
        scene().plan(text)


def test_a_choke_does_its_margin_as_crushing_to_the_neck():
    assert sides(held("ST 14", "ST 10, HT 12", "grab Bo's neck one-handed"), "choke") == (14 - 5, 12)
    scene = held("ST 14", "ST 11, DR 1", "grab Bo's neck").attack("strangle him", "333 333")
    assert scene.injury("Bo") == int((5 - 2 - 1) * 1.5)


@pytest.mark.parametrize(
    ("hp", "speed", "dice"),
    [(5, 5, "1d-3"), (13, 2, "1d-2"), (10, 5, "1d-2"), (11, 9, "1d-1"), (10, 10, "1d"), (12, 12, "1d"), (15, 10, "2d")],
)
def test_a_slams_dice_go_by_hp_and_speed(hp, speed, dice):
    assert collision_damage(hp, speed).amount == dice


def test_a_slam_has_no_penalty_for_moving():
    assert needs(duel("Brawling 14"), "slam Bo, move and attack, 3 yd") == needs(duel("Sumo 14"), "slam Bo") == 14


@pytest.mark.parametrize(
    ("dice", "down"),
    [("4 2", "Bo"), ("3 2 555", "Bo"), ("2 2 333", None), ("2 3", None), ("2 4", "Ann")],
    ids=["double", "more, and DX fails", "equal, and DX holds", "less", "half"],
)
def test_a_slam_fells_at_double_damage_and_calls_for_dx_at_equal_or_more(dice, down):
    scene = duel().attack("slam Bo, speed 1, no defence", f"{HIT} {dice}")
    assert [name for name in ("Ann", "Bo") if scene[name].has("Prone")] == ([down] if down else [])
    assert (scene.injury("Bo"), scene.injury("Ann")) == (int(dice[0]), int(dice[2]))


def test_a_slam_on_the_map_is_at_the_speed_of_its_run():
    scene = duel().map("8x8").place(Ann="A1", Bo="E1")
    assert scene.plan("move to D1 and slam Bo").damage.amount == "3d"


def test_sumo_adds_to_each_die_of_a_slam_or_a_shove():
    scene = duel("ST 20, Sumo 12")
    assert (scene.plan("slam Bo, speed 3").damage.amount, scene.plan("shove Bo").damage.amount) == ("3d+6", "2d+3")


def test_a_shove_is_doubled_thrust_for_knockback_alone():
    scene = duel("ST 13", "ST 7").map("8x1").place(Ann="A1", Bo="B1").attack("shove Bo, no defence", f"{HIT} 5 333")
    assert (scene.injury("Bo"), str(scene["Bo"].square)) == (0, "D1")  # 10 ÷ (7 − 2) is 2 yards.


@pytest.mark.parametrize(
    "text", ["grab my sword and cut Bo", "slam Bo with my sword", "Ann's sword at Bo", "take Bo down"]
)
def test_words_of_close_combat_that_are_an_ordinary_blow(text):
    assert str(duel().plan(text).damage) == "1d cut"


def test_a_held_weapon_arm_neither_strikes_nor_parries():
    scene = held(how="grab Bo's right arm").arm("Bo", "Axe", "skill 14, 1d cut")
    with pytest.raises(Refusal, match="weapon arm"):
        scene.plan("axe at Ann", "Bo")
    assert "parry" not in offered(scene)
    assert needs(held(how="grab Bo's left arm").arm("Bo", "Axe", "skill 14, 1d cut"), "Ann", "Bo") == 10


def test_a_holder_that_uses_a_weapon_or_loses_an_arm_has_one_hand_on_the_hold():
    for scene in (held().attack("sword at Bo", MISS), held().mark("Ann", "Left arm crippled")):
        assert sides(scene, "break free", "Bo") == (10, 10)


def test_a_late_answer_finds_no_grappler_that_has_moved_off():
    scene = duel().map("8x1").place(Ann="B1", Bo="A1").attack("grab Bo", HIT).act("move to F1")
    assert scene.answer("none").markers("Bo") == set()


@pytest.mark.parametrize(
    "text", ["Bo, -2 grappled", "Bo -2 feint", "Bo, shove -2", "Bo, -2 for wind", "Bo, -2 wild swing"]
)
def test_a_word_of_close_combat_beside_a_signed_number_is_its_label(text):
    plan = duel().plan(text)
    assert (str(plan.damage), plan.to_hit.tally.total) == ("1d cut", 14)


@pytest.mark.parametrize("text", ["grapple Bo -2", "grapple -2 at Bo", "-2 dark, grapple Bo", "-2 grapple Bo"])
def test_grapple_beside_a_signed_number_is_still_the_verb_if_there_is_no_other(text):
    assert needs(duel(), text) == 8
