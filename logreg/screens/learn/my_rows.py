"""What several lessons point out in the visitor's own table."""

from typing import NamedTuple

from logreg.model.run import Run
from logreg.numerics.loss import case_losses, sigmoid
from logreg.phrases import count, percent, shortened


class CostliestRow(NamedTuple):
    said: str  # a sentence without its full stop
    chance: float  # that the model gave to its true answer
    price: float
    share: float  # of all the training rows' prices


def costliest_row(run: Run) -> CostliestRow:
    rows, labels = run.data.train
    scores = run.model.scores(rows)
    prices = case_losses(scores, labels)
    worst = prices.argmax()
    truth, sign = (run.data.classes.yes, 1) if labels[worst] else (run.data.classes.no, -1)
    chance, price = float(sigmoid(sign * scores)[worst]), float(prices[worst])
    said = (
        f"Your costliest training row is row {count(run.data.train_rows[worst] + 1)}. It is {shortened(truth)}, and "
        f"the model gave that {percent(chance)}"
    )
    return CostliestRow(said, chance, price, price / float(prices.sum()) if price else 0.0)
