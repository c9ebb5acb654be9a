"""Casting: cost, time, range, resistance, and what each kind of spell then does."""

import pytest

from rules.core.base.refusal import Refusal
from rules.core.commands import roster
from rules.core.model.events import Result
from rules.core.turn_taking import rounds
from tests.scenes import Scene

FIREBALL = "level 14, missile, 1d burn/point, Acc 1, range 25/50"
SHIELD = "level 14, cost 4, upkeep half, duration 1 min"


def wizard(spell="Shield", line=SHIELD, *, own="", orc=""):
    scene = Scene("gurps-book").add("Ann", f"HP 30, FP 20, Will 14, Magery 2, Innate Attack 13, {own}", player=1)
    scene.add("Bo", "HP 12", player=2).add("Orc", f"HP 30, HT 12, {orc}", Axe="skill 14, 1d cut")
    return scene.teach("Ann", spell, line)


def needed(scene):
    return next(step.tally.total for step in scene.report.steps if step.label.startswith("Needs"))


@pytest.mark.parametrize(("level", "fp"), [(14, 4), (15, 3), (19, 3), (20, 2), (25, 1), (40, 0)])
def test_high_skill_cuts_the_cost(level, fp):
    assert wizard(line=f"level {level}, cost 4").act("cast Shield -1 hurry", "334").fp_spent("Ann") == fp


@pytest.mark.parametrize(
    ("line", "dice", "fp", "works"),
    [
        (SHIELD, "112", 0, True),
        (SHIELD, "555", 1, False),
        (SHIELD, "666", 4, False),
        ("level 15, cost 1", "556", 0, False),
    ],
)
def test_what_a_casting_costs_goes_by_its_roll(line, dice, fp, works):
    scene = wizard(line=line).act("cast Shield", dice)
    assert (scene.fp_spent("Ann"), "Shield" in scene.markers("Ann")) == (fp, works)


def test_a_regular_spell_is_harder_by_the_yard_and_dearer_by_size():
    scene = wizard(orc="SM 2").act("cast Shield on the orc, 4 yd", "333")
    assert (needed(scene), scene.fp_spent("Ann"), str(scene["Orc"].markers[0])) == (10, 12, "Shield (60 turns)")


def test_a_foe_needs_a_range_and_a_friend_is_touched():
    with pytest.raises(Refusal, match="Say the range"):
        wizard().act("cast Shield on the orc")
    assert wizard().act("cast Shield on Bo", "333").report.assumed == ("Ann touches Bo",)
    assert needed(wizard().map("9x9").place(Ann="A1", Orc="A6").act("cast Shield on Orc", "333")) == 9


@pytest.mark.parametrize(
    ("cost", "words", "fp"), [("2", "radius 3", 6), ("1/2", "3 yd radius", 2), ("1-5", "2 energy, radius 4", 8)]
)
def test_an_area_costs_by_its_radius(cost, words, fp):
    assert wizard("Fog", f"level 14, area, cost {cost}").act(f"cast Fog, {words}", "333").fp_spent("Ann") == fp


def test_each_spell_that_is_on_makes_the_next_harder_until_it_ends():
    scene = wizard().act("cast Shield", "333").act("cast Shield on Bo", "333")
    assert (needed(scene), scene.check_number("Shield")) == (13, 12)
    assert scene.act("cancel Shield on Bo").check_number("Shield") == 13


def test_upkeep_adds_a_duration_and_a_spell_outlasts_the_fight():
    scene = wizard(line="level 15, cost 5, upkeep half, duration 1 min").fight().act("cast Shield on Bo", "333")
    scene.act("maintain Shield for 2 minutes").change(rounds.end)
    assert (scene.fp_spent("Ann"), scene["Bo"].markers[0].turns) == (4 + 2 * 2, 180)
    assert scene.do("Bo rests 3 minutes").markers("Bo") == set()


@pytest.mark.parametrize(
    ("level", "orc", "dice", "sleeps"),
    [
        (14, "", "333 334", True),
        (14, "", "444 334", False),  # A tie.
        (22, "", "444 233", False),  # 22 counts as 16, and so ties.
        (22, "Unliving, IQ 0", "444 233", True),
        (14, "Magic Resistance 2", "333 344", False),  # Made by 3, against made by 3.
    ],
)
def test_a_resisted_spell_must_win_outright_and_is_paid_for_either_way(level, orc, dice, sleeps):
    scene = wizard("Sleep", f"level {level}, cost 6, resisted by HT", orc=orc).act("cast Sleep on Orc, touching", dice)
    assert ("Sleep" in scene.markers("Orc"), scene.fp_spent("Ann")) == (sleeps, 6 if level == 14 else 4)


def test_casting_carries_on_by_itself_and_is_rolled_at_the_end():
    scene = wizard(line=f"{SHIELD}, time 3 sec").fight().act("cast Shield").done("Bo").done("Orc")
    assert (scene.up, scene.markers("Ann")) == (["Bo"], set())
    scene.done("Bo").done("Orc", dice="333")
    assert (scene.up, scene.markers("Ann"), scene.fp_spent("Ann")) == (["Bo"], {"Shield"}, 4)


def casting():
    return wizard(line=f"{SHIELD}, time 3 sec").fight().act("cast Shield").done("Bo")


@pytest.mark.parametrize(("will", "goes_on"), [("344", True), ("444", False)])
def test_a_wound_or_a_defence_takes_a_will_roll_at_minus_3(will, goes_on):
    hurt = casting().do("2 damage to Ann", will)
    defended = casting().attack("axe at Ann", "333", by="Orc").answer("dodge", f"222 {will}")
    assert [each["Ann"].condition.casting is not None for each in (hurt, defended)] == [goes_on] * 2


def test_a_stun_spoils_it_at_no_cost_and_so_can_its_caster():
    for scene in (casting().mark("Ann", "Stunned", turns=1).done("Orc"), casting().act("stop casting")):
        assert (scene["Ann"].condition.casting, scene.fp_spent("Ann")) == (None, 0)


def test_a_missile_grows_by_magery_each_second_and_is_thrown_at_its_own_skill():
    scene = wizard("Fireball", FIREBALL.replace("14", "18")).fight().act("cast Fireball, 3 energy")
    scene.done("Bo").done("Orc", dice="333").done("Bo").done("Orc")
    assert scene.plan("throw it at the orc, 2 yd").to_hit.tally.total == 13
    scene.attack("throw the fireball at the orc, 2 yd, no defence", "333 123")
    assert (scene.injury("Orc"), scene.fp_spent("Ann")) == (6, 2)
    with pytest.raises(Refusal, match="holds no Fireball"):
        scene.plan("fireball at the orc, 2 yd")


@pytest.mark.parametrize(
    ("line", "words", "damage"),
    [
        ("missile, 1d-1 burn/point, range 50/100", "3 energy", "3d-3 burn"),
        ("missile, 1d burn/2 points, range 50/100", "2d", "2d burn"),
        ("missile, 1d burn/point, range 50/100", "full power", "6d burn"),
        ("jet, 1d burn", "2 energy", "2d burn"),
        ("melee, 1d+1 burn", "3 fp", "3d+3 burn"),
    ],
)
def test_damage_is_multiplied_by_the_energy(line, words, damage):
    assert f"Held · {damage}," in wizard("Zap", f"level 20, {line}").act(f"cast Zap {words}", "333").card


def test_a_jet_reaches_a_yard_for_each_point():
    scene = wizard("Flame Jet", "level 14, jet, 1d burn").act("cast flame jet, 2 energy", "333")
    with pytest.raises(Refusal, match="reach"):
        scene.plan("Orc, 3 yd")
    assert scene.attack("Orc, 2 yd, no defence", "333 22").injury("Orc") == 4


@pytest.mark.parametrize(
    ("line", "words", "reason"),
    [
        (FIREBALL, "", "takes 1 to 6 energy, so say"),
        (FIREBALL, "7 energy", "and not 7"),
        (FIREBALL.replace("/point", "/2 points"), "3 energy", "in steps of 2"),
        ("level 14, jet, 1d burn", "4 energy", "1 to 3"),
        ("level 14, cost Varies", "", "“Varies”, so say how much"),
        ("level 14, cost 2/4/6", "3 energy", "2, 4 or 6"),
        ("level 14, cost 4", "9 energy", "takes 4 energy"),
        ("level 14, cost 25", "", "has 20"),
        ("level 14, cost 4", "radius 2", "no Area spell"),
        ("level 14, cost 4, resisted by Will", "", "say who"),
        ("level 14, cost 4", "on Orc and Bo", "one subject"),
    ],
)
def test_what_cannot_be_cast_says_what_to_type(line, words, reason):
    with pytest.raises(Refusal, match=reason):
        wizard("Zap", line).act(f"cast Zap {words}")


def test_energy_can_come_from_hp_or_from_elsewhere():
    scene = wizard("Zap", "level 14, cost 25")
    start = scene.game
    assert scene.act("cast Zap, overdraw", "333").injury("Ann") == 5
    scene.game = start
    assert scene.act("cast Zap, 10 from my powerstone", "333").fp_spent("Ann") == 15


def test_healing_goes_by_energy_and_each_earlier_try_that_day_is_minus_3():
    scene = wizard("Minor Healing", "level 14").teach("Ann", "Major Healing", "level 14").set("Bo", "HP = -10")
    scene.act("cast Minor Healing on Bo, 3 energy", "333").act("cast minor healing on Bo, 1 energy", "444")
    assert (needed(scene), scene.injury("Bo")) == (11, 19)
    scene.act("cast Major Healing on Bo, 4 energy", "333")
    assert (needed(scene), scene.injury("Bo")) == (14, 11)
    assert needed(scene.do("Ann rests overnight").act("cast minor healing on Bo, 1 energy", "333")) == 14
    assert scene.set("Ann", "HP = 1").act("cast Major Healing, 2 energy", "333").injury("Ann") == 29 - 2 * 2 * 3


def test_a_blocking_spell_is_offered_once_a_turn_at_its_full_cost():
    scene = wizard("Iron Arm", "level 20, blocking, cost 1").attack("axe at Ann", "333", by="Orc")
    assert ("spell-ironarm", 20) in scene.choices
    scene.answer("iron arm", "444")
    assert (scene.result, scene.fp_spent("Ann")) == (Result.DEFENDED, 1)
    assert "spell-ironarm" not in dict(scene.attack("axe at Ann", "333", by="Orc").choices)


def test_a_spell_is_not_the_weapon_that_has_its_name():
    scene = wizard("Staff", "level 14, cost 30").arm("Ann", "Staff", "skill 12, 1d cr")
    assert scene.attack("staff at Orc, no defence", "333 4").injury("Orc") == 4


def test_a_spell_on_a_friend_runs_down_while_its_caster_rests():
    assert wizard().act("cast Shield on Bo", "333").do("Ann rests 10 minutes").markers("Bo") == set()


def test_a_spell_that_is_not_known_is_not_taken_for_one_that_ends_alike():
    with pytest.raises(Refusal, match="no spell called “major”"):
        wizard("Minor Healing", "level 14").act("cast major healing on Bo for 4 HP")


def test_upkeep_is_that_of_each_casting():
    scene = wizard(line="level 14, cost 2 per DB, upkeep half, duration 1 min").act(
        "cast Shield on Bo, 8 energy", "333"
    )
    assert scene.act("cast Shield, 2 energy", "333").act("maintain Shield on Bo").fp_spent("Ann") == 8 + 2 + 4
    with pytest.raises(Refusal, match="upkeep of Shield is 4"):
        scene.act("maintain Shield on Bo, 0 energy")


def test_hp_are_never_spent_unasked():
    scene = casting().set("Ann", "FP = 1").teach("Ann", "Blink", "level 15, blocking, cost 2").done("Orc")
    assert (scene["Ann"].condition.casting, scene.injury("Ann")) == (None, 0)
    assert "spell-blink" not in dict(scene.done("Ann", "Bo").attack("axe at Ann", "333", by="Orc").choices)


def test_an_area_that_all_resist_marks_nobody():
    scene = wizard("Daze", "level 14, area, cost 2, resisted by HT, duration 1 min").act(
        "cast Daze on Orc, 0 yd", "444 222"
    )
    assert (scene.markers("Ann"), scene.markers("Orc"), scene.fp_spent("Ann")) == (set(), set(), 2)


def test_cancelling_a_spell_on_one_subject_leaves_its_casting_on_another():
    scene = wizard(line="level 14, cost 2, time 5 sec, duration 1 min").act("cast Shield on Bo", "333")
    scene.fight().act("cast Shield").act("cancel Shield on Bo")
    assert (scene.markers("Bo"), scene["Ann"].condition.casting.spell) == (set(), "Shield")


def test_a_change_of_skill_does_not_make_a_spells_damage_go_by_its_energy():
    scene = wizard("Fireball", FIREBALL).teach("Ann", "Fireball", "per 0").teach("Ann", "Fireball", "attack 15")
    assert scene["Ann"].sheet.spell("Fireball").per == 0


@pytest.mark.parametrize(
    ("spell", "line", "words"), [("Shield", SHIELD, "on Bo, 0 yd"), ("Fireball", FIREBALL, "1 energy")]
)
def test_a_spell_that_is_taken_off_a_sheet_ends(spell, line, words):
    scene = wizard(spell, line).act(f"cast {spell} {words}", "334")
    assert scene.markers("Bo") or scene["Ann"].condition.held_spell
    scene.change(lambda play: roster.forget_spell(play, [scene["Ann"]], spell))
    assert (scene.markers("Bo"), scene["Ann"].condition.held_spell) == (set(), None)
