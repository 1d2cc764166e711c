"""Where the table stands in the file."""

import io
import re
from dataclasses import dataclass
from itertools import islice, pairwise

from logreg.data.notices import Notice, NoticeKind, Offer
from logreg.data.reading.dialect import Dialect, Record, guess_dialect, usual_width
from logreg.data.reading.header import FirstRows, filled
from logreg.data.reading.number_cells import shows_point
from logreg.data.reading.two_headers import joined_names, upper_of_two
from logreg.data.table import SEPARATORS, check_width
from logreg.errors import InputError
from logreg.phrases import counted, examples

_SAMPLE_LINES, _LONGER_SAMPLE_LINES = 24, 400
COMMENT = re.compile(r"#(?![A-Z/0]+[!?]|N/A|\d)|//|%\s|%$|@(?i:relation|attribute|inputs?|outputs?|data)\b")
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
NO_ROWS = "This file has no rows of data. Choose one with a row for each case."


@dataclass(frozen=True)
class Layout:
    dialect: Dialect
    header_row: int  # a line number; 0 for no header
    names: list[str]  # one for each column, as written; blank without a header
    number_columns: list[int]  # judging by the first rows
    float_columns: list[int]  # those of them that are plain and show a decimal point
    first_line: int  # of the data
    offset: int  # of that line, in bytes
    fields: int  # in a usual row of data
    spaced: bool = False  # a space follows each separator, and is no part of the value


def find_layout(text: bytes, separator: str | None, header_row: int | None, notices: list[Notice]) -> Layout:
    stream = io.BytesIO(text)
    lines = _preamble(stream, header_row)
    skipped = len(lines) - 1
    if declared := _SEP_LINE.match(lines[0]):
        separator = separator or (declared[1] if declared[1] in SEPARATORS else None)
    for size in (_SAMPLE_LINES, _LONGER_SAMPLE_LINES):
        lines += (line.decode() for line in islice(stream, size))
        _check_longest(max(lines[skipped:], key=len))
        dialect = guess_dialect([line for line in lines[skipped:] if line.strip()], separator)
        records = _with_content(dialect, lines[skipped:], skipped + 1)
        if dialect.separator != " " and _looks_settled(records):
            break
    if stream.read(1) and len(records) > 1:
        records.pop()  # it may have been cut short
    if not records:
        raise InputError("This file is empty, apart from separators. Choose one that holds a table.")
    check_width(max(len(record.fields) for record in records))

    header, start, top = _locate(records, lines, _commented_header(dialect, lines, skipped), header_row, notices)
    if start == len(records):
        raise InputError(NO_ROWS)
    first_line = records[start].line
    fields = usual_width(record.fields for record in records[start:])
    names = _names(header, records[start:], fields, notices) if header else [""] * _widest(records[start:], fields)
    header_lines = range(header.line, header.last_line + 1) if header else range(0)
    _report(lines[: first_line - 1], header_lines, notices)
    offset = sum(len(line.encode()) for line in lines[: first_line - 1])
    cells = list(zip(*top.rows[start:], strict=True))
    floats = [at for at in top.number_columns if shows_point(cells[at])]
    spaced = _is_spaced([lines[record.line - 1] for record in records[start:]], dialect.separator, fields)
    header_line = header.line if header else 0
    return Layout(dialect, header_line, names, top.number_columns, floats, first_line, offset, fields, spaced)


def _is_spaced(lines: list[str], separator: str, fields: int) -> bool:
    return separator != " " and sum(line.count(separator + " ") >= fields - 1 for line in lines) * 2 > len(lines)


def _preamble(stream: io.BytesIO, header_row: int | None) -> list[str]:
    """The lines up to and including the first that could belong to the table."""
    lines: list[str] = []
    for raw in stream:
        lines.append(line := raw.decode())
        if header_row:
            if len(lines) == header_row:
                return lines
        elif line.strip() and not COMMENT.match(line) and not _SEP_LINE.match(line):
            return lines
    if header_row:
        raise InputError(f"The header cannot be line {header_row:,}: the file has {counted(len(lines), 'line')}.")
    raise InputError("This file is empty, apart from blank lines or comments. Choose one that holds a table.")


def _check_longest(line: str) -> None:
    """A line of far too many fields is refused before it is split."""
    if len(line) > 100_000 and '"' not in line:
        check_width(max(map(line.count, ",;\t|")) + 1)


def _with_content(dialect: Dialect, lines: list[str], first_line: int) -> list[Record]:
    trimmed = (
        Record(line, last_line, list(map(str.strip, fields)))
        for line, last_line, fields in dialect.records(lines, first_line)
    )
    return [record for record in trimmed if any(record.fields)]


def _looks_settled(records: list[Record]) -> bool:
    """Whether the sample has reached even rows of data: a long introduction, or long quoted values, can fill it."""
    if len(records) < 9 or len({len(record.fields) for record in records[-12:-1]}) > 1:
        return False
    return filled(records[len(records) // 2].fields) > 2 or len(records[-1].fields) == 2 == len(records[0].fields)


def _commented_header(dialect: Dialect, lines: list[str], skipped: int) -> Record | None:
    """The line above the table, if it looks like a comment: NumPy writes names so, and a name may start with # or %."""
    if not skipped or not lines[skipped - 1].startswith(("#", "%")):
        return None
    line = lines[skipped - 1]
    in_name = dialect.separator != " " and line.startswith(("#" + dialect.separator, "# of ", "%"))
    return next(iter(_with_content(dialect, [line if in_name else line[1:]], skipped)), None)


def _locate(
    records: list[Record], lines: list[str], commented: Record | None, header_row: int | None, notices: list[Notice]
) -> tuple[Record | None, int, FirstRows]:
    """The header, the position of the first record of data, and the rows that they were judged by."""
    width = max(len(record.fields) for record in records)
    shifted = _lacks_index_name(records[0], records[1:])
    rows = [record.fields + [""] * (width - len(record.fields)) for record in records]
    top = FirstRows([["", *rows[0][:-1]], *rows[1:]] if shifted else rows, _titles(records, lines))
    if header_row and records[0].line != header_row:
        raise InputError(f"Line {header_row:,} is blank, so it cannot be the header. Choose another line.")
    first, named = (0, True) if header_row else top.header()
    if named and header_row != 0:
        if not shifted and (upper := upper_of_two(top, first, may_look_up=not header_row)) is not None:
            above, below = records[upper : upper + 2]
            names = joined_names(*top.rows[upper : upper + 2])[: max(len(above.fields), len(below.fields))]
            message = f"Joined lines {above.line} and {below.line} into one name for each column."
            undo = Offer(f"Use only line {below.line}", (("header_row", below.line),))
            notices.append(Notice(NoticeKind.TWO_HEADERS, message, offers=(undo,)))
            return Record(above.line, below.last_line, names), top.data_start(upper + 1), top
        return records[first], top.data_start(first), top
    if header_row is None and commented and not first and len(commented.fields) == len(records[0].fields):
        return commented, 0, top
    return None, first, top


def _titles(records: list[Record], lines: list[str]) -> set[int]:
    """The positions of those with a blank line below, or with spaces after their commas where the data has none."""
    spaced = [", " in lines[record.line - 1] and '"' not in lines[record.line - 1] for record in records]
    apart = [following.line > record.last_line + 1 for record, following in pairwise(records)]
    return {at for at in range(len(apart)) if apart[at] or (spaced[at] and not spaced[-1])}


def _lacks_index_name(header: Record, data: list[Record]) -> bool:
    """R writes each row's number or name first, and gives that column no field in the header."""
    rows = [record.fields for record in data]
    if len(rows) < 2 or any(len(row) != len(header.fields) + 1 for row in rows) or not any(row[-1] for row in rows):
        return False
    firsts = [row[0] for row in rows]
    if re.search(r"(?i)(id|no|number|index|name|row)$", header.fields[0]) or len(set(firsts)) < len(firsts):
        return False
    if all(first.isdecimal() and len(first) < 10 for first in firsts):
        return all(int(before) < int(after) for before, after in pairwise(firsts))
    return all(first[:1].isalpha() for first in firsts)


def _names(header: Record, data: list[Record], fields: int, notices: list[Notice]) -> list[str]:
    if _lacks_index_name(header, data):
        message = "The header is one name short, so the first column was taken as row names."
        notices.append(Notice(NoticeKind.HEADER, message))
        return ["", *header.fields]
    if unused := [name for name in header.fields[max(len(record.fields) for record in data) :] if name]:
        notices.append(
            Notice(
                NoticeKind.SHORT_ROWS,
                f"The first rows have {fields} fields, so they have no value for {examples(unused)}.",
            )
        )
    return header.fields


def _widest(data: list[Record], usual: int) -> int:
    """Without a header, rows that drop their last gaps look like rows with too many fields, unless they are common."""
    widths = sorted(len(record.fields) for record in data)
    return max(usual, widths[len(widths) * 3 // 4])


def _report(above_data: list[str], header_lines: range, notices: list[Notice]) -> None:
    if not header_lines:
        message = "No line holds names, so the columns were numbered from the left."
        notices.append(Notice(NoticeKind.HEADER, message))
    others = [line.strip(",;|\t\n ") for number, line in enumerate(above_data, 1) if number not in header_lines]
    if skipped := list(filter(None, others)):
        message = f"Skipped {counted(len(skipped), 'line')} above the data: {examples(skipped)}."
        notices.append(Notice(NoticeKind.SKIPPED, message))
