"""A Parquet file as the columns that its CSV would give, so that they are typed by the same rules."""

import io

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from logreg.data.notices import Notice, NoticeKind
from logreg.data.reading.dialect import Dialect
from logreg.data.reading.layout import NO_ROWS, Layout
from logreg.data.reading.source import SAVE_AS, check_cells, check_size
from logreg.data.table import SAVED_INDEX, check_width
from logreg.errors import InputError
from logreg.phrases import counted, examples

_UNPACKED = "Unpacked, this file"
_PANDAS_INDEX = "__index_level_0__"


def is_parquet(raw: bytes) -> bool:
    return raw.startswith(b"PAR1\x15") or (raw.startswith(b"PAR1") and raw.endswith(b"PAR1"))


def parquet_columns(raw: bytes, notices: list[Notice]) -> tuple[list[pa.ChunkedArray], Layout]:
    try:
        table = _checked_table(raw, notices)
        columns = [_as_cells(column) for column in table.columns]
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError):
        raise InputError(f"This Parquet file is damaged, or of a kind that cannot be read here. {SAVE_AS}") from None
    names = [SAVED_INDEX if name == _PANDAS_INDEX else name for name in table.column_names]
    return columns, Layout(Dialect(",", '"'), 1, names, [], [], 2, 0, len(names))


def _checked_table(raw: bytes, notices: list[Notice]) -> pa.Table:
    facts = pq.read_metadata(io.BytesIO(raw))
    groups = [facts.row_group(at) for at in range(facts.num_row_groups)]
    check_width(facts.num_columns)
    check_cells(facts.num_rows, facts.num_columns)
    check_size(sum(group.total_byte_size for group in groups), _UNPACKED)
    if not facts.num_rows:
        raise InputError(NO_ROWS)
    # A text that is stored once may stand in every row, so it stays in its dictionary until that is measured.
    chunks = (group.column(at) for group in groups for at in range(facts.num_columns))
    coded = {chunk.path_in_schema for chunk in chunks if chunk.has_dictionary_page}
    file = pq.ParquetFile(pa.BufferReader(raw), metadata=facts, read_dictionary=list(coded))
    if nested := [field.name for field in file.schema_arrow if not _is_plain(field.type)]:
        message = f"Left out {counted(len(nested), 'column')} of lists, records or binary data: {examples(nested)}."
        notices.append(Notice(NoticeKind.NAMES, message))
    table = file.read([name for name in dict.fromkeys(file.schema_arrow.names) if name not in nested])
    if not table.num_columns:
        raise InputError(f"This Parquet file has no column of plain numbers or text. {SAVE_AS}")
    check_size(sum(_text_bytes(chunk) for column in table.columns for chunk in column.chunks), _UNPACKED)
    return table


def _is_plain(kind: pa.DataType) -> bool:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return not (pa.types.is_nested(kind) or isinstance(kind, pa.BaseExtensionType) or "binary" in str(kind))


def _text_bytes(cells: pa.Array) -> int:
    if not pa.types.is_dictionary(cells.type):
        return 0
    return pc.sum(pc.binary_length(cells.dictionary.cast(pa.large_string())).take(cells.indices), min_count=0).as_py()


def _as_cells(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Floats or text, with nulls for gaps."""
    kind = column.type
    if pa.types.is_floating(kind) or pa.types.is_decimal(kind):
        # By way of text, a narrow 0.1 stays 0.1.
        numbers = column if kind == pa.float64() else column.cast(pa.string()).cast(pa.float64())
        return pc.if_else(pc.is_finite(numbers), numbers, None)
    if pa.types.is_boolean(kind):
        return pc.if_else(column, "True", "False")
    texts = column.cast(pa.large_string())
    if pa.types.is_timestamp(kind):
        texts = pc.replace_substring_regex(texts, r"\.0+(\D|$)", r"\1")
        if pc.all(pc.ends_with(texts, " 00:00:00")).as_py():
            texts = pc.utf8_slice_codeunits(texts, 0, 10)
    return pc.if_else(pc.equal(texts, ""), None, texts)
