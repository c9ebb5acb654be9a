import json
import logging
import subprocess
import sys
import tempfile

import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.conftest import THIS_CHECKOUT

FIGHT = """\
# Ann shoots, and Bob is asked.
gm> /game start system:gurps
gm> /sheet add name:Ann player:@ann stats:"ST 11"
gm> /sheet add name:Bob player:@bob stats:"ST 11"
ann> /sheet weapon name:Gun stats:"skill 12, 1d pi"
dice 3 3 3
ann> /attack description:"Bob's torso, 2 yd"
bob> /gm undo
"""


@pytest.fixture
def folder(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))  # For the pictures that `play` and `demo` keep.
    caplog.set_level(logging.NOTSET, "bot")  # This puts back the level that the command sets.
    return tmp_path


def enfilade(*arguments, typed=""):
    """In a process of its own."""
    command, environment = [sys.executable, "-m", "bot", *arguments], THIS_CHECKOUT | {"TMPDIR": tempfile.gettempdir()}
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", env=environment, timeout=60)


def play(*arguments, typed=""):
    """In this process, which saves a second."""
    return CliRunner().invoke(app, ["play", *arguments], input=typed, catch_exceptions=False)


def test_json_has_a_line_for_each_that_acts_and_a_second_script_carries_on(folder):
    (folder / "fight.txt").write_text(FIGHT, encoding="utf-8-sig", newline="\r\n")
    first = enfilade("play", "fight.txt", "--db", "games.db", "--json")
    lines = {line["line"]: line["messages"] for line in map(json.loads, first.stdout.splitlines())}
    assert (first.returncode, first.stderr, list(lines)) == (0, "", [2, 3, 4, 5, 7, 8])
    assert lines[7][0].items() >= {"to": None, "pings": ["bob"], "files": []}.items()
    assert (lines[7][0]["buttons"][0], lines[8][0]["to"]) == ("Dodge (8)", "bob")

    second = play("--db", "games.db", typed="dice 6 6 6 4\nbob> [Dodge]\nbob> [Dodge]\n")
    assert (second.exit_code, second.stderr) == (0, "")
    assert "Bob HP 7/11" in second.stdout
    assert "no [Dodge] button left" in second.stdout


def test_a_seed_gives_the_same_dice(folder):
    runs = [play("--seed", seed, typed="gm> /roll expression:30d6").stdout for seed in "112"]
    assert runs[0] == runs[1] != runs[2]


@pytest.mark.parametrize(
    ("content", "named"), [(b"gm> /help\nfly", "Line 2"), ("gm> /help".encode("utf-16"), "UTF-8"), (None, "be read")]
)
def test_a_bad_script_plays_nothing_and_fails_with_one_sentence(folder, content, named):
    if content:
        (folder / "fight.txt").write_bytes(content)
    result = play("fight.txt")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert named in result.stderr


def test_the_demo_plays_its_fight_and_exits_without_a_terminal(folder):
    result = enfilade("demo")
    assert (result.returncode, result.stderr) == (0, "")
    places = [result.stdout.find(event) for event in ("Rebel goes to ground", "Rebel is Shaken", "Ann dodges on 12")]
    assert 0 < places[0] < places[1] < places[2]
    assert "sees this" not in result.stdout


def test_numpy_and_pillow_are_not_loaded_at_start_up():
    check = "import sys, bot.cli, bot.client, bot.cogs; print(*{'numpy', 'PIL'} & set(sys.modules))"
    assert not subprocess.run(
        [sys.executable, "-c", check], capture_output=True, check=True, env=THIS_CHECKOUT
    ).stdout.strip()
