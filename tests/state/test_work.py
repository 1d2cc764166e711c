"""A change is made whole or refused whole, and no choice vanishes."""

import io

import pandas as pd
import pytest

import logreg
from logreg.data.examples import EXAMPLES
from logreg.data.table import ReadOptions
from logreg.metrics.costs import Assumptions, OutcomeValues
from logreg.state.controls import with_controls
from logreg.state.opening import open_file
from logreg.state.results import Results
from logreg.state.source import Reading, StoredFile
from logreg.state.switching import switched
from logreg.state.tables import predicting, regenerated
from tests.samples import customers, measurements
from tests.visits import finished, linked, send, settled, with_upload


def dropping(name):
    return lambda work: work.using([each for each in work.data.features if each != name])


@pytest.mark.parametrize("key", EXAMPLES)
def test_every_example_opens_converged(key):
    assert logreg.diagnose(finished(linked(f"data={key}"))).verdict == "converged"


def test_the_threshold_never_retrains():
    visit = with_upload()
    run = finished(visit)
    send(visit, threshold=0.2)
    assert finished(visit) is run
    assert visit.results().model().settings.threshold == 0.2


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda work: work.chosen(work.choices.but(cutoff=9000)), "9000"),
        (lambda work: work.using([]), "at least one column"),
        (lambda work: with_controls(work, {"iterations": 7, "learning_rate": -1}), "Learning rate"),
        (lambda work: with_controls(work, {"iterations": 7, "features": []}), "at least one column"),
        (lambda work: work.tuned(start={"Nobody": 1}), "Nobody"),
    ],
)
def test_a_refused_change_leaves_no_trace_once_the_next_is_made(change, said):
    visit = linked("data=penguins")
    visit.change(lambda work: predicting(work, "Body mass (g)"))
    before, run = visit.history, finished(visit)
    assert not visit.change(change)
    assert said in visit.refusal.message
    assert visit.history is before and finished(visit) is run
    send(visit, learning_rate=1)
    assert visit.refusal is None
    assert visit.work == before.present.tuned(learning_rate=1).compared_with(before.present)
    assert visit.work.choices.cutoff == visit.work.data.classes.cutoff == 4050


def test_a_cure_keeps_the_old_run_even_if_clicked_twice_until_the_next_change():
    visit = with_upload()
    send(visit, standardize=False)
    sick = finished(visit)
    cure, *_ = settled(visit, lambda results: (found := results.diagnosis()) and results.cures(found, resting=True))
    for _ in range(2):
        send(visit, **cure.changes)
    assert visit.results().trace(visit.work.before).train_loss is sick.train_loss
    assert settled(visit, Results.diagnosis).verdict == "converged"
    cured = visit.work.recipe
    send(visit, seed=3)
    assert visit.work.before == cured


def test_a_dropped_column_stays_out_under_another_target_and_on_the_way_back():
    visit = with_upload()
    visit.change(dropping("income"))
    visit.change(lambda work: predicting(work, "plan"))
    assert visit.work.data.features == ["age", "y"]
    visit.change(lambda work: predicting(work, "y"))
    assert visit.work.data.features == ["age", "plan"]


def test_a_target_comes_back_with_its_own_yes_and_columns():
    visit = linked("data=penguins&positive=female")
    before = visit.work.choices
    for target in ("Species", "Body mass (g)", "Sex"):
        visit.change(lambda work, target=target: predicting(work, target))
    assert visit.work.choices == before
    assert (before.positive, len(before.features)) == (("female",), 2)


def test_a_dropped_column_stays_out_under_another_header_row():
    visit = with_upload()
    visit.change(dropping("income"))
    send(visit, learning_rate=2)
    open_file(visit, visit.reading_in_hand.again(ReadOptions(header_row=0)))
    assert visit.work.data.features == ["column 1", "column 3"]
    open_file(visit, visit.reading_in_hand.again(ReadOptions()))
    assert (visit.work.data.features, visit.work.settings.learning_rate) == (["age", "plan"], 2)


def test_choices_survive_a_reading_in_which_they_do_not_fit():
    visit = with_upload(customers().round(1)[["y", "age", "plan", "income"]])
    visit.change(lambda work: predicting(work, "plan"))
    visit.change(dropping("age"))
    before = visit.work.choices
    for options in (ReadOptions(header_row=5), ReadOptions(header_row=0), ReadOptions()):
        open_file(visit, visit.reading_in_hand.again(options))
    assert visit.work.choices == before


def test_noise_and_size_keep_the_columns_the_settings_and_the_pins():
    visit = linked("data=ring&learning_rate=2")
    visit.change(lambda work: dropping("Up")(work).pinned())
    visit.change(lambda work: regenerated(work, size=100, noise=0.6))
    work = visit.work
    assert (work.data.features, work.settings.learning_rate, work.data.rows_in_use) == (["Across"], 2, 100)
    assert (len(work.pins), work.pin_number) == (1, None)


def test_each_table_is_found_as_it_was_left():
    visit = with_upload(visit=linked("data=penguins&learning_rate=3&features=Island"))
    send(visit, iterations=50)
    for key in ("moons", "penguins"):
        visit.change(lambda work, key=key: switched(work, key))
    assert (visit.work.settings.learning_rate, visit.work.data.features) == (3, ["Island"])
    visit.change(lambda work: switched(work, "own"))
    assert (visit.work.source.name, visit.work.settings.iterations) == ("secret.csv", 50)
    assert with_upload(measurements(), visit).work.settings.iterations == 1000


def test_outcome_values_outlast_their_switch_and_follow_the_assumptions_until_changed():
    work = linked().work.planned(cost=5, worth=100, success=1, advanced=True)
    assert work.plan.money == OutcomeValues(95, -5)
    work = work.planned(outcome_values=OutcomeValues(1, 2, 3, 4)).planned(advanced=False)
    assert work.plan.money == Assumptions(5, 100, 1)
    assert work.planned(advanced=True).plan.money == OutcomeValues(1, 2, 3, 4)


def test_putting_back_restores_what_a_lesson_changed_and_nothing_else():
    own = linked().work
    work = own.borrowed(learning_rate=50).tuned(learning_rate=0.5).tuned(learning_rate=7, iterations=70)
    assert work.put_back() == own.tuned(iterations=70)


def test_a_start_in_a_lessons_terms_goes_with_the_lessons_degree():
    own = linked().work.tuned(start={"Radius": 1})
    assert own.borrowed(degree=3).tuned(start={"Radius^2": 0.1}).put_back() == own


def test_each_sheet_is_found_as_it_was_left():
    with pd.ExcelWriter(book := io.BytesIO()) as writer:
        customers().to_excel(writer, sheet_name="A", index=False)
        measurements().to_excel(writer, sheet_name="B", index=False)
    visit = linked()
    open_file(visit, Reading(StoredFile("book.xlsx", book.getvalue())))
    visit.change(lambda work: predicting(work, "plan").tuned(learning_rate=9))
    seen = []
    for sheet in "BA":
        open_file(visit, visit.reading_in_hand.again(ReadOptions(sheet=sheet)))
        seen.append((visit.work.data.target, visit.work.settings.learning_rate))
    assert seen == [("y", 0.5), ("plan", 9)]
    assert [work.source.key for work in with_upload(visit=visit).work.shelf] == ["tumours"]
