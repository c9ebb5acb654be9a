import pytest

from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from tests.rules.gurps.duels import MISS, duel, needs, offered
from tests.rules.gurps.rolls import rolling


@pytest.mark.parametrize(
    ("text", "ann", "number"),
    [
        ("telegraphic", "", 20),
        ("off hand", "", 12),
        ("off hand", "Ambidexterity", 16),
        ("-4 off hand", "", 12),
        ("all-out determined", "", 20),
        ("all-out attack (+2 damage)", "", 16),
        ("-4/-2 DA", "", 12),
        ("deceptive -4, -2 to defend", "", 12),
        ("deceptive, -3 to defend", "", 10),
        ("chinks in armour", "", 8),
        ("chinks in armour, arm", "", 6),
        ("mighty blows", "", 16),
        ("in my left hand", "", 12),
        ("deceptive down to 12", "", 12),
    ],
)
def test_what_an_option_does_to_the_roll(text, ann, number):
    assert needs(duel(ann), f"sword at Bo, {text}") == number


@pytest.mark.parametrize(
    ("text", "dodge"),
    [("telegraphic", 10), ("-4/-2", 6), ("deceptive -4, -2 to defend", 6), ("deceptive -4, -1 to defend", 5)],
)
def test_what_an_option_does_to_the_defence(text, dodge):
    assert offered(duel(), f"sword at Bo, {text}")["dodge"] == dodge


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("all-out attack (+2 damage)", "3d+3 cut"),
        ("all-out strong +3 damage", "3d+3 cut"),
        ("all-out attack +5 damage", "3d+5 cut"),
        ("mighty blows", "3d+3 cut"),
    ],
)
def test_the_strong_bonus_counts_once(text, damage):
    assert str(duel(sword="skill 16, 3d cut").plan(f"Bo, {text}").damage) == damage


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("telegraphic, deceptive", "both telegraphic and deceptive"),
        ("all-out strong, all-out double", "one option"),
        ("all-out double, all-out feint", "two options"),
        ("all-out, mighty blows", "plain Attack"),
        ("swing, chinks in armour", "Only impaling"),
        ("committed attack", "no rule here"),
        ("pop-up", "for ranged attacks"),
    ],
)
def test_options_that_do_not_go_together_are_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        duel().plan(f"sword at Bo, {text}")


def test_telegraphic_criticals_go_by_the_skill_without_it():
    # At skill 12 a 5 is no critical, though it would be at 16.
    assert duel(sword="skill 12, 1d cut").attack("Bo, telegraphic", rolling(5)).game.prompts
    assert duel(sword="skill 16, 1d cut").attack("Bo, telegraphic", f"{rolling(6)} 333 1").event.critical
    # On the move the skill is 9 either way, and a 15 misses by only 6.
    assert not duel().attack("Bo, telegraphic, move and attack", rolling(15)).event.critical


def test_a_chink_halves_dr():
    assert duel(bo="DR 7").attack("stab Bo, chinks in armour, no defence", "222 6").injury("Bo") == (6 - 3) * 2


def test_a_pop_up_attack_is_minus_2_and_cannot_be_aimed():
    scene = duel(sword="skill 14, 1d pi, Acc 3, range 99")
    assert needs(scene.act("aim at Bo"), "Bo, 2 yd, pop-up") == 12
    with pytest.raises(Refusal, match="cannot be aimed"):
        scene.plan("Bo, 2 yd, pop-up, aimed")


@pytest.mark.parametrize(("turns", "bonus"), [(1, 1), (2, 2), (3, 3), (4, 3)])
def test_evaluate_is_plus_1_a_turn_up_to_3(turns, bonus):
    scene = duel().add("Cy", "ST 10").act(f"evaluate Bo for {turns} turns")
    assert (needs(scene, "Bo"), needs(scene, "Cy"), scene.plan("feint at Bo").mine.total) == (
        16 + bonus,
        16,
        16 + bonus,
    )


def test_evaluate_counts_only_in_the_next_turn_and_not_with_telegraphic():
    scene = duel().act("evaluate Bo")
    assert needs(scene, "Bo, telegraphic") == 20
    assert needs(scene.act("wait"), "Bo") == 16


@pytest.mark.parametrize(
    ("mine", "theirs", "penalty"),
    [(10, 10, 4), (10, 15, 6), (10, 6, 0), (14, 9, 0), (17, 18, 0)],
    ids=["margin of victory", "margin of success", "a tie", "lost", "own roll failed"],
)
def test_a_feint_takes_its_margin_off_the_defence(mine, theirs, penalty):
    scene = duel(bo="DX 12, Dodge 10").act("feint at Bo", rolling(mine) + rolling(theirs))
    assert offered(scene)["dodge"] == 10 - penalty


@pytest.mark.parametrize(("bo", "number"), [("DX 13", 13), ("Shield 14", 14), ("Karate 15", 15)])
def test_a_feint_is_resisted_by_the_best_of_melee_skill_shield_and_dx(bo, number):
    scene = duel(bo=bo).arm("Bo", "Gun", "skill 20, 1d pi, range 99")
    assert scene.plan("feint at Bo").theirs.total == number
    assert scene.arm("Bo", "Axe", "skill 17, 1d cut").plan("feint at Bo").theirs.total == 17


def test_a_feint_lasts_for_its_makers_next_turn_and_is_lost_on_a_telegraphic_attack():
    def feinted():
        return duel(bo="Dodge 10").add("Cy", "ST 10", Axe="skill 12, 1d cut").act("feint at Bo", "334 555")

    assert offered(feinted(), "Bo", by="Cy")["dodge"] == 10
    assert offered(feinted().act("wait"))["dodge"] == 10
    assert offered(feinted(), "Bo, telegraphic")["dodge"] == 12


def test_mighty_blows_costs_1_fp_hit_or_miss():
    assert duel().attack("Bo, mighty blows", MISS)["Ann"].condition.fatigue == 1
    with pytest.raises(Refusal, match="no FP"):
        duel("FP 0").plan("Bo, mighty blows")


@pytest.mark.parametrize(
    ("skill", "punch", "kick"),
    [
        ("Brawling 11", "2d-2", "2d-1"),
        ("Brawling 12", "2d", "2d+1"),
        ("Boxing 11", "2d", "2d-1"),
        ("Boxing 12", "2d+2", "2d-1"),
        ("Karate 10", "2d", "2d+1"),
        ("Karate 11", "2d+2", "2d+3"),
    ],
)
def test_an_unarmed_skill_adds_to_each_die(skill, punch, kick):
    scene = duel(f"ST 20, {skill}")  # Thrust is 2d-1.
    assert (scene.plan("punch Bo").damage.amount, scene.plan("kick Bo").damage.amount) == (punch, kick)


def test_a_punch_on_the_sheet_includes_its_bonus_already():
    assert duel("Karate 16").arm("Ann", "Punch", "skill 16, 1d cr").plan("punches Bo").damage.amount == "1d"


@pytest.mark.parametrize(("roll", "falls"), [(10, False), (11, True)])
def test_a_missed_kick_rolls_dx_or_falls(roll, falls):
    scene = duel().attack("kick Bo", rolling(12) + rolling(roll))
    assert (scene.result, scene["Ann"].has("Prone")) == (Result.MISSED, falls)


def test_after_a_move_and_attack_there_is_no_parry_or_retreat_until_the_next_turn():
    scene = duel().arm("Bo", "Axe", "skill 12, 1d cut").attack("Ann, move and attack", MISS, by="Bo")
    assert offered(scene).keys() == {"dodge"}
    assert offered(scene.answer("dodge", "111").act("wait", by="Bo")).keys() >= {"parry", "dodge-retreat"}


def test_a_weapon_follows_its_skill_when_that_is_edited():
    scene = duel("Broadsword 14, Axe 12, Shield 12, Block 10", sword="skill 15, 1d cut, parry 11, uses Broadsword")
    scene.arm("Ann", "Axe", "skill 12, 1d cut").set("Ann", "Broadsword 16, Axe 11, Shield 14")
    sword, axe = scene["Ann"].sheet.weapons
    assert (sword.skill, sword.parry.figure, axe.skill, scene["Ann"].sheet.block) == (17, 12, 11, 11)


def test_an_all_out_attack_can_go_half_a_move():
    scene = duel("Move 5").map("8x1").place(Ann="A1", Bo="E1")
    assert needs(scene, "all-out, move to D1, cut Bo") == 20
    with pytest.raises(Refusal, match="too long"):
        scene.place(Bo="F1").plan("all-out, move to E1, cut Bo")


def test_taking_cover_is_no_part_of_an_attack_and_the_card_says_so():
    scene = duel().attack("take cover and swing at Bo", MISS)
    assert scene.markers("Ann") == set()
    assert "“take cover” is an action of its own, and was not done" in scene.report.footnotes
