"""What a file opens with, and what must not change behind the visitor's back."""

import numpy as np
import pandas as pd
import pytest

import logreg
from logreg.export.predictions import REASONS, listing
from logreg.metrics.ranking import ranking_columns
from logreg.metrics.reasons import finding_reasons
from logreg.numerics.resumable import completed
from logreg.screens.playground.scene import playground_scene
from logreg.screens.playground.setting_notes import penalty_note
from logreg.stage.scene import Request
from logreg.state.offers import with_offer
from logreg.state.renaming import with_column_name
from logreg.state.results import Results
from tests.samples import customers
from tests.subscribers import subscribers
from tests.visits import send, settled, with_upload

WORDS = [a + b + c + "z" for a in "bcdfg" for b in ("ao", "ei", "ua", "io") for c in "bcdfgklmnp"]


def messages(rows, telling, usual=0.05, seed=0):
    """A yes holds each of three words with the chance `telling`, among many words that say nothing."""
    random = np.random.default_rng(seed)
    is_yes, often = random.random(rows) < 0.3, 1 / np.arange(3, len(WORDS) + 3)
    texts = [
        " ".join(random.choice(WORDS, 9, p=often / often.sum()))
        + "".join(f" {word}" for word in ("cash", "win", "prize") if random.random() < (telling if yes else usual))
        for yes in is_yes
    ]
    return pd.DataFrame({"message": texts, "x": random.normal(size=rows) + 1.5 * is_yes, "y": is_yes.astype(int)})


SPAM = messages(300, telling=0.9, usual=0).drop(columns="x")


def test_a_spam_file_opens_on_a_list_of_its_spam():
    decision = settled(with_upload(SPAM), Results.decision)
    assert decision.population.among == "all"
    assert decision.listed == pytest.approx(SPAM.y.sum(), abs=5)


def test_those_who_have_left_still_stay_off_an_ordinary_list():
    assert settled(with_upload(subscribers(3000)), Results.decision).population.among == "not_yes"


def test_text_alone_opens_with_a_penalty_that_is_said_and_can_be_turned_off():
    visit = with_upload(SPAM)
    assert settled(visit, Results.diagnosis).verdict == "converged"
    assert "penalty of 0.01" in str(penalty_note(visit.work))
    send(visit, l2=0)
    assert (settled(visit, Results.diagnosis).verdict, penalty_note(visit.work)) == ("separable", None)
    assert not with_upload().work.settings.penalty


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("rows", "telling", "kept"), [(200, 0.05, False), (600, 0.05, False), (2000, 0.35, True)])
def test_a_text_is_among_the_few_that_matter_only_if_some_words_tell(rows, telling, kept, seed):
    data = logreg.prepare(messages(rows, telling, seed=seed), "y", 1, ["message", "x"], kinds={"message": "text"})
    assert ("message" in completed(ranking_columns(data)).kept) == kept


def test_the_playground_says_when_a_teams_limit_has_raised_the_threshold():
    def shown():
        return str(settled(visit, lambda results: playground_scene(results, Request())).root)

    visit = with_upload(subscribers(3000))
    assert "team's limit" not in shown()
    visit.change(lambda work: work.planned(capacity=20))
    assert f"from {100 * settled(visit, Results.model).settings.threshold:g}%, to fit the team's limit of 20" in shown()


def waiting():
    return with_upload(customers().assign(wait=[f"{at % 50}:{at * 7 % 60:02}" for at in range(400)]))


def test_one_click_reads_a_duration_as_hours():
    work = waiting().work
    notice = next(each for each in work.data.notices if "durations" in each.message)
    for each, seconds in ((work, 90), (with_offer(work, notice.message, "Read as hours"), 5400)):
        assert each.data.encoder.columns[-1].read(pd.Series(["1:30"])).tolist() == [seconds]


def test_a_new_name_does_not_turn_minutes_into_hours():
    work = waiting().work
    assert np.array_equal(with_column_name(work, "wait", "wait hours").data.train.rows, work.data.train.rows)


@pytest.mark.parametrize("name", ["patient id", "id", "zip code"])
def test_a_new_name_keeps_the_test_rows_where_copies_stay_together(name):
    frame = customers().assign(other=1000 + np.random.default_rng(0).integers(0, 150, 400))
    work = with_upload(pd.concat([frame, frame[:150]])).work
    after = with_column_name(work, "other", name).data
    assert work.data.held_out.method == after.held_out.method == "copies"
    assert np.array_equal(work.data.test_rows, after.test_rows)


def test_a_message_gets_two_of_its_words_as_reasons():
    decision = settled(with_upload(SPAM), Results.decision)
    reasons = completed(finding_reasons(decision.model, decision.data))
    for _, case in completed(listing(decision, reasons, SPAM, 20)).iterrows():
        words = {case[reason].removeprefix("message has “").removesuffix("”") for reason in REASONS}
        assert len(words & set(case.message.split())) == 2
