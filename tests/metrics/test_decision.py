from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

import logreg
from logreg.metrics.costs import Assumptions, OutcomeValues
from logreg.metrics.evaluation import Evaluation
from logreg.metrics.intervals import auc_estimate, auc_variance, wilson
from logreg.metrics.population import reach_across
from logreg.metrics.thresholds import THRESHOLDS, threshold_position
from logreg.numerics.loss import sigmoid
from logreg.screens.decide.calibration_panel import calibrate
from logreg.screens.decide.counts_panel import rate_texts
from logreg.screens.decide.groups import by_group, group_columns, group_figures
from logreg.screens.decide.headline import basis_sentences, money_sentences, reach_sentences
from logreg.screens.decide.screen import AIM_NAMES, choice_sentences
from logreg.screens.decide.value_panel import hundred_sentences
from logreg.state.plan import Plan
from tests.decisions import decide
from tests.subscribers import new_cases, subscribers

FRAME = subscribers().assign(region=["north"] * 700 + ["island"] * 60 + [None] * 40)
DATA = logreg.prepare(FRAME, "left", "yes", ["months", "bill", "plan"])
MODEL = logreg.solve(DATA).model
MONEY = Assumptions(cost=20, worth=200, success=0.3)


def judged(rows):
    return MODEL.predict_proba(FRAME.iloc[rows]), (FRAME.left.iloc[rows] == "yes").to_numpy()


def gains(rows, capacity=None):
    probability, real = judged(rows)
    order = np.argsort(-probability)
    return np.array([(60 * real[order[probability[order] >= cut][:capacity]] - 20).sum() for cut in THRESHOLDS])


@pytest.mark.parametrize(("part", "whole"), [(0, 5), (1, 36), (36, 36), (410, 1000)])
def test_wilson_matches_statsmodels(part, whole):
    assert wilson(part, whole)[1:] == pytest.approx(proportion_confint(part, whole, method="wilson"))


def test_a_rate_of_nothing_is_undefined():
    assert np.isnan(wilson(0, 0)).all()


def test_auc_variance_matches_all_pairs_with_ties():
    probability, real = judged(DATA.test_rows)
    scores = probability.round(1)
    wins = (np.sign(scores[real, None] - scores[~real]) + 1) / 2
    expected = wins.mean(axis=1).var(ddof=1) / real.sum() + wins.mean(axis=0).var(ddof=1) / (~real).sum()
    assert auc_variance(Evaluation(scores, real)) == pytest.approx(expected)
    auc = auc_estimate(Evaluation(scores, real))
    assert auc.high - auc.low == pytest.approx(2 * 1.96 * expected**0.5, rel=0.02)


def test_a_flawless_ranking_claims_no_certainty():
    auc = auc_estimate(Evaluation(np.arange(4.0), np.array([0, 0, 1, 1])))
    assert auc.value == 1
    assert np.isnan(auc.low)


@pytest.mark.parametrize("capacity", [None, 30])
def test_value_matches_adding_up_each_case(capacity):
    decision = decide(MODEL, DATA, MONEY, capacity, "all")
    assert decision.gain.value == pytest.approx(gains(range(len(FRAME)), capacity))
    assert decision.reach.at_random == pytest.approx(decision.reach.flagged * (FRAME.left == "yes").mean())


def test_four_values_count_from_flagging_nobody():
    raw = OutcomeValues(caught=-160, false_alarm=-15, missed=-200, left_alone=5)
    assert decide(MODEL, DATA, raw, among="all").gain.value == pytest.approx(gains(range(len(FRAME))))


@pytest.mark.parametrize(
    ("rows", "shift", "cases", "bias"),
    [(200, 0, 1000, 0), (2000, 0, 100, 0), (600, -4, 1000, 0), (40, 0, 1000, 0), (600, 0, 1000, 1)],
)
def test_the_interval_covers_what_the_list_goes_on_to_reach(rows, shift, cases, bias):
    random, cuts, covered = np.random.default_rng(0), np.array([0.2, 0.5]), []

    def sample(size):
        scores = random.normal(shift, 1.5, size)
        return Evaluation(scores, random.random(size) < sigmoid(scores - bias))

    for _ in range(1000):
        future = sample(cases)
        _, low, high = reach_across(new_cases(future.scores), sample(rows), cuts).caught
        truth = future.across(cuts).true_positives
        covered.append(np.where(np.isnan(low), np.nan, (low.round() <= truth) & (truth <= high.round())))
    assert np.nanmean(covered, axis=0).min() > 0.92  # on a few dozen cases, Wilson's interval itself dips this far
    assert np.nanmean(covered, axis=0)[0] < 0.985  # where only a handful are flagged, it may err on the wide side


def test_a_longer_list_never_reaches_fewer():
    reach = decide(MODEL, DATA).reach
    assert (np.diff(reach.caught.value) <= 0).all()
    assert (reach.caught.value <= np.minimum(reach.flagged, reach.real)).all()


def test_the_value_interval_stays_within_what_capacity_allows():
    gain = decide(MODEL, DATA, MONEY, 5).gain
    assert np.nanmin(gain.low) >= -100
    assert np.nanmax(gain.high) <= 200


def test_thresholds_are_the_best_on_training_rows_whatever_the_test_rows_hold():
    flipped = replace(DATA, test=DATA.test._replace(labels=1 - DATA.test.labels))
    decision = decide(MODEL, flipped, MONEY, among="all")
    probability, real = judged(DATA.train_rows)
    assert gains(DATA.train_rows)[threshold_position(decision.best_value)] == gains(DATA.train_rows).max()
    best_f1 = max(metrics.f1_score(real, probability >= cut) for cut in THRESHOLDS)
    assert metrics.f1_score(real, probability >= decision.best_f1) == pytest.approx(best_f1)
    at = threshold_position(decision.catching(0.9))
    assert (probability[real] >= THRESHOLDS[at]).mean() >= 0.9 > (probability[real] >= THRESHOLDS[at + 1]).mean()


def test_when_acting_never_pays_the_best_is_nobody():
    decision = decide(MODEL, DATA, Assumptions(cost=100, worth=10, success=0.5))
    assert reach_sentences(decision)[threshold_position(decision.best_value)].startswith("None of")


@pytest.mark.parametrize("among", ["all", "not_yes"])
@pytest.mark.parametrize("capacity", [None, 2, 33])
def test_the_hundred_cases_are_whole_and_near_the_truth(capacity, among):
    decision = decide(MODEL, DATA, MONEY, capacity, among)
    cells, exact = (np.array(list(vars(each).values())) for each in (decision.hundred, decision.reach.counts))
    assert cells.dtype.kind == "i"
    assert cells.min() >= 0
    assert (cells.sum(axis=0) == 100).all()
    assert np.ptp(decision.hundred.yes) == 0
    assert np.abs(cells - 100 * exact / decision.reach.cases).max() <= 1.5


def test_curves_are_small_and_keep_their_area():
    data = logreg.prepare(subscribers(20_000), "left")
    decision = decide(logreg.solve(data).model, data)
    curve = decision.curve
    assert len(curve.flagged) < 600
    assert (curve.flagged[0], curve.flagged[-1]) == (0, len(data.test_rows))
    assert np.trapezoid(curve.recall, curve.false_alarm_rate) == pytest.approx(decision.auc.value, abs=1e-3)


def test_calibration_matches_scikit_learn():
    probability, real = judged(DATA.test_rows)
    found = calibrate(MODEL, DATA)
    assert found.brier == pytest.approx(metrics.brier_score_loss(real, probability))
    lowest = np.argsort(probability)[: found.rows[0]]
    assert (found.predicted[0], found.observed.value[0]) == pytest.approx(
        (probability[lowest].mean(), real[lowest].mean())
    )


def test_calibration_keeps_equal_cases_together():
    data = logreg.prepare(FRAME, "left", features=["plan"])
    assert len(calibrate(logreg.solve(data).model, data).rows) == 3


def test_groups_add_up_and_small_ones_are_marked():
    assert group_columns(DATA) == ["plan", "region"]
    decision = decide(MODEL.with_threshold(0.3), DATA, MONEY)
    groups = by_group(decision, "region")
    assert [(each.name, each.small) for each in groups] == [("island", True), ("north", False), ("(no value)", True)]
    table = [group_figures(decision, each, details=False) for each in groups]
    assert sum(int(row["Caught"]) for row in table) == decision.judged.at(0.3).true_positives
    values = [float(row["Value"].replace(",", "").replace("−", "-")) for row in table]
    assert sum(values) == pytest.approx(gains(DATA.test_rows)[threshold_position(0.3)])
    assert [row["Rows"].endswith("(small)") for row in table] == [True, False, True]


def test_sentences_give_the_counts_for_every_threshold():
    decision, at = decide(MODEL, DATA, MONEY, among="all"), threshold_position(0.4)
    probability, real = judged(range(len(FRAME)))
    flagged, sentences = probability >= 0.4, reach_sentences(decision)
    assert sentences[at] == (
        f"Act on {flagged.sum()} of the 800 cases, "
        f"to reach {real[flagged].sum()} of the {real.sum()} that are “left = yes”."
    )
    assert basis_sentences(decision)[at].startswith("Counted in your table")
    ahead = decide(MODEL, DATA, MONEY)
    assert "is an estimate" in basis_sentences(ahead)[at]
    assert "about €" in money_sentences(replace(ahead, currency="€"))[at]
    assert " kr (95%" in money_sentences(replace(ahead, currency="kr"))[at]
    for texts in (
        sentences,
        money_sentences(ahead),
        basis_sentences(ahead),
        hundred_sentences(decision),
        rate_texts(decision.rates.recall),
    ):
        assert len(texts) == len(THRESHOLDS)
        assert not any("undefined" in text or "nan" in text for text in texts)
    assert rate_texts(decision.rates.precision)[-1] == "undefined"


def test_each_aim_is_explained_at_its_own_threshold():
    decision = decide(MODEL, DATA, MONEY)
    sentences = choice_sentences(decision, 0.9, details=True)
    for aim, threshold in decision.aimed(0.9).items():
        at = decision.judged.at(threshold)
        assert AIM_NAMES[aim] in sentences[threshold_position(threshold)]
        assert (
            f"{DATA.judged_on} it catches {at.true_positives} of {at.yes}" in sentences[threshold_position(threshold)]
        )
    assert sentences[-1] == "A case is flagged when its probability of “left = yes” is 99.99% or more."


def test_group_figures_stand_under_the_right_headings():
    decision = decide(MODEL.with_threshold(0.4), DATA)
    figures = group_figures(decision, by_group(decision, "plan")[1], details=True)
    assert (figures["Group"], "Value" in figures) == ("plus", False)
    probability, real = judged([row for row in DATA.test_rows if FRAME.plan[row] == "plus"])
    flagged = probability >= 0.4
    expected = {
        "Real cases caught": metrics.recall_score(real, flagged),
        "Flags that are right": metrics.precision_score(real, flagged),
        "Others flagged": flagged[~real].mean(),
        "Right overall": metrics.accuracy_score(real, flagged),
        "Ranked rightly (AUC)": metrics.roc_auc_score(real, probability),
    }
    for heading, share in expected.items():
        assert figures[heading].startswith(f"{share:.0%} (")


@pytest.mark.parametrize(
    "make", [lambda: Assumptions(1, 1, 30), lambda: Assumptions(np.nan, 1, 1), lambda: Plan(capacity=0)]
)
def test_impossible_assumptions_are_refused(make):
    with pytest.raises(logreg.InputError):
        make()
