"""Events in plain words, for headlines, summaries, the log and undo."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from rules.core.base.text import counted, listed, listed_with_verb
from rules.core.model.events import Deed, Effect, Event, Presence, Result
from rules.core.model.markers import HIDDEN
from rules.core.model.report import Report

_MOST_FALLS = 4
_MOST_DEEDS, _MOST_CHANGES = 3, 6
_NOT_COUNTED_IN_ONES = ("HP", "FP", "structure")


def with_falls(event: Event) -> str:
    """Its headline, and whoever it felled: `Ann hits Thug; Thug is now Dead`."""
    by_marker: dict[str, list[str]] = {}
    for effect in event.effects:
        if effect.fell and not event.states_the_fall:
            by_marker.setdefault(effect.fell, []).append(effect.name)
    falls = (f"{listed_with_verb(names, most=_MOST_FALLS)} now {marker}" for marker, names in by_marker.items())
    return "; ".join([event.text, *falls])


def weight(event: Event) -> tuple[bool, ...]:
    """How much it matters: a fall most, then a wound, then any other change, and a miss least."""
    return (
        any(each.fell for each in event.effects),
        any(each.losses for each in event.effects),
        bool(event.effects) or event.deed in (Deed.UNDO, Deed.OTHER),
        event.result not in (Result.MISSED, Result.DEFENDED, None),
    )


@dataclass
class Changes:
    """All that some effects did to one character, in their order."""

    name: str
    fell: str = ""
    """The marker that it was put out of the fight by, and still has."""
    lost: Counter[str] = field(default_factory=Counter)
    regained: Counter[str] = field(default_factory=Counter)
    maxima: dict[str, int] = field(default_factory=dict)
    markers: dict[str, tuple[bool, bool]] = field(default_factory=dict)
    """By title: whether it had each at first, and whether it has it now."""
    squares: list[str] = field(default_factory=list)
    """Where it started, and each place since. An empty one is off the map."""
    presence: list[Presence] = field(default_factory=list)
    is_redacted: bool = False

    def add(self, effect: Effect) -> None:
        self.name, self.is_redacted = effect.name, self.is_redacted or effect.is_redacted
        for unit, loss in effect.losses.items():
            (self.lost if loss > 0 else self.regained)[unit] += abs(loss)
        self.maxima |= effect.maxima
        for markers, has in ((effect.cleared, False), (effect.gained, True)):
            for marker in markers:
                self.markers[marker.title] = self.markers.get(marker.title, (not has,))[0], has
        self.fell = effect.fell or ("" if any(each.name == self.fell for each in effect.cleared) else self.fell)
        if effect.from_square or effect.to_square:
            self.squares += [effect.to_square] if self.squares else [effect.from_square, effect.to_square]
        if effect.presence:
            self.presence.append(effect.presence)

    def __str__(self) -> str:
        """Without its name, and with what matters most first: `now Dead; lost 30 HP`."""
        return "; ".join(self._facts())

    def _facts(self) -> Iterator[str]:
        gained = [*self._markers(at_first=False, now=True), *self._markers(at_first=True, now=True)]
        if self.fell:
            yield f"now {listed([self.fell, *gained])}"
        yield from self._of_its_reserves()
        if gained and not self.fell:
            yield f"now {listed(gained)}"
        if passing := self._markers(at_first=False, now=False):
            yield f"for a time {listed(passing)}"
        if cleared := self._markers(at_first=True, now=False):
            yield f"no longer {listed(cleared, 'or')}"
        if self.squares:
            yield _journey(self.squares)
        if HIDDEN in self.markers:
            yield "now Hidden" if self.markers[HIDDEN][1] else "came into sight"
        if self.presence:
            yield ", then ".join(f"{each} the game" for each in self.presence[-3:])

    def _of_its_reserves(self) -> Iterator[str]:
        if self.lost:
            yield "hurt" if self.is_redacted else f"lost {_amounts(self.lost)}"
        if self.regained:
            yield "less hurt" if self.is_redacted else f"regained {_amounts(self.regained)}"
        if self.maxima:
            yield f"has {_amounts(self.maxima)} in full"

    def _markers(self, *, at_first: bool, now: bool) -> list[str]:
        told_apart = (HIDDEN, self.fell)
        return [title for title, had in self.markers.items() if had == (at_first, now) and title not in told_apart]

    def on_balance(self) -> "Changes":
        """Without whatever came and went."""
        return replace(
            self,
            lost=self.lost - self.regained,
            regained=self.regained - self.lost,
            markers={title: had for title, had in self.markers.items() if had[0] != had[1]},
            squares=[self.squares[0], self.squares[-1]] if self.squares and self.squares[0] != self.squares[-1] else [],
            presence=self.presence[-1:] if len(self.presence) % 2 else [],
        )


def _amounts(by_unit: dict[str, int]) -> str:
    return listed(amount_of(unit, amount) for unit, amount in by_unit.items())


def amount_of(unit: str, amount: int) -> str:
    """`12 HP`, `1 model`, `3 models`."""
    return f"{amount:,} {unit}" if unit in _NOT_COUNTED_IN_ONES else counted(amount, unit)


def _journey(squares: list[str]) -> str:
    start, *stops = squares
    if not stops[-1]:
        return "off the map"
    if not start:
        start, *stops = filter(None, stops)
        return f"placed at {start}" + (f", and moved to {stops[-1]}" if stops else "")
    by_way_of = f" by way of {listed(between, most=4)}" if (between := list(filter(None, stops[:-1]))) else ""
    return f"moved from {start} to {stops[-1]}{by_way_of}"


def changes_in(events: Iterable[Event]) -> dict[int, Changes]:
    """By character."""
    found: dict[int, Changes] = {}
    for effect in (effect for event in events for effect in event.effects):
        found.setdefault(effect.character, Changes(effect.name)).add(effect)
    return found


def by_what_changed(changes: Iterable[Changes], most_names: int) -> list[str]:
    """A phrase for all who changed alike, the fallen first and then the hurt: `Thug 1 and Thug 2: now Prone`."""
    alike: dict[str, list[str]] = {}
    for each in sorted(changes, key=lambda each: (not each.fell, not each.lost)):
        alike.setdefault(str(each), []).append(each.name)
    return [f"{listed(names, most=most_names)}: {what}" for what, names in alike.items() if what]


def in_brief(report: Report) -> str:
    """An entry on one line: its headline, the deeds within it and after it, and what they changed."""
    told = [each for each in report.events if each.text and not (each.omit_from_summary or each.is_the_card)]
    times = Counter(each.text for each in (sorted(told, key=weight, reverse=True) if told[_MOST_DEEDS + 1 :] else told))
    deeds = [text if count == 1 else f"{text} ×{count}" for text, count in times.items()]
    changed = list(changes_in(report.events).values())
    # One character's coming or going is what the headline says, unless an undo did it.
    is_the_headline = len(changed) == 1 and changed[0].presence and report.events[0].deed is Deed.OTHER
    changes = [] if is_the_headline else by_what_changed(changed, most_names=6)
    parts = [report.headline, *_first(deeds, _MOST_DEEDS, "deed"), *_first(changes, _MOST_CHANGES, "change")]
    return " · ".join(filter(None, parts))


def _first(parts: list[str], most: int, noun: str) -> list[str]:
    return parts if len(parts) <= most + 1 else [*parts[:most], counted(len(parts) - most, f"more {noun}")]
