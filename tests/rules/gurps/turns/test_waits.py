import pytest

from rules.core.base.refusal import Refusal
from rules.core.commands import gm
from rules.core.grid.squares import Square
from rules.core.model.events import Result
from rules.gurps.turns.waits import watching_penalty
from tests.rules.gurps.duels import HIT, MISS, against_two
from tests.scenes import Scene

GUN = "skill 14, 1d+9 pi, range 99"


def standoff(guard_player=None):
    scene = Scene("gurps-book").add("Ann", "Speed 7", player=1, Gun=GUN)
    return scene.add("Guard", "HP 12", player=guard_player, side="Guards", Gun=GUN)


def doorway(**more):
    """A wall down column E, with a gap at E3."""
    return standoff(**more).map("9x6", wall="E1-E2 E4-E6").place(Ann="C3", Guard="G5")


@pytest.mark.parametrize(
    ("typed", "triggers"),
    [
        ("wait: if the guard moves, shoot him", ["moves"]),
        ("if Guard moves or attacks, I shoot him", ["moves", "attacks"]),
        ("I wait, and when anyone comes into view I fire", ["comes into sight"]),
        ("wait to shoot if he attacks me", ["attacks it"]),
        ("wait for Guard to come within reach, then punch him", ["comes within reach"]),
        ("cover the door at E3", ["enters"]),
        ("watch E3, F3 with my gun", ["enters"]),
        ("wait: if someone comes through the door at E3, shoot", ["enters"]),
        ("overwatch, shoot Guard if he moves", ["moves"]),
        ("wait: if Guard moves, M4, 2 yd", ["moves"]),
        ("wait: if anyone enters E3, F3, G3, shoot", ["enters"]),
        ("cover " + "a1, " * 51 + "a2", []),
        ("cover Guard", ["attacks", "moves"]),
        ("wait: if the guard draws his gun, shoot him", []),
        ("wait: if the guard moves toward the alarm, shoot him", []),
        ("wait: if the guard doesn't move, shoot him", []),
        ("cover the door", []),
    ],
)
def test_how_a_condition_is_read(typed, triggers):
    assert (
        list(
            doorway()
            .arm("Ann", "M4", GUN)
            .attack("gun at Guard, force", MISS)
            .act(typed)["Ann"]
            .condition.watch.triggers
        )
        == triggers
    )


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("wait: if the guard moves", "Say what Ann will do"),
        ("wait: if the guard moves, shoot him", "Say the range"),
        ("wait: if the guard moves, reload", "never needs|attack"),
        ("wait: if the guard moves, yell", "No word there says"),
        ("wait: if the guard moves, punch him, move and attack", "from where you stand"),
        ("cover the door at J5", "no map"),
    ],
)
def test_what_could_not_be_carried_out_is_refused_at_once(typed, reason):
    with pytest.raises(Refusal, match=reason):
        standoff().act(typed)


def test_a_bare_wait_does_nothing():
    assert standoff().act("wait").markers("Ann") == set()
    assert standoff().act("cover me").markers("Ann") == {"In Cover"}


def test_it_is_resolved_first_and_the_deed_goes_on_if_it_still_can():
    def waiting():
        return standoff().act("wait: if the guard attacks, shoot him, 2 yd")

    missed = waiting().attack("Ann, 2 yd", MISS + MISS, by="Guard")
    assert (missed.shots_by("Ann"), missed.shots_by("Guard")[-1]) == ([Result.MISSED], Result.MISSED)
    felled = waiting().attack("Ann, 2 yd", f"{HIT} {MISS} 1 445", by="Guard")
    assert felled["Guard"].has("Stunned")
    assert Result.MISSED not in felled.shots_by("Guard")
    assert (felled.markers("Ann"), felled.game.fight.unfinished) == (set(), ())


def test_the_deed_waits_for_its_makers_defence_and_then_ends_the_turn():
    scene = doorway(guard_player=2).fight("initiative").act("cover the door at E3").act("move to D3", HIT, by="Guard")
    assert (str(scene["Guard"].square), scene.up) == ("E3", ["Guard"])
    assert (str(scene.answer("dodge", "222")["Guard"].square), scene.up) == ("D3", ["Ann"])


def test_it_lasts_until_the_characters_next_turn():
    scene = doorway().fight("initiative").act("wait: if the guard moves, shoot him").act("wait", by="Guard")
    assert (scene.up, scene.markers("Ann")) == (["Ann"], set())


def test_it_goes_off_at_the_first_square_from_which_it_can():
    for typed in ("wait: if anyone appears, shoot", "wait: if the guard moves, shoot"):
        scene = doorway().act(typed).act("move to G1", f"{HIT} {MISS} 1 445", by="Guard")
        assert str(scene["Guard"].square) == "G3"


def test_an_enemy_that_comes_within_reach_is_met_at_the_weapons_length():
    scene = standoff().arm("Ann", "Spear", "skill 14, 1d+9 imp, reach 1-2").map("9x1").place(Ann="A1", Guard="F1")
    scene.act("wait: if anyone comes within reach, stab him").act("move to B1", f"{HIT} {MISS} 1 445", by="Guard")
    assert str(scene["Guard"].square) == "C1"


def test_with_no_map_a_blow_at_the_watcher_is_coming_within_reach():
    scene = standoff().act("wait: if anyone comes within reach, punch him")
    assert scene.attack("Ann, 5 yd", MISS, by="Guard").shots_by("Ann") == []
    assert scene.attack("punch Ann, 1 yd", MISS + MISS, by="Guard").shots_by("Ann") == [Result.MISSED]


def test_only_the_enemy_named_sets_it_off():
    scene = standoff().add("Dog", "ST 10").add("Bo", "ST 10", player=2).act("wait: if Guard moves, shoot, 2 yd")
    assert scene.act("move", by="Dog").act("move", by="Bo")["Ann"].has("Waiting")


def test_the_hidden_set_it_off_only_by_showing_themselves():
    scene = standoff().mark("Guard", "Hidden").act("wait: if anyone moves or appears, shoot, 2 yd")
    assert scene.act("move", by="Guard")["Ann"].has("Waiting")
    scene.change(lambda play: gm.unmark(play, [scene["Guard"]], "Hidden"), MISS)
    assert scene.shots_by("Ann") == [Result.MISSED]


def test_the_gm_sets_off_any_other_trigger():
    scene = standoff().act("wait: if the bell rings, shoot, 2 yd")
    assert scene.report.triggers
    assert scene.act("move", by="Guard").do("trigger Ann", MISS).shots_by("Ann") == [Result.MISSED]


def test_a_wait_can_be_for_a_feint_or_a_ready():
    scene = standoff().act("wait: if Guard moves, ready my gun").act("move", by="Guard")
    assert scene["Ann"].condition.in_hand == ("Gun",)
    scene.act("wait: if Guard moves, feint").act("move", "222 555", by="Guard")
    assert scene["Ann"].condition.feint.size == 4


@pytest.mark.parametrize(
    ("width", "height", "penalty"), [(1, 1, 0), (2, 1, -1), (2, 2, -2), (9, 1, -2), (3, 2, -3), (5, 2, -4), (4, 3, -5)]
)
def test_watching_is_harder_the_larger_the_area(width, height, penalty):
    assert watching_penalty([Square(column, row) for column in range(width) for row in range(height)]) == penalty


def test_the_penalty_for_watching_an_area_comes_off_the_shot():
    scene = doorway().act("cover E3-F3").act("move to E3", MISS, by="Guard")
    assert next(step.tally for step in scene.report.steps if step.tally).total == 14 - 1  # E3 is 2 yd off.


def test_a_turn_can_be_held_until_after_anothers_for_one_round():
    scene = standoff().add("Dog", "Speed 1").mark("Ann", "Dazzled", 1).fight("initiative")
    assert scene.act("wait until after Guard").up == ["Guard"]
    assert (scene.act("wait", by="Guard").up, scene.markers("Ann")) == (["Ann"], {"Dazzled"})
    with pytest.raises(Refusal, match="no turn to come"):
        scene.act("wait for Guard")
    assert scene.act("wait").act("wait", by="Dog").up == ["Ann"]


def test_a_held_turn_does_not_start_twice():
    scene = standoff().set("Ann", "HP = 0").fight("initiative", "333").act("delay until after Guard")
    assert scene.act("wait", by="Guard").up == ["Ann"]


def test_it_goes_off_while_its_maker_owes_a_defence():
    scene = standoff().add("Dog", "ST 10").act("wait: if Guard moves, shoot, 2 yd").attack("punch Ann", HIT, by="Dog")
    assert scene.act("move", MISS, by="Guard").shots_by("Ann") == [Result.MISSED]


def test_again_does_not_keep_the_penalty_for_watching():
    scene = doorway().act("cover E3-F3").act("move to E3", MISS, by="Guard")
    assert scene.plan("again").to_hit.tally.total == 14


def test_a_feint_out_of_turn_lasts_only_through_the_next_turn():
    scene = standoff().act("wait: if Guard moves, feint").act("move", "222 555", by="Guard")
    assert scene.act("wait")["Ann"].condition.feint is None


def test_its_words_give_away_nobody_hidden():
    scene = standoff().add("Rogue", "ST 10", player=2).mark("Rogue", "Hidden")
    assert scene.act("wait: if anyone attacks, shoot Rogue, 5 yd", by="Guard").report.secret
    assert "Rogue" not in scene.mark("Guard", "Dazzled").card


@pytest.mark.parametrize(
    ("words", "dice", "injury"),
    [
        ("sword at Bo, no defences", f"{HIT} 2", 3),
        ("drive my sword into Bo", f"{HIT} {MISS} 2", 4),
        ("kick Cy and drive my sword into Bo", f"111 333 1 {HIT} {MISS} 2", 4),
    ],
)
def test_an_attack_that_a_wait_interrupts_goes_on_as_it_was_typed(words, dice, injury):
    scene = against_two("Extra Attack 1").act("wait: if Ann attacks, punch her", by="Bo")
    assert scene.attack(words, f"555 {dice}").injury("Bo") == injury
