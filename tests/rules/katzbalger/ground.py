"""Ann, with L 6, faces Raider, whom she hits on 13: a 7 on the die, before modifiers."""

from tests.scenes import Scene

PISTOL = "medium pistol, d20"
"""With L 6 its range is 13 yd, and it is +0 without aim."""


def ground(weapon=PISTOL, raider="human", **settings):
    scene = Scene("katzbalger", **settings).add("Ann", "L 6, Dodge 2, HP 30", side="Town", Colt=weapon)
    return scene.add("Raider", f"L 4, Dodge 3, HP 100, {raider}", side="Gang", Glock="pistol, d6")


def modifier(scene, text):
    """The sum of the table modifiers."""
    (strike,) = scene.plan(text).strikes
    return sum(each.value for each in strike.from_tables)
