"""The trained weights beside the exact unpenalised fit, with what statistics can say about that fit."""

from collections.abc import Callable
from math import erfc, floor, isfinite, log10, sqrt

import numpy as np
import pandas as pd

from logreg.data.columns import CategoryColumn
from logreg.data.dataset import Dataset
from logreg.data.terms import Term
from logreg.metrics.intervals import Z
from logreg.model.model import Model
from logreg.model.solution import Solution, estimating_errors, solving
from logreg.numerics.resumable import Resumable
from logreg.phrases import brief

_ENOUGH_SUBJECTS = 30
MARK_NOTES = {
    "redundant": "Earlier terms determine this one exactly, so the exact fit leaves it out.",
    "separating": "This term helps to split some rows perfectly, so its weight could grow for ever.",
}


def tabulating_weights(model: Model, data: Dataset) -> Resumable[pd.DataFrame]:
    """By term, in the file's units. A term that is marked "redundant" or "separating" has no exact figures."""
    best = yield from solving(data, 0.0)
    return _table(model, best, (yield from estimating_errors(best)))


@np.errstate(over="ignore")  # in tiny units, an odds ratio is beyond any number
def _table(model: Model, best: Solution, errors: pd.Series) -> pd.DataFrame:
    data = best.data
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
    if column is None:
        return ""
    return column.levels[0] if isinstance(column, CategoryColumn) else brief(column.typical)


def weight_text(weight: float) -> str:
    """Six decimals, as published tables have, unless that would leave fewer than three digits or too many."""
    if not isfinite(weight):
        return brief(weight)
    return f"{weight:.6f}" if weight == 0 or 1e-4 <= abs(weight) < 1e6 else f"{weight:.4e}"


def ratio_text(ratio: float) -> str:
    """Enough digits to show how far it is from 1, which for a column in small units is not far."""
    if not isfinite(ratio):
        return brief(ratio)
    if not 1e-3 <= ratio < 1e5:
        return f"{ratio:.2e}"
    return f"{ratio:.{min(max(4, 1 - floor(log10(abs(ratio - 1) or 1))), 12)}f}"


def p_text(p_value: float) -> str:
    return "< 0.0001" if p_value < 1e-4 else f"{p_value:.4f}"


# By column of `weight_table`: its heading and how its numbers are written.
FIGURES: dict[str, tuple[str, Callable[[float], str]]] = {
    "trained": ("Trained weight", weight_text),
    "exact": ("Exact weight", weight_text),
    "standard_error": ("Standard error", weight_text),
    "p_value": ("p-value", p_text),
    "odds_ratio": ("Odds ratio", ratio_text),
    "odds_ratio_low": ("95% from", ratio_text),
    "odds_ratio_high": ("95% to", ratio_text),
}


def headed(table: pd.DataFrame) -> pd.DataFrame:
    """Without the columns of words that would be empty."""
    words = {name: heading for name, heading in (("reference", "Compared with"), ("mark", "Mark")) if any(table[name])}
    headings = {name: heading for name, (heading, _) in FIGURES.items()} | words
    return table[list(headings)].rename(columns=headings).rename_axis("Term").reset_index()


def table_notes(table: pd.DataFrame, best: Solution, l2: float) -> list[str]:
    notes = [f"{mark.capitalize()}: {note}" for mark, note in MARK_NOTES.items() if (table["mark"] == mark).any()]
    if (subjects := best.data.subjects_of(best.data.train_rows)) is not None:
        groups = int(np.count_nonzero(np.bincount(subjects)))
        rough = f" With only {groups} groups, they are rough." * (groups < _ENOUGH_SUBJECTS)
        notes.append(
            f"Standard errors, p-values and intervals allow for rows with the same {best.data.held_out.subject_column} "
            f"(cluster-robust).{rough}"
        )
    if best.perfect:
        notes.append("The classes split perfectly, so there is no best fit to compare with.")
    elif not best.reached:
        notes.append("The solver stopped short of the best fit, so the exact figures are rough. Lower the degree.")
    if ((table["trained"] - table["exact"]).abs() > table["standard_error"]).any() and not l2:
        notes.append("Where terms overlap, quite different weights can give nearly the same predictions.")
    if l2:
        notes.append(f"Your run has a penalty of {brief(l2)} and the exact fit has none, so their weights differ.")
    if any(sum(exponent for _, exponent in term.powers) > 1 for term in best.data.encoder.terms):
        notes.append("A column's powers and products move together, so read its curve under Effects, not one ratio.")
    return notes
