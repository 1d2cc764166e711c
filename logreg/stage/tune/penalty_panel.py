"""Training and test loss of the exact solution, against the penalty."""

import numpy as np

from logreg.analysis.penalty_path import PENALTIES, PenaltyPath
from logreg.figures.loss import blows_up, loss_axis
from logreg.figures.style import axis, figure
from logreg.settings import Settings
from logreg.stage import marks
from logreg.stage.blocks import chart, group, heading, legend, progress, text
from logreg.stage.controls import penalty_slider
from logreg.stage.pieces import numbers
from logreg.stage.scene import Block
from logreg.text.numbers import brief
from logreg.text.tuning import penalty_text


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
