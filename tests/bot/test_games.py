"""Games, their GMs and their sheets."""

import pytest

from bot.cards.help import TOPICS
from rules.systems import PRESETS, system_of


@pytest.mark.parametrize(
    "command", ["/status", "/attack description:x", "/sheet list", "/gm undo", "/roll expression:DX"]
)
async def test_without_a_game_it_says_how_to_start_one(stage, command):
    assert "/game start system:gurps" in await stage.refused(f"ann> {command}")


async def test_a_direct_message_is_pointed_to_a_server(stage):
    user = stage.server.member("ann").user
    refused, helped = await user.slash("attack", description="x"), await user.slash("help")
    assert (refused.ephemeral, "not in direct messages" in refused.response.content) == (True, True)
    assert "/game start" in helped.response.content


async def test_each_channel_has_its_own_game(alley):
    assert "already has a GURPS game" in await alley.refused("ann> /game start system:flying-lead")
    await alley.play("""
        channel other
        ann> /game start system:flying-lead
        ann> /sheet add name:Thug stats:"Q4 C2"
        ann> /gm mark target:Thug marker:Shaken
    """)
    assert await alley.private("gm> /status") == "GM\nThug Q4 C2 · Shaken · Prone"
    assert "Shaken" not in await alley.private("channel game\ngm> /status")


async def test_a_fight_idle_for_a_month_is_still_there(alley):
    await alley.play('gm> /gm set target:Thug changes:"HP -= 5"\nwait 31d\nrestart')
    assert "Thug HP 7/12" in await alley.private("ann> /status")


@pytest.mark.parametrize(
    "command",
    [
        "/game set setting:range value:table",
        "/game gm member:@ann",
        "/game delete",
        '/gm set target:Ann changes:"HP = 1"',
        "/gm mark target:Bob marker:Prone",
        "/gm unmark target:Bob marker:Prone",
        "/gm undo",
        '/sheet add name:Cy stats:"ST 9" player:@bob',
        "/sheet edit name:Ann player:@bob",
    ],
)
async def test_only_the_gm_can(alley, command):
    assert "Only this game’s GM" in await alley.refused(f"ann> {command}")


@pytest.mark.parametrize(
    "command",
    ['edit name:Bob stats:"HP 1"', 'weapon of:Bob name:Pistol stats:"skill 3"', "remove name:Bob", "use name:Bob",
     "remove name:players"],
)  # fmt: skip
async def test_a_player_cannot_change_anothers_sheet(alley, command):
    assert "another player’s character" in await alley.refused(f"ann> /sheet {command}")


async def test_gms_name_others_and_manage_channels_can_always_take_over(stage):
    await stage.play("ann> /game start system:gurps")
    assert "needs a GM" in await stage.refused("ann> /game gm member:@ann remove:true")
    assert "/game gm member:@yourself" in await stage.refused("gm> /gm undo")
    await stage.play("gm> /game gm member:@gm\ngm> /game gm member:@ann remove:true")
    assert "GM: @gm\n" in await stage.private("ann> /game show")


async def test_a_setting_changes_later_rolls(alley):
    assert "must be bands, table or nearest" in await alley.refused("gm> /game set setting:range value:far")
    assert "range, bursts, tables, location or hands" in await alley.refused("gm> /game set setting:colour value:red")
    await alley.play("gm> /game set setting:Range value:Table")
    assert "range −8" in await alley.public('ann> /attack description:"Thug, 40 yd"')


async def test_deleting_asks_first_and_old_buttons_do_nothing_to_the_next_game(alley):
    await alley.play('dice 3 3 3\nann> /attack description:"Bob, 10 yd"')
    assert "Delete this game?" in await alley.refused("gm> /game delete")
    assert "stays" in await alley.refused("gm> [Cancel]")
    await alley.play("gm> /game delete\ngm> /game delete\ngm> [Delete]")
    assert await alley.dump() == [[]] * 6
    await alley.play("gm> /game start system:gurps")
    for press in ("bob> [Dodge]", "bob> [Details]", "gm> [Delete]"):
        assert "deleted" in await alley.refused(press)


async def test_a_count_goes_on_from_the_last_number_and_a_plural_means_them_all(alley):
    assert "Orc 1 to Orc 2" in await alley.public('gm> /sheet add name:Orc stats:"ST 12" count:2')
    assert "Orc 3 to Orc 5" in await alley.public('gm> /sheet add name:Orc stats:"ST 12" count:3')
    await alley.play('gm> /sheet weapon of:orcs name:Bow stats:"skill 11, thr+1 imp, range x15/x20"')
    assert (await alley.private("ann> /sheet list")).count("the GM · Bow") == 5
    assert "thr+1 imp (1d)" in await alley.private('ann> /sheet show name:"orc 4"')
    await alley.play('gm> /sheet remove name:"Orc 1, orc 2 and Orc 3"\ngm> /sheet remove name:orcs weapon:bow')
    assert (await alley.private("ann> /sheet list")).count("unarmed") == 2


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ('name:ANN stats:"ST 9"', "Ann is taken"),
        ('name:!!! stats:"ST 9"', "letter or a digit"),
        (f'name:{"x" * 81} stats:"ST 9"', "80 characters"),
        ('name:Rat stats:"ST 9" count:498', "500 characters in a game"),
        ('name:Rat stats:"ST 9" count:0', "Discord would not send"),
        ('name:Rat stats:"ST nan"', "can't read ST"),
    ],
)
async def test_a_bad_sheet_is_refused(alley, options, named):
    assert named in await alley.refused(f"gm> /sheet add {options}")


async def test_an_edit_keeps_wounds_markers_and_ammunition(alley):
    sheet = await alley.private("""
        gm> /gm set target:Ann changes:"HP = 4, ammo = 9"
        gm> /gm mark target:Ann marker:stunned
        ann> /sheet edit name:Ann stats:"HP 13" side:Blue
        ann> /sheet weapon name:m4 stats:"skill 14"
        ann> /sheet show
    """)
    assert sheet.startswith("Ann HP 6/13 · Stunned\nPlayed by @ann · Side: Blue\nWeapons: M4\n")
    assert "M4 · skill 14, 4d+2 pi" in sheet
    assert "9 loaded" in sheet


async def test_handing_a_character_over_puts_its_question_to_the_new_player(alley):
    await alley.play('dice 3 3 3\nann> /attack description:"Bob, 10 yd"')
    assert "Only this game’s GM" in await alley.refused("bob> /sheet remove name:Bob")
    assert (await alley.play("gm> /sheet edit name:Bob player:@cy"))[0].pings == ["cy"]
    assert "Bob dodges" in await alley.public("dice 1 1 1\ncy> [Dodge]")


async def test_40_characters_with_five_markers_each_take_several_messages(alley):
    await alley.play('gm> /sheet add name:Conscript stats:"ST 9" count:40')
    for marker in ("Gone to Ground", "Shaken", "Suppressed", "Prone", "Out of ammunition"):
        await alley.play(f'gm> /gm mark target:conscripts marker:"{marker}"')
    pages = await alley.play("ann> /status")
    assert len(pages) > 1
    assert (
        sum(page.text.count("Suppressed · Prone · Gone to Ground · Shaken · Out of ammunition") for page in pages) == 40
    )


@pytest.mark.parametrize("name", ["@everyone", "**x", "[a](http://b)", "=1+1", "<@1> `x` _y_", "# a\\", ":gun: ||z||"])
async def test_a_name_is_plain_text_in_every_message(alley, name):
    quoted = name.replace("\\", "\\ ")
    for line in (
        f'gm> /sheet add name:"{quoted}" stats:"ST 10"',
        f'gm> /sheet weapon of:Ann name:"{quoted} 2" stats:"skill 9, 1d pi"',
        f'gm> /gm mark target:Thug marker:"{quoted}"',
        f'ann> /attack description:"M4 at {quoted}, 9 yd"',
        "ann> [Details]",
        "ann> /status",
        "ann> /sheet list",
        f'gm> /sheet add name:"{quoted}" stats:"ST 10"',
    ):
        [message] = await alley.play(line)
        assert name in message.text
        assert message.pings == []
    assert not any(message.mention_everyone for message in alley.server.channel.history())


async def test_a_typo_for_a_marker_is_kept_but_pointed_out(alley):
    assert "If you meant Suppressed" in await alley.public("gm> /gm mark target:Thug marker:Supressed")
    assert "clears Supressed from Thug" in await alley.public("gm> /gm unmark target:Thug marker:supr")
    assert "no marker on Thug" in await alley.refused("gm> /gm unmark target:Thug marker:prone")


@pytest.mark.parametrize("preset", PRESETS)
async def test_help_is_for_the_channels_system(stage, preset):
    system = system_of(preset)
    assert f"/game start system:{preset}" in await stage.private("ann> /help")
    assert system.attack.example in await stage.private(f"gm> /game start system:{preset}\nann> /help")
    pages = {topic: await stage.private(f"ann> /help topic:{topic}") for topic in TOPICS}
    assert all(verb.example in pages["act"] for verb in system.actions)
    assert all(kind.name in pages["markers"] for kind in system.markers)
    assert "no topic" in await stage.refused("ann> /help topic:cooking")


@pytest.mark.parametrize("stats", ["thr+1d imp, range 99", "1d pi, range 999999.999", "1d(0.333) pi"])
async def test_whatever_a_sheet_accepts_can_be_loaded_again(alley, stats):
    await alley.play(f'ann> /sheet weapon name:Odd stats:"skill 12, {stats}"')
    await alley.play('dice 3 3 3\nann> /attack description:"Odd at Bob, 2 yd"\nrestart')
    assert "Ann hits Bob" in await alley.public("bob> [No defence]")
