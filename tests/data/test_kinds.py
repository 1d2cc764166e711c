"""Columns whose kind is not the one that their cells first suggest."""

import numpy as np
import pandas as pd
import pytest

import logreg
from logreg.data.dataset import build_dataset

ROWS = 400
RANDOM = np.random.default_rng(0)
BASE = pd.DataFrame({"x": RANDOM.normal(size=ROWS), "y": RANDOM.integers(0, 2, ROWS)})
AMOUNTS = RANDOM.lognormal(7, 0.8, ROWS).astype(int)
TOWNS = [10115, 20095, 60311, 80331]


def some_of(values):
    return RANDOM.choice(values, ROWS)


def prepared(name, cells, **options):
    text = BASE.assign(**{name: cells}).to_csv(index=False)
    return logreg.prepare(logreg.read_table(text.encode()), "y", test_share=0, **options)


def kind(data, name):
    if name in data.left_out:
        return data.left_out[name]
    return "number" if name in data.encoder.term_names else "category"


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        *((name, some_of(TOWNS), "category") for name in ("zip", "ZIPCode", "billing_postcode", "PLZ", "Postal Code")),
        ("zip", RANDOM.integers(10000, 99999, ROWS), "too many different values"),
        ("income_by_zip", some_of(TOWNS), "number"),
        ("zip_population", some_of(TOWNS), "number"),
        ("Surname", some_of([f"{a}{b}son" for a in "ABCDEF" for b in "aeiou"]), "people's names"),
        ("last_name", some_of(["Li", "Kim", "Diaz"]), "people's names"),
        ("product_name", some_of(["nut", "bolt", "washer"]), "category"),
        ("hospital_number", some_of(RANDOM.integers(518000, 5300000, 300)), "an ID"),
        ("hospital_number", some_of(range(1, 9)), "number"),
        ("number_of_visits", some_of(range(90)), "number"),
        ("network", some_of(["3G", "4G", "5G"]), "category"),
        ("class", some_of(["1st", "2nd", "3rd"]), "category"),
        ("term", some_of(["1 month", "1 year"]), "category"),
        ("dose", some_of(["none", "10 mg", "20 mg"]), "category"),
        ("branch_code", [f"{amount:07}" for amount in some_of(AMOUNTS[:30])], "category"),
        ("product", [f"{code:05}" for code in some_of(RANDOM.integers(1, 9999, 40))], "category"),
        (
            "note",
            [f"Day {n}: up {n}% and only ${n}" if n % 2 else f"€{n} off, or {n}%" for n in range(ROWS)],
            "free text or names",
        ),
        ("price", [f"{'$€'[n % 2]}{n}" for n in range(ROWS)], "amounts in different currencies or units"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_column_gets_the_kind_that_its_owner_means(name, cells, expected):
    assert kind(prepared(name, cells), name) == expected


@pytest.mark.parametrize(
    ("name", "form", "numbers"),
    [
        ("weight", "{} kg", some_of([2, 3, 12])),
        ("weight", "{}kg", some_of([2, 12])),
        ("amount", "{:06}", some_of([50, 100, 2500])),
        ("balance", "{:08}", AMOUNTS),
        ("field7", "{:08}", AMOUNTS),
    ],
)
def test_units_and_padding_leave_the_number(name, form, numbers):
    assert np.array_equal(
        prepared(name, list(map(form.format, numbers))).train.rows, prepared(name, numbers).train.rows
    )


def test_postal_codes_can_be_numbers_again():
    data = prepared("zip", some_of(TOWNS))
    (offer,) = next(notice for notice in data.notices if notice.kind == "postal_code").offers
    assert kind(build_dataset(data.table, data.choices.but(**dict(offer.changes)), data.settings), "zip") == "number"


def test_na_is_a_gap_beside_true_and_false_but_not_among_regions():
    flags = ["NA"] * 5 + ["TRUE", "FALSE", "FALSE", "TRUE", "TRUE"] * 79
    assert prepared("flag", flags).encoder.term_names[2:] == ["flag=TRUE"]
    assert "flag=NA" in prepared("flag", flags, categorical=["flag"]).encoder.term_names
    assert "region=NA" in prepared("region", some_of(["EU", "NA", "APAC"])).encoder.term_names
