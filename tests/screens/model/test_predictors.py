import json

import numpy as np
import pandas as pd
import pytest

import logreg
from logreg.numerics.resumable import completed
from logreg.screens.model.effects import weighing_effects
from logreg.screens.model.predictors import finding_predictors
from logreg.screens.model.predictors_panel import findings, ranked_chart
from logreg.screens.model.rates_panel import model_sentence, opened_panel, rates_of
from logreg.screens.model.what_if import typical_case
from tests.subscribers import subscribers, with_total

FRAME = subscribers(3000)
LEFT = FRAME.left == "yes"


def prepared(frame=FRAME, **options):
    return logreg.prepare(frame, "left", "yes", list(frame.columns.drop("left")), **options)


def found_in(frame=FRAME, **options):
    return completed(finding_predictors(prepared(frame, **options)))


def opened(frame, name, **options):
    data = prepared(frame, **options)
    model = logreg.solve(data).model
    effect = next(each for each in completed(weighing_effects(model, data)) if each.column.name == name)
    return rates_of(name, completed(finding_predictors(data)).rates[name], effect), model


def test_rates_are_those_of_a_pivot_table():
    rates = found_in().rates
    assert (
        dict(zip(rates["plan"].labels, rates["plan"].rates, strict=True)) == LEFT.groupby(FRAME.plan).mean().to_dict()
    )
    months = rates["months"]
    assert months.labels == ("under 15", "15 to 24", "25 to 34", "35 to 49", "50 to 59", "60 or more")
    ranges = pd.cut(FRAME.months, [0, 15, 25, 35, 50, 60, 99], right=False)
    assert months.rates == pytest.approx(LEFT.groupby(ranges).mean().to_numpy())


@pytest.mark.parametrize("column", ["plan", "bill"])
def test_a_few_gaps_are_not_counted_as_the_typical_value(column):
    observed = found_in(FRAME.assign(**{column: FRAME[column].mask(FRAME.index < 7)})).rates[column]
    assert (observed.labels[-1], observed.cases[-1], observed.yes[-1]) == ("(missing)", 7, LEFT[:7].sum())


@pytest.mark.parametrize(
    ("values", "first"),
    [(np.where(FRAME.index % 10, 0, FRAME.bill), "0"), (FRAME.bill * 1e-9, "under 4.6e-08"), (7.0, "7")],
    ids=["mostly zero", "tiny", "constant"],
)
def test_odd_numbers_get_ranges_that_hold_every_case(values, first):
    observed = found_in(FRAME.assign(odd=values)).rates["odd"]
    assert (observed.labels[0], observed.cases.sum()) == (first, len(FRAME))


def test_a_handful_of_cases_does_not_make_the_finding_and_noise_is_called_luck():
    plan = FRAME.plan.mask(FRAME.index.isin(FRAME.index[LEFT][:2]), "trial")
    said = findings(found_in(FRAME.assign(plan=plan, day=np.resize(list("abcdefg"), len(FRAME)))))
    by_name = {line.split(":")[0]: line for line in said[1:]}
    assert by_name["plan"].startswith(f"plan: {LEFT[plan == 'basic'].mean():.0%} for “basic”, ")
    assert [name for name, line in by_name.items() if "could be luck" in line] == ["day"]


def test_a_step_is_told_by_the_ends_of_its_scale():
    observed = found_in(FRAME.assign(left=np.where(FRAME.months < 20, "yes", "no"))).rates["months"]
    assert observed.extremes == (0, len(observed.labels) - 1)


def test_a_value_that_repeats_an_earlier_column_is_not_the_finding_again():
    support = np.where(FRAME.plan == "basic", "none", np.where(FRAME.index % 3, "phone", "mail"))
    found = found_in(FRAME.assign(support=support))
    later = found.rates[max("plan", "support", key=found.ranking.names.index)]
    assert not {later.labels[at] for at in later.extremes} & {"none", "basic"}


def test_overlap_between_numbers_is_their_squared_correlation():
    frame = with_total()
    found = found_in(frame, test_share=0)
    assert found.overlap.loc["months", "total"] == pytest.approx(frame.months.corr(frame.total) ** 2, abs=1e-3)
    assert ["months", "total"] in found.families
    assert "overlaps with months" in json.dumps(ranked_chart(found))


def test_a_category_overlaps_the_number_that_it_sets_and_no_other():
    price = FRAME.plan.map({"basic": 20, "plus": 80, "première": 50}) + np.random.default_rng(0).normal(0, 8, 3000)
    assert sorted(map(sorted, found_in(FRAME.assign(price=price)).families)) == [
        ["bill"],
        ["months"],
        ["plan", "price"],
    ]


def test_a_sign_that_the_overlap_turned_round_is_not_shown():
    rates, model = opened(with_total(), "total")
    assert model.coefficients["total"] > 0
    assert rates.observed.rates[0] > rates.observed.rates[-1]
    assert np.isnan(rates.curve).all()
    assert model_sentence(rates, ["months"]).startswith("No curve")


def test_nor_is_a_category_that_turned_round():
    random = np.random.default_rng(0)
    student = random.random(6000) < 0.4
    debt = random.normal(size=6000) + 1.5 * student
    left = np.where(random.logistic(size=6000) < 2 * debt - student - 1, "yes", "no")
    rates, model = opened(
        pd.DataFrame({"student": np.where(student, "is", "not"), "debt": debt, "left": left}), "student"
    )
    assert model.coefficients["student=not"] > 0
    assert rates.observed.rates[0] > rates.observed.rates[1]
    assert np.isnan(rates.curve).all()


@pytest.mark.parametrize("options", [{}, {"degree": 3}, {"degree": 2, "standardize": False}])
def test_the_curve_is_what_the_model_predicts(options):
    rates, model = opened(FRAME, "months", **options)
    cases = pd.DataFrame([typical_case(model) | {"months": value} for value in rates.observed.values])
    assert rates.curve == pytest.approx(model.predict_proba(cases))


def test_a_curve_that_turns_is_drawn():
    far = np.abs(FRAME.bill - 60) + np.random.default_rng(0).normal(0, 8, len(FRAME)) > 12
    curve = opened(FRAME.assign(left=np.where(far, "yes", "no")), "bill", degree=2)[0].curve
    assert min(curve[0], curve[-1]) > 2 * curve[2]


def test_every_kind_of_column_opens():
    frame = FRAME.assign(same=1.0, flag=FRAME.index % 2, shop=[f"s{at % 40}" for at in FRAME.index], empty=np.nan)
    data = prepared(frame)
    found, effects = completed(finding_predictors(data)), completed(weighing_effects(logreg.solve(data).model, data))
    drawn = {name: json.dumps(opened_panel(found, effects, [name]), default=repr) for name in data.features}
    assert "Not drawn: 27 rarer values" in drawn["shop"]
    assert "does not vary" in drawn["same"]


@pytest.mark.parametrize(
    ("cells", "kind", "first", "edge"),
    [
        ([f"{minutes:.0f}:00" for minutes in FRAME.months], "duration", "under 15m", "15m"),
        (
            pd.to_datetime(FRAME.months * 10 + 19000, unit="D").dt.strftime("%Y-%m-%d"),
            "date",
            "before 1 Jul 2022",
            "Jul 2022",
        ),
        (FRAME.months * 1000, "log", "under 15,000", "15,000"),
    ],
    ids=["duration", "date", "log"],
)
def test_a_measure_is_shown_in_its_own_units(cells, kind, first, edge):
    rates, _ = opened(FRAME.assign(months=cells), "months", kinds={"months": kind}, hold_out="random")
    assert (rates.observed.labels[0], rates.observed.edges[0]) == (first, edge)
    assert rates.observed.rates[0] == pytest.approx(
        LEFT[FRAME.months <= np.sort(FRAME.months)[rates.observed.cases[0] - 1]].mean()
    )
    assert (np.diff(rates.curve) < 0).all()


def test_a_case_counts_for_each_of_its_answers():
    random = np.random.default_rng(0)
    ticks = pd.DataFrame(random.random((len(FRAME), 3)) < 0.4, columns=["Phone", "Shop", "Web"])
    ticks["Phone"] |= LEFT & (random.random(len(FRAME)) < 0.5)
    frame = FRAME.assign(contact=[", ".join(ticks.columns[row]) or None for row in ticks.to_numpy()])
    observed = opened(frame, "contact", kinds={"contact": "answers"})[0].observed
    expected = {name: LEFT[ticks[name]].mean() for name in ticks} | {"(none)": LEFT[~ticks.any(axis=1)].mean()}
    assert dict(zip(observed.labels, observed.rates, strict=True)) == pytest.approx(expected)


def test_a_text_shows_its_most_telling_words():
    random = np.random.default_rng(0)
    filler = [first + second for first in "bdfgk" for second in ("an", "el", "it", "os", "um")]
    signs = np.where(random.random(len(FRAME)) < 0.15 + 0.7 * LEFT, "cancel", "thanks")
    frame = FRAME.assign(note=[" ".join([sign, *random.choice(filler, 5)]) for sign in signs])
    (said,) = (line for line in findings(found_in(frame, kinds={"note": "text"})) if line.startswith("note"))
    assert said.startswith(f"note: {LEFT[signs == 'cancel'].mean():.0%} with “cancel”, ")
    assert f"{LEFT[signs == 'thanks'].mean():.0%} with “thanks”" in said
    assert "“cancel”" in model_sentence(opened(frame, "note", kinds={"note": "text"})[0], [])


def test_a_column_that_overlaps_keeps_a_curve_that_goes_with_its_rates():
    close = FRAME.months + np.random.default_rng(1).normal(size=len(FRAME)) * FRAME.months.std() / 20
    rates, _ = opened(FRAME.assign(close=close), "close")
    assert rates.effect.headline.reliability.grade == "collinear"
    assert rates.curve[0] > rates.curve[-1]
    assert "Do not rely on its size: this column overlaps" in model_sentence(rates, ["months"])


def test_rates_that_another_column_turns_round_say_so():
    random = np.random.default_rng(0)
    ward = random.choice(list("abcdefgh"), 8000)
    severe = np.isin(ward, list("abcd"))
    treated = random.random(8000) < np.where(severe, 0.7, 0.3)
    left = random.random(8000) < 1 / (1 + np.exp(2 - 3.5 * severe + 0.7 * treated))
    frame = pd.DataFrame({"ward": ward, "treated": np.where(treated, "yes", "no"), "left": np.where(left, "yes", "no")})
    assert left[treated].mean() > left[~treated].mean()  # although treatment helps in every ward
    assert ["owing to other columns" in said for said in findings(found_in(frame))[1:]] == [False, True]
