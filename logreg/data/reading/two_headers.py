"""A header of two rows: a question or a group above, and its parts below."""

from logreg.data.numerals import is_number
from logreg.data.reading.header import FirstRows, Row, filled, is_word

_SAYS_NOTHING = ("Response", "Open-Ended Response")  # what survey tools put under a question of one part


def joined_names(upper: Row, lower: Row) -> Row:
    """A name above holds for the blanks to its right, as a merged cell does."""
    names, group = [], ""
    for above, below in zip(upper, lower, strict=True):
        part = "" if below == above or (above and below in _SAYS_NOTHING) else below
        whole = above or (group if part else "")
        group = whole if part else ""
        names.append((" " if whole.endswith(("?", ":", ".")) else ": ").join(filter(None, (whole, part))))
    return names


def upper_of_two(top: FirstRows, header: int, may_look_up: bool) -> int | None:
    """The position of the first of two rows that are both needed to tell the columns apart, one being `header`."""
    rows = top.rows
    parts_follow = header + 2 < len(rows) and _lacks_names(rows[header]) and _names_parts(top, header + 1)
    if parts_follow and _better_joined(rows[header], rows[header + 1]):
        return header
    if may_look_up and header and header - 1 not in top.titles:
        upper = rows[header - 1]
        if filled(upper) > 1 and not upper[0].endswith(":") and _better_joined(upper, rows[header]):
            return header - 1
    return None


def _lacks_names(row: Row) -> bool:
    """A blank first name is only a saved index."""
    return "" in row[1:] or len(set(row)) < len(row)


def _names_parts(top: FirstRows, at: int) -> bool:
    row = top.rows[at]
    if any(map(is_number, (row[column] for column in top.number_columns))):
        return False
    if any(is_word(row[column]) for column in top.number_columns):
        return True
    return any(field in _SAYS_NOTHING and field not in cells for field, *cells in zip(*top.rows[at:], strict=True))


def _better_joined(upper: Row, lower: Row) -> bool:
    def distinct(row: Row) -> int:
        return len(set(row) - {"", *_SAYS_NOTHING})

    return distinct(joined_names(upper, lower)) > max(distinct(upper), distinct(lower))
