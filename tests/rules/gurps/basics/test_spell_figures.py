"""The loose text that sheets give a spell's figures in."""

from collections import Counter
from fractions import Fraction

import pytest

from rules.gurps.basics import spell_figures as figures
from rules.gurps.basics.spell_figures import Cost, Length, Resistance, Span
from tests.sheet_files import needs_samples, sample_table


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        ("4#", Cost(4, 4)),
        ("None", Cost(0, 0)),
        ("1 to 3", Cost(1, 3)),
        ("1-Magery", Cost(1, magery=1)),
        ("2-2xMagery#", Cost(2, step=2, magery=2)),
        ("1-3xMagery", Cost(1, magery=1)),
        ("1/50", Cost(Fraction(1, 50), Fraction(1, 50), minimum=1)),
        ("1/area, min 2", Cost(1, 1, minimum=2)),
        ("2 moon, 4 torch, 6 day", Cost(2, 6, choices=(2, 4, 6))),
        ("2 per DB", Cost(2, step=2)),
        ("1/10 lbs", Cost(1)),
        ("Half countered spell", None),
        ("4/2", None),
    ],
)
def test_a_printed_cost_is_read_as_its_least_its_most_and_its_steps(text, cost):
    assert figures.cost_in(text) == cost


def test_printed_upkeep_time_duration_and_resistance_are_read_or_else_none():
    assert [figures.upkeep_in(each, 9, 3) for each in ("Half", "same", "2", "1/ min", "Varies")] == [5, 9, 6, 3, None]
    times = ("5 secs", "5 min", "1-5 sec", "sec=cost", "sec=radius in yards", "Instant#", "1 sec/HP")
    assert [figures.time_in(each, 3, 4) for each in times] == [5, 300, 3, 3, 4, 1, None]
    durations = ("5 min #", "2d days", "Instant, sparks last 10s", "Until awakened", "Special")
    assert [*map(figures.duration_in, durations)] == [
        Length("5", 60),
        Length("2d", 86_400),
        Span.INSTANT,
        Span.OPEN,
        None,
    ]
    resistances = [Resistance(("ST", "Will")), Resistance(("Will",), magery=1), Resistance(("HT",), -2), None]
    assert [*map(figures.resistance_in, ("ST or Will", "Will+Magery", "HT-2", "Subject spell"))] == resistances


READERS = {
    "casting_cost": figures.cost_in,
    "maintenance_cost": lambda text: not figures.can_be_kept_up(text) or figures.upkeep_in(text, 1, 1) is not None,
    "casting_time": lambda text: figures.time_in(text, 1, 1),
    "duration": figures.duration_in,
    "resist": figures.resistance_in,
    "spell_class": figures.classes_in,
}


@needs_samples
def test_nine_in_ten_of_the_librarys_spellings_are_read():
    read, every = Counter(), Counter()
    for row in sample_table("fantasy/spell-spellings.tsv"):
        every[row["field"]] += int(row["count"])
        read[row["field"]] += int(row["count"]) * bool(READERS[row["field"]](row["value"]))
    assert read.total() >= 0.9 * every.total() > 0
    assert read["casting_cost"] >= 0.9 * every["casting_cost"]
