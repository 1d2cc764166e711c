"""Free text, read as words."""

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import roc_auc_score

import logreg
from logreg.data.tokens import words_in
from tests.data.one_column import FIRST, LAST, read, with_answer
from tests.references import logistic_regression


def test_words_are_found_in_any_script():
    assert words_in("WIN £900, it’s free! Call 0871234") == [
        *("win", "£", "(a number)", "it's", "free", "!", "call", "(a long number)")
    ]
    assert words_in("Größe बधाई 免费") == ["größe", "बधाई", "免", "费"]


def messages(rows=2000):
    """Words follow Zipf's law, and some are likelier in spam."""
    random = np.random.default_rng(4)
    words = np.array(["".join(letters) for letters in random.choice(list("abcdefghijklmnop"), (2000, 6))])
    usual = 1 / np.arange(3, 2003)
    odds = [each / each.sum() for each in (usual, usual * np.exp(random.normal(size=2000) * 1.3))]
    spam = random.random(rows) < 0.15
    texts = [" ".join(random.choice(words, random.integers(5, 25), p=odds[int(each)])) for each in spam]
    return pd.DataFrame({"id": range(rows), "label": np.where(spam, "spam", "ham"), "message": texts})


def test_a_file_of_messages_opens_and_does_about_as_well_as_scikit_learn():
    data = logreg.prepare(read(frame := messages()))
    assert (data.target, data.classes.yes, data.features) == ("label", "spam", ["message"])
    counts = CountVectorizer().fit_transform(frame.message)
    reference = logistic_regression(1).fit(counts[data.train_rows], data.train.labels)
    wanted = roc_auc_score(data.test.labels, reference.decision_function(counts[data.test_rows]))
    assert logreg.evaluate(logreg.train(data).model, data).auc > wanted - 0.02


def test_words_stay_within_the_term_budget(monkeypatch):
    from logreg.data import token_columns
    from logreg.limits import Limits

    monkeypatch.setattr(token_columns, "LIMITS", Limits(terms=50))
    assert len(logreg.prepare(messages(600)).encoder.terms) <= 51


def test_names_alone_are_still_refused():
    names = [f"{first}{at} {last}" for at, (first, last) in enumerate(zip(FIRST * 20, LAST * 20, strict=True))]
    with pytest.raises(logreg.InputError, match="free text or names"):
        logreg.prepare(with_answer(names).drop(columns="age"), "y")
