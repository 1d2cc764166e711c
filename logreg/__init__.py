"""Logistic regression from scratch, made to be watched. See docs/python.md."""

from logreg.analysis.diagnosis import diagnose
from logreg.analysis.evaluation import evaluate
from logreg.analysis.sweep import sweep
from logreg.data.dataset import prepare
from logreg.data.examples import example_table
from logreg.data.reading import read_table
from logreg.errors import InputError
from logreg.model.model_file import load_model
from logreg.model.run import train
from logreg.model.solution import solve

__all__ = [
    "InputError",
    "diagnose",
    "evaluate",
    "example_table",
    "load_model",
    "prepare",
    "read_table",
    "solve",
    "sweep",
    "train",
]
