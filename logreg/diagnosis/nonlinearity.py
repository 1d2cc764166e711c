"""The check for nonlinearity: whether a straight boundary is the wrong shape for the data."""

from logreg.data.columns import NumberColumn
from logreg.data.dataset import Dataset
from logreg.diagnosis.generalization import guessing_test_loss
from logreg.errors import InputError
from logreg.model.solution import scoring_test_rows, solving_afresh
from logreg.numerics.penalty import ElasticNet
from logreg.numerics.resumable import Resumable, nested

_MOST_NUMBER_COLUMNS = 5
_MOST_CELLS = 200_000  # the trial must not be felt
_FEWEST_TEST_ROWS = 20
_LIGHT_L2 = 0.001
_CLEARLY_BETTER = 0.8  # of the straight model's test loss
_LEAST_GAIN = 0.05


def checking_nonlinearity(data: Dataset) -> Resumable[bool]:
    """Whether the exact solution tests clearly better at degree 2. Only tried on small tables of a few columns."""
    numbers = sum(isinstance(column, NumberColumn) for column in data.encoder.columns)
    small = 0 < numbers <= _MOST_NUMBER_COLUMNS and data.train.rows.size <= _MOST_CELLS
    worth_trying = small and data.settings.degree == 1 and len(data.test_rows) >= _FEWEST_TEST_ROWS
    return worth_trying and (
        yield from data.cache.awaited(checking_nonlinearity, lambda: _curve_tests_better(data.scaled))
    )


def _curve_tests_better(straight: Dataset) -> Resumable[bool]:
    try:
        curved = straight.with_settings(straight.settings.but(degree=2))
    except InputError:  # past a limit
        return False
    before, after = (yield from _test_loss(straight)), (yield from _test_loss(curved))
    return after < min(_CLEARLY_BETTER * before, before - _LEAST_GAIN, guessing_test_loss(straight))


def _test_loss(data: Dataset) -> Resumable[float]:
    best = yield from nested(solving_afresh(data, ElasticNet(_LIGHT_L2)))
    return (yield from scoring_test_rows(best))
