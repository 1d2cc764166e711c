"""A model that misses nearly every case says so beside its verdict."""

import logreg
from logreg.metrics.metrics_by_step import metrics_by_step
from logreg.screens.playground.low_recall import low_recall_offer
from logreg.stage.picture import Picture
from tests.samples import measurements, prepared

RARE = prepared(measurements(3000, intercept=-3), test_share=0.25)


def offer(data, threshold=0.5, **settings):
    run = logreg.train(data, **settings)
    picture = Picture(run, 0, metrics_by_step(data.judged, run.weights), None, None, logreg.diagnose(run))
    return low_recall_offer(picture, threshold)


def test_it_gives_the_counts_and_a_threshold_from_the_training_rows():
    said, button = offer(RARE)
    lower, scores = button["changes"]["threshold"], logreg.evaluate(logreg.train(RARE).model, RARE)
    now, then = scores.at(0.5), scores.at(lower)
    assert said["parts"][0]["inner"] == f"It catches only {now.true_positives} of {now.yes}"
    assert said["parts"][1].endswith("at a threshold of 50%.")
    assert abs(lower - RARE.train.labels.mean()) <= 0.005
    assert button["label"].endswith(f": {then.true_positives} caught, {then.false_positives} false alarms")
    assert offer(RARE, lower) == []


def test_it_is_silent_where_a_fair_share_is_caught_or_training_is_at_fault():
    assert offer(prepared(measurements(), test_share=0.25)) == []
    assert offer(RARE, iterations=3) == []
