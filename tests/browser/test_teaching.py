"""Each link in docs/teaching.md shows what that page says it does."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT

LINK = r"\]\(http://localhost:8501(\S+?)\)"


def claims():
    """Each link, with what is quoted between it and the next."""
    for row in (ROOT / "docs/teaching.md").read_text("utf-8").splitlines():
        _, *parts = re.split(LINK, row)
        yield from ((link, re.findall("“(.*?)”", rest)) for link, rest in zip(parts[::2], parts[1::2], strict=True))


CLAIMS = list(claims())


def test_there_is_a_lecture_and_five_exercises():
    assert sum("presenting=on" in link for link, _ in CLAIMS) >= 10
    assert sum("hidden=" in link for link, _ in CLAIMS) == 5
    assert all(quoted for _, quoted in CLAIMS)


@pytest.mark.parametrize(("link", "quoted"), CLAIMS, ids=[quoted[0] for _, quoted in CLAIMS])
def test_a_link_shows_what_is_claimed_of_it(visit, link, quoted):
    tab = visit(link).ready()
    if "hidden=verdict" in link:
        expect(tab.stage.locator(".verdict")).to_be_hidden()
        tab.stage.get_by_text("click for the verdict").click()
    for words in quoted:
        expect(tab.stage).to_contain_text(words, use_inner_text=True)
    expect(tab.main).not_to_contain_text("could not be used")
