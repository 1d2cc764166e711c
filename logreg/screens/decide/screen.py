"""The Decide page's screen: the headline, the threshold, ways to choose it, and the open view's panels."""

from dataclasses import dataclass

from logreg.metrics.decision import Decision
from logreg.metrics.population import populations_of
from logreg.metrics.ranking import Ranking
from logreg.metrics.thresholds import threshold_position, threshold_text
from logreg.phrases import count, counted, percent
from logreg.screens.decide.calibration_panel import calibration_panel
from logreg.screens.decide.common import quoted, rate_with_interval, steady_text
from logreg.screens.decide.counts_panel import confusion_panel, rates_panel
from logreg.screens.decide.curves_panel import auc_sentence, curve_panels
from logreg.screens.decide.groups import groups_panel
from logreg.screens.decide.headline import decision_sentence
from logreg.screens.decide.value_panel import value_panels
from logreg.stage.blocks import button, entry, explanation, group, select, strong, text
from logreg.stage.controls import threshold_slider
from logreg.stage.panels.dominance import dominance_panel
from logreg.stage.scene import Block
from logreg.state.work import Part, Work

_SHARES = (0.25, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99, 1.0)
AIM_NAMES = {"team": "Fill the team", "value": "Best value", "f1": "Best F1", "catch": "Catch at least"}


@dataclass(frozen=True)
class Compared(Part):
    naming_columns = ("column",)
    column: str | None = None


def decide_screen(decision: Decision, view: str, work: Work, ranking: Ranking | None) -> Block:
    """A list that rests on a column which is only known afterwards is worthless, so that question comes first."""
    plan, details = work.plan, work.view.details
    if view == "list":
        panels = [_population_choice(decision, answered=plan.among is not None)]
    elif view == "value":
        panels = [value_panels(decision)]
    elif view == "quality":
        panels = [_check_line(decision, auc_sentence(decision, details=False)), *_quality(decision, details)]
    else:
        panels = [_check_line(decision)]
        panels += filter(None, [groups_panel(decision, work.part(Compared).column, details)])
    return group(
        f"decide showing-{view}",
        dominance_panel(decision.data, ranking) if ranking else None,
        decision_sentence(decision),
        _controls(decision, plan.to_catch, details),
        steady_text("faint small", choice_sentences(decision, plan.to_catch, details)),
        *panels,
    )


def _controls(decision: Decision, to_catch: float, details: bool) -> Block:
    """The buttons send an `aim`, and the boxes a `capacity` and a share `to_catch`."""
    offered = [aim for aim in decision.aimed(to_catch) if details or aim != "f1"]
    met = "team" if decision.capped[decision.position] else None
    *best, catch = (button(AIM_NAMES[aim], None if aim == met else {"aim": aim}, "offer") for aim in offered)
    share = select("to_catch", "Share to catch", [(share, percent(share)) for share in _SHARES], to_catch)
    team = entry("capacity", "The team can handle", str(decision.capacity or ""), step=1)
    aims = group("row", *best, group("joined", catch, share), explanation("Choosing a threshold", "aims"))
    return group("controls", threshold_slider(in_force=decision.thresholds), team, aims)


def _population_choice(decision: Decision, answered: bool) -> Block:
    """A question until it has been answered, and then a box. Both send `among`."""
    data, among, yes = decision.data, decision.population.among, quoted(decision.model.classes.yes)
    sizes = populations_of(data)
    if answered or among == "unanswered" or "not_yes" not in sizes:
        names = {"unanswered": "the {} with no answer yet", "not_yes": "the {} not yet ", "all": "all {}"}
        options = [
            (key, names[key].format(counted(size, "case")) + yes * (key == "not_yes")) for key, size in sizes.items()
        ]
        return group("row", select("among", "List from", options, among, "population"))
    known = f"{counted(data.yes_rows, 'case')} {'is' if data.yes_rows == 1 else 'are'} already {yes}. "
    so_far = f" For now they are {'on it' if among == 'all' else 'left out'}."
    return group(
        "row question",
        text("grow", known, strong("Do they belong on the list?"), so_far),
        button("No, leave them out", {"among": "not_yes"}, "offer"),
        button("Yes, list them", {"among": "all"}, "offer"),
    )


def _check_line(decision: Decision, more: str = "") -> Block:
    return text("", strong(f"A check {decision.data.judged_on}, whose answers are known. "), more)


def _quality(decision: Decision, details: bool) -> list[Block]:
    panels = [group("decision-panels", confusion_panel(decision, details), calibration_panel(decision, details))]
    if details:
        panels += [curve_panels(decision), group("decision-panels one", rates_panel(decision.counts))]
    return panels


def choice_sentences(decision: Decision, to_catch: float, details: bool = False) -> list[str]:
    """The rule in force at each stop. With details, where it meets an aim, how it does on the test rows."""
    aims: dict[int, list[str]] = {}
    for aim, threshold in decision.aimed(to_catch).items() if details else ():
        name = AIM_NAMES[aim] + f" {percent(to_catch)}" * (aim == "catch")
        aims.setdefault(threshold_position(threshold), []).append(name)
    return [
        f"{rule} {' and '.join(aims[at])}: {_checked(decision, at)}" if at in aims else rule
        for at, rule in enumerate(rule_sentences(decision))
    ]


def rule_sentences(decision: Decision) -> list[str]:
    rule = f"A case is flagged when its probability of {quoted(decision.model.classes.yes)} is "
    sentences = []
    for at, threshold in enumerate(decision.thresholds.tolist()):
        limit, flagged, team = "", decision.reach.flagged[at], decision.capacity or 0
        if flagged > team > 0:
            limit = f" That is more than the team's {count(team)}, but these cases tie: no threshold parts them."
        elif decision.capped[at]:
            limit = f" The team's limit of {count(team)} sets that."
            limit += " The next cases tie, and would not all fit." * bool(flagged < team)
        sentences.append(f"{rule}{threshold_text(threshold)} or more.{limit}")
    return sentences


def _checked(decision: Decision, at: int) -> str:
    counts = decision.counts
    caught = f"{count(counts.true_positives[at])} of {count(counts.yes[at])}"
    return f"{decision.data.judged_on} it catches {caught}, or {rate_with_interval(decision.rates.recall.at(at))}."
