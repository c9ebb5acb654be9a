"""Words that have no one sure reading: proposals, questions, and what has no rule."""

import pytest

from tests.bot.deck import MISSES, offer
from tests.stored_games import game_of

PROSE = "Ann bares her teeth and hews at the second pirate's neck"


async def test_prose_is_proposed_with_its_number_and_rolled_once_even_after_a_restart(deck):
    shown = await offer(deck, f'ann> /attack description:"{PROSE}"')
    assert "Needs 9 · skill 14, neck −5" in shown.text
    assert "Kept as story: bares her teeth" in shown.text
    assert (shown.buttons[0], shown.buttons[-1]) == ("Do it", "Edit")
    card = await deck.public(f"restart\n{MISSES}\nann> [Do it]")
    assert card.startswith("Ann misses Pirate 2")
    assert f"“{PROSE}”" in card
    assert await deck.refused("ann> [Do it]") == "That was done already."


async def test_a_stale_proposal_is_worked_out_again_and_not_rolled(deck):
    await deck.play(f'ann> /attack description:"{PROSE}"\ngm> /gm mark target:Ann marker:Prone')
    shown = await offer(deck, "ann> [Do it]")
    assert "Things have changed" in shown.text
    assert "Needs 5 ·" in shown.text  # Lying down is −4 in melee.
    assert "Needs 5 ·" in await deck.public("ann> [Do it]")


async def test_edit_gives_back_what_was_typed_just_as_it_was(deck):
    typed = "hews *madly* at_the <@1> `pirate` \\ 2"
    [box] = await deck.play(f'ann> /attack description:"{typed}"\nann> [Edit]')
    assert box.box == typed
    assert (await deck.public(f"{MISSES}\nann> fill swing at Pirate 3")).startswith("Ann misses Pirate 3")


async def test_the_last_target_is_proposed_and_the_only_foe_needs_no_name(deck):
    assert (await offer(deck, "ann> /attack description:thrust")).buttons[:3] == ["Pirate 1", "Pirate 2", "Pirate 3"]
    await deck.play(f"{MISSES}\nann> [Pirate 3]")
    assert "Ann at Pirate 3" in (await offer(deck, "ann> /attack description:swing")).text
    await deck.play('gm> /sheet remove name:"Pirate 1, Pirate 3"')
    assert "Pirate 2, the only foe" in await deck.public("ann> /attack description:swing")


async def test_a_missing_range_is_asked_in_a_box_and_the_rest_is_kept(deck):
    await offer(deck, 'ann> /attack description:"2 shots at Pirate 1, vitals"')
    card = await deck.public("ann> [Give the range]\nann> fill 10")
    assert "Needs 7 · skill 14, range −4, vitals −3" in card
    assert "2 rounds" in card


async def test_many_choices_are_a_menu(deck):
    await deck.play('gm> /sheet add name:Rat count:12 stats:"HP 3"')
    assert len((await offer(deck, 'ann> /attack description:"shoot a rat, 3 yd"')).menu) == 12
    assert (await deck.public(f"{MISSES}\nann> choose Rat 7")).startswith("Ann misses Rat 7")


@pytest.mark.parametrize(
    ("command", "words", "left_out"),
    [("act", "kneel and fire", "fire"), ("attack", "get up and punch Pirate 1", "get up")],
)
async def test_a_second_deed_is_not_dropped_in_silence(deck, command, words, left_out):
    assert f"Kept as story: {left_out}" in (await offer(deck, f'ann> /{command} description:"{words}"')).text


async def test_a_term_with_no_rule_is_named_and_can_be_recorded_or_put_to_the_gm(deck):
    line = 'ann> /attack description:"stop thrust at Pirate 1"'
    assert (await offer(deck, line)).text.startswith("Stop thrust has no rule here")
    ping, question = await deck.play("ann> [Ask the GM]")
    assert (ping.pings, "“stop thrust at Pirate 1”" in question.text) == (["gm"], True)
    await deck.play(f"gm> /turn start order:free\n{line}")
    assert "“stop thrust at Pirate 1”" in await deck.public("ann> [Record it]")
    assert 1 not in (await game_of(deck)).fight.up


async def test_odds_give_a_proposals_figures_at_once_and_can_then_attack(deck):
    shown = await offer(deck, f'ann> /odds description:"{PROSE}"')
    assert "The attack roll succeeds: 37.5%" in shown.text  # 9 or less on 3d.
    assert shown.text.endswith(f"You typed: {PROSE}")
    assert (await deck.public(f"{MISSES}\nann> [Attack]")).startswith("Ann misses Pirate 2")


async def test_an_offer_shows_nothing_of_the_hidden_or_of_hidden_numbers(deck):
    await deck.play('gm> /sheet add name:Lurker stats:"HP 9"\ngm> /gm mark target:Lurker marker:Hidden')
    for typed in ("thrust", "hews madly at the lurker", "stab the lurkre", "stab the nearest one"):
        shown = await offer(deck, f'ann> /attack description:"{typed}"')
        assert "Lurker" not in " ".join([shown.text, *shown.buttons])


async def test_a_secret_attack_stays_secret_through_its_proposal(deck):
    await deck.play(f'ann> /attack description:"{PROSE}" secret:true')
    shown = await deck.play(f"{MISSES}\nann> [Do it]")
    assert [each.to for each in shown if "Pirate 2" in each.text] == ["ann"]


async def test_the_gm_is_asked_who_acts_unless_the_prose_says(deck):
    assert (await offer(deck, 'gm> /attack description:"swing at Ann"')).buttons[0] == "Pirate 1"
    assert "Pirate 3 at Ann" in (await offer(deck, 'gm> /attack description:"The third pirate hews at Ann"')).text


async def test_a_foes_doing_does_not_make_it_the_actor(deck):
    shown = await offer(deck, 'ann> /attack description:"Pirate 1 snarls. Swing wide at Pirate 2"')
    assert (await deck.public(f"{MISSES}\nann> [{shown.buttons[0]}]")).startswith("Ann misses Pirate 2")


async def test_words_are_acted_on_once_however_many_offers_follow(deck):
    await deck.play(f'ann> /attack description:"{PROSE}"\nann> [Edit]\nann> fill shoot Pirate 1\nann> [Do it]')
    await deck.play("ann> [Give the range]")
    assert await deck.refused("ann> fill 10") == "That was done already."


async def test_a_range_is_for_the_character_that_it_was_asked_of(deck):
    await deck.play("""
        gm> /sheet weapon of:pirates name:Musket stats:"skill 12, 3d pi, range 100"
        gm> /sheet use name:"Pirate 1"
        gm> /attack description:"shoot Ann"
        gm> /sheet use name:"Pirate 2"
        gm> [Give the range]
    """)
    assert "Things have changed" in await deck.refused("gm> fill 10")


@pytest.mark.parametrize(
    "typed",
    [
        "I hold my attack on Pirate 2",
        "I stop attacking Pirate 2",
        "I don't attack Pirate 2, I just watch him",
        "I give my sword to Bob",
        "I take a hit for Bob",
        "I keep my eyes on Pirate 2",
        "I hit Pirate 2 with my head",
        "sorry",
    ],
)
async def test_words_that_make_no_attack_roll_none_even_with_one_foe(deck, typed):
    await deck.play('gm> /sheet remove name:"Pirate 1, Pirate 3"')
    shown = await offer(deck, f'ann> /attack description:"{typed}"')
    assert "Record it" in shown.buttons


@pytest.mark.parametrize(
    ("typed", "needs"),
    [
        ("I lean out of cover and shoot Pirate 1, 2 yd", 14),
        ("I face Pirate 1 and fire, 2 yd", 14),
        ("I head toward Pirate 1 and fire, 2 yd", 14),
        ("shoot Pirate 1, 2 yd, don't aim for the head", 14),
        ("Ann keeps a cool head and shoots Pirate 1, 2 yd", 14),
        ("shoot Pirate 1, 2 yd, +2 damge", 14),
        ("shoot Pirate 1, 2 yd, defnese -2", 14),
        ("shoot Pirate 1 with my off hand, 2 yd", 10),
        ("pop-up attack at Pirate 1, 2 yd", 12),
        ("shoot Pirate 1. It's 15 yards, so -5", 9),
        ("shoot Pirate 1, 2 yd, leg, -2", 12),
        ("Broadsword at Pirate 1, sw+1 cut", 14),
        ("sw -2 at Pirate 1", 12),
        ("deceptive swing at Pirate 1, -4 to me, -2 to his defence", 10),
    ],
)
async def test_words_that_could_be_misread_are_not(deck, typed, needs):
    assert f"Needs {needs} ·" in await deck.private(f'ann> /odds description:"{typed}"')


@pytest.mark.parametrize(
    ("typed", "button"),
    [("shoot Pirate 1 through the wall, 2 yd", "Give the DR"), ("shoot Pirate 1 after moving 4 yd", "Give the range")],
)
async def test_what_a_word_leaves_open_is_asked(deck, typed, button):
    assert button in (await offer(deck, f'ann> /attack description:"{typed}"')).buttons


@pytest.mark.parametrize(
    "typed",
    [
        "open the door",
        "bar the door",
        "I pull the other lever",
        "I drop my pistol",
        "stop kneeling",
        "down a healing potion",
    ],
)
async def test_an_everyday_deed_is_not_taken_for_an_action(deck, typed):
    assert (await offer(deck, f'ann> /act description:"{typed}"')).buttons[0] == "Record it"


@pytest.mark.parametrize(
    ("system", "stats", "weapon", "typed"),
    [
        ("flying-lead", "Q 3, C 2", "C+1, range long", "crouches by the pump and blazes away at the cultists, band 2"),
        ("katzbalger", "L 8, HP 30", "assault rifle, 1d6", "mutters a prayer and fires at the cultists, 30 yd"),
        ("40k", "BS 4, T 3, models 5", "S 4, range 24", "opened up upon the cultists from the chapel, 12 in"),
    ],
)
async def test_prose_is_proposed_in_every_system(stage, system, stats, weapon, typed):
    await stage.play(f"""
        gm> /game start system:{system}
        gm> /sheet add name:Scouts player:@ann stats:"{stats}"
        gm> /sheet add name:Cultists stats:"{stats}"
        gm> /sheet weapon of:Scouts name:Rifle stats:"{weapon}"
    """)
    assert "Is this it? · Scouts at Cultists" in (await offer(stage, f'ann> /attack description:"Scouts {typed}"')).text
    assert "Cultists" in await stage.public("ann> [Do it]")


async def test_a_figure_that_has_not_activated_is_asked_with_how_many_dice(stage):
    await stage.play("""
        gm> /game start system:flying-lead
        gm> /sheet add name:Ann player:@ann stats:"Q 3, C 2"
        gm> /sheet weapon of:Ann name:Rifle stats:"C+1, range long"
        gm> /sheet add name:Rebel stats:"Q 3, C 2"
        gm> /turn start
    """)
    shown = await offer(stage, 'ann> /attack description:"Ann mutters a prayer and shoots the rebel"')
    assert shown.buttons[:3] == ["Activate with 1", "Activate with 2", "Activate with 3"]
    assert "Rebel" in await stage.public("dice 5 5\nann> [Activate with 2]")
    assert (await offer(stage, 'ann> /attack description:"I bayonet the rebel"')).text.startswith("“bayonet” has no")


async def test_in_prose_a_word_of_both_a_friends_name_and_a_weapons_is_the_weapon(alley):
    await alley.play("""
        gm> /sheet add name:"Sam Colt" player:@sam stats:"ST 10"
        gm> /sheet weapon of:Ann name:"Colt Python" stats:"skill 14, 2d pi"
    """)
    offer = await alley.refused('ann> /attack description:"grinning, I empty the colt into the thug, 2 yd"')
    assert "Is this it? · Ann at Thug · /attack Colt Python" in offer
