"""A short Python script that repeats a run. Names from the user's file enter it only as string literals."""

from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np

from logreg.data.dataset import Dataset
from logreg.data.examples import EXAMPLES, USUAL_NOISE
from logreg.data.table import ReadOptions
from logreg.model.model import Model
from logreg.settings import PREPARING, TRAINING

_SCRIPT = '''\
"""Repeats a run from Logistic Regression Playground. {needs}

It needs the Python that the app is installed in, such as .venv/bin/python in the app's folder.
"""

import sys

try:
    import logreg
except ModuleNotFoundError as error:
    raise SystemExit(
        f"{{error}}. Run this script with the Python that Logistic Regression Playground is installed in, "
        "or first run `python -m pip install .` in the folder that holds the app's source."
    ) from None

table = {table}
data = {data}
model = {fit}.model.with_threshold({threshold!r})

encoding = sys.stdout.encoding or "utf-8"  # it may lack a letter of a column's name
print(model.coefficients.to_string().encode(encoding, "backslashreplace").decode(encoding))
scores = logreg.evaluate(model, data)
print("AUC:", scores.auc)
print(scores.at(model.settings.threshold))
'''
_ROOM_ON_A_LINE = 80


class ExampleSource(NamedTuple):
    """The arguments of `example_table`."""

    key: str
    size: int | None = None
    noise: float = USUAL_NOISE
    share: float | None = None


def repeat_script(
    model: Model, data: Dataset, source: str | ExampleSource | None, options: ReadOptions | None = None
) -> str:
    """`source` is the name of the uploaded file, a built-in example, or None to write the table out.

    `options` default to all that were used.
    """
    if source is None:
        needs = "It holds its own table."
        cells = data.table.frame.rename(columns=data.table.name_in_file).to_csv(index=False, lineterminator="\n")
        table = f"logreg.read_table({cells!r}.encode())"
    elif isinstance(source, str):
        needs = "Run it in the folder that holds the data file."
        table = _call("logreg.read_table", repr(source), _given(asdict(options or data.table.options)))
    else:
        needs = "The example comes with logreg."
        shape = (
            {"size": source.size, "noise": source.noise, "share": source.share} if EXAMPLES[source.key].generate else {}
        )
        table = _call("logreg.example_table", repr(source.key), _given(shape))

    preparing = data.settings.only(PREPARING)
    preparing["seed"] = preparing.pop("split_seed")  # its name in `prepare`
    if model.exact:
        fit = _call("logreg.solve", "data", model.settings.only(("l2", "l1")))
    else:
        training = model.settings.only(TRAINING)
        start = training.pop("start")
        start = start if isinstance(start, str) else dict(start)
        fit = _call("logreg.train", "data", training | ({"start": start} if start else {}))
    return _SCRIPT.format(
        needs=needs,
        table=table,
        data=_call("logreg.prepare", "table", _choices(data) | preparing),
        fit=fit,
        threshold=model.settings.threshold,
    )


def _choices(data: Dataset) -> dict[str, Any]:
    given = _given({"names": data.table.names}) | data.choices.given()
    if "class_names" in given:
        given["class_names"] = data.classes.yes, data.classes.no
    return {name: dict(value) if name in ("kinds", "names") else value for name, value in given.items()}


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value not in (None, ())}


def _call(function: str, first: str, keywords: dict[str, Any]) -> str:
    arguments = [first, *(f"{name}={_literal(value)}" for name, value in keywords.items())]
    return f"{function}({_listing(arguments, '')})"


def _literal(value: Any) -> str:
    if isinstance(value, tuple):
        return f"[{_listing([_literal(each) for each in value], '    ')}]"
    return repr(value.item() if isinstance(value, np.generic) else value)


def _listing(entries: list[str], indent: str) -> str:
    """On one line if they fit, or else one to a line."""
    line = ", ".join(entries)
    if len(line) <= _ROOM_ON_A_LINE and "\n" not in line:
        return line
    return "".join(f"\n{indent}    {entry}," for entry in entries) + f"\n{indent}"
