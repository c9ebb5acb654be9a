"""/map, and the picture."""

import pytest
from PIL import Image

from tests.alt_texts import alt_texts
from tests.conftest import ALLEY, staged
from tests.stored_games import contents, game_of

MAP = """
    gm> /map new size:20x10
    gm> /map terrain kind:wall squares:F1-F3
    gm> /map place name:"Ann, Bob, Thug" square:"B5, E1, L5"
"""
LURKER = """
    gm> /sheet add name:Annika stats:"HP 10" side:Ghosts hidden:true
    gm> /map place name:Annika square:M5
"""


@pytest.fixture
async def mapped(tmp_path):
    async with staged(tmp_path, ALLEY + MAP) as stage:
        yield stage


async def picture(stage, lines):
    *_, last = await stage.play(lines)
    return contents(last.files[0])


async def test_the_map_goes_with_a_summary(mapped):
    await mapped.play('ann> /act description:"move to C5"')
    assert await picture(mapped, "gm> /summary now") == await picture(mapped, "gm> /map show public:true")
    assert alt_texts(mapped)[-1] == "Map, 20 by 10, 1 square = 1 yd. Ann at C5; Bob at E1; Thug at L5."


async def test_show_measures_from_ones_own_character_or_else_says_who_is_where(mapped):
    assert "Thug · L5 · 8 yd · behind a wall" in await mapped.private("bob> /map show")
    assert "Ann at B5, Bob at E1 and Thug at L5" in await mapped.public("gm> /map show public:true")


async def test_the_hidden_are_only_on_the_gms_private_copy(mapped):
    lines = (
        "ann> /map show",
        "gm> /map show public:true",
        "gm> /map terrain kind:open squares:A1",
        'ann> /odds description:"suppress at L5, 10 shots"',
    )

    async def seen():
        shown = [message for line in lines for message in await mapped.play(line)]
        return [(each.text.partition("#")[0], contents(each.files[0])) for each in shown]

    without = await seen()
    await mapped.play(LURKER)
    assert await seen() == without
    assert await picture(mapped, "ann> /act description:wait\ngm> /summary now") == without[0][1]
    assert not any("Annika" in each for each in alt_texts(mapped))
    assert await picture(mapped, "gm> /map show") != without[0][1]
    assert "Annika at M5" in alt_texts(mapped)[-1]


async def test_bad_input_is_refused_by_name(mapped, tmp_path):
    Image.new("1", (5_001, 5_000)).save(tmp_path / "huge.png")
    (tmp_path / "words.png").write_text("no picture")
    for line, reason in {
        "gm> /map new size:201x5": "200 squares",
        "gm> /map new size:big": "“big”",
        f'gm> /map new size:9 background:"{tmp_path / "huge.png"}"': "25 megapixels",
        f'gm> /map new size:9 background:"{tmp_path / "words.png"}"': "not a picture",
        "gm> /map place name:Thug square:U1": "U1 is off the map",
        "gm> /map place name:Thug square:F1": "F1 is a wall",
        'gm> /map place name:"Ann, Bob" square:A1': "1 square for Ann and Bob",
        "gm> /map terrain kind:wall squares:L5": "Thug is at L5",
        "gm> /map terrain kind:lava squares:A1": "“lava”",
        "ann> /map terrain kind:wall squares:A1": "GM",
        "ann> /map place name:Bob square:A1": "another player’s",
        'ann> /act description:"move to B11"': "B11 is off the map",
        'ann> /act description:"move to K5"': "too long",
        'bob> /act description:"move to G1"': "A wall stands between E1 and G1",
        'ann> /attack description:"Thug Q7"': "“Q7”",
        'ann> /attack description:"shoot at L5"': "at Thug",
    }.items():
        assert reason in await mapped.refused(line)


async def test_in_a_fight_a_player_moves_and_does_not_place(mapped):
    await mapped.play("gm> /turn start")
    assert "move to A1" in await mapped.refused("ann> /map place name:Ann square:A1")
    assert "move to" not in await mapped.refused("ann> /map place name:Ann square:off")
    await mapped.play('ann> /orders description:"at deadline: move to D5"')
    assert "Ann moves to D5" in await mapped.public("wait 25h")


async def test_undo_takes_back_a_move_and_a_new_map(mapped):
    before = await picture(mapped, "gm> /map show")
    await mapped.play('ann> /act description:"move to C5"\ngm> /map new size:3\ngm> /gm undo\ngm> /gm undo')
    assert await picture(mapped, "gm> /map show") == before


async def test_a_map_and_its_background_move_with_the_game(alley, tmp_path):
    Image.new("RGB", (40, 20), "navy").save(tmp_path / "sea.png")
    await alley.play(MAP.replace("20x10", f'20x10 background:"{tmp_path / "sea.png"}"'))
    before = await game_of(alley)
    [export] = await alley.play("gm> /game export")
    *_, shown = await alley.play(f'channel away\ngm> /game import file:"{export.files[0]}"\ngm> /map show')
    after = await game_of(alley)
    assert after.board.features == before.board.features
    assert [each.square for each in after.characters] == [each.square for each in before.characters]
    with Image.open(shown.files[0]) as drawn:
        red, _, blue = drawn.getpixel((900, 80))
    assert blue > red + 50


async def test_a_name_that_the_picture_cannot_spell_is_given_in_the_message(alley):
    await alley.play('gm> /sheet add name:安娜 stats:"ST 10"\ngm> /map new size:5x5')
    assert "On the map, 1 is 安娜" in await alley.public("gm> /map place name:安娜 square:A1")
    assert "On the map, 1 is 安娜" in await alley.private("ann> /map show")


async def test_an_unknown_kind_of_terrain_is_refused_with_the_kinds_that_there_are(alley):
    await alley.play("gm> /map new size:5x5")
    for kind in ("water", "wool"):
        assert "wall, hard cover, soft cover, open, door" in await alley.refused(
            f"gm> /map terrain kind:{kind} squares:A1"
        )
