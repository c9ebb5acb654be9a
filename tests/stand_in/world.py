"""What the stand-in knows, and how Discord would put each thing in JSON."""

import time
from dataclasses import dataclass, field
from itertools import count

import discord

BOT = {"id": "1", "username": "Enfilade", "discriminator": "0", "avatar": None, "bot": True}
EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_WHEN = "2026-01-01T00:00:00+00:00"


@dataclass(eq=False)
class Guild:
    id: int
    has_bot: bool = True
    is_available: bool = True

    def json(self):
        return {"id": str(self.id), "name": "Server", "roles": [], "channels": [], "members": []}


@dataclass(eq=False)
class Channel:
    id: int
    guild: Guild
    parent_id: int | None = None
    """It is a thread, if it has one."""
    denied: set = field(default_factory=set)
    """The permissions that the bot lacks here, by discord.py's names."""
    refusal: tuple[int, int] | None = None
    """The status and code that a post gets for some other reason, such as a lock."""
    messages: list = field(default_factory=list)

    @property
    def app_permissions(self):
        permissions = discord.Permissions.text() | discord.Permissions(view_channel=True)
        permissions.update(**dict.fromkeys(self.denied, False))
        return permissions

    @property
    def takes_posts(self):
        return self.denied.isdisjoint(
            {"view_channel", "send_messages_in_threads" if self.parent_id else "send_messages"}
        )

    @property
    def public(self):
        return [message for message in self.messages if not message.to]

    def json(self):
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": "game"}
        if not self.parent_id:
            return common | {"type": 0, "position": 0}
        metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _WHEN}
        thread = {"type": 11, "parent_id": str(self.parent_id), "owner_id": "1", "thread_metadata": metadata}
        return common | thread | {"message_count": 0, "member_count": 0}


@dataclass(eq=False)
class Message:
    id: int
    channel: Channel
    to: str | None = None
    """The member, for a private one."""
    content: str = ""
    pings: list = field(default_factory=list)
    """Whom it notified when it was made. An edit notifies nobody."""
    components: list = field(default_factory=list)
    files: dict = field(default_factory=dict)

    @property
    def buttons(self):
        parts = (part for row in self.components for part in row["components"])
        return {part["label"]: part["custom_id"] for part in parts if "label" in part}

    def edit(self, body, files):
        self.content = body.get("content") or self.content
        self.components = body.get("components", self.components)
        self.files = files or self.files

    def json(self):
        return {
            "id": str(self.id), "channel_id": str(self.channel.id), "author": BOT, "content": self.content, "type": 0,
            "components": self.components, "flags": EPHEMERAL if self.to else 0, "timestamp": _WHEN,
            "edited_timestamp": None, "tts": False, "mention_everyone": False, "mentions": [], "mention_roles": [],
            "attachments": [], "embeds": [], "pinned": False,
        }  # fmt: skip


@dataclass(eq=False)
class Interaction:
    id: int
    channel: Channel
    member: str
    sent_at: float
    """In skipped seconds."""
    pressed: Message | None = None
    original: Message | None = None
    callback: int | None = None
    """The type of its first response."""
    messages: list = field(default_factory=list)
    """All that was made or edited in answer to it."""
    is_lost: bool = False
    began: float = field(default_factory=time.perf_counter)
    waited: float | None = None
    """Real seconds until the first message with any words in it."""

    @property
    def text(self):
        return "\n".join(message.content for message in self.messages)

    def note(self, message):
        if message not in self.messages:
            self.messages.append(message)
        if message.content and self.waited is None:
            self.waited = time.perf_counter() - self.began


class World:
    def __init__(self):
        self.skipped = 0
        self.guilds, self.channels, self.messages, self.interactions, self.uploads = {}, {}, {}, {}, {}
        self.members = {}
        self.commands = []
        self._serial = count(1)

    def snowflake(self):
        return (int((time.time() + self.skipped) * 1000) - discord.utils.DISCORD_EPOCH << 22) + next(self._serial)

    def new_guild(self):
        guild = Guild(self.snowflake())
        return self.guilds.setdefault(guild.id, guild)

    def new_channel(self, guild, parent=None):
        channel = Channel(self.snowflake(), guild, parent and parent.id)
        return self.channels.setdefault(channel.id, channel)

    def user(self, name):
        user_id = self.members.setdefault(name, self.snowflake())
        return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}

    def member(self, name):
        permissions = discord.Permissions(manage_channels=name == "gm")
        return {"user": self.user(name), "roles": [], "joined_at": _WHEN, "flags": 0, "permissions": permissions.value}

    def new_message(self, channel, body, files, to=None):
        allowed = {int(each) for each in body.get("allowed_mentions", {}).get("users", ())}
        message = Message(self.snowflake(), channel, to)
        message.edit(body, files)
        message.pings = [name for name, it in self.members.items() if it in allowed and f"<@{it}>" in message.content]
        channel.messages.append(message)
        return self.messages.setdefault(message.id, message)
