"""Predict a file: new cases, with what the model in use says about them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
import pandas as pd
import streamlit as st

from logreg.data.notices import NoticeKind, Topic
from logreg.data.reading import code_page_guess
from logreg.data.reading.encoding import GARBLED, Guess
from logreg.data.table import ENCODINGS, Table
from logreg.errors import InputError
from logreg.export.predictions import predictions
from logreg.export.second_file import read_second_file, shown_cells
from logreg.export.spreadsheet import csv_stream
from logreg.export.streams import Stream
from logreg.model.model import Model
from logreg.numerics.loss import Array
from logreg.phrases import count, counted, examples
from logreg.screens.model.equation import threshold_of
from logreg.screens.model.state import SecondFile
from logreg.state import session
from logreg.state.results import Results, model_key
from logreg.state.source import StoredFile
from logreg.state.threads import in_a_thread
from logreg.state.widgets.display import as_bars, say
from logreg.state.widgets.download import streamed_download
from logreg.state.widgets.files import uploader
from logreg.state.widgets.waiting import awaited
from logreg.state.work import Work

_ROWS_ON_SHOW = 1000


class _Predicted(NamedTuple):
    table: Table | None = None
    cases: pd.DataFrame | None = None
    csv: Stream | None = None
    refusal: str = ""
    far_outside: str = ""
    guess: Guess | None = None  # of the encoding, if the file is text but not Unicode


def predict_view(model: Model, training: Table | None, model_name: str) -> None:
    uploader("A file of new cases", "second_file", session.changing(_with_file))
    second = session.work().part(SecondFile)
    if not (file := second.file):
        names = [column.name for column in model.encoder.columns]
        more = f" and {count(len(names) - 40)} more" * (len(names) > 40)
        say(f"It needs these columns: {', '.join(names[:40])}{more}. Any others are kept as they are.", "quiet")
        return

    def predicted(results: Results) -> _Predicted | None:
        key = (
            file,
            second.sheet,
            second.encoding,
            model.encoder,
            model_key(model),
            model.settings.threshold,
            model.converged,
        )
        work = partial(_predicted, file, second, model, training)
        return results.job("predict", key, lambda: in_a_thread(work), "Predicting").result

    if not (found := awaited(predicted)):
        return
    if found.guess:
        _encoding_chooser(found.guess, second.encoding)
    if found.table is None or found.cases is None or found.csv is None:
        say(f"Could not predict {file.name}. {found.refusal}", "error")
        _sheet_chooser(second.sheets, second.sheet)
        _remover()
    else:
        _sheet_chooser(found.table.sheets, found.table.options.sheet)
        _show(model, file.name, found.table, found.cases, found.csv, found.far_outside, model_name)


def _remover() -> None:
    st.button("Remove the file", on_click=session.changing(_with_file), args=(None,))


def _with_file(work: Work, file: StoredFile | None) -> Work:
    return work.with_part(SecondFile, **vars(SecondFile(file)))


def _predicted(file: StoredFile, second: SecondFile, model: Model, training: Table | None) -> _Predicted:
    raw = file.read()
    guess = code_page_guess(raw)  # apart from the table, since garbled names get the file refused
    try:
        table = read_second_file(raw, model, training, second.sheet, second.encoding)
        far_outside = far_outside_sentence(model.encoder.far_outside(table.frame, table.written))
        cases = predictions(model, table.frame, table.written, shown_cells(raw, table))
    except InputError as error:
        return _Predicted(refusal=str(error), guess=guess)
    csv = csv_stream(cases, table.options.decimal)
    without_rows = replace(table, frame=pd.DataFrame(columns=table.frame.columns), written=None)
    return _Predicted(without_rows, cases, csv, far_outside=far_outside, guess=guess)


def _encoding_chooser(guess: Guess, chosen: str | None) -> None:
    """The likely readings come first, each with a word from the file. A select box shows those as plain text."""
    words = {dict(offer.changes)["encoding"]: offer.label for offer in guess.offers}
    titles = {encoding: f"{word} · {ENCODINGS[encoding]}" for encoding, word in words.items()}
    titles |= {encoding: name for encoding, name in ENCODINGS.items() if encoding not in words}
    in_doubt = bool(words) and chosen is None
    if in_doubt:
        say(GARBLED, "warning")
    session.bound(
        partial(st.selectbox, index=None),
        "Encoding",
        "second encoding",
        None if in_doubt else chosen or guess.encoding,
        session.changing(lambda work, encoding: work.with_part(SecondFile, encoding=encoding)),
        options=titles,
        format_func=titles.get,
        placeholder=f"Read as “{words.get(guess.encoding)}” for now",
        width=420,
    )


def _sheet_chooser(sheets: tuple[str, ...], sheet: str | None) -> None:
    if len(sheets) > 1:
        change = session.changing(lambda work, chosen: work.with_part(SecondFile, sheet=chosen, sheets=sheets))
        session.bound(st.selectbox, "Sheet", "second sheet", sheet, change, options=sheets, width=300)


def _show(
    model: Model, name: str, table: Table, result: pd.DataFrame, csv: Stream, far_outside: str, model_name: str
) -> None:
    first, *others = table.frame.columns
    probability, decision, filled_in, *caution = result.columns[table.frame.shape[1] :]
    flagged, filled = (result[probability] >= model.settings.threshold).sum(), (result[filled_in] != "").sum()
    say(f"{name}: {predictions_sentence(model, len(result), flagged, filled)}", "lead")
    with st.container(horizontal=True, vertical_alignment="center"):  # the table's toolbar appears on the right
        streamed_download("Download predictions", f"{PurePath(name).stem}-predictions.csv", csv, primary=True)
        _remover()
    if far_outside:
        say(far_outside, "warning")
    for notice in table.notices:
        if notice.kind.topic is Topic.ROWS or notice.kind is NoticeKind.FORMULAS:
            say(notice.message, "warning")
    shown = result[[first, probability, decision, *caution, filled_in, *others]].iloc[:_ROWS_ON_SHOW]
    percents, bars = as_bars(shown[probability])
    st.dataframe(
        shown.assign(**{probability: percents}),
        hide_index=True,
        placeholder="",
        column_config={
            probability: bars,
            filled_in: st.column_config.Column(width="medium" if filled else "small"),
        },
        alt="The new cases with their predictions",
    )
    part = f" These are the first {count(_ROWS_ON_SHOW)} rows; the download has them all." * (len(result) > len(shown))
    say(f"Predicted by {model_name}.{part}", "quiet")


def far_outside_sentence(far_outside: Mapping[str, Array]) -> str:
    if not far_outside:
        return ""
    rows = int(np.any(list(far_outside.values()), axis=0).sum())
    return (
        f"In {counted(rows, 'row')}, {examples(far_outside)} {'are' if len(far_outside) > 1 else 'is'} far outside the "
        "training range, so the model is guessing: see “Caution”, and check the units."
    )


def predictions_sentence(model: Model, rows: int, flagged: int, filled: int) -> str:
    sentence = f"{count(flagged)} of {counted(rows, 'row')} flagged as {model.classes.yes}"
    sentence += f" at a threshold of {threshold_of(model)}."
    if filled:
        sentence += f" In {counted(filled, 'row')}, a gap or an unknown value was filled in: see “Filled in”."
    return sentence
