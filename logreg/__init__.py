"""Logistic regression from scratch, made to be watched. See docs/python.md."""

from logreg.data.examples import example_table
from logreg.data.preparing import prepare, suggest
from logreg.data.reading import read_table
from logreg.diagnosis.sweep import sweep
from logreg.diagnosis.verdict import diagnose
from logreg.errors import InputError
from logreg.metrics.evaluation import evaluate
from logreg.metrics.ranking import rank_columns
from logreg.model.model import load_model
from logreg.model.run import train
from logreg.model.solution import solve

__all__ = [
    "InputError",
    "diagnose",
    "evaluate",
    "example_table",
    "load_model",
    "prepare",
    "rank_columns",
    "read_table",
    "solve",
    "suggest",
    "sweep",
    "train",
]
