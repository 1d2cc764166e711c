"""The guess at the target, which of its values are yes and no, and which rows are set aside."""

import numpy as np
import pandas as pd
import pytest

import logreg
from logreg.data.choices import Choices
from logreg.data.dataset import build_dataset
from logreg.data.suggest import suggest_target
from logreg.data.table import Table
from logreg.data.target_guess import possible_targets
from logreg.errors import InputError
from tests.references import logistic_regression

ROWS = 240
RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=ROWS)
COLUMNS = {
    "2": RANDOM.integers(2, size=ROWS),
    "3": RANDOM.choice(["a", "b", "c"], ROWS),
    "1": np.ones(ROWS, int),
    "many": RANDOM.choice(list("abcdefghijklmno"), ROWS),
    "word": np.repeat("Peru", ROWS),
    "tick": RANDOM.choice(["x", None], ROWS),
    "": X,
}
LETTERS = [
    b"We saw the new plan today\nand read the old one too\nbut kept the best for last\nso do not lose any sleep\n",
    b"Dear Ann, hello\nWe met, as planned\nYes, it went well\nSo, we had lunch\nSo, we went home\n",
    b"Dear team,\n\nThanks for the file, which I read today.\nThe numbers look fine, as far as I can tell.\n",
    b"Hi Ann,\nWe met on May 3, 2023\nand again on June 5, 2024\nIt all went very well.\nSee you soon.\nBest, Bo\n",
    b"Dear Sir,\nYes, we have it.\nNo, it is not free.\nThanks,\nBo\n",
]


def table_of(layout):
    """From "age sex:2": a measurement, and a column of two values."""
    return pd.DataFrame({name: COLUMNS[kind] for name, _, kind in (each.partition(":") for each in layout.split())})


def outcomes(sizes):
    values = [value for value, size in sizes.items() for _ in range(size)]
    return pd.DataFrame({"x": np.random.default_rng(1).normal(size=len(values)), "y": values})


def about_target(data):
    return [notice for notice in data.notices if notice.kind in ("yes_value", "neither", "set_aside")]


def taking(data, notice):
    return build_dataset(data.table, data.choices.but(**dict(notice.offers[0].changes)), data.settings)


@pytest.mark.parametrize(
    ("layout", "target"),
    [
        ("age heart_disease:2 ill:2", "ill"),
        ("default:2 age subscribed:2", "subscribed"),
        ("default:2 student:2 age", "default"),
        ("Survived:2 age alone:2", "Survived"),
        ("age is_fraud:2 online:2", "is_fraud"),
        ("loan_status:3 age Gender:2", "loan_status"),
        ("sex:2 age Group:3 height", "Group"),
        ("age class:3 sex:2", "class"),
        ("age_group:3 marital_status:3 height sex:2", "sex"),
        ("smoker:2 age Outcome:3", "Outcome"),
        ("age sex:2 target", "target"),
        ("age left:tick", "left"),
        ("age ill:2 n:2", "ill"),
        ("age price count", "price"),
        ("age price", "price"),
        ("age label:many height", "label"),
        ("age grade:3", "grade"),
        ("age price country:word", "price"),
        ("age price is_listed:1", "price"),
        ("status:word age ill:2", "ill"),
    ],
)
def test_one_guess_serves_suggest_and_prepare(layout, target):
    frame = table_of(layout)
    guess, choices = logreg.suggest(frame), logreg.prepare(frame).choices
    assert guess.target == target
    assert guess == (choices.target, choices.positive, choices.cutoff)


def test_successes_among_trials_need_no_yes():
    frame = pd.DataFrame({"dose": [1, 2, 3, 4], "trials": [40, 42, 38, 40], "successes": [2, 9, 20, 33]})
    assert logreg.suggest(frame) == ("successes", None, None)
    assert logreg.prepare(frame).rows_in_use == 160


@pytest.mark.parametrize("name", ["Freq", "patients"])
def test_the_count_of_a_cross_table_is_not_its_target(name):
    frame = pd.DataFrame({"dose": np.repeat([1, 2, 3], 3), "pain": ["mild", "bad", "worst"] * 3, name: range(5, 50, 5)})
    assert logreg.suggest(frame).target == "pain"


@pytest.mark.parametrize("layout", ["age sex:2 Outcome:1", "Outcome:1 age smoker:2", "age sex:2 late:1", "churn:1 age"])
def test_an_outcome_with_one_value_is_refused_and_other_targets_remain(layout):
    for ask in (logreg.suggest, logreg.prepare):
        with pytest.raises(InputError, match="only one value, “1”"):
            ask(table_of(layout))
    assert "age" in possible_targets(Table(table_of(layout)))


@pytest.mark.parametrize("letter", LETTERS, ids=range(len(LETTERS)))
def test_a_letter_has_nothing_to_predict(letter):
    table = logreg.read_table(letter)
    with pytest.raises(InputError, match="nothing to predict"):
        logreg.suggest(table)
    assert possible_targets(table) == ()


@pytest.mark.parametrize(("layout", "needed"), [("age y", "cut-off"), ("age y:3", "mean yes")])
def test_a_named_target_with_many_values_still_needs_its_yes(layout, needed):
    with pytest.raises(InputError, match=needed):
        logreg.prepare(table_of(layout), "y")


@pytest.mark.parametrize(
    "pair",
    [
        *(
            "1/0",
            "1/-1",
            "Evet/HAYIR",
            "tak/nie",
            "Sim/Nao",
            "Ναι/Όχι",
            "はい/いいえ",
            "예/아니요",
            "نعم/لا",
            "ano/ne",
            "J/N",
        ),
        *("Positive/Negative", "Approved/Rejected", "Pass/Fail", "Admitted/Denied", "+/-", "Fraud/Not Fraud"),
        *("ckd/notckd", "Survived/Did not survive", "Smoker/Non-smoker", "paid/unpaid", "合格/不合格", "left/no"),
    ],
)
@pytest.mark.parametrize("yes_rows", [20, 80])
def test_a_plain_yes_wins_however_common_and_in_silence(pair, yes_rows):
    yes, no = pair.split("/")
    data = logreg.prepare(outcomes({yes: yes_rows, no: 100 - yes_rows}), "y")
    assert (data.classes.positive, data.yes_rows, data.rows_in_use, about_target(data)) == ((yes,), yes_rows, 100, [])


@pytest.mark.parametrize(("common", "rare"), [("M", "F"), ("F", "M"), ("T", "C"), ("No. 1", "No. 2"), ("W", "N")])
def test_of_two_other_words_the_rarer_is_yes(common, rare):
    assert logreg.suggest(outcomes({common: 80, rare: 20})).positive == (rare,)


def test_of_1_and_2_the_yes_is_2_and_can_be_swapped():
    data = logreg.prepare(outcomes({1: 30, 2: 70}))
    (notice,) = about_target(data)
    assert (data.yes_rows, notice.message) == (70, "In y, 2 counts as yes and 1 as no.")
    swapped = taking(data, notice)
    assert (swapped.yes_rows, about_target(swapped)) == (30, [])


@pytest.mark.parametrize(
    ("sizes", "aside"),
    [
        ({"phone": 100, "mobile": 100, "unknown": 5}, 0),
        ({"phone": 100, "mobile": 100, "unknown": 4}, 4),
        ({"yes": 500, "no": 500, "maybe": 5}, 0),
        ({"yes": 50, "no": 50, "ask Ann": 4}, 4),
        ({"cat": 2000, "dog": 2000, "bird": 5}, 0),
        ({"a": 5, "b": 4, "c": 3}, 0),
        ({"+": 50, "++": 50, "-": 50}, 0),
        ({"yes": 50, "no": 50, "unknown": 50}, 50),
        ({"Pass": 50, "Fail": 50, "-": 50}, 50),
        ({"cat": 50, "dog": 50, "N/A": 30, None: 7}, 37),
        ({1: 50, 0: 50, 9: 10, 99: 10}, 20),
        ({1: 50, 0: 50, 2: 50, 9: 10}, 0),
        ({1: 50, 5: 50, 9: 10}, 0),
    ],
)
def test_only_what_is_no_answer_is_set_aside(sizes, aside):
    data = logreg.prepare(outcomes(sizes), "y", positive=next(iter(sizes)))
    assert (sum(sizes.values()) - data.rows_in_use, bool(about_target(data))) == (aside, bool(aside))
    again = build_dataset(data.table, data.choices, data.settings)
    assert (again.classes, again.notices, again.rows_in_use) == (data.classes, data.notices, data.rows_in_use)


def test_a_code_that_was_set_aside_can_be_counted_as_no():
    data = logreg.prepare(outcomes({1: 50, 0: 50, 9: 10}))
    (notice,) = about_target(data)
    assert notice.message == "Set aside 10 rows where y is “9”: neither yes nor no."
    counted = taking(data, notice)
    assert (counted.rows_in_use, counted.yes_rows, about_target(counted)) == (110, 50, [])


def test_a_value_of_the_target_can_be_made_a_gap():
    data = logreg.prepare(outcomes({1: 50, 0: 50, 8: 10}), "y", gaps={"y": [8]})
    assert (data.rows_in_use, data.yes_rows) == (100, 50)


def test_two_of_three_classes_give_the_model_of_their_rows_alone():
    frame = table_of("x y:3")
    data = logreg.prepare(frame, "y", positive="a", negative="B", test_share=0)
    two = frame[frame.y != "c"]
    reference = logistic_regression(tol=1e-10).fit(two[["x"]], two.y == "a")
    assert logreg.solve(data).model.coefficients["x"] == pytest.approx(reference.coef_[0, 0], abs=1e-6)
    assert (data.classes.no, data.rows_in_use) == ("y = b", len(two))
    assert logreg.prepare(frame, "y", negative=["a", "b"]).classes.positive == ("c",)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"positive": "a", "negative": ["a", "b"]}, "both yes and no"),
        ({"positive": "a", "negative": "z"}, "no value “z”"),
        ({"positive": "a", "negative": []}, "some, but not all"),
        ({"negative": "a"}, "mean yes"),
        ({"cutoff": 1, "negative": "a"}, "not both"),
    ],
)
def test_a_no_that_cannot_be_used_is_refused(options, said):
    with pytest.raises(InputError, match=said):
        logreg.prepare(table_of("x y:3"), "y", **options)


@pytest.mark.parametrize("tick", ["x", "✓", "Yes", 1, "churned"])
def test_ticks_and_blanks_are_yes_and_no(tick):
    data = logreg.prepare(outcomes({tick: 70, None: 30}))
    assert (data.classes.positive, data.classes.no, data.rows_in_use) == ((str(tick),), "y is blank", 100)
    assert taking(data, *about_target(data)).yes_rows == 30


@pytest.mark.parametrize("sizes", [{1: 98, None: 2}, {0: 70, None: 30}, {7: 70, None: 30}])
def test_one_value_with_gaps_is_no_tick(sizes):
    with pytest.raises(InputError, match="only one value"):
        logreg.prepare(outcomes(sizes))


@pytest.mark.parametrize("form", ["{}", "{} kg"])
@pytest.mark.parametrize("refused", [0, 100])
def test_a_measurement_gets_a_cutoff_with_units_or_many_refusals(form, refused):
    frame = outcomes({form.format(50 + at): 4 for at in range(15)} | {"refused": refused})
    data = logreg.prepare(frame)
    assert (data.target, data.choices.cutoff, data.rows_in_use, data.yes_rows) == ("y", 57, 60, 32)


def test_codes_that_were_made_categories_get_a_yes_and_no_cutoff():
    table = Table(outcomes(dict.fromkeys(range(10, 25), 8)))
    assert suggest_target(table, Choices("y")).cutoff == 17
    choices = suggest_target(table, Choices("y", kinds=(("y", "category"),)))
    assert (choices.cutoff, bool(choices.positive)) == (None, True)


def test_a_nine_beside_one_and_two_is_no_yes_and_is_a_doubt():
    data = logreg.prepare(outcomes({1: 200, 2: 100, 9: 30}))
    (doubt,) = (notice for notice in data.notices if notice.kind == "target_code")
    assert (data.classes.positive, data.rows_in_use) == (("2",), 330)
    for offer, rows in zip(doubt.offers, (300, 330), strict=True):
        after = logreg.prepare(data.table, "y", **{"positive": ["2"], **dict(offer.changes)})
        assert (after.rows_in_use, after.yes_rows) == (rows, 100)
        assert "target_code" not in [notice.kind for notice in after.notices]


@pytest.mark.parametrize("values", [(1, 5, 9), range(1, 10), (6, 7, 9)])
def test_a_nine_on_a_scale_is_no_doubt(values):
    data = logreg.prepare(outcomes(dict.fromkeys(values, 30)))
    assert "target_code" not in [notice.kind for notice in data.notices]
