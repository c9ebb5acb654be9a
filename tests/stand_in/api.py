"""The HTTP API: logging in, the command tree, interactions and their webhooks, and posts to channels."""

import asyncio
import json
from dataclasses import dataclass, field
from fnmatch import fnmatch
from typing import NamedTuple

from aiohttp import web

from tests import conformance
from tests.stand_in.world import BOT, EPHEMERAL

TOKEN = "not-a-real-token"
POSTS = "POST /channels/*/messages"
DEFERRED, DEFERRED_UPDATE, UPDATE = 5, 6, 7
_DELETED = -1
_SECONDS_TO_RESPOND, _SECONDS_TO_FOLLOW_UP = 3, 15 * 60
_LARGEST_FILE = 10 * 2**20
_APPLICATION = {
    "id": "1", "name": "Enfilade", "description": "", "icon": None, "bot_public": False,
    "bot_require_code_grant": False, "owner": BOT, "verify_key": "", "flags": 0,
}  # fmt: skip
_FROM_DISCORD = {"Via": "1.1 google"}
"""A 429 without it comes from the firewall."""


def _json(body, status=200, headers=_FROM_DISCORD):
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers, content_type="application/json")


def _error(status, code):
    return _json({"message": "Refused", "code": code}, status)


class Request(NamedTuple):
    line: str
    body: object
    status: int


@dataclass
class _Fault:
    pattern: str
    status: int
    code: int
    times: int


@dataclass
class Api:
    world: object
    skip: object
    """Lets so many seconds pass."""
    requests: list = field(default_factory=list)
    bits_a_second: int | None = None
    """Of the bot's uplink."""
    latency: float = 0
    """Real seconds that a post takes."""
    most_posts_at_once: int = 0
    left_out: tuple = ()
    """Of a callback's response: `response_message_id`, `resource` or both."""
    _faults: list = field(default_factory=list)
    _limited_until: float = 0
    _is_ban: bool = False
    _nonces: dict = field(default_factory=dict)
    _posting: int = 0

    def fail(self, pattern, status, code=0, times=1):
        self._faults.append(_Fault(pattern, status, code, times))

    def limit_globally(self, seconds, *, by_firewall=False):
        """Interactions and their webhooks are not subject to it."""
        self._limited_until, self._is_ban = self.world.skipped + seconds, by_firewall

    def return_to_normal(self):
        """No fault or limit is left, and no request is remembered."""
        self.requests, self._faults, self._limited_until = [], [], 0
        self.bits_a_second, self.latency, self.most_posts_at_once, self.left_out = None, 0, 0, ()

    def statuses(self, pattern):
        return [request.status for request in self.requests if fnmatch(request.line, pattern)]

    def routes(self):
        handlers = {
            ("GET", "/users/@me"): lambda *_: _json(BOT),
            ("GET", "/oauth2/applications/@me"): lambda *_: _json(_APPLICATION),
            ("GET", "/gateway/bot"): self._gateway,
            ("GET", "/applications/1/commands"): lambda *_: _json(self.world.commands),
            ("PUT", "/applications/1/commands"): self._sync,
            ("POST", "/interactions/{token}/{_}/callback"): self._callback,
            ("POST", "/webhooks/1/{token}"): self._follow_up,
            ("PATCH", "/webhooks/1/{token}/messages/@original"): self._edit_original,
            ("DELETE", "/webhooks/1/{token}/messages/@original"): self._delete_original,
            ("POST", "/channels/{channel}/messages"): self._post,
            ("PATCH", "/channels/{channel}/messages/{message}"): self._edit,
            ("PUT", "/channels/{channel}/messages/pins/{message}"): lambda *_: web.Response(status=204),
            ("DELETE", "/channels/{channel}/messages/pins/{message}"): lambda *_: web.Response(status=204),
        }
        download = web.get("/attachments/{id}", self._download)
        return [download, *(web.route(*route, self._serving(handler)) for route, handler in handlers.items())]

    async def _download(self, request):
        return web.Response(body=self.world.uploads[request.match_info["id"]])

    def _serving(self, handler):
        async def serve(request):
            line = f"{request.method} {request.path}"
            body, files = await _contents(request)
            if files and self.bits_a_second:
                await self.skip(8 * sum(map(len, files.values())) / self.bits_a_second)
            if fnmatch(line, POSTS):
                self._posting += 1
                self.most_posts_at_once = max(self.most_posts_at_once, self._posting)
                await asyncio.sleep(self.latency)
                self._posting -= 1
            refusal = self._refusal(request, line, body, files)
            response = handler(request, body, files) if refusal is None else refusal
            self.requests.append(Request(line, body, response.status))
            return response

        return serve

    def _refusal(self, request, line, body, files):
        if fault := next((each for each in self._faults if each.times and fnmatch(line, each.pattern)), None):
            fault.times -= 1
            if fault.status == 429:
                return _json({"message": "Slow down", "retry_after": 600, "global": False}, 429)
            return _error(fault.status, fault.code)
        if "token" not in request.match_info:
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return _error(401, 0)
            if (left := self._limited_until - self.world.skipped) > 0:
                headers = {"Retry-After": str(round(left))} | ({} if self._is_ban else _FROM_DISCORD)
                return _json({"message": "Slow down", "retry_after": left, "global": True}, 429, headers)
        if any(len(data) > _LARGEST_FILE for data in files.values()):
            return _error(413, 40005)
        if isinstance(body, dict):
            conformance.check_message(body.get("data", body))
        return None

    def _gateway(self, request, *_):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": f"ws://{request.host}/socket", "shards": 1, "session_start_limit": limit})

    def _sync(self, _, body, __):
        self.world.commands = [
            {"description": ""} | each | {"id": str(nth), "application_id": "1"} for nth, each in enumerate(body, 1)
        ]
        return _json(self.world.commands)

    def _callback(self, request, body, files):
        interaction, data = self.world.interactions[request.match_info["token"]], body.get("data", {})
        if interaction.callback:
            return _error(400, 40060)
        if self.world.skipped - interaction.sent_at > _SECONDS_TO_RESPOND:
            interaction.is_lost = True
            return _error(404, 10062)
        interaction.callback = body["type"]
        if body["type"] == UPDATE:
            interaction.original = interaction.pressed
            interaction.original.edit(data, files)
            interaction.note(interaction.original)
        elif body["type"] == DEFERRED_UPDATE:
            interaction.original = interaction.pressed
        else:
            interaction.original = self._reply(interaction, data, files)
        known = {"id": str(interaction.id), "type": 2, "response_message_id": str(interaction.original.id)}
        response = {
            "interaction": {key: value for key, value in known.items() if key not in self.left_out},
            "resource": {"type": body["type"], "message": interaction.original.json()},
        }
        return _json({key: value for key, value in response.items() if key not in self.left_out})

    def _reply(self, interaction, body, files):
        to = interaction.member if body.get("flags", 0) & EPHEMERAL else None
        interaction.note(message := self.world.new_message(interaction.channel, body, files, to))
        return message

    def _answered(self, request):
        """The interaction, while its webhook lasts."""
        interaction = self.world.interactions[request.match_info["token"]]
        is_live = interaction.callback and self.world.skipped - interaction.sent_at <= _SECONDS_TO_FOLLOW_UP
        return interaction if is_live else None

    def _follow_up(self, request, body, files):
        if not (interaction := self._answered(request)):
            return _error(404, 10015)
        # The first after a defer fills its place, and keeps that place's audience.
        if interaction.callback == DEFERRED and not interaction.original.content:
            return self._edit_original(request, body, files)
        return _json(self._reply(interaction, body, files).json())

    def _edit_original(self, request, body, files):
        if not (interaction := self._answered(request)):
            return _error(404, 10015)
        interaction.original.edit(body, files)
        interaction.note(interaction.original)
        return _json(interaction.original.json())

    def _delete_original(self, request, *_):
        interaction = self._answered(request)
        interaction.channel.messages.remove(interaction.original)
        interaction.callback = _DELETED
        return web.Response(status=204)

    def _closed(self, request):
        channel = self.world.channels[int(request.match_info["channel"])]
        if not channel.guild.has_bot:
            return _error(403, 50001)
        return _error(403, 50013) if not channel.takes_posts else channel.refusal and _error(*channel.refusal)

    def _post(self, request, body, files):
        if (refusal := self._closed(request)) is not None:
            return refusal
        channel = self.world.channels[int(request.match_info["channel"])]
        if not (body.get("enforce_nonce") and body["nonce"] in self._nonces):
            self._nonces[body.get("nonce")] = self.world.new_message(channel, body, files)
        return _json(self._nonces[body.get("nonce")].json())

    def _edit(self, request, body, files):
        if (refusal := self._closed(request)) is not None:
            return refusal
        message = self.world.messages[int(request.match_info["message"])]
        message.edit(body, files)
        return _json(message.json())


async def _contents(request):
    """Its JSON, and its files by name."""
    if request.content_type != "multipart/form-data":
        return await request.json() if request.body_exists else None, {}
    form = await request.post()
    files = {each.filename: each.file.read() for each in form.values() if isinstance(each, web.FileField)}
    return json.loads(form["payload_json"]), files
