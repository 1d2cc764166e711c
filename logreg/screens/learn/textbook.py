"""Why do I get NaN at home? Where the log loss, worked out from probabilities, stops being a number."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice
from math import isnan
from typing import Any

import numpy as np

from logreg.model.run import Run, steps_of
from logreg.numerics.batches import steps_per_piece
from logreg.numerics.descent import Step
from logreg.numerics.loss import Array, case_losses, sigmoid
from logreg.numerics.resumable import Progress, Resumable
from logreg.phrases import brief, count, signed
from logreg.screens.learn.lesson import scaling_switch
from logreg.stage import controls, marks
from logreg.stage.axes import Figure, axis, figure, step_axis, stretched
from logreg.stage.blocks import chart, group, heading, legend, progress, strong, text
from logreg.stage.buffers import numbers
from logreg.stage.panels.verdict import verdict_status
from logreg.stage.picture import panels
from logreg.stage.scene import Block, Scene

ROUNDS_TO_ONE = float(-np.log(np.finfo(np.float64).eps / 2))  # above this score, the sigmoid gives exactly 1
ROUNDS_TO_ZERO = float(-np.log(np.finfo(np.float64).max))
CAUSE = (
    "A computer's numbers have limits, so an extreme score makes p exactly 1 or 0, and log(0) is −infinity. A wrongly "
    "predicted row then gets an infinite loss. A rightly predicted one gets 0 × infinity, which is NaN: not a number. "
    "One such row spoils the average."
)
REPAIR = (
    "Work out the loss from the score, and never take the log of a probability. Clipping p also hides the NaN, "
    "but undercharges confident mistakes. The gradient needs no repair: p − y takes no log."
)


@dataclass(frozen=True)
class ScoredRow:
    """One row at one step, in the double precision that a program at home would use."""

    step: int
    row: int  # its position in the frame
    score: float
    label: int

    @property
    def probability(self) -> float:
        return float(sigmoid(np.array(self.score)))

    @property
    @np.errstate(divide="ignore")
    def logs(self) -> tuple[float, float]:
        return float(np.log(self.probability)), float(np.log(1 - self.probability))

    @property
    def textbook_loss(self) -> float:
        log_yes, log_no = self.logs
        return -(self.label * log_yes + (1 - self.label) * log_no) + 0.0

    @property
    def loss(self) -> float:
        return float(case_losses(np.array([self.score]), np.array([self.label]))[0])

    @property
    def broken(self) -> bool:
        return self.probability in (0, 1)


def frame_rows(run: Run, step: Step) -> Array:
    """Where the rows of a step's batch are in the frame."""
    positions = step.batch[0]
    return run.data.train_rows if positions is None else run.data.train_rows[positions]


@dataclass(frozen=True, eq=False)
class Replay:
    case: ScoredRow  # the first that breaks, or else the one with the highest score
    highest: Array  # by recorded step: the extreme scores since the one before
    lowest: Array


def replaying(run: Run) -> Resumable[Replay]:
    """Looks at the batch of every step, since a run records only some."""
    last, piece = int(run.steps[-1]), steps_per_piece(run.rows_per_step, run.weights.shape[1])
    highest, lowest = np.full(len(run.steps), -np.inf), np.full(len(run.steps), np.inf)
    steps = steps_of(run.data, run.settings)
    first = next(steps)
    case, frame = _telling_case(run, 0, first), 0
    for number, step in enumerate(chain([first], islice(steps, last))):
        frame += number > run.steps[frame]
        high, low = float(step.scores.max()), float(step.scores.min())
        highest[frame], lowest[frame] = max(highest[frame], high), min(lowest[frame], low)
        if not case.broken and (high > case.score or low < ROUNDS_TO_ZERO):
            case = _telling_case(run, number, step)
        if number % piece == 0:
            yield Progress(number / max(last, 1))
    return Replay(case, highest, lowest)


def _telling_case(run: Run, number: int, step: Step) -> ScoredRow:
    scores = step.scores.astype(np.float64)
    broken = np.isin(sigmoid(scores), (0, 1))
    gives_nan = broken & ((scores > 0) == step.batch[2])  # which outweighs an infinity in the average
    at = next((rows for rows in (gives_nan, broken) if rows.any()), scores).argmax()
    return ScoredRow(number, int(frame_rows(run, step)[at]), float(scores[at]), int(step.batch[2][at]))


def textbook_scene(run: Run, replay: Replay | None, share: float = 0.0) -> Scene:
    """Without a replay it shows the training, and then the `share` of the replay that is done."""
    status, bar = verdict_status(run, None)
    if replay:
        title, sentence = finding(replay.case)
        status = text("bad" if replay.case.broken else "good", strong(f"{title}. "), sentence, announce=True)
    elif run.finished:
        last = int(run.steps[-1])
        status = text("", strong("Checking every step. "), f"Step {count(round(share * last))} of {count(last)}.")
        bar = progress(share, "Checking")
    question = text("", strong("Why do I get NaN at home? "), "Your own run, with the textbook's formula for the loss.")
    root = group(
        "screen learn working",
        group("knobs", controls.learning_rate_slider(run.settings), scaling_switch(run.settings)),
        group("verdict", question, status, bar),
        panels(_reach_card(run, replay), *_working_cards(replay.case)) if replay else None,
    )
    facts = {
        "rows": run.data.rows_in_use,
        "learning-rate": run.settings.learning_rate,
    }
    return Scene(root, facts=facts, training=not replay)


def _reach_card(run: Run, replay: Replay) -> Block:
    case = replay.case
    steps = numbers(stretched(run.steps))
    drawn = [
        *(marks.rule(y=float(symlog(edge)), colour="bad", dashed=True) for edge in (ROUNDS_TO_ONE, ROUNDS_TO_ZERO)),
        marks.line(steps, numbers(symlog(np.maximum.accumulate(replay.highest))), "train"),
        marks.line(steps, numbers(symlog(np.minimum.accumulate(replay.lowest))), "test"),
        marks.point(float(stretched(np.array(case.step))), float(symlog(case.score))),
    ]
    lowest, highest = min(replay.lowest.min(), ROUNDS_TO_ZERO), max(replay.highest.max(), ROUNDS_TO_ONE)
    return group(
        "card",
        heading("How far the scores go", "score_reach"),
        legend(
            ("line train", "highest so far"),
            ("line test", "lowest so far"),
            ("line limit", "p rounds to 1 or 0"),
            ("spot", f"row {count(case.row + 1)}"),
        ),
        chart(reach_figure(max(int(run.steps[-1]), 1), lowest, highest), drawn, [". ".join(finding(case))]),
    )


def _working_cards(case: ScoredRow) -> list[Block]:
    textbook = _lines(textbook_working(case), "bad" if case.broken else "good")
    return [
        group(
            "card",
            heading(f"The textbook formula, on row {count(case.row + 1)}", "textbook_loss"),
            textbook,
            text("", CAUSE),
        ),
        group("card", heading("The repair", "repaired_loss"), _lines(repaired_working(case), "good"), text("", REPAIR)),
    ]


def _lines(working: Iterable[tuple[str, str]], tone: str) -> Block:
    *lead_up, (formula, result) = working
    lines = [group("", text("", code), text("", value)) for code, value in lead_up]
    return group("code valued", *lines, group("", text("", formula), text(tone, strong(result))))


def finding(case: ScoredRow) -> tuple[str, str]:
    """A heading and a sentence."""
    row, step = count(case.row + 1), count(case.step)
    if not case.broken:
        return "On this run the formula holds", (
            f"It breaks above a score of {ROUNDS_TO_ONE:.1f}. The highest in any batch is {signed(case.score)}, on row "
            f"{row} at step {step}. High learning rates and unscaled columns make large scores: try them."
        )
    result = "NaN" if isnan(case.textbook_loss) else "infinite"
    return f"On this run the formula first breaks at step {step}, on row {row}", (
        f"A score of {signed(case.score)} rounds the probability to exactly {case.probability:g}, "
        f"and the loss comes out {result}."
    )


def textbook_working(case: ScoredRow) -> list[tuple[str, str]]:
    """Lines of Python, each with its value."""
    log_yes, log_no = case.logs
    return [
        ("score", _printed(case.score)),
        ("y", str(case.label)),
        ("p = 1 / (1 + np.exp(-score))", repr(case.probability)),
        ("np.log(p)", _printed(log_yes)),
        ("np.log(1-p)", _printed(log_no)),
        ("-(y*np.log(p) + (1-y)*np.log(1-p))", _printed(case.textbook_loss)),
    ]


def repaired_working(case: ScoredRow) -> list[tuple[str, str]]:
    return [("np.logaddexp(0, (1 - 2*y) * score)", _printed(case.loss) if case.loss > 1e-30 else "almost 0")]


def _printed(number: float) -> str:
    return f"{number:.4g}"


def symlog(scores: Any) -> Array:
    """Where scores go on `reach_figure`: a log scale on both sides of zero."""
    return np.arcsinh(scores) / np.log(10)


def reach_figure(last_step: int, lowest: float, highest: float) -> Figure:
    limits = float(symlog(lowest)) - 0.3, float(symlog(highest)) + 0.3
    stride = 1 + int(limits[1] - limits[0]) // 10
    powers = 10.0 ** np.arange(stride, 130, stride)
    ticks = np.array([tick for tick in (*-powers, 0, *powers) if limits[0] < symlog(tick) < limits[1]])
    scores = axis("Score", limits, tickvals=symlog(ticks), ticktext=[brief(tick, 1) for tick in ticks])
    return figure(step_axis(last_step), scores, margin={"r": 24})
