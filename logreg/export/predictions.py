"""Tables of cases with what the model says about them, at the model's own threshold."""

import re
from typing import Any

import numpy as np
import pandas as pd

from logreg.data.columns import NumberColumn
from logreg.data.dataset import Dataset
from logreg.data.table import Table
from logreg.data.token_columns import TokenColumn
from logreg.metrics.decision import Decision
from logreg.metrics.evaluation import evaluate
from logreg.metrics.reasons import WEAKEST, Reasons
from logreg.model.model import Model
from logreg.numerics.loss import Array, sigmoid
from logreg.numerics.resumable import Progress, Resumable
from logreg.phrases import shortened

_BLOCK_CELLS = 1_000_000
_LONG_DECIMALS = re.compile(r"-?[0-9]+([.,])[0-9]{6,}")
REASONS = ("Main reason", "Second reason")


def predictions(
    model: Model, frame: pd.DataFrame, written: pd.DataFrame | None = None, shown: pd.DataFrame | None = None
) -> pd.DataFrame:
    """All rows and columns, `written` as the file has them, then the probability, decision and what was filled in.

    If there is reason to doubt any row's prediction, a last column gives it.
    Cells that are `shown` take the place of the written ones in the result, but the model does not read them.
    """
    probabilities = model.predict_proba(Table(frame, written=written))
    added = {
        _probability_name(model): probabilities,
        "Decision": _class_names(model, probabilities >= model.settings.threshold),
        "Filled in": model.encoder.irregular(frame, written).array,
    }
    if ((cautions := _cautions(model, frame, written)) != "").any():
        added["Caution"] = cautions
    texts = written if shown is None else shown
    cells = frame if texts is None else pd.DataFrame(dict(frame.items()) | dict(texts.items()), copy=False)
    return pd.concat([cells, _beside(frame, added)], axis=1)


def _cautions(model: Model, frame: pd.DataFrame, written: pd.DataFrame | None) -> Any:
    notes = np.full(len(frame), "; the model had not converged" if model.converged is False else "", dtype=object)
    for name, rows in model.encoder.far_outside(frame, written).items():
        notes[rows] += f"; {name} is far outside the training range"
    return pd.Series(notes, dtype="str").str.removeprefix("; ").array


def listing(
    decision: Decision, reasons: Reasons, written: pd.DataFrame, most: int | None = None
) -> Resumable[pd.DataFrame]:
    """Whom to act on, likeliest first, with why. `written` holds the table's cells as its file has them."""
    model, data, population = decision.model, decision.data, decision.population
    rows = population.rows[: decision.listed][:most]
    why, filled_in = np.empty((len(rows), len(REASONS)), dtype=object), np.empty(len(rows), dtype=object)
    block = max(1, _BLOCK_CELLS // len(model.weights))
    for first in range(0, len(rows), block):
        yield Progress(first / len(rows))
        part = slice(first, first + block)
        cases = data.table.frame.iloc[rows[part]]
        why[part] = _in_words(reasons, cases, written.iloc[rows[part]])
        filled_in[part] = model.encoder.irregular(cases)
    first_added = {"Rank": np.arange(1, len(rows) + 1), _probability_name(model): population.probabilities[: len(rows)]}
    if data.cases.repeated:
        first_added["Cases"] = np.diff(population.cases[: len(rows) + 1])
    then = dict(zip(REASONS, why.T, strict=True)) | ({"Filled in": filled_in} if filled_in.any() else {})
    return _listed(data, written, rows, first_added, then)


def _in_words(reasons: Reasons, cases: pd.DataFrame, written: pd.DataFrame) -> Array:
    """Such as "Contract: Month-to-month" and "tenure: 2 (low)"."""
    encoder = reasons.model.encoder
    matrix = encoder.encode(cases)
    strongest = reasons.strongest(matrix, len(REASONS))
    words = np.full(strongest.shape, "", dtype=object)
    for at in np.unique(strongest[strongest >= 0]):
        column, (rows, places) = encoder.columns[at], np.nonzero(strongest == at)
        cells = written[column.name].iloc[rows].fillna("").astype("str").str.strip().replace("", "blank")
        if isinstance(column, NumberColumn) and column.kind.is_amount:
            cells = cells.map(_without_long_decimals)
        said = np.array([f"{column.name}: {shortened(cell)}" for cell in cells], dtype=object)
        if isinstance(column, NumberColumn) and not column.two_valued:
            term = next(place for place, each in enumerate(encoder.terms) if each.powers == ((at, 1),))
            side = np.where(
                matrix[rows, term] > reasons.means[term],
                *((" (late)", " (early)") if column.kind.is_date else (" (high)", " (low)")),
            )
            said += np.where(np.any([*column.faults(cases[column.name].iloc[rows]).values()], axis=0), "", side)
        if isinstance(column, TokenColumn):
            said, runner_up = _token_reasons(reasons, at, matrix[rows])
            alone = strongest[rows, 1] < 0  # no other column gives a reason, so a second word does
            words[rows[alone], 1] = runner_up[alone]
        words[rows, places] = said
    return words


def _without_long_decimals(cell: str) -> str:
    """2391.01 for 2391.0077393729016, with the file's own mark. The list holds the whole cell as well."""
    if not (found := _LONG_DECIMALS.fullmatch(cell)):
        return cell
    number = float(cell.replace(",", "."))
    return (f"{number:.2f}" if abs(number) >= 10 else f"{number:.4g}").replace(".", found[1])


def _token_reasons(reasons: Reasons, position: int, matrix: Array) -> tuple[Array, Array]:
    """The two words or answers that raise each case most above the average one, by being there or by their absence."""
    model, column = reasons.model, reasons.model.encoder.columns[position]
    terms = [at for at, term in enumerate(model.encoder.terms) if term.columns == (position,)]
    above = matrix[:, terms] - reasons.means[terms]
    pushes, cases = above * model.weights[terms], np.arange(len(above))
    first = pushes.argmax(axis=1)
    pushes[cases, first] = 0
    second = pushes.argmax(axis=1)
    names = column.term_names
    lacking = [f"{column.name} lacks{name.removeprefix(f'{column.name} has')}" for name in names]
    said = np.array([lacking, names], dtype=object)
    main, other = (said[(above[cases, each] > 0).astype(int), each] for each in (first, second))
    return main, np.where(pushes[cases, second] >= WEAKEST, other, "")


def wrong_cases(model: Model, data: Dataset, written: pd.DataFrame) -> pd.DataFrame:
    """The judged rows that the model gets wrong, starting with those furthest from the truth."""
    judged = evaluate(model, data)
    is_yes = judged.labels == 1
    wrong = np.flatnonzero((sigmoid(judged.scores) >= model.settings.threshold) != is_yes)
    wrong = wrong[np.argsort(np.where(is_yes, judged.scores, -judged.scores)[wrong], kind="stable")]
    added = {
        "Mistake": np.where(is_yes[wrong], "missed", "false alarm"),
        _probability_name(model): sigmoid(judged.scores[wrong]),
    }
    return _listed(data, written, data.judged_rows[wrong], added, {})


def _probability_name(model: Model) -> str:
    return f"Probability of {model.classes.yes}"


def _class_names(model: Model, says_yes: Array) -> Any:
    return pd.array([model.classes.no, model.classes.yes], dtype="str").take(says_yes.astype(int))


def _listed(
    data: Dataset, written: pd.DataFrame, rows: Array, first: dict[str, Any], then: dict[str, Any]
) -> pd.DataFrame:
    """Some rows: the ID or else the row's number, `first`, the answer so far, `then`, and the other cells."""
    chosen = written.iloc[rows].reset_index(drop=True)
    ids = [data.id_column] if data.id_column else []
    leading = _beside(chosen, first if ids else {"Row": rows + 1, **first})
    rest = chosen.drop(columns=[*ids, data.target])
    return pd.concat([chosen[ids], leading, chosen[[data.target]], _beside(chosen, then), rest], axis=1)


def _beside(frame: pd.DataFrame, added: dict[str, Any]) -> pd.DataFrame:
    """New columns for this frame, under names that it does not have."""
    columns = {}
    for wanted, cells in added.items():
        name, number = wanted, 1
        while name in frame.columns:
            number += 1
            name = f"{wanted} ({number})"
        columns[name] = cells
    return pd.DataFrame(columns, index=frame.index)
