import gzip
import io
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from playwright.sync_api import expect

import logreg
from logreg.model.model import model_text
from tests.browser.driving import ROOT
from tests.subscribers import subscribers, with_total

NAMES = {"months": "![a](/seen) $c$", "bill": "<b>x</b> %{x}"}
FRAME = subscribers().rename(columns=NAMES)
NEW = subscribers(20, seed=1).rename(columns=NAMES).drop(columns="left").assign(id=[f"{at:04}" for at in range(20)])


def show(tab, view):
    tab.main.get_by_role("radio", name=view, exact=True).click()
    return tab.settled()


def give(place, name, raw):
    place.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": raw})


def open_model(tab, name, raw):
    tab.page.get_by_role("button", name="Open a saved model").click()
    give(tab.page.get_by_test_id("stPopoverBody"), name, raw)
    expect(tab.main).to_contain_text(name)
    tab.settled()


def download(tab, label):
    with tab.page.expect_download() as started:
        tab.press(label)
    return Path(started.value.path()).read_bytes()


def predict(tab):
    give(show(tab, "Predict a file").main, "new.csv", NEW.to_csv(index=False).encode())
    return download(tab, "Download predictions")


@pytest.fixture
def own(visit):
    tab = visit("/model?data=own&threshold=0.3").shows(view="predictors").upload(FRAME, "customers.csv")
    expect(tab.main).to_contain_text("your run on customers.csv")
    return tab.settled()


def test_new_cases_in_an_unsure_encoding_offer_their_words(own):
    text = NEW.assign(town="Rīga", plan="basic").to_csv(index=False)
    give(show(own, "Predict a file").main, "new cases", gzip.compress(text.encode("cp1257")))
    expect(own.main).to_contain_text("may be garbled")
    own.choose("Encoding", "Rīga · Baltic (Windows-1257)")
    expect(own.main).not_to_contain_text("may be garbled")
    own.settled().main.get_by_test_id("stDataFrame").hover()  # its toolbar must leave the button clear
    assert "Rīga" in download(own, "Download predictions").decode()
    own.press("Remove the file")
    expect(own.main).to_contain_text("It needs these columns")
    expect(own.main.get_by_test_id("stDataFrame")).to_have_count(0)


def test_downloaded_predictions_keep_the_zeros_of_a_workbooks_formats(own):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["shop", *NEW.columns])
    for at, row in enumerate(NEW.dropna().to_numpy(object).tolist(), 2):
        book.active.append([501, *row])
        book.active[f"A{at}"].number_format = "00000"
    book.save(file)
    give(show(own, "Predict a file").main, "new.xlsx", file.getvalue())
    for _ in range(2):
        with own.page.expect_download() as started:
            own.press("Download predictions")
        assert started.value.suggested_filename == "new-predictions.csv"
        assert Path(started.value.path()).read_text("utf-8").splitlines()[1].startswith("00501,")


def test_names_stay_text_and_a_typed_case_gets_the_models_probability(own):
    for name in NAMES.values():
        own.press(name)
        expect(own.stage.get_by_role("img", name=f"{name}: ")).to_be_visible()
    expect(show(own, "Equation").main.get_by_role("rowheader", name=NAMES["bill"])).to_be_visible()
    assert own.main.locator("img, b").count() == 0
    show(own, "What if").shows(view="what-if")
    own.page.get_by_role("textbox", name="Row number").fill("8")
    own.page.keyboard.press("Enter")
    expect(own.stage).to_contain_text("Row 8, where left is")
    own.page.get_by_role("spinbutton", name=NAMES["months"]).fill("500")
    own.page.keyboard.press("Enter")
    expect(own.stage).to_contain_text("Beyond the training rows")
    model = logreg.train(logreg.prepare(FRAME, "left", "yes")).model
    case = FRAME.iloc[[7]].assign(**{NAMES["months"]: 500})
    assert own.fact("probability") == pytest.approx(model.predict_proba(case)[0], rel=1e-9, abs=0)
    assert own.main.locator("img, b").count() == 0


def test_what_is_taken_away_repeats_the_run(own, visit, tmp_path):
    predicted = predict(own)
    table = pd.read_csv(io.BytesIO(predicted), dtype={"id": str})
    assert table.iloc[:, :-3].equals(NEW)
    assert list(table.Decision.str.contains("yes")) == list(table.iloc[:, -3] >= 0.3)

    saved = own.save("Model").path().read_bytes()
    assert len(pd.read_csv(own.save("Predictions").path())) == len(FRAME)
    FRAME.to_csv(tmp_path / "customers.csv", index=False)
    script = own.save("Script").path().read_text("utf-8") + "model.save('again.json')"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env={"PYTHONPATH": str(ROOT)}, check=True)
    assert np.allclose(logreg.load_model(tmp_path / "again.json").weights, logreg.load_model(saved).weights, rtol=1e-12)

    stranger = visit("/model").shows(view="predictors")
    open_model(stranger, "saved.json", saved)
    assert predict(stranger) == predicted


def test_a_damaged_model_changes_nothing(visit):
    saved = model_text(logreg.solve(logreg.prepare(FRAME, "left", "yes")).model.with_threshold(0.2)).encode()
    tab = visit("/model").shows(view="predictors")
    open_model(tab, "good.json", saved)
    open_model(tab, "cut.json", saved[:-40])
    expect(tab.main.get_by_role("alert")).to_contain_text("damaged")
    expect(tab.main).to_contain_text(re.compile(r"In use: the saved model good\.json.*from 20% up"))
    expect(tab.main.locator(".equation pre")).to_contain_text(NAMES["bill"])
    expect(show(tab, "What if").stage).to_contain_text("At a threshold of 20%")
    tab.press("Back to my run")
    expect(tab.shows(view="predictors").main).to_contain_text("In use: your run on")


def test_the_equation_is_copied_as_it_is_shown_and_loads_no_highlighter(visit):
    tab = visit("/model", permissions=["clipboard-read"]).shows(view="predictors")
    show(tab, "Equation").press("Copy")
    expect(tab.main.get_by_role("button", name="Copied")).to_be_visible()
    copied = tab.page.evaluate("navigator.clipboard.readText()")
    assert copied == tab.main.locator(".equation pre").inner_text()
    assert copied.startswith("score = ")
    assert "Highlighter" not in tab.page.evaluate("performance.getEntries().map(each => each.name).join()")


def test_what_if_opens_on_a_row_with_its_pushes(visit):
    tab = visit("/model?model=what-if").shows(view="what-if")
    expect(tab.stage).to_contain_text("Row 1, where")
    expect(tab.stage.get_by_role("img", name="Radius: ")).to_be_visible()
    box = tab.stage.get_by_role("textbox", name="Row number")
    for typed, shown in (("nobody", "There is no row “nobody”"), ("1", "Row 1, where")):
        box.fill(typed)
        box.press("Enter")
        expect(tab.stage).to_contain_text(shown)


def test_gaps_far_values_and_an_unfinished_run_are_named(visit):
    frame = subscribers()
    frame.loc[(frame.left == "yes") & (frame.index % 2 == 0) | (frame.index % 12 == 0), "bill"] = -999
    tab = visit("/model?data=own").shows(view="predictors").upload(frame, "customers.csv")
    expect(tab.stage).to_contain_text("% when missing")
    expect(show(tab, "What if").stage).to_contain_text("Pushed up most by bill (missing)")
    bill = tab.page.get_by_role("spinbutton", name="bill")
    for typed, shown in (("70", "bill (70)"), ("", "bill (missing)")):
        bill.fill(typed)
        bill.press("Enter")
        expect(tab.stage).to_contain_text(shown)

    slow = logreg.train(logreg.prepare(frame, "left", "yes"), learning_rate=1e-4)
    open_model(tab, "slow.json", model_text(slow.model).encode())
    expect(tab.main).to_contain_text("had not converged")
    give(show(tab, "Predict a file").main, "new.csv", b"months,bill,plan\n3,-999,plus\n900,50,basic\n")
    expect(tab.main).to_contain_text("In 1 row, “months” is far outside the training range")


def test_columns_that_overlap_open_together_and_a_turned_curve_is_left_out(visit):
    tab = visit("/model?data=own&model=effects").shows(view="predictors").upload(with_total())
    expect(tab.stage).to_contain_text("overlaps with months")
    expect(tab.stage).to_contain_text("the model gives")
    tab.press("total")
    expect(tab.stage.get_by_role("button", name="total", expanded=True)).to_be_visible()
    expect(tab.stage).to_contain_text("No curve")
    for name in ("total", "months"):
        expect(tab.stage.get_by_role("img", name=f"{name}: ")).to_be_visible()


def test_a_column_that_dominates_is_questioned_and_dropped_in_one_click(visit):
    frame = subscribers()
    frame["call"] = np.random.default_rng(1).normal(3.0 * (frame.left == "yes")).round(2)
    tab = visit("/model?data=own").shows(view="predictors").upload(frame)
    expect(tab.stage).to_contain_text("Would you know this before acting?")
    tab.press("Drop call")
    expect(tab.main).to_contain_text("from 3 columns")
    expect(tab.stage).not_to_contain_text("call")
    tab.settled().press("Undo")
    expect(tab.stage).to_contain_text("“call” does most of the predicting")


def test_an_old_link_to_the_weights_opens_the_equation_with_its_whole_table(visit):
    tab = visit("/model?data=penguins&model=weights&details=on", width=1280, height=720)
    expect(tab.main.get_by_role("columnheader", name="95% interval")).to_be_visible()
    table = tab.main.get_by_role("region", name="The weight of each term")
    assert table.evaluate("element => element.scrollWidth <= element.clientWidth")
    expect(tab.page).to_have_url(re.compile("model=equation"))
