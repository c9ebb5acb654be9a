"""For someone who has been away: who is awaited, reminders, and the story so far."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.cards import abridging
from bot.cards.events import sentences
from bot.cards.markdown import bold, card_link, code, mention, quoted, small, text, until
from bot.cards.messages import Message, paged
from bot.cards.reports import status_line
from bot.cards.seating import Seating
from rules.core.base.text import counted, listed
from rules.core.engine import reporting
from rules.core.engine.play import AnyPlay
from rules.core.model.secrets import ANYONE, at_a_glance, seen_by
from storage.games import StoredGame
from storage.log import Entry
from storage.timers import Timer, TimerKind

MOST_READ = 200
_MOST_TOLD = 12
_RULING = "rule on"


class Wait(NamedTuple):
    line: str
    seats: list[int]


def waits(play: AnyPlay, timers: Iterable[Timer], seating: Seating, *, only_those: bool = False) -> list[Wait]:
    """One for all who owe the same thing by the same time. `only_those` leaves out any that has no timer here."""
    deadlines = {timer[:2]: f", {until(timer.deadline)}" for timer in timers}
    owed = [
        (_RULING if each.ask.for_gm else "answer for", (TimerKind.PROMPT, each.ask.ticket), each.character)
        for each in play.prompts.values()
    ]
    owed += [("act as", (TimerKind.TURN, each), each) for each in play.fight.awaited if not play.fight.paused]
    owing: dict[tuple[str, str], dict[int, None]] = {}
    for duty, subject, character in owed:
        if (duty == _RULING or not play[character].absence.away) and (subject in deadlines or not only_those):
            owing.setdefault((duty, deadlines.get(subject, "")), {})[character] = None
    found = []
    for (duty, deadline), characters in owing.items():
        called = seating.called(None if duty == _RULING else play[each].player for each in characters)
        names = text(listed(map(play.public_name, characters)))
        who = " ".join(map(mention, called)) or "a new GM"
        found.append(Wait(f"{who} to {duty} {names}{deadline}", called))
    return found


def reminder(play: AnyPlay, due: Sequence[Timer], seating: Seating) -> list[Message]:
    awaited = waits(play, due, seating, only_those=True)
    lines = [f"{bold('Reminder')} Waiting for {wait.line}" for wait in awaited]
    return _pinging([*lines, small("Then standing orders apply, or else the safe default")], awaited) if lines else []


def _pinging(lines: Iterable[str], awaited: Sequence[Wait]) -> list[Message]:
    called = dict.fromkeys(seat for wait in awaited for seat in wait.seats)
    return [each.replace(pings=[seat for seat in called if mention(seat) in each.content]) for each in paged(lines)]


def who_stands_how(play: AnyPlay, *, for_everyone: bool, abridged: bool = False) -> Iterator[str]:
    hidden = () if play.asker.is_gm and not for_everyone else set(reporting.with_hidden_numbers(play))
    known = sorted((play.in_sight if for_everyone else play.visible).values(), key=lambda each: each.player is None)
    played = {each.id for each in known if each.player}
    for side in dict.fromkeys(each.team for each in known):
        yield bold(side)
        statuses = [reporting.status_line(play, each.id) for each in known if each.team == side]
        lines = [status_line(at_a_glance(each) if each.character in hidden else each) for each in statuses]
        yield from quoted(
            abridging.of_status_lines(statuses, lines, played, f"in {code('/status')}") if abridged else lines
        )


def summary(play: AnyPlay, stored: StoredGame, entries: Iterable[Entry], seating: Seating) -> list[Message]:
    story, awaited = list(_story(stored, entries)), waits(play, stored.timers, seating)
    if not (story or awaited):
        return []
    fight = play.fight
    state = f" · round {fight.round}{', paused' if fight.paused else ''}" if fight.order else ""
    lines = [bold("The story so far") + state, *(story or ["Nothing has happened since the last summary."])]
    statuses = list(who_stands_how(play, for_everyone=True))
    lines += who_stands_how(play, for_everyone=True, abridged=True) if abridging.is_crowded(statuses) else statuses
    lines += [f"{bold('Waiting for')} {wait.line}" for wait in awaited]
    return _pinging(lines, awaited)


class _Told(NamedTuple):
    round: int
    sentence: str
    weight: int


def _story(stored: StoredGame, entries: Iterable[Entry]) -> Iterator[str]:
    """A paragraph for each round. When much has happened, it keeps what left a mark and what came last."""
    events: list[_Told] = []
    for entry in entries:
        report = None if entry.undone_by else seen_by(entry.report, ANYONE)
        told = list(sentences(report.events)) if report else []
        if report and told:
            link = f" {card_link(entry.number, stored.server_id, *entry.card)}" if entry.card else ""
            down = sum(each.is_down for each in report.status_lines if each.character not in report.actors)
            weight = 2 * bool(down) + any(each.character not in report.actors for each in report.status_lines)
            events.append(_Told(report.round, " ".join(f"{text(each)}." for each in told[:6]) + link, weight))
    events.reverse()
    kept = sorted(sorted(range(len(events)), key=lambda nth: (events[nth].weight, nth))[-_MOST_TOLD:])
    for number, together in groupby((events[nth] for nth in kept), lambda event: event.round):
        yield " ".join([*([bold(f"Round {number}")] if number else []), *(event.sentence for event in together)])
    if len(events) > len(kept):
        yield small(f"{code('/log')} has {counted(len(events) - len(kept), 'lesser event')} besides")
