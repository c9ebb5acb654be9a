"""Turns as people post them. The unseen rows are only ever counted."""

from collections import Counter

import pytest

from tests import post_book
from tests.phrasebook import rows
from tests.thoroughness import cases

MISREAD = {"tuning": 0, "unseen": 1}
EVERY = {"tuning": cases(quick=6, thorough=4), "unseen": 1}
"""The tuning set is long, so only `make bench` reads all of it."""


@pytest.mark.parametrize("path", post_book.FILES, ids=lambda path: path.stem)
def test_nine_in_ten_are_right_at_once_or_with_one_press_and_no_more_are_misread(path):
    scene = post_book.deck()
    tally = Counter(post_book.verdict(scene, *row)[0] for row in list(rows(path))[:: EVERY[path.stem]])
    assert tally.total() >= 200
    assert tally["at once"] + tally["one press"] >= 0.9 * tally.total()
    assert tally["misread"] <= MISREAD[path.stem]
