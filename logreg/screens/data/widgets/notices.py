"""A list of notices, with those that may change the result first."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from logreg.data.notices import Notice


def notice_list(notices: Sequence[Notice], label: str) -> None:
    items = "".join(
        f'<li class="{"serious" * notice.serious}">{escape(notice.message)}</li>'
        for notice in sorted(notices, key=lambda notice: not notice.serious)
    )
    if items:
        st.html(f'<ul class="data-notices" tabindex="0" aria-label="{label}">{items}</ul>')
