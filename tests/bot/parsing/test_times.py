from datetime import UTC, datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.parsing import times
from rules.core.base.refusal import Refusal
from storage.schedules import Schedule

THURSDAY = datetime(2026, 1, 1, 12, tzinfo=UTC)


def coming(when, count=3):
    return [f"{time:%a %H:%M}" for time in islice(times.schedule(when, "UTC", THURSDAY).after(THURSDAY), count)]


@pytest.mark.parametrize(
    ("when", "first"),
    [
        ("daily 18:00", ["Thu 18:00", "Fri 18:00", "Sat 18:00"]),
        ("Every day at 6 p.m.", ["Thu 18:00", "Fri 18:00", "Sat 18:00"]),
        ("mon,thu 9am", ["Mon 09:00", "Thu 09:00", "Mon 09:00"]),
        ("weekdays 7:30pm", ["Thu 19:30", "Fri 19:30", "Mon 19:30"]),
        ("mon - fri 9am", ["Fri 09:00", "Mon 09:00", "Tue 09:00"]),
        ("Monday—Friday 9am", ["Fri 09:00", "Mon 09:00", "Tue 09:00"]),
        ("mon-wed-fri 9am", ["Fri 09:00", "Mon 09:00", "Wed 09:00"]),
        ("weekly - sunday 9am", ["Sun 09:00", "Sun 09:00", "Sun 09:00"]),
        ("sat-mon noon", ["Sat 12:00", "Sun 12:00", "Mon 12:00"]),
        ("Sundays at 12am and 12pm", ["Sun 00:00", "Sun 12:00", "Sun 00:00"]),
        ("every 6h", ["Thu 18:00", "Fri 00:00", "Fri 06:00"]),
        ("0 18 * * 1,4", ["Thu 18:00", "Mon 18:00", "Thu 18:00"]),
    ],
)
def test_a_schedule_comes_at_the_times_that_it_names(when, first):
    assert coming(when) == first


@pytest.mark.parametrize(
    ("when", "named"),
    [("daily 6", "morning or evening"), ("daily", "time of day"), ("daily 25:00", "not a time"),
     ("someday 9am", "someday"), ("every 30m", "one summary an hour"), ("*/5 * * * *", "one summary an hour"),
     ("every 0 days at 6pm", "never"), ("every 999999999 weeks mon 6pm", "once a year"),
     ("every 2 days on monday 6pm", "not both"), ("every 2 weeks at 6pm", "which day"),
     ("пн 9am", "пн"), ("0 99 * * *", "as cron"), ("0 0 30 2 *", "as cron|never")],
)  # fmt: skip
def test_a_schedule_that_cannot_be_meant_is_refused(when, named):
    with pytest.raises(Refusal, match=named):
        coming(when)


@pytest.mark.parametrize("start", [datetime(2026, 3, 27, 12, tzinfo=UTC), datetime(2026, 10, 23, 12, tzinfo=UTC)])
@pytest.mark.parametrize("late", [0, 45])
def test_01_30_in_london_comes_once_each_day_across_both_clock_changes(start, late):
    schedule, moment, days = times.schedule("daily 01:30", "Europe/London", start), start, []
    for _ in range(4):
        fired = next(schedule.after(moment))
        days.append(fired.astimezone(ZoneInfo("Europe/London")).day)
        moment = fired + timedelta(minutes=late, seconds=1)
    assert days == [start.day + 1 + nth for nth in range(4)]


@pytest.mark.parametrize(
    ("when", "first"),
    [("every 2 days at 18:00", "01 18, 03 18, 05 18"), ("every other day at 6pm", "01 18, 03 18, 05 18"),
     ("9am every three days", "02 09, 05 09, 08 09"), ("every 3rd day at midnight", "02 00, 05 00, 08 00"),
     ("every 2d 9am and 6pm", "01 18, 03 09, 03 18"), ("every other day", "03 12, 05 12, 07 12"),
     ("every other monday 9am", "05 09, 19 09, 02 09"), ("fortnightly on mon,thu 6pm", "01 18, 12 18, 15 18"),
     ("every week on friday 6pm", "02 18, 09 18, 16 18")],
)  # fmt: skip
def test_schedules_that_skip_days(when, first):
    schedule = times.schedule(when, "UTC", THURSDAY)
    schedule.check()
    assert ", ".join(f"{time:%d %H}" for time in islice(schedule.after(THURSDAY), 3)) == first


@pytest.mark.parametrize("start", [datetime(2026, 3, 25, tzinfo=UTC), datetime(2026, 10, 21, tzinfo=UTC)])
def test_every_2_days_keeps_its_hour_and_its_days_across_a_clock_change_and_an_outage(start):
    schedule = times.schedule("every 2 days at 18:00", "Europe/London", start)
    local = [time.astimezone(ZoneInfo("Europe/London")) for time in islice(schedule.after(start), 4)]
    assert [(time.day, time.hour) for time in local] == [(start.day + 2 * nth, 18) for nth in range(4)]
    assert next(schedule.after(start + timedelta(days=5))) == local[3]


@pytest.mark.parametrize(("every", "cron"), [(90_000, "0 18 * * *"), (172_800, "0 18 * * 1"), (172_800, "0 0 1 1 *")])
def test_an_imported_schedule_must_come_in_each_of_its_periods(every, cron):
    with pytest.raises(ValueError, match="odd"):
        Schedule(typed="odd", every=every, cron=cron, start=THURSDAY).check()


@pytest.mark.parametrize(
    ("typed", "then"),
    [("3 days", "01-04 12:00"), ("a week", "01-08 12:00"), ("monday", "01-04 23:00"), ("thursday", "01-07 23:00"),
     ("5th of Jan", "01-04 23:00"), ("Jan 5, 6pm", "01-05 17:00"), ("2026-02-03", "02-02 23:00"),
     ("tomorrow 9am", "01-02 08:00")],
)  # fmt: skip
def test_a_date_is_read_in_the_games_zone(typed, then):
    assert f"{times.moment(typed, 'Europe/Paris', THURSDAY):%m-%d %H:%M}" == then


@pytest.mark.parametrize(
    ("typed", "named"),
    [("3/4", "day and month"), ("03.04.2026", "day and month"), ("soon", "can't read"), ("31 Feb", "can't read"),
     ("2020-01-01", "coming year"), ("999 weeks", "coming year"), ("today 9am", "coming year"), ("next", "can't read"),
     ("0001-01-01", "coming year"), ("9999-12-31 11pm", "coming year")],
)  # fmt: skip
def test_a_date_that_cannot_be_meant_is_refused(typed, named):
    with pytest.raises(Refusal, match=named):
        times.moment(typed, "Asia/Tokyo", THURSDAY)


@pytest.mark.parametrize(
    ("typed", "then"),
    [("6pm", "2027-03-01 18"), ("9am", "2027-03-02 09"), ("midnight", "2027-03-02 00"),
     ("1 March 6pm", "2027-03-01 18"), ("1 March", "2028-03-01 00"), ("29 Feb", "2028-02-29 00")],
)  # fmt: skip
def test_a_time_with_no_day_or_no_year_is_the_next_to_come(typed, then):
    assert f"{times.moment(typed, 'UTC', datetime(2027, 3, 1, 12, tzinfo=UTC)):%Y-%m-%d %H}" == then


PIECES = "every|other|days|daily|mon|jan|am|pm|h|0|1|9|30|9999|*|/|-|:|,|.| | | ".split("|")  # noqa: SIM905


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_text_gives_a_time_to_come_or_a_refusal(text):
    for read in (times.moment, lambda *given: next(times.schedule(*given).after(THURSDAY))):
        try:
            then = read(text, "Asia/Tokyo", THURSDAY)
        except Refusal:
            continue
        assert then > THURSDAY
