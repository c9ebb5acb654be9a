"""Which kind of file an upload is, and the system's own models from it."""

import re
from dataclasses import replace
from pathlib import PurePath

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import name_key
from rules.core.commands.imports import Arrival, Library
from rules.gurps.printed import names, sheets, weapons
from storage.files import gca, gcs, rosters
from storage.files.uploads import title_of


def read(filename: str, data: bytes) -> Arrival | Library | None:
    """Reads a GCS or GCA sheet, or a GCS library. Returns None for any other file, such as a roster."""
    suffix = PurePath(filename).suffix.lower()
    opening = re.sub(rb"^[\s\x00\xef\xbb\xbf\xfe\xff]*", b"", data[:200])[:1]
    if suffix in rosters.SUFFIXES:
        return None
    if suffix == ".gca4":
        raise Refusal("That is a GCA 4 file, which is too old. Open it in GCA 5, save it as .gca5, and upload that.")
    if opening == b"<" or suffix == ".gca5":
        printed = gca.read_sheet(data)
    elif suffix == ".eqp":
        return _library(data)
    elif opening == b"{" or suffix == ".gcs":
        printed = gcs.read_sheet(data)
    else:
        return None
    name = printed.name if name_key(printed.name) else title_of(filename)
    return replace(sheets.read(printed), name=names.short(name, limits.LONGEST_NAME_TO_NUMBER))


def _library(data: bytes) -> Library:
    found, library = gcs.read_library(data), Library({}, [])
    if not found:
        raise Refusal("That library has no weapons in it. Upload an equipment library that has.")
    seen: dict[tuple[str, ...], int] = {}
    for modes in found:
        limits.WEAPONS.check(len(modes))
        name = names.short(modes[0].item, names.LONGEST_ITEM - 6)
        seen[name_key(name)] = nth = seen.get(name_key(name), 0) + 1
        name = f"{name} #{nth}" if nth > 1 else name
        library.items[name], notes = weapons.read_all([replace(mode, item=name) for mode in modes])
        library.notes.extend(notes)
    return library
