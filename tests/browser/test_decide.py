import re

import pandas as pd
from playwright.sync_api import expect

import logreg
from logreg.metrics.costs import Assumptions
from logreg.metrics.decision import decide
from logreg.metrics.thresholds import threshold_position
from tests.subscribers import subscribers

FRAME = subscribers().assign(id=[f"C{row:04}" for row in range(800)])[["id", "months", "bill", "plan", "left"]]


def with_table(visit, frame=FRAME, rows=800):
    return visit("/decide").ready().upload(frame).ready(rows=rows).settled()


def open_view(tab, name):
    tab.main.get_by_role("radio", name=name, exact=True).click()
    tab.settled()


def set_threshold(tab, threshold):
    tab.slider("Threshold").fill(str(threshold_position(threshold)))
    tab.shows(threshold=threshold)


def enter(tab, label, value):
    field = tab.main.get_by_role("spinbutton", name=label)
    field.fill(value)
    field.press("Enter")
    tab.settled()


def download(tab, label):
    with tab.page.expect_download() as started:
        tab.press(label)
    return started.value


def test_assumptions_choose_the_threshold_that_the_playground_shares(visit):
    tab = with_table(visit)
    run = logreg.train(logreg.prepare(FRAME, "left"))
    decision = decide(run.model, run.data, Assumptions(cost=25.5, success=0.8))
    enter(tab, "Acting on a case costs", "25.5")
    enter(tab, "Acting works", "80")
    tab.stage.get_by_role("combobox", name="Share to catch").select_option("75%")
    tab.shows(threshold=decision.catching(0.75))
    tab.press("Best value")
    tab.shows(threshold=decision.best_value)
    counts = decision.judged.at(decision.best_value)
    sentence = tab.stage.locator("[aria-live]")
    expect(sentence).to_contain_text(f"Flag {counts.flagged} of 200: {counts.true_positives} caught")
    enter(tab, "The team can handle", "10")
    expect(sentence).to_contain_text("Flag the top 10 of 200")
    expect(tab.stage.locator(".pictogram .flagged")).to_have_count(5)
    enter(tab, "The team can handle", "")
    expect(sentence).to_contain_text(f"Flag {counts.flagged} of 200")
    tab.go_to("Playground").ready(threshold=decision.best_value)


def test_the_list_holds_the_unanswered_rows_at_the_threshold_of_the_moment(visit):
    frame = FRAME.assign(left=FRAME.left.mask(FRAME.index >= 700))
    tab = with_table(visit, frame, 700)
    open_view(tab, "Whom to act on")
    set_threshold(tab, 0.3)
    listed = pd.read_csv(download(tab, "Download the list").path())
    new = frame[700:].assign(chance=logreg.train(logreg.prepare(frame, "left")).model.predict_proba(frame[700:]))
    assert listed.id.tolist() == new[new.chance >= 0.3].sort_values("chance", ascending=False).id.tolist()
    expect(tab.main).to_contain_text(f"{len(listed)} of the 100 rows with no answer yet")


def test_names_stay_text_in_every_view_and_the_report_moves_offline(visit, tmp_path):
    names = {"months": "![a](http://seen.invalid/a)", "bill": "</script><b>x</b>", "left": "$c$ %{x}"}
    tab = with_table(visit, FRAME.rename(columns=names))
    for view in ("Counts", "Curves", "Calibration", "Groups", "Mistakes", "Whom to act on"):
        open_view(tab, view)
        expect(tab.stage).to_contain_text("$c$ %{x} = yes")
        assert tab.faults() == []
        assert tab.main.locator("img, b, .katex").count() == 0
    tab.main.get_by_test_id("stDataFrame").hover(position={"x": 50, "y": 20})
    expect(tab.main.get_by_role("button", name="Search")).to_be_visible()
    expect(tab.main.get_by_role("button", name="Download as CSV")).to_be_hidden()
    set_threshold(tab, 0.3)
    sentence = tab.stage.locator("[aria-live]").inner_text()
    tab.press("Report")
    download(tab, "Download the report").save_as(tmp_path / "report.html")

    report = visit("/report.html", tmp_path.as_uri(), offline=True, color_scheme="dark").ready(threshold=0.3)
    expect(report.stage).to_have_class("stage dark")
    expect(report.page.locator("body")).to_contain_text("</script><b>x</b>")
    shown = report.stage.locator("[aria-live]").first
    expect(shown).to_have_text(sentence)
    set_threshold(report, 0.0001)
    expect(shown).to_contain_text("Flag 200 of 200")
    expect(report.stage.locator(".pictogram .flagged")).to_have_count(100)
    report.press("Play")
    expect(report.stage).to_have_attribute("data-step", re.compile(r"^[1-9]\d?(\.|$)"))


def test_a_run_that_has_not_converged_is_flagged(visit):
    tab = visit("/decide?learning_rate=100&l2=1").ready()
    before = tab.stage.locator("[aria-live]").inner_text()
    expect(tab.main).to_contain_text("Training has not converged")
    tab.press("Use the exact solution")
    expect(tab.main).to_contain_text("These figures come from the exact solution")
    expect(tab.stage.locator("[aria-live]")).not_to_have_text(before)
