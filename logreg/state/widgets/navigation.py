"""The pages, and the row of tabs within a page."""

from collections.abc import Mapping

import streamlit as st

from logreg.state import session

PAGES = {name: f"pages/{name.lower()}.py" for name in ("Playground", "Data", "Tune", "Decide", "Model", "Learn")}


def choose_view(name: str, labels: Mapping[str, str], former: Mapping[str, str] | None = None) -> str:
    """A row of tabs, of which the page computes only the open one. Its key goes into the address as `name`.

    `former` gives, for each key of an old link, the view that took its place.
    """
    shown = session.page_view(name, list(labels), former)
    session.bound(
        st.segmented_control,
        "Show",
        f"view {name}",
        shown,
        lambda chosen: session.visit().views.update({name: chosen}),
        options=labels,
        format_func=labels.get,
        required=True,
        wrap=True,
        label_visibility="collapsed",
    )
    return shown
