"""Logistic regression from scratch, made to be watched. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from logreg.data.examples import example_table as example_table
    from logreg.data.preparing import prepare as prepare
    from logreg.data.preparing import suggest as suggest
    from logreg.data.reading import read_table as read_table
    from logreg.diagnosis.sweep import sweep as sweep
    from logreg.diagnosis.verdict import diagnose as diagnose
    from logreg.errors import InputError as InputError
    from logreg.metrics.evaluation import evaluate as evaluate
    from logreg.metrics.ranking import rank_columns as rank_columns
    from logreg.model.model import load_model as load_model
    from logreg.model.run import train as train
    from logreg.model.solution import solve as solve
else:
    # Each is imported when first used, because the server starts from this package and must not wait for pandas.
    _MODULES = {
        "InputError": "logreg.errors",
        "diagnose": "logreg.diagnosis.verdict",
        "evaluate": "logreg.metrics.evaluation",
        "example_table": "logreg.data.examples",
        "load_model": "logreg.model.model",
        "prepare": "logreg.data.preparing",
        "rank_columns": "logreg.metrics.ranking",
        "read_table": "logreg.data.reading",
        "solve": "logreg.model.solution",
        "suggest": "logreg.data.preparing",
        "sweep": "logreg.diagnosis.sweep",
        "train": "logreg.model.run",
    }
    __all__ = list(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULES[name]), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
