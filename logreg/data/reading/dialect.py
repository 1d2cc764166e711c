"""Which characters separate and quote the fields."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from logreg.data.numerals import is_number
from logreg.errors import InputError

_IN_ORDER_OF_TRUST = "\t;|, "
_ANY_BUT_SPACE = re.compile("[\t;|,]")


class Record(NamedTuple):
    line: int  # where it starts, from 1
    last_line: int
    fields: list[str]


class Dialect(NamedTuple):
    separator: str
    quote: str

    def records(self, lines: Iterable[str], first_line: int = 1, strict: bool = False) -> Iterator[Record]:
        if self.separator == " ":
            lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
        reader = csv.reader(lines, delimiter=self.separator, quotechar=self.quote, skipinitialspace=True, strict=strict)
        line = first_line
        try:
            for fields in reader:
                yield Record(line, first_line + reader.line_num - 1, fields)
                line = first_line + reader.line_num
        except csv.Error as error:
            if "field limit" in str(error):
                runs_on = first_line + reader.line_num - 1 > line
                cure = f"If a quote ({self.quote}) on line {line:,} is not closed, close it; or else shorten the value."
                raise InputError(
                    f"A value on line {line:,} is over {csv.field_size_limit():,} characters long. "
                    + (cure if runs_on else "Shorten it, or leave out its column.")
                ) from None
            raise InputError(
                f"A quote ({self.quote}) on line {line:,} is not closed where its value ends. Close or remove it."
            ) from None


def guess_dialect(lines: list[str], separator: str | None) -> Dialect:
    """The separator that cuts the most lines into the same number of clean fields."""
    text = "".join(lines)
    marks = separator or [mark for mark in _IN_ORDER_OF_TRUST if text.count(mark) * 2 >= len(lines)] or ","
    dialects = [Dialect(mark, _quote(text, mark)) for mark in marks]
    return dialects[0] if len(dialects) == 1 else max(dialects, key=lambda dialect: _fit(lines, dialect))


def usual_width(rows: Iterable[list[str]]) -> int:
    """The commonest number of fields. Lines of one field count only if there are no others."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(reversed(widths), key=lambda width: widths[width], default=1)


def _quote(text: str, separator: str) -> str:
    def quoted(mark: str) -> int:
        edge = re.escape(separator) + "\n"
        return len(re.findall(f"(?<![^{edge}]) ?{mark}(?:[^{mark}\n]|{mark}{mark})*{mark}(?![^{edge}])", text))

    if "'" not in text:
        return '"'
    # An apostrophe that opens a field and never closes ('t Hooft) shows that it is no quote.
    opened = len(re.findall(f"(?<![^{re.escape(separator)}\n])'(?![{re.escape(separator)}\n])", text))
    return "'" if quoted("'") > max(quoted('"'), opened / 2) else '"'


def _fit(lines: list[str], dialect: Dialect) -> float:
    rows = [record.fields for record in dialect.records(lines) if record.fields]
    width = usual_width(rows)
    even = [row for row in rows if len(row) == width]
    if width == 1 or len(even) * 3 < len(rows) * (dialect.separator == " "):
        return 0
    fields = [field.strip() for row in even[-4:] for field in row[:30]]
    unclean = sum(
        (_ANY_BUT_SPACE.search(field) is not None and not is_number(field)) or field.count('"') == 1 for field in fields
    )
    return 2 + len(even) / len(rows) - unclean / len(fields) - 0.01 * (dialect.separator == " ")
