from datetime import date, timedelta

import pytest

from parlour.learning.puzzles import streak

DAY = date(2027, 1, 1)


@pytest.mark.parametrize(
    ("days_ago", "length"),
    [((), 0), ((0,), 1), ((1, 2), 2), ((0, 1, 2, 4), 3), ((2, 3), 0), ((0, 0, 2), 1), ((-1, 0), 1)],
)
def test_streak(days_ago, length):
    assert streak([DAY - timedelta(days) for days in days_ago], DAY) == length
