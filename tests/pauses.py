"""Watching resumable work pause."""

from logreg.numerics import batches


def pause_at_every_step(monkeypatch):
    monkeypatch.setattr(batches, "_PIECE_CELLS", 0)


def partial_results(work):
    """What each report of progress offers at that moment, and then the result."""
    seen = []
    try:
        while True:
            if progress := next(work):
                seen.append(progress.so_far())
    except StopIteration as end:
        return [*seen, end.value]
