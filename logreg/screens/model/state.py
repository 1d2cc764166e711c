"""What the Model page keeps in the work."""

from dataclasses import dataclass
from typing import ClassVar

from logreg.model.model import Model
from logreg.screens.model.predictors_panel import AT_A_TIME
from logreg.screens.model.what_if_panel import FIELDS_AT_A_TIME
from logreg.state.source import StoredFile
from logreg.state.work import Part


@dataclass(frozen=True)
class PredictorsShown(Part):
    naming_columns: ClassVar[tuple[str, ...]] = ("opened",)
    opened: str = ""  # a column; the first is open if this one is not on show
    most: int = AT_A_TIME


@dataclass(frozen=True)
class EditedCase(Part):
    """For What if: a row of the table or the typical case, and what has been changed in it."""

    naming_columns: ClassVar[tuple[str, ...]] = ("edits",)
    row: int | None = 0  # a real row, because the typical case has no pushes to show
    edits: tuple[tuple[str, float | str], ...] = ()
    mistyped: str = ""  # it stays in the box, so that typing the present row's ID again is a change
    refusal: str = ""  # why the row or the value that was typed could not be used
    most: int = FIELDS_AT_A_TIME


@dataclass(frozen=True)
class Saved(Part):
    """A saved model, which takes the place of the visitor's run on this page until it is closed."""

    outlives_table: ClassVar[bool] = True
    file: StoredFile | None = None
    model: Model | None = None
    draft: EditedCase = EditedCase()


@dataclass(frozen=True)
class SecondFile(Part):
    """New cases, which can be tried with one model after another."""

    outlives_table: ClassVar[bool] = True
    file: StoredFile | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    encoding: str | None = None
