"""One step by hand: the trainer's own numbers for the first steps of a run, beside its source."""

import inspect
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from textwrap import dedent

import numpy as np

from logreg.model.run import Run, steps_of
from logreg.numerics.descent import Step, descend
from logreg.numerics.loss import Array, sigmoid
from logreg.numerics.resumable import Resumable
from logreg.phrases import added, brief, count, shortened, signed
from logreg.screens.learn.textbook import frame_rows
from logreg.stage import controls
from logreg.stage.blocks import Part, awaiting, faint, group, heading, strong, table, text
from logreg.stage.buffers import Buffer, words
from logreg.stage.scene import Block, Scene

_LAST_STEP = 20
_ROWS, _TERMS, _VALUES = 6, 6, 3  # the most that are listed
_DIGITS = 4
_ROW_LINES = ("scores =", "errors =")
_UPDATE_LINES = ("gradient", "direction,", "rate =", "weights =")


def first_steps(run: Run) -> Resumable[list[Step]]:
    updates = min(int(run.steps[-1]) if run.overflowed else run.settings.iterations, _LAST_STEP + 1)
    steps = []
    for step in islice(steps_of(run.data, run.settings), max(updates, 1) + 1):
        steps.append(_cut(run, step))
        yield None
    return steps


def by_hand_scene(run: Run, steps: Sequence[Step] | None) -> Scene:
    settings, rows = run.settings, len(run.data.train_rows)
    numbered = np.arange(len(steps) - 1 if steps else _LAST_STEP + 1)
    cards = group("column", _rows_card(run, steps[:-1]), _update_card(run, steps)) if steps else awaiting("Stepping…")
    root = group(
        "screen learn working",
        group("knobs", controls.learning_rate_slider(settings), controls.batch_size_slider(settings, rows)),
        group(
            "verdict",
            text("", strong("One step by hand. "), f"Your own run, at any step from 0 to {numbered[-1]}."),
            text("", _invitation(run)),
        ),
        group("panels", cards, _source_card()),
        group("controls playhead", controls.transport(numbered)),
    )
    facts = {"rows": run.data.rows_in_use, "batch-size": run.rows_per_step}
    return Scene(root, numbered, opens_at_start=True, facts=facts, step_in_address=True)


def _cut(run: Run, step: Step) -> Step:
    """A step with the first rows of its batch alone, and their positions in the frame."""
    _, rows, labels = step.batch
    batch = frame_rows(run, step)[:_ROWS].copy(), rows[:_ROWS].copy(), labels[:_ROWS].copy()
    return step._replace(batch=batch, scores=step.scores[:_ROWS].copy(), errors=step.errors[:_ROWS].copy())


def _invitation(run: Run) -> str:
    if run.weights.shape[1] - 1 > _VALUES:
        return f"To check every number on paper, use up to {_VALUES} number columns, degree 1 and batches of {_ROWS}."
    if run.rows_per_step > _ROWS:
        return f"Drag Batch size down to {_ROWS} rows or fewer, and you can check every number on paper."
    return "The whole batch is listed, so you can check every number on paper."


def _rows_card(run: Run, steps: Sequence[Step]) -> Block:
    names = run.data.encoder.term_names
    positions, rows, labels = (np.array([step.batch[part] for step in steps]) for part in range(3))
    scores = np.array([step.scores for step in steps])
    columns = {
        "Row": [words([count(position + 1) for position in row], "step") for row in positions.T],
        "Score": _cells(scores),
        "Probability": _cells(sigmoid(scores)),
        "− answer": _cells(labels),
        "= error": _cells(np.array([step.errors for step in steps])),
    }
    row, *sums = columns.items()
    values = [(name, _cells(rows[..., at])) for at, name in enumerate(names) if at > 0 and len(names) - 1 <= _VALUES]
    listed = f"The first {_ROWS} of the batch's {count(run.rows_per_step)} rows. " * (run.rows_per_step > _ROWS)
    scaled = " Values are scaled." * bool(values and run.settings.standardize)
    return group(
        "card first",
        heading("1. How wrong is each row?", "step_rows"),
        _table([row, *values, *sums]),
        text("", words([_worked_score(step) for step in steps], "step")) if values else None,
        text("faint small", f"{listed}An answer of 1 is {shortened(run.data.classes.yes)}.{scaled}"),
    )


def _worked_score(step: Step) -> str:
    (bias, *weights), (_, *values) = step.weights.tolist(), step.batch[1][0].tolist()
    terms = (
        f"{added(weight, _DIGITS)} × {signed(value, _DIGITS)}" for weight, value in zip(weights, values, strict=True)
    )
    return f"The first score: {signed(bias, _DIGITS)} {' '.join(terms)} = {signed(float(step.scores[0]), _DIGITS)}"


def _update_card(run: Run, steps: Sequence[Step]) -> Block:
    settings, names = run.settings, run.data.encoder.term_names
    before, gradient, direction, after = np.array(
        [
            [part[:_TERMS] for part in (step.weights, step.gradient, step.direction, following.weights)]
            for step, following in pairwise(steps)
        ]
    ).swapaxes(0, 1)
    rates = np.array([[step.rate] * before.shape[1] for step in steps[:-1]])
    steered = not run.optimizer.plain
    columns: list[tuple[str, Sequence[Part]]] = [
        ("Weight of", names[:_TERMS]),
        *([("Gradient", _cells(gradient))] if steered else []),
        ("Now", _cells(before)),
        ("− rate", _cells(rates) if settings.decay else [brief(settings.learning_rate)] * before.shape[1]),
        ("× direction" if steered else "× gradient", _cells(direction)),
        *([("− shrink", _cells(_shrinks(before - rates * direction, after)))] if settings.l1 else []),
        ("= next", _cells(after)),
    ]
    said = [
        f"The first {_TERMS} of {count(len(names))} weights." * (len(names) > _TERMS),
        "Gradient: the batch's average of error × value" + ", plus penalty × weight" * bool(settings.l2) + ".",
        "The intercept (the bias) has the value 1" + " and no penalty" * bool(settings.penalty) + ".",
        f"The direction comes from {run.optimizer.title}." * steered,
        f"The rate is {brief(settings.learning_rate)} / (1 + {brief(settings.decay)} × step)." * bool(settings.decay),
        f"Shrink: {'its step size' if steered else 'rate'} × L1 penalty towards 0, but never past it."
        * bool(settings.l1),
    ]
    return group(
        "card second",
        heading("2. Move each weight downhill", "step_update"),
        _table(columns),
        text("faint small", " ".join(filter(None, said))),
    )


def _shrinks(stepped: Array, after: Array) -> Array:
    shrinks = stepped - after
    shrinks[:, 0] = 0  # in single precision, rounding would seem to shrink the intercept
    return shrinks


def _cells(values: Array) -> list[Buffer]:
    """A column of a table, from (steps, rows) numbers."""
    return [words([signed(value, _DIGITS) for value in row], "step") for row in values.T.tolist()]


def _table(columns: Iterable[tuple[str, Sequence[Part]]]) -> Block:
    names, cells = zip(*columns, strict=True)
    lines = [[text("one-line", cell) for cell in line] for line in zip(*cells, strict=True)]
    return group("scrolling", table("sums", names, lines))


def _source_card() -> Block:
    lines = []
    source = inspect.getsource(descend)
    for line in dedent(source[source.index("    for number, batch in") :]).splitlines():
        code, mark, comment = line.strip().partition("  # ")
        part = "first" if code.startswith(_ROW_LINES) else "second" if code.startswith(_UPDATE_LINES) else ""
        depth = (len(line) - len(line.lstrip())) // 4
        lines.append(text(f"{part} depth-{depth}", code, faint(mark + comment)))
    where = text("faint small", f"The loop of {descend.__module__}.{descend.__name__}.")
    return group("card", heading("The code that does it", "step_source"), group("code", *lines), where)
