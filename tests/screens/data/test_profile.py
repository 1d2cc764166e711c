"""Profiles are remembered with the table, so they must follow every choice that bears on them."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from logreg.data.choices import Choices
from logreg.data.dataset import build_dataset
from logreg.data.table import Table
from logreg.numerics.resumable import completed
from logreg.screens.data.profile import profiling
from logreg.settings import DEFAULTS
from tests.samples import customers


def test_a_profile_follows_the_classes_and_the_split():
    table = Table(frame := customers())
    for choices, settings in (
        (Choices("y"), DEFAULTS),
        (Choices("y"), DEFAULTS.but(split_seed=5)),
        (Choices("income", cutoff=20_000), DEFAULTS.but(split_seed=5)),
        (Choices("income", cutoff=30_000), DEFAULTS.but(split_seed=5)),
    ):
        data = build_dataset(table, choices, settings)
        auc = roc_auc_score(data.train.labels, frame.age[data.train_rows])
        assert [each.auc for each in completed(profiling(data, ["age"]))] == [pytest.approx(max(auc, 1 - auc))]


def test_a_profile_follows_its_kind_and_its_use():
    table = Table(customers(300).assign(term=["12 months", "36 months", "open"] * 100))

    def seen(**choices):
        (term,) = completed(profiling(build_dataset(table, Choices("y", **choices), DEFAULTS), ["term"]))
        return term.kind, term.gaps, term.in_use

    assert seen() == ("category", 0, True)
    assert seen(kinds=(("term", "number"),)) == ("number", 100, True)
    assert seen(features=("age",)) == ("category", 0, False)


def test_only_text_with_numbers_in_it_could_be_numbers():
    frame = customers(300).assign(term=["12 months", "36 months"] * 150, day=["2024-01-31", "2024-02-01"] * 150)
    profiles = completed(profiling(build_dataset(Table(frame), Choices("y"), DEFAULTS)))
    assert [each.name for each in profiles if "number" in each.kinds] == ["age", "income", "term"]


def test_dates_durations_answers_and_words_are_shown_as_such():
    frame, random = customers(600), np.random.default_rng(0)
    words = np.array([f"word{letter}{other}" for letter in "abcdefgh" for other in "abcdefgh"])
    frame = frame.assign(
        day=(pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 300, 600), "D")).astype("str"),
        call=[f"0:{minutes:02}:30" for minutes in random.integers(0, 60, 600)],
        via=random.choice(["Phone, Shop", "Phone", "Web, Shop", "Web", "Shop"], 600),
        note=[" ".join([*random.choice(words, 8), "winner" if yes else "meeting"]) for yes in frame.y],
    )
    names = ("day", "call", "via", "note")
    data = build_dataset(Table(frame), Choices("y", features=names, kinds=(("via", "answers"),)), DEFAULTS)
    day, call, via, note = completed(profiling(data, names))
    assert [each.kind for each in (day, call, via, note)] == ["date", "duration", "answers", "text"]
    assert "2024" in day.bins[0]
    assert call.bins[0] == "< 6m"
    training = frame.iloc[data.train_rows]
    assert via.yes_shares[via.bins.index("Shop")] == pytest.approx(
        training.via[training.y == 1].str.contains("Shop").mean()
    )
    assert abs(via.auc - 0.5) < 0.1
    assert (note.bins[0], note.bins[-1], note.auc) == ("winner", "meeting", 1)
