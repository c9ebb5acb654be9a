"""`enfilade play` and `enfilade demo`: scripts in, and what each member would see out."""

import asyncio
import io
import json
import sys
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.text import Text

from bot.offline import running, script
from bot.offline.errors import BadScript
from bot.offline.reading import rendered
from bot.offline.script import Line
from bot.offline.server import Server
from bot.offline.transcript import Shown

_INDENT = "    "
_DEMO_SEED = 1
"""The same commands on the demo's page always go the same way, so what one person saw there can be seen again."""


class _Player:
    def __init__(self, server: Server, folder: Path, *, as_json: bool = False, echo: bool = True) -> None:
        self.server, self.folder, self.as_json, self.echo = server, folder, as_json, echo
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        self.console = Console(highlight=False, width=None if sys.stdout.isatty() else 10_000)

    async def play(self, line: Line) -> None:
        shown = await running.run(self.server, line, self.folder)
        if not self.as_json:
            self._draw(line, shown or ())
        elif shown is not None:
            sys.stdout.write(json.dumps({"line": line.number, "messages": [asdict(each) for each in shown]}) + "\n")
            sys.stdout.flush()
        running.check(self.server, line)

    def _draw(self, line: Line, shown: Sequence[Shown]) -> None:
        if self.echo:
            self.console.print(Text(line.text, "green"))
        # A public edit only takes the buttons off a card, or brings the live status up to date.
        for message in (each for each in shown if each.to or not each.edited):
            lines = [
                *([Text(f"(only {message.to} sees this)", "dim")] if message.to else []),
                rendered(message.markdown, self.server.names),
                *([Text(" ".join(f"[{label}]" for label in message.buttons), "magenta")] if message.buttons else []),
                *([Text(f"Menu: {' | '.join(message.menu)}", "magenta")] if message.menu else []),
                *([Text(f"In the box: {message.box}", "magenta")] if message.box else []),
                *map(Text, message.files),
            ]
            for row in Text("\n").join(lines).wrap(self.console, self.console.width - len(_INDENT)):
                self.console.print(Text(_INDENT) + row)
            self.console.print()


@asynccontextmanager
async def _server(database: Path | None, seed: int | None) -> AsyncIterator[Server]:
    with TemporaryDirectory(prefix="enfilade-") as scratch:
        async with Server.open(database or Path(scratch, "games.db"), seed, keep_files=True) as server:
            yield server


async def play(path: Path | None, database: Path | None, seed: int | None, *, as_json: bool) -> None:
    """A script is read whole before any of it is played. At a terminal, a bad line is only a message."""
    lines = script.read(path) if path else None
    typing = not path and sys.stdin.isatty()
    async with _server(database, seed) as server:
        player = _Player(server, path.parent if path else Path(), as_json=as_json, echo=not typing)
        if lines is not None:
            for line in lines:
                await player.play(line)
            return
        if typing and not as_json:
            player.console.print(Text("Type lines such as  gm> /help  and end with Ctrl-D.", "dim"))
        for number, text in enumerate(_typed(), 1):
            try:
                if typed := script.parse_line(number, text):
                    await player.play(typed)
            except BadScript as error:
                if not typing:
                    raise
                sys.stderr.write(f"{error}\n")


def _typed() -> Iterator[str]:
    try:
        yield from (line.decode("utf-8-sig") for line in sys.stdin.buffer)
    except UnicodeDecodeError as error:
        raise BadScript("The input is not UTF-8 text.") from error


async def demo(*, serve: bool, port: int | None) -> None:
    fight = resources.files("bot.offline").joinpath("demo.txt").read_text("utf-8")
    async with _server(None, _DEMO_SEED) as server:
        player = _Player(server, Path())
        for line in script.parse(fight):
            await player.play(line)
        if serve:
            await _serve(server, player.console, port)


async def _serve(server: Server, console: Console, port: int | None) -> None:
    viewers = [server.member(name) for name in ("ann", "gm")]
    async with server.env.preview(server.channel, viewers=viewers, layout="channel", port=port) as page:
        console.print(
            Text(f"Play on in your browser: press Take your turn. Ctrl-C stops it.\n{page.url}"), soft_wrap=True
        )
        closed = asyncio.ensure_future(page.wait_closed())
        while not (await asyncio.wait([closed], timeout=1))[0]:
            server.env.backend.advance_clock(1)  # The simulated clock stands still unless it is moved.
