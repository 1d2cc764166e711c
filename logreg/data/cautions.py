"""What the user should know about the chosen columns before trusting a result."""

from collections.abc import Iterator, Sequence

import numpy as np

from logreg.data.cases import CaseIndex
from logreg.data.columns import MOST_LEVELS, CategoryColumn
from logreg.data.encoder import Encoder
from logreg.data.features import Feature
from logreg.data.notices import KNOWN_BEFORE, Notice, NoticeKind, Offer
from logreg.data.numerals import Array
from logreg.data.read_as import ReadAs
from logreg.data.split import sample_by_class
from logreg.phrases import counted, examples

_GIVES_AWAY = 0.99  # the share of each class, on average, that one column alone gets right
FEWEST_TO_JUDGE = 10  # rows of a class; with fewer, a column may separate them by luck
_GRAM_WORK = 2e9  # multiplications


def about_columns(features: Sequence[Feature], encoder: Encoder, cases: CaseIndex, target: str) -> Iterator[Notice]:
    sample = sample_by_class(cases.answers, 2000)
    rows, is_yes = cases.rows[sample], cases.answers[sample] == 1
    can_judge = min(is_yes.sum(), (~is_yes).sum()) >= FEWEST_TO_JUDGE
    for feature, column in zip(features, encoder.columns, strict=True):
        name = column.name
        if can_judge and feature.kind.read_as is not ReadAs.TEXT and _best_alone(feature, rows, is_yes) >= _GIVES_AWAY:
            message = (
                f"“{name}” alone predicts “{target}” almost without error. If it is worked out from the answer, "
                f"or is only known afterwards, it gives the answer away. {KNOWN_BEFORE}"
            )
            others = tuple(each.name for each in features if each.name != name)
            yield Notice(
                NoticeKind.LEAK, message, name, (Offer(f"Drop {name}", (("features", others),)),) * bool(others)
            )
        if isinstance(column, CategoryColumn) and column.pooled:
            outcome = "None is common enough to learn from, so the model ignores it."
            if kept := len(column.levels) - 1 - column.missing_term:
                outcome = f"It keeps {counted(kept, 'common value')} and pools the rest."
            yield Notice(NoticeKind.POOLED, f"{name} has very many values. {outcome}", name)
        if feature.kind.words:
            message = (
                f"{name} is read as numbers, but also holds {examples(feature.kind.words)}. "
                "A bound such as <5 counts as its number, and other words as gaps."
            )
            yield Notice(NoticeKind.WORDS, message, name)


def _best_alone(feature: Feature, rows: Array, is_yes: Array) -> float:
    """The balanced accuracy of the best rule on this column: one cut, a side for each category, or being a gap."""
    weights = np.where(is_yes, 1 / is_yes.sum(), -1 / (~is_yes).sum())
    if feature.kind.numeric:
        numbers = feature.numbers(rows)
        _, groups = np.unique(numbers, return_inverse=True)  # gaps come last, as one group
        leanings = np.bincount(groups, weights)
        by_gaps = leanings[-1] if np.isnan(numbers).any() else 0
        below = np.cumsum(leanings)
        return 0.5 + max(np.abs(below).max(), np.abs(below + by_gaps)[:-1].max(initial=0)) / 2
    groups = feature.labels(rows)[0] + 1
    if len(np.unique(groups)) > min(MOST_LEVELS, len(rows) / 5):
        return 0.5  # so many small groups would fit any answers
    return 0.5 + np.abs(np.bincount(groups, weights)).sum() / 4


def redundant_columns(encoder: Encoder, matrix: Array) -> Iterator[Notice]:
    """Columns with a term that earlier columns fix exactly. A sample finds them, and all rows confirm them."""
    terms = [term for term in encoder.terms[1:] if sum(power for _, power in term.powers) < 2]
    plain = matrix[:, 1 : len(terms) + 1]
    sample = plain[:: 1 + len(plain) // int(min(10_000, _GRAM_WORK / len(terms) ** 2))]
    if len(sample) < 2 * len(terms):
        return  # with so few rows, terms can fix each other by chance
    sample = sample - sample.mean(axis=0)
    sizes = np.linalg.norm(sample, axis=0)
    sizes[(sizes == 0) | (np.ptp(sample, axis=0) == 0)] = np.inf  # too small to square, or constant
    sample /= sizes
    gram = sample.T @ sample + 1e-11 * np.eye(len(terms))
    fixed = np.diag(np.linalg.cholesky(gram)) ** 2 < 1e-9
    named = set()
    for at in np.flatnonzero(fixed & np.isfinite(sizes))[:50]:
        earlier = np.flatnonzero(~fixed[:at])
        shares = np.linalg.solve(gram[np.ix_(earlier, earlier)], gram[earlier, at])
        parts, shares = earlier[np.abs(shares) > 1e-5], shares[np.abs(shares) > 1e-5]
        name = encoder.columns[terms[at].columns[0]].name
        sources = dict.fromkeys(encoder.columns[terms[part].columns[0]].name for part in parts)
        rest = plain[:, at] / sizes[at]
        for part, share in zip(parts, shares, strict=True):
            rest -= plain[:, part] * (share / sizes[part])
        sources.pop(name, None)
        if sources and name not in named and np.ptp(rest) < 1e-4 / np.sqrt(len(sample)):
            named.add(name)
            message = f"{terms[at].name} adds nothing: it follows exactly from {examples(sources)}."
            yield Notice(NoticeKind.REDUNDANT, message, name)
