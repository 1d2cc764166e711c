"""Test rows must be new to the model."""

import numpy as np
import pandas as pd
import pytest

import logreg
from logreg.data.dataset import build_dataset
from logreg.data.table import Table
from logreg.settings import DEFAULTS


def people(rows=200, seed=0):
    random = np.random.default_rng(seed)
    numbers = random.normal(size=(rows, 3)).round(2)
    return pd.DataFrame(numbers, columns=list("abc")).assign(ill=random.integers(0, 2, rows))


def visits(name="patient_id", ids=None):
    return people().assign(**{name: np.arange(200) // 5 + 100 if ids is None else ids})


def days(form="%Y-%m-%d"):
    return people().assign(date=pd.date_range("2023-11-01", periods=200).strftime(form))


def prepared(frame, **options):
    return logreg.prepare(frame, "ill", **options)


def shared(data, values):
    return set(np.asarray(values)[data.train_rows]) & set(np.asarray(values)[data.test_rows])


def said(data):
    return [notice for notice in data.notices if notice.kind == "hold_out"]


def test_the_random_split_draws_the_rows_that_it_always_has():
    frame, random = people(), np.random.default_rng(3)
    frame.loc[:9, "ill"] = np.nan
    classes = (np.flatnonzero(frame.ill == answer) for answer in (0, 1))
    drawn = [random.choice(rows, round(len(rows) / 4), replace=False, shuffle=False) for rows in classes]
    data = prepared(frame, seed=3)
    assert data.test_rows.tolist() == sorted(np.concatenate(drawn))
    assert not said(data)


@pytest.mark.parametrize("name", ["patient_id", "Subject", "CustomerNo", "ID", "household"])
@pytest.mark.parametrize("ids", [np.arange(200) // 5, [f"P{row % 40}" for row in range(200)]], ids=["numbers", "text"])
def test_a_repeating_id_stays_on_one_side_and_is_left_out(name, ids):
    data = prepared(visits(name, ids))
    assert not shared(data, ids)
    assert (len(data.test_rows), data.features, data.left_out) == (50, list("abc"), {name: "an ID"})
    assert data.judged_on == f"on 50 test rows split off by {name}"


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("store_id", np.arange(200) % 5),
        ("subject", np.tile(["Maths", "Art", "Music", "Latin", "French", "Drama", "Sport", "Law"], 25)),
        ("family", np.arange(200) % 8),
        ("patient_id", np.arange(200) + 1000),
        ("patient_id", np.where(np.arange(200) < 20, 0, np.arange(200) + 1000)),
        ("age", np.arange(200) % 60),
    ],
)
def test_other_columns_are_no_subjects(name, values):
    data = prepared(visits(name, values))
    assert not said(data)
    assert data.subjects_of(data.train_rows) is None


def test_rows_with_no_id_are_not_one_subject():
    data = prepared(visits(ids=np.where(np.arange(200) < 90, np.nan, np.arange(200) // 5)))
    assert 0 < (data.test_rows < 90).sum() < 90


def test_a_named_id_is_used():
    assert prepared(visits(), features=["a", "patient_id"]).features == ["a", "patient_id"]


@pytest.mark.parametrize("seed", range(5))
def test_a_rare_class_of_two_subjects_reaches_both_sides(seed):
    data = prepared(visits().assign(ill=np.arange(200) < 10), seed=seed)
    assert (data.held_out.method, data.train.labels.sum(), data.test.labels.sum()) == ("groups", 5, 5)


@pytest.mark.parametrize("copied", [10, 200])
@pytest.mark.parametrize("numbered", [False, True])
def test_copies_stay_on_one_side(copied, numbered):
    origins = np.r_[np.arange(200), np.arange(copied)]
    frame = people().iloc[origins]
    data = prepared(frame.assign(row=np.arange(len(frame))) if numbered else frame)
    assert not shared(data, origins)
    assert said(data)[0].message.startswith(f"{copied} rows are copies")


def test_rows_that_match_by_chance_are_no_copies():
    random = np.random.default_rng(0)
    for rows, values in ((2000, 2), (2000, 10), (400, 8)):
        coarse = people(rows).assign(**{name: random.geometric(1 / values, rows) for name in "abc"})
        assert coarse.duplicated().any()
        assert not said(prepared(coarse))


def test_one_large_set_of_copies_is_left_alone():
    assert not said(prepared(people().iloc[np.r_[np.arange(200), np.zeros(20, int)]]))


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m/%d/%y %H:%M", "%d-%b-%y", "%b %d, %Y", "%Y年%m月%d日"]
)
@pytest.mark.parametrize("step", [1, -1])
def test_rows_in_date_order_are_tested_on_the_latest(form, step):
    data = prepared(days(form)[::step])
    assert set(data.table.frame.index[data.test_rows]) == set(range(150, 200))
    assert data.judged_on == "on the latest 25% by date (50 test rows)"


def test_shuffled_dates_and_birthdays_leave_the_split_random():
    assert not said(prepared(days().sample(frac=1, random_state=0)))
    assert not said(prepared(days().rename(columns={"date": "birth_date"})))


@pytest.mark.parametrize(
    "values",
    [
        np.arange(200) // 10,
        pd.date_range("2023-11-01", periods=200),
        pd.date_range("2023-11-01", periods=200).strftime("%d/%m/%y"),
        [f"wave {row // 10}" for row in range(200)],
        [f"Q{row // 10 % 4 + 1} {2020 + row // 40}" for row in range(200)],
    ],
)
def test_any_ordered_column_can_say_which_are_latest(values):
    data = prepared(people().assign(when=values).sample(frac=1, random_state=0), hold_out="latest", hold_out_by="when")
    assert set(data.table.frame.index[data.test_rows]) == set(range(150, 200))


def test_any_column_can_give_the_groups():
    data = prepared(visits("ward", np.arange(200) % 8), hold_out="groups", hold_out_by="ward")
    assert not shared(data, np.arange(200) % 8)
    assert "ward" in data.left_out


@pytest.mark.parametrize("frame", [days(), visits()], ids=["latest", "groups"])
def test_a_class_missing_from_a_side_gives_a_random_split_and_says_so(frame):
    frame = frame.assign(ill=np.arange(200) < 5)
    data = prepared(frame)
    assert data.test_rows.tolist() == prepared(frame, hold_out="random").test_rows.tolist()
    assert "random" in said(data)[0].message
    assert "random" in data.judged_on


@pytest.mark.parametrize("frame", [days(), visits(), pd.concat([people()] * 2)], ids=["latest", "groups", "copies"])
def test_each_rule_repeats_from_its_choices_and_is_undone_in_one_click(frame):
    data = prepared(frame)
    assert build_dataset(data.table, data.choices, DEFAULTS).test_rows.tolist() == data.test_rows.tolist()
    undone = build_dataset(data.table, data.choices.but(**dict(said(data)[0].offers[0].changes)), DEFAULTS)
    example = build_dataset(Table(data.table.frame, built_in=True), data.choices, DEFAULTS)
    assert undone.test_rows.tolist() == example.test_rows.tolist() != data.test_rows.tolist()
    assert not said(undone)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"hold_out": "groups"}, "No ID repeats"),
        ({"hold_out": "latest"}, "follow no date"),
        ({"hold_out_by": "a"}, "Say how a picks"),
        ({"hold_out": "groups", "hold_out_by": "ill"}, "what is predicted"),
        ({"hold_out": "latest", "hold_out_by": "colour"}, "neither dates nor numbers"),
    ],
)
def test_a_choice_that_cannot_be_followed_is_explained(options, words):
    with pytest.raises(logreg.InputError, match=words):
        prepared(people().assign(colour=["red", "blue"] * 100), **options)


@pytest.mark.parametrize(
    "name",
    [
        "hospital_number",
        "paciente",
        "Patientennummer",
        "Kundennummer",
        "Kunde",
        "cliente",
        "Proband",
        "Teilnehmer",
        "Case",
        "sid",
    ],
)
def test_a_subject_is_known_by_other_names(name):
    data = prepared(visits(name))
    assert not shared(data, np.arange(200) // 5)
    assert (data.held_out.column, data.features) == (name, list("abc"))


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("id_paciente", np.arange(200) // 20),
        ("customer_email", [f"{chr(97 + row % 15)}@example.com" for row in range(200)]),
        ("surname", [f"Mc{chr(97 + row % 8)}{chr(97 + row % 5)}" for row in range(200)]),
    ],
)
def test_few_subjects_addresses_and_names_are_kept_together(name, ids):
    assert not shared(prepared(visits(name, ids)), ids)


def test_an_id_that_most_rows_lack_does_not_pick_the_test_rows():
    frame = days().assign(parent_id=np.where(np.arange(200) % 3, np.nan, np.arange(200) // 6))
    assert prepared(frame).held_out.method == "latest"


@pytest.mark.parametrize(
    "unused",
    [
        {"loaded": np.random.default_rng(0).permutation(pd.date_range("2020", periods=300).astype(str))},
        {"file": np.repeat(["a.csv", "b.csv", "c.csv"], 100)},
    ],
)
def test_an_unused_column_hides_no_copies(unused):
    frame = pd.concat([people(100)] * 3).assign(**unused)
    data = prepared(frame, features=list("abc"))
    assert not shared(data, np.arange(300) % 100)
    assert said(data)[0].message.startswith("200 rows are copies")
    for again in (build_dataset(data.table, data.choices, DEFAULTS), prepared(frame, features=list("ab"))):
        assert again.test_rows.tolist() == data.test_rows.tolist()


@pytest.mark.parametrize("features", [["a"], ["age"], ["age", "sex"], ["a", "b", "sex"]])
def test_using_few_columns_makes_no_copies(features):
    random = np.random.default_rng(1)
    frame = people().assign(age=random.integers(20, 80, 200), sex=random.integers(0, 2, 200))
    assert prepared(frame, features=features).test_rows.tolist() == prepared(frame).test_rows.tolist()


@pytest.mark.parametrize(
    ("name", "values"),
    [("child_num", range(12)), ("PID", range(7)), ("subject_code", [f"MATH10{course}" for course in range(6)])],
)
@pytest.mark.parametrize("rows", [200, 600])
def test_a_count_or_a_category_under_a_doubtful_name_is_a_predictor(name, values, rows):
    data = prepared(people(rows).assign(**{name: np.random.default_rng(1).choice(values, rows)}))
    assert name in data.features
    assert not said(data)


@pytest.mark.parametrize(
    ("name", "subjects", "each"), [("ID", 10, 2), ("Tree", 5, 7), ("pid", 12, 11), ("patient_id", 8, 100)]
)
def test_a_small_study_has_subjects(name, subjects, each):
    ids = np.arange(subjects * each) % subjects + 1
    assert prepared(people(len(ids)).assign(**{name: ids})).held_out.column == name


@pytest.mark.parametrize("split", [{"hold_out": "random"}, {"hold_out": "groups", "hold_out_by": "ward"}])
def test_a_repeating_id_stays_out_whatever_the_split(split):
    frame = visits("patient", [f"P{row // 5}" for row in range(200)]).assign(ward=np.arange(200) % 8)
    assert prepared(frame, **split).left_out["patient"] == "an ID"
    assert prepared(frame, features=["a", "patient"], **split).features == ["a", "patient"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("quarter", pd.period_range("1920Q1", periods=200, freq="Q").astype(str)),
        ("quarter", [f"Q{row % 4 + 1} {1950 + row // 4}" for row in range(200)]),
        ("ts", 1_600_000_000 + 3600 * np.arange(200)),
        ("date", pd.date_range("1960-01-01", "1993-01-01", periods=200).strftime("%m/%d/%y")),
        ("date", pd.date_range("1972-01-01", "2025-01-01", periods=200).strftime("%m/%d/%y")),
    ],
)
def test_quarters_seconds_and_short_years_are_followed(name, values):
    assert prepared(people().assign(**{name: values})).test_rows.tolist() == list(range(150, 200))


def test_an_id_word_inside_a_name_needs_huge_numbers():
    huge = np.random.default_rng(0).integers(10**6, 10**10, 30)[np.arange(200) % 30]
    data = prepared(people().assign(in_reply_to_user_id_str=huge, failed_id_checks=np.arange(200) % 30))
    assert data.left_out == {"in_reply_to_user_id_str": "an ID"}


def test_cases_that_share_only_their_place_are_no_copies():
    village = np.arange(200) % 40
    frame = people().assign(d=np.arange(200) % 7, village=village, altitude=village * 7.5)
    assert not said(prepared(frame, features=["village", "altitude"]))


NAMES = np.array([f"{chr(65 + at % 26)}{'aeiou'[at % 5]}na" for at in range(40)])
BY_CHANCE = np.random.default_rng(0).integers(0, 40, 200)


@pytest.mark.parametrize("name", ["first_name", "Vorname", "surname"])
def test_namesakes_do_not_outrank_the_dates_or_an_id_for_each_person(name):
    dated = prepared(days().assign(**{name: NAMES[BY_CHANCE]}))
    assert dated.test_rows.tolist() == list(range(150, 200))
    assert (dated.subjects_of(dated.train_rows), dated.left_out[name]) == (None, "people's names")
    assert not said(prepared(people().assign(**{name: NAMES[BY_CHANCE]}, customer_id=np.arange(200) * 7)))


def test_by_itself_a_surname_is_a_subject_and_a_first_name_is_not():
    assert not shared(prepared(visits("surname", NAMES[BY_CHANCE])), BY_CHANCE)
    assert not said(prepared(visits("first_name", NAMES[BY_CHANCE]).assign(sex=BY_CHANCE % 2)))


@pytest.mark.parametrize(("who", "facts"), [(np.arange(200) % 40, {}), (BY_CHANCE, {"age": 20 + BY_CHANCE % 23})])
def test_a_first_name_is_a_subject_if_each_has_as_many_rows_or_one_age(who, facts):
    assert not shared(prepared(days().assign(first_name=NAMES[who], **facts)), who)


@pytest.mark.parametrize("labels", [["a.csv", "b.csv", "c.csv"], [1, 2, 3]])
def test_a_label_in_use_hides_no_copies(labels):
    data = prepared(pd.concat([people(100)] * 3).assign(file=np.repeat(labels, 100)))
    assert "file" in data.features
    assert not shared(data, np.arange(300) % 100)
    assert said(data)[0].message.startswith("200 rows are copies")


@pytest.mark.parametrize("levels", [(2, 2, 2, 2, 2, 2), (10, 10, 3), (20, 20), (4, 4, 4, 4)])
def test_the_rows_of_a_designed_experiment_are_no_copies(levels):
    frame = pd.DataFrame(np.ndindex(levels)).add_prefix("x")
    for ill in (frame.x0 >= frame.x1, np.random.default_rng(0).integers(0, 2, len(frame))):
        assert not said(prepared(frame.assign(ill=ill)))


def about_years(data):
    return [notice for notice in data.notices if notice.kind == "years"]


@pytest.mark.parametrize(("name", "first"), [("Year", 2010), ("fiscal_year", 1990), ("year", 81)])
def test_rows_in_the_order_of_years_are_named_and_one_click_tests_on_the_latest(name, first):
    data = prepared(people().assign(**{name: first + np.arange(200) // 25}))
    assert data.test_rows.tolist() == prepared(people()).test_rows.tolist()
    (notice,) = about_years(data)
    latest = build_dataset(data.table, data.choices.but(**dict(notice.offers[0].changes)), DEFAULTS)
    assert (latest.test_rows.tolist(), about_years(latest)) == (list(range(150, 200)), [])


def test_other_years_are_not_named():
    years = 2010 + np.arange(200) // 25
    others = {"birth_year": years, "year_of_study": years - 2009, "price": years, "year": years[BY_CHANCE * 5]}
    assert not about_years(prepared(people().assign(**others)))
    assert not about_years(prepared(days().assign(year=years)))
    for options in ({"hold_out": "random"}, {"test_share": 0}):
        assert not about_years(prepared(people().assign(year=years), **options))
