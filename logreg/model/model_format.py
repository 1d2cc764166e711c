"""The keys of the model file, and how an older file becomes a current one. docs/model-file.md has the recipe."""

from collections.abc import Callable
from types import NoneType, SimpleNamespace
from typing import Any

from logreg.data.columns import CategoryColumn, NumberColumn
from logreg.data.dates import DateFormat
from logreg.data.encoder import Encoder
from logreg.data.measure_columns import DateColumn, DurationColumn, LogColumn
from logreg.data.target import Classes
from logreg.data.token_columns import AnswersColumn, TextColumn
from logreg.model.records import OneOf, Record
from logreg.settings import Settings

FORMAT = "logreg model"
VERSION = 3

CLASSES = Record(Classes, {"target": str, "positive": [str], "yes": str, "no": str, "cutoff": OneOf(float, NoneType)})
SETTINGS = Record(
    Settings,
    {
        "degree": int,
        "standardize": bool,
        "test_share": float,
        "split_seed": int,
        "learning_rate": float,
        "iterations": int,
        "batch_size": OneOf(int, NoneType),
        "l2": float,
        "l1": float,
        "decay": float,
        "seed": int,
        "optimizer": str,
        "start": OneOf([(str, float)], str),
        "threshold": float,
    },
)
NUMBER_COLUMN = Record(
    NumberColumn,
    {
        "name": str,
        "typical": float,
        "centre": float,
        "spread": float,
        "two_valued": bool,
        "decimal": OneOf(str, NoneType),
        "loose": bool,
        "gaps": [float],
        "missing_term": bool,
        "seen": OneOf((float, float), NoneType),
        "percent_points": bool,
    },
)
CATEGORY_COLUMN = Record(
    CategoryColumn,
    {
        "name": str,
        "typical": int,
        "levels": [str],
        "pooled": bool,
        "gaps": [str],
        "missing_term": bool,
        "percent_points": bool,
    },
)
DATE_FORMAT = Record(DateFormat, {"order": OneOf(str, NoneType), "first_year": int})
# A column's keys tell its kind.
COLUMN = OneOf(
    NUMBER_COLUMN,
    CATEGORY_COLUMN,
    Record(LogColumn, {**NUMBER_COLUMN.keys, "log_shift": float}, {"log_shift": "shift"}),
    Record(DurationColumn, {**NUMBER_COLUMN.keys, "hours_first": bool}),
    Record(DateColumn, {**NUMBER_COLUMN.keys, "date_format": DATE_FORMAT}, {"date_format": "form"}),
    Record(AnswersColumn, {"name": str, "answers": [str], "separator": str}, {"answers": "tokens"}),
    Record(TextColumn, {"name": str, "words": [str]}, {"words": "tokens"}),
)
TRANSFORM = Record(
    Encoder,
    {
        "columns": [COLUMN],
        "degree": int,
        "centres": [float],
        "spreads": [float],
        "file_width": OneOf(int, NoneType),
        "names": [(str, str)],
    },
)
DOCUMENT = Record(
    SimpleNamespace,
    {
        "format": str,
        "version": int,
        "classes": CLASSES,
        "coefficients": {str: float},  # for people to read; they also reveal a changed weight or transform
        "converged": OneOf(bool, NoneType),
        "exact": bool,
        "settings": SETTINGS,
        "transform": TRANSFORM,
        "weights": [float],
    },
)


def _from_version_1(document: dict[str, Any]) -> None:
    """It knew no codes, no missing terms and no training range, and it read 8.9% as 8.9."""
    document["converged"] = document["transform"]["file_width"] = None
    for column in document["transform"]["columns"]:
        column.update(gaps=[], missing_term=False, percent_points=True)
        if "levels" not in column:
            column.update(seen=None)


def _from_version_2(document: dict[str, Any]) -> None:
    """It knew no renaming, no L1 penalty and no decay, and only numbers and categories."""
    document["transform"]["names"] = []
    document["settings"].update(l1=0.0, decay=0.0)


# By version: what edits a parsed file of that version into one of the next.
MIGRATIONS: dict[int, Callable[[dict[str, Any]], None]] = {1: _from_version_1, 2: _from_version_2}


def migrate(document: dict[str, Any]) -> None:
    while type(version := document.get("version")) is int and version in MIGRATIONS:
        try:
            MIGRATIONS[version](document)
        except (LookupError, TypeError, AttributeError):  # nothing has checked the document yet
            raise ValueError(f"it lacks the keys of version {version}") from None
        document["version"] = version + 1
