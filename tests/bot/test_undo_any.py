"""Undo over any run of commands."""

from random import Random

import pytest

from tests.stored_games import game_of
from tests.thoroughness import cases

COMMANDS = [
    'ann> /attack description:"burst at Thug, 9 yd, +4"',
    'ann> /attack description:"suppress Thug, Bob, 9 shots, 9 yd"',
    'gm> /attack as:Thug description:"Bob, 3 shots, 2 yd, force"',
    'bob> /act description:"aim at Thug"',
    "bob> /answer choice:dodge",
    'bob> /orders description:"next: move"',
    "bob> /away until:30d",
    "gm> /turn start",
    "gm> /turn next",
    "gm> /turn end",
    "gm> /gm mark target:Ann marker:Wet turns:1",
    'gm> /gm do description:"light torch"',
    'gm> /sheet add name:Rat count:2 stats:"ST 2" hidden:true',
    "gm> /sheet remove name:Thug",
    "gm> /sheet edit name:Bob player:@ann",
    "gm> /gm undo to:6",
    "wait 25h",
]


async def state(stage):
    game = await game_of(stage)
    # An undo leaves a player's standing orders, and the end of any absence that giving them brought.
    characters = {nth: {"orders", "absence"} for nth, each in enumerate(game.characters) if each.name in ("Ann", "Bob")}
    return game.model_dump(
        exclude={"last_id": True, "characters": characters, "prompts": {"__all__": {"ask": {"ticket"}}}}
    )


@pytest.mark.parametrize("seed", range(cases(quick=2, thorough=8)))
async def test_undoing_any_run_of_commands_restores_the_game_exactly(alley, seed):
    choose, earlier = Random(seed).choice, []
    for line in (choose(COMMANDS) for _ in range(25)):
        before = await state(alley)
        [(last,)] = await alley.server.database.read("SELECT max(entry) FROM log")
        await alley.play(line)
        earlier = [] if "undo" in line else [*earlier, (last, before)]
    for entry, before in reversed(earlier):
        await alley.play(f"gm> /gm undo to:{entry}")
        assert await state(alley) == before
