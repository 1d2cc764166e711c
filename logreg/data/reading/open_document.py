"""What calamine does not tell about a sheet of an .ods file: hidden rows, and formulas never calculated."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

from logreg.data.reading.sheet_xml import Unseen

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_CONTENT = "content.xml"
_MAY_BE_UNSEEN = re.compile(rb':(?:visibility=["\'](?:collapse|filter)|formula=)')


def unseen_in_open_document(raw: bytes, sheet: str, height: int) -> Unseen | None:
    """None for a workbook of another format. Past the `height` in use, a million empty rows may be hidden."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if _CONTENT not in archive.namelist():
            return None
        xml = archive.read(_CONTENT)
    hidden: set[int] = set()
    unsaved: list[int] = []
    top = 0
    for row in _rows(xml, sheet) if _MAY_BE_UNSEEN.search(xml) else ():
        bottom = top + int(row.get(f"{_TABLE}number-rows-repeated", 1))
        if row.get(f"{_TABLE}visibility", "visible") != "visible":
            hidden.update(range(top, min(bottom, height)))
        top, column = bottom, 0
        for cell in row:
            if f"{_TABLE}formula" in cell.attrib and _VALUE_TYPE not in cell.attrib and not len(cell):
                unsaved.append(column)
            column += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
    return Unseen(frozenset(hidden), tuple(unsaved))


def _rows(xml: bytes, sheet: str) -> Iterator[ElementTree.Element]:
    name = None
    for event, element in ElementTree.iterparse(io.BytesIO(xml), ("start", "end")):
        if event == "start" and element.tag == f"{_TABLE}table":
            name = element.get(f"{_TABLE}name")
        elif event == "end" and element.tag == f"{_TABLE}table-row":
            if name == sheet:
                yield element
            element.clear()
