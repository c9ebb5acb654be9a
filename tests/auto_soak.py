"""Seeded fights with everyone on auto, in every system. Run as a module, it plays 10,000."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import islice

from bot.forecasting.worker import seeded
from rules.core.tactics.ranking import lawful
from rules.core.tactics.situation import Situation
from rules.core.turn_taking.auto import MOST_ROUNDS
from tests.armies import fights_of, random_fight

_MOST_STEPS = 3 * MOST_ROUNDS


def check_the_options(play):
    """For the first who is up: the best few are lawful unforced, and their words say just what they are."""
    for actor in (play[each] for each in play.fight.awaited[:1]):
        for option in islice(lawful(Situation(play, actor)), 2):
            verb, read = play.read(option.words, actor, play)
            assert not option.declaration.force
            assert (verb, read) == (option.verb, option.declaration), option.words


def play_one(seed):
    scene, far, order = random_fight(seed)
    steps = []

    def watch(play):
        steps.append(play.fight.round)
        assert len(steps) < _MOST_STEPS, "the fight does not end"
        assert steps.count(play.fight.round) < 10, "a round does not end"
        told = [step.label for step in play.report.afterwards]
        assert "Forced by the GM" not in told
        actors = Counter((each.actor, each.round) for each in play.report.events if each.deed in ("attack", "action"))
        assert max(actors.values(), default=0) <= 6
        check_the_options(play)

    try:
        ending = fights_of(scene, far, order).play_out(seeded(seed), watch)
    except Exception as error:
        error.add_note(f"Seed {seed}, in {scene.game.preset}")
        raise
    return scene.game.preset, "drawn" if ending.winner is None else "won"


if __name__ == "__main__":
    fights = int(sys.argv[1]) if sys.argv[1:] else 10_000
    with ProcessPoolExecutor() as pool:
        tally = Counter(pool.map(play_one, range(fights), chunksize=50))
    for (preset, how), count in sorted(tally.items()):
        print(f"{preset}: {count:,} {how}")
