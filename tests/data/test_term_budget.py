"""A table whose usable columns are over a limit starts from those that fit."""

import numpy as np
import pandas as pd
import pytest

from logreg.data import encoder, term_budget
from logreg.data.dataset import build_dataset
from logreg.data.preparing import prepare
from logreg.data.suggest import suggest_choices
from logreg.data.table import Table
from logreg.errors import InputError
from logreg.limits import Limits
from logreg.screens.data.summary import cautions
from logreg.settings import DEFAULTS
from logreg.state.opening import open_file
from logreg.state.source import Reading, StoredFile
from logreg.state.tables import predicting
from logreg.state.visit import Visit
from tests.samples import measurements


def survey(questions, answers):
    """Categories first, then three numbers."""
    cells = np.random.default_rng(0).integers(answers, size=(600, questions))
    frame = pd.DataFrame(np.char.add("answer ", cells.astype(str))).add_prefix("q")
    return Table(frame.join(measurements(600)))


def suggested(table, settings=DEFAULTS):
    data = build_dataset(table, suggest_choices(table, settings=settings), settings)
    return data, [notice.message for notice in cautions(data) if notice.kind == "no_room"]


def test_numbers_and_the_first_categories_are_kept_and_the_rest_are_named():
    table = survey(103, 21)
    data, (message,) = suggested(table)
    assert data.features == [*(f"q{at}" for at in range(99)), "x0", "x1", "x2"]  # 99 * 20 + 3 terms
    assert "4 columns for lack of room: “q99”, “q100”, “q101”, “q102”. A model can have 2,000 terms" in message
    with pytest.raises(InputError, match="2,000 terms"):
        prepare(table)


def test_a_wide_table_that_fits_keeps_every_column():
    table = survey(100, 3)
    assert suggest_choices(table).features is None
    assert suggested(table)[1] == []


def test_powers_and_products_take_room_too():
    data, (message,) = suggested(Table(measurements(100, 70)), DEFAULTS.but(degree=2))
    assert len(data.features) == 61  # 61 * 64 / 2 is 1,952 terms, and 62 would make 2,015
    assert "9 columns" in message


def test_a_long_table_is_kept_within_the_limit_on_cells(monkeypatch):
    for module in (term_budget, encoder):
        monkeypatch.setattr(module, "LIMITS", Limits(cells=600 * 43))
    table = survey(5, 21)
    data, (message,) = suggested(table)
    assert data.features == ["q0", "q1", "x0", "x1", "x2"]
    assert "With 600 rows, the limit of 25,800 cells leaves room for 43 terms" in message
    with pytest.raises(InputError, match="25,800"):
        prepare(table)


def test_the_notice_goes_once_the_user_chooses_other_columns():
    data, _ = suggested(survey(103, 21))
    assert (
        term_budget.term_budget_notice(build_dataset(data.table, data.choices.but(features=("x0",)), DEFAULTS)) is None
    )


def test_the_app_opens_such_a_file_and_says_so_again_for_a_new_target():
    visit = Visit.of_link({})
    open_file(visit, Reading(StoredFile("survey.csv", survey(103, 21).frame.to_csv(index=False).encode())))
    assert (visit.refusal, len(visit.work.data.features)) == (None, 102)
    assert "“q99”" in visit.notes.pop()
    visit.change(lambda work: predicting(work, "q0"))
    assert (visit.refusal, visit.work.data.target) == (None, "q0")
    assert "3 columns for lack of room: “q100”" in visit.notes.pop()
