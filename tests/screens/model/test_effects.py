import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import logreg
from logreg.numerics.loss import sigmoid
from logreg.numerics.resumable import completed
from logreg.numerics.round_numbers import nearest_round
from logreg.screens.model.effects import weighing_effects
from logreg.screens.model.equation import equation
from logreg.screens.model.weight_table import comparing, exact_table, plain_table, table_notes, tabulating_weights
from logreg.screens.model.what_if import typical_case, what_if
from logreg.screens.model.what_if_panel import what_if_sentence
from tests.subscribers import subscribers

FRAME = subscribers()


def fitted(frame=FRAME, **options):
    data = logreg.prepare(frame, "left", "yes", list(frame.columns.drop("left")), test_share=0, **options)
    return logreg.solve(data).model, data


def effects_of(frame, **options):
    return {effect.column.name: effect for effect in completed(weighing_effects(*fitted(frame, **options)))}


def with_rare_plan():
    frame = FRAME.copy()
    frame.loc[frame.index[frame.left == "yes"][:15], "plan"] = "trial"
    return frame


def reference(frame):
    return smf.logit("y ~ plan + months + bill", frame.assign(y=1 * (frame.left == "yes"))).fit(disp=0)


SHARED_TERMS = ["intercept", "plan=plus", "plan=première", "months", "bill"]


@pytest.mark.parametrize("standardize", [True, False])
def test_the_table_matches_statsmodels_whatever_the_run_was(standardize):
    _, data = fitted(standardize=standardize)
    model = logreg.train(data, iterations=5, l2=0.1).model
    table, expected = completed(tabulating_weights(model, data)).loc[SHARED_TERMS], reference(FRAME)
    wanted = np.c_[
        expected.params, expected.bse, expected.pvalues, np.exp(expected.params), np.exp(expected.conf_int())
    ]
    assert table.loc[:, "exact":"odds_ratio_high"].to_numpy() == pytest.approx(wanted, rel=1e-5)
    assert table.trained.equals(model.coefficients[SHARED_TERMS])
    assert list(table.reference) == ["", "basic", "basic", "", ""]


def test_marked_terms_have_no_figures_and_the_rest_do():
    frame = with_rare_plan()
    table = completed(tabulating_weights(*fitted(frame.assign(years=frame.months / 12))))
    assert table.mark[table.mark != ""].to_dict() == {"plan=trial": "separating", "years": "redundant"}
    assert table.loc[["plan=trial", "years"], "exact":"odds_ratio_high"].isna().all(axis=None)
    expected = reference(frame[frame.plan != "trial"])
    assert table.standard_error[SHARED_TERMS].to_numpy() == pytest.approx(expected.bse.to_numpy(), rel=1e-4)


@pytest.mark.parametrize("shown", [plain_table, exact_table])
def test_a_term_without_figures_gives_its_reason_and_nothing_is_undefined(shown):
    frame = with_rare_plan()
    model, data = fitted(frame.assign(years=frame.months / 12))
    rows = shown(model, completed(comparing(model, data))).rows
    remarks = {row.term: row.remark for row in rows if row.remark}
    assert remarks == {"plan=trial": "could grow for ever", "years": "repeats earlier terms"}
    assert "undefined" not in str(rows)


def test_only_weights_that_predict_alike_are_said_to():
    _, data = fitted(FRAME.assign(tax=0.2 * FRAME.bill + 0.1 * np.random.default_rng(1).normal(size=len(FRAME))))
    best = logreg.solve(data).model

    def notes(model):
        comparison = completed(comparing(model, data))
        assert comparison.apart == pytest.approx(
            np.abs(model.predict_proba(data.table) - best.predict_proba(data.table)).mean()
        )
        return " ".join(table_notes(model, comparison, details=True))

    wild = notes(logreg.train(data, learning_rate=100).model)
    assert "nearly the same" not in wild
    assert "percentage points off" in wild
    shifted = dict(best.coefficients) | {
        "bill": best.coefficients["bill"] + 0.25,
        "tax": best.coefficients["tax"] - 1.25,
    }
    assert "nearly the same" in notes(logreg.train(data, learning_rate=1e-4, iterations=1, start=shifted).model)


@pytest.mark.parametrize("options", [{}, {"degree": 3}, {"degree": 2, "standardize": False}])
def test_effects_are_what_the_model_predicts(options):
    model, data = fitted(**options)
    for effect in completed(weighing_effects(model, data)):
        stated = [(typical_case(model)[effect.column.name], effect.probability)]
        stated += [(change.value, change.probability) for change in effect.changes]
        cases = pd.DataFrame([typical_case(model) | {effect.column.name: value} for value, _ in stated])
        assert [probability for _, probability in stated] == pytest.approx(model.predict_proba(cases))


def test_a_step_is_round_and_a_category_is_compared_with_the_commonest():
    effects = effects_of(FRAME)
    assert effects["months"].headline.value - FRAME.months.median() == 20
    assert [change.value for change in effects["plan"].changes] == ["basic", "première"]
    assert [nearest_round(size) for size in (0.0023, 0.8, 13, 4400)] == [0.002, 1, 10, 5000]


def test_a_column_that_others_nearly_determine_says_so():
    noise = np.random.default_rng(1).normal(size=(2, len(FRAME)))
    effects = effects_of(FRAME.assign(tax=0.2 * FRAME.bill + 0.1 * noise[0], noise=noise[1]))
    assert effects["tax"].headline.reliability.partners == ("bill",)
    kinds = {name: effect.headline.reliability.grade for name, effect in effects.items()}
    assert kinds == {"months": "clear", "plan": "clear", "bill": "collinear", "tax": "collinear", "noise": "chance"}


def test_a_separating_category_is_not_called_luck():
    changes = effects_of(with_rare_plan())["plan"].changes
    assert {change.value: change.reliability.grade for change in changes}["trial"] == "separating"


@pytest.mark.parametrize("degree", [1, 2, 4])
def test_pushes_add_up_to_the_score(degree):
    model, _ = fitted(degree=degree)
    result = what_if(model, FRAME.iloc[[3]])
    assert sigmoid(result.typical_score + result.pushes.sum()) == pytest.approx(model.predict_proba(FRAME)[3])
    typed = what_if(model, {"months": 2})
    assert typed.pushes[["bill", "plan"]].tolist() == [0, 0]
    assert "Pushed up most by months (2)" in what_if_sentence(model, typed)


def test_what_if_reports_what_it_filled_in_and_refuses_unknown_columns():
    model, _ = fitted()
    result = what_if(model, {"bill": None})
    assert result.filled_in
    assert result.case == typical_case(model)
    with pytest.raises(logreg.InputError, match="colour"):
        what_if(model, {"colour": "red"})


def test_the_printed_equation_gives_the_probability_even_far_from_the_origin():
    frame = FRAME.drop(columns="plan").assign(months=FRAME.months + 2000)
    model, _ = fitted(frame, degree=3)
    formula = "".join(equation(model)[:-1]).removeprefix("score =")
    score = frame.eval(formula.replace("−", "-").replace("×", "*").replace("^", "**").strip())
    assert sigmoid(score.to_numpy()) == pytest.approx(model.predict_proba(frame), abs=0.002)


@pytest.mark.parametrize("penalty", [{"l1": 0.01}, {"l2": 0.01}])
def test_weights_under_a_penalty_are_not_said_to_keep_growing(penalty):
    split = logreg.prepare(pd.DataFrame({"x": range(40), "y": [0] * 20 + [1] * 20}), target="y")
    model = logreg.train(split, **penalty).model
    assert "only the penalty keeps" in table_notes(model, completed(comparing(model, split)), details=False)[0]
    _, data = fitted(with_rare_plan())
    model = logreg.train(data, **penalty).model
    comparison = completed(comparing(model, data))
    assert "for ever" not in str([plain_table(model, comparison), table_notes(model, comparison, details=False)])
