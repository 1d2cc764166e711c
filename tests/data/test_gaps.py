"""Codes for "missing", and learning from common gaps."""

import numpy as np
import pandas as pd
import pytest

import logreg
from logreg.data.dataset import build_dataset
from logreg.data.examples import EXAMPLES, example_table
from logreg.data.notices import Severity
from logreg.data.suggest import suggest_choices
from logreg.export.predictions import predictions
from logreg.export.second_file import read_second_file
from logreg.model.model import model_text
from logreg.numerics.resumable import completed
from logreg.screens.data.profile import profiling
from logreg.screens.model.effects import weighing_effects
from logreg.screens.model.equation import equation
from logreg.screens.model.what_if import training_spans, what_if
from logreg.settings import DEFAULTS
from logreg.stage.projection import drawn_dots, finding_plane
from tests.data.ages import (
    AGE,
    ROWS,
    TELLING,
    Y,
    assert_fits_as,
    filled,
    fired,
    prepared,
    taking_offer,
    with_first,
)


@pytest.mark.parametrize(
    "codes", [[-9], [-99, -999], [-9999] * 9, [999] * 3, [999, 999, 999, 9999], [-9, *[999.9] * 3]]
)
def test_a_code_is_a_gap_until_that_is_undone(codes):
    values = with_first(AGE, *codes)
    data = prepared(values)
    assert fired(data) == ["code"]
    assert_fits_as(data, filled(values, np.arange(ROWS) < len(codes)))
    assert completed(profiling(data))[0].gaps == len(codes)
    undone = taking_offer(data, "code")
    assert not fired(undone)
    assert_fits_as(undone, values)


@pytest.mark.parametrize(
    "fills", [[1e20], [-3.4028235e38] * 20, [-1.7976931348623157e308] * 5, [9.96921e36, -1e30, -9999]]
)
def test_a_fill_value_is_a_gap_from_a_file_and_in_a_saved_model(fills):
    values = with_first(AGE, *fills)
    table = logreg.read_table(pd.DataFrame({"x": values, "y": Y}).to_csv(index=False).encode())
    data = logreg.prepare(table, "y", test_share=0)
    assert fired(data) == ["code"]
    assert_fits_as(data, filled(values, np.arange(ROWS) < len(fills)))
    saved = logreg.load_model(model_text(logreg.solve(data).model).encode())
    assert len(set(saved.predict_proba(pd.DataFrame({"x": [*fills, np.nan]})))) == 1


@pytest.mark.parametrize("training", [AGE, with_first(AGE, -3.4028235e38)])
def test_a_fill_value_in_new_rows_is_a_gap_however_it_is_written(training):
    cells = pd.DataFrame({"x": [-3.40282e38, -3.4028234663852886e38, 1e20, np.nan]})
    result = predictions(logreg.solve(prepared(training)).model, cells)
    assert len(result.iloc[:, 1:].drop_duplicates()) == 1
    assert result["Filled in"].tolist() == ["gap in x"] * 4


@pytest.mark.parametrize(
    "values", [AGE * 1e20, 10 ** (AGE / 3), with_first(AGE**7, 1e17, 1e27), np.where(AGE > 50, 1e20, 0)]
)
def test_huge_measurements_are_not_fill_values(values):
    assert "code" not in fired(prepared(values))


@pytest.mark.parametrize(
    "values",
    [
        with_first(AGE, 99, 99, 99, 99),
        with_first(AGE, *[1000] * 20),
        with_first(AGE, -1, -1, -1),
        with_first(AGE - 28, -9, -9, -9),
        with_first(AGE % 4, 9, 9, 9),
        np.where(AGE > 50, 99, 0),
    ],
)
def test_a_nearer_value_stays_as_written(values):
    data = prepared(values)
    assert not fired(data)
    assert_fits_as(data, values)


def test_a_code_is_a_gap_in_new_rows_too():
    model = logreg.solve(prepared(with_first(AGE, -999))).model
    for cells in ([-999, np.nan], ["-999", "NA"]):
        result = predictions(model, pd.DataFrame({"x": cells}))
        assert result.iloc[0, 1:].tolist() == result.iloc[1, 1:].tolist()
        assert result["Filled in"].tolist() == ["gap in x"] * 2


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_rule_fires_on_an_example(name):
    table = example_table(name)
    data = build_dataset(table, suggest_choices(table).but(features=None), DEFAULTS)
    assert not fired(data)


@pytest.mark.parametrize("standardize", [True, False])
def test_common_gaps_in_a_number_get_a_term(standardize):
    data = prepared(np.where(TELLING, np.nan, AGE), degree=2, standardize=standardize)
    assert data.encoder.term_names == ["intercept", "x", "x=(missing)", "x^2"]
    assert_fits_as(data, filled(AGE, TELLING), TELLING, filled(AGE, TELLING) ** 2)
    assert np.array_equal(data.encoder.encode(data.table.frame), data.train.rows)
    assert build_dataset(data.table, data.choices, data.settings).encoder == data.encoder
    assert [notice.kind.severity for notice in data.notices] == [Severity.DECISION]
    assert taking_offer(data, "missing_term").encoder.term_names == ["intercept", "x", "x^2"]


@pytest.mark.parametrize(("gap", "gaps"), [(None, {}), ("Refused", {"x": "refused"})])
def test_common_gaps_in_a_category_get_a_level(gap, gaps):
    data = prepared(np.where(TELLING, gap, np.where(AGE > 40, "old", "young")), gaps=gaps)
    assert data.encoder.term_names == ["intercept", "x=young", "x=(missing)"]
    assert_fits_as(data, (AGE <= 40) & ~TELLING, TELLING)
    assert data.encoder.read(pd.DataFrame({"x": [gap, "unheard of"]}))[0].tolist() == [2, 0]


def test_rare_or_one_sided_gaps_are_only_filled():
    one_sided = (TELLING & (Y == 1)) | np.isin(np.arange(ROWS), np.flatnonzero(Y == 0)[:4])
    for gaps in (np.arange(ROWS) < 29, one_sided):
        assert prepared(np.where(gaps, np.nan, AGE)).encoder.term_names == ["intercept", "x"]
    assert fired(prepared(np.where(np.arange(ROWS) < 30, np.nan, AGE))) == ["missing_term"]


def test_gaps_in_the_test_rows_alone_add_no_term():
    values = AGE.copy()
    values[prepared(AGE, test_share=0.25).test_rows] = np.nan
    assert prepared(values, test_share=0.25).encoder.term_names == ["intercept", "x"]


def test_every_view_of_the_model_knows_its_missing_term():
    data = prepared(np.where(TELLING, -999, AGE))
    model, typical = logreg.solve(data).model, np.median(AGE[~TELLING])
    (chance,) = model.predict_proba(pd.DataFrame({"x": [np.nan]}))
    assert chance == pytest.approx(Y[TELLING].mean())

    row = what_if(model, data.table.frame[TELLING].iloc[:1])
    assert row.case == {"x": "(missing)"}
    assert (row.probability, what_if(model, row.case).probability) == pytest.approx((chance, chance))
    assert training_spans(data)["x"][:2] == (20, 79)

    (effect,) = completed(weighing_effects(model, data))
    assert effect.probabilities_at(np.array([np.nan])) == pytest.approx(chance)
    assert effect.reliability_at("(missing)").grade == "clear"
    assert np.isfinite(effect.headline.probability)
    assert f"where x counts as {typical:g} if it is missing or -999" in equation(model)

    plane = completed(finding_plane(data, drawn_dots(data)))
    assert 15 < plane.across.dots.min() < plane.across.dots.max() < 85
    known = pd.DataFrame({"x": plane.across.nodes})
    assert plane.node_rows == pytest.approx(data.encoder.encode(known))


def written_with(unit, *first):
    return [*first, *(f"{age:g}{unit}" for age in AGE[len(first) :])]


@pytest.mark.parametrize("from_file", [True, False])
@pytest.mark.parametrize(
    ("unit", "code", "scale"),
    [("%", "-999", 0.01), ("%", "-999%", 0.01), ("%", "999", 0.01), (" kg", "-999", 1), (" kg", "999", 1)],
)
def test_a_code_is_a_gap_among_percentages_and_units(unit, code, scale, from_file):
    frame = pd.DataFrame({"x": written_with(unit, *[code] * 9), "y": Y})
    data = logreg.prepare(logreg.read_table(frame.to_csv(index=False).encode()) if from_file else frame, test_share=0)
    assert fired(data) == ["code"]
    assert_fits_as(data, filled(AGE * scale, np.arange(ROWS) < 9))
    assert not fired(taking_offer(data, "code"))
    model = logreg.load_model(model_text(logreg.solve(data).model).encode())
    (gap,) = model.predict_proba(pd.DataFrame({"x": [np.nan]}))
    bare = code.rstrip("%")
    for cells in ([bare], [bare + unit], [bare, "50" + unit]):
        assert model.predict_proba(read_second_file("\n".join(["x", *cells]).encode(), model))[0] == gap
        assert model.predict_proba(pd.DataFrame({"x": cells}))[0] == gap


def test_a_code_learnt_among_fractions_is_a_gap_among_percentages():
    model = logreg.solve(prepared(with_first(AGE / 100, -999))).model
    expected = model.predict_proba(pd.DataFrame({"x": [np.nan, 0.5]}))
    assert np.array_equal(model.predict_proba(read_second_file(b"x\n-999\n50%\n", model)), expected)


def test_two_codes_among_percentages_are_named():
    data = prepared(written_with("%", *["-999"] * 9, *["-998"] * 5))
    assert_fits_as(taking_offer(data, "wild_value"), filled(AGE / 100, np.arange(ROWS) < 14))


def test_a_chosen_gap_may_be_written_with_its_unit():
    data = prepared(written_with(" kg", *["0 kg"] * 9), gaps={"x": ["0 kg"]})
    assert_fits_as(data, filled(AGE, np.arange(ROWS) < 9))


@pytest.mark.parametrize("gaps", [["age"], ["id"], "x", 0, [0]])
def test_gaps_without_their_columns_are_refused(gaps):
    with pytest.raises(logreg.InputError, match="for each column"):
        prepared(AGE, gaps=gaps)


@pytest.mark.parametrize(
    ("one", "other", "gaps"),
    [("Y", "N", ("NA",)), ("WAHR", "FALSCH", ("NA",)), ("J", "N", ("NA",)), ("EU", "SA", ()), ("M", "F", ())],
)
def test_na_is_a_gap_beside_any_yes_and_no(one, other, gaps):
    assert prepared(np.where(TELLING, "NA", np.where(AGE > 50, one, other))).encoder.columns[0].gaps == gaps


def test_a_group_name_above_a_full_header_is_said_to_be_skipped():
    rows = "".join(f"p{n},{120 + n},{70 + n % 7},{n % 2}\n" for n in range(20))
    table = logreg.read_table(f",Blood pressure,,\nname,sys,dia,y\n{rows}".encode())
    assert list(table.frame) == ["name", "sys", "dia", "y"]
    assert any(notice.kind == "skipped" and "Blood pressure" in notice.message for notice in table.notices)


def test_bare_codes_do_not_outvote_a_percent_sign():
    model = logreg.solve(prepared(written_with("%", "-99", "-999"))).model
    expected = model.predict_proba(pd.DataFrame({"x": [np.nan, np.nan, 0.5]}))
    assert np.array_equal(model.predict_proba(read_second_file(b"x\n-99\n-999\n50%\n", model)), expected)


@pytest.mark.parametrize("word", ["NA", "none", " None", "-"])
def test_a_word_that_was_a_gap_among_numbered_categories_is_a_gap_when_predicted(word):
    cells = pd.Series(np.resize(["1", "2", "3", word], 400))
    answers = np.random.default_rng(0).random(400) < np.where(cells == word, 0.9, 0.2)
    table = logreg.read_table(pd.DataFrame({"x": cells, "y": answers.astype(int)}).to_csv(index=False).encode())
    model = logreg.solve(logreg.prepare(table, "y", categorical=["x"], test_share=0)).model
    rates = pd.Series(answers).groupby(cells).transform("mean").to_numpy()  # what one category alone must give
    assert model.predict_proba(table) == pytest.approx(rates, abs=1e-5)
    assert model.predict_proba(table.frame) == pytest.approx(rates, abs=1e-5)
