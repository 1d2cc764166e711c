"""Many visitors can arrive at a fresh server together."""

import time
from concurrent.futures import ThreadPoolExecutor

from logreg.state import streamlit_internals


def test_components_are_declared_by_one_visitor_at_a_time(monkeypatch):
    inside, crowds = [], []

    def declare(name, path):
        inside.append(name)
        time.sleep(0.01)
        crowds.append(len(inside))
        inside.pop()

    monkeypatch.setattr(streamlit_internals, "declare_component", declare)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: streamlit_internals.serve_plotly(), range(8)))
    assert crowds == [1] * 8
