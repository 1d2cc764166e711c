"""The Decide page's screen: the threshold, ways to choose it, the sentence, and the open panels."""

from logreg.metrics.decision import AIMS, Decision
from logreg.metrics.thresholds import THRESHOLDS, threshold_position, threshold_text
from logreg.phrases import count, percent
from logreg.screens.decide.calibration_panel import calibration_panel
from logreg.screens.decide.common import rate_with_interval, steady_text
from logreg.screens.decide.counts_panel import count_panels
from logreg.screens.decide.curves_panel import curve_panels
from logreg.screens.decide.headline import decision_sentence
from logreg.screens.decide.value_panel import value_panels
from logreg.stage.blocks import button, explanation, group, select
from logreg.stage.controls import threshold_slider
from logreg.stage.scene import Block

_PANELS = {"value": value_panels, "counts": count_panels, "curves": curve_panels, "calibration": calibration_panel}
_SHARES = (0.25, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99, 1.0)
AIM_NAMES = {"value": "Best value", "f1": "Best F1", "catch": "Catch at least"}


def decide_screen(decision: Decision, view: str, to_catch: float) -> Block:
    """The buttons send an `aim`, and the box a share `to_catch`. A view that is a table has no panels."""
    *best, catch = (button(AIM_NAMES[aim], {"aim": aim}, "offer") for aim in AIMS)
    share = select("to_catch", "Share to catch", [(share, percent(share)) for share in _SHARES], to_catch)
    aims = group("row", *best, group("joined", catch, share), explanation("Choosing a threshold", "aims"))
    return group(
        f"decide showing-{view}" + " tall" * (view in _PANELS),
        decision_sentence(decision),
        group("controls", threshold_slider(), aims),
        steady_text("faint small", choice_sentences(decision, to_catch)),
        _PANELS[view](decision) if view in _PANELS else None,
    )


def choice_sentences(decision: Decision, to_catch: float) -> list[str]:
    """Where a threshold meets one of the aims, how it does on the training rows and on the test rows."""
    yes = decision.model.classes.yes
    aims: dict[int, list[str]] = {}
    for aim, threshold in decision.aimed(to_catch).items():
        name = AIM_NAMES[aim] + f" {percent(to_catch)}" * (aim == "catch")
        aims.setdefault(threshold_position(threshold), []).append(name)
    return [
        f"{' and '.join(aims[at])}: {_chosen(decision, at)}"
        if at in aims
        else f"A case is flagged when its probability of {yes} is {threshold_text(threshold)} or more."
        for at, threshold in enumerate(THRESHOLDS)
    ]


def _chosen(decision: Decision, at: int) -> str:
    training, judged = decision.training.at(THRESHOLDS[at]), decision.judged.at(THRESHOLDS[at])
    chosen = "chosen on the training rows, where it "
    if not training.flagged:
        return f"{chosen}flags nobody."
    chosen += f"catches {percent(training.recall)} of real cases."
    if len(decision.data.test_rows):
        caught = f"{count(judged.true_positives)} of {count(judged.yes)}"
        chosen += f" On the test rows it catches {caught}: {rate_with_interval(decision.rates.recall.at(at))}."
    if decision.payoff.capped[at]:
        chosen += " The team's limit lowers that."
    return chosen
