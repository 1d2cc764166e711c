"""What the Tune page keeps and describes, without a browser."""

import gc
import weakref

import pytest

from logreg.screens.tune.page import PARTS, tune_scene
from logreg.screens.tune.state import TuneState
from logreg.stage.scene import pack
from logreg.state.widgets.live_stage import Request
from logreg.state.workspace import Workspace


class Page:
    def __init__(self, example="tumours", **settings):
        self.workspace, self.state = Workspace.of_example(example), TuneState()
        self.workspace.tune(**{"iterations": 40, **settings})

    def send(self, part="runs", **changes):
        """Send changes, then go on asking as the browser does. Gives the last scene's bytes."""
        while True:
            self.state.apply(self.workspace, changes)
            scene = tune_scene(self.workspace, self.state, part, Request())
            if not scene.more:
                return pack(scene)
            changes = {}

    def map(self):
        return self.state.map(self.workspace.advance())[0]


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize(
    ("example", "settings"),
    [
        ("tumours", {"learning_rate": 100, "l2": 1, "iterations": 100, "test_share": 0}),
        ("tumours", {"standardize": False, "degree": 3, "iterations": 1}),
        ("hours", {"optimizer": "adam", "batch_size": None}),
        ("rare", {"learning_rate": 1e-9}),
    ],
)
def test_every_part_describes_awkward_runs_in_json_that_a_browser_reads(part, example, settings):
    page = Page(example)
    page.send(pin=True)
    sent = page.send(part, **settings)
    assert page.workspace.problem is None
    assert b"NaN" not in sent
    assert b"Infinity" not in sent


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
    assert page.workspace.advance().train_loss[-1] == pytest.approx(page.map().loss[10, 2])


def test_there_are_at_most_eight_pins_and_none_twice():
    page = Page()
    for seed in (0, 0, *range(1, 10)):
        page.send(seed=seed, pin=True)
    assert [pin.settings.seed for pin in page.state.pins.values()] == list(range(8))
    page.send(unpin=1, pin=True)
    assert page.state.pins[1].settings.seed == 9


def test_a_pin_keeps_no_dataset_alive_yet_can_be_loaded_again():
    page = Page(degree=2)
    for part in PARTS:
        page.send(part, pin=True)
    data, loss = weakref.ref(page.workspace.data), page.workspace.advance().train_loss[-1]
    assert b"different columns" in page.send(features=["Area"], degree=1)
    gc.collect()
    assert data() is None
    page.send(load=1)
    assert page.workspace.advance().train_loss[-1] == loss


def test_a_run_on_other_rows_is_marked_and_kept_off_the_landscape():
    page = Page()
    page.send(pin=True)
    assert b"different training rows" in page.send(split_seed=1)
    assert b"other data or terms: Run 1" in page.send("landscape")


def test_choosing_the_other_axis_swaps_the_two():
    page = Page()
    page.send("landscape")
    assert b"weights of Texture and Radius" in page.send("landscape", x_term="Texture")
