"""What the map decides, in each system."""

import pytest

from rules.core.base.refusal import Refusal
from rules.core.grid.squares import Square
from rules.core.model.events import Result
from tests.rules.enumeration import figures
from tests.scenes import M4, Scene

GRENADE, KNIFE = "skill 12, 1d cr ex, range 40", "skill 14, thr imp, reach C,1"
MISS = "664"


def where(scene, name):
    return str(scene[name].square)


def gurps(preset="gurps", **terrain):
    scene = Scene(preset).add("Ann", "Speed 6, HP 12", player=1, M4=M4, Grenade=GRENADE, Knife=KNIFE)
    return scene.add("Thug", "HP 30").add("Orc", "HP 30").map("40x10", **terrain).place(Ann="A5", Thug="K5", Orc="AN1")


def flying_lead(**terrain):
    scene = Scene("flying-lead").add("Ann", "Q3 C2, leader", player=1, Rifle="+2, range long")
    for name in ("Rebel", "Scout"):
        scene.add(name, "Q4 C1", Rifle="+2, range long")
    return scene.map("120x10", **terrain).place(Ann="A5", Rebel="K5", Scout="AN5")


UNITS = {
    "m42": ("BS 3, Ev 3, T 3, Ld 7", "S 3, range 24"),
    "40k": ("BS 3, T 3", "S 3, range 24"),
    "flames": ("trained infantry", "range 24"),
    "katzbalger": ("L 6, HP 30", "SMG, 2d6, RoF 10"),
}


def played(preset, **terrain):
    stats, gun = UNITS[preset]
    scene = Scene(preset).add("Ann", stats, player=1, Gun=gun).add("Foe", stats)
    return scene.map("40x10", **terrain).place(Ann="A5", Foe="K5")


# Distance, sight and cover


@pytest.mark.parametrize(
    ("terrain", "text", "needs"),
    [
        ({}, "", 10),
        ({}, "40 yd", 6),
        ({"soft": "J5"}, "", 8),
        ({"hard": "K5"}, "", 8),
        ({"hard": "B5"}, "", 10),
        ({"hard": "K5"}, "no cover", 10),
    ],
)
def test_the_map_gives_range_and_cover_unless_they_are_typed(terrain, text, needs):
    assert gurps(**terrain).plan(f"M4 at Thug, {text}").to_hit.tally.total == needs


def test_a_character_off_the_map_is_played_as_if_there_were_none():
    with pytest.raises(Refusal, match="the range"):
        gurps().add("Elf", "HP 9").plan("M4 at Elf")


@pytest.mark.parametrize("preset", UNITS)
def test_a_wall_stops_an_attack_unless_it_is_forced(preset):
    scene = played(preset, wall="F1-F10")
    with pytest.raises(Refusal, match=r"wall.*A5.*K5"):
        scene.plan("Foe")
    scene.plan("Foe, force")


@pytest.mark.parametrize("text", ["M4 at Thug", "M4 at Thug, 5 yd", "grenade at L5", "suppress at K5, 10 shots"])
def test_a_wall_stops_every_kind_of_gurps_attack(text):
    with pytest.raises(Refusal, match="wall"):
        gurps(wall="F1-F10").plan(text)


def test_aiming_takes_sight():
    with pytest.raises(Refusal, match="wall"):
        gurps(wall="F1-F10").act("aim M4 at Thug")


def test_joining_concentrated_fire_takes_sight():
    scene = flying_lead(wall="C1-C3").add("Bo", "Q4 C2", player=2, Rifle="+2, range long").place(Bo="B2")
    with pytest.raises(Refusal, match=r"wall.*Bo"):
        scene.plan("Rebel with Bo")


@pytest.mark.parametrize("kind", ["soft", "hard"])
def test_flying_lead_takes_cover_as_named(kind):
    assert flying_lead(**{kind: "K5"}).plan("Rebel").deed.cover == f"{kind} cover"


@pytest.mark.parametrize(
    ("preset", "kind", "typed"),
    [
        ("m42", "soft", "concealed"),
        ("m42", "hard", "concealed, hard cover"),
        ("flames", "hard", "concealed"),
        ("40k", "soft", "cover 5+"),
        ("40k", "hard", "cover 4+"),
    ],
)
def test_a_wargame_takes_cover_in_its_own_terms(preset, kind, typed):
    bare = played(preset)
    assert figures(played(preset, **{kind: "K5"}), "Foe") == figures(bare, f"Foe, {typed}") != figures(bare, "Foe")


def test_katzbalger_has_no_rule_for_cover():
    assert figures(played("katzbalger", hard="K5"), "Foe") == figures(played("katzbalger"), "Foe")


# Moving


@pytest.mark.parametrize(
    ("make", "most"),
    [
        (gurps, 6),
        (lambda: gurps().set("Ann", "HP = 3"), 3),
        (lambda: gurps().mark("Ann", "crouching"), 4),
        (lambda: gurps().mark("Ann", "prone"), 2),
        (lambda: gurps().set("Ann", "Speed 1").mark("Ann", "prone"), 1),
        (flying_lead, 12),
        (lambda: flying_lead().mark("Ann", "prone"), 7),
        (lambda: played("40k"), 6),
        (lambda: played("m42").set("Ann", "vehicle, armour 5"), 12),
        (lambda: played("katzbalger"), 10),
        (lambda: played("katzbalger").set("Ann", "vehicle"), 30),
    ],
)
def test_a_move_goes_so_far_and_no_further(make, most):
    scene = make()
    with pytest.raises(Refusal, match="too long"):
        scene.act(f"move to {Square(most + 1, 4)}")
    assert scene.act(f"move to {Square(most, 4)}")["Ann"].square == (most, 4)


@pytest.mark.parametrize("text", ["move c5", "go to C5", "sneak to square C5", "drive to C5", "take cover at C5"])
def test_the_words_for_a_move(text):
    assert where(gurps().act(text), "Ann") == "C5"


def test_a_move_goes_round_a_wall_if_it_can():
    assert where(gurps(wall="B4-B6").act("move to C5"), "Ann") == "C5"
    for text, reason in (("move to C5", "wall.*6 yd"), ("move to B5", "B5.*wall")):
        with pytest.raises(Refusal, match=reason):
            gurps(wall="B1-B9").act(text)
    assert where(gurps(wall="B1-B10").act("move to C5, force"), "Ann") == "C5"


def test_the_card_says_when_a_move_has_no_way_round_a_foe():
    assert gurps().place(Thug="C5").act("move to E5").report.assumed == ()
    [assumed] = gurps(wall="A4-F4, A6-F6").place(Thug="C5").act("move to E5").report.assumed
    assert "Ann gets past Thug" in assumed


@pytest.mark.parametrize("preset", ["gurps", "m42", "katzbalger"])
@pytest.mark.parametrize("words", ["then move to B5", "before moving to B5"])
def test_a_move_typed_after_an_attack_is_not_made_before_it_unasked(preset, words):
    scene = gurps().add("Foe", "HP 9") if preset == "gurps" else played(preset)
    with pytest.raises(Refusal, match="a move is made before the attack"):
        scene.read(f"shoot Foe, {words}")
    assert scene.read("then move to B5 and shoot Foe").to == Square.read("B5")


def test_a_step_is_free_and_a_move_is_move_and_attack():
    scene = gurps()
    assert [scene.plan(f"{text}, M4 at Thug").to_hit.tally.total for text in ("step to B5", "move to C5")] == [10, 6]
    with pytest.raises(Refusal, match="too long"):
        scene.plan("step to C5, M4 at Thug")


def test_again_does_not_repeat_the_move():
    scene = gurps().attack("move to C5, M4 at Thug", "553")
    assert (scene.effect("Ann").from_square, scene.effect("Ann").to_square) == ("A5", "C5")
    assert (where(scene, "Ann"), scene.plan("again").to_hit.tally.total) == ("C5", 10)


def test_a_volley_is_fired_from_where_the_unit_moves_to():
    scene = played("40k")
    assert scene.plan("move to E5, Foe").volley.distance.length == 6
    assert where(scene.attack("move to E5, Foe", "1"), "Ann") == "E5"


@pytest.mark.parametrize(
    ("make", "text"), [(gurps, "charge Thug with the knife"), (lambda: played("40k"), "Foe, after moving")]
)
def test_an_attack_on_the_move_names_its_square(make, text):
    with pytest.raises(Refusal, match="where"):
        make().plan(text)


def test_a_blow_and_first_aid_need_the_next_square():
    scene = gurps().set("Thug", "HP -= 2")
    with pytest.raises(Refusal, match=r"10 yd.*reach"):
        scene.plan("stab Thug")
    with pytest.raises(Refusal, match="next square"):
        scene.act("first aid on Thug")
    assert scene.place(Thug="B6").plan("stab Thug").to_hit.tally.total == 14


def test_an_occupant_goes_with_its_vehicle():
    scene = played("katzbalger").add("Truck", "vehicle, L 2, HP 20, occupant Foe").place(Truck="K5")
    assert where(scene.act("drive to Z5", by="Truck"), "Foe") == "Z5"


def test_the_bot_never_chooses_where_a_figure_flees_to():
    scene = flying_lead().mark("Rebel", "hard cover").act("morale", "166", by="Rebel")
    assert (scene.markers("Rebel"), where(scene, "Rebel")) == (set(), "K5")


# Light, explosions and area fire


@pytest.mark.parametrize(
    ("terrain", "penalty"),
    [
        ({"torch": "K5"}, -3),
        ({"torch": "K9"}, -5),
        ({"torch": "K9", "wall": "K7"}, -10),
        ({"torch": "AN10"}, -10),
        ({"torch": "K9", "candle": "AN10"}, -5),
    ],
)
def test_a_map_with_a_light_is_dark_where_none_reaches(terrain, penalty):
    assert gurps(**terrain).plan("M4 at Thug, +10 luck").to_hit.tally.total == 20 + penalty


def test_a_blast_catches_those_in_reach_and_not_behind_a_wall():
    # Two dice reach 4 yd, and a yard off they are divided by 3.
    scene = gurps(wall="M1-M10").place(Orc="N5").do("blast 2d at L5", "66")
    assert [scene.injury(name) for name in ("Ann", "Thug", "Orc")] == [0, 4, 0]


def test_a_blast_hurts_the_hidden_that_it_catches_and_leaves_them_hidden():
    scene = gurps().mark("Thug", "hidden").mark("Orc", "hidden").attack("grenade at L5", "333 6")
    assert (scene.injury("Thug") > 0, scene.injury("Orc"), "Hidden" in scene.markers("Thug")) == (True, 0, True)
    assert (scene.report.secret, scene.effect("Thug").audience) == (False, ())


@pytest.mark.parametrize(("die", "row"), [(1, 2), (4, 6)])
def test_a_miss_scatters_by_a_die_and_stops_at_a_wall(die, row):
    # It needs 13, less 1 for the rain, and so 15 misses by 3. In column T, only that row is 2 yd from both of them.
    scene = gurps(wall="T7").place(Thug="T4", Orc=f"R{row}").attack("grenade at T5, -1 rain", f"555 {die} 6 6")
    assert scene.injury("Thug") == scene.injury("Orc") == 6 // (3 * 2)


@pytest.mark.parametrize(
    ("square", "width", "caught"), [("L6", "", 2), ("M5", "", 1), ("M5", "4 yd wide", 2), ("K4", "", 1)]
)
def test_area_fire_catches_those_in_sight_on_the_square_next_to_it_or_within_its_width(square, width, caught):
    scene = gurps(wall="I4-J4").place(Orc=square)
    assert len(scene.plan(f"suppress at K5, M4, 10 shots, {width}").crowd) == caught


def test_suppress_takes_a_bare_square_unless_it_is_a_name():
    assert gurps().plan("suppress K5, M4, 10 shots").volley.attack.spot == (10, 4)
    assert gurps().plan("suppress M4 Thug, 10 shots").volley.attack.spot is None


def test_area_fire_passes_over_the_hidden():
    scene = played("katzbalger").add("Spy", "L 1, HP 9").place(Spy="K6").mark("Spy", "hidden")
    assert [each.name for each in scene.plan("suppress at K5, 10 shots").suppressed] == ["Foe"]


def test_area_fire_at_several_is_at_the_range_of_the_farthest():
    assert gurps().place(Orc="AE5").plan("suppress Thug and Orc, M4, 10 shots").volley.yards == 30


def test_a_name_wins_over_a_square():
    scene = gurps().add("R2", "HP 9").place(R2="C5")
    assert [str(scene.plan(f"grenade at {text}").aimed_at) for text in ("R2", "square R2")] == ["C5", "R2"]
    with pytest.raises(Refusal) as refused:
        scene.plan("grenade at M4")
    assert "at square M4" in refused.value.examples


def test_the_odds_of_a_blast_in_a_throng_are_cut_short():
    scene = gurps()
    throng = [scene["Orc"].replace(id=99 + nth, name=f"Elf {nth}", square=Square(11, 4)) for nth in range(60)]
    scene.game = scene.game.replace(characters=[*scene.game.characters, *throng])
    odds = scene.odds("grenade at L5")
    assert odds.is_cut_short
    assert odds.first.value == pytest.approx(181 / 216)


# Flying Lead


@pytest.mark.parametrize(
    ("terrain", "rank"), [({}, 2), ({"soft": "K2"}, 1), ({"soft": "K2, AN5"}, 2), ({"wall": "J1-J3"}, 1)]
)
def test_enemies_in_sight_are_ranked_with_those_in_cover_apart(terrain, rank):
    assert flying_lead(**terrain).place(Rebel="K2").plan("Scout").deed.rank == rank


def test_overwatch_fires_when_an_enemy_ends_an_action_in_sight():
    scene = flying_lead(wall="J1-J5").act("overwatch")
    assert scene.act("move to K4", by="Rebel").shots_by("Ann") == []
    assert scene.act("move to K8", "26", by="Rebel").shots_by("Ann") == [Result.MISSED]


def test_overwatch_waits_if_the_enemy_is_hidden_or_no_roll_could_win():
    scene = flying_lead().place(Scout="DP5").mark("Rebel", "hidden").act("overwatch")
    scene.act("move to K8", by="Rebel").act("move to DO5", by="Scout")
    assert scene["Ann"].has("Overwatch")


def test_a_hidden_watcher_that_holds_its_fire_is_on_no_card():
    scene = flying_lead().mark("Rebel", "hidden").act("overwatch", by="Rebel").order("Rebel", "hold fire")
    assert "Rebel" not in scene.act("move to B5", "6").card
    assert not scene.report.secret
    assert scene.act("move to C5", "1 26").shots_by("Rebel") == [Result.MISSED]
    assert not scene["Rebel"].has("Hidden")


def test_a_flight_that_overwatch_brings_about_is_given_no_square_either():
    scene = flying_lead().place(Scout="M5").mark("Scout", "soft cover").act("overwatch")
    scene.act("move to J5", "61 166", by="Rebel")
    assert (scene.markers("Scout"), where(scene, "Scout")) == (set(), "M5")


@pytest.mark.parametrize(
    ("square", "terrain", "morale"), [("AC5", {}, "111"), ("AD5", {}, ""), ("M5", {"wall": "L1-L10"}, "")]
)
def test_friends_within_18_cm_who_see_a_gory_death_test_morale(square, terrain, morale):
    scene = flying_lead(**terrain).place(Scout=square).attack("Rebel", f"61 {morale}")
    assert scene["Scout"].has("Fled") == bool(morale)
