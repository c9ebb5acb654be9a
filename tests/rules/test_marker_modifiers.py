"""The GM's own markers, on the rolls of every system but GURPS."""

import pytest

from bot.cards.reports import body
from rules.core.commands import checks
from rules.core.model import secrets
from rules.core.model.checks import Check
from rules.core.model.events import Result
from rules.core.model.modifiers import total
from rules.wargames.chain import AUTOMATIC, IMPOSSIBLE
from tests.rules.enumeration import figure
from tests.rules.katzbalger.ground import ground
from tests.rules.wargames.chains import needed
from tests.scenes import Scene


def skirmish():
    return Scene("flying-lead").add("Ann", "Q4 C2, fireteam A", Rifle="+0, range long").add("Foe", "Q4 C2")


def test_flying_lead_adds_to_each_side_of_a_shot():
    scene = skirmish().mark("Ann", "Blessed +1 to hit, +5 defence")
    scene.mark("Foe", "Drunk -1 all rolls, +2 to be hit").attack("Foe", "2 5")
    assert scene["Foe"].has("Gone to Ground"), "2 + 2 + 1 + 2 against 5 + 2 - 1"
    assert "Blessed +1, target Drunk +2 → 7" in scene.card
    assert "Drunk −1 → 6" in scene.card


def test_a_typed_modifier_that_names_a_marker_replaces_it():
    shot = skirmish().mark("Ann", "Blessed +1 to hit").plan("Foe, +3 blessed").deed
    assert total(shot.firer_adds) == 2 + 3


def test_flying_leads_odds_count_the_shot_and_the_quality_test():
    scene = skirmish().mark("Ann", "Blessed +1 all rolls")
    # With 1 in hand the firer wins on an equal die or better, but never on a 1. The test passes on a 3.
    assert figure(scene, "Foe, second closest", "Any effect") == pytest.approx(20 / 36 * 4 / 6)


@pytest.mark.parametrize(("modifier", "flees"), [("-1 morale", True), ("-1 Q", True), ("-1 activation", False)])
def test_flying_leads_morale_is_a_quality_test(modifier, flees):
    scene = skirmish().mark("Ann", "Afraid", modifiers=modifier).act("morale", "4 4 4")
    assert scene["Ann"].has("Fled") == flees


def test_a_group_activates_on_whoever_needs_most():
    scene = skirmish().add("Bo", "Q3 C2, fireteam A").mark("Bo", "Dazed -2 activation")
    assert scene.act("activate fireteam with 2 dice", "4 5")["Ann"].condition.activated == 1
    assert "Dazed −2" in scene.card


def test_a_marker_keeps_its_modifiers_when_the_rules_set_it_again_but_not_when_the_gm_does():
    scene = skirmish().mark("Foe", "Prone -1 to hit").mark("Foe", "Shaken")
    assert scene["Foe"].marker("Prone").effect == "−1 to hit"
    assert scene.mark("Foe", "Prone")["Foe"].marker("Prone").modifiers == ()


@pytest.mark.parametrize(
    ("bearer", "modifier", "die"),
    [
        ("Ann", "+2 attack", 5),
        ("Ann", "-1", 8),
        ("Raider", "+2 dodge", 9),
        ("Raider", "+3 to be hit", 4),
        ("Raider", "-5", 7),
    ],
)
def test_a_marker_on_either_side_changes_katzbalgers_roll_to_hit(bearer, modifier, die):
    scene = ground().mark(bearer, "Odd", modifiers=modifier)
    assert figure(scene, "Raider, 5 yd", "A hit") == pytest.approx((21 - die) / 20)
    assert scene.attack("Raider, 5 yd", [die - 1]).result is Result.MISSED
    assert scene.attack("Raider, 5 yd", [die, 10, 1]).result is Result.HIT


def test_katzbalgers_damage_is_added_before_armour_and_location():
    scene = ground("medium pistol, d4", "armour 1").mark("Ann", "Enraged +3 damage, +30 all rolls")
    assert figure(scene, "Raider's chest, 5 yd", "Mean damage") == pytest.approx((2.5 + 3 - 1) * 2)
    assert scene.attack("Raider's chest, 5 yd", [1, 4]).injury("Raider") == (4 + 3 - 1) * 2
    assert "with Enraged" in scene.card


UNITS = {
    "40k": ("BS 3", "S 4", "T 4, save 4+, FNP 4+"),
    "m42": ("BS 3", "S 4, pen 4", "Ev 3, T 4, armour 4"),
    "flames": ("trained", "AP 9, firepower 4+", "veteran tank, armour 6"),
}
"""Every step of each needs a 4."""


def volley(preset, gun=None, foe=None):
    ann, usual_gun, usual_foe = UNITS[preset]
    return Scene(preset).add("Ann", ann, Gun=gun or usual_gun).add("Foe", foe or usual_foe)


@pytest.mark.parametrize(
    ("preset", "bearer", "modifiers", "needs"),
    [
        ("40k", "Ann", "+1 to hit, -1 to wound, +1 save", [3, 5, 4, 4]),
        ("40k", "Ann", "+5", [2, 2, 4, 4]),
        ("40k", "Foe", "-1 to be hit, +1 save, -3 FNP", [5, 4, 3, IMPOSSIBLE]),
        ("40k", "Foe", "-1", [4, 4, 5, 5]),
        ("m42", "Ann", "+1 to hit, +3 to penetrate, -1 to kill", [3, AUTOMATIC, 5]),
        ("m42", "Foe", "+1 evasion, +2 to be hit, -2", [3, 4, 4]),
        ("flames", "Ann", "-1 to hit, +1 firepower", [5, 4, 3]),
        ("flames", "Foe", "+1 to be hit, +2 save", [3, 2, 4]),
    ],
)
def test_a_marker_changes_the_steps_of_a_volley_that_it_names(preset, bearer, modifiers, needs):
    assert needed(volley(preset).mark(bearer, "Odd", modifiers=modifiers)) == needs


def test_no_bonus_gives_back_a_denied_save_or_an_impossible_wound():
    scene = volley("40k", "S 1, AP 3", "T 5, save 3+").mark("Ann", "Keen +2 to wound").mark("Foe", "Lucky +2 save")
    assert needed(scene) == [4, IMPOSSIBLE, IMPOSSIBLE]


def test_a_volleys_lines_name_the_marker_and_its_odds_count_it():
    scene = volley("flames", foe="veteran infantry").mark("Ann", "Keen +1 to hit").mark("Foe", "Wet -1 save")
    assert figure(scene, "Foe", "At least one kill") == pytest.approx(4 / 6 * 3 / 6)
    assert scene.attack("Foe", "3 3")["Foe"].has("Destroyed")
    assert "Keen (+1 to hit)" in scene.card
    assert "Wet (−1 save)" in scene.card


def test_a_bonus_to_a_tanks_save_moves_the_glance():
    scene = volley("flames").mark("Foe", "Sandbags +1 save").attack("Foe", "4 2 4")
    assert scene.markers("Foe") == {"Sandbags", "Bailed Out"}, "2 + 1 + armour 6 equals AP 9"


def test_a_marker_changes_the_roll_to_remount():
    scene = volley("flames").mark("Ann", "Bailed Out +1 remount").act("remount", "3")
    assert scene.markers("Ann") == set()


def test_a_marker_changes_m42s_leadership_test():
    scene = volley("m42").mark("Ann", "Suppressed: -1 Ld").attack("Foe", "3 4")
    assert "does nothing" in scene.card
    assert "Ld 7, Suppressed −1" in scene.card


@pytest.mark.parametrize(
    ("preset", "name", "modifiers", "added"),
    [
        ("flying-lead", "Q", "+1, +2 Quality, +4 morale", 3),
        ("katzbalger", "L", "+1, +2 checks, +4 dodge", 3),
        ("katzbalger", "Dodge", "+1, +2 checks, +4 dodge", 7),
        ("40k", "Leadership", "+1, +2 Ld, +4 to hit", 3),
    ],
)
def test_a_check_counts_all_rolls_and_its_own(preset, name, modifiers, added):
    scene = Scene(preset)
    scene.add("Ann", scene.system.sheet_line.example).mark("Ann", "Odd", modifiers=modifiers)
    if scene.system.roll_check:
        tally = checks.roll(scene.play(lambda _: 1), scene["Ann"], Check(name)).steps[0].tally
    else:
        tally = scene.system.check_number(scene["Ann"], name)
    assert total(tally.modifiers) == added


@pytest.mark.parametrize("preset", ["flying-lead", "katzbalger", *UNITS])
def test_players_are_not_shown_the_figures_on_the_gms_characters(preset):
    def for_players(scene):
        seen = secrets.seen_by(scene.report, secrets.ANYONE)
        assert not [each for event in seen.events for it in event.effects for each in it.gained if each.modifiers]
        return "\n".join(body(seen))

    scene = Scene(preset, npc_numbers="hidden")
    sheet, gun = scene.system.sheet_line.example, scene.system.weapon_line.example
    scene.add("Ann", sheet, player=1, Gun=gun).add("Foe", sheet, Gun=gun)
    far = ", 5 yd" if preset == "katzbalger" else ""
    shown = [for_players(scene.mark("Foe", "Odd", modifiers="+77 to be hit, +77"))]
    shown.append(for_players(scene.attack(f"Ann{far}", None, by="Foe")))
    scene.add("Bo", sheet, player=2, Gun=gun)
    shown.append(for_players(scene.attack(f"Foe{far}", None, by="Bo")))
    assert "Odd" in shown[0]
    assert "77" not in "".join(shown)
