"""The target, the columns that are left out, the cautions and the profile."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from logreg.data import suggest
from logreg.data.choices import Choices
from logreg.data.dataset import build_dataset
from logreg.data.examples import example_table
from logreg.data.preparing import prepare
from logreg.data.suggest import suggest_choices
from logreg.data.table import Table
from logreg.data.target_values import is_measurement, target_values
from logreg.errors import InputError
from logreg.numerics.resumable import completed
from logreg.screens.data.profile import profiling
from logreg.settings import DEFAULTS

ROWS = 400
RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=ROWS)
Y = (X + RANDOM.normal(size=ROWS) > 0.5).astype(int)
BASE = pd.DataFrame({"x": X, "y": Y})


def repeated(**counts):
    return np.repeat(list(counts), list(counts.values()))


def target_labels(frame, name):
    return list(target_values(Table(frame), Choices(name)).sizes)


def noticed(data, kind):
    return [notice.column for notice in data.notices if notice.kind == kind]


@pytest.mark.parametrize(
    ("names", "target"),
    [("a Churn x b", "Churn"), ("a x b", "b"), ("id a b x", "a"), ("x a sex x2", "a"), ("default x y", "y")],
)
def test_the_target_is_guessed(names, target):
    columns = {"x": X, "x2": X**2, "id": np.arange(ROWS)}
    assert prepare(pd.DataFrame({name: columns.get(name, Y) for name in names.split()})).target == target


@pytest.mark.parametrize(
    ("labels", "yes", "aside"),
    [
        (repeated(YES=300, no=100), ("YES",), 0),
        (repeated(cat=300, dog=100), ("dog",), 0),
        (repeated(Y=100, yes=100, N=100, no=100), ("Y", "yes"), 0),
        (repeated(yes=150, no=150, NA=100), ("yes",), 100),
        (repeated(cat=299, dog=100, ask=1), ("dog",), 1),
        (repeated(**{"None": 300, "Mild": 100}), ("Mild",), 0),
    ],
)
def test_yes_is_the_obvious_label_and_notes_are_set_aside(labels, yes, aside):
    data = prepare(BASE.assign(y=labels), "y")
    assert (data.classes.positive, ROWS - data.rows_in_use) == (yes, aside)
    assert noticed(data, "set_aside") == ["y"] * bool(aside)


def test_a_small_third_class_is_not_a_stray_note():
    assert target_labels(BASE.assign(y=repeated(a=200, b=190, c=10)), "y") == ["a", "b", "c"]
    assert target_labels(BASE.assign(y=[2, *Y[1:]]), "y") == ["0", "1", "2"]


@pytest.mark.parametrize(
    ("values", "choices"),
    [
        (repeated(a=200, b=80, c=120), Choices("y", ("b",))),
        (repeated(fire=300, **{"not fire": 100}), Choices("y", ("fire",))),
        (np.arange(ROWS) % 4, Choices("y", ("1", "2", "3"))),
        (np.arange(ROWS) % 4 + 1, Choices("y", ("3", "4"))),
        (np.arange(ROWS) / 4, Choices("y", cutoff=50)),
        (np.maximum(np.arange(ROWS) - 300, 0), Choices("y", cutoff=1)),
    ],
)
def test_suggestions_can_be_trained_on(values, choices):
    table = Table(BASE.assign(y=values))
    assert suggest_choices(table) == choices
    assert 0 < build_dataset(table, choices, DEFAULTS).train.labels.mean() < 1


def test_a_measurement_needs_a_cutoff():
    frame = BASE.assign(x=[np.nan, 0.5, *X[2:]])
    assert is_measurement(Table(frame), Choices("x"))
    data = prepare(frame, "x", cutoff=0.5, test_share=0)
    assert data.train.labels.tolist() == (frame.x[1:] >= 0.5).tolist()
    assert (data.classes.yes, data.classes.no) == ("x ≥ 0.5", "x < 0.5")
    for options in ({}, {"cutoff": 99}, {"cutoff": float("nan")}):
        with pytest.raises(InputError, match="cut-off"):
            prepare(frame, "x", **options)


def test_a_cutoff_of_zero_has_no_sign():
    data = prepare(BASE, "x", cutoff=-0.0)
    assert (data.classes.yes, data.classes.no, str(data.choices.cutoff)) == ("x ≥ 0", "x < 0", "0.0")


def test_a_yes_is_suggested_among_many_names_without_adding_them_up_for_each(monkeypatch):
    sums = []
    monkeypatch.setattr(suggest, "sum", lambda sizes: sums.append(1) or sum(sizes), raising=False)
    names = ["common"] * 100 + [f"name {at}" for at in range(ROWS - 100)]
    assert suggest_choices(Table(BASE.assign(y=names)), "y").positive == ("common",)
    assert len(sums) == 1


def test_an_unknown_example_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match="tumours"):
        example_table("tumors")


UNFIT = {
    "customerID": (RANDOM.permutation(10_000)[:ROWS], "an ID"),
    "ref": ([f"A{at:05}" for at in range(ROWS)], "an ID"),
    "n": (RANDOM.permutation(ROWS) + 1, "row numbers"),
    "same": (7, "the same in every row"),
    "blank": (np.nan, "empty"),
    "note": ([f"called on day {at} again" for at in range(ROWS)], "free text or names"),
    "when": (pd.date_range("2020-01-01", periods=ROWS), "dates or times"),
    "day": ([f"{at % 9 + 1} Mar 2021" for at in range(ROWS)], "dates or times"),
}
FIT = {
    "salary": np.sort(RANDOM.permutation(900_000)[:ROWS]),
    "amount paid": RANDOM.permutation(9000)[:ROWS],
    "store_id": RANDOM.integers(5, size=ROWS),
    "number of visits": RANDOM.permutation(9000)[:ROWS],
    "weight": [f"{50 + at / 10} kg" for at in RANDOM.permutation(ROWS)],
    "level": ["<0.1", "refused", *map(str, X[2:] ** 2)],
    "ticked": RANDOM.choice(["x", None], ROWS),
}
MIXED = BASE.assign(**{name: values for name, (values, _) in UNFIT.items()}, **FIT)


def test_unfit_columns_are_left_out_with_a_reason_and_measurements_are_not():
    data = prepare(MIXED, "y")
    assert data.left_out == {name: reason for name, (_, reason) in UNFIT.items()}
    assert data.encoder.term_names[1:] == ["x", *list(FIT)[:-1], "ticked=x"]
    assert (data.id_column, noticed(data, "words"), noticed(data, "leak")) == ("customerID", ["level"], [])


def test_the_filled_in_choices_give_the_same_data_and_a_column_can_be_brought_back():
    data = prepare(MIXED, "y")
    again = build_dataset(data.table, data.choices, DEFAULTS)
    assert (again.encoder, again.left_out, again.notices) == (data.encoder, data.left_out, data.notices)
    back = prepare(MIXED, "y", features=["x", "n"])
    assert back.features == ["x", "n"]
    assert "n" not in back.left_out


def test_a_lone_counting_column_is_a_measurement():
    assert prepare(pd.DataFrame({"hours": range(1, 41), "y": Y[:40]})).features == ["hours"]


def test_rare_values_are_pooled_and_not_stored():
    towns = [f"town {at % 10}" if at < 300 else f"hamlet {at}" for at in range(ROWS)]
    encoder = prepare(MIXED.assign(town=towns), "y", features=["town", "ref"], hold_out="random").encoder
    assert encoder.columns[0].levels == (*(f"town {at}" for at in range(10)), "(other)")
    assert "hamlet" not in repr(encoder)
    assert "A00" not in repr(encoder)


def test_an_id_that_is_brought_back_is_said_to_be_ignored():
    data = prepare(MIXED, "y", features=["x", "ref"], hold_out="random")
    assert data.encoder.term_names == ["intercept", "x"]
    assert [notice.message for notice in data.notices] == [
        "ref has very many values. None is common enough to learn from, so the model ignores it."
    ]


@pytest.mark.parametrize("leak", [Y * 9 + RANDOM.random(ROWS), np.where(Y, "left", "here"), np.where(Y, X, np.nan)])
def test_a_column_that_gives_the_answer_away_is_named(leak):
    assert noticed(prepare(BASE.assign(leak=leak), "y"), "leak") == ["leak"]


@pytest.mark.parametrize("standardize", [True, False])
def test_redundant_columns_are_named_and_near_copies_are_not(standardize):
    other = RANDOM.normal(size=ROWS)
    frame = BASE.assign(other=other, both=X + 2 * other + 5, near=X + RANDOM.normal(0, 0.001, ROWS))
    assert noticed(prepare(frame, "y", standardize=standardize), "redundant") == ["both"]


def test_numbers_too_small_to_square_do_not_hide_a_redundant_column():
    frame = BASE.assign(tiny=X[::-1] * 1e-200, twice=2 * X)
    assert noticed(prepare(frame, "y"), "redundant") == ["twice"]


def test_a_class_too_small_to_test_on_is_named():
    assert noticed(prepare(BASE.assign(y=repeated(a=394, b=6))), "small_class") == ["y"]
    assert not prepare(BASE).notices


def test_the_profile():
    noise = RANDOM.integers(100, size=ROWS).astype(str)
    frame = MIXED.assign(down=-X, gappy=np.where(X > 1, np.nan, X), noise=np.char.add("n", noise))
    frame["side"] = np.where(X > 0, "up", "down")
    by_name = {each.name: each for each in completed(profiling(prepare(frame, "y", test_share=0)))}
    assert by_name["x"].auc == pytest.approx(roc_auc_score(Y, X)) == by_name["down"].auc
    assert by_name["side"].auc == pytest.approx(roc_auc_score(Y, X > 0), abs=0.01)
    assert by_name["side"].yes_shares == pytest.approx([(X[Y == 1] <= 0).mean(), (X[Y == 1] > 0).mean()])
    assert abs(by_name["noise"].auc - 0.5) < 0.1
    assert by_name["gappy"].gaps == (X > 1).sum()
    assert sum(by_name["gappy"].no_shares) == pytest.approx((X[Y == 0] <= 1).mean())
    assert (by_name["ref"].in_use, by_name["ref"].left_out, by_name["ref"].bins) == (False, "an ID", ())
