import pytest

from rules.systems import PRESETS
from tests.conftest import ALLEY, staged
from tests.stored_games import game_of

FIREFIGHT = """
    gm> /map new size:12x3
    gm> /map place name:all square:"A1, A3, K1"
    gm> /turn start
"""


@pytest.fixture
async def firefight(tmp_path):
    """Ann and Bob are up, on a map, 10 yd from the Thug."""
    async with staged(tmp_path, ALLEY + FIREFIGHT) as stage:
        yield stage


@pytest.mark.parametrize("preset", [each for each in PRESETS if each not in ("gurps-book", "gurps-spread")])
async def test_a_newcomer_finishes_the_ready_made_fight_with_buttons_alone(stage, preset):
    [*_, choosing] = await stage.play(f"gm> /game start system:{preset}\ngm> [Use a ready-made scene]")
    await stage.play(f"ann> [{choosing.buttons[0]}]\nann> [{choosing.buttons[1]}]\ngm> [Start the fight (GM)]")
    for _ in range(80):
        panel = (await stage.play("ann> [Take your turn]"))[0]
        shown = await stage.play(f"ann> [{panel.buttons[0]}]")
        if any("End the fight (GM)" in each.buttons for each in shown):
            break
    assert "The fight is over" in await stage.public("gm> [End the fight (GM)]")


async def test_a_usual_turn_is_two_presses_and_plays_the_sentence_shown(firefight):
    [panel] = await firefight.play("ann> [Take your turn]")
    assert (panel.to, panel.text.split("\n")[2]) == ("ann", "1 /attack M4 at Thug, 5 shots")
    assert "Needs 11" in panel.text  # Skill 13, −3 at short range, and +1 for 5 shots.
    played, card = await firefight.play("dice 6 6 4\nann> [1]")
    assert (played.edited, played.buttons, played.text.split("\n")[0]) == (
        True,
        [],
        "Played /attack M4 at Thug, 5 shots",
    )
    assert card.to is None
    assert "Ann misses Thug · M4, 5 rounds, 10 yd\nNeeds 11" in card.text


async def test_in_flying_lead_one_press_activates_and_spends_every_action(stage):
    await stage.play("""
        gm> /game start system:flying-lead
        gm> /sheet add name:Ann player:@ann stats:"Q2 C0"
        gm> /sheet add name:Rebel stats:"Q4 C0"
        gm> /sheet weapon of:Ann name:Rifle stats:"+3, range long"
        gm> /turn start
        ann> [Take your turn]
        dice 6 6 6  1 6  1 6  1 6
    """)
    assert (await stage.play("ann> [1]"))[-1].text.count("Ann misses Rebel") == 3
    assert (await game_of(stage)).fight.up == (2,)


async def test_the_menus_make_a_sentence(firefight):
    await firefight.play("ann> [Take your turn]\nann> choose vitals")
    [panel] = await firefight.play("ann> choose attack, all-out")
    assert "/attack M4 at Thug, vitals, all-out\nNeeds 8" in panel.text  # 13 − 3 − 3 + 1
    assert "/act aim M4 at Thug" in (await firefight.play("ann> choose aim"))[0].text
    assert "Ann aims" in (await firefight.play("ann> [Do it]"))[-1].text


async def test_full_auto_is_offered_only_for_a_weapon_that_has_it(firefight):
    assert "attack, full auto" in (await firefight.play("ann> [Take your turn]"))[0].menu
    await firefight.play('gm> /sheet weapon of:Ann name:M4 stats:"RoF 1"')
    assert "attack, full auto" not in (await firefight.play("ann> [Take your turn]"))[0].menu


async def test_with_no_range_known_the_panel_asks_for_one(alley):
    [panel] = await alley.play("gm> /turn start\nann> [Take your turn]")
    assert panel.buttons == ["End turn"]
    assert "M4 at Thug, 5 shots, 15 yd" in (await alley.play("ann> choose 15 yd"))[0].text


async def test_it_tells_what_has_happened_and_offers_a_recent_attack(firefight):
    await firefight.play("""
        ann> /orders description:"no defence"
        dice 6 6 4
        ann> /attack description:"2 shots at the thug's leg"
        bob> /turn done
        dice 2 2 2  6
        gm> /attack description:"Ann's arm"
    """)
    [panel] = await firefight.play("ann> [Take your turn]")
    assert "Thug hits Ann" in panel.text
    assert "/attack 2 shots at the thug's leg\nas before" in panel.text


async def test_a_recent_attack_is_not_offered_at_a_range_that_no_longer_holds(firefight):
    await firefight.play('dice 6 6 4\nann> /attack description:"1 shot at the thug, 10 yd"')
    await firefight.play("bob> /turn done\ngm> /turn done")
    assert "as before" in (await firefight.play("ann> [Take your turn]"))[0].text
    await firefight.play("gm> /map place name:Thug square:E1")
    assert "as before" not in (await firefight.play("ann> [Take your turn]"))[0].text


@pytest.mark.parametrize("numbers", ["shown", "hidden"])
async def test_a_blast_says_whom_else_it_catches(firefight, numbers):
    await firefight.play(f"""
        gm> /game set setting:npc-numbers value:{numbers}
        gm> /sheet weapon of:Ann name:Grenade stats:"skill 12, 4d cr ex, range 40"
        gm> /map place name:Thug square:B3
        ann> [Take your turn]
    """)
    [panel] = await firefight.play("ann> choose Grenade")
    assert "Bob" in panel.text.partition("catches")[2]
    assert ("the GM hides the" in panel.text) == (numbers == "hidden")


async def test_a_stale_panel_shows_the_present_choices_and_rolls_nothing(firefight):
    await firefight.play("ann> [Take your turn]\ngm> /map place name:Thug square:C1")
    before = await firefight.dump()
    [panel] = await firefight.play("ann> [1]")
    assert panel.text.startswith("Things have changed since then, so nothing was rolled.\nAnn’s turn")
    assert await firefight.dump() == before


async def test_someone_elses_press_only_tells_them_so(firefight):
    for member in ("cy", "gm"):
        assert "the turn of Ann and Bob, and not yours" in await firefight.refused(f"{member}> [Take your turn]")


async def test_a_question_comes_before_the_panel(firefight):
    await firefight.play('dice 2 2 2\ngm> /attack description:"Ann\'s arm, force"')
    assert (await firefight.play("ann> [Take your turn]"))[0].buttons[0] == "Dodge (9)"
    assert "Take your turn" in (await firefight.play("dice 3 3 2\nann> [Dodge]"))[0].buttons


async def test_the_panel_keeps_secrets(firefight):
    await firefight.play("""
        gm> /game set setting:npc-numbers value:hidden
        gm> /sheet add name:Lurker hidden:true stats:"HP 1"
    """)
    [panel] = await firefight.play("ann> [Take your turn]")
    assert "Lurker" not in panel.text + str(panel.menu)
    assert not any(words in panel.text for words in ("injury", "down "))


async def test_auto_and_end_turn_each_end_it(firefight):
    assert "Auto · " in (await firefight.play("ann> [Take your turn]\nann> [Auto]"))[-1].text
    await firefight.play("bob> [Take your turn]\nbob> [End turn]")
    assert {1, 2}.isdisjoint((await game_of(firefight)).fight.up) or (await game_of(firefight)).fight.round == 2


async def test_a_scene_needs_an_empty_game_and_a_hero_has_one_player(stage):
    await stage.play("gm> /game start system:gurps")
    assert "Only this game’s GM" in await stage.refused("ann> [Use a ready-made scene]")
    await stage.play("gm> [Use a ready-made scene]\nann> [Play Kit]")
    assert "has a player already" in await stage.refused("bob> [Play Kit]")
    assert "needs an empty game" in await stage.refused("gm> [Use a ready-made scene]")


async def test_help_opens_with_what_the_member_can_do_now(firefight):
    [ann], [cy], [gm] = [await firefight.play(f"{member}> /help") for member in ("ann", "cy", "gm")]
    assert (ann.text.split(".")[0], ann.buttons) == ("It is the turn of Ann", ["Take your turn"])
    assert cy.text.startswith("You have no character yet")
    assert gm.text.startswith("The fight waits for your players")
    assert f"</turn next:{firefight.server.bot.command_ids['turn next']}>" in gm.markdown
    assert (await firefight.play("gm> choose The map"))[0].text.startswith("The map is optional")


async def test_a_friends_turn_that_changes_nothing_shown_leaves_a_panel_good(firefight):
    await firefight.play("ann> [Take your turn]\nbob> /turn done")
    assert (await firefight.play("ann> [1]"))[0].text.startswith("Played")


async def test_a_move_that_names_no_square_is_offered_some(firefight):
    [question] = await firefight.play('ann> /act description:"run towards the thug"')
    assert question.buttons[1] == "F1: to get at Thug"  # Move 5, from A1.
    assert "Ann moves to F1" in await firefight.public("ann> [F1: to get at Thug]")


async def test_a_run_for_cover_is_offered_the_square_that_has_it(firefight):
    await firefight.play('gm> /map terrain kind:"hard cover" squares:D3')
    [question] = await firefight.play('ann> /act description:"run for cover"')
    assert [label for label in question.buttons if ": " in label] == ["B3: there is cover there"]  # The nearest.


async def test_a_unit_fires_all_its_weapons_with_one_press(stage):
    await stage.play("""
        gm> /game start system:40k
        gm> /sheet add name:Ann player:@ann stats:"BS 4, T 4, models 1"
        gm> /sheet add name:Mob stats:"BS 2, T 4, models 9"
        gm> /sheet weapon of:Ann name:Rifle stats:"S 4, shots 1, range 24"
        gm> /sheet weapon of:Ann name:Cannon stats:"S 6, shots 1, range 24"
        gm> /map new size:9x1
        gm> /map place name:all square:"A1, I1"
        gm> /turn start
        ann> [Take your turn]
    """)
    played, card = await stage.play("dice 1 1\nann> [1]")
    assert played.text.startswith("Played /attack Cannon at Mob, more to fire, then /attack Rifle at Mob\n")
    assert (card.text.count("Ann misses Mob"), (await game_of(stage)).fight.up) == (2, (2,))


async def test_in_flying_lead_an_action_from_the_menu_activates_too(stage):
    await stage.play("gm> /game start system:flying-lead\ngm> [Use a ready-made scene]\nann> [Play Kit]")
    [panel] = await stage.play("gm> [Start the fight (GM)]\nann> [Take your turn]\nann> choose go prone")
    assert "/act go prone, activate 2" in panel.text


async def test_help_offers_a_newcomer_the_heroes_that_are_left(stage):
    await stage.play("gm> /game start system:gurps\ngm> [Use a ready-made scene]\nann> [Play Kit]")
    assert (await stage.play("bob> /help"))[-1].buttons == ["Play Rook"]
