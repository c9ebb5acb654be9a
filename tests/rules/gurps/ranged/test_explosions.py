import pytest

from rules.core.base.refusal import Refusal
from rules.gurps.basics.throwing import throwing_distance
from rules.gurps.ranged.explosions import demolition
from tests.rules.gurps.duels import against_two, duel, needs
from tests.rules.gurps.rolls import rolling
from tests.scenes import Scene

TORSO = "333"


def square(preset="gurps-book", thug="HP 1000", grenade="2d [1d] cr ex", **settings):
    """The thug is too heavy to be knocked back."""
    scene = Scene(preset, **settings).add("Ann", "HP 1000", Grenade=f"skill 12, {grenade}, range x2/x3")
    return scene.add("Thug", f"ST 1000, {thug}").add("Bo", "HP 1000, Dodge 9", player=1)


def test_the_charge_for_a_wall_of_dr_50_and_58_hp_goes_by_its_explosives_force():
    assert [demolition(50, 58, force) for force in (1, 0.5)] == [(6, 9, 72), (6, 18, 72)]


@pytest.mark.parametrize(
    ("text", "thug", "injury"),
    [
        ("6dx2, Thug 4 yd", "", 72 // 12),
        ("6dx2, Thug 0 yd", "", 72 // 3),
        ("6dx2, Thug 24 yd", "", 1),
        ("6dx2, Thug 2 yd", "DR 9, torso DR 4", 12 - 4),
        ("6dx2(2), Thug 2 yd", "DR 4", 12 - 4),
        ("6dx2, Thug 2 yd cover DR 3", "DR 4", 12 - 7),
        ("6dx2(2), Thug direct hit no defence", "DR 40", 72 - 20),
        ("6dx2, Thug internal", "DR 40", 72 * 3),
    ],
)
def test_a_blast_is_divided_by_three_times_the_distance(text, thug, injury):
    assert square(thug=f"HP 1000, {thug}").do(f"blast {text}", "6" * 6).injury("Thug") == injury


def test_the_blast_reaches_two_yards_for_each_die_and_fragments_five():
    assert square().do("blast 6dx6 [3d], Thug 72 yd", "6" * 6).injury("Thug") == 216 // (3 * 72)
    assert square().do("blast 6dx6 [3d], Thug 73 yd, Bo 73 yd").game.prompts == ()
    assert square().do("blast 1d [3d], Thug 15 yd", f"{rolling(10)} {TORSO} 222").injury("Thug") == 9
    assert square().do("blast 1d [3d], Thug 16 yd").injury("Thug") == 0


@pytest.mark.parametrize(
    ("preset", "thug", "posture", "needs"),
    [("gurps-book", "", "", 13), ("gurps-book", "SM 2", "", 15), ("gurps-book", "", "kneeling", 11),
     ("gurps-book", "", "prone", 11), ("gurps", "", "prone", 12), ("gurps", "", "sitting", 13)],
)  # fmt: skip
def test_what_fragments_need_at_5_yards(preset, thug, posture, needs):
    scene, blast = square(preset, f"HP 1000, {thug}"), f"blast 1d [1d], Thug 5 yd {posture}"
    assert scene.do(blast, rolling(needs + 1)).injury("Thug") == 0
    assert scene.do(blast, f"{rolling(needs)} {TORSO} 2").injury("Thug") == 3


@pytest.mark.parametrize(("roll", "hits"), [("661", 1), ("551", 1), ("541", 2), ("331", 3)])
def test_fragments_cut_and_hit_once_more_for_each_3_of_margin(roll, hits):
    assert square().do("blast 1d [1d], Thug 5 yd", roll + f"{TORSO} 2" * hits).injury("Thug") == 3 * hits


def test_spread_fragments_are_ten_for_each_die_of_the_explosion_at_spread_0():
    # At chance −2, 40 fragments earn a die for each 8. Against the prone it is −4, and a die for each 32.
    scene = square("gurps-spread").do("blast 4d [1d], Thug 5 yd", "1111" + "12341" + f"{TORSO} 2" * 2)
    assert scene.injury("Thug") == 6
    assert square("gurps-spread").do("blast 4d [1d], Thug 5 yd prone", f"1111 1 {TORSO} 2").injury("Thug") == 3


@pytest.mark.parametrize(
    ("choice", "dodge", "blast", "fragments", "prone"),
    [("dive", "444", 12 // 9, 15 - 1 - 2, True), ("dive", "445", 12 // 6, 15, True), ("no defence", "", 2, 15, False)],
)
def test_diving_for_cover_is_a_yard_further_off_and_prone_if_it_succeeds(choice, dodge, blast, fragments, prone):
    for dice, cut in ((f"{rolling(fragments)} {TORSO} 2", 3), (rolling(fragments + 1), 0)):
        scene = square().do("blast 2d [1d], Bo 2 yd")
        assert scene.choices == [("dive", 12), ("none", None)]
        scene.answer(choice, f"{dodge} 66 {dice}")
        assert (scene.injury("Bo"), "Prone" in scene.markers("Bo")) == (blast + cut, prone)


def test_nobody_is_asked_to_dive_who_is_prone_already():
    assert square().mark("Bo", "prone").do("blast 2d, Bo 2 yd", "66").injury("Bo") == 2


@pytest.mark.parametrize(("yards", "roll", "off"), [(10, "444", 0), (10, "555", 3), (3, "666", 1.5)])
def test_a_spot_is_plus_4_and_a_miss_scatters_by_its_margin_up_to_half_the_distance(yards, roll, off):
    scene = square(grenade="6dx2 cr ex")
    assert scene.plan("grenade at spot, 10 yd").to_hit.tally.total == 12 + 4 - 4
    scene.attack(f"grenade at spot, {yards} yd, Thug 3 yd", roll + "6" * 6)
    assert scene.injury("Thug") == int(72 / (3 * (3 + off)))


@pytest.mark.parametrize(("dice", "injury"), [("332 555", 12), ("332 331", 4), ("334", 2)])
def test_at_a_character_a_hit_is_direct_a_dodge_is_a_yard_off_and_a_miss_scatters(dice, injury):
    scene = square(grenade="2d cr ex").attack("throw the grenade at the thug 10 yd, Bo 1 yd", dice + "66")
    assert (scene.injury("Thug"), len(scene.game.prompts)) == (injury, 1)


def test_the_thrower_can_be_caught_too():
    assert square(grenade="2d cr ex").attack("lob it at the ground 2 yd, Ann 2 yd", "333 66").injury("Ann") == 2


def test_fragments_may_be_written_before_or_after_the_type():
    assert square(grenade="8d cr ex [3d cut]")["Ann"].sheet == square(grenade="8d [3d] cr ex")["Ann"].sheet


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("grenade at spot, 10 yd, Thug", "far Thug"),
        ("grenade at spot, Thug 3 yd", "the range"),
        ("grenade at spot, 31 yd", "30"),
        ("grenade, 10 yd, Thug 3 yd, Bo 2 yd", "aimed"),
        ("grenade at Thug's feet, 10 yd", "hit location"),
        ("grenade at spot, 10 yd, Thug 3 yd, Thug 4 yd", "two ranges"),
    ],
)
def test_what_is_missing_is_named(text, named):
    with pytest.raises(Refusal, match=named):
        square().attack(text)


@pytest.mark.parametrize(
    "text",
    ["Thug and Bo 3 yd each", "3 yd from Thug, 3 yd from Bo", "Thug (3 yd), Bo is 3 yd away", "Thug 3 yd Bo 9 ft"],
)
def test_ways_to_say_who_is_how_far(text):
    assert [caught.range for caught in square().read(f"grenade at spot, 10 yd, {text}").crowd] == [3, 3]


def test_posture_and_the_thrower_are_never_passed_over():
    assert square().read("grenade at spot, 10 yd, prone Thug 3 yd").crowd[0].posture == "Prone"
    assert square(grenade="2d cr ex").attack("grenade at spot, 10 yd, me 2 yd", "333 66").injury("Ann") == 2
    with pytest.raises(Refusal, match="posture"):
        square().attack("grenade at spot, 10 yd, Thug 2 yd, target prone")


def test_again_cannot_turn_a_bystander_into_the_target():
    with pytest.raises(Refusal, match="whole attack"):
        square().attack("grenade at spot, 20 yd, Thug 9 yd", "333").attack("again, Thug 1 yd")


@pytest.mark.parametrize("text", ["blast 1d inside Thug", "detonate 1d cr ex, Thug internal"])
def test_ways_to_set_one_off(text):
    assert square().do(text, "2").injury("Thug") == 6


def test_the_card_says_that_cover_with_no_dr_stops_no_blast_or_cone():
    grenadier = against_two(sword="skill 16, 2d cr ex, range 20")
    for scene in (
        against_two().do("blast 2d, Bo 3 yd behind cover", None),
        against_two(sword="skill 16, 1d burn, range 10, cone 3").attack("Bo behind cover, 2 yd", None),
        grenadier.attack("at spot, 10 yd, Bo 3 yd behind cover", None),
    ):
        assert "only by its DR" in " ".join(scene.report.footnotes)


@pytest.mark.parametrize(
    ("strength", "pounds", "yards"), [(10, 1, 35), (10, 2, 25), (12, 1, 42), (10, 20, 6), (10, 161, 0)]
)
def test_how_far_a_weight_can_be_thrown(strength, pounds, yards):
    assert throwing_distance(strength, pounds) == yards


def test_a_grenade_with_a_weight_gets_its_range_from_its_thrower():
    scene = duel("ST 12", sword="skill 20, 2d cr ex, weight 1")
    assert needs(scene, "at spot, 42 yd") == 20 - 8 + 4
    with pytest.raises(Refusal, match="maximum range of 42"):
        scene.plan("at spot, 43 yd")
