"""Settings that make training fail in a given way on this table. Each is tried, as cures are."""

from logreg.data.dataset import Dataset
from logreg.diagnosis.candidates import Changes
from logreg.diagnosis.verdict import Verdict, judging
from logreg.model.curvature import finding_safe_rate
from logreg.model.run import default_batch_size, training
from logreg.numerics.optimizers import OPTIMIZERS
from logreg.numerics.resumable import Progress, Resumable, nested
from logreg.numerics.round_numbers import rounded_down
from logreg.settings import DEFAULTS, RULES, Settings

_FULL_BATCH_CELLS = 1_000_000  # up to here, a run on all rows in each step is quick


def breaking(data: Dataset, settings: Settings, wanted: Verdict) -> Resumable[Changes | None]:
    """The first change after which the run has this verdict, or None if none has."""
    trials = fault_trials(data, settings, wanted, (yield from finding_safe_rate(data, settings.penalty)))
    for number, changes in enumerate(trials):
        progress = Progress(number / len(trials))
        run = yield from nested(training(data, settings.but(**changes)), progress)
        if (yield from nested(judging(run), progress)).verdict == wanted:
            return changes
    return None


def fault_trials(data: Dataset, settings: Settings, wanted: Verdict, safe_rate: float) -> list[Changes]:
    usual_rate, usual_size = OPTIMIZERS[settings.optimizer].suited_rate(safe_rate), default_batch_size(data)
    steady = None if data.train.rows.size <= _FULL_BATCH_CELLS else usual_size
    sizes, factors = {
        "too_slow": ((usual_size,), (1e-3, 1e-4, 1e-5)),
        "overshooting": ((usual_size, steady), (200, 2000, 20_000)),
        "noisy": ((1, 4, 16), (2, 1, 10, 0.2, 0.02)),
    }[wanted]
    rates = [rounded_down(min(usual_rate * factor, RULES["learning_rate"].high)) for factor in factors]
    steps = min(settings.iterations, DEFAULTS.iterations)
    lengths = dict.fromkeys((steps, DEFAULTS.iterations))
    undecayed = {"decay": 0.0} if settings.decay and wanted != "too_slow" else {}
    return [
        {"learning_rate": rate, "batch_size": size, "iterations": length, **undecayed}
        for length in lengths
        for size in dict.fromkeys(sizes)
        for rate in rates
    ]
