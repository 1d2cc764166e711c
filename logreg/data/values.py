"""A column's cells as numbers or as labels."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array = NDArray[Any]


def holds_numbers(cells: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(cells) and not pd.api.types.is_bool_dtype(cells)


def as_numbers(cells: pd.Series) -> Array:
    """Floats, with NaN for a gap."""
    numbers = pd.to_numeric(cells, errors="coerce").to_numpy(dtype=np.float64, na_value=np.nan)
    return np.where(np.isfinite(numbers), numbers, np.nan)


def label_of(value: Any) -> str:
    """How a value is written as a class or a category: 2.0 is "2"."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def as_labels(cells: pd.Series) -> tuple[Array, list[str]]:
    """Each cell's position among the sorted labels (-1 for a gap), and those labels."""
    codes, values = pd.factorize(cells, sort=True)
    return codes, [label_of(value) for value in values]
