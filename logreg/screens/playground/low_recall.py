"""A good fit can still miss nearly every case of a rare class. This says so, and offers a lower threshold."""

from logreg.metrics.thresholds import THRESHOLDS, threshold_position, threshold_text
from logreg.phrases import count, counted, shortened
from logreg.stage.blocks import button, strong, text
from logreg.stage.picture import Picture
from logreg.stage.scene import Block

_FAIR_RECALL = 0.25
_FEWEST_CASES = 5  # missing fewer says little about the model


def low_recall_offer(picture: Picture, threshold: float) -> list[Block]:
    """The words name their threshold, so they stay true while the slider is dragged."""
    diagnosis, data, counts = picture.diagnosis, picture.run.data, picture.by_step.counts
    if not diagnosis or not diagnosis.has_ended_well:
        return []
    caught, false_alarms, cases = counts.true_positives[-1], counts.false_positives[-1], counts.yes[-1, 0]
    now = threshold_position(threshold)
    if cases < _FEWEST_CASES or caught[now] >= _FAIR_RECALL * cases:
        return []
    said = text(
        "warning small",
        strong(f"It catches {f'only {count(caught[now])}' if caught[now] else 'none'} of {count(cases)}"),
        f" “{shortened(data.classes.yes, 22)}” cases at a threshold of {threshold_text(THRESHOLDS[now])}.",
    )
    # Flagging every case that is likelier than average gives the most recall less false alarm rate (Youden's J).
    lower = threshold_position(float(data.train.labels.mean()))
    if caught[lower] <= caught[now]:
        return [said]
    label = (
        f"Lower it to {threshold_text(THRESHOLDS[lower])}: "
        f"{count(caught[lower])} caught, {counted(int(false_alarms[lower]), 'false alarm')}"
    )
    return [said, button(label, {"threshold": float(THRESHOLDS[lower])}, "offer small")]
