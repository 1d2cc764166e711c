"""A fitted model: the stored transform and one weight per term."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from logreg.data.encoder import Encoder
from logreg.data.table import Table
from logreg.data.target import Classes
from logreg.model.model_file import read_document, write_document
from logreg.model.positions import check_positions
from logreg.numerics.blocks import blocks_of
from logreg.numerics.loss import Array, sigmoid
from logreg.settings import Settings


@dataclass(frozen=True, eq=False)
class Model:
    encoder: Encoder
    weights: Array  # as trained, on the encoder's matrix
    classes: Classes
    settings: Settings
    exact: bool = False  # from the solver, not from descent
    converged: bool | None = None  # None if that is not known, or not yet
    # A run's model finds it out only when it is saved, since that can take longer than training.
    judge: Callable[[], bool] | None = field(default=None, repr=False)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle, like the model file, holds no training rows."""
        return vars(self) | {"converged": self.has_converged(), "judge": None}

    def has_converged(self) -> bool | None:
        """Whether its run reached the optimum. None for a version 1 file, which does not say."""
        return self.judge() if self.judge else self.converged

    @property
    def coefficients(self) -> pd.Series:
        """The weights in the file's own units, by term."""
        return pd.Series(self.encoder.to_file_units @ self.weights, index=self.encoder.term_names)

    def scores(self, matrix: Array) -> Array:
        # Unlike a BLAS product, this rounds a row the same way wherever it stands, so equal rows stay tied.
        return np.einsum("ij,j->i", matrix, self.weights)

    def predict_proba(self, frame: Table | pd.DataFrame) -> Array:
        """The probability of yes for each row. Columns are matched by name."""
        cases = frame if isinstance(frame, Table) else Table(frame)
        check_positions(cases, self.encoder, self.classes)
        self.encoder.check(cases.frame, cases.written)
        # A column is read whole, since its cells settle one another's format. The matrix is never held whole.
        values = self.encoder.read(cases.frame, cases.written)
        blocks = blocks_of(len(cases.frame), len(self.weights))
        matrices = (self.encoder.expand([column[part] for column in values]) for part in blocks)
        return np.concatenate([sigmoid(self.scores(matrix)) for matrix in matrices])

    def with_threshold(self, threshold: float) -> "Model":
        """This model, saying yes from another probability on. Saved files and exports use that threshold."""
        return replace(self, settings=self.settings.but(threshold=threshold))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model as JSON, for `load_model`. The file holds no rows."""
        Path(path).write_bytes(model_text(self).encode())


def model_text(model: Model) -> str:
    """What `Model.save` writes."""
    return write_document(
        classes=model.classes,
        coefficients=model.coefficients.to_dict(),
        converged=model.has_converged(),
        exact=model.exact,
        settings=model.settings,
        transform=model.encoder,
        weights=model.weights.tolist(),
    )


def load_model(source: str | PathLike[str] | bytes) -> Model:
    """Open a saved model from a path or from the file's bytes."""
    saved = read_document(source)
    return Model(saved.transform, np.array(saved.weights), saved.classes, saved.settings, saved.exact, saved.converged)
