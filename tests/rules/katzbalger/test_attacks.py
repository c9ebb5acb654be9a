import pytest

from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from rules.core.model.fight import TurnOrder
from tests.rules.doorway import with_a_shut_door
from tests.rules.katzbalger.ground import ground, modifier


def gang(weapon="medium pistol, d20", **settings):
    return ground(weapon, **settings).add("Thug", "L 5, HP 100", side="Gang")


def test_the_worked_example():
    scene = ground("sniper rifle, 3d6, low power scope", "armour 2")
    shot = "Colt at Raider's chest, 100 yd, aimed 4 s, prone, target kneeling"
    # Aim +3, scope +3, past 72 yd -4, chest -5, prone +1, kneeling -2. Then 15 at 90% is 13, less 2, doubled.
    assert scene.attack(shot, [10]).result is Result.MISSED
    assert scene.attack(shot, [11, 5, 5, 5]).injury("Raider") == 22


@pytest.mark.parametrize(
    ("weapon", "settings", "text", "misses", "hits"),
    [
        ("pistol, d6", {}, "", [6], [7]),
        ("pistol, d6", {}, "-2 smoke", [8], [9]),
        ("pistol, d6, L 9", {}, "", [3], [4]),
        ("pistol, d6", {"difficulty": 15}, "", [11], [12]),
        ("pistol, d6", {"die": "3d6"}, "", [1, 2, 3], [1, 2, 4]),
    ],
)
def test_die_and_l_and_modifiers_must_reach_difficulty_and_dodge(weapon, settings, text, misses, hits):
    scene = ground(weapon, **settings)
    assert scene.attack(f"Raider, 5 yd, {text}", misses).injury("Raider") == 0
    assert scene.attack(f"Raider, 5 yd, {text}", [*hits, 7, 4]).injury("Raider") == 4


@pytest.mark.parametrize(
    ("text", "die", "hits"),
    [
        ("burst", 7, 1), ("burst", 8, 2), ("burst", 20, 3), ("10 shots", 10, 6),
        ("4 shots, unfamiliar", 10, 1), ("4 shots, unfamiliar", 12, 3),
        ("4 shots, too big", 15, 2), ("4 shots, too big", 16, 3), ("4 shots, way too big, unfamiliar", 19, 2),
    ],
)  # fmt: skip
def test_a_hit_for_each_1_plus_recoil_of_margin_up_to_the_shots(text, die, hits):
    assert ground().attack(f"Raider, 5 yd, {text}", [die, *[7, 1] * hits]).injury("Raider") == hits


@pytest.mark.parametrize(
    ("yards", "to_hit", "of_60", "percent"),
    [
        ((0, 13), 0, 60, 100), ((13.1, 26), -4, 45, 90), ((26.1, 39), -8, 30, 80), ((39.1, 52), -12, 20, 70),
        ((52.1, 78), -16, 15, 60), ((78.1, 104), -20, 12, 50), ((104.1, 130), -24, 10, 40),
    ],
)  # fmt: skip
def test_each_range_row_includes_its_upper_bound(yards, to_hit, of_60, percent):
    for each in yards:
        scene = ground("pistol, d100").set("Raider", "max HP = 9000")
        scene.attack(f"Raider, {each} yd, +{1 - to_hit} luck", [5])
        scene.attack(f"Raider, {each} yd, +{1 - to_hit} luck", [6, 7, 100])
        assert scene.injury("Raider") == percent
        scene.attack(f"Raider, {each} yd, 60 shots, +90 luck", [20, *[7, 10] * of_60])
        assert scene.injury("Raider") == percent + of_60 * percent // 10


@pytest.mark.parametrize(
    ("settings", "fine", "too_far"),
    [
        ({}, "130 yd", "131 yd"), ({}, "118 m", "119 m"), ({}, "390 ft", "391 ft"),
        ({"range_rule": "off"}, "13 yd", "14 yd"),
    ],
)  # fmt: skip
def test_range_limits(settings, fine, too_far):
    scene = ground(**settings).attack(f"Raider, {fine}", [1])
    with pytest.raises(Refusal, match="13 yd"):
        scene.attack(f"Raider, {too_far}")


def test_a_range_is_remembered_until_someone_moves():
    scene = ground().attack("Raider, 20 yd", [1])
    assert scene.plan("Ann", by="Raider").strikes[0].yards == 20
    with pytest.raises(Refusal, match="the range"):
        scene.act("move", by="Raider").attack("Raider")


def test_no_more_shots_than_rof_over_all_targets():
    with pytest.raises(Refusal, match="RoF 5"):
        gang("SMG, d6, RoF 5").attack("Raider and Thug, 5 yd, 3 shots each")


def test_the_verb_picks_the_weapon():
    scene = ground().arm("Ann", "Sabre", "melee, d8")
    assert [scene.plan(text).weapon.name for text in ("stab Raider", "shoot Raider, 5 yd")] == ["Sabre", "Colt"]
    with pytest.raises(Refusal, match="ranged"):
        scene.attack("Sabre at Raider, 3 shots")


def test_targets_named_together_each_get_a_roll():
    scene = gang().attack("Raider and Thug, 5 yd", [8, 6, 7, 5])
    assert (scene.injury("Raider"), scene.injury("Thug")) == (0, 5)


def test_declared_targets_keep_the_turn_and_the_penalty():
    scene = gang().fight().attack("Raider, 5 yd, 2 targets", [8])
    assert scene.up == ["Ann"]
    with pytest.raises(Refusal, match="2 targets"):
        scene.attack("Raider and Thug, 5 yd")
    assert scene.attack("Thug, 5 yd", [5]).up == ["Raider", "Thug"]
    assert scene.done("Raider", "Thug").attack("Thug", [4, 7, 5]).injury("Thug") == 5


@pytest.mark.parametrize(("setting", "die"), [(1, 5), (2, 2)])
def test_aim_builds_over_turns_and_one_shot_spends_it(setting, die):
    for dice, result in (([die - 1], Result.MISSED), ([die, 7, 1], Result.HIT)):
        scene = ground("rifle, d6", aim_seconds=setting).fight()
        scene.act("aim at Raider").done("Raider").act("aim").done("Raider")
        assert scene.attack("Raider, 5 yd", dice).result is result
        assert scene.done("Raider").attack("Raider", [11]).result is Result.MISSED
        assert scene.done("Raider").attack("Raider", [12, 7, 1]).result is Result.HIT


@pytest.mark.parametrize(("text", "level"), [("level 7", 7), ("3 shots", 1), ("10 shots", 2), ("30 shots", 5)])
def test_suppression_takes_no_roll_and_lasts_until_the_firers_next_turn(text, level):
    scene = gang().fight().attack(f"suppress Raider and Thug, {text}")
    assert scene.done("Thug").markers("Raider") == scene.markers("Thug") == {f"Suppressed {level}"}
    assert scene.done("Raider").markers("Raider") == set()


def test_the_suppressed_shoot_and_dodge_worse_and_lighter_fire_changes_nothing():
    for by, target, die in (("Thug", "Raider", 5), ("Raider", "Ann", 11)):
        for dice, result in (([die - 1], Result.MISSED), ([die, 7, 1], Result.HIT)):
            scene = gang().attack("suppress Raider, level 7").arm("Thug", "Uzi", "pistol, d6")
            scene.attack("suppress Raider, level 2", by="Thug")
            assert scene.attack(f"{target}, 5 yd", dice, by=by).result is result


def test_initiative_goes_by_l():
    scene = gang().fight(TurnOrder.INITIATIVE)
    assert [scene.up, scene.done("Ann").up, scene.done("Thug").up] == [["Ann"], ["Thug"], ["Raider"]]


def test_postures_replace_each_other():
    scene = ground()
    after = [scene.act(text).markers("Ann") for text in ("go prone", "kneel", "sit", "stand up")]
    assert after == [{"Prone"}, {"Kneeling"}, {"Sitting"}, set()]


@pytest.mark.parametrize("moving", ["run to C1 at 6 ft/s", "I'm running 6 ft/s"])
def test_an_attack_on_the_move_leaves_high_ground_and_the_melee(moving):
    scene = ground().map("9x9").place(Ann="A1", Raider="H1").mark("Ann", "High Ground").mark("Ann", "Engaged")
    assert modifier(scene, f"Raider, {moving}") == -3
    assert scene.attack(f"Raider, {moving}", [1]).markers("Ann") == set()


def test_the_range_of_suppressive_fire_is_remembered_until_someone_moves():
    scene = ground().attack("suppress Raider, 3 shots, 20 yd").attack("suppress Raider, 3 shots")
    assert scene.plan("Raider").strikes[0].yards == 20
    assert scene.attack("suppress Raider, 3 shots, 20 yd").act("move").plan("again").attack.range is None


def test_suppressive_fire_has_the_range_of_its_bipod():
    # With L 6 a rifle reaches 56 yd, and 79 on a bipod.
    scene = ground("rifle, d6", range_rule="off")
    assert scene.attack("suppress Raider, on bipod, 79 yd, level 2").markers("Raider") == {"Suppressed 2"}


@pytest.mark.parametrize(("action", "keeps"), [("wait", True), ("shut door", False), ("kneel", False)])
def test_an_aim_outlasts_only_waiting(action, keeps):
    scene = with_a_shut_door("katzbalger").arm("Ann", "Colt", "pistol, d6").act("open door").act("aim Colt at Foe")
    assert bool(scene.act(action)["Ann"].condition.aim) == keeps


def test_a_shot_at_a_gun_is_at_the_size_of_the_one_that_it_would_damage():
    scene = ground().arm("Raider", "Garand", "rifle, d6").attack("Raider, 5 yd, at his gun", [20])
    assert modifier(scene, "Raider, at his gun") == -4


def test_rof_counts_the_shots_at_all_of_a_turns_targets():
    scene = gang("medium pistol, d20, RoF 3").fight().attack("2 shots at Raider, 5 yd, 2 targets", [1])
    assert scene.plan("Thug, 5 yd").shots == 1
    with pytest.raises(Refusal, match="RoF 3, so it cannot fire 2 shots after 2"):
        scene.plan("2 shots at Thug, 5 yd")


def test_again_at_another_target_drops_the_level_along_with_the_suppression():
    scene = gang("assault rifle, d6, RoF 10").attack("suppress Raider, level 3, 10 yd", None)
    assert not scene.plan("again at Thug, 10 yd").suppressed
