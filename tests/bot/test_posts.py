"""/post, Play this, and stat blocks that are pasted into a box."""

from pathlib import Path

import pytest
import pyvips

from tests.bot.deck import MISSES, offer
from tests.stored_games import game_of


async def test_a_post_appears_under_its_characters_name_with_each_brackets_result(deck):
    story = "She creeps on. [DX-2]\\n\\n[laughs] Then she springs! [swing at Pirate 1's neck]"
    post, card = await deck.play(f"ann> /post\ndice 3 3 3 6 5 5\nann> fill {story}")
    assert post.text == "Ann\n" + story.replace("\\n", "\n")
    assert "Ann’s DX: made by 1" in card.text
    assert "Ann misses Pirate 1" in card.text


async def test_nothing_of_a_post_is_rolled_or_shown_until_every_bracket_is_sure(deck):
    await deck.play("ann> /post")
    assert "In [hews madly at pirate 3]" in (await offer(deck, "ann> fill [DX] Now! [hews madly at pirate 3]")).text
    post, card = await deck.play("dice 3 3 3 6 5 5\nann> [Do it]")
    assert post.text == "Ann\n[DX] Now! [hews madly at pirate 3 → swing at Pirate 3]"
    assert "Ann misses Pirate 3" in card.text


async def test_a_long_post_that_is_refused_comes_back_whole_in_its_box(deck):
    story = "The *sea* heaves.\\n" * 200 + "[swing at Pirate 1, 40 yd]"
    await deck.play("ann> /post")
    assert "cannot strike at 40 yd" in (await offer(deck, f"ann> fill {story}")).text
    [box] = await deck.play("ann> [Edit]")
    assert box.box == story.replace("\\n", "\n")


async def test_a_post_can_answer_a_defence_and_then_strike_back(deck):
    await deck.play('dice 3 3 3\ngm> /attack as:"Pirate 1" description:"swing at Ann"\nann> /post')
    card = await deck.public("dice 2 2 2 6 5 5\nann> fill She turns it [parry] and answers [thrust at Pirate 1]")
    assert "Ann parries" in card
    assert "Ann misses Pirate 1" in card


async def test_a_post_has_its_portrait_which_an_export_keeps_and_the_hidden_do_not_show(deck, attach):
    picture = (pyvips.Image.black(300, 200) + 90).cast("uchar").write_to_buffer(".png")
    await deck.play(f"ann> /sheet portrait {attach('ann.png', picture)}\nann> /post")
    note, post = await deck.play("ann> fill All quiet.")
    assert "Nothing was rolled" in note.text
    assert [Path(each).name for each in post.files] == ["portrait.jpg"]
    portrait = (await game_of(deck)).characters[0].portrait
    [export] = await deck.play("gm> /game export")
    *_, post = await deck.play("gm> /gm mark target:Ann marker:Hidden\nann> /post\nann> fill All quiet.")
    assert (post.files, "Ann" in post.text) == ([], False)
    await deck.play(f'channel elsewhere\ngm> /game import file:"{export.files[0]}"')
    rows = await deck.server.database.read("SELECT * FROM characters")
    assert sum(portrait in str(tuple(row)) for row in rows) == 2


async def test_each_bracket_is_for_whoever_it_names_and_a_name_alone_is_story(deck):
    post = "[Pirate 1] They surge. [Pirate 2 swings at Ann] [Pirate 3 waits]"
    card = await deck.public(f"gm> /post\n{MISSES}\ngm> fill {post}")
    assert ("Pirate 2 misses Ann" in card, "Pirate 3 waits" in card.split(post)[1]) == (True, True)
    await deck.play("bob> /post")
    assert "another player’s" in (await offer(deck, "bob> fill Cover me! [Ann attacks]")).text


async def test_a_post_gives_away_no_hidden_member_and_none_of_their_mechanics(deck):
    await deck.play('gm> /gm mark target:"Pirate 3" marker:Hidden\ngm> /post as:pirates')
    shown = await deck.play(f"{MISSES} 6 5 5\ngm> fill They rush in [swing at Ann]")
    assert [each.text for each in shown if not each.to and ("Pirate 3" in each.text or "more" in each.text)] == []
    shown = await deck.play('gm> /post as:"Pirate 3"\ngm> fill A twig snaps. [evaluate Ann]')
    assert [each.text.lower() for each in shown if not each.to] == ["someone unseen\na twig snaps."]


async def test_out_of_turn_the_story_alone_can_be_posted_once(deck):
    await deck.play("gm> /turn start\nbob> /turn done\nbob> /post")
    assert "In [wait]" in (await offer(deck, "bob> fill He frowns. [wait]")).text
    assert (await deck.play("bob> [Post only the story]"))[-1].text == "Bob\nHe frowns. (wait)"
    assert await deck.refused("bob> [Post only the story]") == "That was done already."


async def test_play_this_plays_a_message_once_and_only_for_its_writer_or_the_gm(deck):
    await deck.play("ann> say I lunge. [thrust at Pirate 1]")
    assert "Only this game’s GM" in await deck.refused("bob> apps Play this")
    assert (await deck.public(f"{MISSES}\ngm> apps Play this")).startswith("Ann misses Pirate 1")
    assert await deck.refused("ann> apps Play this") == "That was done already."


async def test_play_this_proposes_a_message_with_no_brackets_and_rolls_nothing_for_talk(deck):
    await deck.play('gm> /sheet remove name:"Pirate 1, Pirate 3"\nann> say ok lol')
    assert "nothing to roll" in await deck.refused("ann> apps Play this")
    await deck.play("ann> say Ann whips her blade across the pirate's face")
    assert "Needs 9 · skill 14, face −5" in (await offer(deck, "ann> apps Play this")).text
    await deck.play("ann> [Do it]")
    assert await deck.refused("ann> apps Play this") == "That was done already."


async def test_a_stat_block_is_pasted_into_a_box_and_a_bad_one_comes_back_in_it(deck):
    await deck.play("gm> /sheet paste")
    await offer(deck, "gm> fill Troll\\nIt is big.")
    [box] = await deck.play("gm> [Edit]")
    assert box.box == "Troll\nIt is big."
    card = await deck.public("gm> fill Troll\\nST: 20 HP: 22\\nDX: 12\\nIQ: 7\\nHT: 12\\nParry: N/A DR: 2*")
    assert "Troll HP 22/22" in card


@pytest.mark.parametrize(("activation", "shots"), [("666", 3), ("611", 1), ("111", 0)])
async def test_later_brackets_spend_what_the_activation_wins_and_give_no_second_try(stage, activation, shots):
    await stage.play(f"""
        gm> /game start system:flying-lead
        gm> /sheet add name:Ann player:@ann stats:"Q4 C0"
        gm> /sheet add name:Rebel stats:"Q4 C0"
        gm> /sheet weapon of:Ann name:Rifle stats:"+0, range long"
        gm> /turn start
        dice {" ".join(activation)} {"2 6 " * 3}
        ann> /post
    """)
    shown = await stage.play(f"ann> fill [activate 3] {'[shoot Rebel, band 1] then ' * 3}")
    card = "".join(each.text for each in shown if each.to is None)
    assert (card.count("Ann misses Rebel"), card.count("Not done: shoot Rebel")) == (shots, 3 - shots)


async def test_a_bracket_that_is_not_done_does_not_give_away_whom_it_names(stage):
    await stage.play("""
        gm> /game start system:flying-lead
        gm> /sheet add name:Ann player:@ann stats:"Q4 C0"
        gm> /sheet add name:Spy player:@bob hidden:true stats:"Q4 C0"
        gm> /sheet add name:Rebel stats:"Q4 C0"
        gm> /sheet weapon of:Rebel name:Rifle stats:"+0, range long"
        gm> /turn start order:free
        dice 1 1 1
        gm> /post
    """)
    shown = await stage.play("gm> fill [Rebel activates 3] and [shoot Spy, band 1]")
    assert [each.to for each in shown if "Spy" in each.text] == ["gm"]


async def test_nothing_is_done_after_a_bracket_that_was_not_and_once_activated_a_post_is_refused_whole(stage):
    await stage.play("""
        gm> /game start system:flying-lead
        gm> /sheet add name:Ann player:@ann stats:"Q4 C0"
        gm> /sheet add name:Rebel stats:"Q4 C0"
        gm> /sheet weapon of:Ann name:Rifle stats:"+0, range long"
        gm> /map new size:30x3
        gm> /map place name:all square:"A1, AD1"
        gm> /turn start
        dice 6 6 6
        ann> /post
    """)
    shown = await stage.play("ann> fill [activate 3] and [move to Z3] and [shoot Rebel]")
    assert "".join(each.text for each in shown).count("Not done") == 2
    shown = await stage.play("ann> /post\nann> fill [move to B1] and [move to Z3] and [shoot Rebel]")
    assert [each.to for each in shown] == ["ann"]
