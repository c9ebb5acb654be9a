"""The command tree, and the kinds of request that the scripts in tests/fights do not bring about."""

import pytest
from discord import app_commands

from tests import conformance


async def test_files_edits_and_posts_are_as_discord_requires(alley):
    await alley.play("""
        gm> /map new size:9x9
        ann> /odds description:"Thug, 10 yd"
        ann> /log file:true
        gm> /game export
        gm> /summary schedule when:"every 1h"
        gm> /turn start
        wait 61m
        gm> /game delete
        gm> [Cancel]
    """)
    sent = [request.json for request in alley.server.env.http_requests if request.method == "POST"]
    assert any(body.get("nonce") and body.get("attachments") for body in sent)
    conformance.check(alley.server.env)


async def test_every_autocomplete_is_as_discord_requires(alley):
    await alley.play(f'gm> /sheet add name:{"🎲x" * 38} count:30 stats:"ST 9"')
    commands = [each for each in alley.server.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    offered = [
        await alley.offers("gm", command.qualified_name, option.display_name, "")
        for command in commands
        for option in command.parameters
        if option.autocomplete
    ]
    assert max(map(len, offered)) == 25
    conformance.check(alley.server.env)


@conformance.needs_spec
@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PUT", "/applications/1/commands", [{"name": "roll", "options": [{"type": 3, "name": "dice"}]}]),
        ("POST", "/channels/1/messages", {"content": "Hit", "components": [{"type": 1, "components": []}]}),
        ("POST", "/interactions/1/token/callback", {"type": 4, "data": {"content": 7}}),
        ("POST", "/webhooks/1/token", {"content": "Hit", "allowed_mentions": {"users": ["ann"]}}),
    ],
)
def test_the_schema_tells_a_bad_request(method, path, body):
    with pytest.raises(AssertionError, match=method):
        conformance.check_schema(method, path, body)
