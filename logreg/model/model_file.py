"""A model as readable JSON, and back. docs/model-file.md describes the format."""

import json
from dataclasses import asdict, dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from logreg.data.columns import NumberColumn
from logreg.data.encoder import Encoder
from logreg.data.table import DECIMALS
from logreg.data.target import Classes
from logreg.errors import InputError
from logreg.model.model import Model
from logreg.model.records import read_record
from logreg.settings import Settings

FORMAT = "logreg model"
VERSION = 1
MOST_MEGABYTES = 20  # many times what the most terms allowed take
_WAY_OUT = "Choose a file that this program saved, or save the model again."


@dataclass(frozen=True)
class _Contents:
    format: str
    version: int
    classes: Classes
    coefficients: dict[str, float]  # for people to read; they also reveal a changed weight or transform
    exact: bool
    settings: Settings
    transform: Encoder
    weights: tuple[float, ...]


def model_text(model: Model) -> str:
    """What `Model.save` writes."""
    contents = _Contents(
        FORMAT,
        VERSION,
        model.classes,
        model.coefficients.to_dict(),
        model.exact,
        model.settings,
        model.encoder,
        tuple(model.weights.tolist()),
    )
    return json.dumps(asdict(contents), indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def load_model(source: str | PathLike[str] | bytes) -> Model:
    """Open a saved model from a path or from the file's bytes."""
    document = _parse(source)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"This file is not a saved model. {_WAY_OUT}")
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            f"This model was saved by a newer release, in a format after version {VERSION}. Update logreg to open it."
        )
    try:
        with np.errstate(all="raise", under="ignore"):
            return _checked_model(read_record(_Contents, document, "the file"))
    except ArithmeticError:
        raise InputError(f"This model file is damaged: its numbers are out of range. {_WAY_OUT}") from None
    except InputError as error:
        raise InputError(f"This model file cannot be used here. {error}") from None
    except ValueError as error:
        raise InputError(f"This model file is damaged: {error}. {_WAY_OUT}") from None


def _parse(source: str | PathLike[str] | bytes) -> Any:
    most = MOST_MEGABYTES * 2**20
    if not isinstance(source, bytes):
        try:
            with Path(source).open("rb") as file:
                source = file.read(most + 1)
        except OSError as error:
            raise InputError(f"{source!s} cannot be opened ({error.strerror}). Check the path.") from None
    if len(source) > most:
        raise InputError(f"This file is over {MOST_MEGABYTES} MB, too large to be a saved model. {_WAY_OUT}")
    try:
        document = json.loads(source)
        json.dumps(document, ensure_ascii=False).encode()  # JSON can spell half a character, which no page can show
    except (ValueError, RecursionError):
        raise InputError(f"This file is not a saved model, or is cut short or damaged. {_WAY_OUT}") from None
    return document


def _checked_model(contents: _Contents) -> Model:
    encoder, weights = contents.transform, np.array(contents.weights)
    _require(contents.version == VERSION, "its version is unknown")
    _require(encoder.degree == contents.settings.degree, "it gives two different degrees")
    names = {column.name for column in encoder.columns}
    _require(0 < len(names) == len(encoder.columns), "its columns are missing or repeated")
    for column in encoder.columns:
        if isinstance(column, NumberColumn):
            _require(column.spread > 0, "a column's spread is not above zero")
            _require(column.decimal in (None, *DECIMALS), "a column's decimal mark is unknown")
        else:
            _require(0 <= column.typical < len(column.levels), "a column's typical category is not among its levels")
            _require(len(set(column.levels)) == len(column.levels), "a column repeats a category")
    lengths = {len(weights), len(encoder.centres), len(encoder.spreads)}
    _require(lengths == {len(encoder.terms)}, "it does not hold one weight, centre and spread for each term")
    _require(min(encoder.spreads) > 0, "a term's spread is not above zero")
    _require(contents.coefficients.keys() == set(encoder.term_names), "its coefficients do not match its columns")

    model = Model(encoder, weights, contents.classes, contents.settings, contents.exact)
    stated = np.array([contents.coefficients[name] for name in encoder.term_names])
    rounding = 1e-9 * (np.abs(encoder.to_file_units) @ np.abs(weights))
    _require((np.abs(model.coefficients - stated) <= rounding).all(), "its coefficients do not match its weights")
    typical = encoder.expand([np.array([column.typical]) for column in encoder.columns])
    _require(np.isfinite(model.scores(typical)).all(), "its numbers are out of range")
    return model


def _require(holds: Any, fault: str) -> None:
    if not holds:
        raise ValueError(fault)
