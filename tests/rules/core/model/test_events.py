from rules.core.model.characters import Asker
from rules.core.model.events import Deed, Presence, Result
from rules.core.model.secrets import ANYONE, seen_by
from tests.scenes import Scene

HITS, FAILS, HOLDS = "333", "666", "112"


def titles(markers):
    return {each.title for each in markers}


def alley():
    scene = Scene("gurps-book").add("Ann", "HP 10", player=2, Gun="skill 14, 2d pi")
    return scene.add("Thug", "HP 12, HT 10", Gun="skill 14, 2d pi")


def test_an_attack_is_recorded_with_who_did_what_to_whom_and_all_that_it_changed():
    # 8 of 12 HP is a major wound, and 14 fails the knockdown roll by less than 5.
    scene = alley().fight().attack("Thug's torso, 2 yd", f"{HITS} {FAILS} 44 554 {FAILS}")
    event = scene.event
    assert (event.deed, event.actor, event.targets) == (Deed.ATTACK, scene["Ann"].id, (scene["Thug"].id,))
    assert (event.result, event.round) == (Result.HIT, 1)
    assert (scene.effect("Thug").losses, titles(scene.effect("Thug").gained)) == (
        {"HP": 8},
        {"Shock 4", "Stunned", "Prone"},
    )


def test_what_follows_by_itself_is_an_event_of_its_own():
    scene = alley().fight().attack("Thug's torso, 2 yd", f"{HITS} {FAILS} 44 554 {HOLDS}")
    [turn] = [each for each in scene.report.events if each.followed]
    assert (turn.deed, turn.actor, titles(turn.effects[0].cleared)) == (
        Deed.TURN,
        scene["Thug"].id,
        {"Shock 4", "Stunned"},
    )


def test_an_attack_that_waits_for_a_defence_has_no_result_until_the_answer():
    scene = alley().attack("Ann's torso, 2 yd", HITS, by="Thug")
    assert (scene.result, scene.event.asked, scene.event.effects) == (None, (scene["Ann"].id,), ())
    assert (scene.answer("dodge", HOLDS).event.deed, scene.result) == (Deed.ANSWER, Result.DEFENDED)


def test_a_change_that_no_rule_describes_is_recorded_all_the_same():
    scene = alley()
    assert scene.add("Goon", "HP 10").effect("Goon").presence is Presence.JOINED
    assert scene.set("Thug", "HP = 5").effect("Thug").losses == {"HP": 7}
    assert scene.set("Thug", "HP += 2").effect("Thug").losses == {"HP": -2}
    assert scene.mark("Thug", "Dead").effect("Thug").fell == "Dead"
    moved = scene.map("8x8").place(Ann="B2").place(Ann="C4").effect("Ann")
    assert (moved.from_square, moved.to_square) == ("B2", "C4")


def test_what_is_done_to_the_hidden_is_in_the_gms_events_alone():
    report = alley().mark("Thug", "Hidden").set("Thug", "HP = 5").report
    [for_players], [for_the_gm] = (seen_by(report, viewer).events for viewer in (ANYONE, Asker(seat=1, is_gm=True)))
    assert (for_players.effects, for_the_gm.effects[0].losses) == ((), {"HP": 7})


def test_a_hidden_characters_deed_is_no_event_for_the_players():
    report = alley().mark("Thug", "Hidden").act("go prone", by="Thug").report
    assert (report.events[0].audience, seen_by(report, ANYONE)) == ((), None)
