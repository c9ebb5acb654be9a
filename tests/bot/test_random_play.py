"""Random commands, presses and waits on the real bot, in every system, meet no internal error."""

from random import Random

import pytest

from rules.systems import every_system
from tests import conformance
from tests.dealer import Dealer
from tests.thoroughness import cases

GAMES = cases(quick=1, thorough=4)
"""In each system."""
ROUNDS = cases(quick=4, thorough=8)
"""Each has a line of every kind."""


@pytest.mark.parametrize("seed", range(GAMES))
@pytest.mark.parametrize("system", every_system(), ids=lambda system: system.name)
async def test_random_play_meets_no_internal_error(stage, system, seed):
    async def play(line):
        print(line)  # So a game that fails is shown as a script.
        return await stage.play(line)

    # With the system in the seed, each gets different lines.
    dealer = Dealer(system, Random(f"{system.name} {seed}"))
    for line in dealer.setting_up():
        shown = (await play(line))[0]
        assert shown.to is None, shown.text
    kinds = [dealer.fighting, dealer.timing, dealer.refereeing, dealer.mapping, dealer.looking]
    for _ in range(ROUNDS):
        for deal in dealer.random.sample(kinds, len(kinds)):
            await play(deal())
            if deal in (dealer.fighting, dealer.timing):
                await play(dealer.pressing(stage.server))
    conformance.check_limits(stage.server.env)
