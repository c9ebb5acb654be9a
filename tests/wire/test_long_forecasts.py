"""A forecast that ends early. The simulated server takes no press while a command runs, so these are over the wire."""

import re

from tests.wire.scenes import DUEL, SHARES_A_BOT

pytestmark = SHARES_A_BOT


async def forecast_under_way(discord):
    """Its command, once it has played some of its fights and is far from done."""
    await discord.play(DUEL)
    command = await discord.play("gm> /gm forecast fights:5000 range:5")
    await discord.until(lambda: re.search(r"Forecasting\*\* [1-9]", command.text), skipping=0.3)
    return command


async def test_stop_ends_a_forecast_with_the_fights_that_it_has(shared):
    [forecast] = (await forecast_under_way(shared)).messages
    await shared.send("gm> [Stop]")
    await shared.until(lambda: "Stopped after" in forecast.content)
    assert (forecast.to, forecast.buttons, list(forecast.files)) == ("gm", {}, ["forecast.png"])


async def test_a_forecast_stops_by_itself_after_ten_minutes(shared):
    command = await forecast_under_way(shared)
    [forecast] = command.messages
    await shared.skip(command.sent_at + 9 * 60 - shared.world.skipped)
    shared.api.requests.clear()
    await shared.until(lambda: len(shared.api.statuses("PATCH /webhooks/*")) >= 2, skipping=1)
    assert "Stop" in forecast.buttons
    await shared.skip(90)
    await shared.until(lambda: "Stopped after" in forecast.content)
    assert not forecast.buttons
