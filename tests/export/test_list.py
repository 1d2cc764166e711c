"""The list of whom to act on: who is on it, why, and that everything else says the same."""

import io
from datetime import timedelta

import numpy as np
import openpyxl
import pandas as pd
import pytest

import logreg
from logreg.documents.report import reporting
from logreg.export.predictions import REASONS, listing, predictions, wrong_cases
from logreg.export.spreadsheet import csv_bytes
from logreg.metrics.reasons import finding_reasons
from logreg.model.model import model_text
from logreg.numerics.resumable import completed
from logreg.screens.decide.headline import reach_sentences
from logreg.screens.decide.screen import rule_sentences
from logreg.state.source import Reading, StoredFile, file_source
from tests.decisions import decide
from tests.subscribers import subscribers

FRAME = subscribers(3000).assign(customer=[f"c{number}" for number in range(3000)])
FRAME.loc[2400:, "left"] = None


def listed(decision, written=None):
    reasons = completed(finding_reasons(decision.model, decision.data))
    return completed(listing(decision, reasons, decision.data.table.frame if written is None else written))


@pytest.mark.parametrize("among", ["unanswered", "not_yes", "all"])
@pytest.mark.parametrize(
    "features", [["months", "bill", "plan"], ["months"], ["plan"]], ids=["no ties", "some", "many"]
)
def test_with_a_team_of_300_everything_agrees(among, features):
    run = logreg.train(logreg.prepare(FRAME, "left", "yes", features), iterations=100)
    decision = decide(run.model.with_threshold(0.01), run.data, capacity=300, among=among)
    cases = FRAME[{"unanswered": FRAME.left.isna(), "not_yes": FRAME.left != "yes", "all": FRAME.index >= 0}[among]]
    chances = pd.Series(run.model.predict_proba(cases), cases.customer)
    places = chances.rank(method="max", ascending=False)
    expected = set(chances.index[places <= max(300, places.min())])

    table = pd.read_csv(io.BytesIO(csv_bytes(listed(decision))))
    assert set(table.customer) == expected
    assert table["Probability of left = yes"].tolist() == pytest.approx(sorted(chances[list(expected)], reverse=True))
    saved = logreg.load_model(model_text(decision.model).encode())
    assert set(cases.customer[saved.predict_proba(cases) >= saved.settings.threshold]) == expected
    assert (saved.predict_proba(FRAME) >= saved.settings.threshold).sum() == len(table) + decision.flagged_elsewhere
    headline = reach_sentences(decision)[decision.position]
    assert headline.startswith(f"Act on {len(expected):,} of the {len(cases):,} cases")
    assert headline in completed(reporting(run, decision, "table.csv"))
    assert ("tie" in rule_sentences(decision)[decision.position]) == (len(expected) != 300)
    assert len(features) == 1 or len(expected) == 300


def test_the_list_leads_with_the_id_and_may_be_empty():
    data = logreg.prepare(FRAME, "left", "yes")
    model = logreg.solve(data).model
    assert list(listed(decide(model, data)))[:6] == ["customer", "Rank", "Probability of left = yes", "left", *REASONS]
    assert listed(decide(model.with_threshold(1), data)).empty


@pytest.mark.parametrize("standardize", [True, False])
def test_no_reason_has_a_sign_that_an_overlap_has_turned_round(standardize):
    random = np.random.default_rng(0)
    months = random.uniform(1, 72, 6000).round()
    spent = (months * random.normal(60, 15, 6000)).round()
    plan = random.choice(["monthly", "yearly"], 6000)
    score = -0.12 * months + 0.0012 * spent + 1.5 * (plan == "monthly")
    frame = pd.DataFrame({"months": months, "spent": spent, "plan": plan, "left": random.logistic(size=6000) < score})
    data = logreg.prepare(frame, "left", standardize=standardize)
    model = logreg.solve(data).model
    assert model.coefficients["spent"] > 0 > frame.spent.corr(frame.left)
    table = listed(decide(model.with_threshold(0.1), data))
    said = pd.concat([table[name] for name in REASONS])
    assert set(said.str.replace(r"[\d.]+ ", "", regex=True)) == {"months: (low)", "plan: monthly", ""}
    newest = table[(table.months == 1) & (table.plan == "monthly")]
    assert (set(newest[REASONS[0]]), set(newest[REASONS[1]])) == ({"months: 1.0 (low)"}, {"plan: monthly"})


def every_table(raw):
    source = file_source(Reading(StoredFile("table", raw)))
    data, written = logreg.prepare(source.table, "left", features=["months"]), completed(source.reading_cells())
    model = logreg.solve(data).model.with_threshold(0.001)
    tables = listed(decide(model, data), written), wrong_cases(model, data, written)
    for table in (*tables, predictions(model, source.table.frame, source.table.written, written)):
        yield pd.read_csv(io.BytesIO(csv_bytes(table)), dtype=str, keep_default_na=False)


def test_cells_stay_as_written():
    frame = subscribers(300).assign(months=lambda f: f.months.astype(int))
    frame = frame.assign(age=["69", "", "70"] * 100, version=["3.10", "3.9"] * 150, code=["007", "NA"] * 150)
    for table in every_table(frame.to_csv(index=False).encode()):
        assert [set(table[name]) for name in ("age", "version", "code")] == [
            {"69", "", "70"},
            {"3.10", "3.9"},
            {"007", "NA"},
        ]
        assert not table.map(lambda cell: ".0 " in f"{cell} ").drop(columns="bill").any(axis=None)


def test_a_workbooks_durations_stay_as_written():
    book, raw = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["months", "left", "waited", "lap"])
    for at, row in enumerate(subscribers(200).itertuples(), 2):
        book.active.append(
            [row.months, row.left, timedelta(hours=[38, 2][at % 2], minutes=52), timedelta(hours=25, seconds=at % 2)]
        )
        book.active[f"C{at}"].number_format = "[h]:mm"
    book.save(raw)
    for table in every_table(raw.getvalue()):
        assert (set(table.waited), set(table.lap)) == ({"38:52", "2:52"}, {"25:00:00", "25:00:01"})


def test_a_workbooks_numbers_keep_the_zeros_of_their_format():
    book, raw = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["months", "left", "version", "shop"])
    for at, row in enumerate(subscribers(200).itertuples(), 2):
        book.active.append([row.months, row.left, [3.1, -2, 0.125][at % 3], [501, 12345][at % 2]])
        book.active[f"C{at}"].number_format, book.active[f"D{at}"].number_format = "0.00", "00000"
    book.save(raw)
    cells = completed(file_source(Reading(StoredFile("t.xlsx", raw.getvalue()))).reading_cells())
    assert (set(cells.version), set(cells.shop)) == ({"3.10", "-2.00", "0.125"}, {"00501", "12345"})


def test_a_reason_rounds_a_long_number_and_its_cell_stays_whole():
    data = logreg.prepare(FRAME.assign(months=FRAME.months + 1 / 3 + 10), "left", "yes", ["months"])
    table = listed(decide(logreg.solve(data).model.with_threshold(0.3), data))
    assert table[REASONS[0]][0] == f"months: {table.months[0]:.2f} (low)"
