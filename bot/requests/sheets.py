"""Characters and weapons as they arrive: pasted, uploaded, or from the armoury."""

import re
from collections.abc import Sequence

import discord

from bot.cards import proposals
from bot.cards.buttons import ForWords
from bot.cards.proposals import Answerable
from bot.parsing import names, rosters, stat_blocks, stat_lines
from bot.parsing.completion import containing
from bot.parsing.interpreting.suggestions import Suggestions
from bot.refereeing.table import Table
from rules.core.base.refusal import Refusal
from rules.core.base.text import name_key, without_quotations
from rules.core.commands import imports, roster
from rules.core.engine.hidden_parts import in_parts
from rules.core.engine.system import AnySystem
from rules.core.language.stats import lacking
from rules.core.model.characters import Weapon
from storage import armoury
from storage.files import rosters as roster_files

_OF_A_SPELL = r"(?i)(?:^|,)\s*(?:spell\b|missile\b|cost \d|resisted by)"
"""A weapon's stat line that has one of these is taken for a spell's."""


def paste(table: Table, sent: ForWords, block: str) -> None:
    """If it is refused, it can be edited in its box."""
    try:
        admit(table, imports.as_told(stat_blocks.read(block, table.play.system), None, None, None, hidden=sent.secret))
    except Refusal as refusal:
        raise Answerable(proposals.Offering(sent, block, Suggestions(refusal))) from refusal


def admit(table: Table, arrivals: Sequence[imports.Arrival], player: discord.User | None = None) -> None:
    if any(each.hidden for each in arrivals):
        table.require_gm("hide a character")
    imports.admit(table.play, arrivals, owner(table, player), handing_over=bool(player))


def arm(table: Table, name: str, stats: str, of: str | None) -> None:
    if table.play.system.spellbook and re.search(_OF_A_SPELL, without_quotations(stats)):
        teach(table, name, stats, of)
        return
    owners = table.own_group(of, "of")
    system, held = table.play.system, [bool(owner.sheet.called(name)) for owner in owners]
    changes = stat_lines.read(stats, system.weapon_line, revising=any(held))
    stocked: list[Weapon] = []
    if not all(held) and lacking(system.weapon_line, system.weapon, changes):
        name, stocked = _from_the_armoury(table, name)
    in_parts(table.play, owners, lambda part: roster.arm(table.play, part, name, changes, stocked))


def teach(table: Table, name: str, stats: str, of: str | None) -> None:
    changes = stat_lines.read(stats, roster.spellbook_of(table.play.system).line)
    in_parts(table.play, table.own_group(of, "of"), lambda part: roster.teach(table.play, part, name, changes))


def seat_of(table: Table, player: discord.User) -> int:
    if player.id != table.caller.user_id:
        table.require_gm("give a character to someone else")
    return table.person(player.id, is_bot=player.bot).seat


def owner(table: Table, player: discord.User | None) -> int | None:
    return seat_of(table, player) if player else None if table.me.is_gm else table.me.seat


def read_file(filename: str, data: bytes, system: AnySystem) -> list[imports.Arrival] | imports.Library:
    from storage.files import block_files, other_kinds, sheets  # The last brings in a whole system.

    other_kinds.refuse(filename, data)
    found = sheets.read(filename, data)
    if isinstance(found, imports.Library):
        return found
    if found:
        return [found]
    if blocks := block_files.read(filename, data):
        return stat_blocks.read(blocks.text, system, unnamed=blocks.title)
    return rosters.read(*roster_files.read(data), system)


def stock(table: Table, library: imports.Library) -> None:
    table.require_gm("stock the armoury")
    table.output.undoable = False
    imports.stock(table.play, library, armoury.names(table.database, table.stored))
    table.output.statements.append(armoury.insert_items(table.stored, library.items))


def _from_the_armoury(table: Table, typed: str) -> tuple[str, list[Weapon]]:
    stocked = armoury.names(table.database, table.stored)
    if not stocked:
        return typed, []
    # Indexing a whole library for one name is slow, and any that could be meant has its first word in it.
    likely = containing(" ".join(name_key(typed)[:1]), stocked) or names.nearest(typed, stocked)
    name = names.pick(typed, likely, "weapon in the armoury called")
    return name, armoury.modes(table.database, table.stored, name)
