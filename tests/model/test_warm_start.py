"""An optimum does not depend on where its search begins."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

import logreg
from logreg.model.solution import solving_afresh
from logreg.numerics.penalty import ElasticNet
from logreg.numerics.resumable import completed


@pytest.mark.parametrize("noise", [0, 1])
@pytest.mark.parametrize(("neighbour", "l2"), [(1e-4, 3e-4), (0.1, 0.3), (1e-5, 10), (10, 1e-4)])
def test_starting_at_another_penalty_finds_the_same_optimum(neighbour, l2, noise):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(300, 4)), columns=list("abcd"))
    frame["outcome"] = (frame.a - frame.b + noise * random.logistic(size=300) > 0).astype(int)
    data = logreg.prepare(frame, target="outcome")
    penalty, (rows, labels) = ElasticNet(l2), data.train

    best = completed(solving_afresh(data, penalty, near=logreg.solve(data, l2=neighbour)))

    peer = LogisticRegression(C=1 / (penalty.sharpness * len(rows)), solver="newton-cholesky", tol=1e-12)
    peer.fit(rows[:, 1:], labels)
    assert best.reached
    assert best.weights == pytest.approx(np.r_[peer.intercept_, peer.coef_[0]], abs=1e-5)
