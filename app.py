"""Logistic Regression Playground. Start it with `streamlit run app.py`."""

from logreg.ui.shell import run_app

run_app()
