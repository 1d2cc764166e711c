"""Dataclasses from parsed JSON, checked strictly against their own type hints."""

from dataclasses import fields, is_dataclass
from functools import cache
from sys import float_info
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints


def read_record(kind: Any, value: Any, where: str) -> Any:
    """`value` as a `kind`, or a ValueError that says where it is wrong."""
    if isinstance(kind, UnionType):
        kind = next((option for option in get_args(kind) if _has_shape(option, value)), get_args(kind)[0])
    if not _has_shape(kind, value):
        raise ValueError(f"{where} {_fault(kind, value)}")
    if _is_record(kind):
        return kind(**{name: read_record(hint, value[name], name) for name, hint in _hints(kind).items()})
    if get_origin(kind) is tuple:
        return tuple(
            read_record(*pair, f"an entry of {where}") for pair in zip(_parts(kind, value), value, strict=True)
        )
    if get_origin(kind) is dict:
        return {key: read_record(get_args(kind)[1], each, f"an entry of {where}") for key, each in value.items()}
    return float(value) if kind is float else value


def _is_record(kind: Any) -> bool:
    return is_dataclass(kind)


@cache
def _hints(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {each.name: hints[each.name] for each in fields(kind)}


def _parts(kind: Any, entries: list[Any]) -> tuple[Any, ...]:
    parts = get_args(kind)
    return (parts[0],) * len(entries) if parts[-1] is ... else parts


def _has_shape(kind: Any, value: Any) -> bool:
    if _is_record(kind):
        return isinstance(value, dict) and value.keys() == _hints(kind).keys()
    if get_origin(kind) is tuple:
        return isinstance(value, list) and len(value) == len(_parts(kind, value))
    if kind is float:
        return type(value) in (int, float) and abs(value) <= float_info.max
    return type(value) is (get_origin(kind) or kind)


def _fault(kind: Any, value: Any) -> str:
    if _is_record(kind) and isinstance(value, dict):
        missing = [name for name in _hints(kind) if name not in value]
        return f"lacks {missing[0]}" if missing else "has an unknown entry"
    return "is not a finite number" if kind is float else "holds the wrong kind of value"
