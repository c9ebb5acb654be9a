"""How long the rules take, from typed text to a new game and its report."""

from statistics import median
from time import perf_counter

from tests.scenes import M4, Scene


def milliseconds(scene, command, runs):
    start, times = scene.game, []
    for _ in range(runs + 1):
        scene.game = start
        began = perf_counter()
        command(scene)
        times.append((perf_counter() - began) * 1000)
    times = sorted(times[1:])
    return f"median {median(times):.2f} ms, 99th percentile {times[len(times) * 99 // 100]:.2f} ms"


def firefight(preset):
    scene = Scene(preset).add("Ann", "ST 11, DX 12", M4=M4).add("Thug", "HP 12, Dodge 8, torso DR 4")
    for number in range(10):
        scene.add(f"Guard {number}", "ST 10", M4=M4)
    return scene


if __name__ == "__main__":
    burst = "3 shots at the thug with my M4, 40 yd, aimed 2s"
    print("A three-shot burst:", milliseconds(firefight("gurps"), lambda scene: scene.attack(burst, None), 3000))
