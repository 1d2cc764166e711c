"""The design matrix, with the few products that fitting needs. They skip the repeated values of indicator columns."""

from collections.abc import Iterator
from copy import copy
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import DTypeLike

from logreg.numerics.blocks import blocks_of
from logreg.numerics.loss import Array
from logreg.numerics.resumable import Resumable

_FEWEST_CELLS = 500_000  # a smaller table would not repay the import of SciPy
_FEWEST_TERMS = 24
_SAMPLE_ROWS = 255
_MOSTLY = 0.7  # of a column's cells hold one value, for it to be stored sparsely
_ENTRY_CELLS = 1.5  # the memory of a sparse entry
_MOST_MEMORY = 1 / 3  # of the dense matrix
_SPARSE_BLOCK_CELLS, _SPARSE_BLOCK_ROWS = 4_000_000, 16_384
_COPIED_CELLS = 16_000_000  # a smaller table keeps a dense copy in each precision, because batches come quicker from it
_TILE_CELLS, _SPARSE_TILE_CELLS = 32_768, 131_072
_SPARSE_GRAM = 1 / 12  # of the cells: with more entries, BLAS makes a Gram matrix sooner from the dense rows


class Block:
    """Some consecutive rows. Each product also takes a row of weights, or of errors, per model."""

    def __init__(self, rows: Array) -> None:
        self.rows = rows

    def scores(self, weights: Array) -> Array:
        return weights @ self.rows.T

    def sums(self, errors: Array) -> Array:
        return errors @ self.rows

    def gram(self, sizes: Array | None, chosen: Array | None, basis: Array | None) -> Array:
        rows = self.rows if chosen is None else self.rows.compress(chosen, axis=1)
        if sizes is not None:
            rows = rows * sizes[:, None]
        if basis is not None:
            rows = rows @ basis
        return rows.T @ rows


class _Layout(NamedTuple):
    dense: Array  # a mask of the columns that are kept whole
    usual: Array  # the value that most rows have in each of the others
    placing: Array  # (dense columns + 1, terms): puts each dense column in its place, and then adds the usual values


class _SparseBlock(Block):
    """`rows` is `numbers.T @ placing + entries`, where the last of the numbers is always 1."""

    def __init__(self, rows: Array, numbers: Array, placing: Array, entries: Any) -> None:
        super().__init__(rows)
        self._numbers, self._placing, self._entries, self._transposed = numbers, placing, entries, entries.T

    @classmethod
    def of(cls, rows: Array, layout: _Layout) -> "_SparseBlock":
        from scipy.sparse import csr_array  # here, because it would add a tenth of a second to every start

        unusual = rows != layout.usual
        unusual &= ~layout.dense
        cells = np.flatnonzero(unusual)
        cases, terms = np.divmod(cells.astype(np.int32), rows.shape[1])
        starts = np.r_[0, np.bincount(cases, minlength=len(rows)).cumsum()].astype(np.int32)
        entries = csr_array((rows.take(cells) - layout.usual.take(terms), terms, starts), rows.shape)
        numbers = np.ones((len(layout.placing), len(rows)), rows.dtype)
        numbers[:-1] = rows.compress(layout.dense, axis=1).T
        return cls(rows, numbers, layout.placing, entries.tocsc())

    def astype(self, dtype: DTypeLike, rows: Array) -> "_SparseBlock":
        old = self._entries
        entries = type(old)((old.data.astype(dtype), old.indices, old.indptr), old.shape)
        return _SparseBlock(rows, self._numbers.astype(dtype), self._placing.astype(dtype), entries)

    def scores(self, weights: Array) -> Array:
        scores = weights @ self._placing.T @ self._numbers
        scores += (self._entries @ weights.T).T
        return scores

    def sums(self, errors: Array) -> Array:
        return errors @ self._numbers.T @ self._placing + (self._transposed @ errors.T).T

    def gram(self, sizes: Array | None, chosen: Array | None, basis: Array | None) -> Array:
        if basis is not None or self._entries.nnz > _SPARSE_GRAM * self.rows.size:
            return super().gram(sizes, chosen, basis)
        entries = self._entries.copy() if chosen is None else self._entries[:, chosen]
        numbers, placing = self._numbers, self._placing if chosen is None else self._placing[:, chosen]
        if sizes is not None:
            numbers = numbers * sizes
            entries.data *= sizes[entries.indices]
        transposed = entries.T
        half = numbers @ numbers.T @ placing / 2 + (transposed @ numbers.T).T
        gram = np.vstack([placing, half]).T @ np.vstack([half, placing])
        gram += (transposed @ entries).toarray()
        return gram


class Design:
    """`rows`, a block at a time. A sparse block is made when it is first used, so that the work comes in pieces."""

    def __init__(self, rows: Array) -> None:
        self.rows, self.dtype = rows, rows.dtype  # that of its products
        self._layout = _sparse_layout(rows)
        count, terms = rows.shape
        self.parts = blocks_of(count, terms)
        if self._layout:
            self.parts = _slices(count, min(_SPARSE_BLOCK_ROWS, _SPARSE_BLOCK_CELLS // terms))
        self._blocks: list[Block | None] = [None] * len(self.parts)

    @property
    def is_sparse(self) -> bool:
        return self._layout is not None

    def blocks(self) -> Iterator[tuple[slice, Block]]:
        for at, part in enumerate(self.parts):
            if not (block := self._blocks[at]):
                rows = self.rows[part]
                block = self._blocks[at] = _SparseBlock.of(rows, self._layout) if self._layout else Block(rows)
            yield part, block

    def ready(self) -> "Design":
        """With every block made now."""
        self._blocks = [block for _, block in self.blocks()]
        return self

    def astype(self, dtype: DTypeLike) -> "Design":
        """In another precision. Sparse blocks share their positions, and need no second search.

        A large sparse design keeps its dense rows as they are, which saves more memory than its blocks take.
        """
        if not self.is_sparse:
            return Design(self.rows.astype(dtype))
        twin = copy(self)
        twin.rows, twin.dtype = (
            self.rows.astype(dtype) if self.rows.size < _COPIED_CELLS else self.rows,
            np.dtype(dtype),
        )
        twin._blocks = [cast(_SparseBlock, block).astype(dtype, twin.rows[part]) for part, block in self.blocks()]
        return twin

    def scoring(self, weights: Array) -> Resumable[Array]:
        """`weights @ rows.T`."""
        scores = np.empty((*weights.shape[:-1], len(self.rows)), np.result_type(self.dtype, weights))
        for part, block in self.blocks():
            scores[..., part] = block.scores(weights)
            yield None
        return scores

    def tiles(self, models: Array) -> Iterator[tuple[slice, slice, Array]]:
        """The scores of many models in pieces that fit the processor's cache: which rows, which models, the scores."""
        if self.is_sparse:
            for part, block in self.blocks():
                for group in _slices(len(models), max(1, _SPARSE_TILE_CELLS // len(block.rows))):
                    yield part, group, block.scores(models[group])
        else:
            for part in _slices(len(self.rows), max(64, _TILE_CELLS // len(models))):
                yield part, slice(None), models @ self.rows[part].T

    def gram(
        self, sizes: Array | None = None, chosen: Array | None = None, basis: Array | None = None
    ) -> Resumable[Array]:
        """`rows.T @ rows`: with each row times its size, for the terms in the mask `chosen`, and along `basis`."""
        total = np.empty(0)
        for part, block in self.blocks():
            gram = block.gram(None if sizes is None else sizes[part], chosen, basis)
            total = np.add(total, gram, out=total) if part.start else gram
            yield None
        return total


def _slices(count: int, size: int) -> list[slice]:
    return [slice(first, first + size) for first in range(0, count, size)]


def _sparse_layout(rows: Array) -> _Layout | None:
    """From a sample, which can only misjudge the speed. Scaling moves an indicator's zeros, but keeps them equal."""
    count, terms = rows.shape
    if rows.size < _FEWEST_CELLS or terms < _FEWEST_TERMS:
        return None
    sample = rows[np.random.default_rng(0).integers(count, size=_SAMPLE_ROWS)]
    usual = np.sort(sample, axis=0)[_SAMPLE_ROWS // 2]
    shares = (sample == usual).mean(axis=0)
    dense = shares < _MOSTLY
    if dense.sum() + 1 + _ENTRY_CELLS * (1 - shares[~dense]).sum() > _MOST_MEMORY * terms:
        return None
    usual = np.where(dense, 0, usual)
    return _Layout(dense, usual, np.vstack([np.flatnonzero(dense)[:, None] == np.arange(terms), usual]))
