"""Hidden characters, secret rolls and hidden numbers."""

import re
from itertools import cycle
from random import Random

import pytest

from tests.conftest import ALLEY, staged
from tests.stored_games import contents
from tests.thoroughness import cases

NINJA = """
    gm> /sheet add name:Ninja stats:"HP 13" hidden:true
    gm> /sheet weapon of:Ninja name:Dart stats:"skill 14, 1d imp, range 20"
"""


async def test_to_players_a_hidden_name_is_an_unknown_one(alley):
    lines = ['ann> /attack description:"M4 at Ninja, 9 yd"', "ann> /sheet show name:Ninja", "ann> /log character:Ninja"]
    before = [await alley.refused(line) for line in lines]
    assert "Ninja joins" in await alley.private(NINJA.strip().splitlines()[0])
    assert [await alley.refused(line) for line in lines] == before
    assert "Ninja HP 13/13 · Hidden" in await alley.private("gm> /status")


async def test_attacking_reveals_it_unless_in_secret(alley):
    mine, theirs = await alley.play(NINJA + 'dice 3 3 3\ngm> /attack as:Ninja description:"Bob, 2 yd" secret:true')
    assert (mine.to, "Needs 14" in mine.text, theirs.pings) == ("gm", True, ["bob"])
    assert "from Someone unseen" in theirs.text
    assert "Ninja" not in await alley.public("bob> [No defence]")
    assert "1d imp" not in await alley.private("ann> [Details]")
    assert "Ninja misses Bob" in await alley.public('dice 5 5 5\ngm> /attack as:Ninja description:"Bob, 2 yd"')
    assert "Ninja HP" in await alley.private("ann> /status")


async def test_an_order_cannot_name_one_since_it_would_be_carried_out_in_public(alley):
    await alley.play(NINJA)
    assert "Ninja" in await alley.refused('gm> /orders as:Thug description:"at deadline: shoot Ninja, 2 yd"')


async def test_one_that_hides_with_a_question_open_takes_its_default_unseen(alley):
    await alley.play('gm> /turn start\ndice 3 3 3\ngm> /attack as:Thug description:"Bob, 2 yd, force"')
    shown = await alley.play("gm> /gm mark target:Bob marker:hidden\nwait 25h")
    assert not any("Bob" in message.text for message in shown if not message.edited)
    assert "Bob dodges" not in await alley.private("ann> /log")


async def test_a_secret_roll_is_seen_by_the_roller_and_the_gm(alley):
    mine, theirs = await alley.play("dice 17\nann> /roll expression:d20 secret:true")
    assert (mine.to, "17" in mine.text, theirs.to, "17" in theirs.text) == ("ann", True, None, False)
    assert "Rolled 17" in await alley.private("gm> [Details]")
    for looking in ("[Details]", "/log"):
        assert "Rolled" not in await alley.private(f"bob> {looking}")


async def test_with_npc_numbers_hidden_players_see_only_how_things_look(alley):
    await alley.play("gm> /game set setting:npc-numbers value:hidden")
    card = await alley.public("""
        dice 3 4 1  5 4 3  3 3 4  4 4 4 3  4 4 4  3 3 3 4  6 4 2
        ann> /attack description:"3 shots at Thug with the M4, 40 yd, aimed 2 s"
    """)
    assert card.splitlines()[3:-1] == [
        "Thug fails to dodge",
        "Hit in the torso",
        "Hit in the left arm, crippled",
        "Knockdown: fails",
        "Thug reeling · Stunned · Prone · Left arm crippled",
    ]
    assert "DR 4" not in await alley.private("ann> [Details]")
    assert "17 − DR 4" in await alley.private("gm> [Details]")
    for looking in ("/status", "/sheet show name:Thug"):
        assert "/12" not in await alley.private(f"ann> {looking}")
    theirs = await alley.public('gm> /gm undo\ndice 5 5 5\ngm> /attack description:"Ann, 9 yd"')
    assert theirs == "Thug misses Ann\n#10"


GM_LINES = [
    '/attack as:"{name}" description:"Thug, 2 yd" secret:true',
    '/attack as:"{name}" description:"Bob, 2 yd, -90, force" secret:true',
    '/attack as:Thug description:"{name}, 2 yd" secret:true',
    '/act as:"{name}" description:"aim at Ann"',
    '/act as:Thug description:"aim at {name}"',
    '/gm set target:"{name}" changes:"HP -= 1"',
    "/gm mark target:all marker:Wet turns:2",
    '/gm do description:"light torch carried by {name}"',
    '/gm do description:"1 cr to {name}\'s leg"',
    '/roll as:"{name}" expression:DX',
    '/orders as:"{name}" description:"at deadline: wait"',
    "/turn start order:initiative",
    "/turn next",
    "/turn end",
    "/gm undo",
    "/summary now",
]
PLAYER_LINES = [
    '/attack description:"M4, 9 yd"',
    '/attack description:"M4 at Ninja, 9 yd"',
    '/attack description:"M4 at Snipr, 9 yd"',
    '/attack description:"M4 at Thug, 9 yd, -3"',
    "/act description:move",
    "/sheet show name:nin",
    "/sheet show name:nobody",
    "/sheet list",
    "/game show",
    "/status",
    "/log",
    "/log file:true",
    "/summary now",
    "[Details]",
]


async def all_that_players_get(folder, lines, name, stats, skill):
    seen = []
    async with staged(folder, ALLEY) as stage:
        await stage.play(f"""
            ann> /roll expression:1d
            gm> /gm set target:Thug changes:"DR 99, torso DR 99, Dodge 0"
            gm> /sheet add name:"{name}" stats:"{stats}" hidden:true
            gm> /sheet weapon of:"{name}" name:"{name}'s gun" stats:"skill {skill}, 1d pi"
        """)
        for line in lines:
            # The same dice for each line, however many the hidden one took before.
            for message in await stage.play(f"dice {'5 ' * 99}\n{line.format(name=name)}"):
                if message.to != "gm":
                    files = [contents(file) for file in message.files]
                    text = re.sub(r"https://\S+", "", message.markdown)
                    seen.append((line, text, message.pings, message.buttons, files))
            seen += [
                await stage.offers("ann", *option, "") for option in (("sheet show", "name"), ("attack", "description"))
            ]
    return seen


@pytest.mark.parametrize("seed", range(cases(quick=1, thorough=4)))
async def test_nothing_that_a_player_gets_differs_with_a_hidden_characters_name_or_numbers(tmp_path_factory, seed):
    random = Random(seed)
    gms, players = (random.sample(each, len(each)) for each in (GM_LINES, PLAYER_LINES))
    lines = [line for gm, ann in zip(gms, cycle(players)) for line in (f"gm> {gm}", f"ann> {ann}")]
    lines.append('ann> /sheet add name:Ninja stats:"ST 9"')
    one = await all_that_players_get(tmp_path_factory.mktemp("one"), lines, "Ninja", "HP 40, DX 15, DR 9", 14)
    other = await all_that_players_get(tmp_path_factory.mktemp("other"), lines, "Sniper Two", "HP 90, DX 8", 9)
    assert one == other


async def test_an_attack_that_ends_with_in_secret_leaves_its_maker_hidden(alley):
    await alley.play("gm> /gm mark target:Thug marker:Hidden")
    shown = await alley.play('dice 6 6 4\ngm> /attack description:"Ann, 5 yd, in secret"')
    assert [each.to for each in shown] == ["gm"]


async def test_a_secret_attack_made_from_its_odds_leaves_its_maker_hidden(alley):
    await alley.play('gm> /gm mark target:Thug marker:Hidden\ngm> /odds description:"Ann, 5 yd, in secret"')
    assert [each.to for each in await alley.play("dice 6 6 4\ngm> [Attack]")] == ["gm"]


async def test_a_secret_attack_out_of_turn_is_not_offered_as_an_order_which_would_be_public(alley):
    [refusal] = await alley.play('gm> /turn start\ngm> /attack description:"Ann, 5 yd, in secret"')
    assert ("Nothing changed" in refusal.text, refusal.buttons) == (True, [])


async def test_with_hidden_numbers_a_dodge_of_only_some_hits_says_so(alley):
    await alley.play("gm> /game set setting:npc-numbers value:hidden")
    assert "Thug dodges some" in await alley.public(
        'dice 2 2 3  3 3 2\nann> /attack description:"3 shots at Thug, 2 yd"'
    )
