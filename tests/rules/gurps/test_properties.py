"""What holds for any attack."""

import re

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.cards.reports import card
from bot.cards.seating import Posting
from bot.offline.dice import ScriptedDice
from rules.core.base.refusal import Refusal
from rules.core.base.text import figure
from storage.patches import as_json
from tests.scenes import Scene
from tests.thoroughness import cases

WEAPONS = {
    "Rifle": ("skill 18, 2d pi, Acc 3, range 50/900, RoF 20, Rcl 2, Malf 17", 1),
    "Shotgun": ("skill 18, 1d+1 pi-, range 40/800, RoF 20x9, Rcl 1/4", 9),
    "Spear": ("skill 15, thr+1d imp or sw+2 cut, reach 1,2", 1),
    "Bomb": ("skill 14, 3dx2 [2d] cr ex, range 99", None),
}
EXTRAS = ["head", "vitals", "left leg", "hand", "all-out", "-2 smoke", "+5", "target prone", "cover DR 2",
          "from behind", "no defence", "torch 3 yd from target"]  # fmt: skip


@st.composite
def attacks(draw):
    scene = Scene(draw(st.sampled_from(["gurps", "gurps-spread", "gurps-book"]))).add("Ann", "ST 12")
    for name in ("Bo", "Cy"):
        stats = f"HP {draw(st.sampled_from([5, 12, 400]))}, DR {draw(st.integers(0, 4))}, SM {draw(st.integers(-6, 3))}"
        scene.add(name, stats, player=draw(st.sampled_from([None, 1])))
    weapon = draw(st.sampled_from(sorted(WEAPONS)))
    stats, pellets = WEAPONS[weapon]
    shots = draw(st.integers(1, 20)) if "RoF" in stats else 1
    aims = {"Bomb": ["at Bo, Cy 3 yd", "at spot, Bo 2 yd, Cy 6 yd"], "Spear": ["at Bo"]}
    aim = draw(st.sampled_from(aims.get(weapon, ["at Bo", "at Bo", "suppress Bo, Cy, 2 yd wide"])))
    yards = 1 if weapon == "Spear" else draw(st.sampled_from([1, 4, 15, 60]))
    extras = draw(st.lists(st.sampled_from(EXTRAS), max_size=2, unique=True))
    scene.arm("Ann", weapon, stats).seeded = ScriptedDice(draw(st.integers(0, 10**6)))
    try:
        scene.attack(", ".join([f"{weapon} {aim}", f"{shots} shots", f"{yards} yd", *extras]), None)
    except Refusal:
        assume(False)
    reports = [scene.report]
    while scene.game.prompts:
        # Each question is answered from what would be stored of it.
        scene.game = scene.system.game.model_validate_json(as_json(scene.game))
        reports.append(scene.answer(draw(st.sampled_from(scene.game.prompts[0].ask.choices)).label, None).report)
    return scene, reports, pellets and shots * pellets


def every(steps):
    for step in steps:
        yield step
        yield from every(step.details)


def wounds(reports):
    """A single hit's step has its injury, and something left to say where numbers are hidden."""
    steps = every(step for report in reports for step in report.steps)
    return [step for step in steps if step.result and step.redacted]


@settings(max_examples=cases(quick=80, thorough=1_000))
@given(attacks())
def test_the_hits_the_modifiers_and_the_injuries_of_any_attack_add_up(attack):
    scene, reports, projectiles = attack
    if projectiles:
        assert len(wounds(reports)) <= projectiles, "more hits than projectiles"
    for step in every(step for report in reports for step in report.steps):
        if step.tally and (shown := re.findall(r"−?\d+", step.label)):
            number = step.tally.base + sum(each.value for each in step.tally.modifiers)
            assert figure(number) in shown, "the modifiers do not come to the number shown"
    for name in ("Bo", "Cy"):
        injuries = [int(step.result) for step in wounds(reports) if step.reveals == scene[name].id]
        assert scene.injury(name) == sum(injuries), "the HP lost are not the injuries shown"


def test_900_pellets_and_a_grenade_among_20_each_fit_on_one_card():
    scene = Scene("gurps-spread").add("Ann", "ST 10", Gun="skill 30, 1d+1 pi, RoF 100x9").add("Ogre", "HP 9000")
    assert len(wounds([scene.attack("Ogre, full auto, 7 yd, no defence", None).report])) == 900
    assert len(card(scene.report, Posting(1, 1))) == 1
    for number in range(1, 21):
        scene.add(f"Thug {number}", "ST 10")
    scene.do("blast 8d [3d], " + ", ".join(f"Thug {number} {number // 3 + 1} yd" for number in range(1, 21)), None)
    assert (len(scene.report.status_lines), len(card(scene.report, Posting(1, 1)))) == (20, 1)
