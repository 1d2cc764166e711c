"""A schema for records.py from a class's declared fields, so that a file cannot fall behind them."""

from collections.abc import Collection
from dataclasses import MISSING, fields, is_dataclass
from functools import partial
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from logreg.model.records import Converted, OneOf, Record

SCALAR = OneOf(str, int, float, bool, NoneType)


def schema_of(kind: Any) -> Any:
    """Or a TypeError, for a type that has no form in JSON. `Any` stands for a single value."""
    origin, arguments = get_origin(kind), get_args(kind)
    if kind in SCALAR.options:
        return kind
    if kind is Any:
        return SCALAR
    if origin in (Union, UnionType):
        return OneOf(*map(schema_of, arguments))
    if origin is Literal:
        return Converted(type(arguments[0]), partial(_among, arguments))
    if origin is frozenset:
        return Converted([schema_of(arguments[0])], frozenset, sorted)
    if origin is tuple:
        return [schema_of(arguments[0])] if arguments[-1] is ... else tuple(map(schema_of, arguments))
    if origin is dict and arguments[0] is str:
        return {str: schema_of(arguments[1])}
    return record_of(kind)


def record_of(kind: Any, without: Collection[str] = (), **schemas: Any) -> Record:
    """Of a dataclass or a named tuple. A field with a default may be absent. `schemas` replace those derived."""
    if is_dataclass(kind):
        optional = {each.name: (each.default, each.default_factory) != (MISSING, MISSING) for each in fields(kind)}
    elif hasattr(kind, "_field_defaults"):
        optional = {name: name in kind._field_defaults for name in kind._fields}
    else:
        raise TypeError(f"{kind} has no form in JSON")
    types = get_type_hints(kind)
    keys = {name: schemas.get(name) or schema_of(types[name]) for name in optional if name not in without}
    return Record(kind, keys, optional=frozenset(name for name in keys if optional[name]))


def _among(options: tuple[Any, ...], value: Any) -> Any:
    if value not in options:
        raise ValueError(f"a value is not one of {', '.join(map(str, options))}")
    return value
