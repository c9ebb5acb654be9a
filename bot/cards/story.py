"""What happened over some entries of the log, as everyone may know it: what it came to, and then the deeds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from bot.cards.markdown import bold, card_link, code, quoted, small, text
from rules.core.base.text import counted
from rules.core.model.events import Deed, Event, Presence
from rules.core.model.retelling import Changes, by_what_changed, changes_in, weight, with_falls
from rules.core.model.secrets import ANYONE, events_seen_by
from storage.games import StoredGame
from storage.log import Entry

_MOST_DEEDS, _MOST_UNDONE = 12, 4
_MOST_LINES, _MOST_NAMES = 16, 12
"""Under each heading, and on each of its lines."""


class _Told(NamedTuple):
    entry: Entry
    event: Event


class Story:
    def __init__(self, stored: StoredGame, oldest_first: Iterable[Entry], hidden: Iterable[int]) -> None:
        """Nothing is told of how the characters that are `hidden` now have changed."""
        self._stored, self._hidden = stored, {*hidden}
        seen = [_Told(entry, event) for entry in oldest_first for event in events_seen_by(entry.report, ANYONE)]
        self._told = [each for each in seen if not each.entry.undone_by]
        self._undone = [each for each in seen if each.entry.undone_by]

    def outcome(self) -> Iterator[str]:
        """Who fell, who was hurt, what else changed, and what the GM took back."""
        changes = self._changes(each.event for each in self._told if each.event.deed is not Deed.UNDO)
        # Newcomers share one line, so that each one's own is about what then happened to it.
        joined = [Changes(each.name, presence=each.presence) for each in changes if each.presence == [Presence.JOINED]]
        changes = [replace(each, presence=[]) if each.presence == [Presence.JOINED] else each for each in changes]
        yield from _under("Down", _phrases(each for each in changes if each.fell))
        yield from _under("Hurt", _phrases(each for each in changes if each.lost and not each.fell))
        yield from _under("Changed", _phrases([*(each for each in changes if not (each.lost or each.fell)), *joined]))
        yield from _under("Taken back by the GM", list(self._taken_back()))

    def _taken_back(self) -> Iterator[str]:
        """The entries here that were undone, and what undoing any from before them changed."""
        entries = [(number, list(told)) for number, told in groupby(self._undone, lambda each: each.entry.number)]
        for number, told in entries[-_MOST_UNDONE:]:
            events = [each.event for each in told]
            deeds = [each.text for each in sorted(events, key=weight, reverse=True) if each.is_told][:2]
            if parts := [*deeds, *_phrases(self._changes(events))[:3]]:
                yield f"#{number} ({' · '.join(parts)})"
        undoing = (each for each in self._told if each.event.deed is Deed.UNDO)
        in_order = sorted([*self._undone, *undoing], key=lambda each: each.entry.number)
        yield from _phrases(each.on_balance() for each in self._changes(each.event for each in in_order))

    def _changes(self, events: Iterable[Event]) -> list[Changes]:
        return [changes for character, changes in changes_in(events).items() if character not in self._hidden]

    def deeds(self) -> Iterator[str]:
        """A paragraph for each round. When much has happened, it keeps what left a mark and what came last."""
        told = [each for each in self._told if each.event.is_told]
        kept = sorted(sorted(range(len(told)), key=lambda nth: (weight(told[nth].event), nth))[-_MOST_DEEDS:])
        for number, in_round in groupby((told[nth] for nth in kept), lambda each: each.event.round):
            sentences = [self._linked(list(alike)) for _, alike in groupby(in_round, lambda each: each.entry.number)]
            yield " ".join([bold(f"Round {number}"), *sentences] if number else sentences)
        if lesser := len(told) - len(kept):
            yield small(f"{code('/log')} has {counted(lesser, 'lesser event')} besides")

    def _linked(self, of_one_entry: Sequence[_Told]) -> str:
        entry = of_one_entry[0].entry
        sentences = [f"{text(with_falls(each.event))}." for each in of_one_entry]
        return " ".join(
            [*sentences, card_link(entry.number, self._stored.server_id, *entry.card)] if entry.card else sentences
        )


def _phrases(changes: Iterable[Changes]) -> list[str]:
    return by_what_changed(changes, _MOST_NAMES)


def _under(heading: str, lines: list[str]) -> Iterator[str]:
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [f"… and {len(lines) - _MOST_LINES + 1:,} more lines. /log file:true has them all"]
    if lines:
        yield bold(heading)
        yield from quoted(map(text, lines))
