"""Ann at B2 and Foe at E2, in any system, with a wall between them and a shut door at C2."""

from tests.armies import KITS
from tests.scenes import Scene


def with_a_shut_door(preset="gurps-book"):
    stats, weapons = KITS[preset][1 if preset == "gurps-book" else 0]
    scene = Scene(preset).add("Ann", stats, player=2, **weapons).add("Foe", stats)
    return scene.map("5x3", wall="C1-C3").place(Ann="B2", Foe="E2").fit_a_shut_door("C2")
