import json
import re
from base64 import b64decode

import numpy as np
import pytest

import logreg
from logreg.documents.report import ReportOptions, reporting
from logreg.numerics.resumable import completed
from tests.decisions import decide
from tests.subscribers import subscribers

FRAME = subscribers(300).assign(bill=lambda frame: frame.bill + 0.003, code=[f"customer-{row}" for row in range(300)])


def own_part(frame=FRAME, exact=False, with_rows=False, features=None, source="bills.csv", **settings):
    """The report without its two scripts, which are the same for everyone."""
    run = logreg.train(logreg.prepare(frame, "left", "yes", features), **settings)
    html = completed(
        reporting(
            run,
            decide(logreg.diagnose(run).best.model if exact else run.model, run.data),
            source,
            ReportOptions(source, source, with_rows),
        )
    )
    assert html.count("</script>") == 2
    return html[: html.index("<script ")]


def scene_of(html):
    """All the text in the scene, and its arrays."""
    raw = b64decode(re.search('data-scene="(.*?)"', html)[1])
    at = int.from_bytes(raw[:8], "little")
    texts, arrays = [raw[8 : 8 + at].decode()], []
    at += 8
    for _, kind, shape, _, length in json.loads(texts[0].split("\n")[0]):
        at += -at % 8
        part, at = raw[at : at + length], at + length
        if kind == "json":
            texts.append(part.decode())
        else:
            arrays.append(np.frombuffer(part, kind).reshape(shape))
    return "".join(texts), arrays


@pytest.mark.parametrize("features", [["bill"], ["bill", "months"], ["bill", "months", "plan"]])
@pytest.mark.parametrize("with_rows", [False, True])
def test_rows_are_in_it_only_when_asked_for(features, with_rows):
    html = own_part(with_rows=with_rows, features=features)
    text, arrays = scene_of(html)
    text += re.sub('data-scene=".*?"', "", html)
    written = set(re.findall(r"\d+\.\d+", text)) & {f"{bill:.3f}" for bill in FRAME.bill}
    assert len(written) > 250 if with_rows else len(written) <= 1  # the typical value may be some row's
    assert any(len(FRAME) in array.shape for array in arrays) == with_rows
    assert ("no individual rows" in html) != with_rows
    assert "customer-" not in text
    if not with_rows:
        assert not any(np.isin(array, FRAME.bill).any() for array in arrays)


def test_names_stay_text():
    hostile = "</script><img src=x>"
    frame = FRAME.rename(columns={"bill": hostile}).assign(plan=FRAME.plan.replace("basic", "<!--<b>"))
    html = own_part(frame, source=hostile)
    assert "&lt;/script&gt;&lt;img src=x&gt;" in html
    assert not re.search("</script|<img|<b>|<!--", html)


def test_it_says_what_the_decision_rests_on():
    slow = {"learning_rate": 0.001, "iterations": 10}
    assert 'class="caution"' not in own_part(features=["months", "bill"], batch_size=None)
    assert "a run that has not converged" in own_part(**slow)
    exact = own_part(exact=True, **slow)
    assert "rest on the exact solution" in exact
    assert "not converged" not in exact


def test_it_opens_at_the_models_threshold():
    run = logreg.train(logreg.prepare(FRAME, "left", "yes"))
    model = run.model.with_threshold(0.2)
    html = completed(reporting(run, decide(model, run.data), "bills.csv"))
    assert f"Act on {(model.predict_proba(FRAME[FRAME.left == 'no']) >= 0.2).sum()} of the" in html
    assert re.search(r'"thresholdValue": 0\.2\b', scene_of(html)[0])


def test_it_asks_about_a_column_that_does_most_of_the_work():
    frame = subscribers(2000)
    frame["call"] = np.random.default_rng(1).normal(2.2 * (frame.left == "yes"))
    assert re.search('class="caution">[^<]*“call” does most', own_part(frame))


def test_it_names_no_money_that_nobody_entered():
    assert not re.search(r"\b(Assumed|gains|costs|worth|Gain)\b", scene_of(own_part())[0])


@pytest.mark.parametrize(("rate", "verdict", "warned"), [(0.001, "Too slow", True), (0.5, "Converged", False)])
def test_a_hidden_verdict_is_nowhere_in_it(rate, verdict, warned):
    run = logreg.train(logreg.prepare(FRAME, "left", "yes", ["months", "bill"]), learning_rate=rate, batch_size=None)
    for shown in (True, False):
        html = completed(reporting(run, decide(run.model, run.data), "bills.csv", ReportOptions(with_verdict=shown)))
        text = html[: html.index("<script ")] + scene_of(html)[0]
        assert (verdict in text, "may mislead" in text) == (shown, warned)
