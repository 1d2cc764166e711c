"""What all figures share: colours that work on light and dark, and users' text kept as text."""

from html import escape
from typing import Any

from logreg.phrases import shortened

Figure = dict[str, Any]

# The stage's own copies, for each theme, are in stage/browser/base.css.
YES = "#e8750a"
NO = "#2a7de1"


def literal(text: str, most: int = 60) -> str:
    """Users' text for a title, a tick or a hover label, where Plotly would obey tags, `%{...}` and `$`."""
    return escape(shortened(text, most), quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def axis(title: str | None = None, limits: tuple[float, float] | None = None, **more: Any) -> dict[str, Any]:
    """With `limits` it holds still, and can be zoomed into but not out of. `title` must be `literal` already."""
    held = {"range": limits, "minallowed": limits[0], "maxallowed": limits[1]} if limits else {}
    named = {"title": {"text": title, "standoff": 6}} if title else {}
    return {**named, "automargin": True, "zeroline": False, "ticklabelstandoff": 3, **held, **more}


def percent_axis(title: str | None = None, whole: float = 1, parts: int = 4, **more: Any) -> dict[str, Any]:
    """From 0% to 100%, for values from 0 to `whole`."""
    shares = [part / parts for part in range(parts + 1)]
    ticks = {"tickvals": [whole * share for share in shares], "ticktext": [f"{share:.0%}" for share in shares]}
    return axis(title, **{"limits": (0, whole), "tickangle": 0, **ticks, **more})


def figure(x: dict[str, Any], y: dict[str, Any], data: list[dict[str, Any]] | None = None, **layout: Any) -> Figure:
    """A plain dict, which costs a hundredth of the time of a `go.Figure`. `uirevision` keeps the user's zoom."""
    return {
        "data": data or [],
        "layout": {
            "xaxis": {"uirevision": str(x.get("range")), **x},
            "yaxis": {"uirevision": str(y.get("range")), **y},
            "margin": {"l": 8, "r": 10, "t": 6, "b": 6},
            "minreducedheight": 10,
            "showlegend": False,
            "hovermode": "closest",
            "uirevision": "kept",
            **layout,
        },
    }
