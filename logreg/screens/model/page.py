"""The page's frame: which model is in use, and which part is open."""

import streamlit as st

from logreg.model.model import Model
from logreg.screens.model.equation import equation, model_summary
from logreg.screens.model.widgets import saved
from logreg.screens.model.widgets.effects import effects_view
from logreg.screens.model.widgets.predict import predict_view
from logreg.screens.model.widgets.take_away import take_away_view
from logreg.screens.model.widgets.weights import weights_view
from logreg.screens.model.widgets.what_if import what_if_view
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.widgets.display import finished_run, say
from logreg.state.widgets.parts import ReportOffer, choose_view, model_to_rely_on

_VIEWS = {
    "effects": "Effects",
    "equation": "Equation",
    "weights": "Weights",
    "what-if": "What if",
    "predict": "Predict a file",
    "take-away": "Take away",
}
_WITHOUT_ROWS = ("equation", "what-if", "predict")


def model_page(offer_report: ReportOffer) -> None:
    opened = saved.in_use()
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        if opened:
            view = choose_view("saved", {key: _VIEWS[key] for key in _WITHOUT_ROWS})
        else:
            view = choose_view("model", _VIEWS)
        saved.opener()
    saved.show_refusal()
    if opened:
        _saved_model(view, opened)
    else:
        _own_model(view, offer_report)


def _saved_model(view: str, opened: saved.Saved) -> None:
    saved.banner(opened)
    if view == "equation":
        _equation(opened.model)
    elif view == "what-if":
        what_if_view(opened.model, None, opened.kept)
    else:
        predict_view(opened.model, None, f"the saved model {opened.name}")


def _own_model(view: str, offer_report: ReportOffer) -> None:
    workspace = session.workspace()
    run = finished_run(workspace)
    model = model_to_rely_on(workspace, run)
    name = f"{'the exact solution' if model.exact else 'your run'} on {workspace.source.name}"
    st.text(f"In use: {name}. It gives {model_summary(model)}.")  # unlike `say`, shown before any more script loads
    if view == "effects":
        effects_view(model, run.data, workspace.kept)
    elif view == "equation":
        _equation(model)
    elif view == "weights":
        weights_view(run)
    elif view == "what-if":
        what_if_view(model, run.data, workspace.kept)
    elif view == "predict":
        predict_view(model, workspace.source.table, name)
    else:
        take_away_view(workspace, run, model, offer_report)


def _equation(model: Model) -> None:
    say(explain("equation"))
    st.code("\n".join(equation(model)), language=None, wrap_lines=True)
