"""Lengths of time, such as 38:52, 1:02:03 or 1h 5m, as seconds."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logreg.data.numerals import Array, matches
from logreg.data.values import as_numbers, as_texts, by_distinct, holds_numbers

MINUTE, HOUR, DAY = 60, 3600, 86400
_DECIMAL = r"\d+(?:[.,]\d{1,2}|\.\d+)?"
_WITH_COLONS = (
    r"^(?:(?P<days>-?\d+) ?d(?:ays?)?,? \+?)?(?P<minus>-)?(?P<first>\d{1,5}):(?P<second>[0-5]\d)"
    r"(?::(?P<third>[0-5]\d))?(?:[.,](?P<fraction>\d+))? ?(?:(?P<half>[ap])\.?m\.?)?$"
)
_UNITS = {
    "weeks": ("w|wks?|weeks?", 7 * DAY),
    "days": ("d|days?", DAY),
    "hours": ("h|hrs?|hours?|std", HOUR),
    "minutes": ("m|mn|mins?|minutes?", MINUTE),
    "seconds": ("s|secs?|seconds?|sek", 1),
    "milliseconds": ("ms", 0.001),
}
_WITH_UNITS = "^(?P<minus>-)?p?{}$".format(
    "".join(rf"(?:t?(?P<{unit}>{_DECIMAL}) ?(?:{names})\.?,? ?(?:and )?)?" for unit, (names, _) in _UNITS.items())
)
_ROUND_STEPS = (
    1,
    2,
    5,
    10,
    15,
    30,
    *(MINUTE * n for n in (1, 2, 5, 10, 15, 30)),
    *(HOUR * n for n in (1, 2, 3, 6, 12)),
)


def as_seconds(cells: pd.Series, hours_first: bool = False) -> Array:
    """NaN where a cell is no duration. 1:30 is minutes and seconds, unless `hours_first`. A bare number is seconds."""
    if cells.dtype.kind == "m":
        return cells.dt.total_seconds().to_numpy(np.float64, na_value=np.nan)
    if holds_numbers(cells):
        return as_numbers(cells)

    def read(values: pd.Index) -> Array:
        texts = tidy_texts(values)
        seconds = clock_seconds(texts, hours_first)
        if (rest := np.isnan(seconds)).any():
            others = texts.filter(rest)
            bare = _numbers(pc.if_else(matches(others, f"^-?{_DECIMAL}$"), others, ""))
            seconds[rest] = np.where(np.isnan(bare), _unit_seconds(others), bare)
        return seconds

    return by_distinct(cells, read)


def tidy_texts(values: pd.Index | pd.Series) -> pa.Array:
    return pc.replace_substring_regex(pc.utf8_lower(as_texts(values)), r"[\s\p{Zs}]{2,}|[\t\n\x{a0}\x{202f}]", " ")


def colon_parts(texts: pa.Array) -> dict[str, Array]:
    """The numbers in texts such as 1:02:03, by their place. NaN where there is none."""
    found = pc.extract_regex(texts, _WITH_COLONS)
    parts = {name: _numbers(pc.struct_field(found, name)) for name in ("days", "first", "second", "third")}
    digits = pc.struct_field(found, "fraction")
    parts["fraction"] = np.nan_to_num(_numbers(digits) / 10.0 ** pc.utf8_length(digits).fill_null(0).to_numpy())
    marks = {"minus": ("minus", "-"), "am": ("half", "a"), "pm": ("half", "p")}
    return parts | {name: _equal(pc.struct_field(found, field), mark) for name, (field, mark) in marks.items()}


def clock_seconds(texts: pa.Array, hours_first: bool) -> Array:
    """A time of day counts from midnight."""
    parts = colon_parts(texts)
    of_day = parts["am"] | parts["pm"]
    first = np.where(of_day, parts["first"] % 12 + 12 * parts["pm"], parts["first"])
    has_hours = hours_first | of_day | ~np.isnan(parts["third"]) | ~np.isnan(parts["days"])
    seconds = (first * 60 + parts["second"]) * np.where(has_hours, 60, 1) + np.nan_to_num(parts["third"])
    return np.where(parts["minus"], -1, 1) * (seconds + parts["fraction"]) + DAY * np.nan_to_num(parts["days"])


def unit_parts(texts: pa.Array) -> dict[str, Array]:
    """The numbers in texts such as 1h 5m, by their unit. NaN where there is none."""
    found = pc.extract_regex(pc.replace_substring_regex(texts, r"^(\d+ ?h ?[0-5]\d)$", r"\1m"), _WITH_UNITS)
    return {unit: _numbers(pc.struct_field(found, unit)) for unit in _UNITS}


def _unit_seconds(texts: pa.Array) -> Array:
    parts = np.array([amounts * _UNITS[unit][1] for unit, amounts in unit_parts(texts).items()])
    return np.where(np.isnan(parts).all(axis=0), np.nan, np.nansum(parts, axis=0)) * (1 - 2 * matches(texts, "^-"))


def _numbers(digits: pa.Array) -> Array:
    known = pc.if_else(pc.equal(digits, ""), None, pc.replace_substring(digits, ",", "."))
    numbers = known.cast(pa.float64()).to_numpy(zero_copy_only=False)
    return np.where(np.isinf(numbers), np.nan, numbers)


def _equal(texts: pa.Array, wanted: str) -> Array:
    return pc.equal(texts, wanted).fill_null(False).to_numpy(zero_copy_only=False)


def duration_text(seconds: float) -> str:
    """With its units, since 1:30 could mean two things. `as_seconds` reads it back."""
    rest, parts = round(abs(seconds), 3), []
    for unit, size in (("d", DAY), ("h", HOUR), ("m", MINUTE)):
        whole, rest = divmod(rest, size)
        parts += [f"{whole:.0f}{unit}"] * bool(whole)
    parts += [f"{round(rest, 3):g}s"] * bool(round(rest, 3) or not parts)
    return "-" * bool(seconds < 0) + " ".join(parts)


def clock_step(seconds: float) -> float | None:
    """The round length of time nearest to this one, or None below a second and above a day."""
    return min((*_ROUND_STEPS, DAY), key=lambda step: abs(np.log(step / seconds))) if 1 <= seconds <= DAY else None
