"""The map of settings, with the current run marked on it."""

from logreg.analysis.sweep import Sweep
from logreg.figures.settings_map import map_figure, zone_borders
from logreg.model.run import Run
from logreg.stage import marks
from logreg.stage.blocks import chart, group, heading, progress, text
from logreg.stage.pieces import numbers
from logreg.stage.scene import Block
from logreg.text.tuning import map_advice, map_description, map_scope


def map_panel(found: Sweep, run: Run, stale: bool) -> Block:
    """A `stale` map is of earlier settings, and is faded until the sliders rest."""
    borders = [marks.line(numbers(x), numbers(y), "ink", 1.5) for x, y in zone_borders(found.zone)]
    status = map_advice(found) if found.finished else f"Filling in: {int(100 * found.progress)}%."
    return group(
        "card",
        heading("Which learning rate and batch size work?", "tune_map"),
        text("faint small", f"{map_scope(found)} {status}"),
        progress(None if found.finished else found.progress, "Filling in the map"),
        chart(map_figure(found, run), borders, [map_description(found)], "stale" * stale, "cell"),
    )
