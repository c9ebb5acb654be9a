"""The start and the end of a turn, and turns that are taken with nobody there."""

from rules.core.turn_taking import absence
from tests.armies import SWORD
from tests.scenes import Scene

HITS, FAILS = "333", "555"
RIFLE = "+2, range long"


def goes_away(scene, name):
    return scene.change(lambda play: absence.go_away(play, [scene[name]], None))


def test_an_away_character_on_auto_waits_for_a_watchers_answer():
    scene = Scene("flying-lead").add("Ann", "Q4 C2", player=1, side="Red", Rifle=RIFLE)
    scene.add("Bo", "Q2 C2", player=2, side="Blue", Rifle=RIFLE).map("20x3", 3).place(Ann="A1", Bo="S1")
    scene.act("overwatch").order("Ann", "ask me").order("Bo", "auto").do("Bo in view of Ann")
    assert goes_away(scene, "Bo").fight().done("Ann").up == ["Bo"]


def test_an_away_character_on_auto_waits_for_the_gms_ruling():
    scene = Scene("gurps-book").add("Ann", "ST 10", player=1, Rod="skill 16, 1d untyped, reach 1").add("Orc", "HP 50")
    scene.order("Ann", "auto").order("Orc", "no defence").attack("Orc, 1 yd", f"{HITS} 4")
    assert goes_away(scene, "Ann").fight().up == ["Ann"]


def test_a_turn_that_goes_on_a_spell_is_not_also_given_to_a_deadlines_order():
    scene = Scene("gurps-book").add("Ann", "Will 14, Magery 2", player=1, Sword=SWORD).add("Orc", "ST 10", Sword=SWORD)
    scene.teach("Ann", "Shield", "level 14, cost 4, time 5").order("Ann", "at deadline: sword at Orc")
    scene.fight().act("cast Shield").attack("Ann", HITS, by="Orc")
    # She parries, and keeps her mind on the spell.
    assert scene.deadline("222 222").shots_by("Ann") == []
    assert scene.up == ["Orc"]


def test_a_marker_that_is_renewed_in_its_bearers_turn_keeps_its_whole_length():
    scene = Scene("gurps-book").add("Ann", "Magery 2").teach("Ann", "Blur", "level 14, cost 1, duration 1 s")
    assert scene.act("cast Blur", HITS).act("cast Blur", HITS)["Ann"].marker("Blur").turns == 1


def shocked_and_interrupted():
    scene = Scene("gurps-book").add("Ann", "ST 10", Gun="skill 20, 1d pi, range 99")
    scene.add("Bo", "HP 19", player=1).act("wait: if Bo moves, shoot him, 2 yd").mark("Bo", "Shock 4")
    scene.act("move", HITS, by="Bo")
    scene.game = scene.system.game.model_validate_json(scene.game.model_dump_json())
    return scene


def test_shock_that_is_renewed_in_the_middle_of_a_deed_lasts_through_the_next_turn():
    assert shocked_and_interrupted().answer("dodge", f"{FAILS} 4").markers("Bo") == {"Shock 4"}


def test_shock_from_before_a_deed_wears_off_once_that_is_finished():
    assert shocked_and_interrupted().answer("dodge", "222").markers("Bo") == set()


def test_a_fight_that_everyone_has_left_says_so():
    scene = Scene("gurps-book").add("Ann", "ST 10", player=1).add("Orc", "ST 10").fight()
    assert scene.act("flee").act("flee", by="Orc").report.afterwards[-1].working == "Nobody is left to act"
