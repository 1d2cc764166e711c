"""What the Tune page keeps and describes, without a browser."""

import gc
import weakref

import pytest

from logreg.screens.tune.screen import PARTS, hill_on_show, tune_scene
from logreg.screens.tune.state import applied
from logreg.stage.scene import Request, pack
from tests.visits import finished, linked, send, settled


class Page:
    def __init__(self, example="tumours", **settings):
        self.visit = linked(f"data={example}")
        send(self.visit, **{"iterations": 40, **settings})

    def click(self, **changes):
        self.visit.change(lambda work: applied(work, changes, hill_on_show(self.visit.results())))

    def send(self, part="compare", **changes):
        """Send changes, then go on asking as the browser does. Gives the last scene's bytes."""
        self.click(**changes)
        return pack(settled(self.visit, lambda results: tune_scene(results, Request(), part)))

    def map(self):
        return self.visit.results().latest("map").result

    def pinned_seeds(self):
        return {pin.number: pin.recipe.settings.seed for pin in self.visit.work.pins}


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize(
    ("example", "settings"),
    [
        ("tumours", {"learning_rate": 100, "l2": 1, "iterations": 100, "test_share": 0}),
        ("tumours", {"standardize": False, "degree": 3, "iterations": 1}),
        ("hours", {"optimizer": "adam", "batch_size": None}),
        ("rare", {"learning_rate": 1e-9}),
        ("tumours", {"l1": 1e6, "decay": 1e6}),
        ("tumours", {"l1": 1e-9, "standardize": False, "degree": 3, "optimizer": "rmsprop"}),
        ("tumours", {"l1": 0.02, "l2": 1, "learning_rate": 100, "test_share": 0}),
    ],
)
def test_every_part_describes_awkward_runs_in_json_that_a_browser_reads(part, example, settings):
    page = Page(example)
    page.send(pin=True)
    for sent in (page.send(part, **settings), page.send(part, details=True)):
        assert page.visit.refusal is None
        assert b"NaN" not in sent
        assert b"Infinity" not in sent


def test_rates_that_differ_only_in_a_late_digit_are_not_called_the_same():
    page = Page(learning_rate=0.1234561)
    page.send(pin=True)
    assert b"only the learning rate: 0.1234561 against 0.1234562" in page.send(learning_rate=0.1234562)


def test_the_map_is_kept_for_another_rate_or_batch_size_but_not_another_penalty():
    page = Page()
    page.send("map")
    before = page.map()
    page.send("map", learning_rate=3, batch_size=4)
    assert page.map().settings is before.settings
    page.send("map", l2=0.1)
    assert page.map().loss[-8, -1] > before.loss[-8, -1]


def test_a_clicked_cell_becomes_the_run():
    page = Page(optimizer="momentum", l2=0.01, seed=3)
    page.send("map")
    page.send("map", cell=[10, 2])
    assert finished(page.visit).train_loss[-1] == pytest.approx(page.map().loss[10, 2])


def test_there_are_at_most_eight_pins_and_none_twice():
    page = Page()
    for seed in (0, 0, *range(1, 8)):
        page.send(seed=seed, pin=True)
    page.send(seed=9)
    assert list(page.pinned_seeds().values()) == list(range(8))
    page.send(pin=True)
    assert page.pinned_seeds() == {1: 9, **{number: number - 1 for number in range(2, 9)}}


def test_a_pin_keeps_no_dataset_alive_yet_can_be_loaded_again():
    page = Page(degree=2)
    for part in PARTS:
        page.send(part, pin=True)
    data, loss = weakref.ref(page.visit.work.data), finished(page.visit).train_loss[-1]
    assert b"with Radius and Texture; without Area" in page.send(features=["Area"], degree=1)
    gc.collect()
    assert data() is None
    page.send(load=1)
    assert finished(page.visit).train_loss[-1] == loss


def test_a_run_on_other_rows_is_marked_and_kept_off_the_landscape():
    page = Page()
    page.send(pin=True)
    assert b"different training rows" in page.send(split_seed=1)
    assert b"other data or terms: Run 1" in page.send("landscape")


def test_a_click_on_the_whole_ground_starts_there_and_one_on_a_slice_does_nothing():
    page = Page("hours")
    page.send("landscape")
    page.send("landscape", point=[0.3, -0.4])
    run = finished(page.visit)
    assert hill_on_show(page.visit.results()).path(run.weights, run.train_loss)[0] == pytest.approx([0.3, -0.4])
    rings = hill_on_show(page.visit.results()).rings
    page.send("landscape", point=[1, 1])
    assert hill_on_show(page.visit.results()).rings == pytest.approx(rings)
    sliced = Page()
    assert b"Click anywhere" not in sliced.send("landscape")
    sliced.send("landscape", point=[0.3, -0.4])
    assert not sliced.visit.work.settings.start


def test_the_run_before_is_on_the_landscape_unless_it_is_pinned():
    page = Page()
    page.send("landscape")
    assert b"before (rate 0.5" in page.send("landscape", learning_rate=5)
    page.send("landscape", pin=True)
    assert b"before (" not in page.send("landscape", learning_rate=9)


def test_the_ground_is_surveyed_once_while_a_long_run_trains():
    page, jobs = Page(iterations=1_000_000), []
    for _ in range(4):
        with page.visit.jobs.turn(0):
            scene = tune_scene(page.visit.results(), Request(), "landscape")
        jobs.append(page.visit.results().latest("hill"))
    assert scene.training
    assert jobs[-1] is jobs[-2] is not None


def test_a_point_of_the_penalty_chart_is_the_run_that_it_loads():
    page = Page(degree=3)
    page.send("penalty")
    path = page.visit.results().latest("penalties").result
    for at in (7, 0):
        page.send("penalty", penalty_at=[at, 0])
        assert finished(page.visit).test_loss[-1] == path.test_loss[at]
    assert page.visit.results().latest("penalties").result is path


def test_tune_gives_no_second_limit_for_the_rate():
    assert b"safe up to" not in Page(learning_rate=100).send("map")


def test_a_run_that_is_pinned_while_it_trains_is_kept_when_another_replaces_it():
    page, alone = Page(degree=2), Page(degree=2)
    page.click(pin=True)
    page.click(features=["Area"], degree=1)
    page.send()
    trace = page.visit.results().trace(page.visit.work.pins[0].recipe)
    assert trace.train_loss == pytest.approx(finished(alone.visit).train_loss)
    assert trace.verdict == "too_slow"


def test_a_pin_over_the_oldest_is_one_change():
    page = Page()
    for seed in range(8):
        page.click(seed=seed, pin=True)
    before = page.pinned_seeds()
    page.click(seed=8, learning_rate=-1, pin=True)
    assert page.pinned_seeds() == before
    page.click(seed=8)
    for _ in range(2):
        page.click(pin=True)
    assert page.pinned_seeds() == before | {1: 8}
