"""Starting and stopping `enfilade run`."""

import signal
import ssl

import pytest
import trustme

from tests import conformance
from tests.stand_in.api import TOKEN
from tests.stand_in.service import Discord

SYNC = "PUT /applications/1/commands"


async def last_words(bot):
    """Besides its routine log, which has the date in front."""
    assert await bot.ended() == 1
    [line] = [line for line in bot.log.splitlines() if " INFO " not in line]
    return line


async def test_a_process_takes_its_own_shard_and_on_sigterm_stops_cleanly(discord):
    await discord.start(ENFILADE_SHARD_COUNT="4", ENFILADE_SHARD_IDS="2")
    assert discord.gateway.session.shard == [2, 4]
    assert await discord.bot.stop() == 0
    assert discord.bot.log.endswith("Stopped, with every game saved\n")
    assert TOKEN not in discord.bot.log
    assert not (discord.folder / "games.db-wal").exists()


async def test_the_commands_are_declared_for_server_installs_only_and_every_text_has_a_limit(running):
    def options_in(command):
        for option in command.get("options", ()):
            yield option
            yield from options_in(option)

    commands = running.world.commands
    assert {tuple(command["integration_types"]) for command in commands} == {(0,)}
    texts = [each for command in commands for each in options_in(command) if each["type"] == 3]
    assert texts
    assert all(0 < each.get("max_length", 0) <= 6_000 or each["choices"] for each in texts)
    if conformance.SPEC:
        [sent] = [request.body for request in running.api.requests if request.line == SYNC]
        conformance.check_schema(*SYNC.split(), sent)


@pytest.mark.parametrize(("code", "advice"), [(4004, "rejected the token: reset it"), (4011, "ENFILADE_SHARD_COUNT")])
async def test_a_close_code_at_start_gets_one_line(discord, code, advice):
    discord.gateway.closes_with = code
    assert advice in await last_words(await discord.launch())


@pytest.mark.parametrize("request_line", ["GET /users/@me", "GET /gateway/bot"])
async def test_a_503_at_start_gets_one_line(discord, request_line):
    discord.api.fail(request_line, 503)
    assert "discordstatus.com and try again" in await last_words(await discord.launch())


async def test_a_rejected_token_gets_one_line(discord):
    assert "rejected the token: reset it" in await last_words(await discord.launch(DISCORD_TOKEN="another"))


async def test_a_certificate_that_is_not_trusted_gets_one_line(tmp_path):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    async with Discord.on_loopback(tmp_path, tls) as discord:
        assert "update its root certificates" in await last_words(await discord.launch())


async def test_ctrl_c_during_a_rate_limited_sync_stops_cleanly(discord):
    discord.api.fail(SYNC, 429)
    bot = await discord.launch()
    await discord.until(lambda: "rate limited" in bot.log)
    assert await bot.stop(signal.SIGINT) == 0
    assert bot.log.endswith("Stopped, with every game saved\n")
    assert discord.api.statuses(SYNC) == [429]
