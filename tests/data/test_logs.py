"""Amounts on a logarithmic scale."""

import numpy as np
import pandas as pd
import pytest

import logreg
from tests.callers import callers
from tests.data.one_column import ROWS, notice, taking, with_answer


@pytest.mark.parametrize(
    ("lowest", "scale", "name", "log"),
    [
        (1, 1, "log(x)", np.log),
        (0, 1, "log(1 + x)", np.log1p),
        (0, 1e-4, "log(1 + x/0.0001)", lambda x: np.log1p(x / 1e-4)),
        (-40, 1, "±log(1 + |x|)", lambda x: np.sign(x) * np.log1p(abs(x))),
    ],
)
def test_a_log_takes_zeros_and_negatives(lowest, scale, name, log):
    numbers = np.r_[[lowest] * 20, np.random.default_rng(5).lognormal(2.5, 1, ROWS) + 1] * scale
    data = logreg.prepare(with_answer(numbers), "y", kinds={"x": "log"}, standardize=False)
    assert data.encoder.term_names[1] == name
    assert data.train.rows[:, 1] == pytest.approx(log(numbers[data.train_rows]))


def test_a_log_is_offered_where_it_clearly_helps_and_nowhere_else():
    data = logreg.prepare(callers(), "left")
    logged = taking(data, notice(data, "skewed").offers[0])
    assert logged.choices.kinds == (("spend", "log"),)
    assert not notice(logged, "skewed")

    random = np.random.default_rng(6)
    skewed, plain = random.lognormal(size=3000), random.normal(50, 10, 3000)
    wild = np.r_[[1e6] * 3, plain[3:]]
    for x, score in ((skewed, skewed - 1.5), (skewed, 0 * skewed), (wild, (plain - 50) / 5)):
        frame = pd.DataFrame({"x": x, "y": random.random(3000) < 1 / (1 + np.exp(-score))})
        assert not notice(logreg.prepare(frame, "y"), "skewed")
