"""A fight from start to finish, on Discord's worst day."""

import json
import re
import signal

from tests.stand_in.api import POSTS
from tests.stand_in.gateway import IDENTIFY, RESUME
from tests.wire.scenes import said

# Every die shows 3, so each shot rolls 9 against 12 and hits, and each dodge rolls 9 against 8 or less and fails.
# Ann's 2d does 6, and the Thug's 1d does 3. At 0 HP he rolls 9 against HT 8 to stay conscious, and fails.
SCENE = """
    gm> /game start system:gurps
    gm> /sheet add name:Ann player:@ann stats:"HP 40, Dodge 6, High Pain Threshold"
    gm> /sheet add name:Thug stats:"HP 30, HT 8, Dodge 8, High Pain Threshold"
    gm> /sheet weapon of:Ann name:Rifle stats:"skill 12, 2d pi, shots 20(3)"
    gm> /sheet weapon of:Thug name:Pistol stats:"skill 12, 1d pi, shots 20(3)"
    gm> /turn start deadline:1h
"""
ANN_SHOOTS = 'ann> /attack description:"Thug\'s torso, 2 yd"'
THUG_SHOOTS = 'gm> /attack description:"Ann\'s torso, 2 yd"'
DODGE = "ann> [Dodge]"


async def test_a_fight_goes_on_through_a_reconnect_a_429_and_restarts_with_nothing_lost_or_applied_twice(running):
    discord, gateway = running, running.gateway
    await discord.play(f"{SCENE}\n{ANN_SHOOTS}\n{THUG_SHOOTS}\n{DODGE}")

    # Round 2: a command is sent while the connection is being resumed, and then the session is lost.
    await gateway.ask_to_reconnect()
    await discord.play(f"{ANN_SHOOTS}\n{THUG_SHOOTS}")
    await gateway.drop(ending_the_session=True)
    await discord.until(lambda: gateway.heard[IDENTIFY] == 2, skipping=1)
    await discord.play(DODGE)

    # Round 3: Ann lets the question run out, and her next turn with it. Her reminder meets a global 429.
    await discord.play(f"{ANN_SHOOTS}\n{THUG_SHOOTS}")
    await discord.skip(40 * 60)
    discord.api.limit_globally(10 * 60 + 22)
    await discord.skip(10 * 60)
    await discord.until(lambda: 429 in discord.api.statuses(POSTS))
    await discord.until(lambda: said(discord.channel, "Reminder"), skipping=1)
    await discord.until(lambda: said(discord.channel, "Time is up"), skipping=300)

    # Round 4: Discord takes neither the reply nor the post, and the bot is killed with the card still owed.
    discord.api.fail("POST /interactions/*", 404, 10062)
    discord.api.fail(POSTS, 503)
    await discord.send(THUG_SHOOTS)
    await discord.until(lambda: 503 in discord.api.statuses(POSTS))
    await discord.bot.stop(signal.SIGKILL)
    await discord.start()
    await discord.play(DODGE)

    # Round 5, with a clean restart while the question is open.
    await discord.play(f"{ANN_SHOOTS}\n{THUG_SHOOTS}")
    assert await discord.bot.stop() == 0
    await discord.start()
    await discord.play(DODGE)
    assert "Only one side still stands" in (await discord.play(ANN_SHOOTS)).text
    await discord.play("gm> /turn end")

    entries = 6 + 3 + 3 + 3 + 2 + 3 + 2
    shown = [message.content for message in discord.channel.public]
    assert len(shown) == len(set(shown))
    numbers = [int(number) for content in shown for number in re.findall(r"#(\d+)$", content)]
    assert (numbers, set(numbers)) == (sorted(numbers), set(range(1, entries + 1)))
    assert discord.stored("SELECT count(*) FROM log") == [(entries,)]
    ann, thug = (json.loads(data)["condition"] for (data,) in discord.stored("SELECT data FROM characters ORDER BY id"))
    assert (ann["injury"], ann["spent"], thug["injury"], thug["spent"]) == (15, {"Rifle": 5}, 30, {"Pistol": 5})
    assert (len(said(discord.channel, "Reminder")), gateway.heard[RESUME]) == (1, 2)
