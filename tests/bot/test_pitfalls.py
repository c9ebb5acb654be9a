"""Faults that other game bots have shipped, where no test of the topic itself rules them out."""

import pytest

from tests.sheet_files import gcs, gun, item
from tests.stored_games import contents


async def test_a_130_character_weapon_name_is_imported_shorter_and_autocomplete_still_offers_it(alley, tmp_path):
    name = "Blunderbuss " + "of great length " * 7 + "indeed"
    (tmp_path / "mara.gcs").write_bytes(gcs(equipment=[item(name, gun())]))
    await alley.public(f'cy> /sheet import file:"{tmp_path / "mara.gcs"}"')
    [short] = await alley.offers("cy", "sheet remove", "weapon", "blund", name="Mara")
    assert (len(name), len(short) <= 80, short[:27]) == (130, True, name[:27])
    [typed] = [each for each in await alley.offers("cy", "attack", "description", "Thug, 9 yd, Blund") if short in each]
    assert "Mara misses Thug" in await alley.public(f'dice 6 6 4\ncy> /attack description:"{typed}"')


async def test_a_summary_of_40_characters_with_five_markers_each_leaves_nobody_out(alley):
    await alley.play('gm> /sheet add name:Conscript stats:"ST 9" count:40')
    for marker in ("Gone to Ground", "Shaken", "Suppressed", "Prone", "Out of ammunition"):
        await alley.play(f'gm> /gm mark target:conscripts marker:"{marker}"')
    await alley.play('gm> /turn start\ngm> /summary schedule when:"every 1h"')
    pages = await alley.play("wait 61m")
    lines = [line for page in pages for line in page.text.splitlines()]
    status = "HP 9/9 · Suppressed · Prone · Gone to Ground · Shaken · Out of ammunition"
    assert len(pages) > 1
    assert [sum(f"Conscript {nth} {status}" in line for line in lines) for nth in range(1, 41)] == [1] * 40


async def test_when_b_kills_a_c_is_next(stage):
    await stage.play("gm> /game start system:gurps")
    for name, speed in {"Al": 8, "Bea": 7, "Cy": 6, "Di": 5}.items():
        await stage.play(f'gm> /sheet add name:{name} stats:"Speed {speed}" side:{name}')
    card = await stage.public("""
        gm> /sheet weapon of:Bea name:Cannon stats:"skill 12, 1dx99 pi"
        gm> /turn start order:initiative
        gm> /turn done
        dice 3 3 3  6
        gm> /attack description:"Al's torso, 2 yd, no defence"
    """)
    assert ("Dead" in card, "Cy is up" in card) == (True, True)
    assert "Di is up" in await stage.public("gm> /turn done")


async def what_a_player_gets_of_the_map_odds_and_files(stage):
    seen = []
    for line in (
        "ann> /map show",
        "gm> /map show public:true",
        "ann> /odds description:Thug",
        'ann> /odds description:"M4 at Ninja"',
        "ann> /map place name:Ninja square:B2",
        "ann> /sheet export",
        "ann> /game export",
    ):
        [message] = await stage.play(line)
        posted = stage.server.channel.history(viewer=stage.server.member("ann"))[-1]
        seen.append((message.text, [*map(contents, message.files)], [each.description for each in posted.attachments]))
    return seen


async def test_a_hidden_character_changes_nothing_in_a_players_map_odds_or_export(alley):
    await alley.play('gm> /map new size:9x9\ngm> /map place name:"Ann, Thug" square:"A1, A6"')
    before = await what_a_player_gets_of_the_map_odds_and_files(alley)
    await alley.play('gm> /sheet add name:Ninja stats:"ST 9" hidden:true')
    assert await alley.private("gm> /map place name:Ninja square:A3")
    assert await what_a_player_gets_of_the_map_odds_and_files(alley) == before
    await alley.play("gm> /gm unmark target:Ninja marker:Hidden")
    assert (await what_a_player_gets_of_the_map_odds_and_files(alley))[0][1] != before[0][1]


@pytest.mark.parametrize("name", ["@everyone", "**x", "[a](http://b)", "=1+1"])
async def test_a_name_is_plain_text_in_a_summary_the_log_the_odds_the_map_and_an_export(alley, name):
    await alley.play(f"""
        gm> /sheet add name:"{name}" stats:"ST 10" player:@cy
        gm> /sheet weapon of:"{name}" name:Gun stats:"skill 9, 1d pi"
        gm> /map new size:4x4
        gm> /map place name:all square:A1-D1
        dice 6 6 4
        cy> /attack description:Thug
    """)
    for line in ("gm> /summary now", "ann> /log", "cy> /odds description:Thug", "ann> /map show"):
        [message] = await alley.play(line)
        assert (name in message.text, message.pings) == (True, [])
    assert not any(message.mention_everyone for message in alley.server.channel.history())
    [roster] = await alley.play("gm> /sheet export")
    cell = f"'{name}" if name[0] in "=@" else name  # An apostrophe tells a spreadsheet that it is no formula.
    assert f"\n{cell}," in contents(roster.files[0]).decode()
