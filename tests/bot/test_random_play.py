"""Random commands, presses and waits on the real bot, in every system, meet no internal error.

ENFILADE_RANDOM_GAMES is how many games to play in each system, for a longer search.
"""

import asyncio
import os
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from bot.offline.server import Server
from rules.systems import every_system
from tests import conformance
from tests.conftest import Stage
from tests.dealer import Dealer

GAMES = int(os.environ.get("ENFILADE_RANDOM_GAMES", "2"))


# A seeded generator, since hypothesis's own draws favour the first of each choice, and most such lines are refused.
RANDOMS = st.randoms(use_true_random=True)


class RandomPlay(RuleBasedStateMachine):
    def __init__(self, system):
        super().__init__()
        self.system, self.runner, self.opened = system, asyncio.Runner(), AsyncExitStack()
        path = Path(self.opened.enter_context(TemporaryDirectory()), "games.db")
        self.server = self.runner.run(self.opened.enter_async_context(Server.open(path, seed=1)))

    def play(self, line):
        note(line)
        return self.runner.run(Stage(self.server).play(line))

    @initialize(random=RANDOMS)
    def set_the_scene(self, random):
        self.dealer = Dealer(self.system, random)
        for line in self.dealer.setting_up():
            shown = self.play(line)[0]
            assert shown.to is None, shown.text

    @rule()
    def fight(self):
        self.play(self.dealer.fighting())
        self.press_a_button()

    @rule()
    def keep_time(self):
        self.play(self.dealer.timing())

    @rule()
    def referee(self):
        self.play(self.dealer.refereeing())

    @rule()
    def use_the_map(self):
        self.play(self.dealer.mapping())

    @rule()
    def look(self):
        self.play(self.dealer.looking())

    @rule()
    def press_a_button(self):
        self.play(self.dealer.pressing(self.server))

    def teardown(self):
        try:
            conformance.check_limits(self.server.env)
        finally:
            self.runner.run(self.opened.aclose())
            self.runner.close()


@pytest.mark.parametrize("system", every_system(), ids=lambda system: system.name)
def test_random_play_meets_no_internal_error(system):
    # The lines of a failing game are printed as a script. Shrinking it would take many minutes.
    search = settings(
        max_examples=GAMES, stateful_step_count=30, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(lambda: RandomPlay(system), settings=search)
