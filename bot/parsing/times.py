"""Reading periods, dates and schedules. What could be read two ways is refused."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice, pairwise

from cronsim import CronSimError

from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.seconds import DAY, HOUR, MINUTE
from rules.core.base.text import fold
from storage.schedules import LEAST_GAP, Schedule, clock_of

WEEK = 7 * DAY
_SECONDS = {
    "s|secs?|seconds?": 1,
    "m|mins?|minutes?": MINUTE,
    "h|hrs?|hours?": HOUR,
    "d|days?": DAY,
    "w|wks?|weeks?": WEEK,
}
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAY_NAME = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_JOINED_DAYS = re.compile(rf"\b{_DAY_NAME}(?: ?(?:-|—|\.\.) ?{_DAY_NAME})+")
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_CLOCK = re.compile(
    r"\b(?:([0-9]{1,2})(?:[:.]([0-9]{2}))? ?([ap])\.?m\b\.?|([0-9]{1,2})[:.]([0-9]{2})\b|(noon|midnight)\b)"
)
_COUNTS = {
    "other|second|two": 2,
    "third|three": 3,
    "fourth|four": 4,
    "fifth|five": 5,
    "sixth|six": 6,
    "seventh|seven": 7,
    "ten": 10,
    "twelve": 12,
}
_SCHEDULES = ("daily 18:00", "every 2 days at 18:00", "mon,thu 9am", "weekdays 7:30pm", "every 6h", "0 18 * * 1,4")
_DATES = ("3 days", "monday", "5 Jan", "2027-01-05", "back")


def seconds_in(typed: str) -> float | None:
    """`25h`, `1 day 30m`, `a week`."""
    text, part = re.sub(r"\b(an?|one)\b", "1", fold(typed)), r"\s*([0-9]{0,9}\.?[0-9]{1,9})\s*([a-z]+)\s*"
    parts = re.findall(part, text)
    amounts = [
        float(n) * seconds for n, unit in parts for units, seconds in _SECONDS.items() if re.fullmatch(units, unit)
    ]
    return sum(amounts) if amounts and len(amounts) == len(parts) and not re.sub(part, "", text) else None


def period(typed: str) -> int:
    seconds = seconds_in(typed)
    if seconds is None or not 5 * MINUTE <= seconds <= 30 * DAY:
        raise Refusal(f"“{typed}” is not a time from 5 minutes to 30 days.", "24h", "2 days", "90 min")
    return int(seconds) // MINUTE * MINUTE


def _clock_times(text: str) -> tuple[list[time], str]:
    """The times of day in a text, and the rest of it."""
    times = []
    for hour, minute, half, hour24, minute24, word in _CLOCK.findall(text):
        if word:
            hours = 12 if word == "noon" else 0
        elif hour24:
            hours = int(hour24)
        else:
            hours = int(hour) % 12 + (12 if half == "p" else 0)
        minutes = int(minute or minute24 or 0)
        if hours > 23 or minutes > 59 or (hour and not 1 <= int(hour) <= 12):
            raise Refusal("That is not a time of day.", "18:00", "6pm")
        times.append(time(hours, minutes))
    return times, _CLOCK.sub(" ", text)


def _one_of(word: str, names: Sequence[str]) -> int | None:
    """The index of a word among the names of days or months, matching on its first three letters or more."""
    stems = (word, word.removesuffix("s"))
    return next(
        (nth for nth, name in enumerate(names) for stem in stems if len(stem) > 2 and name.startswith(stem)), None
    )


def schedule(typed: str, in_zone: str, now: datetime) -> Schedule:
    limits.NAME.check(len(typed))
    text = _with_figures(" ".join(fold(typed).split()))
    interval = {"hourly": HOUR, "every hour": HOUR}.get(text) or seconds_in(text.removeprefix("every"))
    if interval:
        read = Schedule(
            typed=typed, zone=in_zone, every=int(min(interval, 52 * WEEK)), start=now.replace(microsecond=0)
        )
    elif repeat := re.search(r"\bevery ([0-9]{1,9}) ?(?:(d|days?)|w|wks?|weeks?)\b", text):
        interval = int(repeat[1]) * (DAY if repeat[2] else WEEK)
        read = _every_few_days(typed, text.replace(repeat[0], " ", 1), interval, in_zone, now)
        if not repeat[2] and read.cron and read.cron.endswith("*"):
            raise Refusal("Say which day of the week.", "every 2 weeks on sunday 8pm")
    else:
        is_cron = re.fullmatch(r"[0-9*][0-9*/,-]*( [0-9*][0-9*/,-]*){2}( \S+){2}", text)
        read = Schedule(typed=typed, zone=in_zone, cron=text if is_cron else _as_cron(text), start=now)
    try:
        coming = list(islice(read.after(now), 30))
    except CronSimError as error:
        raise Refusal(f"I can't read “{typed}” as cron: {str(error).lower()}.", *_SCHEDULES) from error
    if not coming or (interval and interval > 52 * WEEK):
        raise Refusal(f"“{typed}” never comes, or comes less than once a year.", *_SCHEDULES)
    if any(later - earlier < LEAST_GAP for earlier, later in pairwise(coming)):
        raise Refusal("That is past the limit of one summary an hour.", "every 1h", "daily 18:00")
    return read


def _with_figures(text: str) -> str:
    """`every other day` as `every 2 day`, and `every other monday` as `every 2 weeks monday`."""
    text = re.sub(r"\b(fortnightly|every fortnight)\b", "every 2 weeks", text)
    text = re.sub(r"\b(on )?alternate\b", "every other", text)
    text = re.sub(r"\bevery week\b(?=.)", "weekly", text)
    text = re.sub(r"\bevery other (?=(mon|tue|wed|thu|fri|sat|sun)(?!th))", "every 2 weeks ", text)
    for words, number in _COUNTS.items():
        text = re.sub(rf"\bevery (?:{words}) (?=hour|day|week)", f"every {number} ", text)
    return re.sub(r"\b(every [0-9]+)(?:st|nd|rd|th)(?= (day|week))", r"\1", text)


def _every_few_days(typed: str, rest: str, interval: int, in_zone: str, now: datetime) -> Schedule:
    """A schedule that goes by the clock but skips days or weeks. It begins the next time that the clock says so."""
    cron = _as_cron(rest)
    if not DAY <= interval <= 52 * WEEK:
        raise Refusal(f"“{typed}” never comes, or comes less than once a year.", *_SCHEDULES)
    if interval % WEEK and not cron.endswith("*"):
        raise Refusal("Say a number of days, or days of the week, but not both.", *_SCHEDULES)
    unskipped = Schedule(typed=typed, zone=in_zone, cron=cron, start=now)
    return unskipped.replace(every=interval, start=next(unskipped.after(now)))


def _span_or_list(joined: re.Match[str]) -> str:
    """`mon - fri` is five days, and `mon-wed-fri` is three."""
    days = re.findall(_DAY_NAME, joined[0])
    return ("-" if len(days) == 2 else ",").join(days)


def _as_cron(text: str) -> str:
    times, rest = _clock_times(text)
    rest = _JOINED_DAYS.sub(_span_or_list, rest).replace("weekdays", "mon-fri").replace("weekends", "sat,sun")
    days: list[int] = []
    for first, last in re.findall(r"([^\W_]+)(?:(?:-| to )([a-z]+))?", rest):
        start, end = _one_of(first, _DAYS), _one_of(last or first, _DAYS)
        if first.isdigit():
            raise Refusal(f"Is “{first}” morning or evening?", f"{first}am", f"{first}pm", "18:00")
        if start is not None and end is not None:
            days += [(start + nth) % 7 for nth in range((end - start) % 7 + 1)]
        elif first not in ("daily", "weekly", "every", "each", "day", "at", "on", "and") or last:
            raise Refusal(f"I can't read “{first}” in a schedule.", *_SCHEDULES)
    if not times or len({each.minute for each in times}) > 1:
        raise Refusal("Say one time of day, or several at the same minutes past the hour.", *_SCHEDULES)
    if "weekly" in rest and not days:
        raise Refusal("Say which day of the week.", "weekly on sunday 8pm")
    weekdays = ",".join(str((day + 1) % 7) for day in days) or "*"
    return f"{times[0].minute} {','.join(str(each.hour) for each in times)} * * {weekdays}"


def moment(typed: str, in_zone: str, now: datetime) -> datetime:
    """Reads a time within the coming year. A day with no time of day means the start of that day."""
    limits.NAME.check(len(typed))
    text = re.sub(
        r"\b(until|till|for|on|at|the|of|in|next|this)\b|,",
        " ",
        fold(typed).replace("next week", "monday").replace("weekend", "saturday"),
    ).strip()
    if seconds := seconds_in(text):
        then = now + timedelta(seconds=min(seconds, 400 * DAY))
    elif re.search(r"[0-9][/.][0-9]{1,2}[/.]|[0-9]/[0-9]|^[0-9]{1,2}[-.][0-9]", text):
        raise Refusal(f"“{typed}” could be day and month, or month and day. Name the month.", *_DATES)
    else:
        times, rest = _clock_times(text)
        clock = clock_of(in_zone)
        days = list(_days(rest.split(), now.astimezone(clock).date()))
        if not (text and days) or times[1:]:
            raise Refusal(f"I can't read “{typed}” as a date.", *_DATES)
        moments = (datetime.combine(day, times[0] if times else time(), clock) for day in days)
        then = next((each for each in moments if each > now), now)
    if not now < then <= now + timedelta(days=366):
        raise Refusal(f"“{typed}” is not within the coming year.", *_DATES)
    return then.astimezone(UTC)


def _days(words: Sequence[str], today: date) -> Iterator[date]:
    """Those that the words could mean, the earliest first. A time of day by itself is today's or tomorrow's."""
    tomorrow = today + timedelta(days=1)
    match [re.sub(r"(?<=[0-9])(st|nd|rd|th)$", "", word) for word in words]:
        case []:
            yield from (today, tomorrow)
        case ["today"]:
            yield today
        case ["tomorrow"]:
            yield tomorrow
        case [word] if (weekday := _one_of(word, _DAYS)) is not None:
            yield tomorrow + timedelta(days=(weekday - tomorrow.weekday()) % 7)
        case [word]:
            with suppress(ValueError):
                yield date.fromisoformat(word)
        case [one, other, *given_year] if len(given_year) < 2:
            number, name = (one, other) if one.isdigit() else (other, one)
            if (month := _one_of(name, _MONTHS)) is not None:
                for year in given_year or (today.year, today.year + 1):
                    with suppress(ValueError, OverflowError):
                        yield date(int(year), month + 1, int(number))
