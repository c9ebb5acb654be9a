"""The odds in every system but GURPS."""

import pytest
from icepool import d, d6

from rules.core.model.events import Result
from tests.rules.enumeration import enumerated, figure, figures
from tests.scenes import Scene


def skirmish():
    return Scene("flying-lead").add("Ann", "Q4 C3", Rifle="+2, range long").add("Rebel", "Q4 C1")


@pytest.mark.parametrize("marker", [None, "Gone to Ground"])
@pytest.mark.parametrize("text", ["at Rebel", "at Rebel, hard cover, aimed", "at Rebel, band 2, third closest"])
def test_flying_leads_rungs_and_jam_are_those_of_every_roll(text, marker):
    scene = skirmish().mark("Rebel", marker) if marker else skirmish()

    def measure(play):
        rebel, result = play[scene["Rebel"].id], play.section.result
        ends = {each: rebel.has(each) for each in ("Shaken", "Out of Action", "Killed")}
        return {"Jam": result is Result.JAMMED, "No effect": result in (Result.MISSED, Result.PREVENTED), **ends}

    expected, bars = enumerated(scene, text, measure), {bar.label: bar.chance for bar in scene.odds(text).bars}
    assert {label: bars[label] for label in expected} == pytest.approx(expected)


def test_flying_leads_first_figure_is_icepools():
    wins = d6.map(lambda die: False if die == 1 else d6 + 1 < die + 5)
    assert figure(skirmish(), "at Rebel", "Any effect") == pytest.approx(float(wins.probability(True)))


def volley(preset, firer, weapon, target):
    return Scene(preset).add("Ann", firer, Gun=weapon).add("Foe", target)


def test_a_guardsman_kills_a_marine_once_in_36():
    found = figures(volley("40k", "BS 3", "S 3, range 24", "T 4, save 3+, FNP 4+"), "at Foe, 16 in")
    assert [values[0] for values in found.values()] == pytest.approx([1 / 2, 1 / 3, 1 / 3, 1 / 2, 1 / 36, 1 / 36])


def test_kills_among_models_of_two_wounds_are_icepools():
    scene = volley("40k", "BS 4, models 20", "S 4", "T 4, W 2, save 5+, models 3")
    kills = (20 @ ((d6 >= 3) & (d6 >= 4) & (d6 < 5))).map(lambda wounds: min(3, wounds // 2))
    assert figure(scene, "at Foe", "Mean kills") == pytest.approx(float(kills.mean()))
    assert figure(scene, "at Foe", "At least one") == pytest.approx(float(kills.probability(">=", 1)))


@pytest.mark.parametrize(
    ("preset", "firer", "weapon", "target", "markers"),
    [
        ("m42", "BS 3", "S 4, shots 2", "T 4, models 2", ["Suppressed"]),
        ("m42", "BS 4", "S 4, shots 2", "vehicle, T 5", ["Shaken", "Stunned"]),
        ("flames", "trained", "AP 9, firepower 3+", "veteran tank, armour 5", ["Bailed Out"]),
        ("flames", "trained", "shots 2", "conscript, models 4", []),
    ],
)
def test_a_volleys_odds_are_those_of_every_roll(preset, firer, weapon, target, markers):
    scene = volley(preset, firer, weapon, target)

    def measure(play):
        foe = play[scene["Foe"].id]
        kills = {"At least one": foe.condition.lost > 0, "Mean kills": foe.condition.lost}
        return kills | {marker: foe.has(marker) for marker in markers}

    expected = enumerated(scene, "at Foe", measure)
    assert {label: figure(scene, "at Foe", label) for label in expected} == pytest.approx(expected)


def test_three_suppression_markers_or_more_bail_a_crew_out():
    # Each of four dice hits on 4+, and then kills on 4+ or else suppresses.
    scene = volley("m42", "BS 3", "S 3, shots 4", "vehicle, Ev 3, T 3")
    assert figure(scene, "at Foe", "Bailed Out") == pytest.approx(4 * (1 / 4) ** 3 / 2 + (1 / 4) ** 4)


def raid(target, damage="1d6"):
    return Scene("katzbalger").add("Ann", "L 6, HP 30", Gun=f"assault rifle, {damage}, RoF 10").add("Foe", target)


def damage_to(scene):
    def measure(play):
        foe = play[scene["Foe"].id]
        lost = foe.condition.injury + foe.condition.wrecked
        return {
            "A hit": play.section.result is Result.HIT,
            "Mean damage": lost,
            "Out of Action": foe.has("Out of Action"),
        }

    return measure


def test_katzbalgers_odds_are_those_of_every_roll():
    scene = raid("L 3, HP 6, armour 1")
    expected = enumerated(scene, "at Foe, 10 yd", damage_to(scene))
    assert {label: figure(scene, "at Foe, 10 yd", label) for label in expected} == pytest.approx(expected)


def test_a_mech_falls_when_either_its_pilot_or_its_structure_does():
    scene, text = raid("L 3, HP 6, mech, structure 3", "1d2"), "2 shots at Foe, 10 yd, -10"
    expected = enumerated(scene, text, damage_to(scene))
    assert 0 < expected["Out of Action"] < expected["A hit"]
    assert {label: figure(scene, text, label) for label in expected} == pytest.approx(expected)


def test_a_called_shot_in_katzbalger_is_icepools():
    scene = raid("L 3, HP 8, Dodge 2")
    # The chest is −5 to hit and doubles damage. The scene's other modifiers are read from the plan.
    others = sum(each.value for each in scene.plan("at Foe, 10 yd").strikes[0].from_tables)
    damage = (d(20) + 6 - 5 + others >= 12).if_else(2 * d6, 0)
    assert figure(scene, "at Foe's chest, 10 yd", "Mean damage") == pytest.approx(float(damage.mean()))
