"""Catching the messages that the bot sends or edits on the simulated server."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from discord import MessageType
from simcord.backend import Backend
from simcord.backend.models import Message

from bot.cards.markdown import bold
from bot.offline.reading import rendered

_PINNED = MessageType.pins_add.value
"""Discord's own line about a pin, which the bot did not send."""


@dataclass(frozen=True)
class Shown:
    to: str | None
    """The member, for a private message."""
    text: str
    markdown: str
    pings: list[str] = field(default_factory=list)
    buttons: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    edited: bool = False
    menu: list[str] = field(default_factory=list)
    box: str | None = None
    """For a box that has opened, the text that is in it."""


def buttons_of(message: Message) -> list[dict[str, Any]]:
    return [each for row in message.components for each in row["components"] if "label" in each]


def menu_of(message: Message) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each choice of all its menus, after that menu's id."""
    for each in (each for row in message.components for each in row["components"]):
        yield from ((each["custom_id"], option) for option in each.get("options", ()))


def _markdown_of(message: Message) -> str:
    """An embed's author and words follow the message's own."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [bold(embed["author"]["name"]) if "author" in embed else "", embed.get("description", "")]
    return "\n".join(filter(None, parts))


class Transcript:
    def __init__(self, backend: Backend, members: Mapping[int, str], folder: Path) -> None:
        """Attachments are saved in `folder`."""
        self._backend = backend
        self._members = members
        self._folder = folder
        self._touched: dict[int, tuple[Message, list[int] | None]] = {}
        """Each message, with whom it pinged if it is new."""
        backend.commit_message = self._watched(backend.commit_message, new=True)  # type: ignore[method-assign]
        backend.edit_message = self._watched(backend.edit_message, new=False)  # type: ignore[method-assign]

    def _watched(self, call: Callable[..., Message], *, new: bool) -> Callable[..., Message]:
        def watched(*args: object, **options: object) -> Message:
            message = call(*args, **options)
            self._touched.setdefault(message.id, (message, list(message.ping_user_ids) if new else None))
            return message

        return watched

    def take(self) -> list[Shown]:
        """All since it was last asked."""
        touched, self._touched = self._touched, {}
        return [self._shown(message, pings) for message, pings in touched.values() if message.type != _PINNED]

    def _shown(self, message: Message, pings: list[int] | None) -> Shown:
        readers = (name for user_id, name in self._members.items() if message.visible_to(user_id))
        return Shown(
            to=next(readers) if message.is_ephemeral else None,
            text=rendered(_markdown_of(message), self._members).plain,
            markdown=_markdown_of(message),
            menu=[option["label"] for _, option in menu_of(message)],
            pings=[self._members[user_id] for user_id in pings or ()],
            buttons=[button["label"] for button in buttons_of(message)],
            files=[str(self._save(attachment)) for attachment in message.attachments],
            edited=pings is None,
        )

    def _save(self, attachment: Mapping[str, Any]) -> Path:
        path = self._folder / str(attachment["id"]) / Path(attachment["filename"]).name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(self._backend.cdn.get(attachment["url"]) or b"")
        return path
