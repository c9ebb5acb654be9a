import pytest

from rules.core.base.refusal import Refusal
from tests.scenes import M4, SHOTGUN, Scene


def firing_range(preset="gurps-book", weapon=M4, target="HP 1000", **settings):
    return Scene(preset, **settings).add("Ann", "ST 10", Gun=weapon).add("Thug", target)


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
        ("gurps-book", M4, "200 yd", "skill 13, range −12 comes to 1"),
        ("gurps-book", M4, "2901 yd, +20", "maximum range of 2900"),
        ("gurps-book", M4, "16 shots, 2 yd", "RoF 15"),
        ("gurps-book", "skill 13, 2d cr, range 99", "vitals, 2 yd", "Only impaling, piercing and tight beams"),
        ("gurps-book", M4, "eye from behind, 2 yd", "from behind"),
        ("gurps-book", "skill 13, 2d pi, RoF 3, shots 2", "burst, 2 yd", "only 2 rounds"),
    ],
)
def test_what_the_rules_forbid_is_refused_unless_forced(preset, weapon, text, named):
    scene = firing_range(preset, weapon)
    with pytest.raises(Refusal, match=named):
        scene.attack(f"Thug, {text}")
    assert "Forced by the GM" in scene.attack(f"Thug, {text}, force", None).card


@pytest.mark.parametrize(
    ("preset", "weapon", "text", "named"),
    [
        ("gurps", M4, "", "Say the range"),
        ("gurps", "skill 99, 2d pi", "101 miles", "100 miles"),
        ("gurps", SHOTGUN, "medium range", "in yards"),
        ("gurps-book", M4, "medium range", "in yards"),
        ("gurps", M4, "9 yd, aimed, move and attack", "cannot be aimed"),
        ("gurps", M4, "9 yd, target running", "how fast"),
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
    scene = firing_range(weapon=SHOTGUN).attack("Thug's torso, 3 shots, 20 yd, no defence", "334 1 1 1")
    assert "Needs 12" in scene.card  # 13, -6 for range, +5 for 27 pellets
    assert "Rcl 1 → 3 hits" in scene.card


def test_close_up_a_shell_is_one_projectile_with_slug_recoil_and_multiplied_damage_and_dr():
    scene = firing_range(weapon=SHOTGUN, target="HP 1000, DR 2")
    scene.attack("Thug's torso, 3 shots, 4 yd, no defence", "222 5 5")
    assert "Needs 11" in scene.card
    assert scene.injury("Thug") == 2 * (6 * 4 - 2 * 4)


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
    assert "misses" in firing_range(weapon="skill 20, 1d pi").attack("Thug's head, 2 yd", "665").report.headline


@pytest.mark.parametrize(("preset", "critical"), [("gurps", True), ("gurps-book", False)])
def test_a_miss_by_10_is_critical_only_on_the_house_tables(preset, critical):
    scene = firing_range(preset, "skill 5, 1d pi").attack("Thug, 2 yd", "555")
    assert ("critically misses" in scene.card) == critical


@pytest.mark.parametrize(("text", "die", "part"), [("", "4", "Face"), ("", "5", "Skull"), ("from behind", "", "Skull")])
def test_the_whole_head(text, die, part):
    scene = firing_range(weapon="skill 14, 1d pi").attack(f"Thug's head, 2 yd, no defence, {text}", f"333 {die} 1")
    assert f"\n{part} ·" in scene.card


def test_the_random_location_table():
    rows = {"111": "Skull", "112": "Skull", "113": "Face", "114": "Right leg", "115": "Right leg", "116": "Right arm",
            "126": "Torso", "136": "Torso", "146": "Groin", "156": "Left arm", "166": "Left leg", "266": "Left leg",
            "366": "Hand", "466": "Foot", "566": "Neck", "666": "Neck"}  # fmt: skip
    for dice, part in rows.items():
        scene = firing_range(weapon="skill 12, 1d pi").attack("Thug, 2 yd, no defence", f"333 {dice} 1")
        assert f"\n{part} ·" in scene.card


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
    assert "Gun 4/5" in scene.attack("Gun at Thug", "663 666 333 1").report.footnotes


def test_ammunition_runs_out_and_reloading_takes_the_turns_in_brackets():
    scene = firing_range(weapon="skill 3, 1d pi, RoF 3, shots 3+1(2)")
    assert scene.attack("Thug, 2 yd, burst", "333").report.footnotes == ("Gun 1/4",)
    assert scene.attack("Thug, full auto", "333").report.footnotes == ("Gun 0/4",)
    scene.act("reload")
    with pytest.raises(Refusal, match="empty"):
        scene.attack("Thug")
    assert scene.act("reload").report.subtitle == "Gun 4/4"
    with pytest.raises(Refusal, match="already full"):
        scene.act("reload")


def test_some_weapons_load_one_round_at_a_time():
    scene = firing_range(weapon="skill 3, 1d pi, RoF 3, shots 6(3i)").attack("Thug, 2 yd, burst", "333")
    assert scene.act("reload for 3 turns").report.subtitle == "Gun 4/6"
    assert (scene.act("reload fully").report.subtitle, scene.report.footnotes) == ("Gun 6/6", ("6 turns",))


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
    assert scene.attack("Thug", "665").report.assumed == ("7 yd, as last time",)
    with pytest.raises(Refusal, match="Say the range"):
        scene.act("move", by="Thug").plan("again")


def test_the_suppressed_must_pass_a_will_roll_to_fire():
    scene = firing_range().mark("Ann", "Suppressed")
    assert "too suppressed" in scene.attack("Thug, 2 yd", "551").card
    assert "misses" in scene.attack("Thug, 2 yd", "541 664").card


def test_a_named_band_is_remembered_like_a_range():
    scene = firing_range("gurps").add("Orc", "ST 10").attack("Thug, medium range", "665")
    assert scene.plan("again").to_hit.tally.total == 13 - 7
    for forgotten in (lambda: scene.plan("again at the orc"), lambda: scene.act("move").plan("again")):
        with pytest.raises(Refusal, match="Say the range"):
            forgotten()


def test_moving_and_attacking_leaves_cover():
    assert firing_range().act("run to cover").attack("Thug, 2 yd, move and attack", "665").markers("Ann") == set()


def test_an_attack_that_could_need_too_many_dice_is_refused_before_any_is_rolled():
    with pytest.raises(Refusal, match="100,000 dice"):
        firing_range(weapon="skill 12, 1000d pi, RoF 130").attack("Thug, 2 yd, full auto")
