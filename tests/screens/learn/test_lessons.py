"""Each lesson's claim holds on its own run, wherever the reader drags its controls."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import log_loss

import logreg
from logreg.metrics.thresholds import THRESHOLDS
from logreg.numerics.loss import sigmoid
from logreg.numerics.resumable import completed
from logreg.screens.learn.attempt import Attempt
from logreg.screens.learn.lesson import answer_dots
from logreg.screens.learn.lessons import LESSONS
from logreg.screens.learn.lessons.line import tumour_fits
from logreg.screens.learn.lessons.loss import LOG_LOSS, SQUARED_ERROR, WEIGHTS
from logreg.screens.learn.lessons.sigmoid import Race
from logreg.screens.learn.lessons.threshold import is_cheap, mistake_costs
from logreg.screens.learn.my_data import trying
from logreg.screens.learn.screen import lesson_scene
from logreg.stage.buffers import numbers
from logreg.stage.jitter import jitter
from logreg.stage.scene import pack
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
    return pack(lesson_scene(attempt, *shown(attempt))).decode(errors="ignore")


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
    reference = LogisticRegression(C=1e12, tol=1e-10, max_iter=1000).fit(sizes, labels)
    assert far_curve.predictions == pytest.approx(reference.predict_proba(sizes)[:, 1], abs=1e-4)
    assert line.predictions.min() < 0 < 1 < line.predictions.max()
    assert line.missed == 0 and far_line.missed >= 2
    assert all(each.missed == 0 and abs(each.cutoff - curve.cutoff) < 0.1 for _, each in fits)


def test_the_weight_alone_sets_the_steepness_and_no_hand_beats_the_computer():
    run, hours, controls = run_of("sigmoid"), np.linspace(-40, 40, 8001), stops("sigmoid")
    for weight, bias in [(0.5, 0), (0.5, -6), (2, -6)]:
        assert np.gradient(sigmoid(Race(run, weight, bias).scores(hours)), hours).max() == pytest.approx(
            weight / 4, 1e-3
        )
    races = [Race(run, weight, bias) for weight in controls["weight"][::2] for bias in controls["bias"]]
    best = min(races, key=lambda race: race.loss)
    assert best.loss == pytest.approx(log_loss(run.data.train.labels, sigmoid(best.scores(best.values))))
    assert run.train_loss[-1] <= best.loss and best.overtaken_at is None


def test_log_loss_is_one_bowl_and_squared_error_is_not():
    assert LOG_LOSS.price(0.001) == pytest.approx(10 * LOG_LOSS.price(0.5), rel=0.01)
    assert SQUARED_ERROR.price(1e-9) < 1
    assert np.diff(LOG_LOSS.heights(WEIGHTS), 2).min() > 0 > np.diff(SQUARED_ERROR.heights(WEIGHTS), 2).min()
    starts = stops("loss")["first_weight"]
    assert np.ptp([LOG_LOSS.walk(start)[-1] for start in starts]) < 1e-3
    for walk in map(SQUARED_ERROR.walk, starts):
        left, here, right = SQUARED_ERROR.heights(walk[-1] + np.array([-0.05, 0, 0.05]))
        assert (SQUARED_ERROR.ending(walk) == "dip") == (left > here < right)
        assert SQUARED_ERROR.ending(walk) != "flat" or (walk[0] <= -4 and here > 0.3)


@pytest.mark.parametrize("loss", [LOG_LOSS, SQUARED_ERROR])
def test_a_walk_follows_the_slope_of_the_ground_that_is_drawn(loss):
    below, above = loss.heights(np.array([-1 - 1e-6, -1 + 1e-6]))
    assert loss.walk(-1)[1] == pytest.approx(-1 - (above - below) / 2e-6)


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
    assert not is_cheap(screen, 0.5) and not is_cheap(spam, 0.5)
    rare = run_of("threshold", example="rare")
    counts = logreg.evaluate(rare.model, rare.data).at(0.99)
    assert counts.true_positives == 0 and counts.accuracy > 0.97


@pytest.mark.parametrize(
    ("key", "changed"),
    {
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
