"""Which of the first rows names the columns, and where the data starts."""

import re
from collections.abc import Collection
from itertools import pairwise
from statistics import median_low

from logreg.data.numerals import BOUND_MARKS, UNIT, is_number
from logreg.data.reading.number_cells import PLAIN
from logreg.data.spelling import GAP_WORDS

Row = list[str]  # trimmed fields, padded to one width

_UNIT = re.compile(
    rf"[(\[].*[)\]]|{UNIT}|°.?|\w{{1,5}}/\w{{1,4}}|[kmcµdn]?[gmlsw][23²³]?|mmhg|bpm|k?hz|k?pa|lbs?|in|ft|mph|kwh"
    r"|(year|yr|month|week|day|hour|hr|minute|min|second|sec|unit|dollar|euro|point)s?|percent"
    r"|(int|float)\d*|integer|numeric|number|double|string|str|text|object|bool(ean)?|continuous|discrete|:?-{3,}:?",
    re.IGNORECASE,
)


def is_word(field: str) -> bool:
    """Whether it is neither a number, a bound such as 3+, nor a gap."""
    if field.removeprefix("-").replace(".", "", 1).isdigit() or field.casefold() in GAP_WORDS:
        return False
    return not is_number(field.lstrip(BOUND_MARKS).rstrip("+"))


def filled(row: Row) -> int:
    return len(row) - row.count("")


class FirstRows:
    """The top of a file, without its blank rows."""

    def __init__(self, rows: list[Row], titles: Collection[int]) -> None:
        self.rows = rows
        self.titles = titles  # positions of rows that are set out as a title is
        later = rows[len(rows) // 2 :]
        self._usual = median_low(filled(row) for row in later)
        self.number_columns = [at for at, cells in enumerate(zip(*later[::-2][:5], strict=True)) if _numbers(cells)]

    def header(self) -> tuple[int, bool]:
        """The position of the table's first row, and whether that row holds names."""
        naming = []
        for at, row in enumerate(self.rows):
            if self._is_wide(row) and self._words_over_numbers(row) * 2 > len(self.number_columns):
                naming.append(at)
            elif filled(row) >= self._usual and (naming or not self._is_title(at)):
                break
        if naming:
            return naming[0] if len(naming) == 1 else max(naming, key=self._as_header), True
        first = next(at for at, row in enumerate(self.rows) if self._is_wide(row) or at == len(self.rows) - 1)
        for at in range(first, len(self.rows)):
            if filled(self.rows[at]) >= self._usual:
                if filled(self.rows[at]) > filled(self.rows[first]) + (not self.rows[first][0]) and self.is_header(at):
                    return at, True
                break
        if first in self.titles and first + 2 < len(self.rows) and self._names_categories(first + 1):
            return first + 1, True
        if self.is_header(first):
            return first, True
        while first and any(is_number(self.rows[first - 1][at]) for at in self.number_columns):
            first -= 1  # data with many gaps, not a title
        return first, False

    def data_start(self, header: int) -> int:
        """The position of the first row of data: past units, descriptions or a ruler under the header."""
        start = header + 1
        for row in self.rows[start : min(start + 3, len(self.rows) - 1)]:
            described = self._words_over_numbers(row) > 0 and not any(is_number(field) for field in row)
            if not (described or all(set(field) <= set("-=:+ ") for field in row)):
                break
            if described and not _is_units(row) and self._has_categories(row, start):
                break  # stray words in a row of data
            start += 1
        return start

    def is_header(self, at: int) -> bool:
        """Whether this row is unlike those below it. Without a sign either way, it is."""
        row = self.rows[at]
        below = [other for other in self.rows[at + 1 :] if other != row]
        if not below:
            return any(map(is_word, row))
        numbers = [field for field in row if is_number(field)]
        series = _is_series(numbers)
        if _is_scale(numbers) and not any(
            _is_scale([field for field in other if is_number(field)]) for other in below[:3]
        ):
            return True
        if series and len(numbers) > 2 and numbers[0] in ("0", "1") and int(numbers[1]) == int(numbers[0]) + 1:
            below_are_alike = all(other[0].isdigit() and len(other[0]) == 1 for other in below) and len(numbers) < 5
            if not below_are_alike or any(field not in cells for field, *cells in zip(row, *below, strict=True)):
                return True
        signs = (
            _unlike_numbers(field, cells, series) if column in self.number_columns else _unlike_words(field, cells)
            for column, (field, *cells) in enumerate(zip(row, *below, strict=True))
            if field.casefold() not in GAP_WORDS
        )
        return sum(signs) >= 0

    def _is_title(self, at: int) -> bool:
        """Such as “Results, 2024”, which its comma makes as wide as the table: the real names follow it."""
        numbers = [field for field in self.rows[at] if is_number(field)]
        if not any(map(is_word, self.rows[at])) or _is_series(numbers) or not (numbers or at in self.titles):
            return False
        return any(
            self._words_over_numbers(row) == len(self.number_columns) > 0
            and filled(row) >= self._usual
            and not (_is_units(row) and not numbers)
            and not self._has_categories(row, below)
            for below, row in enumerate(self.rows[at + 1 : at + 4], at + 1)
        )

    def _names_categories(self, at: int) -> bool:
        """Whether, in a table of words, this row has none of the values below it, though those repeat."""
        row, *below = self.rows[at:]
        if self.number_columns or filled(row) < self._usual or self._has_categories(row, at):
            return False
        return len(below) > 7 and any(len(set(cells) - {""}) == 2 for cells in zip(*below, strict=True))

    def _as_header(self, at: int) -> tuple[bool, bool, bool, int, int]:
        """Of several rows of words, the header is not units or a title, fits the data, and has most names."""
        row = self.rows[at]
        width = max(column for later in self.rows[len(self.rows) // 2 :] for column, field in enumerate(later) if field)
        names = len({row[0], *filter(None, row)})
        return not _is_units(row), at not in self.titles, not any(row[width + 1 :]), names, -at

    def _has_categories(self, row: Row, at: int) -> bool:
        below = self.rows[at + 1 :]
        return any(is_word(field) and field in cells for field, *cells in zip(row, *below, strict=True))

    def _is_wide(self, row: Row) -> bool:
        return filled(row) * 2 > self._usual

    def _words_over_numbers(self, row: Row) -> int:
        return sum(is_word(row[at]) for at in self.number_columns)


def _numbers(cells: tuple[str, ...]) -> bool:
    if PLAIN.fullmatch(joined := "".join(cells)) and "." in joined and not is_word(cells[0]):
        return any(cell not in GAP_WORDS for cell in cells)
    known = [cell for cell in cells if cell.casefold() not in GAP_WORDS]
    return sum(map(is_word, known)) * 2 < len(known)


def _is_units(row: Row) -> bool:
    """One such word beside another, as in hours and passed, is as likely a name."""
    units, fields = sum(_UNIT.fullmatch(field) is not None for field in row[:40]), filled(row[:40])
    return units * 2 >= fields and (units > 1 or units == fields)


def _is_series(numbers: list[str]) -> bool:
    """Such as 2019, 2020, 2021: names, more likely than measurements."""
    if len(numbers) < 2 or not all(number.isdecimal() for number in numbers):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(numbers)}
    if len(numbers) > 2 and all(1900 <= int(number) <= 2100 for number in numbers):
        return len(steps) == 1 and steps != {0}
    return steps == {1} or (len(steps) == 1 and min(steps) > 0 and len(numbers) > 3)


def _is_scale(numbers: list[str]) -> bool:
    """Such as wavelengths: too many, and all rising, to be a row of measurements by chance."""
    try:
        return len(numbers) > 7 and all(float(before) < float(after) for before, after in pairwise(numbers))
    except ValueError:
        return False


def _unlike_numbers(field: str, cells: list[str], in_series: bool) -> float:
    if is_word(field) and field not in cells:
        return 1 if re.search(r"\d[.,]\d", field) else 6  # "about 3.5" is no name
    if not field.isdecimal() or field in cells:
        return -1 if in_series else -2
    lengths = {len(cell) for cell in cells if cell.isdecimal()}
    if in_series:
        return 0 if len(field) in lengths else 1
    return -1 if len(field) in lengths else -0.5


def _unlike_words(field: str, cells: list[str]) -> float:
    if field.casefold() in map(str.casefold, cells):
        return -2
    if all(re.search(r"\d", cell) for cell in cells if cell):
        return -1 if re.search(r"\d", field) else 3
    distinct = len(set(cells))
    return 0 if distinct * 2 > len(cells) else 3 if distinct == 2 else 1
