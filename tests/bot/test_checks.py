"""Checks through the bot: who sees what, what waits, and what can be undone."""

ASK = 'gm> /gm do description:"ask everyone Per-2, on a success “Boots on the stair.”, on a success by 3 “Two pairs.”"'


def texts(shown, member):
    """What this member sees."""
    return "\n".join(each.text for each in shown if each.to in (None, member))


async def test_what_a_roll_earns_goes_to_its_player_alone(alley):
    asking = await alley.play(ASK)
    assert ("Boots" in texts(asking, "gm"), "Boots" in texts(asking, "ann")) == (True, False)
    rolled = await alley.play("dice 2 2 2\nann> [Roll]")
    assert ("Boots on the stair" in texts(rolled, "ann"), "Two pairs" in texts(rolled, "ann")) == (True, False)
    assert "Boots" not in texts(rolled, "bob") + await alley.private("bob> [Details]")
    assert "Boots" not in await alley.private("bob> /log")
    assert "Boots" not in texts(await alley.play("dice 6 6 5\nbob> [Roll]"), "bob")


async def test_with_no_fight_the_deadline_rolls_for_the_rest_and_nobody_is_marked_away(alley):
    for _ in range(2):
        await alley.play(f"{ASK}\ndice 1 2 2  5 5 5")
        late = texts(await alley.play("restart\nwait 25h"), "bob")
        assert ("Ann’s Per: made by 3" in late, "Bob’s Per: fails" in late, "Boots" in late) == (True, True, False)
    assert "away" not in await alley.private("gm> /status")
    assert "Two pairs" in await alley.private("ann> [Details]")


async def test_an_open_check_holds_nothing_up(alley):
    await alley.play(f"{ASK}\ngm> /turn start")
    assert "Ann waits" in await alley.public("ann> /act description:wait")
    assert "Thug is up" in await alley.public("bob> /turn done")
    assert "Ann’s Per" in texts(await alley.play("ann> /answer choice:roll"), "bob")


async def test_the_gm_rolls_for_everyone_at_once_openly_or_not(alley):
    assert "Per: Ann passes; Bob fails" in await alley.public('dice 1 2 3  6 6 5\ngm> /roll expression:"everyone Per"')
    assert "Bob needs 10" in await alley.private("gm> /roll expression:Hearing as:players secret:true")
    shown = await alley.play('gm> /gm do description:"roll everyone Will in secret"')
    assert ["Ann needs" in texts(shown, each) for each in ("gm", "bob")] == [True, False]
    assert "another player’s" in await alley.refused('ann> /roll expression:"everyone Per"')


async def test_a_failed_fright_check_can_be_undone_and_other_rolls_are_passed_over(alley):
    assert "Stunned" in await alley.public('dice 6 6 5\nann> /roll expression:"fright check -2"')
    await alley.play("ann> /roll expression:Stealth\ngm> /gm undo")
    assert "Stunned" not in await alley.private("gm> /status")


async def test_autocomplete_offers_the_sheet_then_the_rest_and_a_rivals_rolls(alley):
    assert (await alley.offers("ann", "roll", "expression", "fri"))[:2] == ["fri", "Fright Check"]
    assert "Stealth vs Thug's Per" in await alley.offers("ann", "roll", "expression", "Stealth vs th")


async def test_all_of_a_characters_markers_come_off_but_hidden(alley):
    for marker in ("Prone", "Cursed -1", "Hidden"):
        await alley.play(f'gm> /gm mark target:Thug marker:"{marker}"')
    cleared = await alley.private("gm> /gm unmark target:Thug marker:all")
    assert ("Cursed" in cleared, "Prone" in cleared, "Hidden stays on" in cleared) == (False, False, True)


async def test_a_private_roll_needs_no_game(stage):
    assert "Rolled 13" in await stage.private('dice 6 1 4 2\ngm> /roll expression:"4d6 p"')


async def test_a_spell_is_typed_as_a_weapon_is_and_removed_with_its_attack(alley):
    stats = "spell, skill 15, missile, 1d-1 burn/point, Acc 3, range 50/100"
    assert "skill 8, 1d-1 burn" in await alley.public(f'ann> /sheet weapon name:Lightning stats:"{stats}"')
    assert await alley.offers("ann", "act", "description", "cast Li") == ["cast Li", "cast Lightning"]
    await alley.play("ann> /sheet remove name:Ann spell:lightning")
    assert "Lightning" not in await alley.private("ann> /sheet show")


async def test_one_button_serves_everyone_once_and_the_gm_rolls_for_the_rest(alley):
    await alley.play('gm> /sheet add name:Cy player:@cy stats:"IQ 9"')
    [asking] = await alley.play('gm> /gm do description:"ask everyone Per"')
    assert (asking.buttons[0], sorted(asking.pings)) == ("Roll", ["ann", "bob", "cy"])
    assert "Bob’s Per" in await alley.public("bob> [Roll]")
    assert "answered already" in await alley.refused("bob> [Roll]")
    assert "Roll, for 2 characters" in await alley.public("gm> [Roll]")


async def test_typing_the_check_that_was_asked_for_answers_it(alley):
    await alley.play(ASK)
    rolled = texts(await alley.play('dice 2 2 2\nann> /roll expression:"per -2"'), "ann")
    assert ("Needs 8" in rolled, "Boots" in rolled) == (True, True)
    assert "answered already" in await alley.refused("ann> [Roll]")


async def test_a_secret_check_gives_its_player_only_the_words(alley):
    await alley.play('gm> /gm do description:"ask Ann Traps in secret, on a failure “It is safe.”"')
    rolled = texts(await alley.play("dice 5 5 5\nann> [Roll]"), "ann") + await alley.private("ann> [Details]")
    assert ("It is safe" in rolled, "fails" in rolled, "15" in rolled) == (True, False, False)


async def test_a_contest_tells_a_player_nothing_of_hidden_numbers(alley):
    await alley.play(
        'gm> /game set setting:npc-numbers value:hidden\ngm> /sheet edit name:Thug stats:"Greed 9, Bully 9"'
    )
    assert "Ann wins\n" in await alley.public('dice 1 2 2  6 6 5\nann> /roll expression:"Will vs Thug"')
    assert "Greed" not in await alley.refused('ann> /roll expression:"Will vs Thug\'s self-control"')


async def test_roll_takes_dice_a_number_or_a_skill_and_refuses_what_is_unclear(alley):
    assert "Rolled 9" in await alley.public("dice 1 2 3 4\nann> /roll expression:3d6+1d4-1")
    assert "Ann rolls 8 · cut" in await alley.public('dice 3 4\nann> /roll expression:"2d+1 cut" as:Ann')
    check = await alley.public('dice 6 4 4\nann> /roll expression:"vs 12 +2"')
    assert "Needs 14 · 12, modifier +2 · 🎲 6 4 4 = 14, made exactly" in check
    assert "Ann’s Stealth: fails by 1" in await alley.public("dice 6 4 1\nann> /roll expression:stealth-2")
    for unclear in ("12", "3d6 fire +2", "4d6 2d6", "vs"):
        assert "can't read" in await alley.refused(f'ann> /roll expression:"{unclear}"')
    assert "1000 dice" in await alley.public("ann> /roll expression:1000d1000")
    assert "Rolled 17" in await alley.public("channel lobby\ndice 17\nann> /roll expression:d20")
