"""What all resumable work promises to whoever drives it."""

import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest

import logreg
from logreg.diagnosis.candidates import candidates
from logreg.diagnosis.cures import curing
from logreg.diagnosis.nonlinearity import checking_nonlinearity
from logreg.diagnosis.sentences import verdict_text
from logreg.diagnosis.sweep import sweeping
from logreg.diagnosis.verdict import diagnosing
from logreg.metrics.ranking import ranking_columns
from logreg.model.run import training
from logreg.model.solution import estimating_errors, solving
from logreg.numerics.penalty import ElasticNet
from logreg.numerics.resumable import completed
from logreg.screens.learn.textbook import replaying
from logreg.screens.model.effects import weighing_effects
from logreg.screens.model.predictors import finding_predictors
from logreg.screens.model.weight_table import comparing
from logreg.screens.tune.penalty_path import solving_penalties, training_penalties
from logreg.stage.hill import surveying
from tests.samples import customers, measurements, prepared

WORK = {
    "training": lambda run: training(run.data, run.settings.but(l2=10)),
    "solving": lambda run: solving(run.data, ElasticNet(0.1)),
    "solving with L1": lambda run: solving(run.data, ElasticNet(l1=0.001)),
    "standard errors": lambda run: estimating_errors(logreg.solve(run.data)),
    "diagnosing": diagnosing,
    "curing": lambda run: curing(logreg.diagnose(run)),
    "nonlinearity": lambda run: checking_nonlinearity(run.data),
    "sweeping": lambda run: sweeping(run.data, run.settings.but(l2=1), [0.1, 100], [8, None]),
    "penalties": lambda run: training_penalties(run.data, run.settings),
    "exact penalties": lambda run: solving_penalties(run.data),
    "surveying": lambda run: surveying(logreg.solve(run.data), run.weights[0]),
    "effects": lambda run: weighing_effects(run.model, run.data),
    "weights": lambda run: comparing(run.model, run.data),
    "predictors": lambda run: finding_predictors(run.data),
    "ranking": lambda run: ranking_columns(run.data),
    "replaying": replaying,
}


def poor_run(standardize=False):
    return logreg.train(prepared(customers(), test_share=0.25, standardize=standardize), 1e-4, iterations=50)


@pytest.mark.parametrize("name", WORK)
def test_it_pauses_with_numpys_warnings_intact_and_never_goes_back(name):
    usual, pauses = np.geterr(), []
    for progress in WORK[name](poor_run()):
        assert np.geterr() == usual
        pauses.append(progress)
    shares = [progress.share for progress in pauses if progress]
    assert pauses
    assert shares == sorted(shares)
    assert all(0 <= share < 1 for share in shares)


@pytest.mark.parametrize("name", WORK)
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("drive", [completed, next], ids=["finished", "dropped"])
def test_the_data_is_freed_without_the_garbage_collector(name, standardize, drive):
    gc.disable()
    try:
        run = poor_run(standardize)
        kept = weakref.ref(run.data), weakref.ref(run.data.scaled)
        drive(WORK[name](run))
        del run
        assert [data() for data in kept] == [None, None]
    finally:
        gc.enable()


def test_a_bad_start_is_refused_at_the_call():
    data = prepared(measurements())
    settings = data.settings.but(start={"wingspan": 1})
    with pytest.raises(logreg.InputError, match="wingspan"):
        training(data, settings)
    with pytest.raises(logreg.InputError, match="wingspan"):
        sweeping(data, settings, [0.1], [None])


def test_a_solution_is_worked_out_once_unless_it_is_dropped():
    data = prepared(measurements())
    next(solving(data))
    assert list(solving(data))
    assert not list(solving(data))


def test_wording_a_verdict_reads_no_rows():
    diagnosis = logreg.diagnose(poor_run())
    data = diagnosis.run.data
    blank = replace(data, table=None, train=data.train._replace(rows=np.full_like(data.train.rows, np.nan)))
    blind = replace(diagnosis, run=replace(diagnosis.run, data=blank))
    assert (verdict_text(blind), candidates(blind)) == (verdict_text(diagnosis), candidates(diagnosis))
