"""Turn order, deadlines and absence."""

import pytest

from tests.bot.turns import HIT_BOB, MISS, PLAYERS_PASS, pings, told


async def test_a_side_acts_in_any_order_and_the_next_is_pinged_once(alley):
    assert pings(await alley.play("gm> /turn start")) == ["ann", "bob"]
    assert pings(await alley.play(MISS + 'bob> /attack description:"Thug, 9 yd"')) == []
    assert "no turn left" in await alley.refused("bob> /act description:wait")
    shown = await alley.play("ann> /act description:kneel")
    assert (pings(shown), "Round 1 · Thug is up, until 2026-01-02" in told(shown)) == (["gm"], True)
    assert "Round 2 · Ann and Bob are up" in await alley.public("gm> /turn done")


async def test_initiative_goes_by_speed_and_passes_over_the_dead(alley):
    await alley.play("""
        gm> /sheet edit name:Ann stats:"Speed 9"
        gm> /sheet edit name:Thug stats:"Speed 10"
        gm> /sheet add name:Dog stats:"Speed 4"
    """)
    assert "Thug, Ann, Bob then Dog" in await alley.public("gm> /turn start order:initiative")
    card = await alley.public("""
        gm> /turn done
        gm> /sheet weapon of:Ann name:M4 stats:"1dx99 pi"
        dice 3 3 3  6
        ann> /attack description:"Thug's torso, 9 yd, no defence"
    """)
    assert ("Dead" in card, "Bob is up" in card) == (True, True)
    assert "Round 2 · Ann is up" in await alley.public("bob> /turn done\ngm> /turn done")


async def test_in_free_order_everyone_acts_once_a_round(alley):
    assert pings(await alley.play("gm> /turn start order:free deadline:2d")) == ["ann", "bob", "gm"]
    assert "Round 2" in await alley.public("gm> /turn done\n" + PLAYERS_PASS)


async def test_characters_join_and_leave_mid_fight(alley):
    await alley.play("gm> /turn start")
    assert pings(await alley.play('gm> /sheet add name:Cy player:@cy stats:"ST 9"')) == ["cy"]
    await alley.play('gm> /sheet add name:Rat stats:"ST 2"\n' + PLAYERS_PASS)
    assert "Thug and Rat are up" in await alley.public("gm> /sheet remove name:Cy")


async def test_status_says_whose_turn_it_is_and_what_i_can_do(alley):
    await alley.play("gm> /turn start\nann> /turn done")
    assert (
        "Waiting for @bob to act as Bob, until 2026-01-02 00:00 UTC\nThen: GM\nBob can act now"
        in await alley.private("bob> /status")
    )
    assert "None of yours is up" in await alley.private("ann> /status")


async def test_the_stunned_are_skipped_after_their_roll_to_recover(alley):
    await alley.play("gm> /gm mark target:Thug marker:stunned\ngm> /turn start\nann> /turn done")
    card = await alley.public("dice 3 3 3\nbob> /turn done")
    assert ("no longer Stunned" in card, "Round 2 · Ann and Bob are up" in card) == (True, True)


async def test_a_turn_starts_only_once_its_question_is_answered(alley):
    await alley.play('gm> /turn start\nann> /turn done\nbob> /act description:"all-out defense"')
    assert "Ann and Bob are up" in await alley.public(HIT_BOB)
    assert "dodges on 11" in await alley.public("dice 3 3 3\nbob> [Dodge]")
    assert "All-Out Defense" not in await alley.private("bob> /status")


async def test_a_one_round_marker_expires_once_across_next_undo_next(alley):
    await alley.play("gm> /turn start\ngm> /gm mark target:Ann marker:Dazzled turns:1")
    assert "Dazzled wears off for" in await alley.public("gm> /turn next")
    assert "Dazzled (1 turn)" in await alley.public("gm> /gm undo")
    assert "Dazzled wears off for" in await alley.public("gm> /turn next")
    assert "Dazzled" not in await alley.public("gm> /turn next")


async def test_in_a_fight_a_player_has_only_the_aim_that_was_taken(alley):
    await alley.play('gm> /turn start\nann> /act description:"aim at Thug for 3 s"\ngm> /turn next\ngm> /turn next')
    assert "has 1 s aim" in await alley.refused('ann> /attack description:"Thug, 9 yd, aimed 2 s"')
    assert "aimed 1 s +4" in await alley.public('ann> /attack description:"Thug, 9 yd"')


async def test_a_question_takes_its_default_at_its_deadline_but_only_in_a_fight(alley):
    assert await alley.play(HIT_BOB + "wait 9d") == []
    await alley.play("gm> /turn start deadline:2h\nann> /turn done")
    assert "Bob dodges Thug’s attack · by default" in await alley.public("dice 3 3 3\nwait 125m")


async def test_two_missed_deadlines_mark_a_player_away_until_they_act(alley):
    await alley.play("gm> /turn start")
    for _ in range(2):
        shown = await alley.play("ann> /turn done\nwait 25h")
        called = await alley.play("gm> /turn done")
    assert ("@bob · has missed two deadlines" in told(shown), pings(called)) == (True, ["ann"])
    assert pings(await alley.play(HIT_BOB)) == []
    assert "Bob is away\nBob defends all-out" in await alley.public("ann> /turn done")
    await alley.play("gm> /turn done\nbob> /turn done\nann> /turn done")
    assert pings(await alley.play("gm> /turn done")) == ["ann", "bob"]


async def test_away_ends_by_itself(alley):
    assert "Until · 2026-01-05 00:00 UTC" in await alley.public("bob> /away until:monday")
    assert "Bob will be waited for again" in await alley.public("wait 5d")


async def test_a_fight_that_everyone_has_left_pauses_itself(alley):
    assert "The fight is paused" in await alley.public("gm> /turn start\nwait 49h")
    assert await alley.play("wait 30d") == []
    status = await alley.private("ann> /status")
    assert "Round 2 · sides order · paused\nIt goes on when Ann or Bob acts, or the GM uses /turn next." in status
    await alley.play("ann> /turn done")
    assert "Reminder" in await alley.public("wait 19h")


async def test_after_an_outage_whoever_was_awaited_gets_a_fresh_period(alley):
    await alley.play("gm> /turn start")
    alley.server.env.backend.advance_clock(3 * 86_400)
    await alley.server.restart()
    assert await alley.play("wait 17h") == []
    assert "Reminder" in await alley.public("wait 2h")


async def test_a_deadline_starts_when_its_card_is_delivered(alley):
    server = alley.server
    for route in ("/interactions/*/*/callback", "/channels/*/messages"):
        server.env.inject_error("POST", route, status=403, times=None)
    await server.member("gm").slash(server.channel, "turn start")
    assert await alley.play("wait 3d") == []
    server.env.backend.faults.clear()
    assert "A fight begins" in await alley.public("ann> /status\nwait 1m")
    assert await alley.play("wait 17h") == []


async def test_ending_clears_what_lasts_only_for_a_fight(alley):
    await alley.play("gm> /turn start\ngm> /gm mark target:all marker:Suppressed\ngm> /gm mark target:Ann marker:prone")
    assert "Ann HP 11/11 · Prone\nBob HP 40/40\nThug HP 12/12" in await alley.public("gm> /turn end")
    assert await alley.play("wait 3d") == []


@pytest.mark.parametrize("command", ["start", "next", "end"])
async def test_only_the_gm_runs_the_fight(alley, command):
    assert "Only this game’s GM" in await alley.refused(f"ann> /turn {command}")


async def test_flying_lead_has_turns_and_deadlines_too(stage):
    card = await stage.public("""
        gm> /game start system:flying-lead
        gm> /sheet add name:Ann player:@ann stats:"Q4 C2"
        gm> /sheet add name:Rebel stats:"Q3 C2"
        gm> /gm mark target:Rebel marker:shaken
        gm> /turn start order:initiative
        dice 3 3 1
        wait 25h
    """)
    assert ("Rebel recovers" in card, "Ann is up" in card) == (True, True)


async def test_a_late_question_and_a_newcomer_get_all_the_time_that_they_were_promised(alley):
    await alley.play(
        f'gm> /turn start\nann> /turn done\nwait 23h\n{HIT_BOB}gm> /sheet add name:Cy player:@cy stats:"ST 9"'
    )
    assert "Time is up" not in told(await alley.play("wait 23h"))
    assert "Time is up for Bob and Cy" in await alley.public("wait 2h")


async def test_a_pause_pings_the_gm_and_resuming_pings_whoever_is_up(alley):
    assert pings(await alley.play("gm> /turn start\nwait 47h\nwait 2h")) == ["gm"]
    assert pings(await alley.play("gm> /turn next")) == ["ann", "bob"]


async def test_a_character_handed_over_in_its_turn_calls_its_new_player(alley):
    assert pings(await alley.play("gm> /turn start\ngm> /sheet edit name:Ann player:@zed")) == ["zed"]


async def test_a_group_acts_together_in_initiative_order_and_pings_its_target_once(alley):
    await alley.play("""
        gm> /sheet add name:Orc count:3 stats:"Speed 9"
        gm> /sheet weapon of:orcs name:Gun stats:"skill 12, 1d pi"
        gm> /turn start order:initiative
    """)
    shown = await alley.play(f'dice {"3 " * 9}\ngm> /attack as:orcs description:"Ann, 2 yd"')
    assert (told(shown).count("How does Ann defend"), "Ann is up" in told(shown), pings(shown)) == (3, True, ["ann"])


async def test_a_slower_newcomer_acts_in_this_round(alley):
    await alley.play('gm> /turn start order:initiative\ngm> /sheet add name:Slug stats:"Speed 1"')
    assert "Then: Bob, Thug then Slug" in await alley.private("ann> /status")


async def test_coming_out_of_hiding_is_that_rounds_turn(alley):
    await alley.play(f"gm> /gm mark target:Thug marker:hidden\ngm> /turn start order:free\n{MISS}")
    await alley.play('gm> /attack description:"Ann, 9 yd"')
    assert "no turn left" in await alley.refused('gm> /attack description:"Ann, 9 yd"')


async def test_a_player_who_said_so_is_not_blamed_for_being_away(alley):
    shown = await alley.play("gm> /turn start\nbob> /away until:2w\nwait 25h\ngm> /turn done\nwait 25h")
    assert ("@ann · has missed" in told(shown), "@bob · has missed" in told(shown)) == (True, False)


async def test_the_gm_is_told_when_one_side_is_left(alley):
    shown = await alley.play("gm> /turn start\ngm> /gm mark target:Thug marker:dead")
    assert ("Only one side still stands: Players" in told(shown), pings(shown)) == (True, ["gm"])


async def test_nobody_runs_out_of_time_behind_a_reminder_that_could_not_be_sent(alley):
    await alley.play("gm> /turn start")
    alley.server.env.inject_error("POST", "/channels/*/messages", status=403, times=None)
    await alley.play("wait 3d")
    alley.server.env.backend.faults.clear()
    assert "Time is up" not in told(await alley.play("ann> /status\nwait 1m") + await alley.play("wait 23h"))


async def test_undo_passes_over_the_end_of_an_absence(alley):
    assert "undoes #7" in await alley.public("bob> /away until:1d\nwait 25h\ngm> /gm undo")


async def test_a_line_that_names_its_subject_has_no_bare_name_over_it(alley):
    card = await alley.public("gm> /turn start\ngm> /gm mark target:Ann marker:Wet turns:1\nann> /turn done")
    assert card.splitlines()[:2] == ["The turn ends for Ann", "Wet wears off for Ann"]


async def test_a_character_with_no_player_is_never_away(alley):
    assert "Only a player’s character" in await alley.refused("gm> /away until:3d")
    await alley.play("ann> /away until:3d\nann> /forget-me\ngm> /turn start")
    assert "away" not in await alley.private("gm> /status")


async def test_a_length_that_the_gm_gives_to_stunned_holds(alley):
    await alley.play("gm> /gm mark target:Ann marker:Stunned turns:2")
    assert "Stunned (1 turn)" in await alley.public("dice 1 1 1\nann> /act description:wait")
    assert "Stunned wears off for Ann" in await alley.public("ann> /act description:wait")
