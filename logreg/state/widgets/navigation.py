"""The pages, in the order of the menu."""

import streamlit as st
from streamlit.navigation.page import Page

from logreg.state import session

PAGES = {name: f"pages/{name.lower()}.py" for name in ("Playground", "Data", "Tune", "Decide", "Model", "Learn")}


def menu() -> Page:
    pages = [st.Page(path, title=name, default=name == "Playground") for name, path in PAGES.items()]
    return st.navigation(pages, position="top")


def inside_shell() -> None:
    """Each page calls this first. A fresh server opened at a page skips app.py until a menu has been declared."""
    if not session.has_begun():
        menu()
        st.rerun()
