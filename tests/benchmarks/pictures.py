"""How long a map takes to draw. Given a folder, it also saves the pictures there."""

import sys
from pathlib import Path
from random import Random

from bot.cards import maps
from tests.benchmarks.timing import milliseconds
from tests.scenes import Scene


def skirmish():
    scene = Scene("gurps").map("16x10", wall="G1-G4, G7-K7, K8", hard="M3-M5", soft="B7-D9", torch="N8")
    scene.add("Ann", "ST 11", player=1).add("Bo", "ST 11", player=2)
    for number in (1, 2, 3):
        scene.add(f"Thug {number}", "HP 12")
    scene.place(Ann="D4", Bo="C8", Thug_1="N4", Thug_2="J9", Thug_3="L6").set("Thug 1", "HP = 3").set("Bo", "HP = 8")
    return scene.mark("Thug 1", "Stunned").mark("Thug 3", "Unconscious").fight()


def duel():
    return Scene("gurps").map("8x6").add("Ann", "ST 11", player=1).add("Thug", "HP 12").place(Ann="B2", Thug="G5")


def battle():
    scene, random = Scene("gurps").map("40x40", wall="J1-J15, U20-AD20", hard="C20-H22", soft="Z3-AH9"), Random(1)
    for number in range(40):
        name = f"{('Marine', 'Raider', 'Guard', 'Wolf')[number % 4]} {number // 4 + 1}"
        scene.add(name, "HP 12", side=name.split()[0]).set(name, f"HP = {random.choice((12, 12, 8, 2))}")
        scene.place(**{name: f"{random.choice([*'BDFMORTWY', 'AB', 'AF', 'AK'])}{random.randrange(1, 41, 2)}"})
    return scene.mark("Wolf 1", "Dead").mark("Guard 2", "Prone").fight()


def picture(scene):
    return maps.picture(scene.play(None), None, for_everyone=True)


def forty_tokens(scene):
    assert picture(scene).alt_text.count(" at ") == 40


if __name__ == "__main__":
    print("A 40 by 40 map with 40 tokens:", milliseconds(battle(), forty_tokens, 30))
    for folder in sys.argv[1:]:
        for scene in (skirmish, duel, battle):
            Path(folder, f"{scene.__name__}.png").write_bytes(picture(scene()).data)
