"""The L1 penalty, decay, lambda and C in a browser."""

from playwright.sync_api import expect


def test_lambda_and_c_follow_each_other_and_details_shows_the_cost(visit):
    tab = visit("/?data=tumours&details=on").ready()
    tab.stage.locator("summary", has_text="More").first.click()
    box = tab.stage.get_by_label("Lambda", exact=True)
    box.fill("4")
    box.press("Enter")
    expect(tab.stage.get_by_label("C", exact=True)).to_have_value("0.25")
    expect(tab.stage).to_contain_text("cost with penalty")
    at_the_end = tab.stage.locator(".cost").inner_text()
    tab.slider("Step").press("Home")
    expect(tab.stage.locator(".cost")).not_to_have_text(at_the_end)


def test_l1_and_decay_are_set_under_more_and_kept_in_the_address(visit):
    tab = visit("/?data=tumours").ready()
    tab.stage.locator("summary", has_text="More").first.click()
    tab.stage.get_by_text("L1 penalty and decay").click()
    tab.slider("Decay").press("End")
    expect(tab.stage).to_contain_text("Decay has cut the rate")
    tab.slider("L1 penalty").press("End")
    tab.page.wait_for_url("**l1=10**")
    assert "decay=1" in tab.page.url


def test_the_penalty_view_names_the_terms_as_they_drop_out(visit):
    tab = visit("/tune?tune=penalty&data=penguins").ready()
    tab.press("L1")
    expect(tab.stage.get_by_role("cell", name="Body mass (g)")).to_be_visible()
    tab.ready().stage.locator(".lasso .nsewdrag").click()
    expect(tab.stage).to_contain_text("the exact fit keeps every term. Next to go: Bill depth (mm).")
    tab.stage.locator(".penalties").get_by_role("slider", name="L1 penalty").press("End")
    expect(tab.stage.locator(".lasso .out")).to_have_count(2)


def test_the_model_page_says_what_l1_has_dropped(visit):
    tab = visit("/model?model=equation&data=tumours&l1=1").settled()
    expect(tab.main).to_contain_text("dropped by the L1 penalty")
    expect(tab.main).to_contain_text("no standard errors")
    tab.page.get_by_role("radio", name="What predicts it").click()
    expect(tab.main).to_contain_text("the L1 penalty has dropped this column")
