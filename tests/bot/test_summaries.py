"""Summaries and the log."""

from storage import timers
from storage.database import Statement
from tests.stored_games import contents

WOUND = 'dice 3 3 3  1 1 1 2\nann> /attack description:"Thug\'s torso, 9 yd, no defence"\n'


async def test_scheduling_shows_the_next_three_times(alley):
    reply = await alley.public('gm> /summary schedule when:"mon,thu 9am" timezone:"new york"')
    assert "Next · 2026-01-01 14:00 UTC\nThen · 2026-01-05 14:00 UTC\nThen · 2026-01-08 14:00 UTC" in reply
    assert await alley.offers("gm", "summary schedule", "timezone", "new y") == ["America/New_York"]


async def test_an_offset_is_printed_as_it_was_typed(alley):
    for zone in ("UTC+5", "UTC+5:30"):
        reply = await alley.public(f'gm> /summary schedule when:"every 2 days at 18:00" timezone:{zone}')
        [shown] = await alley.play("restart\ngm> /game show")
        assert f"every 2 days at 18:00, {zone}" in reply
        assert f"every 2 days at 18:00, {zone}" in shown.text
        assert "Etc/" not in reply
    assert "Until · 2026-01-04 18:30 UTC" in await alley.public("bob> /away until:monday")


async def test_the_card_says_how_a_zone_at_the_end_was_read(alley):
    for typed in ('gm> /summary schedule when:"daily 6pm EST"', 'bob> /away until:"6pm tomorrow EST"'):
        reply = await alley.public(typed)
        assert "2026-01-01 23:00 UTC" in reply
        assert "“EST” is read as America/New_York, and follows its summer time." in reply
    assert "Pacific/Honolulu" in await alley.refused('gm> /summary schedule when:"daily 6pm" timezone:USA')


async def test_a_summary_tells_the_story_pings_only_the_awaited_and_survives_a_restart(alley):
    await alley.play(f'gm> /summary schedule when:"daily 12:00"\ngm> /turn start deadline:5d\n{WOUND}')
    await alley.play('gm> /gm set target:Bob changes:"HP = 1"\ngm> /gm undo\nrestart')
    [summary] = await alley.play("wait 13h")
    assert summary.pings == ["bob"]
    lines = summary.text.splitlines()
    assert lines[:3] == ["The story so far · round 1", "Hurt", "Thug: lost 3 HP; now Shock 3"]
    assert lines[3:7] == [
        "Changed",
        "Ann, Bob and Thug: joined the game",
        "Taken back by the GM",
        "#10 (Bob: lost 39 HP)",
    ]
    assert lines[7].startswith("Waiting for @bob to act as Bob, until 2026-01-06")
    assert lines[8:10] == ["A fight begins. #8", "Round 1 Ann hits Thug. #9 The GM undoes #10. #11"]
    assert lines[-1] == "Thug HP 9/12 · Shock 3"
    assert f"/{alley.server.channel.id}/" in summary.markdown
    assert "Nothing has happened since" in await alley.public("wait 1d")


async def test_it_is_skipped_with_nothing_new_and_nobody_awaited_and_can_be_turned_off(alley):
    assert "joined the game" in await alley.public('gm> /summary schedule when:"every 6h"\nwait 7h')
    assert await alley.play("wait 1d") == []
    assert "Nothing has happened" in await alley.refused("ann> /summary now")
    assert "Ann hits Thug" in await alley.public(WOUND + "ann> /summary now")
    assert await alley.play(WOUND + "gm> /summary off\nwait 1d") == []


async def test_missed_summaries_become_one(alley):
    await alley.play('gm> /summary schedule when:"every 1h"\ngm> /turn start deadline:30d')
    alley.server.env.backend.advance_clock(86_400)
    await alley.server.restart()
    assert len(await alley.play("wait 5m")) == 1


async def test_a_long_story_keeps_what_left_a_mark(alley):
    await alley.play(WOUND + "bob> /act description:wait\n" * 20)
    summary = await alley.public("gm> /summary now")
    assert ("Ann hits Thug" in summary, summary.count("Bob waits"), "9 lesser events" in summary) == (True, 11, True)


async def test_one_games_failing_timer_never_stops_anothers(alley):
    await alley.play("""
        gm> /turn start deadline:1h
        channel other
        gm> /game start system:flying-lead
        gm> /sheet add name:Rebel stats:"Q4 C2"
        gm> /turn start deadline:1h
        restart
    """)
    await alley.server.database.commit([Statement("UPDATE games SET fight = '7' WHERE preset = 'gurps'", [()])])
    await alley.server.pass_time(50 * 60)
    assert sum("to act as Rebel" in message.text for message in alley.server.transcript.take()) == 1
    assert alley.server.errors.buffer


async def test_a_tick_finds_what_is_due_by_an_index(alley):
    plan = [row["detail"] for row in await alley.server.database.read(f"EXPLAIN QUERY PLAN {timers.DUE}", (0,))]
    assert any("timers_due" in step for step in plan)
    assert not any(step.startswith("SCAN") for step in plan)


async def test_the_log_is_paged_and_shows_rolls_that_were_undone(alley):
    await alley.play(WOUND + "gm> /gm undo\n" + "bob> /act description:wait\n" * 8)
    [page] = await alley.play("ann> /log")
    assert (len(page.text.splitlines()), page.buttons) == (10, ["Older"])
    assert page.text.endswith("@ann · Ann hits Thug · Thug: lost 3 HP; now Shock 3 · 🎲 9 · undone by #8")
    [older] = await alley.play("ann> [Older]")
    assert (older.text.startswith("#6"), older.buttons) == (True, [])
    assert "Bob waits" not in await alley.private("ann> /log character:thug")


async def test_the_log_as_a_file_has_every_die(alley):
    [message] = await alley.play(WOUND + "ann> /log file:true")
    assert "Damage 4d+2 pi · 🎲 1 1 1 2 → 7" in contents(*message.files).decode()


async def test_summary_now_uses_nothing_up_and_pings_only_if_the_gm_asks(alley):
    await alley.play(f"gm> /turn start\n{WOUND}")
    [first], [second], [the_gms] = [await alley.play(f"{who}> /summary now") for who in ("bob", "ann", "gm")]
    assert ("Ann hits Thug" in first.text, first.text == second.text == the_gms.text) == (True, True)
    assert (first.pings, the_gms.pings) == ([], ["bob"])


async def test_summary_now_covers_the_last_full_round_though_a_scheduled_one_has_told_it(alley):
    whole_round = "bob> /act description:wait\ngm> /turn next\n"
    await alley.play(
        f'gm> /summary schedule when:"every 1h"\ngm> /turn start\nann> /act description:kneel\n{whole_round}'
    )
    await alley.play(f"{WOUND}{whole_round}wait 1h")
    summary = await alley.public("ann> /summary now")
    assert ("· round 3" in summary, "Round 2 Ann hits Thug" in summary, "is now kneeling" in summary) == (
        True,
        True,
        False,
    )


async def test_an_imported_games_log_is_signed_by_nobody_and_its_players_are_told_who_waits(alley):
    [export] = await alley.play(WOUND + "gm> /game export")
    await alley.play(f'channel elsewhere\ngm> /game import file:"{export.files[0]}"')
    assert "someone who has left" not in await alley.private("ann> /log")
    [message] = await alley.play("gm> /log file:true")
    assert "<@" not in contents(*message.files).decode()
    assert "Ann and Bob are waiting to be handed over" in await alley.private('ann> /attack description:"Thug, 9 yd"')
    assert "away" not in await alley.private("gm> /turn start deadline:1h\nwait 5h\ngm> /status")


async def test_undoing_what_an_earlier_summary_told_is_told_by_what_it_changes(alley):
    await alley.play(f'gm> /summary schedule when:"every 1h"\n{WOUND}wait 1h')
    assert "Taken back by the GM\nThug: regained 3 HP; no longer Shock 3" in await alley.public("gm> /gm undo\nwait 1h")


async def test_a_hit_is_told_in_the_round_of_its_attack_though_the_defence_came_in_the_next(alley):
    await alley.play('gm> /turn start\ngm> /turn next\ndice 3 3 3\ngm> /attack description:"Bob\'s torso, 2 yd"')
    summary = await alley.public("bob> [No defence]\nann> /summary now")
    assert ("· round 2" in summary, "Round 1 Thug hits Bob" in summary) == (True, True)


async def test_someone_with_two_questions_is_waited_for_once_until_the_earlier_deadline(alley):
    attack = 'dice 3 3 3\ngm> /attack description:"Bob, 2 yd, force"'
    await alley.play(f"gm> /turn start\n{attack}\nwait 2h\n{attack}")
    [line] = [each for each in (await alley.private("ann> /status")).splitlines() if "to answer for Bob" in each]
    assert "00:00 UTC" in line
