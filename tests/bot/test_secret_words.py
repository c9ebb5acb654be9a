"""Words that ask for a secret, or that name one, wherever they can be typed."""

import pytest


@pytest.fixture
async def ambush(alley):
    await alley.play('gm> /sheet add name:Ninja hidden:true stats:"HP 12, Stealth 14"')
    return alley


def in_the_channel(shown):
    return "\n".join(each.text for each in shown if each.to is None)


def told(member, shown):
    return "\n".join(each.text for each in shown if each.to == member)


@pytest.mark.parametrize("check", ["Stealth in secret", "Stealth, secretly", "Stealth vs Thug's Per in secret"])
async def test_a_check_that_ends_with_in_secret_is_secret(alley, check):
    shown = await alley.play(f'dice 1 2 4\nann> /roll expression:"{check}"')
    assert "1 2 4" in told("ann", shown)
    assert in_the_channel(shown).startswith("A secret roll")


@pytest.mark.parametrize("bracket", ["3d6 p", "3d6 in secret", "Stealth in secret", "Thug, 5 yd, in secret"])
async def test_a_secret_bracket_is_rolled_in_secret_and_left_out_of_the_post(alley, bracket):
    shown = await alley.play(f"dice 6 5 4\nann> /post\nann> fill I creep up. [{bracket}]")
    assert "6 5 4" in told("ann", shown)
    assert "I creep up." in in_the_channel(shown)
    assert not any(each in in_the_channel(shown) for each in ("6 5 4", "["))
    assert "6 5 4" in await alley.private("gm> [Details]")


async def test_a_secret_bracket_leaves_the_others_public(alley):
    shown = await alley.play("dice 6 5 4  1 2 3\nann> /post\nann> fill I creep up. [Stealth in secret] [Per]")
    assert "6 5 4" in told("ann", shown)
    assert all(each in in_the_channel(shown) for each in ("[Per]", "1 2 3"))
    assert not any(each in in_the_channel(shown) for each in ("Stealth", "6 5 4"))
    assert "6 5 4" in await alley.private("gm> /status")
    assert "Stealth" not in await alley.private("bob> /log")


async def test_a_secret_bracket_stays_so_once_its_reading_is_confirmed(alley):
    await alley.play("ann> /post\nann> fill I creep up. [I coolly shoot the zorp Thug, 5 yd, in secret]")
    shown = await alley.play("dice 6 5 4\nann> [Do it]")
    assert "6 5 4" in told("ann", shown)
    assert not any(each in in_the_channel(shown) for each in ("6 5 4", "Thug"))


@pytest.mark.parametrize("brackets", ["[shoot Ninja, 5 yd]", "[Per vs Ninja's Stealth]", "[3d6] [shoot Ninja, 5 yd]"])
async def test_a_post_leaves_out_a_bracket_that_names_the_hidden(ambush, brackets):
    shown = await ambush.play(f"gm> /post as:Thug\ngm> fill He turns round. {brackets}")
    assert "He turns round." in in_the_channel(shown)
    assert "Ninja" not in in_the_channel(shown)


async def test_odds_for_a_secret_attack_keep_it_secret_after_a_choice_of_target(alley):
    await alley.play('gm> /sheet add name:Orc stats:"HP 12"\nann> /odds description:"shoot, 5 yd in secret"')
    shown = await alley.play("ann> [Orc]\ndice 6 5 4\nann> [Attack]")
    assert "6 5 4" in told("ann", shown)
    assert in_the_channel(shown).startswith("A secret attack")


async def test_the_gm_can_read_a_question_from_a_hidden_character(ambush):
    await ambush.play('gm> /sheet edit name:Ninja player:@cy\ncy> /act description:"backflip over the zorp"')
    assert "Ninja" not in in_the_channel(await ambush.play("cy> [Ask the GM]"))
    assert "backflip over the zorp" in await ambush.private("gm> [Details]")
    assert "backflip" not in await ambush.private("bob> [Details]")


async def test_the_gm_can_read_a_question_that_was_asked_in_secret(alley):
    await alley.play('ann> /act description:"backflip over the zorp in secret"')
    assert "backflip" not in in_the_channel(await alley.play("ann> [Ask the GM]"))
    assert "backflip over the zorp" in await alley.private("gm> [Details]")


async def test_a_secret_answer_is_refused_and_not_given_in_the_open(alley):
    await alley.play('dice 3 3 3\ngm> /attack description:"Ann, 5 yd"\nann> /post')
    assert "cannot be secret" in await alley.refused("ann> fill I duck. [dodge in secret]")
