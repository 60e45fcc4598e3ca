import pytest

from boardrules import Result
from boardrules.simulation import Record
from boardrules.simulation.totals import wilson


@pytest.mark.parametrize(
    ("wins", "played", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))]
)
def test_wilson_intervals_are_those_published_by_newcombe(wins, played, interval):
    assert wilson(wins, played) == pytest.approx(interval, abs=1e-4)


def test_two_seats_at_one_table_are_one_game_of_evidence():
    record = Record()
    for _ in range(10):
        record.add(Result((5, 5, 1), (1, 1, 3), (0, 1), "points"), 0, 2)
    assert (record.played, record.win_rate, record.score) == (20, 0.25, 60)
    assert record.interval == wilson(2.5, 10)
