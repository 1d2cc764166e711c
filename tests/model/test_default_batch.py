"""The batch that a run starts from grows with the table."""

from dataclasses import replace

import numpy as np
import pytest

import logreg
from logreg.diagnosis.candidates import candidates
from logreg.diagnosis.sweep import map_batch_sizes
from logreg.stage.controls import more_menu
from tests.samples import measurements, prepared
from tests.visits import linked, with_upload


@pytest.mark.parametrize(
    ("rows", "size"), [(50, 128), (1024, 128), (1025, 256), (2048, 256), (3000, 512), (8000, 1024), (20_000, 1024)]
)
def test_it_is_an_eighth_of_the_training_rows_and_on_the_map(rows, size):
    data = prepared(measurements(rows))
    run = logreg.train(data, iterations=1)
    assert run.settings.batch_size == size
    assert (size if size < rows else None) in map_batch_sizes(data)
    assert len(map_batch_sizes(data)) <= 8


def test_a_built_in_example_keeps_128():
    table = logreg.example_table("spam")
    assert logreg.train(logreg.prepare(table), iterations=1).settings.batch_size == 128
    assert logreg.train(logreg.prepare(replace(table, built_in=False)), iterations=1).settings.batch_size == 512


def test_rare_categories_are_not_noisy():
    frame, shares = measurements(4000), 1 / np.arange(1, 31) ** 1.5
    for seed in range(3):
        levels = np.random.default_rng(seed).choice(30, len(frame), p=shares / shares.sum())
        frame[f"kind {seed}"] = [f"level {level}" for level in levels]
    data = prepared(frame, test_share=0.25)
    assert logreg.diagnose(logreg.train(data, batch_size=128)).verdict == "noisy"
    assert logreg.diagnose(logreg.train(data)).verdict == "converged"


@pytest.mark.parametrize(
    ("link", "size"),
    [("", 512), ("data=own&l2=0.1", 512), ("data=own&batch_size=8", 8), ("data=own&batch_size=all", None)],
)
def test_an_upload_starts_from_it_unless_a_link_gave_another(link, size):
    assert with_upload(measurements(4000), linked(link)).work.settings.batch_size == size


def test_reset_and_the_cures_go_back_to_it():
    run = logreg.train(prepared(measurements(4000)), batch_size=1)
    menu = more_menu(run)
    assert (menu["label"], menu["children"][-1]["changes"]["batch_size"]) == ("More", 512)
    assert candidates(logreg.diagnose(run))[0][0] == {"batch_size": 512}
