"""What runs in the bot's process: `enfilade run`, pointed at the stand-in, with clocks that can be moved on.

`python -m tests.stand_in.launch <address> <heartbeat timeout> <face>`. Every die shows that face, unless it is 0. Each
line on stdin is a number of seconds to skip, which is acknowledged on stdout once what fell due has had its turn.
"""

import asyncio
import inspect
import os
import secrets
import sys
import threading
import time
from functools import partialmethod

import discord
import time_machine
import yarl

from bot.__main__ import main


class _Loop(asyncio.SelectorEventLoop):
    skipped = 0

    def __init__(self):
        super().__init__()
        self._clock = time_machine.travel(time.time() + float(os.environ["SECONDS_SKIPPED"])).start()
        threading.Thread(target=self._listen, daemon=True).start()

    def time(self):
        return super().time() + self.skipped

    def _listen(self):
        for line in open(0, closefd=False):  # noqa: SIM115
            asyncio.run_coroutine_threadsafe(self._skip(float(line)), self)

    async def _skip(self, seconds):
        """A tick that is still running would miss the next skip, and take the gap for an outage. It is not waited for
        without end, since it may itself be waiting for time to pass."""
        self.skipped += seconds
        self._clock.shift(seconds)
        for _ in range(400 if seconds >= 60 else 1):
            await asyncio.sleep(0.003)
            if not any(map(_is_mid_tick, asyncio.all_tasks())):
                break
        os.write(1, b"\n")


def _is_mid_tick(task):
    return task.get_name().endswith("Enfilade._tick") and inspect.iscoroutine(task.get_coro().cr_await)


class _Policy(asyncio.DefaultEventLoopPolicy):
    _loop_factory = _Loop


if __name__ == "__main__":
    _, address, heartbeat_timeout, face = sys.argv
    assert yarl.URL(address).host == "127.0.0.1"
    discord.http.Route.BASE = address
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(address).with_scheme("ws") / "socket"
    waits = {"heartbeat_timeout": float(heartbeat_timeout), "guild_ready_timeout": 0.05}
    discord.Client.__init__ = partialmethod(discord.Client.__init__, **waits)
    if int(face):
        secrets.randbelow = lambda _: int(face) - 1
    asyncio.set_event_loop_policy(_Policy())
    sys.argv[1:] = ["run"]
    main()
