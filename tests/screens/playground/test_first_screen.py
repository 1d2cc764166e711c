"""The opening challenge, the grey run, the sentences and Break it, without a browser."""

from functools import partial
from urllib.parse import parse_qs

import numpy as np
import pytest

import logreg
from logreg.data.examples import EXAMPLES
from logreg.diagnosis.candidates import candidates
from logreg.diagnosis.faults import breaking
from logreg.diagnosis.sentences import verdict_text
from logreg.numerics.resumable import completed
from logreg.screens.playground.headline import question
from logreg.screens.playground.scene import broken
from logreg.screens.playground.screen import FAULTS
from logreg.stage.panels.narration import _phases
from logreg.stage.panels.outcomes import _heights, per_mille
from logreg.state.address import is_bare, to_query
from logreg.state.results import Results
from logreg.state.visit import Visit
from tests.samples import customers, measurements, prepared
from tests.visits import finished, linked, send, settled, with_upload


def accuracy(run, step=-1):
    rows, labels = run.data.judged
    return ((rows @ run.weights[step] >= 0) == labels).mean()


def test_only_the_bare_address_implies_a_bad_guess_and_the_first_change_writes_it():
    visit = linked("")
    assert visit.work.from_start and is_bare(visit.work, to_query(visit.work))
    assert accuracy(finished(visit), 0) == pytest.approx(0.3, abs=0.01)
    send(visit, learning_rate=1e-5)
    assert accuracy(finished(visit)) == pytest.approx(0.3, abs=0.01)
    query = to_query(visit.work)
    assert query["start"] == ["guess"] and not visit.work.from_start and not is_bare(visit.work, query)
    assert Visit.of_link(query).work.settings == visit.work.settings
    for other in (linked("threshold=0.4"), linked("data=tumours"), with_upload(visit=linked(""))):
        assert not other.work.from_start and not finished(other).weights[0].any()


@pytest.mark.parametrize("key", EXAMPLES)
def test_a_bad_guess_is_worse_than_knowing_nothing_and_is_put_right(key):
    run = finished(linked(f"data={key}&start=guess"))
    assert run.train_loss[0] > 1.2 * np.log(2)
    assert logreg.diagnose(run).verdict == "converged"


def test_a_bad_guess_is_worked_out_afresh_and_is_the_same_line_unscaled():
    visit = linked("")
    send(visit, features=["Area", "Smoothness", "Texture"])
    send(visit, degree=2)
    scaled = finished(visit)
    send(visit, standardize=False)
    assert scaled.settings.start == "guess" and accuracy(scaled, 0) < 0.5
    assert finished(visit).train_loss[0] == pytest.approx(scaled.train_loss[0])


def test_a_bad_guess_is_saved_and_zero_is_never_its_cure(tmp_path):
    run = logreg.train(prepared(customers()), learning_rate=1e-4, start="guess")
    assert not any("start" in change for candidate in candidates(logreg.diagnose(run)) for change in candidate)
    run.model.save(tmp_path / "model.json")
    assert logreg.load_model(tmp_path / "model.json").settings.start == "guess"


def test_the_grey_run_is_the_one_before_the_drag_and_says_what_changed():
    visit = linked()
    first = finished(visit)
    for rate in (1, 2, 5):
        send(visit, "drag", learning_rate=rate)
    ghost = settled(visit, Results.ghost)
    assert (ghost.label, ghost.train_loss.tolist()) == ("rate 0.5 → 5", first.train_loss.tolist())
    send(visit, threshold=0.3)
    assert settled(visit, Results.ghost).label == "rate 0.5 → 5"
    send(visit, features=["Radius"])
    assert settled(visit, Results.ghost).label == "with Texture"
    assert with_upload(visit=visit).work.before is None


def test_two_close_rates_get_the_digits_that_tell_them_apart():
    send(visit := linked("learning_rate=0.12341"), learning_rate=0.12342)
    assert settled(visit, Results.ghost).label == "rate 0.12341 → 0.12342"


def test_a_long_run_is_grey_only_if_it_was_finished():
    send(given_up := linked("iterations=30000"), iterations=10)
    settled(seen := linked("iterations=30000"), Results.diagnosis)
    send(seen, iterations=10)
    assert given_up.work.before is None and seen.work.before.settings.iterations == 30_000


def test_the_verdict_speaks_of_confidence_and_of_the_swing_at_the_threshold():
    data = linked().work.data
    assert "right, but only 50% sure" in verdict_text(logreg.diagnose(logreg.train(data, learning_rate=1e-5)))[1]
    wild = logreg.train(data, learning_rate=100)
    scores, labels = wild.weights[-12:] @ data.test.rows.T, data.test.labels
    wrong = int(((1 - 2 * labels) * scores[-1] > np.log(19)).sum())
    for threshold, level in ((0.5, 0), (0.1, -np.log(9))):
        late = ((scores >= level) == labels).mean(axis=1)
        said = verdict_text(logreg.diagnose(wild), threshold)[1]
        assert f"sure of itself and wrong on {wrong} cases" in said
        assert f"between {late.min():.0%} and {late.max():.0%} right" in said


@pytest.mark.parametrize(
    ("settings", "phases"),
    [
        ("", ["learning", "polishing"]),
        ("learning_rate=0.0001", ["crawling"]),
        ("learning_rate=100&batch_size=all", ["learning", "overshooting"]),
        ("batch_size=1", ["jittering"]),
    ],
)
def test_each_stretch_of_a_run_is_told_once(settings, phases):
    told = _phases(settled(linked(f"start=guess&{settings}"), lambda results: results.picture(True)))
    assert [phase for at, phase in enumerate(told) if not at or told[at - 1] != phase] == phases


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("query", ["", "data=spam", "data=ring&optimizer=adam", "data=penguins&iterations=3"])
def test_break_it_gives_the_failure_that_it_names(query, fault):
    visit = Visit.of_link(parse_qs(query))
    send(visit, **completed(breaking(visit.work.data, visit.work.settings, fault)))
    assert settled(visit, Results.diagnosis).verdict == fault


def test_one_mistake_is_never_shown_as_all_right():
    rates = np.array([0, 1 / 5000, 0.5, 2030 / 2031, 1, np.nan])
    assert np.frombuffer(per_mille(rates).content, np.uint16).tolist() == [0, 1, 500, 999, 1000, 1001]


def test_too_wild_changes_only_the_rate_swings_widely_and_keeps_the_good_run_in_grey():
    visit = linked("")
    good = visit.work.recipe
    for fault in ("too_slow", "overshooting"):
        changes = completed(breaking(visit.work.data, visit.work.settings, fault))
        visit.change(partial(broken, changes=changes, fault=fault, already=fault != "too_slow"))
    assert visit.work.before == good and settled(visit, Results.ghost).label == "rate 0.5 → 100"
    assert np.ptp([accuracy(finished(visit), step) for step in range(-12, 0)]) > 0.15


def test_a_start_that_is_placed_twice_shows_no_run_that_was_never_played():
    send(visit := linked(""), start_typed="-16 0.8 0.2")
    assert visit.work.before is None


def test_both_halves_of_the_histogram_have_one_scale():
    up, down = _heights(np.array([[224, 30]]), np.array([[1142, 100]]), 0.3)
    assert up[0, 0] / -down[0, 0] == pytest.approx(224 / 1142)
    assert up.max() <= 0.3 and down.min() == pytest.approx(-0.7)


def test_every_table_has_a_question():
    assert question(linked("").work) == "Is this tumour malignant?"
    assert question(linked("data=penguins&target=Species&positive=Gentoo").work).startswith("Can we tell Gentoo from")
    assert question(with_upload(measurements()).work) == "Can we predict y = 1?"
