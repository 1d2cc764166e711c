"""Writing the model file, and reading it with every check. model_format.py has its keys."""

import json
from os import PathLike
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from logreg.data.columns import MISSING, Column, NumberColumn
from logreg.data.dates import ORDERS
from logreg.data.measure_columns import DateColumn, LogColumn
from logreg.data.table import DECIMALS
from logreg.data.token_columns import AnswersColumn, TokenColumn
from logreg.data.tokens import SEPARATORS
from logreg.errors import InputError
from logreg.model.model_format import DOCUMENT, FORMAT, VERSION, migrate
from logreg.model.records import deserialize, parsed_json, require, serialize

MOST_MEGABYTES = 20  # many times what the most terms allowed take
_WAY_OUT = "Choose a file that this program saved, or save the model again."


def write_document(**contents: Any) -> str:
    """`contents` has a value for each key of the file, apart from its format and version."""
    document = serialize(DOCUMENT, SimpleNamespace(format=FORMAT, version=VERSION, **contents))
    return json.dumps(document, indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def read_document(source: str | PathLike[str] | bytes) -> SimpleNamespace:
    """The contents by key: migrated, checked, and made into objects."""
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
            migrate(document)
            contents = deserialize(DOCUMENT, document, "the file")
            _check(contents)
    except ArithmeticError:
        raise InputError(f"This model file is damaged: its numbers are out of range. {_WAY_OUT}") from None
    except InputError as error:
        raise InputError(f"This model file cannot be used here. {error}") from None
    except ValueError as error:
        raise InputError(f"This model file is damaged: {error}. {_WAY_OUT}") from None
    return contents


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
        return parsed_json(source)
    except ValueError:
        raise InputError(f"This file is not a saved model, or is cut short or damaged. {_WAY_OUT}") from None


def _check(contents: SimpleNamespace) -> None:
    encoder, weights = contents.transform, np.array(contents.weights)
    require(contents.version == VERSION, "its version is unknown")
    require(encoder.degree == contents.settings.degree, "it gives two different degrees")
    names = {column.name for column in encoder.columns}
    require(0 < len(names) == len(encoder.columns), "its columns are missing or repeated")
    for column in encoder.columns:
        _check_column(column)
    lengths = {len(weights), len(encoder.centres), len(encoder.spreads)}
    require(lengths == {len(encoder.terms)}, "it does not hold one weight, centre and spread for each term")
    require(min(encoder.spreads) > 0, "a term's spread is not above zero")
    require(contents.coefficients.keys() == set(encoder.term_names), "its coefficients do not match its columns")

    stated = np.array([contents.coefficients[name] for name in encoder.term_names])
    implied, rounding = encoder.to_file_units @ weights, 1e-9 * (np.abs(encoder.to_file_units) @ np.abs(weights))
    require((np.abs(implied - stated) <= rounding).all(), "its coefficients do not match its weights")
    typical = encoder.expand([np.array([column.typical]) for column in encoder.columns])
    require(np.isfinite(typical @ weights).all(), "its numbers are out of range")


def _check_column(column: Column) -> None:
    if isinstance(column, NumberColumn):
        require(column.spread > 0, "a column's spread is not above zero")
        require(column.decimal in (None, *DECIMALS), "a column's decimal mark is unknown")
        require(column.seen is None or column.seen[0] <= column.seen[1], "a column's range is upside down")
    elif isinstance(column, TokenColumn):
        require(len(set(column.tokens)) == len(column.tokens), "a column repeats a word or an answer")
    else:
        require(MISSING in column.levels or not column.missing_term, "a column lacks its category for gaps")
        require(0 <= column.typical < len(column.levels), "a column's typical category is not among its levels")
        require(len(set(column.levels)) == len(column.levels), "a column repeats a category")
    if isinstance(column, LogColumn):
        require(column.shift > 0 or (column.shift == 0 and column.least > 0), "a logarithm could be undefined")
    if isinstance(column, DateColumn):
        require(column.form.order in (None, *ORDERS) and 0 < column.form.first_year < 9900, "a date format is unknown")
    if isinstance(column, AnswersColumn):
        require(column.separator in tuple(SEPARATORS), "a column's separator is unknown")
