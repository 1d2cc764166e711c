"""A drawing in the page's address."""

from collections.abc import Mapping, Sequence
from typing import Any

from logreg.data.drawing import Drawing, SheetAxis
from logreg.phrases import shortened

MOST_LINKED_DOTS = 600  # 2,400 characters: well within what servers and mail programs pass on
_BLANK = Drawing()


def fits_a_link(drawing: Drawing) -> bool:
    return not drawing.private and len(drawing.dots) <= MOST_LINKED_DOTS


def drawing_query(drawing: Drawing) -> dict[str, Any]:
    if not drawing.dots:
        return {}
    axes, names = (drawing.across, drawing.up), (drawing.target, drawing.yes, drawing.no)
    return {
        "axes": () if axes == (_BLANK.across, _BLANK.up) else tuple(":".join(map(str, axis)) for axis in axes),
        "classes": () if names == (_BLANK.target, _BLANK.yes, _BLANK.no) else names,
        "dots": drawing.packed(),
    }


def drawing_from(query: Mapping[str, Sequence[str]]) -> Drawing:
    """Or a ValueError."""
    across, up = [_axis(*text.rsplit(":", 2)) for text in query.get("axes", ())] or (_BLANK.across, _BLANK.up)
    target, yes, no = map(shortened, query.get("classes") or (_BLANK.target, _BLANK.yes, _BLANK.no))
    return Drawing(across, up, target, yes, no).unpacked(query["dots"][-1])


def _axis(name: str, low: str = "", high: str = "") -> SheetAxis:
    return SheetAxis(shortened(name), float(low), float(high))
