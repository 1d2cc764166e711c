"""The blocks that scenes are built from. Every string is shown as plain text.

`style` names classes in the stylesheet. `about` names an entry of the glossary. A control sends `{name: value}`.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from logreg.numerics.loss import Array
from logreg.stage.buffers import Buffer, Dimension, document, numbers, words
from logreg.stage.glossary import explain
from logreg.stage.scene import Block

Part = str | Buffer | Block  # fixed text, a number or a text to look up, or `worded`, `strong` or `faint`


def group(style: str, *children: Block | None) -> Block:
    """A child that is None keeps its place, so that its neighbours are not built again when it appears."""
    return {"kind": "group", "style": style, "children": children}


def shown_when(flags: Buffer, style: str, *children: Block | None) -> Block:
    """A group that shows only at some steps or thresholds."""
    return group(style, *children) | {"when": flags}


def variants(names: Sequence[str], options: Sequence[tuple[Sequence[Any], Block]]) -> Block:
    """The group that goes with the values that a store has under these names. It cannot refer to buffers."""
    return {"kind": "variants", "names": names, "options": document({"options": options})}


def text(style: str, *parts: Part, announce: bool = False) -> Block:
    """With `announce`, screen readers say it whenever it changes."""
    return {"kind": "text", "style": style, "parts": parts, "announce": announce}


def worded(positions: Buffer, texts: Buffer) -> Block:
    """The part of a text that is `texts[position]`."""
    return {"value": positions, "texts": texts}


def noun(cases: Array, one: str, many: str, *by: Dimension) -> Block:
    """The word that goes with a moving count."""
    return worded(numbers(cases == 1, *by), words([many, one]))


def strong(part: Part) -> Block:
    return {"inner": part, "style": "strong"}


def faint(part: Part) -> Block:
    return {"inner": part, "style": "faint"}


def note(label: str, said: str) -> Block:
    """A small question mark that shows a text."""
    return {"kind": "explanation", "label": f"About: {label}", "text": said}


def explanation(label: str, about: str) -> Block:
    return note(label, explain(about))


def heading(title: str, about: str | None, *extras: Block | None) -> Block:
    return group("heading", text("title", title), explanation(title, about) if about else None, *extras)


def legend(*entries: tuple[str, str] | None) -> Block:
    """Each entry is the style of a swatch and its name."""
    return group("legend", *(entry and text(f"key {entry[0]}", entry[1]) for entry in entries))


def table(style: str, headings: Sequence[str], rows: Sequence[Sequence[Block]]) -> Block:
    """Each cell is a block, so it can hold a control."""

    def row(role: str, cells: Sequence[Block]) -> Block:
        return group("", *(group("", cell) | {"role": role} for cell in cells)) | {"role": "row"}

    head = row("columnheader", [text("faint", heading) for heading in headings])
    return group(f"table {style}", head, *(row("cell", cells) for cells in rows)) | {"role": "table"}


def chart(
    figure: dict[str, Any],
    marks: Sequence[Block | None],
    description: Sequence[Part],
    style: str = "",
    click: str | None = None,
) -> Block:
    """Plotly draws the still `figure` over the moving `marks`. With `click`, a click on a trace sends its [x, y]."""
    return {
        "kind": "chart",
        "style": style,
        "figure": document(figure),
        "marks": [mark for mark in marks if mark],
        "description": description,
        "click": click,
    }


def with_handles(
    drawn: Block, name: str, labels: Sequence[str], points: Sequence[Any] | None = None, height: Buffer | None = None
) -> Block:
    """A chart with a handle for each label, which send the list of their [x, y] while one is dragged.

    They are at `points`, or else on the chart's last mark, a straight contour. With `height` they keep that y.
    """
    return drawn | {"handles": {"name": name, "labels": labels, "points": points, "height": height}}


def slider(
    name: str,
    label: str,
    about: str,
    stops: Sequence[Any],
    texts: Sequence[str],
    position: int,
    shown: str | None = None,
    mark: tuple[float, str] | None = None,
) -> Block:
    """It sends while dragged. `shown` words a value between stops; `mark` is a share of the track and its label."""
    return {
        "kind": "slider",
        "name": name,
        "label": label,
        "about": explanation(label, about),
        "stops": stops,
        "texts": texts,
        "position": position,
        "shown": shown or texts[position],
        "mark": mark,
    }


def select(name: str, label: str, options: Sequence[tuple[Any, str]], value: Any, about: str | None = None) -> Block:
    return {
        "kind": "select",
        "name": name,
        "label": label,
        "about": about and explanation(label, about),
        "stops": [option for option, _ in options],
        "texts": [wording for _, wording in options],
        "position": [option for option, _ in options].index(value),
    }


def entry(name: str, label: str, value: str, step: float | None = None) -> Block:
    """A box that sends its text on Enter or when left. With `step` it takes a number, which the arrow keys move."""
    return {"kind": "entry", "name": name, "label": label, "value": value, "step": step}


def long_entry(name: str, label: str, value: str) -> Block:
    """An `entry` with room for a few lines."""
    return entry(name, label, value) | {"kind": "longEntry"}


def toggle(name: str, label: str, value: bool, enabled: bool = True) -> Block:
    return {"kind": "toggle", "name": name, "label": label, "value": value, "enabled": enabled}


def button(label: str, changes: Mapping[str, Any] | None, style: str = "") -> Block:
    """Without changes it is disabled, but keeps its place and the focus."""
    return {"kind": "button", "label": label, "changes": changes and dict(changes), "style": style}


def tabs(name: str, options: Sequence[tuple[Any, str]], value: Any) -> Block:
    """A few buttons, of which one is down."""
    return group("tabs", *(button(label, {name: each}, "tab") | {"pressed": each == value} for each, label in options))


def page_link(label: str, page: str, **views: str) -> Block:
    return button(label, {"page": page, "views": views}, "link")


def menu(label: str, *children: Block | None) -> Block:
    """A click on a child of the style "choice" closes it."""
    return {"kind": "menu", "label": label, "children": children}


def fold(label: str, *children: Block | None) -> Block:
    """A section that is closed until its label is clicked."""
    return {"kind": "fold", "label": label, "children": children}


def progress(share: float | None, label: str) -> Block:
    return {"kind": "progress", "share": share, "label": label}


def bar(share: float, label: str) -> Block:
    """One bar of a chart that is laid out as text is, filling `share` of its width."""
    return {"kind": "bar", "share": share, "label": label}


def awaiting(said: str) -> Block:
    """A card in the place of a panel whose job has not finished."""
    return group("card fill awaiting", text("faint", said))
