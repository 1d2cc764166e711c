"""The trained weights beside the exact unpenalised fit, with what statistics can say about that fit."""

from math import erfc, sqrt

import numpy as np
import pandas as pd

from logreg.analysis.intervals import Z
from logreg.data.columns import CategoryColumn
from logreg.data.dataset import Dataset
from logreg.data.terms import Term
from logreg.model.model import Model
from logreg.model.solution import solve_once


@np.errstate(over="ignore")  # in tiny units, an odds ratio is beyond any number
def weight_table(model: Model, data: Dataset) -> pd.DataFrame:
    """By term, in the file's units. A term that is marked "redundant" or "separating" has no exact figures."""
    best = solve_once(data, 0.0)
    errors = best.standard_errors
    exact = best.model.coefficients.where(errors.notna())
    marks = dict.fromkeys(best.separating_terms, "separating") | dict.fromkeys(best.redundant_terms, "redundant")
    return pd.DataFrame(
        {
            "trained": model.coefficients,
            "exact": exact,
            "standard_error": errors,
            "p_value": (exact / errors).map(lambda z: erfc(abs(z) / sqrt(2))),
            "odds_ratio": np.exp(exact),
            "odds_ratio_low": np.exp(exact - Z * errors),
            "odds_ratio_high": np.exp(exact + Z * errors),
            "reference": [_reference(data, term) for term in data.encoder.terms],
            "mark": [marks.get(name, "") for name in data.encoder.term_names],
        }
    )


def _reference(data: Dataset, term: Term) -> str:
    column = data.encoder.columns[term.level[0]] if term.level else None
    return column.levels[0] if isinstance(column, CategoryColumn) else ""
