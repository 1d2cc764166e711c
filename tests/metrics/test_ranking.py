"""The ranking of columns, against forward selection that fits every candidate with statsmodels."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from statsmodels.discrete.discrete_model import Logit

import logreg
from logreg.metrics.ranking import ranking_columns
from logreg.numerics.loss import sigmoid
from logreg.numerics.resumable import completed
from logreg.stage.panels.dominance import dominance_notices


def table(weights, rows=1500, seed=0, shared=0.0):
    """Number columns x0, x1, ... with these true weights, and `shared` of their variance in common."""
    random = np.random.default_rng(seed)
    values = np.sqrt(1 - shared) * random.normal(size=(rows, len(weights)))
    values += np.sqrt(shared) * random.normal(size=(rows, 1))
    frame = pd.DataFrame(values.round(4)).add_prefix("x")
    return frame.assign(y=(random.random(rows) < sigmoid(values @ weights - 0.5)).astype(int))


def mixed(seed):
    frame, random = table([1, -0.7, 0.4, 0.2, 0], seed=seed, shared=0.5), np.random.default_rng(seed + 9)
    plan = np.where(random.random(len(frame)) < 0.2 + 0.2 * frame.y, "a", random.choice(list("bcd"), len(frame)))
    return frame.assign(plan=plan, shop=random.choice(list("pqrstuvw"), len(frame)), skewed=np.exp(frame.x0 + frame.x4))


def ranked(frame, **options):
    return completed(ranking_columns(logreg.prepare(frame, target="y", **options)))


def exactly(data):
    """For each round: the column, what it adds, the AUC and the BIC."""
    rows, labels = data.train

    def fit(chosen):
        terms = [at for at, term in enumerate(data.encoder.terms) if set(term.columns) <= set(chosen)]
        return Logit(labels, rows[:, terms]).fit(disp=False, maxiter=100), terms

    chosen, before = [], fit([])[0]
    while rest := [at for at in range(len(data.features)) if at not in chosen]:
        chosen.append(min(rest, key=lambda at: fit([*chosen, at])[0].aic))
        after, terms = fit(chosen)
        auc = roc_auc_score(data.judged.labels, data.judged.rows[:, terms] @ after.params)
        yield data.features[chosen[-1]], max(before.aic - after.aic, 0) / (2 * len(rows)), auc, after.bic
        before = after


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("options", [{}, {"degree": 2, "features": ["x0", "x1", "x2", "plan"]}])
def test_it_is_exact_forward_selection(seed, options):
    data = logreg.prepare(mixed(seed), target="y", **options)
    names, adds, aucs, bics = zip(*exactly(data), strict=True)
    ranking, useful = completed(ranking_columns(data)), np.count_nonzero(adds)
    assert ranking.names[:useful] == list(names[:useful])
    assert logreg.rank_columns(data).to_list() == pytest.approx(adds, abs=1e-7)
    assert ranking.aucs[:useful] == pytest.approx(aucs[:useful], abs=1e-4)
    assert ranking.kept == list(names[: np.argmin(bics) + 1])


def test_a_wide_table_is_ranked_as_exactly_with_an_old_hessian():
    data = logreg.prepare(table([1, -0.8, 0.6, 0.4] + [0] * 76, shared=0.3), target="y")
    ranking, exact = logreg.rank_columns(data), exactly(data)
    for name, adds in ranking.head(4).items():
        assert (name, pytest.approx(adds, abs=1e-7)) == next(exact)[:2]


def test_the_drops_add_up_to_the_exact_solution_with_scaling_on_or_off():
    data = logreg.prepare(mixed(0), target="y", standardize=False)
    ranking, rate = completed(ranking_columns(data)), data.train.labels.mean()
    with_none = -rate * np.log(rate) - (1 - rate) * np.log(1 - rate)
    assert with_none - sum(column.drop for column in ranking.columns) == pytest.approx(logreg.solve(data).loss)
    assert ranking.adds.to_dict() == pytest.approx(ranked(mixed(0)).adds.to_dict())


def test_copies_and_constants_add_nothing():
    frame = table([1, 0.5]).assign(copy=lambda f: f.x0 * 12, same=3.0)
    adds = ranked(frame, features=["x0", "copy", "same", "x1"]).adds
    assert list(adds.index[:2]) == ["x0", "x1"]
    assert adds[["copy", "same"]].to_list() == [0, 0]


def test_after_a_column_that_separates_nothing_adds_anything():
    ranking = ranked(table([1, 0.5, 0]).assign(y=lambda f: (f.x2 > 0.3).astype(int)))
    assert (ranking.kept, ranking.dominant, ranking.adds.to_list()[1:]) == (["x2"], "x2", [0, 0])


def test_a_level_with_one_class_does_not_stop_the_others():
    frame = table([1, 0.5]).assign(flag=lambda f: np.where((f.y == 1) & (f.index % 2 == 0), "set", "clear"))
    adds = ranked(frame).adds
    assert list(adds.index) == ["flag", "x0", "x1"]
    assert adds.min() > 0.005


def test_more_columns_than_rows():
    assert len(ranked(table([3] + [0] * 199, rows=60)).columns) == 200


@pytest.mark.parametrize("seed", range(5))
def test_many_categories_of_noise_do_not_lead(seed):
    branch = np.random.default_rng(seed + 50).integers(0, 40, 300)
    assert ranked(table([0.7], 300, seed).assign(branch=[f"b{n}" for n in branch])).names[0] == "x0"


def test_a_table_of_counts_ranks_as_its_cases_do():
    cases = table([1, 0.5]).assign(x0=lambda f: f.x0.gt(0).map({True: "hi", False: "lo"}), x1=lambda f: f.x1.round())
    counted = cases.value_counts().reset_index(name="n")
    expected = ranked(cases, test_share=0).adds.to_dict()
    assert ranked(counted, counts="n", test_share=0).adds.to_dict() == pytest.approx(expected)


def test_test_rows_change_only_the_auc():
    frame = table([1, 0.5, 0])
    rows, before = logreg.prepare(frame, target="y").test_rows, ranked(frame)
    frame.loc[rows, "x2"] = frame.y[rows] * 2.0 - 1
    after = ranked(frame)
    assert (after.adds.to_dict(), after.kept) == (pytest.approx(before.adds.to_dict()), before.kept)


def test_it_fills_in_as_it_goes():
    data = logreg.prepare(table([1, 0.5, 0]), target="y")
    seen = [progress.so_far() for progress in ranking_columns(data) if progress]
    assert [each.names for each in seen] == [["x0", "x1", "x2"][:count] for count in range(4)]
    assert not any(each.finished for each in seen)
    assert completed(ranking_columns(data)).finished


@pytest.mark.parametrize(
    ("weights", "shared", "dominant"),
    [
        ([2, 0.5, 0.3], 0, "x0"),
        ([1.5, 1.5, 0.3], 0, None),
        ([1, 0.7, 0.7], 0.8, None),  # the first adds by far the most, but the others can stand in for it
        ([0.3, 0, 0], 0, None),
        ([2, 0], 0, None),
        ([2], 0, None),
    ],
)
def test_a_column_dominates_if_the_others_cannot_replace_it(weights, shared, dominant):
    assert ranked(table(weights, shared=shared)).dominant == dominant


@pytest.mark.parametrize("weight", [2, 500])
def test_the_question_is_asked_once_with_a_click_that_drops_the_column(weight):
    data = logreg.prepare(table([weight, 0.5, 0.3]), target="y")
    notices = (*data.notices, *dominance_notices(data, completed(ranking_columns(data))))
    (asking,) = [notice for notice in notices if "Would you know this before acting?" in notice.message]
    drop, keep = asking.offers
    assert drop == ("Drop x0", (("features", ("x1", "x2")),))
    assert keep == ("Yes, keep it", (("confirmed", (("x0", "leak"),)),))
