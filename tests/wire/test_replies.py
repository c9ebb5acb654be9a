"""Answering interactions within their three seconds."""

import json
import sqlite3
from contextlib import closing
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from tests.stand_in.api import DEFERRED
from tests.wire.scenes import DUEL, SHARES_A_BOT, once_pinned, said

pytestmark = SHARES_A_BOT


async def test_a_slow_change_is_deferred_in_time_and_still_pings(shared):
    await shared.play(DUEL)
    with closing(sqlite3.connect(shared.folder / "games.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        attack = await shared.send('gm> /attack description:"Ann\'s torso, 2 yd"')
        await shared.until(lambda: attack.callback, skipping=0.1)
        await shared.skip(10)
    await shared.answered(attack)
    assert [(each.to, each.pings) for each in attack.messages] == [("gm", []), (None, ["ann"])]


async def test_a_slow_press_on_a_panel_still_takes_the_panel_away(shared):
    await shared.play(f"{DUEL}\ngm> /turn start\nann> [Take your turn]")
    with closing(sqlite3.connect(shared.folder / "games.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        press = await shared.send("ann> [End turn]")
        await shared.until(lambda: press.callback, skipping=0.1)
    await shared.until(lambda: said(shared.channel, "Thug is up"))
    assert (press.pressed.content.startswith("Played"), press.pressed.buttons) == (True, {})


async def test_an_export_of_650_kb_arrives_at_1_megabit_a_second(shared):
    noise = Random(1).randbytes(700 * 700)
    (shared.folder / "noise.png").write_bytes(_png(noise, 700))
    await shared.play(f"{DUEL}\ngm> /map new size:9x9 background:noise.png\ngm> /map new size:9x9 background:noise.png")
    shared.api.bits_a_second = 1_000_000
    export = await shared.play("gm> /game export")
    [message] = export.messages
    assert (export.callback, message.to) == (DEFERRED, "gm")
    assert len(message.files["game.json"]) > 650_000
    assert json.loads(message.files["game.json"])["format"] == "enfilade-game"


def _png(greys, side):
    Image.frombytes("L", (side, side), greys).save(file := BytesIO(), "PNG")
    return file.getvalue()


async def test_no_first_response_carries_a_file_and_one_that_pings_still_notifies(shared):
    await shared.play(
        f'{DUEL}\ngm> /map new size:9x9\ngm> /map place name:"Ann, Thug" square:"A1, A6"\ngm> /turn start'
    )
    await once_pinned(shared)
    shared.api.bits_a_second = 1_000
    lines = ["ann> /odds description:Thug", "ann> /map show public:true", "ann> /log file:true", "gm> /summary now"]
    for line, to in zip(lines, ["ann", None, "ann", None], strict=True):
        interaction = await shared.play(line)
        shown = await shared.until(lambda: [each for each in interaction.messages if each.files])  # noqa: B023
        assert [each.to for each in shown] == [to]
    assert shown[0].pings == ["ann"]


async def test_an_upload_that_fails_is_owned_up_to(shared):
    await shared.play(DUEL)
    shared.api.fail("PATCH /webhooks/*", 400)
    export = await shared.play("gm> /game export")
    await shared.until(lambda: "Discord would not take game.json: the upload failed. Try again." in export.text)


async def test_a_card_that_cannot_fill_its_deferred_place_is_posted_and_the_place_is_taken_away(shared):
    await shared.play(DUEL)
    shared.api.fail("PATCH /webhooks/*", 400, times=2)
    made = await shared.play("gm> /map new size:9x9")
    assert [(each.to, list(each.files)) for each in shared.channel.messages[4:]] == [(None, ["map.png"]), ("gm", [])]
    assert made.text.strip() == "That is done."


@pytest.mark.parametrize("left_out", [("response_message_id",), ("response_message_id", "resource")])
async def test_the_reply_is_true_when_a_callbacks_response_has_no_message_id(shared, left_out):
    shared.api.left_out = left_out
    await shared.play(f"{DUEL}\ngm> /game delete")
    deletion = await shared.play("gm> [Delete]")
    await shared.until(lambda: not shared.stored("SELECT 1 FROM games"))
    assert deletion.text == "Deleted.\ngm deleted this channel’s game."
    assert len(said(shared.channel, "A game begins")) == 1


async def test_text_past_an_options_limit_is_refused_by_name_and_given_back(shared):
    await shared.play(DUEL)
    for line, limit in [("/sheet show name", "200 characters in a name"), ("/attack description", "1,000 characters")]:
        refusal = await shared.play(f"ann> {line}:{'ﷺ' * 3_000}")
        await shared.until(lambda: refusal.text.count("ﷺ") == 3_000)  # noqa: B023
        assert f"limit of {limit}" in refusal.text
        assert {message.to for message in refusal.messages} == {"ann"}
    assert shared.stored("SELECT max(entry) FROM log") == [(4,)]
