"""Small seeded tables that several test files share. The target is always the column `y`."""

import numpy as np
import pandas as pd

import logreg


def with_outcome(frame, scores, seed=0):
    """The frame with a `y` drawn from these log odds."""
    noise = np.random.default_rng([seed, 1]).logistic(size=len(frame))
    return frame.assign(y=(np.asarray(scores) > noise).astype(int))


def measurements(rows=300, columns=3, seed=0, intercept=0.3):
    """Bell-shaped columns x0, x1, ... that predict `y` moderately well."""
    random = np.random.default_rng(seed)
    values = random.normal(size=(rows, columns))
    frame = pd.DataFrame(values, columns=[f"x{number}" for number in range(columns)])
    return with_outcome(frame, intercept + values @ np.linspace(1.5, -1, columns) / np.sqrt(columns / 2), seed)


def customers(rows=400, seed=0):
    """Two numbers in very different units, and a category."""
    random = np.random.default_rng(seed)
    age, income = random.uniform(18, 80, rows), random.lognormal(10, 0.5, rows)
    plan = random.choice(["basic", "plus", "premium"], rows)
    scores = (age - 45) / 20 - (income - 25_000) / 15_000 + (plan == "plus")
    return with_outcome(pd.DataFrame({"age": age, "income": income, "plan": plan}), scores, seed)


def prepared(frame, test_share=0, **options):
    """Every column but `y` as a feature, and by default every row for training."""
    features = [name for name in frame.columns if name != "y"]
    return logreg.prepare(frame, target="y", features=features, test_share=test_share, **options)


def categories(rows=20_000, columns=3, levels=25):
    """Two numbers, and categories g0, g1, ... whose levels are equally common."""
    random = np.random.default_rng(1)
    frame = measurements(rows, 2).drop(columns="y")
    scores = frame.x0.to_numpy()
    for column in range(columns):
        chosen = random.integers(levels, size=rows)
        frame[f"g{column}"] = np.array([f"kind {level}" for level in range(levels)])[chosen]
        scores = scores + random.normal(0, 0.5, levels)[chosen]
    return with_outcome(frame, scores)
