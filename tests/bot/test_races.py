"""Commands that reach the bot together."""

import re
from contextlib import asynccontextmanager

from storage import games
from tests.thoroughness import cases

SETTING_UP = [
    ("game start", {"system": "gurps"}),
    ("sheet add", {"name": "Thug", "count": 2, "stats": "HP 1000"}),
    ("sheet weapon", {"of": "Thug 1", "name": "Gun", "stats": "skill 12, 1d pi, shots 60(3)"}),
]
SHOT = "attack", {"as": "Thug 1", "description": "Thug 2's torso, 2 yd, no defence"}
"""With every die a 3, it rolls 9 against 12 and does 3."""


@asynccontextmanager
async def together(server):
    """The simulator waits for the bot after each command. Here it waits only after the last."""

    async def carry_on(**_):
        pass

    server.env._settle_internal = carry_on
    try:
        yield
    finally:
        del server.env._settle_internal
    await server.env.settle()


async def race(server, places, command, options):
    server.dice.load([3] * 4 * len(places))
    async with together(server):
        results = [await member.slash(channel, command, **options) for member, channel in places]
        assert not any(result.acknowledged for result in results)
    assert all(result.acknowledged for result in results)
    assert server.errors.buffer == []


def shown(channel):
    """The entry number and the target's HP, from each attack's card."""
    cards = (re.search(r"(?s)hits.*HP (\d+)/1000.*#(\d+)", message.content) for message in channel.history())
    return [(int(card[2]), int(card[1])) for card in cards if card]


async def stored(server, channel):
    """The rounds fired, and the injury done."""
    firer, target = games.load(server.database, channel.id).game.characters
    return firer.condition.spent["Gun"], target.condition.injury


async def test_50_attacks_at_once_in_one_game_each_count_once_and_are_shown_in_order(stage):
    server = stage.server
    gms = [(server.member(name), server.channel) for name in ("gm", "ann")]
    for command in (*SETTING_UP, ("game gm", {"member": server.member("ann")})):
        await race(server, gms[:1], *command)
    await race(server, gms * 25, *SHOT)
    assert shown(server.channel) == [(4 + nth, 1000 - 3 * nth) for nth in range(1, 51)]
    await stage.play("restart")
    assert await stored(server, server.channel) == (50, 150)


async def test_attacks_at_once_in_many_games_each_change_their_own(stage):
    server = stage.server
    guilds = [server.env.create_guild(f"Server {nth}") for nth in range(cases(quick=6, thorough=25))]
    places = [
        (guild.add_member(server.env.create_user(f"gm-{nth}")), guild.create_text_channel(f"game-{nth}"))
        for nth, guild in enumerate(guilds * 2)
    ]
    await server.env.settle()
    for command in (*SETTING_UP, SHOT):
        await race(server, places, *command)
    await stage.play("restart")
    assert [(shown(channel), await stored(server, channel)) for _, channel in places] == [([(4, 997)], (1, 3))] * len(
        places
    )
