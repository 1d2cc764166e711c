"""The boundary picture over dates, durations and logs."""

import numpy as np
import pytest

import logreg
from logreg.numerics.resumable import completed
from logreg.stage.backdrop import placing_rows
from tests.callers import OPTIONS, callers


def test_the_surface_over_a_log_and_a_duration_is_the_models_own():
    data = logreg.prepare(callers(), **OPTIONS | {"features": ["spend", "call length"], "degree": 2})
    model, plane = logreg.solve(data).model, completed(placing_rows(data)).plane
    across, up = plane.across, plane.up
    surface = up.spread @ (plane.node_rows @ model.weights).reshape(3, 3) @ across.spread.T
    cases = callers(100).assign(spend=np.exp(across.grid), **{"call length": up.grid})
    assert 1 / (1 + np.exp(-surface.diagonal())) == pytest.approx(model.predict_proba(cases))
    assert [np.exp(place) for place, _ in across.ticks] == pytest.approx(
        [float(label.replace(",", "")) for _, label in across.ticks]
    )
    assert (3600, "1h") in up.ticks


def test_words_and_answers_are_no_axis():
    data = logreg.prepare(callers(), **OPTIONS)
    assert completed(placing_rows(data, ("note", "spend"))).plane.kind == "overview"
    assert completed(placing_rows(data, ("joined", "spend"))).plane.kind == "slice"
