"""Taking an export apart as it is unpacked, into its header and its rows."""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from io import BytesIO, TextIOWrapper
from typing import IO, NamedTuple, TypeAlias, cast

from rules.core.base import limits
from rules.core.base.refusal import Refusal

EXPORT_AGAIN = "Upload the file that /game export gave, unchanged."
_CHUNK, _LARGEST_CHUNK = 2**16, 2**21
_ROW_DEPTH = 4
_MOST_KEYS = 20

Row: TypeAlias = dict[str, object]


class Scanned(NamedTuple):
    header: Row
    """The plain values at the top of the file."""
    tables: set[str]
    is_regular: bool
    """Whether everything in the file is where an export would have it."""


def scan(data: bytes, keep: Callable[[str, Row], bool]) -> Scanned:
    """Calls `keep` with each row and its table's name. `keep` returns whether the row belongs in that table.

    Whatever is out of place is counted and skipped, so that a file can still be refused for its version or its size.
    """
    header: Row = {}
    row: Row = {}
    tables, keys, rows, strays = set[str](), list[str](), 0, 0
    for event, value in _events(data):
        in_tables = keys[:1] == ["tables"]
        if event == "map_key":
            keys[-1] = str(value)
        elif event in ("start_map", "start_array"):
            strays += not _belongs(event, len(keys), in_tables)
            row = {} if len(keys) < _ROW_DEPTH else row
            keys.append("")
            limits.NESTING.check(len(keys))
        elif event in ("end_map", "end_array"):
            if in_tables and len(keys) == _ROW_DEPTH:
                rows, strays = rows + 1, strays + (not keep(keys[1], row))
                limits.ROWS.check(rows)
            keys.pop()
            tables.update(keys[1:] if in_tables and len(keys) == 2 and len(tables) < _MOST_KEYS else ())
        else:
            holder = header if len(keys) == 1 else row if in_tables and len(keys) == _ROW_DEPTH else None
            if holder is None or keys[-1] in holder or len(holder) >= _MOST_KEYS:
                strays += 1
            else:
                holder[keys[-1]] = value
        limits.GAME_RECORDS.check(strays)
    return Scanned(header, tables, not strays)


def _belongs(event: str, depth: int, in_tables: bool) -> bool:
    """Whether an object or a list may start here. An export is `{"tables": {"name": [{row}, ...]}}`."""
    return event == ("start_array" if depth == 2 else "start_map") and (not depth or (in_tables and depth < _ROW_DEPTH))


def _events(data: bytes) -> Iterator[tuple[str, object]]:
    import ijson

    found = ijson.sendable_list()
    parser, size, unfinished = ijson.basic_parse_coro(found, use_float=True), _CHUNK, 0
    try:
        text = _as_text(data)
        while chunk := text.read(size):
            parser.send(chunk.encode())
            # The parser starts a long string again with each chunk, so the chunks grow while it lasts.
            unfinished = 0 if found else unfinished + len(chunk.lstrip())
            limits.ONE_VALUE.check(unfinished / limits.MEGABYTE)
            size = max(_CHUNK, min(unfinished, _LARGEST_CHUNK))
            yield from found
            found.clear()
        parser.close()
    except (OSError, EOFError, zlib.error, UnicodeDecodeError, ijson.JSONError) as error:
        raise Refusal(f"That file is cut short, damaged or not JSON. {EXPORT_AGAIN}") from error


def _as_text(data: bytes) -> IO[str]:
    file: IO[bytes] = BytesIO(data)
    if data.startswith(b"\x1f\x8b"):
        file = cast(IO[bytes], gzip.open(file))  # noqa: SIM115
        limits.UNPACKED.check(file.seek(limits.UNPACKED.most * limits.MEGABYTE + 1) / limits.MEGABYTE)
        file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    return TextIOWrapper(file, encoding)
