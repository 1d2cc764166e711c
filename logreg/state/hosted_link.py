"""In an address, how a visitor's table differs from the one that the host offers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from logreg.data.examples import NOISE, SHARE, SIZE
from logreg.data.renaming import with_names
from logreg.data.table import ReadOptions
from logreg.errors import InputError
from logreg.state.drawing_link import drawing_from, drawing_query, fits_a_link
from logreg.state.source import drawn_source, file_source
from logreg.state.tables import regenerated, with_file
from logreg.state.work import SETTINGS, Work

_GUESSED = ":"  # no sheet can have this name
_SHAPE = {"size": SIZE, "noise": NOISE, "share": SHARE}


def table_query(work: Work, usual: Work) -> dict[str, Any]:
    now, was = work.source, usual.source
    given, offered = dict(now.table.names), dict(was.table.names)
    in_file = map(now.table.name_in_file, now.table.frame) if given != offered else ()
    values: dict[str, Any] = {
        "names": tuple(f"{name}:{given.get(name, name)}" for name in in_file if name in given or name in offered)
    }
    if now.reading and was.reading:
        asked = vars(now.reading.asked).items() - vars(was.reading.asked).items()
        values |= {name: _GUESSED if value is None else value for name, value in sorted(asked)}
    if now.drawing and now.drawing is not was.drawing and fits_a_link(now.drawing):
        values |= drawing_query(now.drawing)
    return values | {name: value for name, value in now.shape.items() if value != was.shape[name]}


def with_linked_table(work: Work, query: Mapping[str, Sequence[str]]) -> Work:
    """With the reading, the dots or the shape that the link gives, but not yet its names. Or a ValueError."""
    source = work.source
    if source.reading and (options := {name: query[name][-1] for name in vars(ReadOptions()) if name in query}):
        asked = replace(source.reading.asked, **{name: _option(name, text) for name, text in options.items()})
        reread = file_source(source.reading.again(asked))
        try:
            other = with_file(work, reread)
        except InputError:  # there is no guess at the target
            other = with_file(work, reread, query.get("target", [None])[-1])
        kept = {name: getattr(work.settings, name) for name in SETTINGS if name != "start"}
        return other.tuned(**kept).but(shelf=(), view=replace(work.view, pair=None))
    if source.drawing and "dots" in query:
        drawn = drawn_source(drawing_from(query))
        return work.chosen(work.choices, drawn.holding(with_names(drawn.table, source.table.names)))
    if source.example and (shape := _SHAPE.keys() & query.keys()):
        return regenerated(work, **{name: _SHAPE[name].check(float(query[name][-1])) for name in shape})
    return work


def _option(name: str, text: str) -> Any:
    return None if text == _GUESSED else int(text) if name == "header_row" else text
