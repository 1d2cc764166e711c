"""The model in the file's own units, and in one line."""

from math import ceil, log10, prod

import numpy as np

from logreg.data.columns import NumberColumn
from logreg.data.values import label_of
from logreg.metrics.thresholds import threshold_text
from logreg.model.model import Model
from logreg.phrases import counted


def equation(model: Model) -> list[str]:
    """The score, one term to a line, and then the probability."""
    digits = _digits_needed(model)
    intercept, *weights = model.coefficients.tolist()
    lines = [f"score = {'−' if intercept < 0 else ''}{abs(intercept):.{digits}g}"]
    for term, weight in zip(model.encoder.terms[1:], weights, strict=True):
        name = f"(1 if {term.name}, else 0)" if term.level else term.name
        lines.append(f"      {'−' if weight < 0 else '+'} {abs(weight):.{digits}g} × {name}")
    for column in model.encoder.columns:
        if isinstance(column, NumberColumn) and (column.missing_term or column.gaps):
            codes = "".join(f" or {label_of(code)}" for code in column.gaps)
            lines.append(f"where {column.name} counts as {column.typical:.15g} if it is missing{codes}")
    return [*lines, *_definitions(model), _probability(model)]


def short_equation(model: Model) -> list[str]:
    score = "score = intercept + the sum of weight × term, for each term in the table"
    return [score, *_definitions(model), _probability(model)]


def _definitions(model: Model) -> list[str]:
    numbers = (column for column in model.encoder.columns if isinstance(column, NumberColumn))
    return [f"where {column.definition}" for column in numbers if column.definition]


def _probability(model: Model) -> str:
    return f"probability of {model.classes.yes} = 1 / (1 + exp(−score))"


def model_summary(model: Model) -> str:
    columns = counted(len(model.encoder.columns), "column")
    return f"the probability of {model.classes.yes} from {columns}, and flags cases from {threshold_of(model)} up"


def _digits_needed(model: Model) -> int:
    """Enough for the printed equation to give the model's score, even where large terms nearly cancel."""
    sizes = [
        abs(column.to_linear(column.typical)) + (column.spread if model.settings.standardize else 0)
        if isinstance(column, NumberColumn)
        else 1
        for column in model.encoder.columns
    ]
    terms = [prod(sizes[at] ** exponent for at, exponent in term.powers) for term in model.encoder.terms]
    total = float(np.abs(model.coefficients) @ terms)
    return min(3 + ceil(log10(max(total, 1))), 15)


def threshold_of(model: Model) -> str:
    return threshold_text(model.settings.threshold)
