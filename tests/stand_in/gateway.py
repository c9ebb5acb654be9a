"""The gateway: heartbeats, sessions that can be resumed, and servers coming and going."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.stand_in.world import BOT

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 7, 9, 10, 11


@dataclass(eq=False)
class _Session:
    id: str
    shard: list
    events: list = field(default_factory=list)


class Gateway:
    def __init__(self, world):
        self.heard = Counter()
        """How many of each opcode the bot has sent."""
        self.heartbeat_ms = 41_250
        self.is_down = False
        self.closes_with = None
        """A close code, in answer to IDENTIFY."""
        self.session = None
        self.identified = asyncio.Event()
        self._world = world
        self._socket = self._hung = None

    @property
    def is_connected(self):
        return bool(self._socket) and not self._socket.closed

    async def serve(self, request):
        if self.is_down:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": self.heartbeat_ms}})
            async for frame in socket:
                if socket is not self._hung:
                    await self._answer(socket, request.url.with_query(None), **frame.json())
        return socket

    async def _answer(self, socket, url, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif op == IDENTIFY and self.closes_with:
            await socket.close(code=self.closes_with)
        elif op == IDENTIFY:
            await self._begin(socket, url, d.get("shard", [0, 1]))
        elif op == RESUME and self.session and d["session_id"] == self.session.id:
            self._socket = socket
            for missed in self.session.events[d["seq"] :]:
                await socket.send_json(missed)
            await self.dispatch("RESUMED", {})
        elif op == RESUME:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
        self.heard[op] += 1

    async def _begin(self, socket, url, shard):
        self._socket, self.session = socket, _Session(str(self._world.snowflake()), shard)
        self.identified.set()
        mine = [each for each in self._world.guilds.values() if each.has_bot and (each.id >> 22) % shard[1] == shard[0]]
        guilds = [{"id": str(each.id), "unavailable": True} for each in mine]
        ready = {"user": BOT, "guilds": guilds, "session_id": self.session.id, "resume_gateway_url": str(url)}
        await self.dispatch("READY", ready | {"shard": shard})
        for guild in (each for each in mine if each.is_available):
            await self.dispatch("GUILD_CREATE", guild.json() | {"unavailable": False})

    async def dispatch(self, name, data):
        """While the connection is lost, it waits for the session to be resumed. With no session it is lost too."""
        if self.session:
            self.session.events.append(
                event := {"op": DISPATCH, "s": len(self.session.events) + 1, "t": name, "d": data}
            )
            if self.is_connected:
                with suppress(ConnectionError):
                    await self._socket.send_json(event)

    async def drop(self, *, ending_the_session=False):
        socket, self._socket = self._socket, None
        if ending_the_session:
            self.session = None
        await socket.close(code=4000)

    async def ask_to_reconnect(self):
        socket, self._socket = self._socket, None
        await socket.send_json({"op": RECONNECT})

    def hang(self):
        """The connection stays open, and nothing more comes over it."""
        self._hung, self._socket = self._socket, None

    async def invite_bot(self, guild):
        guild.has_bot = True
        await self.dispatch("GUILD_CREATE", guild.json())

    async def remove_bot(self, guild):
        guild.has_bot = False
        await self.dispatch("GUILD_DELETE", {"id": str(guild.id)})

    async def set_available(self, guild, is_available):
        guild.is_available = is_available
        await self.dispatch(
            "GUILD_CREATE" if is_available else "GUILD_DELETE", guild.json() | {"unavailable": not is_available}
        )
