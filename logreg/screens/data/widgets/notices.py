"""A list of notices, with those that may change the result first."""

from collections.abc import Sequence

import streamlit as st

from logreg.data.notices import Notice
from logreg.stage.markup import rendered


def notice_list(notices: Sequence[Notice], label: str) -> None:
    if notices:
        st.html(rendered("screens/data/widgets/notices.html", notices=notices, label=label))
