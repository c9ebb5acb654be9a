"""Just enough of Discord, on loopback, for a bot in a process of its own to log in and connect."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.test_utils import TestServer

TOKEN = "not-a-real-token"
_USER = {"id": "1", "username": "Enfilade", "discriminator": "0", "avatar": None}
_APPLICATION = {
    "id": "1", "name": "Enfilade", "description": "", "icon": None, "bot_public": False,
    "bot_require_code_grant": False, "owner": _USER, "verify_key": "", "flags": 0,
}  # fmt: skip
_POINTED_HERE = """
import discord, yarl
discord.http.Route.BASE = "http://127.0.0.1:{port}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:{port}/socket")
"""


class StandIn:
    def __init__(self):
        self.identified = asyncio.Queue()
        self.port = None
        self._commands = []

    async def answer(self, request):
        if request.path == "/socket":
            return await self._gateway(request)
        if request.method == "PUT":
            self._commands = [each | {"id": "1", "application_id": "1"} for each in await request.json()]
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        answers = {
            "/users/@me": _USER,
            "/oauth2/applications/@me": _APPLICATION,
            "/gateway/bot": {"url": f"ws://127.0.0.1:{self.port}/socket", "shards": 1, "session_start_limit": limit},
        }
        response = web.json_response(answers.get(request.path, self._commands))
        response.headers["Content-Type"] = "application/json"
        return response

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for message in socket:
            if (sent := message.json())["op"] == 2:
                shard = sent["d"].get("shard", [0, 1])
                ready = {
                    "user": _USER,
                    "guilds": [],
                    "session_id": "1",
                    "resume_gateway_url": str(request.url),
                    "shard": shard,
                }
                await socket.send_json({"op": 0, "s": 1, "t": "READY", "d": ready})
                self.identified.put_nowait(shard)
        return socket

    @asynccontextmanager
    async def bot(self, code, folder, **settings):
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1]), "DISCORD_TOKEN": TOKEN}
        environment |= {"ENFILADE_DATABASE": str(Path(folder, "games.db")), **settings}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", _POINTED_HERE.format(port=self.port) + code),
            env=environment,
            cwd=folder,
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()


RUN_ENFILADE = "import sys; sys.argv[1:] = ['run']; from bot.__main__ import main; main()"


@asynccontextmanager
async def discord_on_loopback():
    stand_in, application = StandIn(), web.Application()
    application.router.add_route("*", "/{path:.*}", stand_in.answer)
    async with TestServer(application, host="127.0.0.1") as server:
        stand_in.port = server.port
        yield stand_in
