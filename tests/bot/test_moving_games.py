"""/game export and /game import."""

import gzip
import json
import re

import pytest

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from storage.database import Statement
from storage.exports.reading import Imported
from tests.sheet_files import eqp, gun, item
from tests.stored_games import contents, game_of

MID_FIGHT = """
    gm> /turn start
    gm> /gm mark target:Thug marker:kneeling
    dice 3 3 3
    ann> /attack description:"Bob's torso, 3 shots, 10 yd"
"""
PLAYING_ON = [
    "dice 5 5 4  1 1 1 1  1 1 1 1  1 1 1 1\nbob> [Dodge]",
    'dice 6 6 4\nbob> /attack description:"Thug, 9 yd"',
    "gm> /turn done",
    'ann> /sheet weapon name:Derringer stats:"skill 9"',
]


async def export(stage):
    [shown] = await stage.play("gm> /game export")
    assert shown.to == "gm"
    return shown.files[0]


def game_in(data):
    with Imported() as imported:
        imported.read(data)
        return imported.stored.game


async def played_on(stage):
    cards = [await stage.public(lines) for lines in PLAYING_ON]
    return [re.sub(r"#\d+|until .*", "", card) for card in cards]


async def test_a_game_exported_with_a_question_open_plays_on_identically(alley, attach):
    await alley.play(f"gm> /sheet import {attach('arms.eqp', eqp(item('Derringer', gun())))}" + MID_FIGHT)
    file = await export(alley)
    at_home, ending = await played_on(alley), await game_of(alley)
    assert "hit from Ann?" in await alley.public(f'channel away\ngm> /game import file:"{file}"')
    await alley.play("gm> /sheet edit name:Ann player:@ann\ngm> /sheet edit name:Bob player:@bob")
    assert await played_on(alley) == at_home
    abroad = await game_of(alley)
    assert [(it.sheet, it.condition, it.markers) for it in abroad.characters] == [
        (it.sheet, it.condition, it.markers) for it in ending.characters
    ]


async def test_an_export_names_nobody_and_grants_nothing_but_keeps_the_log(alley):
    await alley.play(MID_FIGHT)
    assert "Only this game’s GM" in await alley.refused("ann> /game export")
    file = await export(alley)
    assert not re.search(rb"\d{15}", contents(file))
    assert "already has a GURPS game" in await alley.refused(f'gm> /game import file:"{file}"')
    await alley.play(f'channel away\ncy> /game import file:"{file}"')
    assert "GM: @cy\n" in await alley.private("ann> /game show")
    assert await alley.refused("bob> /answer choice:dodge")
    await alley.play("cy> /gm undo")
    assert not (await game_of(alley)).prompts


async def test_a_file_that_is_not_as_it_was_exported_is_refused(alley):
    await alley.play(MID_FIGHT)
    data = contents(await export(alley))
    whole = json.loads(data)

    def having(**tables):
        return json.dumps(whole | {"tables": whole["tables"] | tables}).encode()

    assert game_in(gzip.compress(data)) == await game_of(alley)
    for bad, cause in [
        (data[:-20], "cut short"),
        (gzip.compress(data)[:-20], "cut short"),
        (gzip.compress(bytes(2**20)) * 101, "100 MB"),
        (json.dumps(whole | {"version": whole["version"] + 1}).encode(), "newer"),
        (eqp(), "not an exported game"),
        (having(games=[]), "damaged"),
        (having(characters=[]), "damaged"),
        (having(people=[]), "damaged"),
        (having(characters=[{"id": 1, "data": "{}"}]), "damaged"),
        (
            json.dumps(json.loads(having(characters=[{"id": 1, "data": '{"sheet":7}'}])) | {"version": 1}).encode(),
            "damaged",
        ),
        (having(log=whole["tables"]["log"][1:]), "damaged"),
        (having(armoury=[{"name": "Gun", "modes": "[7]"}]), "damaged"),
        (having(games=[whole["tables"]["games"][0] | {"preset": "chess"}]), "damaged"),
    ]:
        with pytest.raises(Refusal, match=cause):
            game_in(bad)


async def test_an_import_refuses_a_question_that_could_never_be_answered(alley, attach):
    await alley.play(MID_FIGHT)
    data = contents(await export(alley))
    await alley.play("channel away")
    for old, new in [(rb"\"dodge\"", rb"\"duck\""), (rb"\"default\":\"dodge\"", rb"\"default\":\"parry\"")]:
        assert old in data
        assert "damaged" in await alley.refused(f"gm> /game import {attach('game.json', data.replace(old, new))}")


async def test_a_question_too_long_for_a_message_is_cut_there_and_its_game_still_moves(alley):
    [*_, asked] = await alley.play(f'gm> /gm do description:"ask Ann, Bob DX {"+1 -1 " * 150}"')
    assert (asked.buttons, "…" in asked.text) == (["Roll", "Details"], True)
    file = await export(alley)
    assert "Roll for Ann" in await alley.public(f'channel away\ngm> /game import file:"{file}"')


async def copy_the_last_entry(stage, times, report="report"):
    [(game, last)] = await stage.server.database.read("SELECT game_id, max(entry) FROM log")
    copy = (
        f"SELECT game_id, entry + ?, at, seat, NULL, {report}, earlier, NULL FROM log WHERE (game_id, entry) = (?, ?)"
    )
    rows = [(nth + 1, game, last) for nth in range(times)]
    await stage.server.database.commit([Statement(f"INSERT INTO log {copy}", rows)])


async def test_a_game_too_big_for_a_file_goes_without_its_oldest_log_and_says_so(alley, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD", limits.UPLOAD._replace(most=2))
    await alley.play('gm> /gm set target:Thug changes:"HP -= 1"')
    # Each copy has 0.1 MB that cannot be packed, so at most 20 of the 30 fit in 2 MB.
    await copy_the_last_entry(alley, 30, "json_set(report, '$.typed', hex(randomblob(104858)))")
    [exported] = await alley.play("gm> /game export")
    first = int(re.search(r"log before #(\d+) is left out", exported.text)[1])
    assert (18 <= first <= 24, len(contents(exported.files[0])) <= 2 * 2**20) == (True, True)
    await alley.play(f'channel away\ngm> /game import file:"{exported.files[0]}"')
    assert "Thug HP 11/12" in await alley.private("gm> /status")
    assert f"begins at #{first}" in await alley.refused("gm> /gm undo to:1")
    assert "Thug HP 12/12" in await alley.public(f"gm> /gm undo to:{first - 1}")


async def test_an_undo_of_thousands_of_entries_is_one_card_and_survives_an_export(alley):
    await alley.play('gm> /gm set target:Thug changes:"HP -= 1"')
    await copy_the_last_entry(alley, 2_000)
    [card] = await alley.play("gm> /gm undo to:6")
    assert ("1,989 more" in card.text, "Thug HP 12/12" in card.text) == (True, True)
    file = await export(alley)
    await alley.play(f'channel away\ngm> /game import file:"{file}"')
    assert "undone by #2008" in await alley.private("gm> /log")
    assert "undoes #6" in await alley.public("gm> /gm undo")


async def test_an_export_taken_for_a_sheet_is_sent_to_the_right_command(alley):
    assert "/game import" in await alley.refused(f'gm> /sheet import file:"{await export(alley)}"')
