import json
from dataclasses import dataclass, fields, replace
from pathlib import Path

import numpy as np
import pytest

import logreg
from logreg.model import model_file, model_format
from logreg.model.model import model_text
from logreg.model.records import deserialize, serialize
from tests.subscribers import subscribers

VERSION_1 = Path(__file__).parent.parent / "fixtures" / "model_version_1.json"


def trained(**options):
    frame = subscribers()
    frame.loc[::9, "bill"] = np.nan
    data = logreg.prepare(frame, "left", "yes", **options)
    return logreg.train(data, iterations=50, start={"intercept": 0.5}).model.with_threshold(0.3)


TEXT = model_text(trained(degree=2))


def places(value, path=()):
    """The path to every value in a document."""
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [path, *(place for key, each in inside for place in places(each, (*path, key)))]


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
        logreg.load_model(changed(("version",), 2))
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
    for path in places(json.loads(TEXT))[1:]:
        try:
            probabilities = logreg.load_model(changed(path, value)).predict_proba(new)
        except logreg.InputError:
            continue
        assert np.isfinite(probabilities).all(), path


def test_a_version_1_file_is_saved_again_as_it_was():
    def without_coefficients(text):  # their last digits depend on the BLAS
        return text[: text.index('"coefficients"')] + text[text.index('"exact"') :]

    saved = model_text(logreg.load_model(VERSION_1))
    assert without_coefficients(saved) == without_coefficients(VERSION_1.read_text("utf-8"))


def test_a_renamed_or_added_field_leaves_the_format_alone():
    @dataclass
    class Reworked:
        added: int = 7
        categories: tuple = ("a", "b")
        pooled: bool = False
        typical: int = 1
        name: str = "plan"

    record = replace(model_format.CATEGORY_COLUMN, make=Reworked, attributes={"levels": "categories"})
    written = serialize(record, Reworked())
    assert json.dumps(written) == '{"name": "plan", "typical": 1, "levels": ["a", "b"], "pooled": false}'
    assert deserialize(record, written, "a column") == Reworked()


@pytest.mark.parametrize("name", ["CLASSES", "NUMBER_COLUMN", "CATEGORY_COLUMN", "TRANSFORM"])
def test_all_that_predicting_needs_has_a_key(name):
    record = getattr(model_format, name)
    assert set(map(record.attribute, record.keys)) == {each.name for each in fields(record.make)}


def test_an_older_file_is_migrated_one_version_at_a_time(monkeypatch):
    def add_converged(document):
        document["converged"] = document["settings"]["iterations"] > 10

    def rename_converged(document):
        document["settled"] = document.pop("converged")

    new = subscribers(20)
    before = logreg.load_model(VERSION_1).predict_proba(new)
    monkeypatch.setattr(model_file, "VERSION", 3)
    monkeypatch.setattr(model_format, "MIGRATIONS", {1: add_converged, 2: rename_converged})
    monkeypatch.setitem(model_format.DOCUMENT.keys, "settled", bool)
    assert model_file.read_document(VERSION_1).settled is True
    assert np.array_equal(logreg.load_model(VERSION_1).predict_proba(new), before)
    for path, value in (("settings",), None), (("settings",), {}), (("version",), 0), (("version",), True):
        with pytest.raises(logreg.InputError, match="damaged"):
            logreg.load_model(changed(path, value))
