"""One step by hand, and where the textbook formula breaks."""

import json
from itertools import islice

import numpy as np
import pytest

import logreg
from logreg.data.examples import example_table
from logreg.model.run import steps_of
from logreg.numerics.resumable import completed
from logreg.screens.learn.by_hand import by_hand_scene, first_steps
from logreg.screens.learn.textbook import replaying, textbook_scene
from logreg.stage.scene import pack


def tumours(**options):
    return logreg.prepare(example_table("tumours"), "Diagnosis", "malignant", ["Radius", "Texture"], **options)


def searched(run):
    return completed(replaying(run))


def tables(block, step):
    """Each table's numbers as they are printed at a step."""

    def number(cell):
        part = cell["children"][0]["parts"][0]
        printed = part if isinstance(part, str) else json.loads(part.content)[step]
        return float(printed.replace("−", "-").replace(",", "")) if printed[-1].isdigit() else np.nan

    if block.get("role") == "table":
        yield np.array([[number(cell) for cell in row["children"]] for row in block["children"][1:]])
    for child in filter(None, block.get("children", ())):
        yield from tables(child, step)


@pytest.mark.parametrize("l2", [0, 0.1])
def test_the_printed_step_can_be_redone_on_paper(l2):
    run = logreg.train(tumours(standardize=False), learning_rate=0.01, batch_size=4, l2=l2)
    rows, update = tables(by_hand_scene(run, completed(first_steps(run))).root, 7)
    number, radius, texture, score, probability, answer, error = rows.T
    _, now, rate, gradient, following = update.T
    in_file = run.data.table.frame.iloc[number.astype(int) - 1]
    values = np.c_[np.ones(4), radius, texture]
    assert values[:, 1:] == pytest.approx(in_file[["Radius", "Texture"]].to_numpy())
    assert list(answer) == list(in_file["Diagnosis"] == "malignant")
    assert score == pytest.approx(values @ now, abs=2e-3)
    assert error == pytest.approx(probability - answer, abs=1e-3)
    assert gradient == pytest.approx(error @ values / 4 + l2 * now * [0, 1, 1], abs=5e-3)
    assert following == pytest.approx(now - rate * gradient, abs=1e-4)
    assert following == pytest.approx(run.weights[8], rel=1e-3)


@pytest.mark.parametrize("optimizer", ["plain", "momentum"])
def test_the_printed_step_has_the_decayed_rate_and_the_shrink(optimizer):
    run = logreg.train(tumours(), learning_rate=0.5, batch_size=4, optimizer=optimizer, l1=0.01, decay=0.1)
    _, update = tables(by_hand_scene(run, completed(first_steps(run))).root, 10)
    now, rate, direction, shrink, following = update.T[-5:]
    assert list(rate) == [0.25] * 3
    assert shrink == pytest.approx([0, 1, 1] * np.sign(following) * 0.0025 * (1 if optimizer == "plain" else 10))
    assert following == pytest.approx(now - rate * direction - shrink, abs=2e-3)


@pytest.mark.parametrize(("standardize", "rate", "batch"), [(False, 0.5, 128), (True, 6, 2), (False, 100, None)])
def test_the_first_break_is_where_a_textbook_loop_breaks(standardize, rate, batch):
    run = logreg.train(tumours(standardize=standardize), learning_rate=rate, batch_size=batch, iterations=3000)
    with np.errstate(all="ignore"):
        for number, step in enumerate(islice(steps_of(run.data, run.settings), 3001)):  # noqa: B007
            p, y = 1 / (1 + np.exp(-step.scores)), step.batch[2]
            if not np.isfinite(loss := -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))):
                break
    case = searched(run).case
    assert case.broken and case.step == number
    assert case.textbook_loss == pytest.approx(loss, nan_ok=True)
    row = run.data.encoder.encode(run.data.table.frame.iloc[[case.row]])[0]
    assert case.score == pytest.approx(row @ step.weights)
    assert case.loss == pytest.approx(np.logaddexp(0, (1 - 2 * case.label) * case.score))


def test_on_a_calm_run_both_formulas_agree():
    search = searched(logreg.train(tumours()))
    assert not search.case.broken and search.case.score == search.highest.max()
    assert search.case.textbook_loss == pytest.approx(search.case.loss)


@pytest.mark.parametrize("settings", [{"learning_rate": 100, "l2": 1}, {"iterations": 1}, {"optimizer": "adam"}])
def test_both_views_take_odd_runs(settings):
    run = logreg.train(tumours(degree=3, test_share=0), **settings)
    assert by_hand_scene(run, completed(first_steps(run))).steps[-1] < run.steps[-1]
    assert b"The repair" in pack(textbook_scene(run, searched(run)))
