"""Whether a run converged, for a model that is about to leave its training rows behind."""

from logreg.data.dataset import Dataset
from logreg.model.convergence import judging_convergence, probes
from logreg.model.curvature import measuring_curvature
from logreg.model.solution import solving
from logreg.numerics.loss import Array
from logreg.numerics.resumable import completed
from logreg.settings import Settings


def has_converged(
    data: Dataset, settings: Settings, steps: Array, weights: Array, train_loss: Array, overflowed: bool
) -> bool:
    """By the verdict's own rule. It needs the exact solution, which the data remembers if a verdict was given."""
    read = probes(steps)
    curvature = completed(measuring_curvature(completed(solving(data, settings.penalty))))
    objective = settings.penalty.added_to(train_loss[read], weights[read])
    return (
        completed(judging_convergence(data, settings, curvature, weights[read], objective, overflowed)).zone == "good"
    )
