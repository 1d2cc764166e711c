"""Columns lined up with spaces, where only a value's place in the line shows a blank cell or a name of two words."""

import re
from collections.abc import Sequence
from itertools import pairwise

_WORD = re.compile(r"\S+")
_SAMPLE_LINES, _FEWEST_LINES = 2000, 5

Extent = tuple[int, int]  # the first character of a column, and the one after its last


def column_extents(lines: Sequence[str], width: int) -> list[Extent]:
    """Where each column lies, going by the lines with one word for each. Nothing if they are not lined up."""
    sample = (line for line in lines[:: 1 + len(lines) // _SAMPLE_LINES] if "\t" not in line)
    spans = ([word.span() for word in _WORD.finditer(line)] for line in sample)
    even = [row for row in spans if len(row) == width]
    extents = [(min(column)[0], max(end for _, end in column)) for column in zip(*even, strict=True)]
    apart = all(before[1] < after[0] for before, after in pairwise(extents))
    return extents if apart and len(even) >= _FEWEST_LINES else []


def fields_by_place(line: str, extents: list[Extent]) -> list[str] | None:
    """None unless each word lies in just one column."""
    fields: list[list[str]] = [[] for _ in extents]
    for word in _WORD.finditer(line):
        touched = [at for at, (start, end) in enumerate(extents) if word.start() < end and start < word.end()]
        if len(touched) != 1:
            return None
        fields[touched[0]].append(word[0])
    return list(map(" ".join, fields))
