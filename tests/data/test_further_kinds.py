"""Durations, dates, several answers, free text and logs: what each cell is read as, and when a rule stays silent."""

import io
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import logreg
from logreg.data.dataset import build_dataset
from logreg.data.dates import DateFormat, as_days
from logreg.data.durations import as_seconds, duration_text
from logreg.data.feature_kinds import possible_kinds, usual_kind
from logreg.data.preparing import as_table
from logreg.data.tokens import answers_in, words_in
from tests.callers import CHANNELS, OPTIONS, callers, clock, truth

RANDOM = np.random.default_rng(0)
ROWS = 300


def with_answer(cells, name="x"):
    random = np.random.default_rng(1)
    return pd.DataFrame({name: cells, "age": random.normal(size=len(cells)), "y": random.integers(0, 2, len(cells))})


def read(frame):
    return logreg.read_table(frame.to_csv(index=False).encode())


def drawn(*lists, form):
    return [form.format(*(RANDOM.choice(each) for each in lists)) for _ in range(ROWS)]


def notice(data, kind):
    return next((each for each in data.notices if each.kind == kind), None)


def taking(data, offer):
    return build_dataset(data.table, data.choices.but(**dict(offer.changes)), data.settings)


def ticked(cells, name="x", **options):
    return logreg.prepare(read(with_answer(cells, name)), "y", features=[name], hold_out="random", **options)


def test_the_fit_is_that_of_scikit_learn_on_the_values_behind_the_cells():
    true = truth()
    data = logreg.prepare(read(callers()), **OPTIONS | {"features": ["call length", "joined", "channels", "spend"]})
    rows = true.assign(spend=np.log(true.spend), days=true.days - 18_000)[["seconds", "days", *CHANNELS, "spend"]]
    reference = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    reference.fit(rows.iloc[data.train_rows], data.train.labels)
    model = logreg.solve(data).model
    assert model.coefficients.to_numpy()[1:] == pytest.approx(reference.coef_[0], rel=1e-5)
    assert list(model.coefficients.index[[1, 2, 3, -1]]) == [
        *("call length (seconds)", "joined (days)", "channels has “App”", "log(spend)")
    ]


def test_by_default_dates_and_text_wait_to_be_ticked_and_nothing_is_logged():
    data = logreg.prepare(read(callers()), "left")
    kinds = {column.name: column.kind for column in data.encoder.columns}
    assert kinds == {"call length": "duration", "channels": "answers", "spend": "number"}
    assert taking(data, notice(data, "duration").offers[0]).features == ["channels", "spend"]
    assert "channels=App, Phone" in taking(data, notice(data, "answers").offers[0]).encoder.term_names


def test_nothing_is_fitted_on_test_rows():
    frame = callers()
    data = logreg.prepare(frame, **OPTIONS)
    frame.loc[data.test_rows, ["note", "channels", "spend", "call length"]] = "zebra crossing", "Fax, App", -5.0, "9:00"
    assert logreg.prepare(frame, **OPTIONS).encoder.columns == data.encoder.columns


def test_the_menu_offers_what_a_column_could_be():
    table = read(callers().assign(day=drawn(range(1, 13), range(1, 13), form="{}/{}/2024") * 2))
    offered = {name: list(possible_kinds(table, name)) for name in table.frame}
    assert offered.pop("day") == ["date", "category", "date_day_first", "date_month_first"]
    assert offered.pop("channels")[:3] == ["answers", "category", "text"]
    assert offered == {
        "call length": ["duration", "category"],
        "joined": ["date", "category"],
        "note": ["text", "category"],
        "spend": ["number", "log", "category"],
        "left": ["category"],
    }


@pytest.mark.parametrize(
    ("kinds", "said"),
    [
        ({"spend": "logs"}, "no kind of column called logs"),
        ({"nothing": "log"}, "no column called nothing"),
        (["spend"], "kinds must give"),
        ({"note": "date"}, "holds no dates"),
        ({"note": "duration"}, "holds no durations"),
        ({"note": "log"}, "holds no numbers"),
    ],
)
def test_a_kind_that_cannot_be_is_refused(kinds, said):
    with pytest.raises(logreg.InputError, match=said):
        logreg.prepare(callers(), **OPTIONS | {"kinds": kinds})


def test_durations_are_read_as_seconds():
    seconds = {
        **{"38:52": 2332, "1:02:03": 3723, "0:07.25": 7.25, "125:00": 7500, "-1:30": -90, "95": 95, "2:30 PM": 52200},
        **{"1h 5m": 3900, "1h05": 3900, "45 min": 2700, "1.5 Hours": 5400, "2 days, 3 hrs": 183600, "PT1M30S": 90},
        **{"1 day, 14:52:00": 139920, "0 days 00:01:05": 65, "250ms": 0.25, "1,5 h": 5400},
    }
    assert as_seconds(pd.Series(list(seconds))).tolist() == list(seconds.values())
    assert np.isnan(as_seconds(pd.Series(["16:9", "1:75", "DNF", "p", "", None, "1-2 hours", "3 months"]))).all()
    assert as_seconds(pd.Series(map(duration_text, seconds.values()))).tolist() == list(seconds.values())


@pytest.mark.parametrize(
    ("name", "cells", "first"),
    [
        ("x", ["38:52", *map(clock, RANDOM.integers(10, 3500, ROWS))], 2332),
        ("x", ["1:02:03", *map(clock, RANDOM.integers(10, 9000, ROWS))], 3723),
        ("wait", ["3:05", "DNF", *map(clock, RANDOM.integers(10, 600, ROWS))], 185),
        ("sleep hours", ["7:30", *map(clock, RANDOM.integers(240, 600, ROWS))], 27000),
        ("x", ["1h 5m", *drawn(range(4), range(60), form="{}h {}m")], 3900),
        ("x", ["2 hours", *drawn(range(1, 60), ["min", "hours"], form="{} {}")], 7200),
    ],
)
def test_plain_durations_are_used_by_default(name, cells, first):
    data = logreg.prepare(read(with_answer(cells, name)), "y")
    assert data.encoder.read(data.table.frame)[0][0] == first
    assert notice(data, "duration").column == name


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("x", drawn(range(24), range(60), form="{:02}:{:02}")),
        ("time", drawn(range(8, 18), range(60), range(60), form="{}:{:02}:{:02}")),
        ("shift start", drawn(range(24), range(60), form="{:02}:{:02}")),
        ("x", drawn(range(1, 13), range(60), ["am", "pm"], form="{}:{:02} {}")),
        ("x", drawn(["50:50", "60:40", "70:30", "80:20"], form="{}")),
        ("x", drawn(["1:10", "1:20", "1:40", "1:80"], form="{}")),
        ("x", drawn(["16:9", "4:3", "21:9"], form="{}")),
        ("x", drawn(range(18, 36), range(18, 36), form="{}:{}")),  # handball
        ("odds", drawn(range(1, 50), range(10, 60), form="{}:{}")),
        ("x", drawn(["1d", "1w", "2w", "1m", "3m", "6m"], form="{}")),
        ("x", drawn(range(1, 90), form="{} min")),
        ("x", drawn(["20s", "30s", "40s"], form="{}")),
    ],
)
def test_clock_times_ratios_and_scores_are_no_durations(name, cells):
    data = logreg.prepare(read(with_answer(cells, name)), "y")
    assert "duration" not in [column.kind for column in data.encoder.columns]


def test_a_ticked_time_of_day_counts_from_midnight_and_says_so():
    data = ticked(["14:30", *drawn(range(24), range(60), form="{:02}:{:02}")])
    assert data.encoder.read(data.table.frame)[0][0] == 52200
    assert "times of day, counted from midnight: 14:30 is 14h 30m" in notice(data, "duration").message


def test_timedeltas_of_a_frame_and_of_a_workbook_are_durations():
    import openpyxl

    lengths = [timedelta(seconds=int(each)) for each in RANDOM.integers(60, 200_000, ROWS)]
    frame, book, saved = with_answer(lengths), openpyxl.Workbook(), io.BytesIO()
    for row in (list(frame), *zip(lengths, frame.age, frame.y, strict=True)):
        book.active.append(row)
    book.save(saved)
    for table in (as_table(frame), logreg.read_table(saved.getvalue())):
        seconds = logreg.prepare(table, "y").encoder.read(table.frame)[0]
        assert seconds == pytest.approx([each.total_seconds() for each in lengths])


@pytest.mark.parametrize(
    "form",
    [
        *("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%y-%m-%d", "%Y%m%d", "%d %b %Y", "%B %d, %Y", "%d-%b-%y"),
        *("%a, %d %b %Y", "%Y/%m/%d %H:%M", "%m/%d/%y %I:%M %p", "%Y-%m-%dT%H:%M:%SZ", "%Y年%m月%d日"),
    ],
)
def test_a_ticked_date_is_days(form):
    days = np.random.default_rng(2).integers(18_000, 19_500, ROWS)
    data = ticked(pd.to_datetime(days, unit="D").strftime(form))
    assert data.encoder.read(data.table.frame)[0].tolist() == days.tolist()
    assert not any(each.serious for each in data.notices)


def test_moments_stamps_and_periods_are_days():
    days = {"1970-01-02 12:00": 1.5, "1970-01-02T12:00:00+06:00": 1.25, "Feb 1970": 31, "1970-02": 31, "1970 Q2": 90}
    assert as_days(pd.Series(list(days)), DateFormat()).tolist() == list(days.values())
    assert as_days(pd.Series([45292, 20240101, 1704067200, 1704067200_000]), DateFormat()).tolist() == [19723] * 4
    assert as_days(pd.Series(pd.to_datetime(["2024-01-01"])), DateFormat()).tolist() == [19723]
    assert np.isnan(as_days(pd.Series(["2023-02-30", "03/04/2024", "soon", None, "13/13/2020"]), DateFormat())).all()


def test_short_years_of_birth_stay_in_one_run():
    born = pd.to_datetime(RANDOM.integers(-11_000, 13_000, ROWS), unit="D")
    data = ticked(born.strftime("%d/%m/%y"))
    assert data.encoder.read(data.table.frame)[0].tolist() == (born - pd.Timestamp(0)).days.tolist()


def test_dates_that_could_be_either_way_are_a_doubt_until_the_user_says():
    data = ticked(["03/04/2024", *drawn(range(1, 13), range(1, 13), form="{:02}/{:02}/2024")])
    doubt = notice(data, "date_order")
    assert doubt.serious
    assert "03/04/2024 is read as 4 Mar 2024" in doubt.message
    for offer, day in zip(doubt.offers, ("2024-04-03", "2024-03-04"), strict=True):
        settled = taking(data, offer)
        assert not notice(settled, "date_order")
        assert settled.encoder.read(data.table.frame)[0][0] == (pd.Timestamp(day) - pd.Timestamp(0)).days


def test_dates_in_both_orders_are_a_doubt():
    data = ticked(["12/25/2024", *drawn(range(1, 29), range(1, 13), form="{}/{}/2024")])
    assert "12/25/2024 has the month first" in notice(data, "date_order").message
    assert data.encoder.irregular(data.table.frame).iloc[0] == "day and month the other way round in x"


def test_answers_are_cut_at_their_separator_alone():
    assert answers_in(" Social (X, Y),Shop, ,", ",") == ["Social (X, Y)", "Shop"]
    assert answers_in("Yes, often;No", ";") == ["Yes, often", "No"]
    assert (answers_in("['a b', 'c']", ","), answers_in("[]", ",")) == (["a b", "c"], [])


@pytest.mark.parametrize("separator", [", ", ";", " | "])
@pytest.mark.parametrize("options", [CHANNELS, CHANNELS[:3], ("1", "2", "3", "4", "5"), tuple("ABCDEFGHIJKL")])
def test_several_answers_are_a_tick_each(separator, options):
    held = np.random.default_rng(3).random((ROWS, len(options))) < 0.4
    cells = [separator.join(np.array(options)[row]) or None for row in held]
    data = logreg.prepare(read(with_answer(cells)), "y", standardize=False)
    assert data.encoder.columns[0].tokens == options
    assert (data.encoder.encode(data.table.frame)[:, 1:-1] == held).all()


FIRST, LAST = ["John", "Mary", "James", "Ann", "Thomas"], ["Smith", "James", "Jones", "Thomas", "Lee"]


@pytest.mark.parametrize(
    "cells",
    [
        drawn(LAST, FIRST, form="{}, {}"),
        drawn(LAST, FIRST, ["", "", ", Jr."], form="{}, {}{}"),
        drawn(range(1, 9), ["High St", "Mill Rd"], ["", "Flat 2, "], ["Leeds", "York"], form="{2}{0} {1}, {3}, UK"),
        drawn(["1,200", "200", "1,500", "500", "2,200", "1", "none given"], form="{}"),
        drawn(["Yes, often", "Yes, sometimes", "No, never", "No", "Yes"], form="{}"),
        drawn(["Paris, France", "Lyon, France", "France", "Paris", "Rome, Italy", "Italy", "Lyon"], form="{}"),
        drawn(["Married, spouse present", "Married, spouse absent", "Single", "Widowed"], form="{}"),
        drawn(["Farming, forestry, fishing", "Sales", "Arts, design", "Legal"], form="{}"),
        drawn(["$10,000 to $19,999", "$20,000 to $29,999", "Under $10,000"], form="{}"),
        drawn(range(5), range(5), form="{}; {}"),
    ],
)
def test_other_commas_are_no_list_of_answers(cells):
    assert usual_kind(read(with_answer(cells)), "x") != "answers"


def test_words_are_found_in_any_script():
    assert words_in("WIN £900, it’s free! Call 0871234") == [
        *("win", "£", "(a number)", "it's", "free", "!", "call", "(a long number)")
    ]
    assert words_in("Größe बधाई 免费") == ["größe", "बधाई", "免", "费"]


def messages(rows=2000):
    """Words follow Zipf's law, and some are likelier in spam."""
    random = np.random.default_rng(4)
    words = np.array(["".join(letters) for letters in random.choice(list("abcdefghijklmnop"), (2000, 6))])
    usual = 1 / np.arange(3, 2003)
    odds = [each / each.sum() for each in (usual, usual * np.exp(random.normal(size=2000) * 1.3))]
    spam = random.random(rows) < 0.15
    texts = [" ".join(random.choice(words, random.integers(5, 25), p=odds[int(each)])) for each in spam]
    return pd.DataFrame({"id": range(rows), "label": np.where(spam, "spam", "ham"), "message": texts})


def test_a_file_of_messages_opens_and_does_about_as_well_as_scikit_learn():
    data = logreg.prepare(read(frame := messages()))
    assert (data.target, data.classes.yes, data.features) == ("label", "spam", ["message"])
    counts = CountVectorizer().fit_transform(frame.message)
    reference = LogisticRegression().fit(counts[data.train_rows], data.train.labels)
    wanted = roc_auc_score(data.test.labels, reference.decision_function(counts[data.test_rows]))
    assert logreg.evaluate(logreg.train(data).model, data).auc > wanted - 0.02


def test_words_stay_within_the_term_budget(monkeypatch):
    from logreg.data import token_columns
    from logreg.limits import Limits

    monkeypatch.setattr(token_columns, "LIMITS", Limits(terms=50))
    assert len(logreg.prepare(messages(600)).encoder.terms) <= 51


def test_names_alone_are_still_refused():
    names = [f"{first}{at} {last}" for at, (first, last) in enumerate(zip(FIRST * 20, LAST * 20, strict=True))]
    with pytest.raises(logreg.InputError, match="free text or names"):
        logreg.prepare(with_answer(names).drop(columns="age"), "y")


@pytest.mark.parametrize(
    ("lowest", "scale", "name", "log"),
    [
        (1, 1, "log(x)", np.log),
        (0, 1, "log(1 + x)", np.log1p),
        (0, 1e-4, "log(1 + x/0.0001)", lambda x: np.log1p(x / 1e-4)),
        (-40, 1, "±log(1 + |x|)", lambda x: np.sign(x) * np.log1p(abs(x))),
    ],
)
def test_a_log_takes_zeros_and_negatives(lowest, scale, name, log):
    numbers = np.r_[[lowest] * 20, np.random.default_rng(5).lognormal(2.5, 1, ROWS) + 1] * scale
    data = logreg.prepare(with_answer(numbers), "y", kinds={"x": "log"}, standardize=False)
    assert data.encoder.term_names[1] == name
    assert data.train.rows[:, 1] == pytest.approx(log(numbers[data.train_rows]))


def test_a_log_is_offered_where_it_clearly_helps_and_nowhere_else():
    data = logreg.prepare(callers(), "left")
    logged = taking(data, notice(data, "skewed").offers[0])
    assert logged.choices.kinds == (("spend", "log"),)
    assert not notice(logged, "skewed")

    random = np.random.default_rng(6)
    skewed, plain = random.lognormal(size=3000), random.normal(50, 10, 3000)
    wild = np.r_[[1e6] * 3, plain[3:]]
    for x, score in ((skewed, skewed - 1.5), (skewed, 0 * skewed), (wild, (plain - 50) / 5)):
        frame = pd.DataFrame({"x": x, "y": random.random(3000) < 1 / (1 + np.exp(-score))})
        assert not notice(logreg.prepare(frame, "y"), "skewed")
