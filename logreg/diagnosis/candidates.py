"""What is worth trying for each verdict. A candidate is a list of changes of one kind, the likeliest first."""

from typing import Any

from logreg.diagnosis.verdict import Diagnosis
from logreg.numerics.optimizers import OPTIMIZERS
from logreg.numerics.round_numbers import rounded_down
from logreg.settings import DEFAULTS, RULES, lasting

Changes = dict[str, Any]  # fields of Settings
Candidate = list[Changes]


def candidates(diagnosis: Diagnosis) -> list[Candidate]:
    """Changes hold round values that the controls offer, and only what differs from the run's settings."""
    current = diagnosis.run.settings
    tried: list[Changes] = [{}]
    kept: list[Candidate] = []
    for candidate in _FOR_VERDICT[diagnosis.verdict](diagnosis):
        kept.append([])
        for change in candidate:
            offered = {
                name: value if value == getattr(current, name) else _offered(name, value)
                for name, value in change.items()
            }
            changes = {name: value for name, value in offered.items() if value != getattr(current, name)}
            if changes not in tried:
                tried.append(changes)
                kept[-1].append(changes)
    return kept


def _for_too_slow(diagnosis: Diagnosis) -> list[Candidate]:
    settings = diagnosis.run.settings
    rate, steps, usual = settings.learning_rate, settings.iterations, diagnosis.usual_rate
    faster = [higher for higher in (usual, 4 * max(usual, rate), 10 * rate, 2 * rate) if higher > rate]
    return [
        _scale(diagnosis),
        [{"start": lasting(settings.start)}],  # a bad guess is there to be learnt from
        [{"decay": less} for less in (0, settings.decay / 10, settings.decay / 100)],
        [{"learning_rate": higher} for higher in faster],
        [{"iterations": max(10 * steps, 100)}, {"iterations": max(10 * steps, DEFAULTS.iterations)}],
        _larger_batches(diagnosis) if diagnosis.held_back_by_batches else [],
        _afresh(diagnosis, settings.optimizer),
        _afresh(diagnosis, diagnosis.run.optimizer.alternative),
        *_restrained(diagnosis),
    ]


def _for_stopped_early(diagnosis: Diagnosis) -> list[Candidate]:
    if diagnosis.generalization.loss >= diagnosis.generalization.guessing:  # there is nothing to keep
        return _restrained(diagnosis)
    return [_penalties(diagnosis), _lower_degree(diagnosis)]


def _restrained(diagnosis: Diagnosis) -> list[Candidate]:
    """Where reaching the optimum would be no cure, another optimum may be."""
    if not diagnosis.generalization.optimum_is_no_cure:
        return []
    return [*_for_separable(diagnosis), _lower_degree(diagnosis)]


def _for_overshooting(diagnosis: Diagnosis) -> list[Candidate]:
    afresh = _afresh(diagnosis, diagnosis.run.settings.optimizer)
    return [_scale(diagnosis), _slow_down(diagnosis), afresh, *_restrained(diagnosis)]


def _for_noisy(diagnosis: Diagnosis) -> list[Candidate]:
    scale, slow_down, *others = _for_overshooting(diagnosis)
    return [_larger_batches(diagnosis), scale, slow_down, _more_decay(diagnosis), *others]


def _more_decay(diagnosis: Diagnosis) -> Candidate:
    """Such that the last rate is about a tenth of what it is now, or less."""
    settings = diagnosis.run.settings
    return [{"decay": times * (settings.decay + 1 / settings.iterations)} for times in (10, 50, 200)]


def _larger_batches(diagnosis: Diagnosis) -> Candidate:
    run = diagnosis.run
    default = diagnosis.usual_batch_size
    sizes = sorted({max(4 * run.rows_per_step, default), max(16 * run.rows_per_step, 4 * default)})
    larger: Candidate = [{"batch_size": size} for size in sizes if size < len(run.data.train_rows)]
    return [*larger, {"batch_size": None}]


def _for_separable(diagnosis: Diagnosis) -> list[Candidate]:
    settings = diagnosis.run.settings
    afresh = _afresh(diagnosis, settings.optimizer)
    combined = [change | penalty for penalty in _penalties(diagnosis, 0.01) for change in afresh]
    return [_penalties(diagnosis) + combined]


def _penalties(diagnosis: Diagnosis, weakest: float = 0.001) -> Candidate:
    """Stronger ones, of the kind that is in use."""
    settings = diagnosis.run.settings
    name, sizes = ("l1", (0.001, 0.01, 0.03, 0.1)) if settings.l1 else ("l2", (0.001, 0.01, 0.1, 1.0))
    return [{name: size} for size in sizes if size >= weakest and size > getattr(settings, name)]


def _for_overfitting(diagnosis: Diagnosis) -> list[Candidate]:
    settings = diagnosis.run.settings
    around_best = diagnosis.best_test_step, 2.5 * diagnosis.best_test_step  # rounded down, one lies on each side
    return [
        _penalties(diagnosis, 0.01),
        [{"iterations": steps} for steps in around_best if steps < settings.iterations],
        _lower_degree(diagnosis),
    ]


def _lower_degree(diagnosis: Diagnosis) -> Candidate:
    return [{"degree": degree} for degree in range(1, min(diagnosis.run.settings.degree, 4))]


def _scale(diagnosis: Diagnosis) -> Candidate:
    if diagnosis.run.settings.standardize:
        return []
    rate = diagnosis.run.optimizer.suited_rate(diagnosis.scaled_safe_rate)
    return [{"standardize": True}, {"standardize": True, "learning_rate": rate}]


def _slow_down(diagnosis: Diagnosis) -> Candidate:
    rate = diagnosis.run.settings.learning_rate
    first = min(rate / 2, diagnosis.usual_rate)
    return [{"learning_rate": lower} for lower in (first, first / 5, first / 20, rate / 4)]


def _afresh(diagnosis: Diagnosis, optimizer: str) -> Candidate:
    """Several settings at once, for when no single change is enough."""
    run = diagnosis.run
    change = {
        "standardize": True,
        "optimizer": optimizer,
        "decay": 0,
        "learning_rate": OPTIMIZERS[optimizer].suited_rate(diagnosis.scaled_safe_rate),
        "batch_size": run.settings.batch_size if run.full_batch else max(run.rows_per_step, diagnosis.usual_batch_size),
    }
    return [change | {"iterations": max(run.settings.iterations, times * DEFAULTS.iterations)} for times in (1, 5, 10)]


def _offered(name: str, value: Any) -> Any:
    """The 1, 2 or 5 times a power of ten at or below a rate, a decay or a count, within its control's range."""
    if name not in ("learning_rate", "iterations", "decay") or (name, value) == ("decay", 0):
        return value
    low, high = RULES[name].control_range
    return RULES[name].check(rounded_down(min(max(value, low), high)))


_FOR_VERDICT = {
    "too_slow": _for_too_slow,
    "stopped_early": _for_stopped_early,
    "overshooting": _for_overshooting,
    "noisy": _for_noisy,
    "separable": _for_separable,
    "overfitting": _for_overfitting,
}
