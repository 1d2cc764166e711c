"""A row that stands for many cases."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import logreg
from logreg.data.counts import successes_and_trials
from logreg.data.dataset import build_dataset
from logreg.data.preparing import as_table
from logreg.numerics.resumable import completed
from logreg.screens.data.profile import profiling
from logreg.screens.decide.widgets.tables import counted_rows_to_list

DOSES = pd.DataFrame({"dose": [1, 2, 3, 4, 5], "trials": [40, 42, 38, 45, 40], "successes": [0, 9, 15, 30, 36]})
COUNTS = pd.DataFrame(
    {
        "dose": DOSES.dose.repeat(2).to_numpy(),
        "cured": [1, 0] * 5,
        "Freq": np.c_[DOSES.successes, DOSES.trials - DOSES.successes].ravel(),
    }
)
FORMS = {
    "counts": (COUNTS, "cured", {}),
    "named counts": (COUNTS.rename(columns={"Freq": "w"}), "cured", {"counts": "w"}),
    "trials": (DOSES, "successes", {}),
    "named trials": (DOSES.set_axis(["dose", "p", "q"], axis=1), "q", {"trials": "p"}),
    "failures": (
        DOSES.assign(trials=DOSES.trials - DOSES.successes).set_axis(["dose", "ncontrols", "ncases"], axis=1),
        "ncases",
        {},
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_weights_and_errors_match_a_binomial_fit(form):
    frame, target, options = FORMS[form]
    outcomes = np.c_[DOSES.successes, DOSES.trials - DOSES.successes]
    fit = sm.GLM(outcomes, sm.add_constant(DOSES.dose), sm.families.Binomial()).fit(tol=1e-12)
    data = logreg.prepare(frame, target, test_share=0, **options)
    best = logreg.solve(data)
    assert best.model.coefficients.to_numpy() == pytest.approx(fit.params.to_numpy())
    assert best.standard_errors.to_numpy() == pytest.approx(fit.bse.to_numpy(), rel=1e-5)
    again = build_dataset(data.table, data.choices, data.settings)
    assert (again.choices, again.train_rows.tolist()) == (data.choices, data.train_rows.tolist())


def test_counted_rows_are_as_if_they_were_written_out():
    written_out = COUNTS.loc[COUNTS.index.repeat(COUNTS.Freq), ["dose", "cured"]]
    counted, plain = (logreg.prepare(frame, "cured") for frame in (COUNTS, written_out))
    for one, other in zip((*counted.train, *counted.test), (*plain.train, *plain.test), strict=True):
        assert np.array_equal(one, other)
    assert [notice.kind for notice in counted.notices] == ["counts"]
    dose, freq = completed(profiling(counted))
    assert (dose, freq.left_out) == (completed(profiling(plain))[0], "it counts the cases")


@pytest.mark.parametrize("form", ["counts", "trials"])
def test_one_click_makes_each_row_one_case(form):
    data = logreg.prepare(*FORMS[form][:2], test_share=0)
    undone = build_dataset(data.table, data.choices.but(**dict(data.notices[0].offers[0].changes)), data.settings)
    assert (undone.rows_in_use, len(undone.features)) == (len(data.table.frame), 2)


def test_a_named_count_is_used_as_written():
    assert logreg.prepare(COUNTS, "cured", features=["dose", "Freq"]).rows_in_use == 10
    assert logreg.prepare(COUNTS, "cured", features=["dose"]).rows_in_use == 205


@pytest.mark.parametrize("rows", [12, 40, 400])
def test_a_fact_about_each_case_is_no_count(rows):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({name: random.integers(0, top, rows) for name, top in (("plan", 3), ("count", 9), ("y", 2))})
    assert logreg.prepare(frame, "y").rows_in_use == rows
    players = frame.assign(attempts=frame["count"] + 3, successes=frame["count"])
    assert successes_and_trials(as_table(players[["plan", "attempts", "successes", "y"]])) is None


def test_a_blank_count_sets_its_row_aside_and_says_so():
    data = logreg.prepare(COUNTS.assign(Freq=COUNTS.Freq.mask(COUNTS.index == 1)), "cured")
    assert data.rows_in_use == 165
    assert "Set aside 1 row with no value of Freq." in [notice.message for notice in data.notices]


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        (COUNTS.Freq - 1, "-1 in row 1"),
        (COUNTS.Freq / 2, "4.5 in row 3"),
        ("many", "holds text"),
        (COUNTS.Freq * 1e12, "over the limit"),
        (COUNTS.Freq * COUNTS.cured, "nothing to tell apart"),
    ],
)
def test_bad_counts_are_explained(counts, words):
    with pytest.raises(logreg.InputError, match=words):
        logreg.prepare(COUNTS.assign(Freq=counts), "cured", counts="Freq")


def test_more_successes_than_trials_are_refused():
    with pytest.raises(logreg.InputError, match="In row 4, successes is 30 but trials is only 20"):
        logreg.prepare(DOSES.assign(trials=20), "successes", trials="trials")


def test_the_list_counts_cases_against_the_capacity():
    skipped, rows = counted_rows_to_list(logreg.prepare(COUNTS, "cured"), np.arange(10.0), 50)
    assert (skipped.tolist(), rows) == ([0], 3)  # 4, 36 and 15 cases


def test_a_model_of_trials_is_saved_and_predicts_from_the_dose_alone(tmp_path):
    model = logreg.solve(logreg.prepare(DOSES, "successes")).model
    model.save(tmp_path / "model.json")
    loaded = logreg.load_model(tmp_path / "model.json")
    assert loaded.predict_proba(DOSES[["dose"]]) == pytest.approx(model.predict_proba(DOSES))
