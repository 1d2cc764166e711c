"""The score of the visitor's own model, and what their last change of columns did to it."""

from dataclasses import dataclass
from hashlib import sha256
from math import isnan
from typing import NamedTuple

from logreg.data.dataset import Dataset
from logreg.metrics.evaluation import Evaluation
from logreg.metrics.ranking import Ranking
from logreg.model.model import Model
from logreg.numerics.resumable import Resumable
from logreg.phrases import UNDEFINED, counted, listed, shortened
from logreg.state.results import Results, model_key

_MOST_NAMED = 2
_WORTH_SAYING = 0.01  # between the run's score and the exact fit's


class Score(NamedTuple):
    auc: float
    exact: bool
    columns: frozenset[tuple[int, str | None]]  # each position, with its chosen kind: a new name is no change
    conditions: object  # all else that decides it


@dataclass
class Scores:
    """The last two that were on show."""

    now: Score | None = None
    before: Score | None = None

    def show(self, score: Score) -> None:
        if self.now and score.conditions != self.now.conditions:
            self.before = None
        elif self.now and score.columns != self.now.columns:
            self.before = self.now
        self.now = score


def score_of(results: Results) -> Score | None:
    data, model = results.work.data, results.model()
    if not model:
        return None
    auc = results.job("score", model_key(model), lambda: _scoring(model, data), "Scoring").result
    if auc is None:
        return None
    position_of, choices = data.table.frame.columns.get_loc, data.choices
    columns = frozenset((position_of(name), choices.kind_of(name)) for name in data.features)
    judged = data.cache.get(
        score_of, lambda: sha256(data.judged_rows.tobytes() + data.judged.labels.tobytes()).digest()
    )
    settings = model.settings.but(start=(), threshold=0.5)
    rules = [values for _, values in choices.gaps], choices.codes, choices.missing_terms
    return Score(auc, model.exact, columns, (results.work.source.serial, judged, settings, rules, model.exact))


def _scoring(model: Model, data: Dataset) -> Resumable[float]:
    scores = yield from data.judged.design.scoring(model.weights)
    return Evaluation(scores, data.judged.labels).auc


def score_text(auc: float) -> str:
    return UNDEFINED if isnan(auc) else f"{auc:.3f}"


def change_sentence(data: Dataset, scores: Scores) -> str:
    now, before = scores.now, scores.before
    if not now or not before or isnan(now.auc + before.auc):
        return ""
    were, are = (dict(score.columns).keys() for score in (before, now))
    changed = dict(now.columns - before.columns).keys() & were

    def named(positions: set[int]) -> str:
        names = [shortened(data.table.frame.columns[at], 24) for at in sorted(positions)]
        return listed(names) if len(names) <= _MOST_NAMED else counted(len(names), "column")

    forms = (("with {}", are - were), ("without {}", were - are), ("with {} read another way", changed))
    what = ", ".join(form.format(named(positions)) for form, positions in forms if positions)
    change = round(now.auc, 3) - round(before.auc, 3)  # so that the figures on screen add up
    return f"{f'{change:+.3f}'.replace('-', '−') if change else 'No change'} {what}"


def meaning_sentence(data: Dataset, score: Score, ranking: Ranking) -> str:
    whose = "the exact fit" if score.exact else "your run"
    sentence = f"AUC of {whose} {data.judged_on}. 0.5 is a coin toss and 1 is perfect."
    if ranking.finished and not abs(ranking.aucs[-1] - score.auc) < _WORTH_SAYING and not isnan(ranking.aucs[-1]):
        sentence += f" An exact fit with no penalty scores {score_text(ranking.aucs[-1])}."
    return sentence
