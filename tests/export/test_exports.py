import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import logreg
from logreg.data.examples import EXAMPLES
from logreg.data.reading import options_needed
from logreg.export.predictions import predictions, wrong_cases
from logreg.export.script import ExampleSource, repeat_script
from logreg.export.spreadsheet import csv_bytes
from tests.subscribers import subscribers

FRAME = subscribers()
DATA = logreg.prepare(FRAME, "left", "yes")
MODEL = logreg.solve(DATA).model.with_threshold(0.3)


def cells(raw, separator=","):
    return list(csv.reader(io.StringIO(raw.decode("utf-8-sig"), newline=""), delimiter=separator))


def test_predictions_keep_every_row_and_column():
    new = subscribers(6, seed=1).assign(Decision="mine", **{"Decision (2)": 1}).set_axis([5, 5, 3, 2, 1, 0])
    new.iloc[1, 0], new.iloc[2, 2] = np.nan, "unheard of"
    result = predictions(MODEL, new)
    assert result.iloc[:, :-3].equals(new)
    assert result.columns.is_unique
    probability, decision, filled_in = (result.iloc[:, at] for at in (-3, -2, -1))
    assert np.array_equal(probability, MODEL.predict_proba(new))
    assert list(decision == MODEL.classes.yes) == list(probability >= 0.3)
    assert list(filled_in != "") == [False, True, True, False, False, False]


def test_a_missing_column_is_named():
    with pytest.raises(logreg.InputError, match="bill"):
        predictions(MODEL, FRAME.drop(columns="bill"))


def test_wrong_cases_are_the_mistakes_among_the_test_rows():
    wrong, at = wrong_cases(MODEL, DATA, FRAME), logreg.evaluate(MODEL, DATA).at(0.3)
    assert wrong.Mistake.value_counts().to_dict() == {"false alarm": at.false_positives, "missed": at.false_negatives}
    assert set(wrong.Row - 1) <= set(DATA.test_rows)
    assert list(wrong.Mistake == "missed") == list(wrong.left == "yes")


@pytest.mark.parametrize("decimal", [".", ","])
@pytest.mark.parametrize(
    "text",
    ["=1+1", "+A1", "-2+A1", "@SUM(A1)", " =1", "\xa0=1", "\t=1", "\r=1", "a;=1", "a,=1", "a\n=1", 'a;"=1', "＝1"],
)
def test_text_cannot_become_a_formula_whichever_separator_is_expected(text, decimal):
    frame = pd.DataFrame({"n": [1], text: [text], "kind": pd.Categorical([text]), "mixed": pd.array([text], object)})
    for separator in ",;\t":
        found = [cell.strip() for row in cells(csv_bytes(frame, decimal), separator) for cell in row]
        assert not any(cell.startswith(tuple("=+-@＝")) for cell in found)


def test_numbers_and_ordinary_text_are_left_alone():
    frame = pd.DataFrame({"x": [-1.5, np.nan, -np.inf], "text": ["-3", "Zoë, a-b", None], "y": ["-1e-3", "+5%", "a@b"]})
    assert csv_bytes(frame).startswith(b"\xef\xbb\xbf")
    assert cells(csv_bytes(frame))[1:] == [["-1.5", "-3", "-1e-3"], ["", "Zoë, a-b", "+5%"], ["", "", "a@b"]]
    assert cells(csv_bytes(frame, ","), ";")[1][0] == "-1,5"


def run_script(script):
    names = {}
    exec(script.encode(), names)
    return names["model"]


@pytest.mark.parametrize("exact", [False, True])
def test_the_script_repeats_a_run_on_a_file_with_awkward_names(exact, tmp_path, monkeypatch):
    awkward = "x'''); raise SystemExit # {fit} \\ é"
    name = "it's {table} #1.csv"
    frame = FRAME.rename(columns={"bill": awkward}).assign(floor=np.arange(len(FRAME)) % 3)
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text("a;b;c;d;e\n" + frame.to_csv(index=False, sep=";", decimal=","), "cp1252")
    table = logreg.read_table(name, encoding="cp1252", separator=";", header_row=2, decimal=",")
    data = logreg.prepare(table, "left", "no", categorical=["floor"], degree=2, test_share=0.4, seed=3)
    options = {"iterations": 40, "batch_size": 7, "seed": 5, "optimizer": "adam", "start": {awkward: 0.01}}
    model = (logreg.solve(data, l2=0.1) if exact else logreg.train(data, 0.05, l2=0.1, **options)).model
    repeated = run_script(repeat_script(model.with_threshold(0.2), data, name))
    assert repeated.coefficients.equals(model.coefficients)
    assert repeated.settings.threshold == 0.2


def test_the_script_repeats_a_cutoff(tmp_path):
    FRAME.to_csv(tmp_path / "bills.csv", index=False)
    data = logreg.prepare(logreg.read_table(tmp_path / "bills.csv"), "bill", cutoff=65, standardize=False)
    model = logreg.solve(data, l2=0.5).model
    assert run_script(repeat_script(model, data, str(tmp_path / "bills.csv"))).coefficients.equals(model.coefficients)


@pytest.mark.parametrize("source", [ExampleSource("penguins"), ExampleSource("moons", 120, 0.6)])
def test_the_script_repeats_an_example(source):
    choices = EXAMPLES[source.key].choices
    data = logreg.prepare(logreg.example_table(*source), choices.target, choices.positive, choices.features)
    model = logreg.train(data, iterations=30, batch_size=None).model
    assert run_script(repeat_script(model, data, source)).coefficients.equals(model.coefficients)


def test_the_script_names_read_options_only_where_guessing_would_differ(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mixed = FRAME.assign(months=(FRAME.months + 0.5).astype("str").str.replace(".", ",")).to_csv(index=False, sep=";")
    named_twice = ("a;b;c;d\n" + mixed).encode("cp1252")
    for raw, asked in ((mixed.encode(), {}), (named_twice, {"header_row": 2}), (named_twice, {"encoding": "cp1251"})):
        (tmp_path / "t.csv").write_bytes(raw)
        table = logreg.read_table(raw, **asked)
        data = logreg.prepare(table, table.frame.columns[-1], "yes")
        model = logreg.solve(data).model
        script = repeat_script(model, data, "t.csv", options_needed(raw, table))
        assert asked or "read_table('t.csv')" in script
        assert run_script(script).coefficients.equals(model.coefficients)
        assert [line.strip() for line in script.splitlines() if "import" in line] == ["import sys", "import logreg"]


def test_the_script_runs_in_another_folder_or_says_what_it_needs(tmp_path):
    FRAME.to_csv(tmp_path / "bills.csv", index=False)
    (tmp_path / "repeat_run.py").write_text(repeat_script(MODEL, DATA, "bills.csv"), "utf-8")

    def run(*flags, **environment):
        command = [sys.executable, *flags, "repeat_run.py"]
        return subprocess.run(command, cwd=tmp_path, env=os.environ | environment, capture_output=True, text=True)

    assert "AUC: 0." in run(PYTHONPATH=str(Path(logreg.__file__).parent.parent)).stdout
    without = run("-I", "-S")
    assert without.returncode == 1
    assert "with the Python that Logistic Regression Playground is installed in" in without.stderr
    assert "Traceback" not in without.stderr
    assert "install logreg" not in without.stderr


def test_the_script_prints_a_name_that_the_output_cannot_encode(tmp_path):
    data = logreg.prepare(FRAME.rename(columns={"bill": "rēķins"}), "left", "yes")
    (tmp_path / "repeat_run.py").write_text(repeat_script(logreg.solve(data).model, data, None), "utf-8")
    environment = os.environ | {"PYTHONPATH": str(Path(logreg.__file__).parent.parent), "PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output([sys.executable, "repeat_run.py"], cwd=tmp_path, env=environment)
    assert rb"r\u0113\u0137ins" in printed and b"AUC: 0." in printed
