"""A forecast that ends early. The simulated server takes no press while a command runs, so these are over the wire."""

import re

import pytest

from tests.wire.scenes import DUEL


@pytest.fixture
async def forecast(running):
    """The message of one that has played some of its fights, and is far from done."""
    await running.play(f'{DUEL}\ngm> /sheet edit name:Ann stats:"HP 300"\ngm> /sheet edit name:Thug stats:"HP 300"')
    [message] = (await running.play("gm> /gm forecast fights:5000 range:5")).messages
    await running.until(lambda: re.search(r"Forecasting\*\* [1-9]", message.content), skipping=0.1)
    return message


async def test_stop_ends_a_forecast_with_the_fights_that_it_has(running, forecast):
    await running.send("gm> [Stop]")
    await running.until(lambda: "Stopped after" in forecast.content)
    assert (forecast.to, forecast.buttons, list(forecast.files)) == ("gm", {}, ["forecast.png"])


async def test_a_forecast_stops_by_itself_after_ten_minutes(running, forecast):
    await running.skip(9.5 * 60 - running.world.skipped)
    earlier = forecast.content
    await running.until(lambda: forecast.content != earlier, skipping=0.1)
    assert "Stop" in forecast.buttons
    await running.skip(60)
    await running.until(lambda: "Stopped after" in forecast.content)
    assert not forecast.buttons
