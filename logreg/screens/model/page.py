"""The page's frame: which model is in use, and which part is open."""

import streamlit as st

from logreg.model.model import Model
from logreg.screens.model.equation import model_summary
from logreg.screens.model.state import Saved
from logreg.screens.model.widgets import saved
from logreg.screens.model.widgets.equation import equation_view
from logreg.screens.model.widgets.predict import predict_view
from logreg.screens.model.widgets.predictors import predictors_view
from logreg.screens.model.widgets.what_if import saved_what_if_view, what_if_view
from logreg.state import session
from logreg.state.results import Results
from logreg.state.widgets.navigation import choose_view
from logreg.state.widgets.reliance import reliance_note
from logreg.state.widgets.waiting import awaited

_VIEWS = {
    "predictors": "What predicts it",
    "equation": "Equation",
    "what-if": "What if",
    "predict": "Predict a file",
}
_FORMER_VIEWS = {"effects": "predictors", "weights": "equation", "take-away": "predictors"}
_WITHOUT_ROWS = ("equation", "what-if", "predict")


def model_page() -> None:
    opened = session.work().part(Saved)
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        if opened.model:
            view = choose_view("saved", {key: _VIEWS[key] for key in _WITHOUT_ROWS})
        else:
            view = choose_view("model", _VIEWS, _FORMER_VIEWS)
        saved.opener()
    if opened.model and opened.file:
        _saved_model(view, opened.model, opened.file.name)
    elif model := awaited(Results.model):
        _own_model(view, model)


def _saved_model(view: str, model: Model, name: str) -> None:
    saved.banner(model, name)
    if view == "equation":
        equation_view(model, own=False)
    elif view == "what-if":
        saved_what_if_view(model)
    else:
        predict_view(model, None, f"the saved model {name}")


def _own_model(view: str, model: Model) -> None:
    work = session.work()
    with st.container(key="reliance"):
        reliance_note()
    name = f"{'the exact solution' if model.exact else 'your run'} on {work.source.name}"
    st.text(f"In use: {name}. It gives {model_summary(model)}.")  # unlike `say`, shown before any more script loads
    if view == "predictors":
        predictors_view()
    elif view == "equation":
        equation_view(model, own=True)
    elif view == "what-if":
        what_if_view()
    else:
        predict_view(model, work.source.table, name)
