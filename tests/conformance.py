"""What Discord requires of a request: its own schema, and the limits that the schema and the simulator miss.

The schema is openapi.json from github.com/discord/discord-api-spec. ENFILADE_DISCORD_SPEC says where it is.
"""

import json
import os
import re
from functools import cache
from pathlib import Path

import pytest
from discord import AppCommandOptionType, AppCommandType, InteractionResponseType
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

SPEC = os.environ.get("ENFILADE_DISCORD_SPEC")
needs_spec = pytest.mark.skipif(not SPEC, reason="ENFILADE_DISCORD_SPEC is not set")

_NESTING = {AppCommandOptionType.subcommand.value, AppCommandOptionType.subcommand_group.value}
_MEDIA_CHANNEL = 16


def check(env):
    """All that the bot has sent: against the limits, and against the schema if there is one."""
    check_limits(env)
    if SPEC:
        for request in env.http_requests:
            if request.json is not None:
                check_schema(request.method, request.path, request.json)


def check_schema(method, path, body):
    error = _error_in(method.lower(), _route(path), json.dumps(body))
    assert not error, f"{method} {path}, at {error.json_path}: {error.message}"


@cache
def _error_in(method, route, text):
    """Every start of the bot sends the same long list of commands, which is checked once."""
    return best_match(_validator(method, route).iter_errors(_with_string_ids(json.loads(text))))


@cache
def _spec():
    spec = json.loads(Path(SPEC).read_bytes())
    # Discord's documentation and discord.py have this type, which the schema leaves out.
    spec["components"]["schemas"]["ChannelTypes"]["oneOf"].append({"const": _MEDIA_CHANNEL})
    return spec


def _route(path):
    fitting = [route for route, pattern in _routes().items() if pattern.fullmatch(path)]
    return min(fitting, key=lambda route: route.count("{"))


@cache
def _routes():
    return {route: re.compile(re.sub(r"{\w+}", "[^/]+", route)) for route in _spec()["paths"]}


@cache
def _validator(method, route):
    schema = _spec()["paths"][route][method]["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator({**schema, "components": _spec()["components"]})


def _with_string_ids(value, key=None):
    """Discord takes an id as a number too, which is how discord.py sends some."""
    if isinstance(value, dict):
        return {name: _with_string_ids(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_with_string_ids(each, key) for each in value]
    return str(value) if key in ("id", "users") and isinstance(value, int) else value


def check_limits(env):
    for request in env.http_requests:
        body = request.json
        if request.method == "PUT" and request.path.endswith("/commands"):
            assert len(body) <= 100
            for command in body:
                if command["type"] == AppCommandType.message.value:
                    assert 1 <= len(command["name"]) <= 32
                    assert not command.get("description")
                else:
                    assert _check_command(command) <= 8_000, command["name"]
        elif body and body.get("type") == InteractionResponseType.modal.value:
            _check_box(body["data"])
        elif body and body.get("type") == InteractionResponseType.autocomplete_result.value:
            _check_choices(body["data"]["choices"])
        elif body:
            check_message(body.get("data", body))
    for channel in env.backend.messages.values():
        for message in channel.values():
            assert all(0 < attachment["size"] <= 10 * 2**20 for attachment in message.attachments)


def _length(text):
    """In UTF-16, the stricter of the ways that Discord might count."""
    return len(text.encode("utf-16-le")) // 2


def _check_command(command, depth=0):
    """Returns how many characters it and all under it come to."""
    name, options, choices = command["name"], command.get("options", []), command.get("choices", [])
    assert re.fullmatch(r"[-\w]{1,32}", name), name
    assert name == name.lower()
    assert 1 <= _length(command["description"]) <= 100, name
    assert len({option["name"] for option in options}) == len(options) <= 25, name
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True), name
    nesting = {option["type"] in _NESTING for option in options}
    assert nesting != {True, False}, name
    assert depth < 2 or True not in nesting, name
    assert not (choices and command.get("autocomplete")), name
    _check_choices(choices)
    own = [name, command["description"], *(f"{choice['name']}{choice['value']}" for choice in choices)]
    return _length("".join(own)) + sum(_check_command(option, depth + 1) for option in options)


def _check_choices(choices):
    assert len(choices) <= 25
    for choice in choices:
        assert 1 <= _length(choice["name"]) <= 100, choice
        assert _length(str(choice["value"])) <= 100, choice


def check_message(message):
    assert _length(message.get("content") or "") <= 2_000
    assert len(str(message.get("nonce", ""))) <= 25
    if message.get("content"):
        assert message["allowed_mentions"]["parse"] == [], "Discord would ping whoever the text names"
    rows = [row["components"] for row in message.get("components") or []]
    assert len(rows) <= 5
    assert all(1 <= len(row) <= 5 for row in rows)
    buttons = [button for row in rows for button in row]
    assert len({button["custom_id"] for button in buttons}) == len(buttons)
    for button in buttons:
        assert 1 <= _length(button["custom_id"]) <= 100, button
        if "options" in button:
            assert 1 <= len({each["value"] for each in button["options"]}) == len(button["options"]) <= 25
            assert all(1 <= _length(each[part]) <= 100 for each in button["options"] for part in ("label", "value"))
        else:
            assert 1 <= _length(button["label"]) <= 80, button
    for embed in message.get("embeds") or []:
        assert 1 <= _length(embed["description"]) <= 4_096


def _check_box(box):
    [labelled] = box["components"]
    field = labelled["component"]
    assert all(1 <= _length(each) <= 45 for each in (box["title"], labelled["label"]))
    assert _length(box["custom_id"]) <= 100
    assert _length(field.get("placeholder") or "") <= 100
    assert len(field.get("value") or "") <= field["max_length"] <= 4_000
