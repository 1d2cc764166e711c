"""Equation: the formula, and its weights in a table."""

from pathlib import Path

import streamlit as st

from logreg.model.model import Model
from logreg.screens.model.equation import equation, short_equation
from logreg.screens.model.weight_table import BesideExact, comparing, exact_table, plain_table, table_notes
from logreg.stage.glossary import explain
from logreg.stage.markup import rendered
from logreg.state import session
from logreg.state.results import Results, model_key
from logreg.state.widgets.display import say
from logreg.state.widgets.waiting import awaited

_MOST_TERMS_WRITTEN_OUT = 6
_SCRIPT, _STYLE = (Path(__file__).with_suffix(suffix).read_text("utf-8") for suffix in (".js", ".css"))


def equation_view(model: Model, own: bool) -> None:
    """Only the visitor's `own` model has rows, and so an exact fit to stand beside."""
    st.html(Path(__file__).parents[1] / "weight_table.css")
    say(explain("equation"))
    if len(model.encoder.terms) <= _MOST_TERMS_WRITTEN_OUT:
        _code(equation(model))
    else:
        _code(short_equation(model))
        with st.expander("Written out in full"):
            _code(equation(model), "equation in full")
    details = own and session.work().view.details
    comparison = awaited(_comparison, "Solving exactly") if own else None
    say(explain("weight_table") + (f" {explain('exact_figures')}" if details else ""), "quiet")
    table = exact_table(model, comparison) if comparison and details else plain_table(model, comparison)
    st.html(rendered("screens/model/weight_table.html", table=table))
    for note in table_notes(model, comparison, details) if comparison else ():
        say(note, "quiet")
    if not own or details or (comparison and comparison.best.perfect):  # then Details has no fit to add
        return
    if model.settings.l1:
        say("Weights under an L1 penalty have no standard errors. Details adds a fit without it, which has.", "quiet")
    else:
        say("Details adds the exact solution's weights, with standard errors, p-values and intervals.", "quiet")


def _code(lines: list[str], key: str = "equation") -> None:
    """Not `st.code`, which has the browser load 1.5 MB of syntax highlighter."""
    box = st.components.v2.component("equation", js=_SCRIPT, css=_STYLE, isolate_styles=False)
    box(key=key, data={"text": "\n".join(lines), "copy": "Copy", "copied": "Copied"})


def _comparison(results: Results) -> BesideExact | None:
    model, data = results.model(), results.work.data
    if not model or not results.optimum(penalised=False):
        return None
    return results.job("weights", model_key(model), lambda: comparing(model, data), "Solving exactly").result
