"""The CSV writer against pandas's own."""

import numpy as np
import pandas as pd
import pytest

from logreg.export.spreadsheet import csv_bytes


def _assorted(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    edges = [0.0, -0.0, 1.0, 1e-4, 9.9e-5, 1e10, 9_999_999_999.0, 1e15, 1e16, 5e-324, np.nan]
    words = ["plain", "a,b", "a;b", 'say "no"', "two\nlines", "cr\r", " é ", "", None, "-1.5", "1-2"]
    return pd.DataFrame(
        {
            "any size": random.normal(size=rows) * 10.0 ** random.integers(-12, 20, rows),
            "edges": random.choice(edges, rows),
            "single": random.choice([0.1, -2.5, 3, np.nan], rows).astype(np.float32),
            "whole": random.integers(-9, 9, rows),
            "whole, with gaps": pd.array(random.choice([1, -2, None], rows), dtype="Int64"),
            "flag": random.random(rows) < 0.5,
            "text": pd.array(random.choice(words, rows), dtype="str"),
            "levels": pd.Categorical(random.choice(words, rows)),
        }
    )


@pytest.mark.parametrize(("decimal", "separator"), [(".", ","), (",", ";")])
@pytest.mark.parametrize("rows", [0, 1, 30_000])
def test_harmless_cells_are_written_as_pandas_writes_them(rows, decimal, separator):
    frame = _assorted(rows)
    for part in frame, frame[["text"]], frame[["edges"]]:
        expected = part.to_csv(index=False, sep=separator, decimal=decimal, lineterminator="\r\n")
        assert csv_bytes(part, decimal) == expected.encode("utf-8-sig")
