"""/gm undo."""

from tests.stored_games import game_of

ATTACK = 'dice 3 3 3\nann> /attack description:"M4 at Bob\'s torso, 10 yd"\n'
TAKE_IT = "dice 1 1 1 1\nbob> [No defence]\n"


async def test_undo_goes_further_back_each_time_and_passes_over_rolls(alley):
    _, _, before, *_ = await alley.dump()
    await alley.play("""
        gm> /gm set target:Thug changes:"HP -= 3"
        gm> /sheet remove name:Ann
        gm> /game set setting:range value:table
        bob> /roll expression:3d6
    """)
    assert [(await alley.public("gm> /gm undo")).split("\n")[0][-2:] for _ in range(3)] == ["#9", "#8", "#7"]
    _, _, after, _, log, _ = await alley.dump()
    assert sorted(after) == sorted(before)
    assert len(log) == 13
    assert "range bands" in await alley.private("gm> /game show")


async def test_undoing_an_attack_voids_its_question_and_gives_back_the_ammunition(alley):
    await alley.play(ATTACK + "gm> /gm undo")
    assert "No question" in await alley.refused("bob> /answer choice:dodge")
    assert "31 loaded" in await alley.private("ann> /sheet show")
    assert "undone by #8" in await alley.private("bob> [Details]")


async def test_undoing_an_answer_asks_again_and_the_old_buttons_do_nothing(alley):
    alley.server.env.inject_error("PATCH", "/channels/*/messages/*", status=403, times=None)
    await alley.play(ATTACK)
    first_asking = alley.server.channel.last_message
    [card] = await alley.play(TAKE_IT + "gm> /gm undo")
    assert (card.pings, "Bob HP 40/40" in card.text) == (["bob"], True)
    stale = await alley.server.member("bob").click(first_asking, label="No defence")
    assert "taken back" in stale.response.content
    alley.server.transcript.take()
    assert "Bob HP 34/40" in await alley.public(TAKE_IT)
    await alley.play("gm> /gm undo\ngm> /gm undo")
    assert "Waiting" not in await alley.private("gm> /status")


async def test_undo_to_takes_back_everything_after_an_entry(alley):
    [card] = await alley.play(ATTACK + TAKE_IT + "gm> /gm undo to:6")
    assert (card.text.startswith("The GM undoes #8 and #7"), card.pings) == (True, [])
    assert "nothing after #6" in await alley.refused("gm> /gm undo to:6")


async def test_undo_never_reverts_who_is_gm(stage):
    await stage.play("gm> /game start system:gurps\ngm> /game gm member:@ann")
    assert "nothing left to undo" in await stage.refused("ann> /gm undo")


async def test_a_one_turn_marker_expires_once_across_an_undo(alley):
    await alley.play("gm> /gm mark target:Ann marker:Dazzled turns:1")
    assert "Dazzled wears off for" in await alley.public("ann> /act description:wait")
    assert "Dazzled (1 turn)" in await alley.public("gm> /gm undo")
    assert "Dazzled wears off for" in await alley.public("ann> /act description:wait")
    assert "Dazzled" not in await alley.public("ann> /act description:wait")


async def test_undo_passes_over_a_players_orders_and_says_what_it_undid(alley):
    await alley.play(
        'gm> /gm set target:"Ann, Thug" changes:"HP -= 9"\nann> /orders description:"at deadline: punch Thug"'
    )
    card = await alley.public("gm> /gm undo")
    assert card.splitlines()[:2] == ["The GM undoes #7", "#7 · The GM makes a change · Ann and Thug: lost 9 HP"]
    assert ("Ann HP 11/11" in card, "punch Thug" in await alley.private("ann> /orders description:show")) == (
        True,
        True,
    )


async def test_an_order_that_ran_at_once_can_be_undone_and_is_not_run_again(alley):
    await alley.play('gm> /turn start\nann> /orders description:"next: go prone"\ngm> /gm undo\nwait 5m')
    game = await game_of(alley)
    assert (game.characters[0].markers, game.fight.up) == ((), (1, 2))


async def deadlines(stage):
    return {tuple(row) for row in await stage.server.database.read("SELECT kind, subject, deadline FROM timers")}


async def test_undo_restarts_only_the_deadlines_of_the_turns_that_it_gives_back(alley):
    await alley.play("gm> /turn start")
    bobs = {each for each in await deadlines(alley) if each[1] == 2}
    [card] = await alley.play("wait 5h\nann> /act description:wait\ngm> /gm undo")
    assert (card.pings, bobs < await deadlines(alley), len({each[2] for each in await deadlines(alley)})) == (
        ["ann"],
        True,
        2,
    )


async def test_undoing_a_hand_over_brings_back_the_first_players_orders(alley):
    await alley.play(
        'gm> /sheet edit name:Ann player:@cat\ncat> /orders description:"at deadline: punch Bob"\ngm> /gm undo'
    )
    assert (await game_of(alley)).characters[0].orders.at_deadline is None
