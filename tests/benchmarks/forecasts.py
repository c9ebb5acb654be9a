"""How long auto takes to choose, and a forecast to play its fights. And how well auto fights."""

from time import process_time

from bot.forecasting.worker import seeded, set_up
from rules.core.commands import forecast
from rules.core.tactics.ranking import lawful
from rules.core.tactics.situation import Situation
from tests import armies
from tests.benchmarks.timing import milliseconds


def a_choice(name):
    def choose(scene):
        """With nothing kept from before."""
        assert next(lawful(Situation(scene.play(None), scene[name]))).worth > 0

    return choose


if __name__ == "__main__":
    set_up()
    fights, began = armies.fights_of(armies.four_against_six(), 10), process_time()
    endings = [fights.play_out(seeded(seed)) for seed in range(200)]
    assert {each.winner for each in endings} == {"Red", "Blue"}
    print(f"200 fights of four against six: {process_time() - began:.1f} s of CPU")
    scene = armies.four_against_six()
    scene.game = forecast.set_up(scene.play(None), 2)
    for name, weapon in (("Red 1", "a sword"), ("Red 2", "a carbine"), ("Blue 4", "a pistol and a knife")):
        print(f"One choice, with {weapon}:", milliseconds(scene, a_choice(name), 100))
    for preset, (kits, far) in armies.MIRRORS.items():
        print(f"Against the simple side in {preset}: {armies.wins_against_the_simple(preset, kits, far, 500) / 5:.0f}%")
