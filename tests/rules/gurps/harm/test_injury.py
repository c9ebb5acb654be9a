import pytest

from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from tests.rules.gurps.rolls import rolling
from tests.scenes import Scene

HOLDS = "111"


def hit(part, damage, then="", target="HP 10", preset="gurps-book", kind="pi", scene=None, text=""):
    """One undefended hit for exactly this much damage, followed by these dice."""
    scene = scene or Scene(preset).add("Ann", "ST 10").add("Thug", target)
    scene.arm("Ann", "Gun", f"skill 12, 1d+{damage - 1} {kind}, range 99")
    return scene.attack(f"Thug's {part}, 2 yd, -0 location, -0 posture, no defence, {text}", f"333 1 {then}")


def critical(part, row, then, target="HP 100, DR 5", preset="gurps-book", kind="pi", text=""):
    scene = Scene(preset).add("Ann", "ST 10", Gun=f"skill 14, 2d {kind}, RoF 3").add("Thug", target)
    return scene.attack(f"Thug's {part}, 2 yd, {text}", f"111 {rolling(row)} {then}")


@pytest.mark.parametrize("max_hp", [10, 11])
def test_5_does_not_cripple_an_arm_and_6_does(max_hp):
    assert hit("left arm", 5, target=f"HP {max_hp}").markers("Thug") == {"Shock 4"}
    assert "Left arm crippled" in hit("left arm", 6, HOLDS, target=f"HP {max_hp}").markers("Thug")


def test_injury_to_a_limb_stops_at_what_cripples_it_but_to_an_eye_does_not():
    assert hit("leg", 30, HOLDS).injury("Thug") == 6
    assert hit("foot", 30, HOLDS).injury("Thug") == 4
    assert hit("eye", 4, HOLDS).injury("Thug") == 16


@pytest.mark.parametrize(
    ("target", "part", "dr"),
    [
        ("DR 2", "arm", 2),
        ("DR 2", "skull", 4),
        ("DR 2", "eye", 2),
        ("DR 2, torso DR 7", "vitals", 7),
        ("DR 2, torso DR 7", "groin", 7),
        ("DR 2, torso DR 7, groin DR 1", "groin", 1),
        ("DR 2, torso DR 7", "neck", 2),
        ("left hand DR 6, right hand DR 4", "hand", 4),
        ("head DR 5", "skull", 7),
        ("arms DR 3, left arm DR 6", "left arm", 6),
        ("arms DR 3, left arm DR 6", "right arm", 3),
    ],
)
def test_the_most_exact_dr_applies(target, part, dr):
    multiplier = {"skull": 4, "eye": 4, "vitals": 3}.get(part, 1)
    assert hit(part, 10, target=f"HP 1000, {target}").injury("Thug") == (10 - dr) * multiplier


def test_cover_dr_adds_before_the_divisor():
    assert hit("torso", 10, target="HP 99, DR 3", kind="(2) pi", text="cover DR 4").injury("Thug") == 7


@pytest.mark.parametrize(
    ("preset", "part", "damage", "modifier"),
    [
        ("gurps-book", "torso", 5, None),
        ("gurps-book", "torso", 6, 0),
        ("gurps-book", "groin", 6, -5),
        ("gurps-book", "groin", 1, None),
        ("gurps-book", "face", 1, 0),
        ("gurps-book", "face", 6, -5),
        ("gurps-book", "vitals", 1, 0),
        ("gurps-book", "vitals", 2, -5),
        ("gurps-book", "skull", 2, None),
        ("gurps-book", "skull", 3, 0),
        ("gurps-book", "skull", 4, -10),
        ("gurps", "skull", 3, -10),
        ("gurps-book", "eye", 1, -10),
    ],
)
def test_what_calls_for_a_knockdown_roll(preset, part, damage, modifier):
    rolls = {"": False} if modifier is None else {rolling(15 + modifier): False, rolling(16 + modifier): True}
    for dice, stunned in rolls.items():
        assert hit(part, damage, dice, "HP 10, HT 15", preset)["Thug"].has("Stunned") == stunned


@pytest.mark.parametrize(
    ("roll", "markers"), [("541", set()), ("551", {"Stunned", "Prone"}), ("662", {"Stunned", "Prone"}),
                          ("663", {"Unconscious", "Prone"})],
)  # fmt: skip
def test_failing_knockdown_stuns_and_by_5_knocks_out(roll, markers):
    assert hit("torso", 6, roll).markers("Thug") - {"Shock 4"} == markers


@pytest.mark.parametrize(("roll", "stunned"), [(5, False), (6, True)])
def test_one_knockdown_roll_for_an_attack_at_the_worst_modifier(roll, stunned):
    scene = Scene("gurps-book", location="random").add("Ann", "ST 10", Gun="skill 12, 1d pi, RoF 2")
    scene.add("Thug", "HP 10")
    scene.attack("Thug, twice, 2 yd, no defence", "333 333 6 146 6" + rolling(roll))
    assert scene["Thug"].has("Stunned") == stunned


@pytest.mark.parametrize(("preset", "kind", "blinded"), [("gurps", "pi", True), ("gurps-book", "pi", False),
                                                         ("gurps-book", "cor", True)])  # fmt: skip
def test_full_hp_to_the_face_blinds(preset, kind, blinded):
    assert ("Blinded" in hit("face", 10, HOLDS, preset=preset, kind=kind).markers("Thug")) == blinded


@pytest.mark.parametrize(("target", "kind", "shock"), [("male", "cr", 6), ("male", "pi", 3), ("HP 10", "cr", 3)])
def test_a_crushing_hit_to_a_males_groin_doubles_shock(target, kind, shock):
    assert hit("groin", 3, target=target, kind=kind).markers("Thug") == {f"Shock {shock}"}


def test_shock_lasts_through_the_victims_next_turn():
    scene = hit("torso", 3).arm("Thug", "Pistol", "skill 12, 1d pi")
    assert scene.plan("Ann", by="Thug").to_hit.tally.total == 12 - 3
    assert scene.attack("Ann", rolling(10), by="Thug").result is Result.MISSED
    assert scene.plan("Ann", by="Thug").to_hit.tally.total == 12


@pytest.mark.parametrize(
    ("damage", "dice", "state"),
    [
        (19, HOLDS, None),
        (20, "541" + HOLDS, None),
        (20, "651", "Mortally Wounded"),
        (20, "661", "Dead"),
        (40, "541 541 541" + HOLDS, None),
        (40, "551 551", "Dead"),
        (60, "", "Dead"),
    ],
)
def test_each_multiple_of_hp_below_0_is_a_ht_roll_to_live_and_the_fifth_is_death(damage, dice, state):
    assert hit("torso", damage, dice).markers("Thug") & {"Dead", "Mortally Wounded"} == ({state} - {None})


def test_the_stunned_can_only_wait_and_roll_ht_as_their_turn_ends():
    scene = hit("torso", 6, "551").arm("Thug", "Pistol", "skill 12, 1d pi")
    for forbidden in (lambda: scene.attack("Ann", by="Thug"), lambda: scene.act("stand up", by="Thug")):
        with pytest.raises(Refusal, match="Stunned"):
            forbidden()
    assert "Stunned" in scene.act("wait", "551", by="Thug").markers("Thug")
    assert scene.act("wait", "541", by="Thug").markers("Thug") == {"Prone"}


@pytest.mark.parametrize(("hp", "needs"), [(0, 10), (-9, 10), (-10, 9), (-35, 7)])
def test_at_0_hp_or_less_each_turn_starts_with_a_roll_to_stay_conscious(hp, needs):
    scene = hit("torso", 1).set("Ann", f"HP = {hp}")
    assert scene.attack("Thug", f"{rolling(needs)} 664").result is Result.MISSED
    assert scene.attack("Thug", rolling(needs + 1)).markers("Ann") == {"Unconscious", "Prone"}
    with pytest.raises(Refusal, match="Unconscious"):
        scene.act("wait")


@pytest.mark.parametrize(
    ("row", "then", "injury"),
    [(3, "44", 19), (4, "44", 6), (5, "44", 11), (6, "", 7), (7, "44" + HOLDS, 3), (8, "44", 3), (9, "44", 3),
     (10, "44", 3), (11, "44", 3), (12, "44", 3), (13, "44" + HOLDS, 3), (14, "44" + HOLDS, 3), (15, "", 7),
     (16, "44", 11), (17, "44", 6), (18, "44", 19)],
)  # fmt: skip
def test_the_critical_table_with_2d_against_dr_5(row, then, injury):
    assert critical("torso", row, then).injury("Thug") == injury


@pytest.mark.parametrize(
    ("row", "then", "injury"),
    [(3, HOLDS, 12), (4, "44" + HOLDS, 5), (5, "44" + HOLDS, 5), (6, "44" + HOLDS, 12), (7, "44" + HOLDS, 12),
     *((row, "44", 3) for row in range(8, 15)), (15, "", 7), (16, "44" + HOLDS, 11), (17, "44", 5),
     (18, "44" + HOLDS, 19)],
)  # fmt: skip
def test_the_critical_head_table_with_2d_against_dr_5(row, then, injury):
    assert critical("face", row, then).injury("Thug") == injury


def test_a_critical_cannot_find_the_eye_from_behind_and_counts_as_4():
    assert critical("face", 6, "44" + HOLDS, text="from behind").injury("Thug") == 5


def test_critical_15_is_normal_damage_on_the_house_tables():
    assert critical("torso", 15, "44", preset="gurps").injury("Thug") == 3


def test_starred_criticals_need_penetration():
    assert critical("arm", 7, "11").markers("Thug") == set()
    assert critical("arm", 8, "11").markers("Thug") == set()


@pytest.mark.parametrize(("health", "turns"), [(10, 6), (15, 2)])
def test_critical_8_doubles_shock_and_cripples_a_limb_for_16_less_ht_seconds(health, turns):
    scene = critical("arm", 8, "12" + HOLDS, target=f"HP 10, HT {health}")
    assert "Shock 6" in scene.markers("Thug")
    assert scene["Thug"].marker("Arm crippled").turns == turns


def test_only_the_first_hit_of_a_burst_is_critical():
    assert critical("torso", 18, "44 44 44", text="burst").injury("Thug") == 19 + 3 + 3


def ann_with(traits):
    return Scene("gurps-book").add("Ann", traits, player=1)


def test_high_pain_threshold_has_no_shock_and_3_against_knockdown():
    for roll, markers in ((13, set()), (14, {"Stunned", "Prone"})):
        assert ann_with("High Pain Threshold").do("6 cr to Ann's torso", rolling(roll)).markers("Ann") == markers


def test_hard_to_kill_and_hard_to_subdue_add_their_levels():
    traits, blow = "Hard to Kill 2, Hard to Subdue 3", "20 cr to Ann's torso"
    assert ann_with(traits).do(blow, rolling(13))["Ann"].has("Mortally Wounded")
    scene = ann_with(traits).do(blow, rolling(12) + rolling(15))
    assert scene.markers("Ann") == {"Shock 4", "Stunned", "Prone"}
    # At −1 × HP, staying conscious needs 10 − 1 + 3.
    assert scene.act("wait", rolling(12) + "333").markers("Ann") == {"Prone"}
    assert scene.act("wait", rolling(13)).markers("Ann") == {"Unconscious", "Prone"}
