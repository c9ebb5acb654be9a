import pytest

from rules.core.base.refusal import Refusal
from rules.core.model.events import Result
from rules.core.model.modifiers import total
from rules.flying_lead import ladder
from rules.flying_lead.ladder import Rung
from tests.scenes import Scene

GROUNDED, SHAKEN = {"Gone to Ground", "Prone"}, {"Shaken", "Prone"}


def skirmish(rebel="Q4 C0", ann="Q4 C2", **settings):
    return Scene("flying-lead", **settings).add("Ann", ann, Rifle="+2, range long").add("Rebel", rebel)


def totals(firer, target, state=None, text="", then=""):
    """A shot that comes to exactly these totals, with a natural 5."""
    scene = skirmish("Q4 C2" if state == "Shaken" else "Q4 C0")
    if state:
        scene.mark("Rebel", state)
    return scene.attack(f"Rebel, {text}, -0 prone, -0 cover, {firer - 9:+} situation", f"5 {target} {then}")


def has_moved(scene):
    """The Rebel has, if the range to it is forgotten."""
    return not scene["Ann"].condition.ranges


@pytest.mark.parametrize(
    ("state", "firer", "markers", "rung"),
    [
        (None, 3, set(), None),
        (None, 4, GROUNDED, Rung.GOES_TO_GROUND),
        (None, 5, GROUNDED, Rung.GOES_TO_GROUND),
        (None, 6, SHAKEN, Rung.MAY_CRAWL),
        (None, 8, SHAKEN, Rung.MAY_CRAWL),
        (None, 9, {"Out of Action"}, Rung.OUT_OF_ACTION),
        (None, 12, {"Killed"}, Rung.KILLED),
        ("Gone to Ground", 3, GROUNDED, None),
        ("Gone to Ground", 4, SHAKEN, Rung.MUST_CRAWL),
        ("Gone to Ground", 6, SHAKEN, Rung.SHAKEN),
        ("Gone to Ground", 11, {"Out of Action"}, Rung.OUT_OF_ACTION),
        ("Gone to Ground", 12, {"Killed"}, Rung.KILLED),
        ("Shaken", 3, SHAKEN, None),
        ("Shaken", 6, {"Out of Action"}, Rung.OUT_OF_ACTION),
        ("Shaken", 9, {"Killed"}, Rung.KILLED),
        ("Shaken", 30, {"Killed"}, Rung.KILLED),
    ],
)
def test_the_ladder_against_a_total_of_3(state, firer, markers, rung):
    scene, win = totals(firer, 3, state, "band 1"), ladder.win(firer, 3, hard_cover=False)
    assert (scene.markers("Rebel"), scene.result) == (markers, Result.HIT if rung else Result.MISSED)
    assert (ladder.result(win, state) if win else None) is rung
    assert has_moved(scene) == (rung is Rung.MUST_CRAWL)


@pytest.mark.parametrize(
    ("dice", "markers", "moves"),
    [("456", SHAKEN, False), ("345", SHAKEN, True), ("136", SHAKEN, True), ("123", {"Fled"}, False)],
)
def test_beating_a_shaken_target_makes_it_test_morale(dice, markers, moves):
    scene = totals(4, 3, "Shaken", "band 1", then=dice)
    assert (scene.markers("Rebel"), has_moved(scene)) == (markers, moves)


def test_hard_cover_ignores_a_win_by_exactly_1():
    assert totals(2, 1, text="hard cover").markers("Rebel") == set()
    assert totals(5, 3, text="hard cover").markers("Rebel") == GROUNDED
    assert totals(4, 3, text="soft cover").markers("Rebel") == GROUNDED


@pytest.mark.parametrize(
    ("rebel", "marker", "text", "firer", "target"),
    [
        ("", None, "", 0, 0),
        ("", None, "band 3", -4, 0),
        ("", None, "18 cm", 0, 0),
        ("", None, "19 cm", -2, 0),
        ("", None, '15"', -4, 0),
        ("", None, "soft cover", -1, 0),
        ("", None, "hard cover, target prone", -2, 0),
        ("", None, "ambush", 1, 0),
        ("", None, "aimed", 0, -1),
        ("", None, "2 extra shooters under a leader", 0, -2),
        ("", None, "Rifle +2, Combat +2", 0, 0),
        ("", None, "-2 smoke", -2, 0),
        ("", "Gone to Ground", "", -1, 0),
        ("", "Gone to Ground", "target standing", 0, 0),
        ("", "Hard Cover", "", -1, 0),
        ("", "Shaken", "cover", -1, -2),
        ("armour 1", None, "", -1, 0),
        ("armour 1", None, "cover", -1, 0),
        ("armour 1", "Prone", "cover", -2, 0),
        ("armour 3", "Prone", "cover", -3, 0),
    ],
)
def test_modifiers_besides_combat_and_the_weapon(rebel, marker, text, firer, target):
    scene = skirmish(f"Q4 C3 {rebel}")
    shot = (scene.mark("Rebel", marker) if marker else scene).plan(f"Rebel, {text}").deed
    assert (total(shot.firer_adds) - 4, total(shot.target_adds) - 3) == (firer, target)


def test_unconfirmed_values_are_settings():
    scene = skirmish(
        ann="Q4 C2, fireteam A", range_band=-1, cover=-2, prone=-3, ambush=2, aimed=-2, concentrated_fire=-3
    )
    shot = scene.plan("Rebel, band 2, cover, target prone, ambush, aimed, 1 extra shooter").deed
    assert (total(shot.firer_adds), total(shot.target_adds)) == (4 - 1 - 2 - 3 + 2, -2 - 3)


def test_concentrated_fire_takes_a_fireteam_or_a_leader():
    with pytest.raises(Refusal, match="fireteam"):
        skirmish().plan("Rebel, 2 extra shooters")


def test_the_targets_total_counts_as_at_least_1():
    assert skirmish().attack("Rebel, aimed, -4", "2 1").markers("Rebel") == SHAKEN


@pytest.mark.parametrize(("state", "dice", "gory"), [(None, "6 2", True), (None, "5 2", False), (None, "6 3", False),
                                                     ("Shaken", "6 5", True)])  # fmt: skip
def test_a_kill_on_a_natural_6_is_a_gory_death(state, dice, gory):
    # Only a Gory Death makes the victim's friend test morale.
    scene = Scene("flying-lead").add("Ann", "Q4 C2", player=1, Rifle="+2, range long")
    scene.add("Rebel", "Q4 C0").add("Scout", "Q4 C0").map("8x8").place(Ann="A1", Rebel="C1", Scout="C2")
    if state:
        scene.mark("Rebel", state)
    assert scene.attack("Rebel", f"{dice} 111" if gory else dice)["Scout"].has("Fled") == gory


def test_a_natural_1_misses_and_a_second_jams_until_repaired():
    scene = skirmish(ann="Q4 C9").attack("Rebel", "1 2")
    assert (scene.markers("Rebel"), scene.markers("Ann")) == (set(), set())
    assert scene.attack("Rebel", "1 1").markers("Ann") == {"Jammed (Rifle)"}
    with pytest.raises(Refusal, match="Jammed"):
        scene.attack("Rebel")
    assert scene.act("repair my rifle").markers("Ann") == set()


@pytest.mark.parametrize("state", ["Gone to Ground", "Shaken"])
@pytest.mark.parametrize("action", ["stand up", "move", "take cover", "repair"])
def test_a_figure_under_fire_can_do_nothing_but_recover(state, action):
    scene = skirmish().mark("Ann", state)
    for forbidden in (lambda: scene.attack("Rebel"), lambda: scene.act(action)):
        with pytest.raises(Refusal, match=state):
            forbidden()


@pytest.mark.parametrize(
    ("state", "text", "dice", "markers"),
    [
        ("Gone to Ground", "recover", "3", GROUNDED),
        ("Gone to Ground", "recover", "4", {"Prone"}),
        ("Gone to Ground", "recover with two dice and stand up", "16", set()),
        ("Shaken", "recover", "316", SHAKEN),
        ("Shaken", "recover", "416", {"Prone"}),
    ],
)
def test_recovering_rolls_the_activation_that_it_needs(state, text, dice, markers):
    assert skirmish().mark("Ann", state).act(text, dice).markers("Ann") == markers


def test_the_shaken_must_roll_three_dice():
    with pytest.raises(Refusal, match="3 dice"):
        skirmish().mark("Ann", "Shaken").act("recover with 2 dice")


def test_a_band_is_remembered_only_for_sticks_of_the_same_length():
    scene = skirmish().arm("Ann", "Pistol", "+1, short range").attack("Rifle at Rebel, band 2", "1 2")
    assert scene.plan("Rifle at Rebel").deed.band == 2
    with pytest.raises(Refusal, match="the range"):
        scene.plan("Pistol at Rebel")
    assert scene.attack("Rifle at Rebel, 20 cm", "1 2").plan("Pistol at Rebel").deed.band == 3


def test_a_shot_that_even_a_6_could_not_win_is_refused():
    with pytest.raises(Refusal, match=r"6 .*win"):
        skirmish().plan("Rebel, 500 cm")


@pytest.mark.parametrize("deed", ["take cover", "go prone"])
def test_another_action_in_the_words_of_a_shot_is_said_not_to_be_done(deed):
    scene = skirmish().attack(f"{deed} and shoot Rebel", "2 6")
    assert f"“{deed}” is an action of its own, and was not done" in scene.report.footnotes
