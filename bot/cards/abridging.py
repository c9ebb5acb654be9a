"""Choosing what to show of a card that is too long to scan, or of a crowd that would take many messages."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from math import ceil
from typing import NamedTuple

from bot.cards.messages import pages
from rules.core.base.text import MINUS
from rules.core.model.events import Event
from rules.core.model.report import AUTO, StatusLine, Step
from rules.core.model.retelling import amount_of

_MOST_IN_FULL = 2
"""Messages."""
_ROOM, _LINE = 800, 15
"""For each part of a card that is abridged, in characters. A short line takes more of a screen than its length."""
_LONGEST_DEED = 8
_LETTERS_ACROSS, _LINES_ON_A_SCREEN = 36, 20
_FEW, _MOST_FACTS = 2, 3


class _Passage(NamedTuple):
    lines: Sequence[str]
    weight: tuple[bool, ...]


def is_long(lines: Iterable[str]) -> bool:
    return sum(ceil(len(each) / _LETTERS_ACROSS) for each in lines) > _LINES_ON_A_SCREEN


def outcomes_only(steps: Sequence[Step], events: Sequence[Event]) -> Iterator[Step]:
    """Of more than a few deeds, only each one's heading, its harm, why auto chose it, and anything to be typed."""
    deeds = [[steps[nth] for nth in each] for each in _deeds_among(steps)]
    has_working = [deed for deed in deeds if deed[0].about and any(each.roll for each in deed)]
    untold = [each for each in events if each.followed and each.text]
    for deed in deeds:
        event = next((each for each in untold if deed[0].label.startswith(each.text)), None)
        untold = [each for each in untold if each is not event]
        if event and has_working[_FEW:] and deed in has_working:
            why = next((each.working for each in deed if each.label == AUTO), "")
            yield deed[0].replace(working=", ".join(_losses(event)), note=why and f"auto: {why}")
            yield from (each for each in deed[1:] if each.command)
        else:
            yield from deed


def _losses(event: Event) -> Iterator[str]:
    for effect in (each for each in event.effects[:_FEW] if not each.is_redacted):
        for unit, lost in effect.losses.items():
            yield f"{effect.name} {MINUS if lost > 0 else '+'}{amount_of(unit, abs(lost))}"


def joined_with_statuses(
    steps: Sequence[Step], statuses: Sequence[StatusLine], played: Collection[int]
) -> tuple[list[Step], list[StatusLine]]:
    """One line for each of many victims: what it suffered, and then how it stands."""
    if not statuses[_FEW:]:
        return list(steps), list(statuses)
    brief = {each.name: each if each.character in played else _shortened(each) for each in statuses}
    told = {each.label: each for each in steps if each.label in brief and not (each.roll or each.tally or each.note)}
    joined = [
        each.replace(key=True, note=" · ".join(brief.pop(each.label).facts)) if told.get(each.label) is each else each
        for each in steps
    ]
    return joined, list(brief.values())


def _shortened(status: StatusLine) -> StatusLine:
    more = status.facts[_MOST_FACTS + 1 :]
    return status.replace(facts=(*status.facts[:_MOST_FACTS], f"{len(more) + 1} more")) if more else status


def is_crowded(lines: Iterable[str]) -> bool:
    return len(pages(lines)) > _MOST_IN_FULL


def _deeds_among(steps: Sequence[Step]) -> list[range]:
    """The places of the steps under each heading."""
    starts = [nth for nth, step in enumerate(steps) if not nth or (step.key and not step.tally)]
    return [range(start, end) for start, end in zip(starts, [*starts[1:], len(steps)], strict=False)]


def of_steps(steps: Sequence[Step], lines: Sequence[str], played: Collection[int]) -> list[str]:
    """Whole deeds: any that says what to type next, then those with a player's character, the last one first."""
    deeds = _deeds_among(steps)
    parts = chain.from_iterable([deed] if len(deed) <= _LONGEST_DEED else [[nth] for nth in deed] for deed in deeds)
    passages = [
        _Passage(
            [lines[nth] for nth in part],
            (
                any(steps[nth].command for nth in part),
                any(each in played for nth in part for each in (steps[nth].reveals, *steps[nth].about)),
                len(steps) - 1 in part,
            ),
        )
        for part in parts
    ]
    kept = [line for nth in _weightiest(passages) for line in passages[nth].lines]
    left_out = len(lines) - len(kept)
    return [*kept, f"… and {left_out:,} more lines, behind Details"] if left_out else kept


def of_status_lines(
    statuses: Sequence[StatusLine], lines: Sequence[str], played: Collection[int], where: str
) -> list[str]:
    """Players' characters, then those who are down. The rest are counted."""
    weights = [(each.character in played, each.is_down) for each in statuses]
    kept = _weightiest([_Passage([line], weight) for line, weight in zip(lines, weights, strict=True)])
    if len(kept) == len(lines):
        return list(lines)
    down = sum(is_down for nth, (_, is_down) in enumerate(weights) if nth not in kept)
    rest = f"… and {len(lines) - len(kept):,} more" + (f", {down:,} of them down" if down else "")
    return [*(lines[nth] for nth in kept), f"{rest}, {where}"]


def _weightiest(passages: Sequence[_Passage]) -> list[int]:
    """The places of as many as there is room for, in their own order."""
    kept, room = [], _ROOM
    for nth in sorted(range(len(passages)), key=lambda nth: passages[nth].weight, reverse=True):
        if room < 0:
            break
        kept.append(nth)
        room -= sum(len(line) + _LINE for line in passages[nth].lines)
    return sorted(kept)
