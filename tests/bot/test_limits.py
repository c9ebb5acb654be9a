"""Each limit, at it and just past it, through the real bot and with a cap on memory."""

import gzip
import json
from pathlib import Path
from string import ascii_lowercase

import pytest

from tests.sheet_files import GCA, eqp, gcs, gun, item, ten_megabytes
from tests.stored_games import contents

MEGABYTE = 2**20
HEADROOM = 600 * MEGABYTE
THUG = "Thug, 2 yd"


@pytest.fixture(autouse=True)
def capped_memory(alley):
    """Past the cap comes a MemoryError, which the bot logs as an internal error. Only Linux has such a cap."""
    usage = Path("/proc/self/statm")
    if not usage.exists():
        yield
        return
    import resource

    before = resource.getrlimit(resource.RLIMIT_AS)
    in_use = int(usage.read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + HEADROOM, before[1]))
    yield
    resource.setrlimit(resource.RLIMIT_AS, before)


def armed(stats):
    return f'ann> /sheet weapon name:Big stats:"skill 12, {stats}"'


# What comes first, the line for any amount, the most that it may be, and what the refusal calls that.
TYPED = {
    "description": ("", lambda n: f'ann> /attack description:"{THUG:,<{n}}"', 1_000, "1,000 characters"),
    "name": ("", lambda n: f'gm> /sheet add name:{"x" * n} stats:"ST 9"', 80, "80 characters"),
    "weapon's name": ("", lambda n: f'ann> /sheet weapon name:{"x" * n} stats:"skill 9, 1d pi"', 80, "80 characters"),
    "characters": ("", lambda n: f'gm> /sheet add name:Rat count:{n - 3} stats:"ST 2"', 500, "500 characters"),
    "rounds": (
        "",
        lambda n: f'{armed(f"1d pi, RoF {n}")}\nann> /attack description:"Big at {THUG}, full auto"',
        1_000,
        "1,000 rounds",
    ),
    "projectiles": (
        "",
        lambda n: f'{armed(f"1d pi, range 40/800, RoF 1x{n}")}\nann> /attack description:"Big at Thug, 20 yd"',
        5_000,
        "5,000 projectiles",
    ),
    "dice in an expression": ("", lambda n: f"ann> /roll expression:500d6+{n - 500}d6", 1_000, "1,000 dice"),
    "thousands of dice in a command": (
        'gm> /sheet add name:Wall count:101 stats:"DR 9999"',
        lambda n: f'gm> /gm do description:"1000d pi to {", ".join(f"Wall {nth + 1}" for nth in range(n))}, torso"',
        100,
        "100,000 dice",
    ),
    "brackets": ("", lambda n: f"ann> /roll expression:{'(' * n}1d{')' * n}", 50, "50 levels"),
    "summaries in 59 hours": (
        "",
        lambda n: f'gm> /summary schedule when:"every {59 * 60 // n}m"',
        59,
        "one summary an hour",
    ),
}


@pytest.mark.parametrize(("first", "lines", "most", "named"), TYPED.values(), ids=TYPED)
async def test_what_is_typed_is_taken_at_its_limit_and_refused_past_it(alley, first, lines, most, named):
    *before, past = lines(most + 1).splitlines()
    await alley.play("\n".join([first, *before]))
    assert f"limit of {named}" in await alley.refused(past)
    assert await alley.public(lines(most))


def nested_json(depth):
    return gcs(notes=json.loads("[" * (depth - 1) + "]" * (depth - 1)))


def nested_xml(depth):
    return GCA.replace(b"</gca5>", b"<a>" * (depth - 1) + b"</a>" * (depth - 1) + b"</gca5>")


def with_weapons(count):
    return gcs(equipment=[item(f"Gun {nth}", gun()) for nth in range(count)])


def roster_of(characters):
    return "\n".join(["name,ST", *(f"Rat {nth},2" for nth in range(characters - 3))]).encode()


UPLOADED = {
    "bytes": ("a.gcs", lambda n: gcs().ljust(n), 10 * MEGABYTE, "10 MB"),
    "nested JSON": ("a.gcs", nested_json, 50, "50 levels"),
    "nested XML": ("a.gca5", nested_xml, 50, "50 levels"),
    "records in a sheet": ("a.gcs", lambda n: gcs(notes=[{}] * (n - gcs().count(b"{"))), 20_000, "20,000 records"),
    "weapons": ("a.gcs", with_weapons, 100, "100 weapons"),
    "characters": ("a.csv", roster_of, 500, "500 characters"),
}


@pytest.mark.parametrize(("name", "data", "most", "named"), UPLOADED.values(), ids=UPLOADED)
async def test_what_is_uploaded_is_taken_at_its_limit_and_refused_past_it(alley, attach, name, data, most, named):
    assert f"limit of {named}" in await alley.refused(f"gm> /sheet import {attach(name, data(most + 1))}")
    assert await alley.public(f"gm> /sheet import {attach(name, data(most))}")


async def test_a_weapon_typed_in_can_be_the_100th_but_not_the_101st(alley, attach):
    await alley.play(f"gm> /sheet import {attach('a.gcs', with_weapons(99))}")
    assert await alley.public('gm> /sheet weapon of:Mara name:Axe stats:"skill 9, 1d cut"')
    assert "limit of 100 weapons" in await alley.refused('gm> /sheet weapon of:Mara name:Bow stats:"skill 9, 1d imp"')


def packed(data, size):
    """With spaces after it, up to this size once unpacked. It is made in parts, to stay under the cap itself."""
    megabytes, rest = divmod(size - len(data), MEGABYTE)
    return gzip.compress(data + b" " * rest) + gzip.compress(b" " * MEGABYTE) * megabytes


async def test_a_packed_game_may_come_to_100_mb(alley, attach):
    [exported] = await alley.play("gm> /game export")
    game = contents(exported.files[0])
    await alley.play("channel other")
    for size in (100 * MEGABYTE + 1, 5_000 * MEGABYTE):
        assert "limit of 100 MB" in await alley.refused(f"gm> /game import {attach('game.gz', packed(game, size))}")
    assert await alley.public(f"gm> /game import {attach('game.gz', packed(game, 100 * MEGABYTE))}")


BOMBS = {
    "commas": ("a.csv", lambda: ten_megabytes(b"name,ST\nAnn", b",", b"9"), "2,000,000 values"),
    "empty rows": ("a.csv", lambda: ten_megabytes(b"name,ST", b"\n", b"Ann,9"), "2,000,000 values"),
    "records": ("a.eqp", lambda: ten_megabytes(b'{"version":5,"rows":[', b"{},", b"{}]}"), "50,000 records"),
    "modes": ("a.eqp", lambda: eqp(item("Gun", *[{}] * 10_001)), "10,000 weapon modes"),
    "elements": ("a.gca5", lambda: ten_megabytes(b"<gca5>", b"<a/>", b"</gca5>"), "400,000 elements"),
    "stats": (
        "a.csv",
        lambda: b"name,stats" + b"".join(b"\nRat %d,%bST 2" % (nth, b";" * 3_900) for nth in range(300)),
        "40,000 stats",
    ),
}


@pytest.mark.parametrize(("name", "data", "named"), BOMBS.values(), ids=BOMBS)
async def test_a_file_is_refused_for_what_it_holds(alley, attach, name, data, named):
    assert f"limit of {named}" in await alley.refused(f"gm> /sheet import {attach(name, data())}")


async def test_a_small_packed_file_of_100_mb_of_empty_records_is_refused(alley, attach):
    bomb = gzip.compress(b'{"tables":{"log":[') + gzip.compress(b"{}," * (MEGABYTE // 3)) * 99
    await alley.play("channel other")
    assert "limit of 200,000 records" in await alley.refused(f"gm> /game import {attach('game.gz', bomb)}")


async def test_rows_that_a_spreadsheet_fills_out_with_empty_cells_are_read_as_usual(alley, attach):
    padded = b"".join(row + b"," * 16_382 + b"\r\n" for row in roster_of(500).splitlines())
    assert "Rat 0, Rat 1, Rat 2 and 494 more join" in await alley.public(f"gm> /sheet import {attach('a.csv', padded)}")


async def test_a_name_of_megabytes_in_a_sheet_is_cut_short(alley, attach):
    name = "@a@ " * 2_000_000
    sheet = gcs(equipment=[item(name, gun(), replacements={"a": "Gun " * 100_000})])
    assert "Weapons · Gun Gun" in await alley.public(f"gm> /sheet import {attach('a.gcs', sheet)}")


async def test_a_sheet_can_have_500_skills_but_not_501(alley):
    skills = [f"Zq{first}{second} 9" for first in ascii_lowercase for second in ascii_lowercase]
    for part in (skills[:250], skills[250:500]):
        await alley.public(f'gm> /sheet edit name:Thug stats:"{", ".join(part)}"')
    assert "skills is past the limit of 500" in await alley.refused(f'gm> /sheet edit name:Thug stats:"{skills[500]}"')


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('gm> /sheet add name:Rat count:999999999 stats:"ST 2"', "500 characters"),
        ("ann> /roll expression:99999999d6", "1,000 dice"),
        (f"ann> /roll expression:{'(' * 500}", "50 levels"),
    ],
    ids=["characters", "dice", "brackets"],
)
async def test_far_past_a_limit_is_refused_before_any_of_the_work_is_done(alley, line, named):
    assert f"limit of {named}" in await alley.refused(line)


async def test_a_flood_is_refused_past_30_commands_in_10_seconds(alley):
    ann, channel = alley.server.member("ann"), alley.server.channel
    replies = [(await ann.slash(channel, "status")).response.content for _ in range(31)]
    assert ["limit of 30" in reply for reply in replies] == [False] * 30 + [True]
    assert "Thug" in await alley.private("wait 10s\nann> /status")
