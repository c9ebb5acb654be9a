"""A deed that is midway, on the real bot: across a restart, an undo, an export and a secret."""

import pytest

import rules.gurps
from rules.systems import system_of
from tests.staged_verbs import STAGED

MIDWAY = """
    gm> /game start system:gurps-book
    gm> /sheet add name:Ann player:@ann stats:"HP 40"
    gm> /sheet add name:Orc stats:"HP 40"
    gm> /sheet weapon of:all name:Club stats:"skill 12, 1d cr, reach 1"
    gm> /turn start
    ann> /turn done
    {}
    dice 3 3 3
    gm> /act as:Orc description:"flurry Ann"
"""
DODGES_AND_IS_MISSED = "dice 2 2 2  5 5 6\nann> [Dodge]"


@pytest.fixture(autouse=True)
def staged_verbs(monkeypatch):
    monkeypatch.setattr(rules.gurps, "SYSTEM", STAGED)
    system_of.cache_clear()
    yield
    system_of.cache_clear()


async def test_it_goes_on_after_a_restart_and_again_after_an_undo(stage):
    await stage.play(MIDWAY.format(""))
    status = await stage.private("gm> /status")
    assert ("to answer for Ann" in status, "to act as Orc" in status) == (True, False)
    for interruption in ("restart", "gm> /gm undo"):
        card = await stage.public(f"{interruption}\n{DODGES_AND_IS_MISSED}")
        assert all(part in card for part in ("Ann dodges", "Orc misses Ann", "Round 2 · Ann is up"))


async def test_it_goes_on_in_an_imported_game(stage):
    [export] = await stage.play(MIDWAY.format("") + "gm> /game export")
    await stage.play(f'channel elsewhere\ngm> /game import file:"{export.files[0]}"')
    assert "Orc misses Ann" in await stage.public(DODGES_AND_IS_MISSED.replace("ann>", "gm>"))


async def test_a_stage_that_the_system_does_not_have_is_a_damaged_export(stage, monkeypatch):
    [export] = await stage.play(MIDWAY.format("") + "gm> /game export")
    monkeypatch.undo()
    system_of.cache_clear()
    assert "damaged" in await stage.refused(f'channel elsewhere\ngm> /game import file:"{export.files[0]}"')


async def test_a_secret_deeds_next_stage_is_not_on_the_card_of_whoever_answers(stage):
    await stage.play(MIDWAY.format("gm> /gm mark target:Orc marker:Hidden"))
    shown = [*await stage.play(DODGES_AND_IS_MISSED), *await stage.play("wait 2m")]
    shown += await stage.play("ann> /log")
    assert not [message.text for message in shown if "misses" in message.text]
    assert "Orc misses Ann" not in await stage.public("ann> /summary now")
    assert "Orc misses Ann" in await stage.private("gm> /log")
