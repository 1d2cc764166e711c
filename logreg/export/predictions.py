"""Tables of cases with what the model says about them, at the model's own threshold."""

from typing import Any

import numpy as np
import pandas as pd

from logreg.data.dataset import Dataset
from logreg.data.table import Table
from logreg.metrics.evaluation import evaluate
from logreg.model.model import Model
from logreg.numerics.loss import Array, sigmoid
from logreg.numerics.resumable import Progress, Resumable, completed

_BLOCK_CELLS = 1_000_000


def predictions(model: Model, frame: pd.DataFrame, written: pd.DataFrame | None = None) -> pd.DataFrame:
    """All rows and columns, `written` as the file has them, then the probability, decision and what was filled in.

    If there is reason to doubt any row's prediction, a last column gives it.
    """
    probabilities = model.predict_proba(Table(frame, written=written))
    added = {
        _probability_name(model): probabilities,
        "Decision": _class_names(model, probabilities >= model.settings.threshold),
        "Filled in": model.encoder.irregular(frame, written).to_numpy(),
    }
    if ((cautions := _cautions(model, frame, written)) != "").any():
        added["Caution"] = cautions
    shown = frame if written is None else pd.DataFrame(dict(frame.items()) | dict(written.items()), copy=False)
    return pd.concat([shown, _beside(frame, added)], axis=1)


def _cautions(model: Model, frame: pd.DataFrame, written: pd.DataFrame | None) -> Array:
    notes = np.full(len(frame), "; the model had not converged" if model.converged is False else "", dtype=object)
    for name, rows in model.encoder.far_outside(frame, written).items():
        notes[rows] += f"; {name} is far outside the training range"
    return pd.Series(notes, dtype="str").str.removeprefix("; ").to_numpy(dtype=object)


def scoring(model: Model, frame: pd.DataFrame) -> Resumable[Array]:
    values, scores = model.encoder.read(frame), np.empty(len(frame))
    block = max(1, _BLOCK_CELLS // len(model.weights))
    for first in range(0, len(frame), block):
        yield Progress(first / len(frame))
        part = slice(first, first + block)
        scores[part] = model.scores(model.encoder.expand([column[part] for column in values]))
    return scores


def ranked_list(
    model: Model,
    frame: pd.DataFrame,
    id_column: str | None = None,
    capacity: int | None = None,
    skipped: Array | None = None,
    scores: Array | None = None,
) -> pd.DataFrame:
    """Whom to act on: the flagged rows, most likely first, and no more than the team can handle.

    `skipped` holds the positions of rows to leave out, and `scores` what `scoring` gives, if that is at hand.
    """
    scores = completed(scoring(model, frame)) if scores is None else scores
    flagged = np.flatnonzero(sigmoid(scores) >= model.settings.threshold)
    if skipped is not None:
        flagged = np.setdiff1d(flagged, skipped, assume_unique=True)
    rows = flagged[np.argsort(-scores[flagged], kind="stable")][:capacity]
    added = {
        "Rank": np.arange(1, len(rows) + 1),
        _probability_name(model): sigmoid(scores[rows]),
        "Filled in": model.encoder.irregular(frame.iloc[rows]).to_numpy(),
    }
    return _listed(frame, rows, id_column, added)


def wrong_cases(model: Model, data: Dataset) -> pd.DataFrame:
    """The judged rows that the model gets wrong, starting with those furthest from the truth."""
    judged = evaluate(model, data)
    is_yes = judged.labels == 1
    wrong = np.flatnonzero((sigmoid(judged.scores) >= model.settings.threshold) != is_yes)
    wrong = wrong[np.argsort(np.where(is_yes, judged.scores, -judged.scores)[wrong], kind="stable")]
    added = {
        "Mistake": np.where(is_yes[wrong], "missed", "false alarm"),
        _probability_name(model): sigmoid(judged.scores[wrong]),
    }
    return _listed(data.table.frame, data.judged_rows[wrong], data.id_column, added)


def _probability_name(model: Model) -> str:
    return f"Probability of {model.classes.yes}"


def _class_names(model: Model, says_yes: Array) -> Any:
    return pd.array([model.classes.no, model.classes.yes], dtype="str").take(says_yes.astype(int))


def _listed(frame: pd.DataFrame, rows: Array, id_column: str | None, added: dict[str, Any]) -> pd.DataFrame:
    """Some rows, each led by its ID, or without one by its number in the table."""
    chosen = frame.iloc[rows].reset_index(drop=True)
    if id_column not in frame.columns:
        return pd.concat([_beside(chosen, {"Row": rows + 1, **added}), chosen], axis=1)
    return pd.concat([chosen[[id_column]], _beside(chosen, added), chosen.drop(columns=id_column)], axis=1)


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
