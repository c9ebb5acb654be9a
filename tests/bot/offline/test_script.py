import tempfile
from pathlib import Path

import discord
import pytest
from discord import app_commands
from discord.ext import commands

from bot.offline import running, script
from bot.offline.errors import BadScript
from bot.offline.script import Command, GoTo, LoadDice, Press, Restart, Wait
from bot.offline.server import Server
from tests.conftest import ALLEY, Stage


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("gm> /game start system:gurps", Command("gm", "game start", {"system": "gurps"})),
        ("Ann>/Status", Command("ann", "status", {})),
        (r'a> /act description:"\"Hi: #1\""', Command("a", "act", {"description": '"Hi: #1"'})),
        ("a> /act as:O'Hara", Command("a", "act", {"as": "O'Hara"})),
        ("a> /act description: “go prone”", Command("a", "act", {"description": "go prone"})),
        ("bob> [Dodge and drop]", Press("bob", "Dodge and drop")),
        ("dice 3 4, 20", LoadDice((3, 4, 20))),
        ("wait 25h", Wait(90_000)),
        ("Wait 1 day 30m", Wait(88_200)),
        ("RESTART", Restart()),
        ("channel #Other", GoTo("other")),
    ],
)
def test_each_kind_of_line(text, step):
    assert [line.step for line in script.parse(f"# a comment\r\n\r\n\t{text}  \r\n")] == [step]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("ann> /attack description:M4 at Thug", "several words"),
        ('ann> /attack description:"M4 at Thug', "several words"),
        ("ann> /act as:a as:b", "twice"),
        ("ann> hello", "comes a /command"),
        ("dice 3 x", "dice takes"),
        ("dice 0", "dice takes"),
        ("wait 3", "wait takes"),
        ("wait 2 fortnights", "wait takes"),
        ("/status", "a line is"),
    ],
)
def test_a_bad_line_is_named_by_its_number(text, named):
    with pytest.raises(BadScript, match=f"Line 2: .*{named}"):
        list(script.parse(f"\n{text}"))


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        ("gm> /dance", "no command /dance"),
        ("gm> /status loudly:yes", "no option loudly"),
        ("gm> [Dodge]", "been shown no"),
        ("channel #", "needs a name"),
        ("dice 7\ngm> /roll expression:1d", "7 for a die with 6 sides"),
    ],
)
async def test_a_line_that_cannot_be_carried_out_is_a_bad_script(stage, lines, named):
    with pytest.raises(BadScript, match=named):
        await stage.play(lines)


async def test_what_discords_client_would_not_send_comes_back_as_a_private_refusal(stage):
    for line in ("/game start system:chess", "/gm undo to:soon", "/attack"):
        assert "Discord would not send this" in await stage.refused(f"gm> {line}")


async def test_a_new_dice_line_replaces_the_dice_left_over(stage):
    assert "Rolled 2" in await stage.public("dice 6 6 6\ndice 2\ngm> /roll expression:1d")


async def test_each_line_takes_a_second_and_wait_moves_the_clock(stage):
    before = stage.server.env.now()
    await stage.play("gm> /help\ndice 1\nwait 1h")
    assert (stage.server.env.now() - before).total_seconds() == 3603


class Mirror(commands.Cog):
    @app_commands.command()
    async def mirror(self, interaction, file: discord.Attachment, channel: discord.TextChannel):
        await interaction.response.send_message(channel.name, file=await file.to_file())


async def test_files_are_read_beside_the_script_and_attachments_are_saved(tmp_path):
    (tmp_path / "ann.txt").write_text("ST 11")
    [line] = script.parse("gm> /mirror file:ann.txt channel:#other")
    async with Server.open(tmp_path / "games.db", cogs=[Mirror]) as server:
        [message] = await running.run(server, line, tmp_path)
        assert (message.text, Path(*message.files).read_text()) == ("other", "ST 11")  # noqa: ASYNC240


@pytest.mark.parametrize(
    ("keep_files", "text", "left"),
    [
        (False, "/mirror file:ann.txt channel:#game", 0),
        (True, "/mirror file:ann.txt channel:#game", 1),
        (True, "say hi", 0),
    ],
)
async def test_a_folder_is_left_behind_only_with_files_that_are_to_be_kept(
    tmp_path, monkeypatch, keep_files, text, left
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / "ann.txt").write_text("ST 11")
    async with Server.open(tmp_path / "games.db", cogs=[Mirror], keep_files=keep_files) as server:
        await running.run(server, script.parse_line(1, f"gm> {text}"), tmp_path)
    assert len(list(tmp_path.glob("enfilade-*"))) == left


async def test_deadlines_run_on_in_a_second_script(tmp_path):
    async with Server.open(tmp_path / "games.db") as server:
        await Stage(server).play(f'{ALLEY}gm> /turn start deadline:"2 hours"')
    async with Server.open(tmp_path / "games.db") as server:
        assert "Time is up for Ann and Bob" in await Stage(server).public("wait 3h")
