"""Logging errors without their words, which may quote a token or what a member typed."""

import logging
import sqlite3
import traceback
from types import TracebackType

import discord


def brief(error: BaseException) -> str:
    """Its kind, and of its cause only what can be nobody's text."""
    match error:
        case discord.HTTPException():
            cause = f"status {error.status}, code {error.code}"
        case sqlite3.Error():
            cause = getattr(error, "sqlite_errorname", "")
        case OSError():
            cause = error.strerror or ""
        case _:
            cause = ""
    return f"{type(error).__name__} ({cause})" if cause else type(error).__name__


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        """A lost connection, which discord.py makes again by itself, needs no traceback."""
        if record.name == "discord.shard" and record.exc_info and (error := record.exc_info[1]):
            record.msg, record.args, record.exc_info = f"{record.getMessage()} ({brief(error)})", None, None
        return super().format(record)

    def formatException(  # noqa: N802
        self, ei: tuple[type[BaseException] | None, BaseException | None, TracebackType | None]
    ) -> str:
        error, chain = ei[1], list[BaseException]()
        while error and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\n".join("".join([*traceback.format_tb(each.__traceback__), brief(each)]) for each in reversed(chain))
