from math import comb
from statistics import stdev

import pytest

from boardrules.balance.estimates import Sums, chance_below, holm, rate, two_sided


def test_a_rate_has_the_wilson_interval():
    assert rate(81 / 263, 263)["interval"] == pytest.approx([0.2553, 0.3662], abs=1e-4)


def test_a_mean_has_its_standard_error():
    values, sums = [3, 0, 0, 8, 4], Sums()
    for value in filter(None, values):
        sums.add(value)
    half = 1.96 * stdev(values) / 5**0.5
    assert sums.mean(5)["interval"] == pytest.approx([3 - half, 3 + half], abs=1e-3)


def test_holm_corrects_by_rank_and_keeps_the_order():
    assert holm({"a": 0.01, "b": 0.04, "c": 0.03, "d": 0.005}) == pytest.approx(
        {"a": 0.03, "b": 0.06, "c": 0.06, "d": 0.02}
    )
    assert two_sided(-1.96) == pytest.approx(0.05, abs=1e-4)


@pytest.mark.parametrize("hits", [0, 1, 5, 12])
def test_the_chance_of_a_low_rate_is_never_understated(hits):
    exact = sum(comb(100, k) * 0.2**k * 0.8 ** (100 - k) for k in range(hits + 1))
    assert exact * 0.999 <= chance_below(hits / 100, 100, 0.2) <= exact * 10
