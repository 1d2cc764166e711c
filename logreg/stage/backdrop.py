"""The part of the boundary picture that no training setting moves: the plane, the dots and their hover texts."""

from dataclasses import dataclass

from logreg.data.dataset import Dataset
from logreg.metrics.thresholds import THRESHOLD_SCORES
from logreg.numerics.resumable import Resumable
from logreg.phrases import brief
from logreg.stage.axes import literal
from logreg.stage.buffers import Buffer, numbers, words
from logreg.stage.projection import Dots, Plane, drawn_dots, finding_plane
from logreg.stage.scene import Block

_LEVELS = numbers(THRESHOLD_SCORES, "threshold")


@dataclass(frozen=True, eq=False)
class Backdrop:
    """All that stays the same while the training sliders move."""

    pair: tuple[str, str] | None
    plane: Plane
    dots: Dots
    surface: Block
    dot_mark: Block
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
        "hover": "%{customdata}",
        "hoverValues": words(_hover_texts(data, dots, plane)),
    }
    return Backdrop(pair, plane, dots, surface, dot_mark, numbers(dots.rows) if dots.rows.shape[1] <= 200 else None)


def _hover_texts(data: Dataset, dots: Dots, plane: Plane) -> list[str]:
    names = [axis.column for axis in (plane.across, plane.up) if axis.column] or data.features[:4]
    cells = data.table.frame[names].iloc[dots.positions]
    lines = [
        [
            f"<br>{title}: "
            + ("(gap)" if gap else brief(cell, 6) if isinstance(cell, float) else literal(str(cell), 24))
            for cell, gap in zip(*column, strict=True)
        ]
        for title, column in ((literal(name, 30), (cells[name].tolist(), cells[name].isna())) for name in names)
    ]
    classes = literal(data.classes.no), literal(data.classes.yes)
    training = len(dots.among_training)
    return [
        f"<b>{classes[int(label)]}</b> · {'training' if dot < training else 'test'} row {position + 1:,}"
        + "".join(details)
        for dot, (position, label, *details) in enumerate(
            zip(dots.positions.tolist(), dots.labels, *lines, strict=True)
        )
    ]
