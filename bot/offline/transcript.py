"""Catching the messages that the bot sends or edits on the simulated server."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from simcord.backend import Backend
from simcord.backend.models import Message

from bot.offline.reading import rendered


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


def buttons_of(message: Message) -> list[dict[str, Any]]:
    return [button for row in message.components for button in row["components"]]


class Transcript:
    def __init__(self, backend: Backend, members: Mapping[int, str]) -> None:
        self._backend = backend
        self._members = members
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
        return [self._shown(message, pings) for message, pings in touched.values()]

    def _shown(self, message: Message, pings: list[int] | None) -> Shown:
        readers = (name for user_id, name in self._members.items() if message.visible_to(user_id))
        return Shown(
            to=next(readers) if message.is_ephemeral else None,
            text=rendered(message.content, self._members).plain,
            markdown=message.content,
            pings=[self._members[user_id] for user_id in pings or ()],
            buttons=[button["label"] for button in buttons_of(message)],
            files=[str(self._save(attachment)) for attachment in message.attachments],
            edited=pings is None,
        )

    @cached_property
    def _folder(self) -> Path:
        return Path(mkdtemp(prefix="enfilade-"))

    def _save(self, attachment: Mapping[str, Any]) -> Path:
        path = self._folder / str(attachment["id"]) / Path(attachment["filename"]).name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(self._backend.cdn.get(attachment["url"]) or b"")
        return path
