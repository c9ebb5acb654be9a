"""In random play in every system, nothing that players are shown or refused gives a Hidden character away."""

import re
from random import Random

import pytest

from rules.systems import every_system
from tests.conftest import staged
from tests.dealer import Dealer
from tests.stored_games import contents, game_of
from tests.thoroughness import cases

pytestmark = pytest.mark.usefixtures("blank_maps")
GAMES = cases(quick=1, thorough=2)
"""In each system."""
STEPS = cases(quick=8, thorough=40)
LURKER = "Thug 9"
"""It is among `thugs` and `all`."""
each_system = pytest.mark.parametrize("system", every_system(), ids=lambda system: system.name)


def hiding(system):
    return [
        f'gm> /sheet add name:"{LURKER}" stats:"{system.sheet_line.example}" hidden:true',
        f'gm> /sheet weapon of:"{LURKER}" name:Gun stats:"{system.weapon_line.example}"',
    ]


def dealt(dealer):
    """With a look by a player after each line, and without the commands that treat `all` differently for its size."""
    for _ in range(STEPS):
        line = dealer.playing().replace("name:all square", 'name:"Ann, Bo, Rebel, Thug 1, Thug 2" square')
        if "Hidden" not in line and "to:" not in line:
            yield line
            yield "ann> " + dealer.any(dealer.looking().partition("> ")[2], "/log", "/summary now", "[Details]")


async def for_players(stage, line):
    seen = []
    for message in await stage.play(f"dice {'3 ' * 400}\n{line}"):
        if message.to != "gm":
            files = [contents(file).decode() for file in message.files if file.endswith((".txt", ".csv"))]
            seen.append("\n".join([message.text, *message.pings, *message.buttons, *files]))
    return seen


async def is_hidden(stage):
    return any(each.name == LURKER and each.has("Hidden") for each in (await game_of(stage)).characters)


@pytest.mark.parametrize("seed", range(GAMES))
@each_system
async def test_players_get_the_same_whether_or_not_a_group_has_a_hidden_member(tmp_path_factory, system, seed):
    dealer = Dealer(system, Random(seed))
    opening, lines = dealer.setting_up(), list(dealt(dealer))
    # In place of its two secret entries the other game has two secret rolls, so that entries are numbered alike.
    stand_ins = ["gm> /roll expression:1d secret:true"] * 2
    games = []
    for nth, secrets in enumerate([hiding(system), stand_ins]):
        async with staged(tmp_path_factory.mktemp("game")) as stage:
            for line in (*opening[:5], *secrets, *opening[5:]):
                await for_players(stage, line)
            games.append([])
            for line in lines:
                games[-1].append((line, await for_players(stage, line)))
                assert nth or "undo" in line or await is_hidden(stage), f"{line} revealed it, though it was not named"
    for with_it, without in zip(*games, strict=True):
        print(with_it[0])
        assert with_it == without


@pytest.mark.parametrize("seed", range(GAMES))
@each_system
async def test_players_never_read_the_name_of_one_that_is_hidden(stage, system, seed):
    dealer, looks = Dealer(system, Random(seed)), 0
    opening = dealer.setting_up()
    await stage.play("\n".join([*opening, *hiding(system)]))
    for line in dealt(dealer):
        # The GM acts with it and on it. Its attacks are secret, since any other would reveal it.
        if line.startswith("gm>") and "next:" not in line and "player:" not in line:
            line = line.replace("Rebel", LURKER)
            line += " secret:true" if re.search(f'/attack as:"{LURKER}"', line) and "secret:" not in line else ""
        print(line)
        seen = await for_players(stage, line)
        if not await is_hidden(stage):
            break
        assert not [each for each in seen if LURKER in each]
        looks += len(seen)
    assert looks
