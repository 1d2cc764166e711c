"""Draw your own: the tools, the blank sheet, and what they do to the work."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from logreg.data.drawing import MOST_DOTS, Drawing, SheetAxis
from logreg.data.renaming import renamed_table
from logreg.phrases import shortened
from logreg.stage.backdrop import Backdrop
from logreg.stage.blocks import button, chart, group, text
from logreg.stage.buffers import numbers
from logreg.stage.panels.boundary import BoundaryParts, boundary_figure
from logreg.stage.projection import PlaneAxis
from logreg.stage.scene import Block
from logreg.state.drawing_link import MOST_LINKED_DOTS, fits_a_link
from logreg.state.source import OWN_FILE, drawn_source
from logreg.state.work import Work

_DOT = "dot "  # and its ID
_LABEL = "The sheet. The arrow keys move a pen, and Enter uses the tool."


def drawing_on_show(work: Work, backdrop: Backdrop) -> Drawing | None:
    """None unless the picture is of a drawing's two columns and two classes."""
    if _is_relabelled(backdrop.plane.across) or _is_relabelled(backdrop.plane.up):
        return None
    drawing, (*axes, target) = work.source.drawing, _first_names(work, backdrop)
    return (
        drawing if drawing and (set(axes), target) == ({drawing.across.name, drawing.up.name}, drawing.target) else None
    )


def can_be_copied(work: Work, backdrop: Backdrop) -> bool:
    """A sheet holds plain numbers, so a copy would show logs, days or seconds under the column's own name."""
    axes = backdrop.plane.across, backdrop.plane.up
    return not work.source.drawing and all(axis.column and not axis.ticks for axis in axes)


def as_sheet(parts: BoundaryParts, work: Work, drawing: Drawing, backdrop: Backdrop) -> BoundaryParts:
    """The boundary, with the tools in the place of its legend."""
    shown, ids = parts.chart, np.array(list(drawing.dots), dtype=np.uint32)
    if drawing.can_be_learnt:
        ids = ids[backdrop.dots.positions]
    else:
        dots = backdrop.dot_mark | _unscored_dots(work, drawing, backdrop)
        axes = boundary_figure(backdrop.plane, work.data.classes)
        axes["layout"]["plot_bgcolor"] = "rgba(128,128,150,0.09)"
        shown = chart(axes, [dots], ["A blank sheet."])
    tips = backdrop.pad if drawing.can_be_learnt else {}
    pad = tips | {"label": _LABEL, "drawable": True, "ids": numbers(ids)}
    why = "It is a copy of your file" if drawing.private else f"It has over {MOST_LINKED_DOTS} dots"
    caption = None if fits_a_link(drawing) else text("faint small", f"{why}, so a link does not carry this drawing.")
    return BoundaryParts(_tools(work, drawing), shown | {"pad": pad}, caption)


def redrawn(work: Work, backdrop: Backdrop, changes: Mapping[str, Any]) -> Work:
    """Carry out what the tools sent."""
    if changes.get("copy") and can_be_copied(work, backdrop):
        copy = Work.of_drawing(_copy(work, backdrop)).tuned(degree=work.settings.degree)
        return work.opened(copy.but(view=replace(work.view, pair=None)))
    if not (drawing := drawing_on_show(work, backdrop)):
        return work
    turned, yes_first = _first_names(work, backdrop)[0] != drawing.across.name, _yes_is_yes(work, drawing)

    def on_the_sheet(dot: Sequence[float] | None) -> Sequence[float] | None:
        return dot and (dot[turned], dot[not turned], bool(dot[2]) == yes_first)

    edits = {int(name.removeprefix(_DOT)): on_the_sheet(dot) for name, dot in changes.items() if name.startswith(_DOT)}
    edited = drawing.edited(dict.fromkeys(drawing.dots) if changes.get("clear") else edits)
    if edited.dots == drawing.dots:
        return work
    source, names = drawn_source(edited), dict(work.source.table.names)
    return work.chosen(work.choices, source.holding(renamed_table(source.table, names)) if names else source)


def sent_by_tools(changes: Mapping[str, Any]) -> bool:
    return any(name in ("copy", "clear") or name.startswith(_DOT) for name in changes)


def _first_names(work: Work, backdrop: Backdrop) -> list[str]:
    """Of the two axes and the target, before any renaming."""
    names = backdrop.plane.across.column, backdrop.plane.up.column, work.data.target
    return [work.source.table.name_in_file(name or "") for name in names]


def _yes_is_yes(work: Work, drawing: Drawing) -> bool:
    """False once the visitor has made the other class the yes."""
    return work.data.classes.positive == (drawing.yes,)


def _tools(work: Work, drawing: Drawing) -> Block:
    yes, no = work.data.classes.yes, work.data.classes.no
    tools = [
        {"action": "paint", "style": "key yes", "label": shortened(yes, 14), "yes": 1},
        {"action": "paint", "style": "key no", "label": shortened(no, 14), "yes": 0},
        *({"action": action, "style": action, "label": action.capitalize()} for action in ("move", "flip", "erase")),
    ]
    picker = {"kind": "tools", "label": "Tool", "tools": tools, "first": 2 if drawing.can_be_learnt else 0}
    return group("row", picker, button("Clear", {"clear": True} if drawing.dots else None, "small push"))


def _unscored_dots(work: Work, drawing: Drawing, backdrop: Backdrop) -> Block:
    across, up, yes = drawing.places()
    x, y = (across, up) if _first_names(work, backdrop)[0] == drawing.across.name else (up, across)
    yes = yes == _yes_is_yes(work, drawing)
    none_wrong = {"rows": numbers(yes[:, None]), "weights": numbers([1]), "level": 0.5}
    return {"x": numbers(x), "y": numbers(y), "yes": numbers(yes), "outside": numbers(np.zeros_like(yes)), **none_wrong}


def _copy(work: Work, backdrop: Backdrop) -> Drawing:
    """Of the dots as they are drawn."""
    plane, classes = backdrop.plane, work.data.classes
    sheet = Drawing(
        _axis(plane.across),
        _axis(plane.up),
        classes.target,
        classes.yes,
        classes.no,
        private=work.key == OWN_FILE,
    )
    dots = zip(plane.across.dots.tolist(), plane.up.dots.tolist(), backdrop.dots.labels.tolist(), strict=True)
    return sheet.edited(dict(zip(range(MOST_DOTS), dots, strict=False)))


def _axis(shown: PlaneAxis) -> SheetAxis:
    digits = 3 - int(np.floor(np.log10(shown.high - shown.low)))
    return SheetAxis(
        f"{shown.column}{' (as drawn)' * _is_relabelled(shown)}", round(shown.low, digits), round(shown.high, digits)
    )


def _is_relabelled(shown: PlaneAxis) -> bool:
    """Whether places on it are not the column's own numbers."""
    return bool(shown.levels or shown.ticks)
