"""Profiles are remembered with the table, so they must follow every choice that bears on them."""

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
