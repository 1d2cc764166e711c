"""What is drawn on a chart's canvas. A colour names a `--stage-` variable in the stylesheet."""

from logreg.stage.buffers import Buffer
from logreg.stage.scene import Block

Position = Buffer | float


def line(
    x: Buffer,
    y: Buffer,
    colour: str,
    width: float = 2,
    opacity: float = 1,
    dashed: bool = False,
    reveal: bool = False,
    hover: str | None = None,
    hover_values: Buffer | None = None,
    ahead: float = 0.22,
) -> Block:
    """With `reveal` it has a point per recorded step and only `ahead` of its opacity beyond the playhead.

    `hover` is a Plotly hover template, in which `hover_values` are the customdata.
    """
    return {
        "mark": "line",
        "x": x,
        "y": y,
        "colour": colour,
        "width": width,
        "opacity": opacity,
        "dashed": dashed,
        "reveal": reveal,
        "ahead": ahead,
        "hover": hover,
        "hoverValues": hover_values,
    }


def point(x: Position, y: Position, colour: str = "ink") -> Block:
    return {"mark": "point", "x": x, "y": y, "colour": colour}


def rule(x: Position | None = None, y: Position | None = None, colour: str = "ink", dashed: bool = False) -> Block:
    """A line right across the chart, at an x or at a y."""
    return {"mark": "rule", "x": x, "y": y, "colour": colour, "dashed": dashed}


def bars(edges: Buffer, heights: Buffer, colour: str, split: Position, right: bool) -> Block:
    """A histogram of cases that belong right of `split`, or left of it. Those on the wrong side are outlined."""
    return {"mark": "bars", "edges": edges, "heights": heights, "colour": colour, "split": split, "right": right}
