"""A list of notices, with those that may change the result first."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from logreg.data.table import Notice

_SERIOUS = ("ambiguous", "long_rows", "no_room", "short_rows", "set_aside", "small_class")


def notice_list(notices: Sequence[Notice], label: str) -> None:
    items = "".join(
        f'<li class="{"serious" * (notice.kind in _SERIOUS)}">{escape(notice.message)}</li>'
        for notice in sorted(notices, key=lambda notice: notice.kind not in _SERIOUS)
    )
    if items:
        st.html(f'<ul class="data-notices" tabindex="0" aria-label="{label}">{items}</ul>')
