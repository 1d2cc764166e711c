"""Whether the probabilities can be taken at their word: do 30% of the cases given 30% turn out yes?"""

from dataclasses import dataclass

import numpy as np

from logreg.analysis.evaluation import evaluate
from logreg.analysis.intervals import Estimate, wilson
from logreg.data.dataset import Dataset
from logreg.model.model import Model
from logreg.numerics.loss import Array, sigmoid

_MOST_BINS = 10
_ROWS_PER_BIN = 20


@dataclass(frozen=True, eq=False)
class Calibration:
    """The judged rows in bins of about equal size, from the least likely to the most."""

    rows: Array
    predicted: Array  # each bin's mean probability
    observed: Estimate  # its share of yes
    brier: float  # the mean squared miss of the probabilities
    baseline_brier: float  # that of giving every case the training rows' share of yes


def calibrate(model: Model, data: Dataset) -> Calibration:
    judged = evaluate(model, data)
    order = judged.scores.argsort()
    probabilities, labels = sigmoid(judged.scores[order]), judged.labels[order]
    count = min(max(len(labels) // _ROWS_PER_BIN, 2), _MOST_BINS)
    middle_ranks = (probabilities.searchsorted(probabilities) + probabilities.searchsorted(probabilities, "right")) / 2
    _, bins = np.unique(middle_ranks * count // len(labels), return_inverse=True)  # equal cases share a bin
    rows = np.bincount(bins)
    return Calibration(
        rows,
        np.bincount(bins, probabilities) / rows,
        wilson(np.bincount(bins, labels), rows),
        float(np.mean((probabilities - labels) ** 2)),
        float(np.mean((data.train.labels.mean() - labels) ** 2)),
    )
