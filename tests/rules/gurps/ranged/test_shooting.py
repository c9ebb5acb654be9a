import pytest

from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from rules.gurps.model.fighter import loaded
from tests.scenes import M4, SHOTGUN, Scene


def firing_range(preset="gurps-book", weapon=M4, target="HP 1000", **settings):
    return Scene(preset, **{"location": "random"} | settings).add("Ann", "ST 10", Gun=weapon).add("Thug", target)


def bare_at(part):
    """A target that a die of damage can hurt only there. Torso DR would cover the groin too."""
    armour = {"groin": 9, part: 0}
    return "HP 1000, DR 9, " + ", ".join(f"{place} DR {dr}" for place, dr in armour.items())


def rounds(scene):
    return loaded(scene["Ann"], scene["Ann"].sheet.weapon("Gun"))


@pytest.mark.parametrize(
    ("preset", "text", "needs"),
    [
        ("gurps-book", "2 yd", 13),
        ("gurps-book", "40 yd, aimed 2 s", 13 - 8 + 5),
        ("gurps-book", "10 yd, speed 5", 13 - 5),
        ("gurps-book", "2 yd, braced", 13),
        ("gurps-book", "2 yd, braced, aimed", 13 + 1 + 4),
        ("gurps-book", "2 yd, all-out", 14),
        ("gurps-book", "2 yd, move and attack", 13 - 4),
        ("gurps-book", "2 yd, 9 shots", 15),
        ("gurps-book", "2 yd, cover", 11),
        ("gurps-book", "2 yd, cover DR 3", 13),
        ("gurps-book", "2 yd, SM -2", 11),
        ("gurps-book", "2 yd, target prone", 11),
        ("gurps-book", "2 yd, torso, target kneeling", 11),
        ("gurps-book", "2 yd, leg, target sitting", 9),
        ("gurps-book", "2 yd, arm, target prone", 11),
        ("gurps-book", "2 yd, head, target crouching", 9),
        ("gurps-book", "2 yd, skull, from behind", 13 - 5),
        ("gurps-book", "2 yd, face, from behind", 13 - 7),
        ("gurps", "10 yd, skull, from behind", 13 - 3 - 7),
        ("gurps", "10 yd, face, from behind", 13 - 3 - 5),
        ("gurps", "10 yd, braced", 13 - 3 + 1),
        ("gurps", "5 yd", 13 - 4),
        ("gurps", "5 yd, move and attack", 13 - 4),
        ("gurps", "18 yd, speed 5", 13 - 7),
        ("gurps", "medium range", 13 - 7),
    ],
)
def test_what_a_shot_needs(preset, text, needs):
    assert firing_range(preset).plan(f"Thug, {text}").to_hit.tally.total == needs


def test_hit_location_penalties():
    penalties = dict(eye=9, skull=7, face=5, neck=5, head=4, hand=4, foot=4, vitals=3, groin=3, arm=2, leg=2, torso=0)  # noqa: C408
    assert {
        part: 13 - firing_range().plan(f"Thug's {part}, 2 yd").to_hit.tally.total for part in penalties
    } == penalties


def test_move_and_attack_costs_at_least_2():
    assert firing_range(weapon="skill 13, 2d pi, Bulk -1").plan("Thug, 2 yd, run and gun").to_hit.tally.total == 11


def test_the_sheets_and_markers_count_by_themselves():
    scene = firing_range(weapon="skill 16, 2d pi, ST 12", target="SM 1")
    scene.mark("Ann", "Shock 3").mark("Thug", "kneeling").mark("Thug", "cover")
    assert scene.plan("Thug, 2 yd").to_hit.tally.total == 16 - 2 - 3 + 1 - 2 - 2
    assert scene.plan("Thug, 2 yd, target standing, no cover").to_hit.tally.total == 16 - 2 - 3 + 1
    assert scene.plan("Thug, 2 yd, -4 cover").to_hit.tally.total == 16 - 2 - 3 + 1 - 2 - 4


@pytest.mark.parametrize(
    ("preset", "weapon", "text", "named"),
    [
        ("gurps-book", M4, "200 yd", "skill 3"),
        ("gurps-book", M4, "2901 yd, +20", "2900"),
        ("gurps-book", M4, "16 shots, 2 yd", "RoF 15"),
        ("gurps-book", "skill 13, 2d cr, range 99", "vitals, 2 yd", "impaling"),
        ("gurps-book", M4, "eye from behind, 2 yd", "from behind"),
        ("gurps-book", "skill 13, 2d pi, RoF 3, shots 2", "burst, 2 yd", "2 rounds"),
    ],
)
def test_what_the_rules_forbid_is_refused_unless_forced(preset, weapon, text, named):
    scene = firing_range(preset, weapon)
    with pytest.raises(Refusal, match=named):
        scene.attack(f"Thug, {text}")
    assert scene.attack(f"Thug, {text}, force", "666").result is Result.MISSED


@pytest.mark.parametrize(
    ("preset", "weapon", "text", "named"),
    [
        ("gurps", M4, "", "the range"),
        ("gurps", "skill 99, 2d pi", "101 miles", "100 miles"),
        ("gurps", SHOTGUN, "medium range", "range in yards"),
        ("gurps-book", M4, "medium range", "range in yards"),
        ("gurps", M4, "9 yd, aimed, move and attack", "Move and Attack"),
        ("gurps", M4, "9 yd, target running", "fast"),
        ("gurps", "skill 9, 1d pi, RoF 2000", "full auto, 9 yd", "1,000 rounds"),
        ("gurps", "skill 9, 1d pi, RoF 9x600", "full auto, 9 yd", "5,000 projectiles"),
    ],
)
def test_a_missing_or_impossible_fact_is_named(preset, weapon, text, named):
    with pytest.raises(Refusal, match=named):
        firing_range(preset, weapon).attack(f"Thug, {text}")


def test_one_hit_and_another_for_each_full_rcl_up_to_the_shots_fired():
    for dice, hits in (("661", 1), ("651", 1), ("551", 2), ("441", 3), ("221", 4)):
        scene = firing_range().attack("Thug's torso, 4 shots, 2 yd, no defence", dice + "1111" * hits)
        assert scene.injury("Thug") == 6 * hits


def test_three_shells_of_nine_at_margin_2_hit_with_three_pellets():
    scene, shot = firing_range(weapon=SHOTGUN), "Thug's torso, 3 shots, 20 yd, no defence"
    assert scene.plan(shot).to_hit.tally.total == 13 - 6 + 5  # For the range, and for 27 pellets.
    assert scene.attack(shot, "334 1 1 1").injury("Thug") == 3 * 2


def test_close_up_a_shell_is_one_projectile_with_slug_recoil_and_multiplied_damage_and_dr():
    scene, shot = firing_range(weapon=SHOTGUN, target="HP 1000, DR 2"), "Thug's torso, 3 shots, 4 yd, no defence"
    assert scene.plan(shot).to_hit.tally.total == 13 - 2
    assert scene.attack(shot, "222 5 5").injury("Thug") == 2 * (6 * 4 - 2 * 4)


@pytest.mark.parametrize(
    ("preset", "part", "torso_hit"),
    [("gurps", "head", True), ("gurps", "vitals", True), ("gurps", "neck", True), ("gurps", "eye", True),
     ("gurps", "groin", False), ("gurps-book", "groin", True), ("gurps-book", "arm", False)],
)  # fmt: skip
def test_a_miss_by_1_may_land_exactly_one_on_the_torso(preset, part, torso_hit):
    scene, text = (
        firing_range(preset, "skill 10, 1d pi, RoF 3"),
        f"Thug's {part}, 3 shots, 2 yd, -0 location, no defence",
    )
    scene.attack(text, "551 4" if torso_hit else "551")
    assert scene.injury("Thug") == (4 if torso_hit else 0)


def test_17_always_misses_even_by_1():
    assert firing_range(weapon="skill 20, 1d pi").attack("Thug's head, 2 yd", "665").result is Result.MISSED


@pytest.mark.parametrize(("preset", "critical"), [("gurps", True), ("gurps-book", False)])
def test_a_miss_by_10_is_critical_only_on_the_house_tables(preset, critical):
    scene = firing_range(preset, "skill 5, 1d pi").attack("Thug, 2 yd", "555")
    assert (scene.result, scene.event.critical) == (Result.MISSED, critical)


@pytest.mark.parametrize(("text", "die", "part"), [("", "4", "face"), ("", "5", "skull"), ("from behind", "", "skull")])
def test_a_hit_on_the_head_is_the_face_on_1_to_4_and_otherwise_or_from_behind_the_skull(text, die, part):
    scene = firing_range(weapon="skill 14, 1d pi", target=bare_at(part))
    assert scene.attack(f"Thug's head, 2 yd, no defence, {text}", f"333 {die} 6").injury("Thug") > 0


def test_the_random_location_table():
    rows = {"111": "skull", "112": "skull", "113": "face", "114": "right leg", "115": "right leg", "116": "right arm",
            "126": "torso", "136": "torso", "146": "groin", "156": "left arm", "166": "left leg", "266": "left leg",
            "366": "hand", "466": "foot", "566": "neck", "666": "neck"}  # fmt: skip
    for dice, part in rows.items():
        scene = firing_range(weapon="skill 12, 1d pi", target=bare_at(part))
        assert scene.attack("Thug, 2 yd, no defence", f"333 {dice} 6").injury("Thug") == (16 if part == "skull" else 6)


@pytest.mark.parametrize(
    ("dice", "other"),
    [("114", "left leg"), ("115", "left leg"), ("116", "left arm"), ("156", "right arm"), ("166", "right leg"),
     ("266", "right leg")],
)  # fmt: skip
def test_a_rolled_arm_or_leg_has_a_side_and_so_not_the_others_dr(dice, other):
    scene = firing_range(weapon="skill 12, 1d pi", target=bare_at(other))
    assert scene.attack("Thug, 2 yd, no defence", f"333 {dice} 6").injury("Thug") == 0


def test_damage_is_halved_from_half_damage_range_on():
    for yards, injury in ((9, 5), (10, 2)):
        scene = firing_range(weapon="skill 16, 1d pi, range 10/99")
        assert scene.attack(f"Thug's torso, {yards} yd, no defence", "333 5").injury("Thug") == injury


def test_a_malfunction_jams_that_weapon_until_it_is_cleared():
    scene = firing_range(weapon="skill 18, 1d pi, Malf 16, shots 5").arm("Ann", "Spare", "skill 9, 1d pi")
    scene.attack("Gun at Thug, 2 yd", "664")
    assert scene.markers("Ann") == {"Jammed (Gun)"}
    with pytest.raises(Refusal, match="Jammed"):
        scene.attack("Gun at Thug")
    scene.attack("Spare at Thug", "555").act("clear the jam")
    assert rounds(scene.attack("Gun at Thug", "663 666 333 1")) == 4


def test_ammunition_runs_out_and_reloading_takes_the_turns_in_brackets():
    scene = firing_range(weapon="skill 3, 1d pi, RoF 3, shots 3+1(2)")
    assert rounds(scene.attack("Thug, 2 yd, burst", "333")) == 1
    assert rounds(scene.attack("Thug, full auto", "333")) == 0
    scene.act("reload")
    with pytest.raises(Refusal, match="empty"):
        scene.attack("Thug")
    assert rounds(scene.act("reload")) == 4
    with pytest.raises(Refusal, match="full"):
        scene.act("reload")


def test_some_weapons_load_one_round_at_a_time():
    scene = firing_range(weapon="skill 3, 1d pi, RoF 3, shots 6(3i)").attack("Thug, 2 yd, burst", "333")
    assert rounds(scene.act("reload for 3 turns")) == 4
    scene.mark("Ann", "Dazzled", turns=10).act("reload fully")
    assert (rounds(scene), scene["Ann"].marker("Dazzled").turns) == (6, 10 - 2 * 3)


def test_aim_is_remembered_for_that_target_and_spent_by_attacking():
    scene = firing_range().add("Orc", "ST 10").act("aim at the thug").act("keep aiming")
    assert scene.plan("Thug, 2 yd").to_hit.tally.total == 13 + 5
    assert scene.plan("Orc, 2 yd").to_hit.tally.total == 13
    assert scene.plan("Thug, 2 yd, aimed 3 s").to_hit.tally.total == 13 + 6
    assert scene.attack("fire, 2 yd", "665").plan("Thug").to_hit.tally.total == 13


def test_again_repeats_all_but_the_aim_and_takes_changes():
    scene = firing_range().add("Orc", "ST 10").attack("Thug's arm, 5 shots, 7 yd, aimed 2 s, cover, -1 rain", "665")
    assert scene.plan("again").to_hit.tally.total == 13 - 2 + 1 - 3 - 2 - 1
    assert scene.plan("again, burst, torso, -2 rain").to_hit.tally.total == 13 - 3 - 2 - 2
    assert scene.plan("again at the orc, 2 yd").to_hit.tally.total == 13 - 2 + 1 - 1


def test_the_range_is_known_both_ways_until_either_moves():
    scene = firing_range().arm("Thug", "Pistol", "skill 12, 1d pi").attack("Thug, 7 yd", "665")
    assert scene.plan("Ann", by="Thug").volley.yards == 7
    assert scene.attack("Thug", "665").plan("Thug").to_hit.tally.total == 13 - 3
    with pytest.raises(Refusal, match="the range"):
        scene.act("move", by="Thug").plan("again")


def test_the_suppressed_must_pass_a_will_roll_to_fire():
    scene = firing_range().mark("Ann", "Suppressed")
    assert scene.attack("Thug, 2 yd", "551").result is Result.PREVENTED
    assert scene.attack("Thug, 2 yd", "541 664").result is Result.MISSED


def test_a_named_band_is_remembered_like_a_range():
    scene = firing_range("gurps").add("Orc", "ST 10").attack("Thug, medium range", "665")
    assert scene.plan("again").to_hit.tally.total == 13 - 7
    for forgotten in (lambda: scene.plan("again at the orc"), lambda: scene.act("move").plan("again")):
        with pytest.raises(Refusal, match="the range"):
            forgotten()


def test_moving_and_attacking_leaves_cover():
    assert firing_range().act("run to cover").attack("Thug, 2 yd, move and attack", "665").markers("Ann") == {
        "Move and Attack"
    }


def test_an_attack_that_could_need_too_many_dice_is_refused_before_any_is_rolled():
    with pytest.raises(Refusal, match="100,000 dice"):
        firing_range(weapon="skill 12, 1000d pi, RoF 130").attack("Thug, 2 yd, full auto")
