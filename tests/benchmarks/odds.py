"""Odds from typed text to figures, alternatives included, beside icepool working out the same injury."""

from statistics import median

from tests.benchmarks.timing import milliseconds, timed
from tests.rules.icepool_odds import CASES
from tests.scenes import Scene


def minigun(preset):
    scene = Scene(preset).add("Ann", "ST 10", Gun="skill 16, 6d pi, RoF 300, Rcl 2")
    return scene.add("Ogre", "HP 60, Dodge 8, DR 12")


if __name__ == "__main__":
    for name, case in CASES.items():
        scene, text, injury = case()
        scene.odds(text)
        pairs = [(timed(scene.odds, text), timed(lambda injury=injury: injury().mean())) for _ in range(15)]
        ours, theirs = map(median, zip(*pairs, strict=True))
        print(f"{name}: {ours:.1f} ms, and icepool {theirs:.0f} ms, which is {theirs / ours:.1f} times as long")
    for preset in ("gurps", "gurps-spread"):
        print(
            f"300 rounds in {preset}:",
            milliseconds(minigun(preset), lambda scene: scene.odds("full auto at ogre, 7 yd"), 15),
        )
