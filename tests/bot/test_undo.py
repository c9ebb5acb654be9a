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
