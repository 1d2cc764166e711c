"""Random tables read back the same however they are saved, and no bytes crash the reader."""

import contextlib
import csv

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from logreg.data.dataset import build_dataset
from logreg.data.reading import read_table
from logreg.data.suggest import suggest_choices
from logreg.errors import InputError
from logreg.numerics.resumable import completed
from logreg.screens.data.profile import profiling
from logreg.settings import DEFAULTS

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=300)
WORDS = ["red", "dark blue", "Smith, J", "a;b", 'say "hi"', "O'Neil", "équipe", "None", "NA", "3+", "x|y"]
NAMES = ["age", "net income", "größe", "plan, old", "x1", "late", "rate %"]


@st.composite
def tables(draw):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows = draw(st.integers(12, 60))

    def with_gaps(numbers):
        return np.where(np.arange(rows) % 7 == random.integers(7), np.nan, numbers)

    makers = {
        "whole": lambda: random.integers(-50, 900, rows),
        "exact": lambda: random.normal(size=rows) * 10.0 ** random.integers(-20, 12),
        "money": lambda: with_gaps(random.normal(0, 50_000, rows).round(2)),
        "words": lambda: random.permutation(np.resize(["green", "amber", *random.choice(WORDS, 2)], rows)),
    }
    kinds = ["whole", "money", *draw(st.lists(st.sampled_from(list(makers)), max_size=4))]
    kinds = draw(st.permutations(kinds))
    names = draw(st.permutations(NAMES))
    return pd.DataFrame({name: makers[kind]() for name, kind in zip(names, kinds, strict=False)}), kinds


@SEEDED
@given(tables(), st.data())
def test_a_table_reads_back_the_same(table, data):
    def pick(*options):
        return data.draw(st.sampled_from(options))

    frame, kinds = table
    separator, decimal = pick(",", ";", "\t", "|", " "), pick(".", ",")
    money = pick("{}", "{:,.2f}", "${:,.2f}", "{:.2f} €", "{:.2f}%")
    negative = pick("-{}", "−{}", "({})")
    gap = pick("?", "NA", "#N/A", "inf", *[""] * (separator != " "))
    marks = str.maketrans(".,", ",." if decimal == "," else ".,")

    def write(value, kind):
        if kind in ("words", "whole"):
            return str(value)
        if np.isnan(value):
            return gap
        text = (money if kind == "money" else "{!r}").format(abs(value)).translate(marks)
        return negative.format(text) if value < 0 else text

    written = pd.DataFrame(
        {name: [write(value, kind) for value in frame[name].tolist()] for name, kind in zip(frame, kinds, strict=True)}
    )
    quoting = pick({}, {"quoting": csv.QUOTE_ALL}, {"quoting": csv.QUOTE_ALL, "quotechar": "'"})
    header, *lines = written.to_csv(index=False, sep=separator, lineterminator="\n", **quoting).splitlines()
    named, ending = pick(True, True, False), pick("", separator)
    above = pick([], ["Report for March", ""], ["# exported today"], [f"sep={separator}"]) if named else []
    within = pick([], [""], [separator * (len(kinds) - 1)], [header] * named)
    lines = [line + ending for line in lines]
    text = pick("\n", "\r\n", "\r").join([*above, *[header] * named, *lines[:6], *within, *lines[6:], *pick([], [""])])

    read = read_table(text.encode(pick("utf-8", "utf-8-sig", "utf-16"))).frame
    if "%" in money:
        shares = [name for name, kind in zip(frame, kinds, strict=True) if kind == "money"]
        frame = frame.assign(**{name: (frame[name] / 100).round(4) for name in shares})
    expected = frame if named else frame.set_axis([f"column {at + 1}" for at in range(len(kinds))], axis=1)
    pd.testing.assert_frame_equal(read, expected, check_dtype=False, check_exact=True)


PIECES = [
    *(",", ",", ";", "\t", " ", "|", "\n", "\n", "\n", "\r", '"', "'", "#", "sep=", "\0", "\ufeff", "\u00a0"),
    *("0", "1", "2.5", "1,234", "1.234", "007", "1e999", "1e300", "-", "%", "$", "²", "٣", "１", "9" * 30),
    *("a", "b", "yes", "no", "NA", "Total", "3+", "id", "2020-01-01"),
]
FIELDS = st.lists(st.sampled_from(PIECES), max_size=2).map("".join)
GRIDS = st.integers(2, 4).flatmap(lambda width: st.lists(st.lists(FIELDS, min_size=width, max_size=width), max_size=12))


@SEEDED
@given(
    st.binary()
    | st.binary().map(b"PK\x03\x04".__add__)
    | st.lists(st.sampled_from(PIECES), max_size=60).map(lambda pieces: "".join(pieces).encode())
    | GRIDS.map(lambda rows: "\n".join(map(",".join, rows)).encode()),
    st.sampled_from([{}, {}, {"header_row": 0}, {"header_row": 2}, {"separator": " "}, {"decimal": ","}]),
)
def test_any_bytes_give_a_table_or_an_input_error(raw, options):
    with contextlib.suppress(InputError):
        table = read_table(raw, **options)
        assert len(table.frame)
        assert table.frame.columns.is_unique
        data = build_dataset(table, suggest_choices(table), DEFAULTS)
        assert np.isfinite(data.encoder.encode(table.frame)).all()
        assert len(completed(profiling(data))) == table.frame.shape[1] - 1
