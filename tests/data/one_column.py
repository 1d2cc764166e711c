"""Tables with one column of interest, beside a number and a random answer."""

import numpy as np
import pandas as pd

import logreg
from logreg.data.dataset import build_dataset

RANDOM = np.random.default_rng(0)
ROWS = 300
FIRST, LAST = ["John", "Mary", "James", "Ann", "Thomas"], ["Smith", "James", "Jones", "Thomas", "Lee"]


def with_answer(cells, name="x"):
    random = np.random.default_rng(1)
    return pd.DataFrame({name: cells, "age": random.normal(size=len(cells)), "y": random.integers(0, 2, len(cells))})


def read(frame):
    return logreg.read_table(frame.to_csv(index=False).encode())


def drawn(*lists, form):
    return [form.format(*(RANDOM.choice(each) for each in lists)) for _ in range(ROWS)]


def notice(data, kind):
    return next((each for each in data.notices if each.kind == kind), None)


def taking(data, offer):
    return build_dataset(data.table, data.choices.but(**dict(offer.changes)), data.settings)


def ticked(cells, name="x", **options):
    return logreg.prepare(read(with_answer(cells, name)), "y", features=[name], hold_out="random", **options)
