import pytest

from tests.rules import icepool_odds
from tests.rules.enumeration import enumerated, figure, figures
from tests.scenes import M4, Scene
from tests.thoroughness import cases

# A body of two places, damage of one die or none, and an early jam keep the ways that an attack can go to thousands.
THUG = "HP 9, Dodge 9, Parry 9, DR 1, body plan [1d2: 1 left arm; 2 torso dr 3; vitals; skull; face; neck; hand]"
WALL = "ST 99, DR 99, SM -2, body plan [1d1: 1 torso]"
# The longest cases leave out rolls that others make, unless the run is thorough.
EARLY_JAM = cases(quick="Malf 4", thorough="Malf 6")
UNDEFENDED = cases(quick=", no defence", thorough="")


def alley(preset, weapon=M4, thug=THUG):
    return Scene(preset).add("Ann", "ST 12, Will 11", Gun=weapon).add("Thug", thug)


def wounds_on(steps, victim):
    return sum(
        bool(step.reveals == victim and step.result and step.redacted not in ("", "Follow-up"))
        + wounds_on(step.details, victim)
        for step in steps
    )


def assert_agrees(scene, text, nth=0):
    """For the Thug, who is the `nth` of those that the odds are given for."""
    thug, odds, found = scene["Thug"], scene.odds(text), figures(scene, text)

    def measure(play):
        injury, hits = play[thug.id].condition.injury, wounds_on(play.section.steps, thug.id)
        return {
            "any": hits > 0,
            "hits": hits,
            "injury": injury,
            "falls": injury >= thug.sheet.max_hp,
            "hurt": injury > 0,
        }

    # Whatever is rolled for the Thug after its injury, such as knockdown, changes none of these.
    rolled = enumerated(scene, text, measure, lambda play: play[thug.id].condition.injury)
    assert 0 < rolled["falls"] < rolled["hurt"] < 1, "the case tells the figures apart"
    hurt = sum(bar.chance for bar in odds.bars[2:]) if nth == 0 else rolled.pop("hurt")
    assert rolled == pytest.approx(
        {
            "any": found["At least one hit lands"][nth],
            "hits": found["Mean hits landed"][nth],
            "injury": found["Mean injury"][nth],
            "falls": found["Thug’s HP falls to 0 or below"][0],
            **({"hurt": hurt} if nth == 0 else {}),
        },
        abs=1e-9,
    )


@pytest.mark.parametrize(
    ("preset", "weapon", "text"),
    [
        ("gurps", "skill 15, 1d pi+, Malf 15", "Thug's vitals, 3 yd"),
        ("gurps-book", "skill 16, 5 pi", "Thug's head, 2 yd"),
        ("gurps", "skill 13, 5(2) pi, RoF 3, Rcl 2", "3 shots at Thug, 3 yd"),
        ("gurps-book", "skill 13, 6 pi, range 40/800, RoF 1x3, Rcl 1/5", "Thug, 10 yd"),
        ("gurps-book", "skill 13, 1d pi, range 40/800, RoF 1x9, Rcl 1/5", "Thug's torso, 3 yd"),
        ("gurps", "skill 15, sw+1 cut", "Thug's neck, deceptive -2, +2"),
        ("gurps-spread", "skill 15, 9 cut, reach 1", "Thug's neck"),
        ("gurps-spread", "skill 10, 5 pi", "Thug's head, 2 yd, no defence"),
        ("gurps-spread", f"skill 10, 5 pi, RoF 3, Rcl 2, {EARLY_JAM}", "2 shots at Thug's head, 2 yd"),
        ("gurps-spread", "skill 5, 12 cr, RoF 3, Rcl 1, Malf 8", "2 shots at Thug's arm, 2 yd"),
        ("gurps-spread", "skill 7, 9 cr, RoF 5, Malf 7", f"suppress Thug, 2 shots, 2 yd, SM -2{UNDEFENDED}"),
        ("gurps", "skill 12, 9 cr, RoF 5, Rcl 1", "suppress Thug, 3 shots, 3 yd"),
        ("gurps", "skill 10, 1d+9 cr ex, range 40", "Thug, 3 yd"),
    ],
)
def test_the_odds_are_exactly_what_every_roll_comes_to(preset, weapon, text):
    assert_agrees(alley(preset, weapon), text)


@pytest.mark.parametrize(
    ("weapon", "thug", "text"),
    [
        ("1d+5 imp, reach 1", "HP 16, Unliving, DR 1, Vulnerability (silver x2)", "Thug, silver, telegraphic"),
        ("1d+4 cr, reach 1", "HP 3, DR 8*", "Thug"),
        ("3 pi, reach 1, follow-up 1d2+6 tox resist HT for 2 tox", "DR 2", "Thug, no defence"),
        ("1d+2 imp, reach 1", "DR 3", "Thug, chinks in armour, +6"),
        ("1d+5 burn, range 9, cone 3", "Diffuse", "Thug, 2 yd"),
        ("1 cr", "HP 3", "slam Thug, speed 5, no defence, -4"),
    ],
)
def test_the_odds_of_each_kind_of_blow_are_what_every_roll_comes_to(weapon, thug, text):
    assert_agrees(alley("gurps-book", f"skill 9, {weapon}", thug), text)


def test_the_odds_count_an_acrobatic_dodge_and_a_second_defence():
    scene = alley("gurps-book", "skill 10, 1d cut", "Acrobatics 10, Parry 10").order("Thug", "acrobatic dodge")
    scene.act("all-out defense, double", by="Thug")
    # In 216: 108 hit, of which 4 are criticals. Dodge 8 becomes 10 or 6, which 108 and 20 make. Half of parries fail.
    undodged = 1 - (108 + 20) / 2 / 216
    assert figure(scene, "Thug", "At least one") == pytest.approx((4 + 104 * undodged / 2) / 216)


@pytest.mark.parametrize(
    ("first", "text", "label", "marker"),
    [
        ("", "grab Thug", "It takes hold", "Grappled"),
        ("", "disarm Thug, no defence, -5", "is Disarmed", "Disarmed"),
        ("Grappled", "takedown Thug", "takedown works", "Prone"),
        ("Grappled, Prone", "pin Thug", "pin is won", "Pinned"),
    ],
)
def test_the_odds_of_close_combat_are_what_every_roll_comes_to(first, text, label, marker):
    scene = alley("gurps-book", "skill 16, 1d cut", "ST 11").arm("Thug", "Axe", "skill 12, 1d cut")
    for each in filter(None, first.split(", ")):
        scene.mark("Thug", each)
    rolled = enumerated(scene, text, lambda play: {"done": play[scene["Thug"].id].has(marker)})
    assert 0 < rolled["done"] == pytest.approx(figure(scene, text, label))


def test_several_attacks_say_that_they_have_no_odds_together():
    scene = alley("gurps-book", "skill 16, 1d cut")
    odds = scene.odds("rapid strike at Thug")
    assert "no odds for all of them together" in odds.lines[0].working
    assert odds.first.value == pytest.approx(108 / 216)


@pytest.mark.parametrize(("preset", "shots"), [("gurps", 3), ("gurps-spread", 2)])
def test_the_second_in_an_area_can_be_hit_only_by_the_rounds_left(preset, shots):
    thug = cases(quick="ST 99, HP 12, body plan [1d1: 1 torso dr 1]", thorough=THUG)  # Too heavy to be knocked back.
    scene = alley(preset, "skill 12, 12 cr, RoF 5, Rcl 1, Malf 6", thug).add("Wall", WALL).order("Wall", "no defence")
    assert_agrees(scene.order("Thug", "no defence"), f"suppress Wall and Thug, {shots} shots, 2 yd, SM -2", nth=1)


def test_the_odds_count_where_a_cone_of_pellets_is_centred():
    scene = alley("gurps-spread", "skill 14, 5 cr, RoF 1x2, Malf 6", "HP 9, body plan [1d1: 1 torso dr 3; tail]")
    assert_agrees(scene, "Thug's tail, 30 yd, +4, no defence")


def test_the_odds_count_a_will_roll_and_a_standing_order():
    scene = alley("gurps", "skill 13, 9 pi, Malf 6").mark("Ann", "Suppressed").order("Thug", "dodge and drop")
    assert_agrees(scene, "Thug's torso, 3 yd")


def test_the_odds_count_a_dive_and_the_fragments_that_follow():
    scene = alley(
        "gurps-book", f"skill 10, 1d [1d+4] cr ex, range 40, {EARLY_JAM}", "HP 12, SM -9, body plan [1d2: 1-2 torso]"
    )
    assert_agrees(scene.order("Thug", "dive"), "at spot, 2 yd, Thug 3 yd")


def test_on_a_map_the_odds_count_each_way_that_a_grenade_can_scatter():
    scene = alley("gurps", "skill 6, 1d2x27 cr ex, range 40").map("20x20", wall="J8-J9").place(Ann="A10", Thug="K10")
    assert_agrees(scene, "at I10")


@pytest.mark.parametrize(("skill", "in_216"), [(3, 4), (10, 108), (12, 160), (16, 212), (25, 212)])
def test_the_attack_roll_has_the_chance_of_three_dice(skill, in_216):
    scene = Scene("gurps-book").add("Ann", "ST 10", Gun=f"skill {skill}, 1d pi").add("Thug", "ST 10")
    assert figure(scene, "at Thug, 2 yd", "attack roll") == pytest.approx(in_216 / 216)


@pytest.mark.parametrize("case", icepool_odds.CASES)
def test_the_odds_are_icepools(case):
    scene, text, injury = icepool_odds.CASES[case]()
    die = injury()
    assert figure(scene, text, "Mean injury") == pytest.approx(float(die.mean()))
    assert figure(scene, text, "falls") == pytest.approx(float(die.probability(">=", scene["Thug"].sheet.max_hp)))


def test_the_bars_come_to_one():
    bars = alley("gurps", thug="HP 14, torso DR 4").odds("3 shots at Thug, 10 yd").bars
    assert sum(bar.chance for bar in bars) == pytest.approx(1)
    assert [bar.label for bar in bars][2:] == ["Loses 1 to 4", "Loses 5 to 8", "Loses 9 to 13", "HP 0 or below"]


def test_each_alternative_is_the_attack_roll_for_that_attack():
    others = {
        each.label: each.value * 216 for each in alley("gurps-book", thug="HP 14").odds("at Thug, 10 yd").alternatives
    }
    # 13 − 4 for range is 9. Acc 4 makes it 13 and then 15, all-out 10, vitals 6, head 5, and leg 7.
    assert others == pytest.approx(
        {"aimed 1 s": 181, "aimed 3 s": 206, "all-out": 108, "at the vitals": 20, "at the head": 10, "at the leg": 35}
    )


def test_past_the_budget_the_cheap_figures_are_still_given():
    scene = Scene("gurps").add("Ann", "ST 10", Gun="skill 12, 9d9999 pi").add("Thug", "ST 10")
    assert scene.odds("at Thug, 3 yd").is_cut_short
    assert figures(scene, "at Thug, 3 yd") == {"The attack roll succeeds": [pytest.approx(160 / 216)]}
