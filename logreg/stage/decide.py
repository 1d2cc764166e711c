"""The Decide page's screen: the threshold, ways to choose it, the sentence, and the open panels."""

from logreg.analysis.decision import AIMS, Decision
from logreg.stage.blocks import button, explanation, group, select
from logreg.stage.controls import threshold_slider
from logreg.stage.decision_panels import decision_sentence, steady_text, value_panels
from logreg.stage.quality_panels import calibration_panel, count_panels, curve_panels
from logreg.stage.scene import Block
from logreg.text.decisions import AIM_NAMES, choice_sentences
from logreg.text.numbers import percent

_PANELS = {"value": value_panels, "counts": count_panels, "curves": curve_panels, "calibration": calibration_panel}
_SHARES = (0.25, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99, 1.0)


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
