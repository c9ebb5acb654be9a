import re

import pytest

from bot.forecasting import forecaster
from bot.forecasting.worker import Start
from rules.core.base.refusal import Refusal
from rules.core.commands.forecast import set_up
from storage.patches import as_json
from tests.armies import four_against_six
from tests.conftest import staged
from tests.stored_games import game_of

BRAWL = """
    gm> /game start system:gurps
    gm> /sheet add name:Ann player:@ann stats:"ST 13, DX 12, HP 60, DR 3"
    gm> /sheet add name:Orc count:2 stats:"ST 9"
    gm> /sheet weapon of:all name:Sword stats:"skill 14, sw+1 cut, reach 1"
"""


@pytest.fixture
async def brawl(tmp_path):
    async with staged(tmp_path, BRAWL) as stage:
        yield stage


async def test_a_whole_fight_needs_no_command_of_the_gms_after_it_starts(brawl):
    await brawl.play('gm> /orders description:"auto, flee if hurt" as:orcs\nann> /orders description:dodge')
    told = await brawl.public("gm> /turn start")
    for _ in range(30):
        if standing := [
            each.name for each in (await game_of(brawl)).characters[1:] if not each.has("Fled", "Unconscious", "Dead")
        ]:
            told += await brawl.public(f'ann> /attack description:"sword at {standing[0]}"')
    assert "Auto · too badly hurt to stay" in told
    assert "Only one side still stands: Players" in told


async def test_play_my_side_takes_one_turn_for_the_gm_alone(brawl):
    await brawl.play("ann> /orders description:dodge\ngm> /turn start\nann> /turn done")
    assert "Only this game’s GM" in await brawl.refused("ann> [Play my side]")
    assert (await brawl.public("gm> [Play my side]")).count("Auto · ") == 2
    assert ((await game_of(brawl)).fight.round, (await game_of(brawl)).fight.up) == (2, (1,))
    assert "That turn is over" in await brawl.refused("gm> [Play my side]")
    await brawl.play("ann> /turn done")
    assert (await game_of(brawl)).fight.up == (2, 3)


async def test_after_an_undo_auto_waits_until_it_is_told_to_go_on(brawl):
    await brawl.play('gm> /sheet edit name:orcs stats:"HP 500"\ngm> /sheet remove name:Ann')
    await brawl.play('gm> /sheet edit name:"Orc 2" side:Rebels')
    await brawl.play("gm> /orders description:auto as:orcs\ngm> /turn start\nwait 2m")
    assert "Auto waits for Orc 1" in await brawl.public("gm> /gm undo")
    undone = await game_of(brawl)
    assert await brawl.play("wait 10m") == []
    await brawl.play('gm> /orders description:auto as:"Orc 1"')
    assert (await game_of(brawl)).fight.round == undone.fight.round + 1


async def test_a_fight_with_no_players_goes_at_a_round_a_minute(brawl):
    await brawl.play('gm> /sheet remove name:Ann\ngm> /sheet edit name:orcs stats:"HP 90"')
    await brawl.play('gm> /sheet edit name:"Orc 2" side:Rebels\ngm> /orders description:auto as:orcs\ngm> /turn start')
    assert (await game_of(brawl)).fight.round == 2
    await brawl.play("wait 3m")
    assert (await game_of(brawl)).fight.round == 5


async def test_a_game_whose_players_are_quiet_pauses_although_they_are_on_auto(brawl):
    await brawl.play('gm> /sheet edit name:orcs stats:"HP 500"\ngm> /orders description:auto as:all')
    assert "Nobody acted for a whole round" in await brawl.public("gm> /turn start")
    assert await brawl.play("wait 3d") == []


async def test_a_fight_that_nobody_can_win_pauses_with_a_word_to_the_gm(brawl):
    await brawl.play('gm> /sheet remove name:Ann\ngm> /sheet edit name:orcs stats:"DR 900"')
    await brawl.play('gm> /sheet edit name:"Orc 2" side:Rebels\ngm> /orders description:auto as:orcs\ngm> /turn start')
    last = (await brawl.play("wait 1h"))[-1]
    assert "nobody can win" in last.text
    assert last.pings == ["gm"]


async def test_at_a_deadline_auto_takes_the_turn(brawl):
    await brawl.play('ann> /orders description:"at deadline: auto"\ngm> /turn start')
    assert (await game_of(brawl)).fight.up == (1,)
    assert "Auto · " in await brawl.public("wait 25h")


async def test_auto_never_guesses_a_range(alley):
    await alley.play("gm> /orders description:auto as:Thug\ngm> /turn start\nann> /turn done")
    [card] = await alley.play("bob> /turn done")
    assert "Auto waits until it knows a range" in card.text
    assert card.pings == ["gm"]
    shown = await alley.play('gm> /orders description:"5 yd" as:Thug')
    assert any("Auto · " in each.text for each in shown)


async def test_a_forecast_is_private_changes_nothing_and_leads_with_who_wins(brawl):
    before = await brawl.dump()
    [shown] = await brawl.play("gm> /gm forecast fights:10")
    assert re.match(r"Won by Players \d+% ±\d+", shown.text)
    assert re.search(r"Ann falls \d+% ±\d+ · dies", shown.text)
    assert "10 fights" in shown.text
    assert "People play differently" in shown.text
    assert (shown.to, len(shown.files), shown.buttons) == ("gm", 1, [])
    assert await brawl.dump() == before


async def test_a_forecast_says_what_it_needs(alley):
    assert "Only this game’s GM" in await alley.refused("ann> /gm forecast")
    assert "range:20" in await alley.refused("gm> /gm forecast")
    assert "two sides" in await alley.private("gm> /sheet remove name:Thug\ngm> /gm forecast range:5")


async def test_a_server_has_one_forecast_at_a_time_and_a_stopped_one_keeps_what_it_has():
    start, pool = Start("gurps-book", as_json(set_up(four_against_six().play(None), 10))), forecaster.Forecaster()
    run = forecaster.Run(id=1, wanted=5000)
    async with pool.running(7, run, start, seed=0):
        with pytest.raises(Refusal, match="running already"):
            await pool.running(7, forecaster.Run(id=2, wanted=1), start, seed=0).__aenter__()
        while not run.endings:
            assert not await run.is_over_within(0.05)
        assert not pool.stop(7, run_id=2)
        assert pool.stop(7, run_id=1)
        assert await run.is_over_within(5)
    assert 0 < len(run.endings) < 5000
    assert not pool.stop(7, run_id=1)


async def test_a_crowd_on_auto_with_no_range_is_told_so_and_jams_nothing(alley):
    await alley.play("""
        gm> /sheet add name:Guard count:480 stats:"ST 10"
        gm> /sheet weapon of:guards name:Pistol stats:"skill 12, 1d pi"
        gm> /orders description:auto as:guards
        gm> /turn start
    """)
    assert "Auto waits until it knows a range" in await alley.public("gm> /turn next")


async def test_auto_waits_for_the_answer_of_a_figure_on_overwatch(stage):
    await stage.play("""
        gm> /game start system:flying-lead
        gm> /sheet add name:Ann player:@ann stats:"Q3 C2"
        gm> /sheet add name:Rebel stats:"Q2 C3"
        gm> /sheet weapon of:all name:Rifle stats:"+2, range long"
        gm> /map new size:20x7
        gm> /map terrain kind:wall squares:G1-G7
        gm> /map terrain kind:"shut door" squares:G4
        gm> /map place name:"Ann, Rebel" square:"B4, H4"
        gm> /orders as:Rebel description:auto
        ann> /orders description:ask
        gm> /turn start
        dice 6 6 6  6 6 6
    """)
    assert "Rebel opens the door" in await stage.public('ann> /act description:"activate 3, overwatch"')
    assert (await game_of(stage)).characters[1].condition.actions == 2
    assert "Auto · " in await stage.public("ann> /answer choice:hold")


async def test_undoing_what_a_players_order_for_auto_set_off_sends_the_gm_no_private_note(brawl):
    await brawl.play("gm> /turn start\nann> /orders description:auto")
    assert [each.to for each in await brawl.play("gm> /gm undo")] == [None]


async def test_the_gm_is_called_for_those_who_lose_their_range_when_a_friend_moves(alley):
    await alley.play("""
        gm> /sheet add name:Gob stats:"HP 10"
        gm> /sheet weapon of:Gob name:Sling stats:"skill 12, 1d cr, range 50"
        gm> /map new size:20x3
        gm> /map place name:"Ann, Bob, Thug" square:"A1, A3, T1"
        dice 6 6 4
        ann> /attack description:"Thug, 19 yd"
        gm> /map terrain kind:wall squares:S1-S2
        gm> /turn start
        ann> /turn done
        bob> /turn done
    """)
    card = (await alley.play("gm> [Play my side]"))[-1]
    assert "Thug moves" in card.text
    assert ("Auto waits until it knows a range" in card.text, card.pings) == (True, ["gm"])


async def test_foes_whose_numbers_are_hidden_take_nothing_off_the_card_that_they_follow(alley):
    await alley.play("""
        gm> /game set setting:npc-numbers value:hidden
        gm> /orders as:Thug description:auto
        gm> /turn start
        bob> /turn done
        dice 6 6 4  6 6 4
    """)
    card = (await alley.play('ann> /attack description:"Thug, 9 yd"'))[0].text
    assert all(each in card for each in ("M4, 1 round, 9 yd", "M4 30/31", "Thug misses"))
    assert "Pistol" not in card
