"""The textbook's knobs."""

import numpy as np
import pytest

import logreg
from logreg.screens.playground.course_note import course_note
from logreg.stage.axes import even_axis
from logreg.stage.controls import training_sliders
from logreg.state.address import to_query
from logreg.state.renaming import with_column_name
from logreg.state.switching import switched
from logreg.state.tables import regenerated
from logreg.state.visit import Visit
from tests.samples import customers, measurements
from tests.visits import finished, linked, send, with_upload


def test_match_my_course_gives_the_textbook_loop_on_the_raw_table():
    frame = measurements(200, columns=2)
    frame.loc[:5, "x0"] = -999  # a code for a gap, which the textbook takes at its word
    visit = with_upload(frame)
    send(visit, learning_rate=1e-4, iterations=50, optimizer="adam", start="guess")
    assert course_note(visit.work) is None
    send(visit, course=True)
    rows, weights = np.c_[np.ones(200), frame[["x0", "x1"]]], np.zeros(3)
    for _ in range(50):
        weights -= 1e-4 * rows.T @ (1 / (1 + np.exp(-rows @ weights)) - frame.y) / 200
    assert finished(visit).model.coefficients.to_numpy() == pytest.approx(weights)
    assert visit.work.view.step_axis == "steps" and len(visit.history.past) == 3


def test_it_lists_what_still_differs_and_a_link_keeps_it():
    visit = with_upload(customers().assign(age=lambda frame: frame.age.mask(frame.index < 9)))
    send(visit, course=True)
    assert all(words in str(course_note(visit.work)) for words in ("Gaps in age", "Text in plan", "Step 0"))
    send(example := linked(), course=True)
    assert course_note(Visit.of_link(to_query(example.work)).work) == course_note(example.work) is not None


def test_typed_weights_are_in_the_tables_units_and_a_wrong_count_is_refused():
    visit = linked()
    send(visit, start_typed="[−16, 0.8 2e-1]")
    run = finished(visit)
    assert run.data.encoder.to_file_units @ run.weights[0] == pytest.approx([-16, 0.8, 0.2])
    for typed in ("1, 2", "1, 2, x", "1, 2, nan"):
        assert not send(visit, start_typed=typed)
    assert visit.work.from_start and visit.work.settings == run.settings


def test_a_random_start_follows_the_seed_and_can_be_turned_into_typed_weights():
    visit = linked("start=random&seed=3")
    run, data = finished(visit), visit.work.data
    assert run.weights[0].all() and np.array_equal(run.weights, logreg.train(data, start="random", seed=3).weights)
    assert not np.allclose(run.weights[0], logreg.train(data, start="random", seed=4).weights[0])
    send(visit, start_kind=None)
    assert isinstance(visit.work.settings.start, tuple) and finished(visit).weights[0] == pytest.approx(run.weights[0])


def test_iterations_says_its_epochs_and_the_axis_can_count_them():
    sliders = training_sliders(finished(linked("test_share=0&batch_size=10&iterations=569")), None)
    assert sliders["iterations"]["after"] == "= 10 epochs" and sliders["batch_size"]["shown"] == "10 rows"
    assert even_axis(10, "epoch")["ticktext"] == ["epoch 0", "5", "10"]


def test_the_share_of_yes_can_be_chosen_and_is_in_the_link():
    visit = linked("data=rare")
    assert visit.work.data.yes_rows == 50
    visit.change(lambda work: regenerated(with_column_name(work, "Machine", "State"), share=0.2))
    assert Visit.of_link(to_query(visit.work)).work.data.yes_rows == 400
    assert (logreg.example_table("rare", share=0.005).frame.Machine == "faulty").sum() == 10


def test_details_stays_on_for_another_table():
    visit = with_upload(visit=linked("details=on"))
    visit.change(lambda work: switched(work, "spam"))
    assert visit.work.view.details and visit.work.on_table("own").view.details
