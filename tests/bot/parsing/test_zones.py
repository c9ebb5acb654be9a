from datetime import UTC, datetime, timedelta

import pytest

from bot.parsing import times, zones
from bot.parsing.zone_names import everyday_names
from rules.core.base.refusal import Refusal
from storage.schedules import clock_of, zone_label

NOW = datetime(2026, 1, 1, 12, tzinfo=UTC)


def schedule(typed, timezone=None):
    return zones.read_with_zone(times.schedule, typed, NOW, "UTC", timezone and zones.read(timezone, NOW))[0]


@pytest.mark.parametrize(
    ("typed", "label", "hours"),
    [("utc", "UTC", 0), ("GMT", "UTC", 0), ("UTC+5", "UTC+5", 5), ("gmt - 05", "UTC-5", -5), ("UTC+13", "UTC+13", 13),
     ("UTC+5:30", "UTC+5:30", 5.5), ("GMT+5.5", "UTC+5:30", 5.5), ("+0530", "UTC+5:30", 5.5), ("+10", "UTC+10", 10),
     ("UTC+5.30", "UTC+5:30", 5.5), ("+5.75", "UTC+5:45", 5.75), ("UTC\N{MINUS SIGN}3:30", "UTC-3:30", -3.5),
     ("-08:00", "UTC-8", -8), ("+530", "UTC+5:30", 5.5), ("UTC-0", "UTC", 0)],
)  # fmt: skip
def test_an_offset_is_read_however_it_is_written(typed, label, hours):
    name = zones.read(typed, NOW).name
    assert (zone_label(name), clock_of(name).utcoffset(NOW)) == (label, timedelta(hours=hours))


@pytest.mark.parametrize(
    ("typed", "name"),
    [("europe/london", "Europe/London"), ("New York", "America/New_York"), ("US/Eastern", "US/Eastern"),
     ("Eastern", "America/New_York"), ("EDT", "America/New_York"), ("Pacific Standard Time", "America/Los_Angeles"),
     ("Central European Summer Time", "Europe/Berlin"), ("India", "Asia/Kolkata"), ("Germany", "Europe/Berlin"),
     ("South Korea", "Asia/Seoul"), ("the Netherlands", "Europe/Amsterdam"), ("UK time", "Europe/London"),
     ("Buenos Aires", "America/Argentina/Buenos_Aires"), ("UTC+2", "Etc/GMT-2")],
)  # fmt: skip
def test_a_place_or_an_everyday_name_means_its_zone(typed, name):
    assert zones.read(typed, NOW).name == name


def test_every_everyday_name_means_real_zones():
    assert all(clock_of(name) for names in everyday_names().values() for name in names)


@pytest.mark.parametrize(
    ("typed", "choice"),
    [("CST", "Asia/Shanghai"), ("IST", "Europe/Dublin"), ("Indonesia", "Asia/Jakarta"), ("Etc/GMT-5", "UTC+5")],
)
def test_a_name_for_several_zones_is_answered_with_the_choices(typed, choice):
    with pytest.raises(Refusal, match="several") as refused:
        zones.read(typed, NOW)
    assert choice in refused.value.examples
    assert choice in zones.offers(typed)


@pytest.mark.parametrize("typed", ["Narnia", "../etc", "UTC+15", "UTC-13", "UTC+5:70", "UTC+5.3", "time", "EST+1"])
def test_what_is_no_zone_is_refused(typed):
    with pytest.raises(Refusal, match="is not"):
        zones.read(typed, NOW)


@pytest.mark.parametrize(
    ("typed", "label"),
    [("daily 6pm EST", "daily 6pm, America/New_York"), ("daily 18:00 (UTC+5:30)", "daily 18:00, UTC+5:30"),
     ("daily 6pm in New York", "daily 6pm, America/New_York"), ("0 18 * * 1 +0530", "0 18 * * 1, UTC+5:30"),
     ("mon 9am, Australian Eastern time", "mon 9am, Australia/Sydney"), ("daily 6pm UTC -5", "daily 6pm, UTC-5"),
     ("daily 9:00 +12:00", "daily 9:00 +12:00, UTC")],
)  # fmt: skip
def test_a_zone_at_the_end(typed, label):
    assert schedule(typed).label == label


def test_the_timezone_option_settles_an_unclear_ending_and_must_not_contradict_it():
    with pytest.raises(Refusal) as refused:
        schedule("daily 6pm CST")
    assert schedule(refused.value.examples[0]) == schedule("daily 6pm CST", "Chicago")
    with pytest.raises(Refusal, match="different time zones"):
        schedule("daily 6pm EST", "London")


def test_christmas_is_not_taken_for_its_island():
    with pytest.raises(Refusal, match="can't read"):
        zones.read_with_zone(times.moment, "11pm Christmas", NOW, "UTC")


def test_an_offset_that_reads_as_a_second_time_of_day_is_pointed_out():
    _, zone = zones.read_with_zone(times.schedule, "daily 18:00 -05:00", NOW, "UTC")
    assert "say UTC-05:00" in zone.note
