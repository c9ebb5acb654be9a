"""What each step of a volley needs."""

from rules.wargames.chain import AUTOMATIC, IMPOSSIBLE


def needed(scene, text=""):
    return [min(max(test.needs, AUTOMATIC), IMPOSSIBLE) for test in scene.plan(f"Foe, {text}").chain.tests]
