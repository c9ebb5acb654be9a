"""Plays each script in tests/fights.

A comment `#> text` is text that the line before it must have shown. A private reply without one is a failure, and
so is any request that Discord would not take.
"""

import re
from pathlib import Path

import pytest

from tests import conformance
from tests.sheet_files import SAMPLES, needs_samples

FIGHTS = sorted(Path(__file__).with_name("fights").glob("*.txt"))
SCRIPTS = {path.stem: path.read_text("utf-8") for path in FIGHTS}


@pytest.mark.parametrize("name", SCRIPTS)
async def test_fight(stage, name):
    await assert_plays_as_it_says(stage, SCRIPTS[name])


@needs_samples
async def test_the_sample_knight_and_thief_win_a_fight_with_no_ruling(stage):
    script = (FIGHTS[0].parent / "with_samples/gurps-crypt.txt").read_text("utf-8")
    await assert_plays_as_it_says(stage, re.sub(r"SAMPLES(/\S+)", lambda file: f'"{SAMPLES}{file[1]}"', script))


async def assert_plays_as_it_says(stage, script):
    shown, unexplained = "", None
    for line in [*script.splitlines(), ""]:
        if line.startswith("#> "):
            assert line.removeprefix("#> ") in shown
            unexplained = None
            continue
        assert not unexplained, shown
        messages = await stage.play(line)
        if line.strip() and not line.startswith("#"):
            shown = "\n".join(message.text for message in messages)
            unexplained = any(message.to for message in messages)
    conformance.check(stage.server.env)
