"""Reading a file of new cases in the way that suits a model."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

import pandas as pd

from logreg.data.reading import cells_to_show, read_cases
from logreg.data.renaming import with_names
from logreg.data.table import ReadOptions, Table
from logreg.errors import InputError
from logreg.model.model import Model
from logreg.model.positions import check_positions


def read_second_file(
    raw: bytes, model: Model, training: Table | None = None, sheet: str | None = None, encoding: str | None = None
) -> Table:
    """As the `training` file was read if that finds the model's columns, else as guessed, else from the first line."""
    try:
        guessed, refusal = read_cases(raw, ReadOptions(encoding, sheet=sheet)), None
    except InputError as error:
        guessed, refusal = None, error
    readings = _readings(guessed, training, sheet, len(model.encoder.columns))
    # New names are looked for first, or a line of them would pass for a row of a file that has none.
    encoders = [replace(model.encoder, names=())] * bool(model.encoder.names) + [model.encoder]
    for encoder, options in product(encoders, readings):
        with suppress(InputError):
            same = guessed and replace(guessed.options, decimal=None) == options
            table = guessed if guessed and same else read_cases(raw, replace(options, encoding=encoding))
            encoder.read(table.frame.iloc[:1], table.written)
            break
    else:
        if guessed is None:
            raise InputError(str(refusal))
        model.encoder.read(guessed.frame.iloc[:1], guessed.written)  # names the missing columns
        table = guessed
    check_positions(table, model.encoder, model.classes)
    model.encoder.check(table.frame, table.written)
    return with_names(table, model.encoder.names) if table.options.header_row == 0 else table


def shown_cells(raw: bytes, table: Table) -> pd.DataFrame | None:
    """A workbook's cells with the zeros that its formats add. Any other file shows them as they are `written`."""
    return cells_to_show(raw, table.options, table.frame) if table.sheets else None


def _readings(guessed: Table | None, training: Table | None, sheet: str | None, needed: int) -> list[ReadOptions]:
    """The decimal mark is left open: each of the model's columns knows its own, for cells that could go either way."""
    found = replace(guessed.options, decimal=None) if guessed else ReadOptions(sheet=sheet)
    readings = [found, replace(found, header_row=1), replace(found, header_row=0)]
    if needed == 1 and found.separator in (None, " "):  # in a file of one column, the space in 50 kg separates nothing
        readings.insert(0 if found.separator else 1, replace(found, separator=",", header_row=1))
    readings += [ReadOptions(sheet=other) for other in (guessed.sheets if guessed and not sheet else ())]
    if training is None:
        return readings
    before = training.options
    like_training = ReadOptions(
        found.encoding,
        before.separator,
        before.header_row,
        sheet=before.sheet if guessed and not sheet and before.sheet in guessed.sheets else found.sheet,
    )
    return [like_training, *readings]
