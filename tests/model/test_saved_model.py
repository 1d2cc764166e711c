import json
import pickle
from dataclasses import dataclass, fields, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import logreg
from logreg.data.columns import CategoryColumn
from logreg.export.predictions import predictions
from logreg.export.second_file import read_second_file
from logreg.model import model_file, model_format
from logreg.model.model import model_text
from logreg.model.records import deserialize, serialize
from tests.files import places
from tests.subscribers import subscribers

VERSION_1 = Path(__file__).parent.parent / "fixtures" / "model_version_1.json"
VERSION_2 = VERSION_1.with_name("model_version_2.json")
VERSION_3 = VERSION_1.with_name("model_version_3.json")


def trained(**options):
    frame = subscribers()
    frame.loc[::9, "bill"] = np.nan
    data = logreg.prepare(frame, "left", "yes", **options)
    return logreg.train(data, iterations=50, start={"intercept": 0.5}).model.with_threshold(0.3)


TEXT = model_text(trained(degree=2))


def changed(path, value):
    document = holder = json.loads(TEXT)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return json.dumps(document).encode()


@pytest.mark.parametrize("options", [{}, {"degree": 3}, {"degree": 2, "standardize": False}])
def test_a_saved_model_predicts_identically(options, tmp_path):
    model, new = trained(**options), subscribers(50, seed=1)
    new.loc[0, "bill"], new.loc[1, "plan"] = np.nan, "unheard of"
    model.save(tmp_path / "model.json")
    loaded = logreg.load_model(tmp_path / "model.json")
    assert np.array_equal(loaded.predict_proba(new), model.predict_proba(new))
    assert (loaded.encoder, loaded.classes, loaded.settings) == (model.encoder, model.classes, model.settings)


def test_a_run_that_overflowed_can_be_saved():
    model = logreg.train(logreg.prepare(subscribers(), "left"), learning_rate=10, l2=1).model
    assert np.array_equal(logreg.load_model(model_text(model).encode()).weights, model.weights)


def test_a_version_1_file_still_opens():
    model, new = logreg.load_model(VERSION_1), subscribers(20, seed=2)
    w = json.loads(VERSION_1.read_text("utf-8"))["coefficients"]
    score = w["intercept"] + w["months"] * new.months + w["bill"] * new.bill
    score += w["months^2"] * new.months**2 + w["bill^2"] * new.bill**2 + w["months*bill"] * new.months * new.bill
    score += [w.get(f"plan={plan}", 0) for plan in new.plan]
    assert model.predict_proba(new) == pytest.approx(1 / (1 + np.exp(-score.to_numpy())))
    assert model.settings.threshold == 0.3


@pytest.mark.parametrize(
    "raw",
    [b"", b"{}", b"[1]", b"a,b\n1,2", b"\x80\x04\x95", b"[" * 100_000, b" " * 2**25, TEXT.encode()[:-40]],
    ids=len,
)
def test_a_foreign_file_is_refused(raw):
    with pytest.raises(logreg.InputError, match="saved model"):
        logreg.load_model(raw)


def test_a_newer_or_absent_file_says_so(tmp_path):
    with pytest.raises(logreg.InputError, match="newer"):
        logreg.load_model(changed(("version",), model_format.VERSION + 1))
    with pytest.raises(logreg.InputError, match="Check the path"):
        logreg.load_model(tmp_path / "absent.json")


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("version",), 0),
        (("weights",), [1.0]),
        (("weights", 1), 7.0),
        (("weights", 1), float("nan")),
        (("weights", 1), "1"),
        (("transform", "degree"), 10**9),
        (("transform", "columns"), []),
        (("transform", "columns", 0, "spread"), 0),
        (("transform", "columns", 0, "decimal"), "("),
        (("transform", "columns", 2, "typical"), -1),
        (("transform", "columns", 0, "seen"), [2.0, 1.0]),
        (("transform", "columns", 2, "missing_term"), True),
        (("classes", "yes"), "\ud800"),
        (("settings", "threshold"), 2),
    ],
    ids=ascii,
)
def test_damage_is_refused(path, value):
    with pytest.raises(logreg.InputError):
        logreg.load_model(changed(path, value))


@pytest.mark.parametrize("value", [None, True, -1, 10**400, 1e308, 1e-308, float("inf"), "x", [], [[]], {}], ids=type)
def test_any_changed_value_is_refused_or_still_predicts(value):
    new = subscribers(5)
    new.loc[0, :] = None
    for path in places(json.loads(TEXT)):
        try:
            probabilities = logreg.load_model(changed(path, value)).predict_proba(new)
        except logreg.InputError:
            continue
        assert np.isfinite(probabilities).all(), path


def test_a_version_3_file_is_saved_again_as_it_was():
    def without_coefficients(text):  # their last digits depend on the BLAS
        return text[: text.index('"coefficients"')] + text[text.index('"converged"') :]

    saved = model_text(logreg.load_model(VERSION_3))
    assert without_coefficients(saved) == without_coefficients(VERSION_3.read_text("utf-8"))


def test_a_version_2_file_opens_with_its_gaps():
    model, new = logreg.load_model(VERSION_2), subscribers(20, seed=2)
    document = json.loads(VERSION_2.read_text("utf-8"))
    w, typical_bill = document["coefficients"], document["transform"]["columns"][1]["typical"]
    score = w["intercept"] + w["months"] * new.months + w["bill"] * typical_bill + w["bill=(missing)"]
    score += [w.get(f"plan={plan}", 0) for plan in new.plan]
    assert model.predict_proba(new.assign(bill=-999)) == pytest.approx(1 / (1 + np.exp(-score.to_numpy())))
    assert model.converged is False


def test_a_version_1_file_knows_no_codes_and_no_range():
    model, new = logreg.load_model(VERSION_1), subscribers(5).assign(bill=-999)
    assert model.converged is None
    assert model.encoder.read(new)[1].tolist() == [-999] * 5
    assert "Caution" not in predictions(model, new)


def test_a_version_1_file_still_reads_a_percentage_in_points():
    model, new = logreg.load_model(VERSION_1), subscribers(20)
    written = new.assign(bill=new.bill.map("{}%".format))
    table = logreg.read_table(written.to_csv(index=False).encode())
    for each in (model, logreg.load_model(model_text(model).encode())):
        for cases in (table, table.frame, written):
            assert np.array_equal(each.predict_proba(cases), model.predict_proba(new))


@pytest.mark.parametrize("levels", [("5", "10", "20"), ("5%", "10%", "20%")])
def test_a_version_1_category_still_finds_a_percentage(levels):
    column = CategoryColumn("rate", 0, levels, percent_points=True)
    for cells in (logreg.read_table(b"rate,y\n10%,1\n20%,0\n").frame["rate"], pd.Series(["10%", "20"])):
        assert column.read(cells).tolist() == [1, 2]


@pytest.mark.parametrize(
    ("options", "converged"), [({}, True), ({"learning_rate": 1e-4}, False), ({"learning_rate": 100}, False)]
)
def test_a_saved_model_remembers_whether_its_run_converged(options, converged, tmp_path):
    run = logreg.train(logreg.prepare(subscribers(), "left"), **options)
    run.model.with_threshold(0.3).save(tmp_path / "model.json")
    loaded = logreg.load_model(tmp_path / "model.json")
    assert loaded.converged is converged is (logreg.diagnose(run).verdict == "converged")
    assert pickle.loads(pickle.dumps(run.model)).converged is converged
    cautions = predictions(loaded, subscribers(5)).get("Caution", [])
    assert list(cautions) == ["the model had not converged"] * 5 * (not converged)


def test_rows_far_outside_the_training_range_are_named():
    data = logreg.prepare(subscribers().query("bill > 20"), "left")
    model = logreg.load_model(model_text(logreg.solve(data).model).encode())
    assert "Caution" not in predictions(model, subscribers(200, seed=3))
    new = subscribers(4).assign(bill=[60, 6000, 0.6, np.nan])
    far = "bill is far outside the training range"
    assert predictions(model, new)["Caution"].tolist() == ["", far, far, ""]


def test_a_saved_model_checks_the_columns_of_a_file_without_names():
    def headerless(frame):
        return frame.to_csv(index=False, header=False).encode()

    frame = subscribers()[["left", "months", "bill"]].assign(extra=np.linspace(0, 1, len(subscribers())))
    data = logreg.prepare(logreg.read_table(headerless(frame)), "column 1", features=["column 2", "column 3"])
    model = logreg.load_model(model_text(logreg.solve(data).model).encode())
    assert len(read_second_file(headerless(frame.assign(left="?")), model).frame) == len(frame)
    with pytest.raises(logreg.InputError, match="go by position"):
        read_second_file(headerless(frame.drop(columns="left")), model)


def test_a_renamed_or_added_field_leaves_the_format_alone():
    @dataclass
    class Reworked:
        added: int = 7
        categories: tuple = ("a", "b")
        pooled: bool = False
        typical: int = 1
        name: str = "plan"

    keys = dict(list(model_format.CATEGORY_COLUMN.keys.items())[:4])
    record = replace(model_format.CATEGORY_COLUMN, make=Reworked, keys=keys, attributes={"levels": "categories"})
    written = serialize(record, Reworked())
    assert json.dumps(written) == '{"name": "plan", "typical": 1, "levels": ["a", "b"], "pooled": false}'
    assert deserialize(record, written, "a column") == Reworked()


@pytest.mark.parametrize("name", ["CLASSES", "NUMBER_COLUMN", "CATEGORY_COLUMN", "TRANSFORM"])
def test_all_that_predicting_needs_has_a_key(name):
    record = getattr(model_format, name)
    assert set(map(record.attribute, record.keys)) == {each.name for each in fields(record.make)}


def test_an_older_file_is_migrated_one_version_at_a_time(monkeypatch):
    def add_ended(document):
        document["ended"] = document["settings"]["iterations"] > 10

    def rename_ended(document):
        document["settled"] = document.pop("ended")

    new = subscribers(20)
    before = logreg.load_model(VERSION_1).predict_proba(new)
    monkeypatch.setattr(model_file, "VERSION", 5)
    monkeypatch.setattr(model_format, "MIGRATIONS", model_format.MIGRATIONS | {3: add_ended, 4: rename_ended})
    monkeypatch.setitem(model_format.DOCUMENT.keys, "settled", bool)
    assert model_file.read_document(VERSION_1).settled is True
    assert np.array_equal(logreg.load_model(VERSION_1).predict_proba(new), before)
    for path, value in (("settings",), None), (("settings",), {}), (("version",), 0), (("version",), True):
        with pytest.raises(logreg.InputError, match="damaged"):
            logreg.load_model(changed(path, value))
