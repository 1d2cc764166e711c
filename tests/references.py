"""The independent fits that tests and benchmarks compare with."""

from inspect import signature
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from logreg.numerics.loss import Array

_HAS_ALPHA = "alpha" in signature(LogisticRegression).parameters  # from 1.10, which needs Python 3.12


def logistic_regression(alpha: float = 0, **options: Any) -> Any:
    """scikit-learn's model. `alpha` is the penalty on the summed loss, so ours times the rows, and the old `1 / C`."""
    strength = {"alpha": alpha} if _HAS_ALPHA else {"C": 1 / alpha if alpha else np.inf}
    return LogisticRegression(**strength, **options)


def weights_of(model: Any) -> Array:
    """Of a fit by scikit-learn or glum, with the intercept first."""
    return np.r_[model.intercept_, np.ravel(model.coef_)]
