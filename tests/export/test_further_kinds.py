"""A model with every further kind of column: saved, given a second file, scripted and asked what if."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import logreg
from logreg.documents.report import reporting
from logreg.export.predictions import predictions
from logreg.export.script import repeat_script
from logreg.export.second_file import read_second_file
from logreg.model.model import model_text
from logreg.numerics.resumable import completed
from logreg.screens.model.what_if import what_if
from tests.callers import CHANNELS, OPTIONS, callers, truth
from tests.decisions import decide

FIXTURE = Path(__file__).parent.parent / "fixtures" / "model_version_3_kinds.json"
MODEL = logreg.load_model(FIXTURE)


def second(frame, model=MODEL):
    table = read_second_file(frame.to_csv(index=False).encode(), model)
    return predictions(model, table.frame, table.written)


def test_the_saved_file_predicts_by_its_own_equation():
    true, w = truth(30, seed=1), json.loads(FIXTURE.read_text("utf-8"))["coefficients"]
    score = w["intercept"] + w["call length (seconds)"] * true.seconds + w["joined (days)"] * true.days
    score += w["log(spend)"] * np.log(true.spend) + sum(w[f"channels has “{each}”"] * true[each] for each in CHANNELS)
    score += [sum(w[f"note has “{word}”"] for word in set(note.split())) for note in true.note]
    wanted = 1 / (1 + np.exp(-score.to_numpy()))
    for dates in ("%d/%m/%Y", "%Y-%m-%d", "%d %B %Y"):
        assert second(callers(30, 1, dates))["Probability of left = yes"].to_numpy() == pytest.approx(wanted)
    alone = [second(callers(30, 1).iloc[[at]])["Probability of left = yes"].iloc[0] for at in range(10)]
    assert alone == pytest.approx(wanted[:10])
    assert logreg.load_model(model_text(MODEL).encode()).encoder == MODEL.encoder


def test_a_second_file_with_its_dates_in_another_order_is_refused():
    swapped = callers(30, 1, "%m/%d/%Y")
    for predict in (second, MODEL.predict_proba):
        with pytest.raises(logreg.InputError, match="joined has the month first"):
            predict(swapped)


def test_after_training_on_plain_dates_a_second_file_must_show_its_order():
    model = logreg.solve(logreg.prepare(callers(dates="%Y-%m-%d"), **OPTIONS)).model
    wanted = model.predict_proba(callers(30, 1, "%Y-%m-%d"))
    assert model.predict_proba(callers(30, 1, "%m/%d/%Y")) == pytest.approx(wanted)
    with pytest.raises(logreg.InputError, match="could have the day or the month first"):
        model.predict_proba(callers(3).assign(joined="03/04/2021"))


def test_what_a_second_file_gets_wrong_is_named():
    odd = {"call length": "long", "joined": "soon", "channels": "phone, Fax", "note": "zebra", "spend": -3}
    said = second(pd.concat([pd.DataFrame([odd, odd | {"spend": 0}]), callers(5)]))
    assert said["Filled in"].iloc[0] == (
        "not a duration in call length; not a date in joined; rare or new answer in channels; no known word in note"
    )
    assert said.Caution.iloc[:3].tolist() == ["spend is far outside the training range"] * 2 + [""]
    assert said["Probability of left = yes"].between(0, 1).all()


@pytest.mark.parametrize(
    ("column", "changes"),
    [
        (1, {"date_format": {"order": "ydm", "first_year": 1969}}),
        (2, {"separator": ""}),
        (2, {"answers": ["App"] * 4}),
        (4, {"log_shift": -1}),
        (4, {"seen": [-1, 5]}),
        (4, {"typical": -1}),
    ],
)
def test_a_damaged_column_is_refused(column, changes):
    document = json.loads(FIXTURE.read_text("utf-8"))
    document["transform"]["columns"][column] |= changes
    with pytest.raises(logreg.InputError, match="damaged"):
        logreg.load_model(json.dumps(document).encode())


def test_the_script_repeats_the_kinds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    callers().to_csv("callers.csv", index=False)
    data = logreg.prepare(logreg.read_table("callers.csv"), **OPTIONS)
    model, names = logreg.train(data).model, {}
    script = repeat_script(model, data, "callers.csv")
    exec(script, names)
    assert "kinds={'spend': 'log'}" in script
    assert names["model"].coefficients.to_dict() == model.coefficients.to_dict()


def test_what_if_takes_a_typed_message_and_gives_each_word_its_push():
    row = callers(5).iloc[[2]]
    start = what_if(MODEL, row)
    assert what_if(MODEL, start.case).probability == pytest.approx(MODEL.predict_proba(row)[0])
    typed = what_if(MODEL, start.case | {"note": "Please CANCEL, zebra"})
    assert typed.probability == pytest.approx(MODEL.predict_proba(row.assign(note="please cancel"))[0])
    weights = {word: MODEL.coefficients[f"note has “{word}”"] for word in ("please", "cancel")}
    assert typed.token_pushes["note"].to_dict() == weights
    assert typed.pushes["note"] == pytest.approx(sum(weights.values()))


def test_a_second_file_may_hold_only_messages():
    model = logreg.train(logreg.prepare(callers(), "left", features=["note"])).model
    notes = ["Cancel it, please", "thanks again; my order was late", "cancel"]
    wanted = model.predict_proba(pd.DataFrame({"note": notes}))
    assert second(pd.DataFrame({"note": notes}), model).iloc[:, 1].tolist() == wanted.tolist()


def test_the_report_is_made_with_every_kind():
    data = logreg.prepare(callers(), **OPTIONS)
    run = logreg.train(data)
    assert "call length" in completed(reporting(run, decide(run.model, data), "callers.csv"))
