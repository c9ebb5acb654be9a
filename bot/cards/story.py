"""What happened over some entries of the log, as everyone may know it: what it came to, and then the deeds."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.cards.markdown import bold, card_link, code, quoted, small, text
from rules.core.base.text import counted
from rules.core.model.events import Deed, Event
from rules.core.model.retelling import Changes, by_what_changed, changes_in, weight, with_falls
from rules.core.model.secrets import ANYONE, events_seen_by
from storage.games import StoredGame
from storage.log import Entry

_MOST_DEEDS = 12
_MOST_LINES, _MOST_NAMES = 16, 12
"""Under each heading, and on each of its lines."""


class _Told(NamedTuple):
    entry: Entry
    event: Event


class Story:
    def __init__(self, stored: StoredGame, oldest_first: Iterable[Entry], hidden: Iterable[int]) -> None:
        """Nothing is told of how the characters that are `hidden` now have changed."""
        self._stored, self._hidden = stored, {*hidden}
        self._told = [
            _Told(entry, event)
            for entry in oldest_first
            if not entry.undone_by
            for event in events_seen_by(entry.report, ANYONE)
        ]

    def outcome(self) -> Iterator[str]:
        """Who fell, who was hurt, what else changed, and what an undo took back."""
        changes = self._changes(each.event for each in self._told if each.event.deed is not Deed.UNDO)
        yield from _under("Down", [each for each in changes if each.fell])
        yield from _under("Hurt", [each for each in changes if each.lost and not each.fell])
        yield from _under("Changed", [each for each in changes if not (each.lost or each.fell)])
        yield from _under(
            "By the GM’s undo", self._changes(each.event for each in self._told if each.event.deed is Deed.UNDO)
        )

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


def _under(heading: str, changes: Sequence[Changes]) -> Iterator[str]:
    lines = by_what_changed(changes, _MOST_NAMES)
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [f"… and others, {len(changes):,} in all. /log file:true has every change"]
    if lines:
        yield bold(heading)
        yield from quoted(map(text, lines))
