"""The table as it was read, and its repairs."""

from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from logreg.data.table import Table
from logreg.phrases import count
from logreg.state.widgets.display import say
from logreg.state.widgets.notices import notice_list

_MOST_ROWS, _MOST_CELLS = 1000, 40_000
_ROW_PIXELS, _ROWS_IN_VIEW = 28, 6


def table_view(table: Table, in_use: bool = True) -> None:
    rows, columns = table.frame.shape
    half = min(_MOST_ROWS, _MOST_CELLS // columns) // 2
    # A misread shows at the ends: a title above, or totals below.
    positions = np.arange(rows) if rows <= 2 * half else np.r_[:half, rows - half : rows]
    shown = table.frame.iloc[positions].set_axis(positions + 1)
    # The offers are made at the top of the page, and only for the table in use.
    notice_list([replace(notice, offers=()) for notice in table.notices], "Repairs" if in_use else "Repairs if used")
    # By position, because a name such as _index means something else here.
    in_full = st.column_config.NumberColumn(format="%.15g")
    formats: dict[Any, Any] = {at: in_full for at, dtype in enumerate(shown.dtypes, 1) if dtype.kind == "f"}
    st.dataframe(
        shown,
        height=_ROW_PIXELS * min(rows, _ROWS_IN_VIEW) + 38,
        row_height=_ROW_PIXELS,
        placeholder="",
        column_config=formats,
        alt="The table as it was read",
    )
    if len(shown) < rows:
        say(f"These are the first and last {count(half)} of {count(rows)} rows.", "credit")
