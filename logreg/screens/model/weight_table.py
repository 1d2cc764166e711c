"""The trained weights beside the exact unpenalised fit, with what statistics can say about that fit."""

from math import erfc, floor, isfinite, log10, sqrt
from typing import NamedTuple

import numpy as np
import pandas as pd

from logreg.data.columns import CategoryColumn, typical_text
from logreg.data.dataset import Dataset
from logreg.data.terms import Term
from logreg.metrics.intervals import Z
from logreg.model.model import Model
from logreg.model.solution import Solution, estimating_errors, solving
from logreg.numerics.loss import sigmoid
from logreg.numerics.resumable import Resumable
from logreg.phrases import brief, count

_ENOUGH_SUBJECTS = 30
_NEARLY_THE_SAME = 0.02  # the mean difference between two models' probabilities
_REMARKS = {"redundant": "repeats earlier terms", "separating": "could grow for ever"}
_MARK_NOTES = {
    "redundant": "A term that repeats earlier terms follows exactly from them, so the exact solution leaves it out.",
    "separating": "A weight could grow for ever if its term helps to split some rows perfectly.",
}


class BesideExact(NamedTuple):
    """A model beside the exact unpenalised fit."""

    table: pd.DataFrame
    best: Solution
    apart: float  # the mean difference between their probabilities, in the training rows


class Row(NamedTuple):
    term: str
    reference: str
    figures: list[str]
    remark: str = ""  # in the place of the figures that it lacks


class ShownTable(NamedTuple):
    headings: list[str]
    rows: list[Row]


def comparing(model: Model, data: Dataset) -> Resumable[BesideExact]:
    table, best = (yield from tabulating_weights(model, data)), (yield from solving(data))
    ours = yield from (data if model.encoder == data.encoder else data.scaled).train.design.scoring(model.weights)
    exact = yield from data.scaled.train.design.scoring(best.optimum.weights)
    return BesideExact(table, best, float(np.abs(sigmoid(ours) - sigmoid(exact)).mean()))


def tabulating_weights(model: Model, data: Dataset) -> Resumable[pd.DataFrame]:
    """By term, in the file's units. A term that is marked "redundant" or "separating" has no exact figures."""
    best = yield from solving(data)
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
            "reference": [_reference(model, term) for term in model.encoder.terms],
            "mark": [marks.get(name, "") for name in data.encoder.term_names],
        }
    )


def _reference(model: Model, term: Term) -> str:
    column = model.encoder.columns[term.level[0]] if term.level else None
    if column is None or column.kind.has_tokens:
        return ""
    return column.levels[0] if isinstance(column, CategoryColumn) else typical_text(column)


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


def plain_table(model: Model, comparison: BesideExact | None) -> ShownTable:
    """The model's own weights. One that is arbitrary gets the reason instead of an odds ratio."""
    marks = comparison.table["mark"] if comparison and not comparison.best.perfect else {}
    remarks = _REMARKS | {"separating": ""} if model.settings.penalty else _REMARKS  # a penalty holds them back
    with np.errstate(over="ignore"):
        ratios = np.exp(model.coefficients)
    rows = []
    for term, weight, ratio in zip(model.encoder.terms, model.coefficients, ratios, strict=True):
        remark = remarks.get(marks.get(term.name, ""), "")
        if term.columns and weight == 0 and model.settings.l1:
            remark = "dropped by the L1 penalty"
        figures = [weight_text(weight), *([] if remark else [ratio_text(ratio) if term.columns else ""])]
        rows.append(Row(term.name, _reference(model, term), figures, remark))
    return ShownTable(["Weight", "Odds ratio"], rows)


def exact_table(model: Model, comparison: BesideExact) -> ShownTable:
    """With the figures of the exact fit, if there is one."""
    if comparison.best.perfect:
        return plain_table(model, comparison)
    rows = []
    for name, term in comparison.table.iterrows():
        figures = [weight_text(term.trained)]
        if not term.mark:
            interval = f"{ratio_text(term.odds_ratio_low)} to {ratio_text(term.odds_ratio_high)}"
            figures += [weight_text(term.exact), weight_text(term.standard_error), p_text(term.p_value)]
            figures += [ratio_text(term.odds_ratio), interval]
        rows.append(Row(str(name), term.reference, figures, _REMARKS.get(term.mark, "")))
    return ShownTable(["Weight", "Exact weight", "Standard error", "p-value", "Exact odds ratio", "95% interval"], rows)


def table_notes(model: Model, comparison: BesideExact, details: bool) -> list[str]:
    table, best, _ = comparison
    if best.perfect and model.settings.penalty:
        notes = ["The classes split perfectly, so only the penalty keeps the weights from growing for ever."]
    elif best.perfect:
        notes = ["The classes split perfectly, so there is no best fit: longer training keeps enlarging the weights."]
    else:
        marks = set(table["mark"]) - ({"separating"} if model.settings.penalty and not details else set())
        notes = [note for mark, note in _MARK_NOTES.items() if mark in marks]
        notes += _exact_notes(model, comparison) if details else []
    if any(sum(exponent for _, exponent in term.powers) > 1 for term in best.data.encoder.terms):
        notes.append("A column's powers and products move together, so read its curve in What predicts it.")
    return notes


def _exact_notes(model: Model, comparison: BesideExact) -> list[str]:
    table, best, apart = comparison
    notes = [f"The exact figures are from {count(len(best.data.train_rows))} training rows, without a penalty."]
    if (subjects := best.data.subjects_of(best.data.train_rows)) is not None:
        groups = int(np.count_nonzero(np.bincount(subjects)))
        rough = f" With only {groups} groups, they are rough." * (groups < _ENOUGH_SUBJECTS)
        notes.append(
            f"Standard errors, p-values and intervals allow for rows with the same {best.data.held_out.subject_column} "
            f"(cluster-robust).{rough}"
        )
    if not best.reached:
        notes.append("The solver stopped short of the best fit, so the exact figures are rough. Lower the degree.")
    if model.settings.l1:
        notes.append(
            "Weights under an L1 penalty have no standard errors or p-values. Those shown belong to the exact "
            "weights, which keep every term."
        )
    elif model.settings.penalty:
        notes.append("Your model has a penalty and the exact figures have none, so their weights differ.")
    elif ((table["trained"] - table["exact"]).abs() > table["standard_error"]).any():
        notes.append(
            "Your run's weights differ from the exact ones, but give nearly the same predictions."
            if apart < _NEARLY_THE_SAME
            else f"Your run's weights are not the exact ones, and its probabilities are {brief(100 * apart, 2)} "
            "percentage points off on average."
        )
    return notes
