"""What calamine does not tell about a sheet of an .xlsx file: hidden rows, formulas never calculated, and formats."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row (?=[^>]*\bhidden="(?:1|true)")[^>]*?\br="(\d+)"')
# With t="str", an empty value is the saved result "".
_UNSAVED = re.compile(
    rb'<(?:\w+:)?c (?![^>]*\bt="str")[^>]*?\br="([A-Z]+)\d+"[^>]*>\s*<(?:\w+:)?f\b(?:[^>]*/>|[^>]*>[^<]*</[\w:]+>)'
    rb"\s*(?:<(?:\w+:)?v\s*(?:/>|></[\w:]+>)\s*)?</(?:\w+:)?c>"
)
_STYLED = re.compile(rb'<(?:\w+:)?c (?=[^>]*\bs="(\d+)")[^>]*?\br="([A-Z]+)(\d+)"')
_PLAIN_FORMAT = re.compile(r"(?:#,##)?(0+)(?:\.(0+))?")
_BUILT_IN_FORMATS = {"2": "0.00", "4": "#,##0.00"}


class Padding(NamedTuple):
    """The fewest digits that a number's format shows on each side of the point."""

    before: int
    after: int


class Unseen(NamedTuple):
    hidden_rows: frozenset[int] = frozenset()  # positions, from 0
    unsaved_formulas: tuple[int, ...] = ()  # the position of the column of each


def unseen_in(raw: bytes, sheet: str) -> Unseen:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        xml = _sheet_part(archive, sheet)
    hidden = _HIDDEN_ROW.findall(xml) if b'hidden="1"' in xml or b'hidden="true"' in xml else []
    unsaved = _UNSAVED.findall(xml) if b"<f" in xml or b":f" in xml else []
    return Unseen(frozenset(int(row) - 1 for row in hidden), tuple(column_number(letters) - 1 for letters in unsaved))


def padded_cells(raw: bytes, sheet: str) -> Iterator[tuple[int, int, Padding]]:
    """The row and column, from 0, of each cell whose format adds zeros, as in 3.10 and 00501."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        paddings = _paddings(archive)
        xml = _sheet_part(archive, sheet) if paddings else b""
    for cell in _STYLED.finditer(xml):
        if padding := paddings.get(int(cell[1])):
            yield int(cell[3]) - 1, column_number(cell[2]) - 1, padding


def _paddings(archive: zipfile.ZipFile) -> dict[int, Padding]:
    """By the number of the style."""
    try:
        styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    except (KeyError, ElementTree.ParseError):
        return {}
    own = {each.get("numFmtId", ""): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    formats = _BUILT_IN_FORMATS | own
    codes = (formats.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    found = enumerate(map(_PLAIN_FORMAT.fullmatch, codes))
    return {at: Padding(len(plain[1]), len(plain[2] or "")) for at, plain in found if plain}


def column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum((code - 64) * 26**at for at, code in enumerate(letters[::-1]))


def _sheet_part(archive: zipfile.ZipFile, sheet: str) -> bytes:
    """Nothing for a workbook of another format."""
    try:
        book, links = (
            ElementTree.fromstring(archive.read(f"xl/{name}")) for name in ("workbook.xml", "_rels/workbook.xml.rels")
        )
        entry = {each.get("name"): each for each in book.iterfind(".//{*}sheet")}[sheet]
        link = {key.rpartition("}")[2]: value for key, value in entry.items()}["id"]
        target = {each.get("Id"): each.attrib["Target"] for each in links}[link]
        return archive.read(target[1:] if target.startswith("/") else f"xl/{target}")
    except (KeyError, ElementTree.ParseError):
        return b""
