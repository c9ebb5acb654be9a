import pytest

from bot.parsing.orders import read
from rules.core.base.refusal import Refusal
from rules.core.model.standing_orders import Auto, StandingOrders, Temper
from rules.core.tactics.ranking import lawful
from rules.core.tactics.situation import Situation
from rules.core.turn_taking.auto import MOST_ROUNDS
from tests import armies, auto_soak
from tests.armies import PISTOL, SWORD
from tests.scenes import Scene
from tests.thoroughness import cases


@pytest.fixture
def scene():
    scene = Scene("gurps-book").add("Ann", "ST 11, DX 12, HP 12", player=2, Sword=SWORD)
    return scene.add("Orc", "ST 12", Sword=SWORD).add("Troll", "ST 20, DR 3", Sword=SWORD)


def options(scene, name="Ann"):
    return list(lawful(Situation(scene.play(None), scene[name])))


@pytest.mark.parametrize(
    ("typed", "auto"),
    [
        ("auto", Auto()),
        ("Autopilot.", Auto()),
        ("auto cautious", Auto(temper=Temper.CAUTIOUS)),
        ("auto, be reckless but hold this position", Auto(temper=Temper.RECKLESS, holds_position=True)),
        ("auto: flee below half HP", Auto(flees_below=0.5)),
        ("auto, run away at 25%", Auto(flees_below=0.25)),
        ("auto, flee below 3 HP", Auto(flees_below=3 / 12)),
        ("auto, flee if hurt", Auto(flees_below=1)),
        ("auto, the troll, 20 yd", Auto(target=3, range=20)),
        ("auto and go for the orc first", Auto(target=2)),
        ("at deadline: auto", Auto(only_at_deadline=True)),
        ("auto if I miss a deadline", Auto(only_at_deadline=True)),
        ("at deadline: auto, target troll", Auto(only_at_deadline=True, target=3)),
    ],
)
def test_auto_is_steered_in_words(scene, typed, auto):
    assert read(typed, StandingOrders(), scene.seen_by("Ann")) == StandingOrders(auto=auto)


def test_at_a_deadline_auto_at_someone_is_still_a_burst_of_fire(scene):
    assert read("at deadline: auto at Orc", StandingOrders(), scene.seen_by("Ann")).at_deadline == "auto at Orc"


@pytest.mark.parametrize(
    "typed", ["auto, dance", "auto, flee", "auto, flee below 40 HP", "auto, target Ann", "cautious"]
)
def test_steering_that_cannot_be_followed_is_refused(scene, typed):
    with pytest.raises(Refusal):
        read(typed, StandingOrders(), scene.seen_by("Ann"))


def test_later_words_add_to_the_steering_and_manual_ends_it(scene):
    scene.order("Ann", "auto, cautious, dodge").order("Ann", "hold this position")
    assert scene["Ann"].orders.auto == Auto(temper=Temper.CAUTIOUS, holds_position=True)
    assert scene.order("Ann", "manual")["Ann"].orders == StandingOrders(answers={"Defence": ("Dodge",)})


def test_the_foe_that_is_easier_to_hurt_comes_first_unless_another_is_ordered(scene):
    assert options(scene)[0].foe == scene["Orc"].id
    assert options(scene.order("Ann", "auto, target troll"))[0].foe == scene["Troll"].id


def test_options_know_nothing_of_the_hidden_or_of_anyones_orders(scene):
    before = options(scene)
    scene.add("Lurker", "HP 1, Dodge 3").mark("Lurker", "Hidden").order("Orc", "no defence")
    assert options(scene) == before


def test_options_know_nothing_of_hidden_numbers():
    def against(stats):
        hidden = Scene("gurps-book", npc_numbers="hidden").add("Ann", "DX 12", player=2, Sword=SWORD)
        return options(hidden.add("Orc", stats))

    assert against("HP 5, Dodge 3") == against("HP 50, DR 20, Dodge 14")


def test_a_name_is_not_taken_for_steering_nor_an_answer_for_a_name(scene):
    scene.add("Berserk Goblin", "ST 9").add("Dodger", "ST 9").order("Ann", "auto, target Berserk Goblin, dodge")
    assert scene["Ann"].orders == StandingOrders(auto=Auto(target=4), answers={"Defence": ("Dodge",)})


def test_one_line_clears_several_orders(scene):
    old = StandingOrders(next="wait", at_deadline="wait", auto=Auto())
    assert read("clear next and deadline", old, scene.seen_by("Ann")) == StandingOrders(auto=Auto())


def test_a_missile_spell_is_cast_to_have_it_to_throw():
    scene = Scene("gurps-book").add("Ann", "Magery 2, Innate Attack 14", player=2).add("Orc", "ST 12")
    scene.teach("Ann", "Spark", "level 16, missile, 3d burn/point, range 25/50").order("Ann", "auto, 10 yd")
    assert "cast Spark, 2 energy" in [each.words for each in options(scene)]


@pytest.mark.parametrize(("cost", "words"), [("0", "cast Spark"), ("1", "cast Spark"), ("1-2", "cast Spark, 2 energy")])
def test_it_is_given_no_more_energy_than_it_takes(cost, words):
    scene = Scene("gurps-book").add("Ann", "Magery 3, Innate Attack 14", player=2).add("Orc", "ST 12")
    scene.teach("Ann", "Spark", f'level 16, missile, cost "{cost}", 3d burn/point, range 25/50').order(
        "Ann", "auto, 10 yd"
    )
    assert words in [each.words for each in options(scene)]


def test_it_opens_a_door_to_get_at_its_foes(scene):
    scene.map("9x3", wall="C1-C3").place(Ann="B2", Orc="H2", Troll="I2")
    scene.fit_a_shut_door("C2")
    assert options(scene)[0].words == "open door at C2"


def test_an_empty_gun_is_reloaded():
    scene = Scene("gurps-book").add("Ann", "DX 12", Pistol=PISTOL).add("Orc", "ST 12", side="Orcs")
    assert options(scene.order("Ann", "auto, 10 yd").set("Ann", "Pistol ammo = 0"))[0].words == "reload Pistol"


def test_it_flees_once_it_is_below_its_share_and_not_before(scene):
    scene.order("Ann", "auto, flee below half HP")
    assert options(scene.set("Ann", "HP = 6"))[0].words != "flee"
    assert options(scene.set("Ann", "HP = 5"))[0].words == "flee"


def test_on_a_map_it_closes_in_unless_it_holds_its_position(scene):
    scene.map("30x5").place(Ann="A1", Orc="T1", Troll="Z1")
    assert options(scene)[0].words.startswith("move to")
    assert not any("move" in each.words for each in options(scene.order("Ann", "auto, hold this position")))


# Auto wins 19 in 20 of these duels, and three in four of the mirrors. A side that was no better would win half.
CLUB_FIRST = [("ST 11, DX 12, HT 11", {"Club": "skill 8, sw cr, reach 1", "Sword": SWORD})]
DUELS, MIRRORS = (CLUB_FIRST, 1, 20, 15), (*armies.MIRRORS["gurps-book"], 100, 60)


@pytest.mark.parametrize(("kits", "far", "fights", "wins"), cases(quick=[DUELS], thorough=[DUELS, MIRRORS]))
def test_auto_beats_attacking_the_nearest_with_the_first_weapon(kits, far, fights, wins):
    assert armies.wins_against_the_simple("gurps-book", kits, far, fights) >= wins


@pytest.mark.parametrize("seed", range(cases(quick=10, thorough=50)))  # The first ten have every preset.
def test_a_random_fight_meets_no_error_illegal_move_or_endless_round(seed):
    auto_soak.play_one(seed)


def test_in_flying_lead_a_figure_too_far_off_to_hurt_anyone_closes_in():
    scene = Scene("flying-lead").add("Ann", "Q4 C1", player=2, Pistol="+1, range short").add("Rebel", "Q4 C2")
    assert options(scene.map("30x3", 3).place(Ann="A1", Rebel="Z1"))[0].words.startswith("move to")


def test_failing_to_activate_is_not_taken_for_a_fight_that_nobody_can_win():
    scene = armies.two_sides("flying-lead", *[armies.KITS["flying-lead"][2:]] * 2)
    assert armies.fights_of(scene).play_out(lambda _: 1).rounds >= MOST_ROUNDS


def test_it_stands_in_an_open_doorway_on_its_way(scene):
    scene.set("Ann", "Move 1").map("9x3", wall="C1-C3").place(Ann="B2", Orc="H2", Troll="I2")
    scene.fit_a_shut_door("C2").act("open door")
    assert options(scene)[0].words == "move to C2"


@pytest.mark.parametrize(("walls", "to"), [("C1 C3", "B2"), ("C1", "E2")])
def test_it_goes_round_a_foe_but_not_through_one(scene, walls, to):
    scene.map("9x3", wall=walls).place(Ann="A2", Troll="C2", Orc="F2").order("Ann", "auto, target orc")
    assert options(scene)[0].words == f"move to {to}"


def test_its_reason_is_under_its_own_name_when_a_wait_interrupts_it(scene):
    scene.arm("Ann", "Pistol", PISTOL).map("20x3").place(Ann="A1", Orc="R1", Troll="T1").order("Orc", "auto").fight()
    heading, why, interruption, *_ = scene.act("wait: if Orc moves, pistol at Orc", "555").report.afterwards
    assert (heading.label, why.label, interruption.label) == ("Orc starts to act", "Auto", "Ann interrupts Orc")
