"""The regularisation path: training and test loss of the exact solution, against the penalty."""

from dataclasses import dataclass

import numpy as np

from logreg.data.dataset import Dataset
from logreg.model.solution import scoring_test_rows, solving_afresh
from logreg.numerics.loss import Array
from logreg.numerics.resumable import Progress, Resumable, nested
from logreg.numerics.round_numbers import ladder
from logreg.phrases import brief, loss_text
from logreg.settings import RULES, Settings
from logreg.stage import marks
from logreg.stage.axes import axis, blows_up, figure, loss_axis
from logreg.stage.blocks import chart, group, heading, legend, progress, text
from logreg.stage.buffers import numbers
from logreg.stage.controls import penalty_slider
from logreg.stage.scene import Block

PENALTIES = ladder(*RULES["l2"].control_range, digits=(1, 3))
_WORTH_HAVING = 0.01  # of the test loss


@dataclass(frozen=True, eq=False)
class PenaltyPath:
    """One entry per penalty solved so far, in rising order. Losses leave out the penalty."""

    penalties: Array
    train_loss: Array
    test_loss: Array  # NaN without test rows

    @property
    def progress(self) -> float:
        return len(self.penalties) / len(PENALTIES)

    @property
    def finished(self) -> bool:
        return self.progress == 1

    @property
    def best_penalty(self) -> float | None:
        """The one with the lowest test loss, if there are test rows."""
        return None if np.isnan(self.test_loss).all() else float(self.penalties[self.test_loss.argmin()])


def tracing_penalties(data: Dataset) -> Resumable[PenaltyPath]:
    """Pauses offer the path so far, once it has a point."""
    points: list[tuple[float, float, float]] = []

    def path() -> PenaltyPath:
        return PenaltyPath(*np.array(points).T)

    for penalty in PENALTIES:
        so_far = Progress(len(points) / len(PENALTIES), path if points else None)
        best = yield from nested(solving_afresh(data, penalty), so_far)
        points.append((penalty, best.loss, (yield from scoring_test_rows(best))))
    return path()


def penalty_panel(path: PenaltyPath, settings: Settings) -> Block:
    best = path.best_penalty
    curves = {"train": path.train_loss} | ({"test": path.test_loss} if best else {})
    everything = np.concatenate(list(curves.values()))
    highest, decades = float(everything.max()), PENALTIES[::2]
    x = axis("Penalty", type="log", range=np.log10([PENALTIES[0] / 1.2, PENALTIES[-1] * 1.2]), fixedrange=True)
    x |= {"tickvals": decades, "ticktext": [brief(penalty) for penalty in decades]}
    y = loss_axis(float(everything.min()), highest, blows_up(highest)) | {"title": {"text": "Loss", "standoff": 6}}

    drawn = [
        marks.rule(x=float(np.clip(settings.l2, PENALTIES[0] / 1.15, PENALTIES[-1] * 1.15)), dashed=True, colour="best")
    ]
    for name, losses in curves.items():
        hover = f"{'training' if name == 'train' else name} %{{y:.4~g}} at penalty %{{x:.5~f}}"
        drawn.append(marks.line(numbers(path.penalties), numbers(losses), name, 2.5, hover=hover))
    if best:
        drawn.append(marks.point(best, float(path.test_loss.min()), "test"))
    keys = legend(
        ("line train", "training"),
        ("line test", "test") if best else None,
        ("line best", f"your penalty: {brief(settings.l2) if settings.l2 else 'none'}"),
    )
    sentence = penalty_text(path)
    return group(
        "card fill",
        heading("Does a penalty help?", "tune_penalty", keys),
        text("", sentence),
        progress(None if path.finished else path.progress, "Solving"),
        chart(figure(x, y, hovermode="x"), drawn, [f"Loss against the penalty. {sentence}"], click="penalty_at"),
        group("row", penalty_slider(settings)),
    )


def penalty_text(path: PenaltyPath) -> str:
    best = path.best_penalty
    if not path.finished:
        return f"Solving for penalty {len(path.penalties) + 1} of {len(PENALTIES)}."
    if best is None:
        return "A penalty can only raise the training loss. Hold out some test rows to see whether it helps."
    weakest, lowest = path.test_loss[0], path.test_loss.min()
    if lowest > (1 - _WORTH_HAVING) * weakest:
        return f"A penalty gains little or nothing here: with almost none, the test loss is {loss_text(weakest)}."
    return (
        f"A penalty of {brief(best)} lowers the test loss from {loss_text(weakest)} to {loss_text(lowest)}. "
        "It was picked on those same rows, so expect a little less on new ones."
    )
