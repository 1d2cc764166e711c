"""A row that stands for many cases."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import logreg
from logreg.data.choices import Choices
from logreg.data.dataset import build_dataset
from logreg.data.preparing import as_table
from logreg.data.trials import successes_and_trials
from logreg.numerics.resumable import completed
from logreg.screens.data.profile import profiling
from tests.decisions import decide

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
    assert successes_and_trials(as_table(players[["plan", "attempts", "successes", "y"]]), Choices()) is None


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
    data = logreg.prepare(COUNTS, "cured")
    decision = decide(logreg.solve(data).model.with_threshold(0.0001), data, capacity=100)
    assert sorted(decision.population.rows[: decision.listed]) == [6, 7, 8, 9]
    assert decision.reach.flagged[decision.position] == 40 + 45
    assert 0 not in decision.population.rows  # it stands for no case


def test_a_model_of_trials_is_saved_and_predicts_from_the_dose_alone(tmp_path):
    model = logreg.solve(logreg.prepare(DOSES, "successes")).model
    model.save(tmp_path / "model.json")
    loaded = logreg.load_model(tmp_path / "model.json")
    assert loaded.predict_proba(DOSES[["dose"]]) == pytest.approx(model.predict_proba(DOSES))


def after(data, kind, offer=0):
    (notice,) = (each for each in data.notices if each.kind == kind)
    return build_dataset(data.table, data.choices.but(**dict(notice.offers[offer].changes)), data.settings)


def kinds(data):
    return [notice.kind for notice in data.notices]


def grid(answers=("yes", "no")):
    frame = pd.DataFrame(product("abc", "xy", answers), columns=["g", "h", "answer"])
    return frame.assign(Freq=np.random.default_rng(0).permutation(np.arange(50, 90))[: len(frame)])


@pytest.mark.parametrize("answers", [("-", "+", "++"), ("unknown", "cellular", "telephone"), ("maybe", "no", "yes")])
def test_a_third_class_is_measured_in_cases(answers):
    frame = grid(answers).query("g != 'c'")
    data = logreg.prepare(frame, "answer", positive=[answers[2]])
    assert (data.rows_in_use, data.yes_rows) == (frame.Freq.sum(), frame.Freq[frame.answer == answers[2]].sum())
    assert logreg.suggest(frame) == logreg.suggest(frame.loc[frame.index.repeat(frame.Freq)].drop(columns="Freq"))


BEETLES = pd.DataFrame(
    {"dose": range(1, 9), "n": [59, 60, 62, 56, 63, 59, 62, 60], "killed": [6, 13, 18, 28, 52, 53, 61, 60]}
)
DEAD = BEETLES.killed / BEETLES.n


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("alive", BEETLES.n - BEETLES.killed),
        ("prop", DEAD),
        ("prop", DEAD.round(1)),
        ("p", DEAD.round(2)),
        ("mortality", (100 * DEAD).round()),
        ("left", (1 - DEAD).map("{:.1%}".format)),
    ],
)
def test_what_is_worked_out_from_the_successes_is_left_out(name, values):
    frame = BEETLES.assign(**{name: values})
    data = logreg.prepare(frame)
    assert (data.features, data.left_out[name]) == (["dose"], "it is worked out from the answer")
    assert logreg.prepare(frame, "killed", features=["dose", name]).features == ["dose", name]


def test_a_dose_that_is_near_the_shares_stays():
    assert logreg.prepare(BEETLES.assign(dose=DEAD.round(1))).features == ["dose"]


@pytest.mark.parametrize("outcome", ["Survived", "purchased", "diabetes", "Exited", "default"])
@pytest.mark.parametrize("pair", [("visits", "clicks"), ("games", "wins"), ("births", "deaths"), ("pos", "neg")])
def test_a_plain_outcome_beats_two_counts_about_each_person(outcome, pair):
    random = np.random.default_rng(0)
    ranges = {"age": (18, 70), pair[0]: (10, 40), pair[1]: (0, 10)}
    frame = pd.DataFrame(
        {outcome: random.choice(["yes", "no"], 300)}
        | {name: random.integers(*ends, 300) for name, ends in ranges.items()}
    )
    data = logreg.prepare(frame)
    assert (data.target, data.rows_in_use, data.features) == (outcome, 300, list(ranges))


def test_a_yes_or_no_condition_of_a_trial_is_no_outcome():
    assert logreg.prepare(BEETLES.assign(shaded=["yes", "no"] * 4)[["shaded", *BEETLES]]).target == "killed"


@pytest.mark.parametrize(
    "name", ["nombre", "cantidad", "Aantal", "count_n", "Liczba", "人数", "Anzahl Personen", "Nombre de personnes"]
)
def test_counts_are_known_in_other_languages(name):
    assert logreg.prepare(grid().rename(columns={"Freq": name})).rows_in_use == grid().Freq.sum()


def test_counts_may_be_text_with_thousands_marked():
    assert (
        logreg.prepare(grid().assign(Freq=(grid().Freq * 15).map("{:,}".format))).rows_in_use == 15 * grid().Freq.sum()
    )


@pytest.mark.parametrize("name", ["share", "w"])
def test_a_share_beside_the_counts_is_left_out(name):
    data = logreg.prepare(grid().assign(**{name: (grid().Freq / grid().Freq.sum()).round(4)}))
    assert (data.rows_in_use, data.features) == (grid().Freq.sum(), ["g", "h"])


def test_a_rate_may_be_a_side_of_the_grid():
    data = logreg.prepare(grid().assign(h=[2.5, 2.5, 5, 5] * 3).rename(columns={"h": "rate"}))
    assert (data.rows_in_use, data.features) == (grid().Freq.sum(), ["g", "rate"])


@pytest.mark.parametrize("cell", [-999, "<5", "suppressed", -1, 2.5])
def test_a_count_that_cannot_be_used_is_a_doubt(cell):
    frame = grid().assign(Freq=[cell, *grid().Freq[1:]])
    cured = after(logreg.prepare(frame), "uncounted")
    assert (cured.rows_in_use, cured.features) == (grid().Freq[1:].sum(), ["g", "h"])
    assert "uncounted" not in kinds(cured)


def test_gaps_and_codes_apply_to_counts_and_to_successes():
    data = logreg.prepare(grid().assign(Freq=[9999, *grid().Freq[1:]]), gaps={"Freq": [9999]})
    assert (data.rows_in_use, kinds(data)) == (grid().Freq[1:].sum(), ["counts", "set_aside"])
    for cell, gaps in ((-999, {}), (777, {"killed": [777]})):
        data = logreg.prepare(BEETLES.assign(killed=[cell, *BEETLES.killed[1:]]), gaps=gaps)
        assert (data.target, data.rows_in_use, data.yes_rows) == ("killed", *BEETLES[["n", "killed"]][1:].sum())
        assert "set_aside" in kinds(data)


def test_signups_among_visitors_are_trials():
    data = logreg.prepare(BEETLES.set_axis(["price", "visitors", "signups"], axis=1))
    assert (data.target, data.rows_in_use) == ("signups", BEETLES.n.sum())


@pytest.mark.parametrize("name", ["weight", "WT", "Gewicht"])
def test_very_uneven_weights_of_a_cross_table_are_counts(name):
    outcomes = np.c_[DOSES.successes, DOSES.trials - DOSES.successes]
    fit = sm.GLM(outcomes, sm.add_constant(DOSES.dose), sm.families.Binomial()).fit(tol=1e-12)
    data = logreg.prepare(COUNTS.rename(columns={"Freq": name}), test_share=0)
    assert logreg.solve(data).model.coefficients.to_numpy() == pytest.approx(fit.params.to_numpy())
    assert after(data, "counts").rows_in_use == 10


def test_weights_that_could_be_a_bodys_are_a_doubt():
    frame = grid().rename(columns={"Freq": "weight"})
    data = logreg.prepare(frame, "answer", test_share=0)
    assert (data.rows_in_use, data.features) == (12, ["g", "h", "weight"])
    counted, once = after(data, "uncounted"), after(data, "uncounted", 1)
    assert (counted.rows_in_use, counted.features, once.rows_in_use) == (frame.weight.sum(), ["g", "h"], 12)
    assert "uncounted" not in kinds(counted) + kinds(once)


def test_the_weight_of_a_person_or_a_parcel_is_no_count():
    random = np.random.default_rng(0)
    parcels = pd.DataFrame({name: random.integers(0, top, 200) for name, top in (("g", 3), ("weight", 30), ("y", 2))})
    paired = pd.DataFrame(product(range(20), (0, 1)), columns=["subject", "y"]).assign(weight=range(55, 95))
    plots = grid().rename(columns={"Freq": "weight", "answer": "y"}).assign(weight=lambda frame: frame.weight / 7)
    for frame in (parcels, paired, plots):
        data = logreg.prepare(frame, "y")
        assert "weight" in data.features
        assert not {"counts", "uncounted"}.intersection(kinds(data))
