"""Plays each script in tests/fights.

A comment `#> text` is text that the line before it must have shown. A private reply without one is a failure, and
so is any request that Discord would not take.
"""

from pathlib import Path

import pytest

from tests import conformance

FIGHTS = sorted(Path(__file__).with_name("fights").glob("*.txt"))
SCRIPTS = {path.stem: path.read_text("utf-8") for path in FIGHTS}


@pytest.mark.parametrize("name", SCRIPTS)
async def test_fight(stage, name):
    shown, unexplained = "", None
    for line in [*SCRIPTS[name].splitlines(), ""]:
        if line.startswith("#> "):
            assert line.removeprefix("#> ") in shown
            unexplained = None
            continue
        assert not unexplained, shown
        if messages := await stage.play(line):
            shown = "\n".join(message.text for message in messages)
            unexplained = any(message.to for message in messages)
    conformance.check(stage.server.env)
