"""An attack's odds, beside icepool working out the same injury."""

from functools import partial
from statistics import median

from tests.benchmarks.timing import milliseconds, timed
from tests.rules.icepool_odds import CASES
from tests.scenes import Scene


def minigun(preset):
    scene = Scene(preset).add("Ann", "ST 10", Gun="skill 16, 6d pi, RoF 300, Rcl 2")
    return scene.add("Ogre", "HP 60, Dodge 8, DR 12")


def from_a_plan(scene, play, plan):
    assert "Mean injury" in [each.label for each in scene.system.odds(play, scene["Ann"], plan)]


def from_text(scene, text):
    odds = scene.odds(text)
    assert odds.bars
    assert not odds.is_cut_short


if __name__ == "__main__":
    for name, case in CASES.items():
        scene, text, injury = case()
        pairs = [(timed(from_a_plan, scene, scene.play(None), scene.plan(text)), timed(injury)) for _ in range(25)]
        ours, theirs = map(median, zip(*pairs, strict=True))
        print(f"{name}: {ours:.1f} ms, and icepool {theirs:.0f} ms, which is {theirs / ours:.1f} times as long")
        print("  From typed text, with the alternatives:", milliseconds(scene, partial(from_text, text=text), 25))
    for preset in ("gurps", "gurps-spread"):
        print(
            f"300 rounds in {preset}:",
            milliseconds(minigun(preset), partial(from_text, text="full auto at ogre, 7 yd"), 15),
        )
