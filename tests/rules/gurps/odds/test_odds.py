from collections import Counter

import icepool
import pytest

from tests.rules import icepool_odds
from tests.rules.reckoning import figure, figures, sampled
from tests.scenes import M4, SHOTGUN, Scene

RUNS = 300
GRENADE = "skill 12, 3d [1d] cr ex, range 40"


def alley(preset, thug="HP 14, Dodge 9, Parry 9, DR 1, torso DR 4"):
    weapons = {"M4": M4, "Shotgun": SHOTGUN, "Grenade": GRENADE, "Sword": "skill 15, sw+1 cut"}
    scene = Scene(preset).add("Ann", "ST 12, Will 11", Uzi="skill 14, 2d(2) pi+, RoF 10, Rcl 1, Malf 14", **weapons)
    return scene.add("Thug", thug).add("Goon", "HP 9, Dodge 7")


def wounds_on(play, victim):
    def count(steps):
        return sum(
            (step.redacted.startswith("Hit in") and step.reveals == victim) + count(step.details) for step in steps
        )

    return count(play.section.steps)


def assert_agrees(scene, text, name="Thug", nth=0):
    victim = scene[name]

    def measure(play):
        injury, hits = play[victim.id].condition.injury, wounds_on(play, victim.id)
        return {"At least": hits > 0, "Mean hits": hits, "Mean injury": injury, "falls": injury >= victim.sheet.max_hp}

    found = figures(scene, text)
    reckoned = {
        "At least": found["At least one hit lands"][nth],
        "Mean hits": found["Mean hits landed"][nth],
        "Mean injury": found["Mean injury"][nth],
        "falls": found[f"{name}’s HP falls to 0 or below"][0],
    }
    assert reckoned == sampled(scene, text, measure, RUNS)


@pytest.mark.parametrize("preset", ["gurps", "gurps-book", "gurps-spread"])
@pytest.mark.parametrize(
    "text",
    [
        "M4 at Thug's head, 7 yd, aimed 2 s",
        "Uzi at Thug's left hand, 6 shots, 3 yd, +4",
        "Shotgun at Thug, 2 shots, 15 yd, aimed",
        "Shotgun at Thug's face, 3 yd, +9",
        "Sword at Thug, deceptive",
        "Grenade at Thug, 7 yd",
        "suppress Thug and Goon with Uzi, 4 shots, 3 yd, 2 yd wide",
    ],
)
def test_the_odds_are_what_the_attack_comes_to(preset, text):
    assert_agrees(alley(preset), text)


@pytest.mark.parametrize("preset", ["gurps", "gurps-spread"])
def test_the_second_in_an_area_can_be_hit_only_by_the_rounds_left(preset):
    assert_agrees(alley(preset), "suppress Thug and Goon with Uzi, 2 shots, 2 yd, 1 yd wide, tripod", "Goon", 1)


def test_the_odds_count_a_will_roll_a_standing_order_and_a_body_plan():
    scene = alley("gurps", "HP 14, Dodge 9, body plan [3-9 wing; 10-18 torso dr 6]").mark("Ann", "Suppressed")
    assert_agrees(scene.order("Thug", "dodge and drop"), "3 shots with M4 at Thug, 3 yd, +6")


def test_on_a_map_the_odds_count_each_way_that_a_grenade_can_scatter():
    scene = alley("gurps").map("20x20", wall="L8-L12").place(Ann="A10", Thug="K10", Goon="N10")
    assert_agrees(scene, "grenade at I10, -4")


@pytest.mark.parametrize(("skill", "in_216"), [(3, 4), (10, 108), (12, 160), (16, 212), (25, 212)])
def test_the_attack_roll(skill, in_216):
    scene = Scene("gurps-book").add("Ann", "ST 10", Gun=f"skill {skill}, 1d pi").add("Thug", "ST 10")
    assert figure(scene, "at Thug, 2 yd", "attack roll") == pytest.approx(in_216 / 216)


@pytest.mark.parametrize("case", icepool_odds.CASES)
def test_the_odds_are_icepools(case):
    scene, text, injury = icepool_odds.CASES[case]()
    die = injury()
    assert isinstance(die, icepool.Die)
    assert figure(scene, text, "Mean injury") == pytest.approx(float(die.mean()))
    assert figure(scene, text, "falls") == pytest.approx(float(die.probability(">=", scene["Thug"].sheet.max_hp)))


def test_the_bars_come_to_one():
    bars = alley("gurps").odds("3 shots with M4 at Thug, 10 yd").bars
    assert sum(Counter({bar.label: bar.chance for bar in bars}).values()) == pytest.approx(1)
    assert [bar.label for bar in bars][2:] == ["Loses 1 to 4", "Loses 5 to 8", "Loses 9 to 13", "HP 0 or below"]


def test_each_alternative_is_the_attack_roll_for_that_attack():
    others = {each.label: each.value * 216 for each in alley("gurps-book").odds("M4 at Thug, 10 yd").alternatives}
    # 13 − 4 for range is 9. Acc 4 makes it 13 and then 15, all-out 10, vitals 6, head 5, and leg 7.
    assert others == pytest.approx(
        {"aimed 1 s": 181, "aimed 3 s": 206, "all-out": 108, "at the vitals": 20, "at the head": 10, "at the leg": 35}
    )


def test_past_the_budget_the_cheap_figures_are_still_given():
    scene = Scene("gurps").add("Ann", "ST 10", Gun="skill 12, 9d9999 pi").add("Thug", "ST 10")
    assert scene.odds("at Thug, 3 yd").is_cut_short
    assert figures(scene, "at Thug, 3 yd") == {"The attack roll succeeds": [pytest.approx(160 / 216)]}
