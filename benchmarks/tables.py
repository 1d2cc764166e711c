"""Seeded tables of the shapes that people bring. The target is the column `outcome`."""

import io
import zipfile
from collections.abc import Iterable
from itertools import starmap

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from openpyxl.utils import get_column_letter
from openpyxl.xml.constants import SHEET_MAIN_NS

import logreg
from logreg.data.dataset import Dataset
from logreg.numerics.loss import Array, sigmoid


def numbers(rows: int, columns: int, correlation: float = 0.3, intercept: float = -0.5) -> pd.DataFrame:
    """Long or wide: measurements in assorted units, with the same correlation between any two."""
    random = np.random.default_rng(0)
    values = np.sqrt(1 - correlation) * random.normal(size=(rows, columns))
    values += np.sqrt(correlation) * random.normal(size=(rows, 1))
    signal = values @ random.normal(size=columns)
    values = (values + random.uniform(0, 5, columns)) * 10 ** random.uniform(0, 3, columns)
    frame = pd.DataFrame(values.round(3), columns=[f"measure {number}" for number in range(columns)])
    return _with_outcome(frame, signal, intercept, random)


def rare_class(rows: int, columns: int) -> pd.DataFrame:
    """About one yes in 150 rows."""
    return numbers(rows, columns, intercept=-6)


def categories(rows: int, columns: int, levels: int = 12) -> pd.DataFrame:
    """Two number columns, and the rest text with a few common levels and a tail of rare ones."""
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(rows, 2)).round(3), columns=["age", "income"])
    signal = frame.to_numpy().sum(axis=1)
    names, frequency = np.array([f"kind {level}" for level in range(levels)]), 1 / np.arange(1, levels + 1) ** 2
    for number in range(columns - 2):
        chosen = random.choice(levels, rows, p=frequency / frequency.sum())
        frame[f"group {number}"] = names[chosen]
        signal += random.normal(size=levels)[chosen]
    return _with_outcome(frame, signal, -0.5, random)


def csv(frame: pd.DataFrame) -> bytes:
    """By Arrow, which is ten times as quick as pandas."""
    file = io.BytesIO()
    pyarrow.csv.write_csv(pa.Table.from_pandas(frame, preserve_index=False), file)
    return file.getvalue()


def workbook(frame: pd.DataFrame) -> bytes:
    """As an .xlsx file. openpyxl gives the wrapping alone, because it would take a minute over the cells."""
    letters = [get_column_letter(at + 1) for at in range(frame.shape[1])]

    def row(number: int, values: Iterable[object]) -> str:
        cells = (
            f'<c r="{letter}{number}" t="inlineStr"><is><t>{value}</t></is></c>'
            if isinstance(value, str)
            else f'<c r="{letter}{number}"><v>{value}</v></c>'
            for letter, value in zip(letters, values, strict=True)
        )
        return f'<row r="{number}">{"".join(cells)}</row>'

    rows = "".join(starmap(row, enumerate([frame.columns, *frame.itertuples(index=False)], 1)))
    sheet = f'<worksheet xmlns="{SHEET_MAIN_NS}"><sheetData>{rows}</sheetData></worksheet>'
    empty, filled = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(empty)
    with zipfile.ZipFile(empty) as parts, zipfile.ZipFile(filled, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        for name in parts.namelist():
            book.writestr(name, sheet if name.endswith("sheet1.xml") else parts.read(name))
    return filled.getvalue()


def for_training(frame: pd.DataFrame) -> Dataset:
    """Every row as a training row, so that a case's name gives the size of the work."""
    return logreg.prepare(frame, target="outcome", test_share=0)


def for_peers(data: Dataset) -> tuple[Array, Array]:
    """The same scaled columns and labels, without our column of ones: peers add their own intercept."""
    return np.ascontiguousarray(data.train.rows[:, 1:]), data.train.labels


def _with_outcome(frame: pd.DataFrame, signal: Array, intercept: float, random: np.random.Generator) -> pd.DataFrame:
    scores = intercept + 1.5 * (signal - signal.mean()) / signal.std()
    return frame.assign(outcome=(random.random(len(frame)) < sigmoid(scores)).astype(int))
