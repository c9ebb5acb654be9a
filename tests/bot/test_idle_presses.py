"""A press that does nothing says why."""


async def test_a_shared_button_tells_someone_who_was_not_asked_that_it_is_for_others(alley):
    await alley.play('gm> /gm do description:"ask Ann, Bob Per"')
    assert "for others" in await alley.refused("cy> [Roll]")


async def test_a_stale_panel_says_that_nothing_was_rolled_before_it_shows_a_waiting_question(alley):
    await alley.play('gm> /gm do description:"ask Bob Per"\ngm> /turn start\nbob> [Take your turn]\nbob> /turn done')
    shown = await alley.refused("bob> [End turn]")
    assert "nothing was rolled" in shown
    assert "Roll for Bob" in shown
