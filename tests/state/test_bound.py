"""Widgets whose value lives in the work. The browser sends every widget's value with each request."""

from streamlit.testing.v1 import AppTest


def page():
    import streamlit as st

    from logreg.state import session

    if not session.has_begun():
        st.session_state["connection"] = session.Connection(session.Visit.of_link({}), "secret", 0)
    with session.whole_run("Playground"):
        change = session.changing(lambda work, seed: work.tuned(seed=seed))
        session.bound(st.number_input, "Seed", "seed", session.work().settings.seed, change)


def seed(app):
    return app.session_state["connection"].visit.work.settings.seed


def test_a_request_that_crosses_a_change_on_the_way_does_not_undo_it():
    app = AppTest.from_function(page, default_timeout=60).run()
    as_the_browser_has_it = app.number_input[0]
    app.session_state["connection"].visit.change(lambda work: work.tuned(seed=7))
    app.run()
    as_the_browser_has_it.set_value(0).run()
    assert seed(app) == app.number_input[0].value == 7
    app.number_input[0].set_value(0).run()  # the visitor can still choose the old value
    assert seed(app) == 0


def test_a_widget_is_not_replaced_after_its_own_change_so_it_keeps_the_focus():
    app = AppTest.from_function(page, default_timeout=60).run()
    key = app.number_input[0].key
    for typed in (3, -1):
        app.number_input[0].set_value(typed).run()
        assert (app.number_input[0].key, app.number_input[0].value, seed(app)) == (key, 3, 3)
