"""Logistic Regression Playground. Start it with `streamlit run app.py`."""

from logreg.shell.app import run_app

run_app()
