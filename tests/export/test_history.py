import io

import numpy as np
import pandas as pd
import pytest

import logreg
from logreg.export import history
from logreg.export.history import run_history
from logreg.export.spreadsheet import csv_bytes
from logreg.numerics.resumable import completed
from tests.samples import measurements, prepared

FRAME = measurements(100, 2).rename(columns={"x0": "a,=b"})


def written(run):
    return pd.read_csv(io.BytesIO(csv_bytes(completed(run_history(run)))), dtype=str).map(float)


def test_every_step_is_that_of_a_students_own_loop():
    table = written(logreg.train(prepared(FRAME, standardize=False), 0.05, 700, None, l2=0.1))
    assert list(table) == [
        "step",
        "training loss",
        "training loss plus penalty",
        *(f"weight: {term}" for term in ("intercept", "a,'=b", "x1")),
    ]
    rows, labels, weights = np.c_[np.ones(100), FRAME.iloc[:, :2]], FRAME.y.to_numpy(), np.zeros(3)
    for step in range(701):
        chances = 1 / (1 + np.exp(-rows @ weights))
        loss = -np.mean(labels * np.log(chances) + (1 - labels) * np.log(1 - chances))
        expected = [step, loss, loss + 0.05 * weights[1:] @ weights[1:], *weights]
        assert table.iloc[step].to_numpy() == pytest.approx(expected, rel=1e-11)
        weights = weights - 0.05 * ((chances - labels) @ rows / 100 + 0.1 * np.r_[0, weights[1:]])
    assert len(table) == 701


def test_it_is_the_run_on_show_to_the_last_digit_and_past_its_bound_has_the_recorded_steps(monkeypatch):
    monkeypatch.setattr(history, "_MOST_STEPS", 600)
    run = logreg.train(prepared(FRAME, 0.3), 0.01, 2000, 7, optimizer="adam")
    table = written(run).set_index("step")
    assert list(table.index) == sorted({*range(601), *run.steps})
    assert (table.loc[run.steps].filter(like="scaled weight").to_numpy() == run.weights).all()
    assert table.loc[run.steps, "test loss"].to_numpy() == pytest.approx(run.test_loss, rel=1e-12)


def test_it_follows_the_l1_penalty_and_decay():
    run = logreg.train(prepared(FRAME), 0.5, 300, None, l1=0.05, decay=0.1)
    table = written(run).set_index("step").loc[run.steps]
    assert (table.filter(like="weight").to_numpy() == run.weights).all()
    penalty = table["training loss plus penalty"] - table["training loss"]
    assert penalty.to_numpy() == pytest.approx(0.05 * np.abs(run.weights[:, 1:]).sum(axis=1))


def test_it_ends_where_a_run_overflowed():
    run = logreg.train(prepared(FRAME), 100, 1000, None, l2=10)
    assert run.overflowed and list(written(run).step) == list(range(run.steps[-1] + 1))
