"""Many visitors can arrive at a fresh server together."""

import time
from concurrent.futures import ThreadPoolExecutor

from logreg.state.widgets import live_stage


def test_components_are_declared_by_one_visitor_at_a_time(monkeypatch):
    inside, crowds = [], []

    def declare(name, path):
        inside.append(name)
        time.sleep(0.01)
        crowds.append(len(inside))
        inside.pop()

    monkeypatch.setattr(live_stage, "declare_component", declare)
    monkeypatch.setattr(live_stage.st.components.v2, "component", lambda *_, **__: None)
    monkeypatch.setattr(live_stage, "_component", None)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: live_stage.register_stage(), range(8)))
    assert crowds == [1] * 8
