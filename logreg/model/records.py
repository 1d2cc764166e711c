"""Objects to JSON values and back, by a schema that is checked strictly on the way in.

A schema is `str`, `int`, `float`, `bool` or `NoneType`; `[schema]` for a list of any length; a tuple of schemas for
a list of just that many; `{str: schema}` for an object with any keys; a `Record`; a `OneOf`; or a `Converted`.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from sys import float_info
from typing import Any


@dataclass(frozen=True)
class Record:
    """An object with these keys and no others."""

    make: Callable[..., Any]
    keys: Mapping[str, Any]  # each with its schema, in the order written
    attributes: Mapping[str, str] = field(default_factory=dict)  # by key, where the class has another name for it
    optional: frozenset[str] = frozenset()  # the keys that may be absent, for which `make` has a default

    def attribute(self, key: str) -> str:
        return self.attributes.get(key, key)


class OneOf:
    def __init__(self, *options: Any) -> None:
        self.options = options


@dataclass(frozen=True)
class Converted:
    """A value that is stored as another, such as a set as a list. `read` may raise a ValueError."""

    stored: Any
    read: Callable[[Any], Any]
    write: Callable[[Any], Any] = lambda value: value


def parsed_json(text: bytes) -> Any:
    try:
        document = json.loads(text)
        json.dumps(document, ensure_ascii=False).encode()  # JSON can spell half a character, which no page can show
    except (ValueError, RecursionError):
        raise ValueError("it is not whole JSON") from None
    return document


def require(holds: Any, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def serialize(schema: Any, value: Any) -> Any:
    if isinstance(schema, Converted):
        return serialize(schema.stored, schema.write(value))
    if isinstance(schema, OneOf):
        schema = next((each for each in schema.options if _describes(each, value)), None)
    if isinstance(schema, Record):
        return {key: serialize(part, getattr(value, schema.attribute(key))) for key, part in schema.keys.items()}
    if isinstance(schema, list | tuple):
        return [serialize(*pair) for pair in zip(_parts(schema, value), value, strict=True)]
    if isinstance(schema, dict):
        return {key: serialize(schema[str], each) for key, each in value.items()}
    return value


def deserialize(schema: Any, value: Any, where: str) -> Any:
    """What `value` stands for, or a ValueError that says where it is wrong."""
    if isinstance(schema, OneOf):
        schema = next((option for option in schema.options if _has_shape(option, value)), schema.options[0])
    if isinstance(schema, Converted):
        return schema.read(deserialize(schema.stored, value, where))
    if not _has_shape(schema, value):
        raise ValueError(f"{where} {_fault(schema, value)}")
    if isinstance(schema, Record):
        given = {key: part for key, part in schema.keys.items() if key in value}
        return schema.make(**{schema.attribute(key): deserialize(part, value[key], key) for key, part in given.items()})
    if isinstance(schema, list | tuple):
        pairs = zip(_parts(schema, value), value, strict=True)
        return tuple(deserialize(*pair, f"an entry of {where}") for pair in pairs)
    if isinstance(schema, dict):
        return {key: deserialize(schema[str], each, f"an entry of {where}") for key, each in value.items()}
    return float(value) if schema is float else value


def _describes(schema: Any, value: Any) -> bool:
    """Whether this is the schema of an object or a tuple. Any other value is written as it is."""
    if isinstance(schema, Record):
        return schema.make is type(value)
    return isinstance(schema, list | tuple) and isinstance(value, tuple)


def _parts(schema: Any, entries: Any) -> Any:
    return schema * len(entries) if isinstance(schema, list) else schema


def _has_shape(schema: Any, value: Any) -> bool:
    if isinstance(schema, Converted):
        return _has_shape(schema.stored, value)
    if isinstance(schema, OneOf):
        return any(_has_shape(option, value) for option in schema.options)
    if isinstance(schema, Record):
        return isinstance(value, dict) and schema.keys.keys() - schema.optional <= value.keys() <= schema.keys.keys()
    if isinstance(schema, list | tuple):
        return isinstance(value, list) and len(value) == len(_parts(schema, value))
    if schema is float:
        return type(value) in (int, float) and abs(value) <= float_info.max
    return type(value) is (dict if isinstance(schema, dict) else schema)


def _fault(schema: Any, value: Any) -> str:
    if isinstance(schema, Record) and isinstance(value, dict):
        missing = [key for key in schema.keys if key not in value and key not in schema.optional]
        return f"lacks {missing[0]}" if missing else "has an unknown entry"
    return "is not a finite number" if schema is float else "holds the wrong kind of value"
