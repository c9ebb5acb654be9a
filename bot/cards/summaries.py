"""For someone who has been away: who is awaited, reminders, and the story so far."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.cards import abridging
from bot.cards.markdown import bold, code, dotted, mention, quoted, small, text, until
from bot.cards.messages import Message, paged
from bot.cards.reports import status_line
from bot.cards.seating import Seating
from bot.cards.story import Story
from rules.core.base.text import listed
from rules.core.engine import statuses
from rules.core.engine.hidden_numbers import with_hidden_numbers
from rules.core.engine.play import AnyPlay
from rules.core.model.secrets import at_a_glance
from storage.timers import Timer, TimerKind

_RULING = "rule on"


class Wait(NamedTuple):
    line: str
    seats: list[int]

    def __str__(self) -> str:
        return f"{bold('Waiting for')} {self.line}"


def waits(play: AnyPlay, timers: Iterable[Timer], seating: Seating, *, only_timed: bool = False) -> list[Wait]:
    """One for all who owe the same thing by the same time. `only_timed` leaves out any that is not among `timers`."""
    deadlines = {timer[:2]: f", {until(timer.deadline)}" for timer in timers}
    owed = [
        (_RULING if each.ask.for_gm else "answer for", (TimerKind.PROMPT, each.ask.ticket), each.character)
        for each in play.prompts.values()
    ]
    owed += [("act as", (TimerKind.TURN, each), each) for each in play.fight.awaited if not play.fight.paused]
    first_due: dict[tuple[str, int], str] = {}
    for duty, subject, character in owed:
        if (duty == _RULING or not play[character].absence.away) and (subject in deadlines or not only_timed):
            first_due.setdefault((duty, character), deadlines.get(subject, ""))
    owing: dict[tuple[str, str], list[int]] = {}
    for (duty, character), deadline in first_due.items():
        owing.setdefault((duty, deadline), []).append(character)
    found = []
    for (duty, deadline), characters in owing.items():
        called = seating.called(None if duty == _RULING else play[each].player for each in characters)
        names = text(listed(map(play.public_name, characters)))
        who = " ".join(map(mention, called)) or "a new GM"
        found.append(Wait(f"{who} to {duty} {names}{deadline}", called))
    return found


def where_it_stands(play: AnyPlay, awaited: Iterable[Wait]) -> Iterator[str]:
    fight = play.fight
    if fight.order:
        yield dotted(bold(f"Round {fight.round}"), f"{fight.order} order", "paused" if fight.paused else "")
    yield from map(str, awaited)


def reminder(play: AnyPlay, due: Sequence[Timer], seating: Seating) -> list[Message]:
    awaited = waits(play, due, seating, only_timed=True)
    lines = [f"{bold('Reminder')} Waiting for {wait.line}" for wait in awaited]
    return _pinging([*lines, small("Then standing orders apply, or else the safe default")], awaited) if lines else []


def _pinging(lines: Iterable[str], awaited: Sequence[Wait]) -> list[Message]:
    called = dict.fromkeys(seat for wait in awaited for seat in wait.seats)
    return [each.replace(pings=[seat for seat in called if mention(seat) in each.content]) for each in paged(lines)]


def who_stands_how(play: AnyPlay, *, for_everyone: bool, abridged: bool = False) -> Iterator[str]:
    hidden = () if play.asker.is_gm and not for_everyone else set(with_hidden_numbers(play))
    known = sorted((play.in_sight if for_everyone else play.visible).values(), key=lambda each: each.player is None)
    played = {each.id for each in known if each.player}
    for side in dict.fromkeys(each.team for each in known):
        yield bold(side)
        states = [statuses.status_line(play, each.id) for each in known if each.team == side]
        lines = [status_line(at_a_glance(each) if each.character in hidden else each) for each in states]
        yield from quoted(
            abridging.of_status_lines(states, lines, played, f"in {code('/status')}") if abridged else lines
        )


def summary(play: AnyPlay, story: Story, awaited: Sequence[Wait], *, pings: bool) -> list[Message]:
    """What it came to, who is waited for, the deeds, and how everyone stands. Nothing, if there is nothing to tell."""
    outcome, deeds, fight = list(story.outcome()), list(story.deeds()), play.fight
    if not (outcome or deeds or awaited):
        return []
    state = f" · round {fight.round}{', paused' if fight.paused else ''}" if fight.order else ""
    lines = [bold("The story so far") + state, *outcome]
    if not (outcome or deeds):
        lines.append("Nothing has happened since the last summary.")
    lines += [*map(str, awaited), *deeds]
    statuses = list(who_stands_how(play, for_everyone=True))
    lines += who_stands_how(play, for_everyone=True, abridged=True) if abridging.is_crowded(statuses) else statuses
    return _pinging(lines, awaited if pings else ())
