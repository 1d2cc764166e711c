"""The part of the boundary picture that no training setting moves: the plane, the dots and their tips."""

from dataclasses import dataclass

import numpy as np

from logreg.data.dataset import Dataset
from logreg.metrics.thresholds import THRESHOLD_SCORES
from logreg.numerics.loss import logit
from logreg.numerics.resumable import Resumable
from logreg.phrases import shortened
from logreg.stage.buffers import Buffer, numbers, words
from logreg.stage.projection import Dots, Plane, drawn_dots, finding_plane
from logreg.stage.scene import Block

_LEVELS = numbers(THRESHOLD_SCORES, "threshold")
_CUTS = numbers(logit(np.arange(0.5, 100) / 100))  # the scores at which one whole percent gives way to the next
_CHANCES = ("under 1%", *(f"{whole}%" for whole in range(1, 100)), "over 99%")


@dataclass(frozen=True, eq=False)
class Backdrop:
    """All that stays the same while the training sliders move."""

    pair: tuple[str, str] | None
    plane: Plane
    dots: Dots
    surface: Block
    dot_mark: Block
    pad: Block  # what the browser needs for a dot's tip
    dot_rows: Buffer | None  # None for a table so wide that the scores are less to send


def placing_rows(data: Dataset, pair: tuple[str, str] | None = None) -> Resumable[Backdrop]:
    return data.cache.awaited(placing_rows, lambda: _placing_rows(data, pair), version=pair)


def _placing_rows(data: Dataset, pair: tuple[str, str] | None) -> Resumable[Backdrop]:
    dots = drawn_dots(data)
    plane = yield from finding_plane(data, dots, pair)
    across, up = plane.across, plane.up
    surface = {
        "across": numbers(across.spread),
        "up": numbers(up.spread),
        "x": (across.low, across.high),
        "y": (up.low, up.high),
        "level": _LEVELS,
    }
    dot_mark = {
        "mark": "dots",
        "x": numbers(across.dots),
        "y": numbers(up.dots),
        "yes": numbers(dots.labels == 1),
        "outside": numbers(across.outside | up.outside),
        "level": _LEVELS,
    }
    pad = {
        "label": "Dots. The arrow keys move a pointer over them.",
        "tips": words(_tips(data, dots, plane)),
        "cuts": _CUTS,
        "chances": words([f"Probability of {shortened(data.classes.yes)}: {chance}" for chance in _CHANCES]),
    }
    dot_rows = numbers(dots.rows) if dots.rows.shape[1] <= 200 else None
    return Backdrop(pair, plane, dots, surface, dot_mark, pad, dot_rows)


def _tips(data: Dataset, dots: Dots, plane: Plane) -> list[str]:
    frame, classes = data.table.frame, (shortened(data.classes.no), shortened(data.classes.yes))
    names = [axis.column for axis in (plane.across, plane.up) if axis.column] or data.features[:4]
    lines = []
    for name in names:
        cells, title = frame[name].iloc[dots.positions], shortened(name, 30)
        lines.append([f"\n{title}: {text}" for text in map(_cell_text, cells.tolist(), cells.isna().tolist())])
    training = len(dots.among_training)
    return [
        f"Row {position + 1:,}{' (test)' * (dot >= training)}: {classes[int(label)]}{''.join(details)}"
        for dot, (position, label, *details) in enumerate(
            zip(dots.positions.tolist(), dots.labels.tolist(), *lines, strict=True)
        )
    ]


def _cell_text(cell: object, gap: bool) -> str:
    return "(gap)" if gap else f"{cell:,.10g}" if isinstance(cell, float) else shortened(str(cell), 24)
