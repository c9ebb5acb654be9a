"""The whole stand-in: it starts the bot, moves time on, and sends members' commands and presses."""

import asyncio
import signal
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path
from time import perf_counter

from aiohttp import web
from aiohttp.test_utils import TestServer
from discord import AppCommandOptionType as OptionType

from bot.offline import script
from tests.stand_in.api import Api
from tests.stand_in.gateway import Gateway
from tests.stand_in.process import PATIENCE_SECONDS, Process
from tests.stand_in.world import Interaction, World

_COMMAND, _PRESS = 2, 3
_LONGEST_SKIP = 10 * 60
"""The bot takes a gap of a quarter of an hour for an outage."""
_NEVER = 10**9


class Discord:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.world = World()
        self.gateway = Gateway(self.world)
        self.api = Api(self.world, self.skip)
        self.guild = self.world.new_guild()
        self.channel = self.world.new_channel(self.guild)
        self.address = self.bot = None

    @classmethod
    @asynccontextmanager
    async def on_loopback(cls, folder, tls=None):
        discord, application = cls(folder), web.Application(client_max_size=2**25)
        application.add_routes([web.get("/socket", discord.gateway.serve), *discord.api.routes()])
        server = TestServer(application, host="127.0.0.1")
        await server.start_server(ssl=tls)
        discord.address = str(server.make_url(""))
        try:
            yield discord
        finally:
            if discord.bot:
                await discord.bot.stop(signal.SIGKILL)
            await server.close()

    # The bot and its clock

    async def launch(self, *, heartbeat_timeout=_NEVER, face=3, **settings):
        arguments = ["-m", "tests.stand_in.launch", self.address, str(heartbeat_timeout), str(face)]
        self.bot = await Process.start(arguments, self.folder, SECONDS_SKIPPED=str(self.world.skipped), **settings)
        return self.bot

    async def start(self, **options):
        bot = await self.launch(**options)
        await self.until(lambda: "Ready" in bot.log)

    async def skip(self, seconds, step=_LONGEST_SKIP):
        while seconds > 0:
            self.world.skipped += (part := min(seconds, step))
            seconds -= part
            if self.bot.is_running:
                await self.bot.skip(part)

    async def until(self, condition, skipping=0):
        """Returns what the condition gave. Each look at it lets `skipping` seconds pass."""
        began = perf_counter()
        while not (found := condition()):
            assert self.bot.is_running, self.bot.log
            assert perf_counter() - began < PATIENCE_SECONDS, self.bot.log
            await asyncio.sleep(0.05 if skipping else 0.002)
            await self.skip(skipping)
        return found

    def stored(self, sql, *parameters):
        with closing(sqlite3.connect(self.folder / "games.db")) as connection:
            return connection.execute(sql, parameters).fetchall()

    # Members

    async def play(self, lines, channel=None):
        """Commands and presses in the script format. Returns the last, once its cards are all sent."""
        channel = channel or self.channel
        for line in script.parse(lines):
            interaction = await self.answered(await self._send(line.step, channel))
        owed = "SELECT 1 FROM messages WHERE channel_id = ? AND message_id IS NULL AND entry > 0"
        await self.until(lambda: not self.stored(owed, channel.id))
        return interaction

    async def send(self, line, channel=None):
        """One line, without waiting for its answer."""
        [line] = script.parse(line)
        return await self._send(line.step, channel or self.channel)

    async def answered(self, interaction):
        """Its first words have come, other than those which only close a defer."""
        await self.until(lambda: interaction.is_lost or interaction.text.removeprefix("Done.").strip())
        return interaction

    async def _send(self, step, channel):
        world = self.world
        interaction = Interaction(world.snowflake(), channel, step.member, world.skipped)
        world.interactions[str(interaction.id)] = interaction
        if isinstance(step, script.Press):
            interaction.pressed, custom_id = await self.until(lambda: _button(channel, step))
            particulars = {"type": _PRESS, "data": {"custom_id": custom_id, "component_type": 2}}
            particulars["message"] = interaction.pressed.json()
        else:
            particulars = {"type": _COMMAND, "data": self._command(step)}
        common = {
            "id": str(interaction.id), "token": str(interaction.id), "application_id": "1", "version": 1,
            "guild_id": str(channel.guild.id), "channel": channel.json(), "member": world.member(step.member),
            "app_permissions": channel.app_permissions.value, "attachment_size_limit": 10 * 2**20,
        }  # fmt: skip
        interaction.began = perf_counter()
        await self.gateway.dispatch("INTERACTION_CREATE", common | particulars)
        return interaction

    def _command(self, command):
        """As the tree that the bot sent declares it. Like a client that is out of date, it checks no option."""
        top, *below = command.name.split()
        declared = next(each for each in self.world.commands if each["name"] == top)
        data = leaf = {"id": declared["id"], "name": top, "type": 1, "resolved": {"users": {}, "attachments": {}}}
        for name in below:
            declared = next(each for each in declared["options"] if each["name"] == name)
            leaf["options"] = [{"name": name, "type": OptionType.subcommand.value}]
            [leaf] = leaf["options"]
        types = {option["name"]: OptionType(option["type"]) for option in declared["options"]}
        leaf["options"] = [
            {"name": name, "type": types[name].value, "value": self._value(types[name], typed, data["resolved"])}
            for name, typed in command.options.items()
        ]
        return data

    def _value(self, kind, typed, resolved):
        match kind:
            case OptionType.integer:
                return int(typed)
            case OptionType.boolean:
                return typed == "true"
            case OptionType.user:
                user = self.world.user(typed.removeprefix("@"))
                resolved["users"][user["id"]] = user
                return user["id"]
            case OptionType.attachment:
                number, path = str(self.world.snowflake()), self.folder / typed
                self.world.uploads[number] = data = path.read_bytes()
                urls = dict.fromkeys(["url", "proxy_url"], f"{self.address}/attachments/{number}")
                resolved["attachments"][number] = {"id": number, "filename": path.name, "size": len(data), **urls}
                return number
        return typed


def _button(channel, press):
    for message in reversed(channel.messages):
        for label, custom_id in message.buttons.items():
            if message.to in (None, press.member) and label.partition(" (")[0] == press.label:
                return message, custom_id
    return None
