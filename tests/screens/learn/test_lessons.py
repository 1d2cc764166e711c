"""Each lesson's claim holds on its own run, wherever the reader drags its controls."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import log_loss

import logreg
from logreg.metrics.costs import OutcomeValues
from logreg.metrics.thresholds import THRESHOLDS, threshold_text
from logreg.numerics.loss import sigmoid
from logreg.numerics.resumable import completed
from logreg.screens.decide.screen import rule_sentences
from logreg.screens.learn.attempt import Attempt
from logreg.screens.learn.lesson import answer_dots
from logreg.screens.learn.lessons import LESSONS
from logreg.screens.learn.lessons.line import tumour_fits
from logreg.screens.learn.lessons.loss import price
from logreg.screens.learn.lessons.outlier import Influence, weights_without
from logreg.screens.learn.lessons.race import curve_through, overtaken_at, race_commentary
from logreg.screens.learn.lessons.squared import LOG_LOSS, SQUARED_ERROR, WEIGHTS
from logreg.screens.learn.lessons.threshold import cheapest_text, is_cheapest, mistake_costs
from logreg.screens.learn.my_data import try_button, trying
from logreg.screens.learn.screen import lesson_scene, lesson_story
from logreg.screens.learn.students import OwnCurve
from logreg.stage.buffers import numbers
from logreg.stage.jitter import jitter
from logreg.stage.scene import pack
from tests.decisions import decide
from tests.references import logistic_regression, weights_of
from tests.samples import measurements
from tests.visits import linked, settled, with_upload

GOALS = [(key, goal) for key, lesson in LESSONS.items() for goal in lesson.goals]


def shown(attempt):
    visit = linked()
    return settled(visit, lambda _: attempt.exhibit(visit.jobs, visit.cache))


def run_of(key, **changes):
    return shown(Attempt(key).applied(changes))[1].run


def exhibit_of(attempt):
    return shown(attempt)[0]


def tried(visit, key):
    work, said = completed(trying(LESSONS[key], visit.results()))
    visit.change(lambda _: work)
    return said


def stops(key):
    sliders = [control for control in exhibit_of(Attempt(key)).controls if control["kind"] == "slider"]
    return {slider["name"]: slider["stops"] for slider in sliders}


def words_of(attempt):
    return pack(lesson_scene(attempt, *shown(attempt), lesson_story(attempt, try_button(linked().work, None)))).decode(
        errors="ignore"
    )


@pytest.mark.parametrize(("key", "goal"), GOALS)
def test_a_goal_is_shown_wherever_the_controls_were(key, goal):
    for end in (None, 0, -1):
        attempt = Attempt(key)
        attempt = attempt.applied({} if end is None else {name: values[end] for name, values in stops(key).items()})
        attempt = attempt.applied({"goal": goal})
        assert goal in exhibit_of(attempt).reached


@pytest.mark.parametrize("key", LESSONS)
def test_the_answer_waits_for_every_goal(key):
    attempt, lesson = Attempt(key), LESSONS[key]
    assert lesson.answer in lesson.guesses
    attempt = attempt.applied({"guess": lesson.answer})
    assert "You were right" not in words_of(attempt)
    for goal in lesson.goals:
        attempt = attempt.applied({"goal": goal})
        attempt = attempt.after(exhibit_of(attempt))
        said = words_of(attempt)
    assert "You were right" in said


def test_a_far_tumour_makes_the_line_miss_but_not_the_curve():
    fits = [tumour_fits(size) for size in stops("line")["largest"]]
    (line, curve), (far_line, far_curve) = fits[0], fits[-1]
    sizes, labels = far_line.cases.rows[:, 1:], far_line.cases.labels
    assert far_line.predictions == pytest.approx(LinearRegression().fit(sizes, labels).predict(sizes))
    reference = logistic_regression(1e-12, tol=1e-10, max_iter=1000).fit(sizes, labels)
    assert far_curve.predictions == pytest.approx(reference.predict_proba(sizes)[:, 1], abs=1e-4)
    assert line.predictions.min() < 0 < 1 < line.predictions.max()
    assert line.missed == 0 and far_line.missed >= 2
    assert all(each.missed == 0 and abs(each.cutoff - curve.cutoff) < 0.1 for _, each in fits)


def test_the_weight_alone_sets_the_steepness():
    run, hours = run_of("sigmoid"), np.linspace(-40, 40, 8001)
    for weight, bias in [(0.5, 0), (0.5, -6), (2, -6)]:
        assert np.gradient(sigmoid(OwnCurve(run, weight, bias).scores(hours)), hours).max() == pytest.approx(
            weight / 4, 1e-3
        )


def test_the_race_comes_first_and_the_objections_last():
    assert next(iter(LESSONS)) == "race" and list(LESSONS)[-2:] == ["line", "squared"]


def test_the_curve_goes_through_its_handles_and_at_best_ties_with_the_computer():
    run, points = run_of("race"), np.array([[7, 0.9], [1, 0.3]])
    curve, labels = curve_through(run, points), run.data.train.labels
    assert sigmoid(curve.scores(points[:, 0])) == pytest.approx(points[:, 1])
    assert curve.loss == pytest.approx(log_loss(labels, sigmoid(curve.scores(curve.hours))))
    step = overtaken_at(curve)
    assert run.train_loss[step] < curve.loss < run.train_loss[step - 1]
    assert ["passed you" in said for said in race_commentary(curve)] == list(run.steps >= step)
    reference = logistic_regression(1e-12, tol=1e-10).fit(curve.hours[:, None], labels)
    best = curve_through(run, np.c_[[2, 8], reference.predict_proba([[2], [8]])[:, 1]])
    assert run.train_loss[-1] == pytest.approx(best.loss, abs=1e-6)
    assert race_commentary(best)[-1].startswith("A tie")


@pytest.mark.parametrize("handles", [[[5, 0.5], [5, 0.5]], [[5, -1], [5, 2]], [[-9, 1], [99, 0]]])
def test_the_race_takes_handles_anywhere(handles):
    assert "Your loss is" in words_of(Attempt("race").applied({"handles": handles, "racing": True}))


def test_an_outlier_pulls_only_from_the_wrong_side():
    own, wrong = (Influence.of(LESSONS["outlier"].goals[goal].changes["dot"][0]) for goal in ("own", "wrong"))
    rows, labels = wrong.cases
    pulled, alone = (logistic_regression(1e-12, tol=1e-10).fit(rows[:end, 1:], labels[:end]) for end in (None, -1))
    assert wrong.weights == pytest.approx(weights_of(pulled), abs=1e-3)
    assert wrong.changed == (pulled.predict(rows[:-1, 1:]) != alone.predict(rows[:-1, 1:])).sum() >= 3
    assert own.weights == pytest.approx(weights_without(), abs=1e-3) and own.changed == 0
    assert not exhibit_of(Attempt("outlier")).reached


@pytest.mark.parametrize("place", [[-5, -5], [30, 0], [0, 12], [99, 99]])
def test_the_outlier_can_go_anywhere(place):
    assert "of all the loss" in words_of(Attempt("outlier").applied({"dot": [place]}))


def test_log_loss_is_one_bowl_and_squared_error_is_not():
    assert price(0.001) == pytest.approx(10 * price(0.5), rel=0.01)
    assert SQUARED_ERROR.of_cases(np.array(-20.0), np.array(1.0)) < 1
    assert np.diff(LOG_LOSS.heights(WEIGHTS), 2).min() > 0 > np.diff(SQUARED_ERROR.heights(WEIGHTS), 2).min()
    starts = stops("squared")["first_weight"]
    assert np.ptp([LOG_LOSS.walk(start)[-1] for start in starts]) < 1e-3
    for walk in map(SQUARED_ERROR.walk, starts):
        left, here, right = SQUARED_ERROR.heights(walk[-1] + np.array([-0.05, 0, 0.05]))
        assert (SQUARED_ERROR.ending(walk) == "dip") == (left > here < right)
        assert SQUARED_ERROR.ending(walk) != "flat" or (walk[0] <= -4 and here > 0.3)


@pytest.mark.parametrize("loss", [LOG_LOSS, SQUARED_ERROR])
def test_a_walk_follows_the_slope_of_the_ground_that_is_drawn(loss):
    below, above = loss.heights(np.array([-1 - 1e-6, -1 + 1e-6]))
    assert loss.walk(-1)[1] == pytest.approx(-1 - (above - below) / 2e-6)


def test_a_small_rate_visibly_fails_on_the_hill():
    exhibit, picture = shown(Attempt("rate"))
    assert logreg.evaluate(picture.run.model, picture.run.data).at(0.5).accuracy < 0.5
    assert "'mark': 'ball'" in repr(exhibit.picture)


def test_more_steps_make_up_for_a_small_rate_but_not_for_a_huge_one():
    verdicts = [logreg.diagnose(run_of("rate", learning_rate=rate, iterations=10_000)).verdict for rate in (0.01, 60)]
    assert verdicts == ["converged", "overshooting"]


def test_smaller_batches_learn_but_jitter_more():
    one, few, every = (run_of("batch", batch_size=size) for size in (1, 32, None))
    assert np.ptp(one.train_loss[100:]) > 10 * np.ptp(few.train_loss[100:]) > np.ptp(every.train_loss[100:])
    assert one.train_loss[100:].mean() < one.train_loss[0] / 2
    assert few.train_loss[-1] == pytest.approx(logreg.diagnose(every).best.loss, abs=0.005)


def test_no_rate_works_without_scaling():
    for rate in stops("scaling")["learning_rate"]:
        run = run_of("scaling", learning_rate=rate)
        assert run.train_loss[-1] > 1.5 * logreg.diagnose(run).best.loss
    scaled = run_of("scaling", goal="converged")
    assert scaled.train_loss[-1] == pytest.approx(logreg.diagnose(run).best.loss, abs=0.005)
    columns = run.data.table.frame[["Radius", "Smoothness"]]
    assert [*columns.min(), *columns.max()] == pytest.approx([7, 0.05, 28, 0.16], rel=0.06)


def test_degree_six_tests_worse_than_a_line_until_it_is_penalised():
    line, bent, wild, tamed = (run_of("curves", goal=goal) for goal in ("", "bent", "overfitted", "tamed"))
    assert wild.train_loss[-1] < bent.train_loss[-1] < line.train_loss[-1]
    assert wild.test_loss[-1] > line.test_loss[-1] > max(bent.test_loss[-1], tamed.test_loss[-1])


def test_a_screen_wants_a_lower_threshold_than_a_filter_and_accuracy_misleads():
    runs = run_of("threshold"), run_of("threshold", example="tumours")
    counts = [logreg.evaluate(run.model, run.data).across(THRESHOLDS) for run in runs]
    spam, screen = mistake_costs(counts[0], 1, 5), mistake_costs(counts[1], 5, 1)
    assert np.array_equal(screen, 5 * counts[1].false_negatives + counts[1].false_positives)
    assert THRESHOLDS[screen.argmin()] < 0.5 < THRESHOLDS[spam.argmin()]
    assert not is_cheapest(screen, 0.5) and not is_cheapest(spam, 0.5)
    rare = run_of("threshold", example="rare")
    counts = logreg.evaluate(rare.model, rare.data).at(0.99)
    assert counts.true_positives == 0 and counts.accuracy > 0.97


@pytest.mark.parametrize(("job", "miss", "false_alarm"), [("spam", 1, 5), ("tumours", 5, 1)])
def test_the_ticked_threshold_is_the_one_that_is_named_and_that_decide_would_choose(job, miss, false_alarm):
    visit, attempt = linked(), Attempt("threshold").applied({"example": job})
    run = run_of("threshold", example=job)
    chances, labels = sigmoid(run.model.scores(run.data.train.rows)), run.data.train.labels
    flagged = chances >= THRESHOLDS[:, None]
    costs = miss * (~flagged @ labels) + false_alarm * (flagged @ (1 - labels))
    lowest = THRESHOLDS[costs == costs.min()].tolist()

    def ticked(threshold):
        moved = attempt.applied({"threshold": threshold})
        return job in settled(visit, lambda _: moved.exhibit(visit.jobs, visit.cache))[0].reached

    assert list(filter(ticked, THRESHOLDS.tolist())) == lowest
    assert f"The lowest is {costs.min():,.0f}, at {' and '.join(map(threshold_text, lowest))}." in words_of(attempt)
    assert decide(run.model, run.data, OutcomeValues(0, -false_alarm, -miss)).best_value in lowest


def test_equally_cheap_thresholds_are_all_named():
    costs = np.where(np.isin(THRESHOLDS.round(6), [0.19, 0.2, 0.21, 0.24]), 3, 4)
    assert cheapest_text(costs) == "19% to 21% and 24%"


@pytest.mark.parametrize("use_exact", [False, True])
@pytest.mark.parametrize("capacity", [None, 20])
@pytest.mark.parametrize("prices", [{}, {"cost": 80, "worth": 100, "success": 1}])
def test_decide_agrees_with_the_threshold_that_the_lesson_names(prices, capacity, use_exact):
    visit = with_upload()
    visit.change(lambda work: work.tuned(iterations=5).planned(capacity=capacity, **prices).but(use_exact=use_exact))
    plan, said = visit.work.plan, tried(visit, "threshold")
    assert visit.work.plan == plan
    if not prices:
        visit.change(lambda work: work.planned(advanced=True, outcome_values=OutcomeValues(0, -1, -5)))
    decision = settled(visit, lambda results: results.decision())
    named = said.partition("is now ")[2].partition(":")[0]
    assert f" is {named} or more" in rule_sentences(decision)[decision.position]
    assert decision.best_value == visit.work.settings.threshold
    assert ("your own prices." in said) == bool(prices)


@pytest.mark.parametrize(
    ("key", "changed"),
    {
        "race": {},
        "outlier": {},
        "squared": {},
        "line": {},
        "sigmoid": {},
        "loss": {},
        "rate": {"learning_rate": 50},
        "batch": {"batch_size": 1},
        "scaling": {"standardize": False},
        "curves": {"degree": 3},
    }.items(),
)
def test_on_my_data_changes_only_what_the_lesson_is_about(key, changed):
    visit = linked("data=penguins")
    own = visit.work
    for earlier in ("rate", "batch", "scaling", "curves", "threshold"):
        tried(visit, earlier)
    tried(visit, key)
    assert visit.work.settings == own.settings.but(**changed)
    assert visit.work.before == (own.recipe if changed else None)
    assert visit.work.put_back() == own


def test_on_my_data_the_threshold_falls_when_misses_are_dear():
    tried(visit := linked(), "threshold")
    assert visit.work.settings.threshold < 0.35


def test_a_lesson_that_does_not_fit_the_table_changes_nothing():
    visit = with_upload(measurements(columns=30))
    before = visit.work
    assert "does not fit" in tried(visit, "curves")
    assert visit.work == before


def test_answers_are_spread_by_the_same_jitter_as_other_dots():
    labels = np.arange(50) % 2
    dots = answer_dots(np.arange(50.0), labels, labels, spread=0.04)
    assert dots["y"].key == numbers(labels + 0.04 * jitter(50, seed=0)).key
