"""A small seeded table for the tests of decisions, effects and exports."""

import numpy as np
import pandas as pd

from logreg.metrics.population import Population
from logreg.numerics.loss import sigmoid


def subscribers(rows=800, seed=0):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "months": random.integers(1, 72, rows).astype(float),
            "bill": random.normal(60, 15, rows).round(2),
            "plan": random.choice(["basic", "plus", "première"], rows, p=[0.3, 0.5, 0.2]),
        }
    )
    score = -1 - 0.05 * frame.months + 0.03 * frame.bill + 1.2 * (frame.plan == "basic")
    return frame.assign(left=np.where(random.logistic(size=rows) < score, "yes", "no"))


def with_total(rows=3000):
    """`total` grows with `months`. Big totals leave less, but at equal months they leave more."""
    frame = subscribers(rows)
    return frame.assign(total=(frame.months * frame.bill).round(2)).drop(columns="bill")


def new_cases(scores):
    """A population with no answers."""
    rows, so_far = np.argsort(-scores), np.arange(len(scores) + 1)
    probabilities = sigmoid(scores[rows])
    return Population("unanswered", rows, probabilities, so_far, 0 * so_far, so_far, np.r_[0, probabilities.cumsum()])
