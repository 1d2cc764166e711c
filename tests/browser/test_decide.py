import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import logreg
from logreg.metrics.costs import Assumptions
from logreg.metrics.thresholds import threshold_position
from tests.decisions import decide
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


def enter(tab, label, value, role="spinbutton"):
    field = tab.main.get_by_role(role, name=label)
    field.fill(value)
    field.press("Enter")
    tab.settled()


def download(tab, label):
    with tab.page.expect_download() as started:
        tab.press(label)
    return started.value


def test_money_appears_once_entered_and_chooses_the_threshold_that_the_playground_shares(visit):
    tab = with_table(visit)
    run = logreg.train(logreg.prepare(FRAME, "left"))
    decision = decide(run.model, run.data, Assumptions(25.5, 100, 0.8))
    open_view(tab, "Value")
    enter(tab, "Acting on a case costs", "25.5")
    enter(tab, "A real case is worth", "100")
    enter(tab, "Currency", "€", "textbox")
    expect(tab.stage).not_to_contain_text(re.compile("€|gains|Assumed|Best value"))
    enter(tab, "Acting works", "80")
    expect(tab.stage).to_contain_text("acting on a case costs €25.5")
    tab.stage.get_by_role("combobox", name="Share to catch").select_option("75%")
    tab.shows(threshold=decision.catching(0.75))
    tab.press("Best value")
    tab.shows(threshold=decision.best_value)
    flagged = (run.model.predict_proba(FRAME[FRAME.left == "no"]) >= decision.best_value).sum()
    expect(tab.stage.locator("[aria-live]")).to_contain_text(f"Act on {flagged} of the")
    tab.go_to("Playground").ready(threshold=decision.best_value)


def test_a_teams_size_holds_in_the_headline_the_list_the_report_and_the_saved_model(visit):
    tab = with_table(visit)
    sentence, stayed = tab.stage.locator("[aria-live]"), FRAME[FRAME.left == "no"]
    expect(tab.stage).to_contain_text("Do they belong on the list?")
    tab.main.get_by_role("spinbutton", name="The team can handle").fill("300")
    listed = pd.read_csv(download(tab, "Download the list").path())  # the click itself ends the typing
    assert (len(listed), set(listed.left)) == (300, {"no"})
    tab.press("Yes, list them")
    expect(sentence).to_contain_text("Act on 300 of the 800 cases")
    expect(tab.stage).not_to_contain_text("Do they belong")
    tab.stage.get_by_role("combobox", name="List from").select_option(index=0)
    expect(sentence).to_contain_text(f"Act on 300 of the {len(stayed)} cases not yet")
    expect(tab.main).to_contain_text("300 rows, likeliest first")
    headline = sentence.inner_text()

    tab.open_save().get_by_text("Report options").click()
    tab.page.get_by_text("Include individual rows").click()
    tab.page.get_by_role("textbox", name="Title").fill("Whom to call")
    report = tab.save("Report").path().read_text("utf-8")
    for said in (headline, "<h1>Whom to call</h1>", "individual rows. Share it"):
        assert said in report
    model = logreg.load_model(tab.save("Model").path())
    assert set(stayed.id[model.predict_proba(stayed) >= model.settings.threshold]) == set(listed.id)
    in_force = f"{100 * model.settings.threshold:g}%"
    expect(tab.slider("Threshold")).to_have_attribute("aria-valuetext", in_force)
    expect(tab.go_to("Playground").stage).to_contain_text(f"flag cases from {in_force}")


@pytest.mark.parametrize(
    ("former", "view"), [("counts", "quality"), ("calibration", "quality"), ("groups", "mistakes")]
)
def test_a_link_to_a_former_view_opens_the_one_in_its_place(visit, former, view):
    tab = visit(f"/decide?decide={former}").ready()
    tab.page.wait_for_url(f"**decide={view}")
    expect(tab.main).not_to_contain_text(re.compile("Brier|AUC"), use_inner_text=True)


def test_the_list_asks_about_a_column_that_does_most_of_the_work(visit):
    tab = with_table(visit, FRAME.assign(call=np.random.default_rng(1).normal(2.2 * (FRAME.left == "yes"))))
    question = tab.stage.locator(".alert")
    question.get_by_role("button").last.click()  # it is known beforehand
    expect(question).to_have_count(0)
    tab.settled().press("Undo")
    expect(question).to_have_count(1)
    enter(tab.settled(), "The team can handle", "150")
    tab.press("Drop call")
    expect(tab.sidebar).to_contain_text("Using 3 of")
    expect(tab.stage).not_to_contain_text("“call” does most")
    sentence = tab.settled().stage.locator("[aria-live]")
    expect(sentence).to_contain_text("Act on 150 of")  # the team stays full
    set_threshold(tab, 0.9)
    expect(sentence).not_to_contain_text("Act on 150 of")
    tab.settled().press("Fill the team")
    expect(sentence).to_contain_text("Act on 150 of")


def test_at_1280_the_groups_fit_and_the_toolbar_leaves_download_clear(visit):
    tab = visit("/decide?data=penguins&decide=mistakes&details=on", width=1280, height=720).ready().settled()
    assert tab.stage.locator(".groups .scrolling").evaluate("box => box.scrollWidth <= box.clientWidth")
    tab.main.get_by_test_id("stDataFrame").hover(position={"x": 50, "y": 20})
    button, toolbar = (tab.main.get_by_role("button", name=name).bounding_box() for name in ("Download the", "Search"))
    assert button["x"] + button["width"] < toolbar["x"] - 100


def test_the_list_holds_the_unanswered_rows_at_the_threshold_of_the_moment(visit):
    frame = FRAME.assign(left=FRAME.left.mask(FRAME.index >= 700))
    tab = with_table(visit, frame, 700)
    set_threshold(tab, 0.3)
    listed = pd.read_csv(download(tab, "Download the list").path())
    new = frame[700:].assign(chance=logreg.train(logreg.prepare(frame, "left")).model.predict_proba(frame[700:]))
    assert listed.id.tolist() == new[new.chance >= 0.3].sort_values("chance", ascending=False).id.tolist()
    expect(tab.main).to_contain_text(f"{len(listed)} of the 100 cases with no answer yet")


def test_names_stay_text_in_every_view_and_the_report_moves_offline(visit, tmp_path):
    names = {"months": "![a](http://seen.invalid/a)", "bill": "</script><b>x</b>", "left": "$c$ %{x}"}
    tab = with_table(visit, FRAME.rename(columns=names))
    for view in ("Value", "Quality", "Mistakes", "List"):
        open_view(tab, view)
        expect(tab.stage).to_contain_text("$c$ %{x} = yes")
        assert tab.faults() == []
        assert tab.main.locator("img, b, .katex").count() == 0
    tab.main.get_by_test_id("stDataFrame").hover(position={"x": 50, "y": 20})
    expect(tab.main.get_by_role("button", name="Search")).to_be_visible()
    expect(tab.main.get_by_role("button", name="Download as CSV")).to_be_hidden()
    set_threshold(tab, 0.3)
    sentence = tab.stage.locator("[aria-live]").inner_text()
    tab.save("Report").save_as(tmp_path / "report.html")

    report = visit("/report.html", tmp_path.as_uri(), offline=True, color_scheme="dark").ready(threshold=0.3)
    expect(report.stage).to_have_class("stage dark")
    expect(report.page.locator("body")).to_contain_text("</script><b>x</b>")
    shown = report.stage.locator("[aria-live]").first
    expect(shown).to_have_text(sentence)
    set_threshold(report, 0.0001)
    expect(shown).to_contain_text(f"Act on {(FRAME.left == 'no').sum()} of")
    expect(report.stage.locator(".pictogram .flagged")).to_have_count(100)
    expect(report.page.get_by_role("button", name="Play")).to_be_hidden()
    report.page.get_by_text("How it learnt").click()
    report.press("Play")
    expect(report.stage).to_have_attribute("data-step", re.compile(r"^[1-9]\d?(\.|$)"))


def test_a_students_report_keeps_the_verdict_hidden(visit):
    report = visit("/decide?learning_rate=0.0001&hidden=verdict").ready().save("Report").path().read_text("utf-8")
    assert "These figures may mislead" in report
    assert "Too slow" not in report


def test_no_case_on_the_list_is_certain(visit):
    tab = visit("/decide?data=tumours").ready().settled()
    expect(tab.main.locator("td", has_text="99.99").first).to_be_attached()


def test_a_run_that_has_not_converged_is_flagged(visit):
    tab = visit("/decide?learning_rate=100&l2=1").ready()
    before = tab.stage.locator("[aria-live]").inner_text()
    expect(tab.main).to_contain_text("Training has not converged")
    tab.press("Use the exact solution")
    expect(tab.main).to_contain_text("These figures come from the exact solution")
    expect(tab.stage.locator("[aria-live]")).not_to_have_text(before)
