"""In an address, the choices about a table: its target, its columns, how they are read, and their names."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from logreg.data.choices import Choices
from logreg.data.read_as import ReadAs
from logreg.errors import InputError
from logreg.state.columns_link import features_from, features_query
from logreg.state.link import NOTHING, Link, Query, parsed, written
from logreg.state.renaming import confirming, with_class_names, with_column_name
from logreg.state.work import Work

_COLUMN_LISTS = ("positive", "negative", "features")
_COMMON_KINDS = {"categorical": ReadAs.CATEGORY, "numeric": ReadAs.NUMBER}  # each has a name of its own in a link
_RULES = ("hold_out", "hold_out_by", "counts", "trials", "codes", "missing_terms")


def choices_query(work: Work, whole: bool) -> dict[str, Any]:
    """Without `whole`, only those of wording."""
    choices, classes = work.choices, work.data.classes
    values: dict[str, Any] = {}
    if whole:
        values |= {name: getattr(choices, name) or () for name in ("target", "positive", "negative")}
        values |= features_query(work.source.table, choices.features or ())
        values |= {"cutoff": () if choices.cutoff is None else choices.cutoff}
        values |= {name: value or NOTHING for name, value in choices.given().items() if name in _RULES}
        values |= {"gaps": tuple(f"{name}:{written(gap)}" for name, gaps in choices.gaps for gap in gaps)}
        values |= _written_kinds(choices)
    values |= {"class_names": (classes.yes, classes.no) if choices.class_names else ()}
    return values | {"confirmed": tuple(map(":".join, choices.confirmed))}


def with_names_and_columns(work: Work, link: Link) -> Work:
    work = _with_columns(link.attempt("names", partial(_with_names, work), work), link)
    work = link.attempt("class_names", partial(with_class_names, work), work)
    return link.attempt("confirmed", partial(_with_confirmed, work), work)


def _with_names(work: Work, texts: list[str]) -> Work:
    for text in texts:
        table = work.source.table
        fitting = {
            in_file: name for name in table.frame if text.startswith(f"{(in_file := table.name_in_file(name))}:")
        }
        if not fitting:
            raise InputError("There is no such column.")
        in_file = max(fitting, key=len)  # a name may hold a colon
        work = with_column_name(work, fitting[in_file], text[len(in_file) + 1 :])
    return work


def _with_confirmed(work: Work, texts: list[str]) -> Work:
    return confirming(work, tuple((name, kind) for name, _, kind in (text.rpartition(":") for text in texts)))


def _with_columns(work: Work, link: Link) -> Work:
    """A target starts from a guess at the rest. Without one, the example's own choices stand for what is not given."""
    given: dict[str, Any] = {name: tuple(link.query[name]) for name in _COLUMN_LISTS if link.query.get(name)}
    if features := link.attempt("columns", lambda texts: features_from(work.source.table, texts[-1]), None):
        given["features"] = features
    if (cutoff := link.attempt("cutoff", lambda texts: float(texts[-1]), None)) is not None:
        given["cutoff"] = cutoff
    rules = {name: link.query[name][-1] for name in _RULES if link.query.get(name)}
    given |= {name: None if text == NOTHING else text for name, text in rules.items()}
    if link.query.get("gaps"):
        given["gaps"] = _gaps(link.query["gaps"])
    if kinds := _kinds(link.query):
        given["kinds"] = kinds
    if link.query.get("target"):
        return link.attempt("target", lambda texts: work.chosen(Choices(texts[-1], **given)), work)
    with suppress(InputError):  # some work only together, such as a way to hold out rows and its column
        return work.chosen(work.choices.but(**given))
    for name, value in given.items():
        if name != "kinds":
            work = link.attempt(name, _choosing(work, {name: value}), work)
    for name in (*_COMMON_KINDS, "kinds"):
        together = dict(work.choices.kinds) | dict(_kinds({name: link.query.get(name, [])}))
        work = link.attempt(name, _choosing(work, {"kinds": tuple(together.items())}), work)
    return work


def _choosing(work: Work, changes: Mapping[str, Any]) -> Callable[[list[str]], Work]:
    return lambda _: work.chosen(work.choices.but(**changes))


def _written_kinds(choices: Choices) -> dict[str, tuple[str, ...]]:
    others = tuple(f"{name}:{kind}" for name, kind in choices.kinds if kind not in _COMMON_KINDS.values())
    common = {key: tuple(name for name, each in choices.kinds if each == kind) for key, kind in _COMMON_KINDS.items()}
    return common | {"kinds": others}


def _kinds(query: Query) -> tuple[tuple[str, str], ...]:
    common = {name: str(kind) for key, kind in reversed(_COMMON_KINDS.items()) for name in query.get(key, ())}
    others = {name: kind for name, _, kind in (text.rpartition(":") for text in query.get("kinds", ()))}
    return tuple((common | others).items())


def _gaps(texts: list[str]) -> tuple[tuple[str, tuple[Any, ...]], ...]:
    by_column: dict[str, tuple[Any, ...]] = {}
    for name, _, value in (text.rpartition(":") for text in texts):
        by_column[name] = (*by_column.get(name, ()), parsed(value))
    return tuple(by_column.items())
