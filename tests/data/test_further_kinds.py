"""Durations, dates, several answers, free text and logs: what each cell is read as, and when a rule stays silent."""

import numpy as np
import pytest

import logreg
from logreg.data.feature_kinds import possible_kinds
from tests.callers import CHANNELS, OPTIONS, callers, truth
from tests.data.one_column import drawn, notice, read, taking
from tests.references import logistic_regression


def test_the_fit_is_that_of_scikit_learn_on_the_values_behind_the_cells():
    true = truth()
    data = logreg.prepare(read(callers()), **OPTIONS | {"features": ["call length", "joined", "channels", "spend"]})
    rows = true.assign(spend=np.log(true.spend), days=true.days - 18_000)[["seconds", "days", *CHANNELS, "spend"]]
    reference = logistic_regression(solver="newton-cholesky", tol=1e-12)
    reference.fit(rows.iloc[data.train_rows], data.train.labels)
    model = logreg.solve(data).model
    assert model.coefficients.to_numpy()[1:] == pytest.approx(reference.coef_[0], rel=1e-5)
    assert list(model.coefficients.index[[1, 2, 3, -1]]) == [
        *("call length (seconds)", "joined (days)", "channels has “App”", "log(spend)")
    ]


def test_by_default_dates_and_text_wait_to_be_ticked_and_nothing_is_logged():
    data = logreg.prepare(read(callers()), "left")
    kinds = {column.name: column.kind for column in data.encoder.columns}
    assert kinds == {"call length": "duration", "channels": "answers", "spend": "number"}
    assert taking(data, notice(data, "duration").offers[0]).features == ["channels", "spend"]
    assert "channels=App, Phone" in taking(data, notice(data, "answers").offers[0]).encoder.term_names


def test_nothing_is_fitted_on_test_rows():
    frame = callers()
    data = logreg.prepare(frame, **OPTIONS)
    frame.loc[data.test_rows, ["note", "channels", "spend", "call length"]] = "zebra crossing", "Fax, App", -5.0, "9:00"
    assert logreg.prepare(frame, **OPTIONS).encoder.columns == data.encoder.columns


def test_the_menu_offers_what_a_column_could_be():
    table = read(callers().assign(day=drawn(range(1, 13), range(1, 13), form="{}/{}/2024") * 2))
    offered = {name: list(possible_kinds(table, name)) for name in table.frame}
    assert offered.pop("day") == ["date", "category", "date_day_first", "date_month_first"]
    assert offered.pop("channels")[:3] == ["answers", "category", "text"]
    assert offered == {
        "call length": ["duration", "category"],
        "joined": ["date", "category"],
        "note": ["text", "category"],
        "spend": ["number", "log", "category"],
        "left": ["category"],
    }


@pytest.mark.parametrize(
    ("kinds", "said"),
    [
        ({"spend": "logs"}, "no kind of column called logs"),
        ({"nothing": "log"}, "no column called nothing"),
        (["spend"], "kinds must give"),
        ({"note": "date"}, "holds no dates"),
        ({"note": "duration"}, "holds no durations"),
        ({"note": "log"}, "holds no numbers"),
    ],
)
def test_a_kind_that_cannot_be_is_refused(kinds, said):
    with pytest.raises(logreg.InputError, match=said):
        logreg.prepare(callers(), **OPTIONS | {"kinds": kinds})
