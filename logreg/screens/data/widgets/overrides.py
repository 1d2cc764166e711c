"""Each guess of the reader, with a way to overrule it."""

import io
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

import streamlit as st

from logreg.data.table import DECIMALS, ENCODINGS, SEPARATORS, ReadOptions
from logreg.phrases import shortened
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.source import Reading
from logreg.state.widgets.files import read_file, sheet_picker

_GUESS = "guess"
_HEADER_LINES = 100


def overrides(reading: Reading) -> None:
    if not reading.file.has_options:
        return
    with st.container(horizontal=True, vertical_alignment="bottom", key="data_overrides"):
        sheet_picker(reading, "page")
        if not reading.sheets:
            _override(reading, "Encoding", "encoding", ENCODINGS)
            _override(reading, "Separator", "separator", SEPARATORS)
        _override(reading, "Header row", "header_row", _header_rows(reading))
        _override(reading, "Decimal mark", "decimal", DECIMALS)
        guesses = ReadOptions(sheet=reading.asked.sheet)
        if reading.asked != guesses:
            st.button("Back to the guesses", on_click=_read_as, args=(guesses,))


def _read_as(options: ReadOptions) -> None:
    if reading := session.visit().reading_in_hand:
        read_file(reading.again(options))


def _override(reading: Reading, label: str, option: str, names: Mapping[Any, str]) -> None:
    asked, used = getattr(reading.asked, option), getattr(reading.used, option)
    guess = f"{names[used].partition(':')[0]} (a guess)" if asked is None and used in names else "Guess"
    titles = {_GUESS: guess, **names}

    def change(chosen: Any) -> None:
        _read_as(replace(reading.asked, **{option: None if chosen == _GUESS else chosen}))

    session.bound(
        st.selectbox,
        label,
        f"{option} {reading.serial}",
        _GUESS if asked is None else asked,
        change,
        options=titles,
        format_func=titles.get,
        help=explain(f"read_{option}"),
    )


def _header_rows(reading: Reading) -> dict[int, str]:
    """A line of text is offered with its first words, so that nobody has to count."""
    last = _HEADER_LINES + (reading.used.header_row or 0)
    titles = {number: f"{'Row' if reading.sheets else 'Line'} {number}" for number in range(1, last + 1)}
    if not reading.sheets:
        head = reading.file.head.decode(reading.used.encoding or "utf-8", "replace")
        lines = [line.strip() for line in islice(io.StringIO(head, newline=None), last)]
        titles |= {number: f"Line {number}: {shortened(line)}" for number, line in enumerate(lines, 1) if line}
        if reading.file.head_is_whole:
            titles = dict(islice(titles.items(), max(len(lines), reading.used.header_row or 0)))
    return {0: "No header", **titles}
