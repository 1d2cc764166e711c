"""Where to say yes, when one kind of mistake costs more than the other."""

import numpy as np

from logreg.metrics.costs import OutcomeValues
from logreg.metrics.decision import Decision, evaluating
from logreg.metrics.evaluation import Counts, evaluate
from logreg.metrics.population import gathering
from logreg.metrics.thresholds import THRESHOLDS, threshold_position, threshold_text
from logreg.model.run import Run
from logreg.model.solution import solving
from logreg.numerics.loss import Array
from logreg.numerics.resumable import Resumable
from logreg.phrases import count, listed
from logreg.screens.learn.lesson import Exhibit, Goal, Lesson, Trial, Values, holding
from logreg.settings import DEFAULTS
from logreg.stage import controls, marks
from logreg.stage.axes import Figure, axis, figure, percent_axis
from logreg.stage.blocks import Part, chart, group, heading, noun, select, strong, text
from logreg.stage.buffers import numbers
from logreg.stage.panels.outcomes import outcome_panel
from logreg.stage.picture import Picture, panels
from logreg.state.work import Work

# By example: the job's name, then the price of a miss and of a false alarm.
_JOBS = {"spam": ("Spam filter", 1, 5), "tumours": ("Cancer screen", 5, 1), "rare": ("Rare machine fault", 5, 1)}
_MISS = 5  # in false alarms


def mistake_costs(counts: Counts, miss: int, false_alarm: int) -> Array:
    return -OutcomeValues(0, -false_alarm, -miss).total(counts).astype(int)


def is_cheapest(costs: Array, threshold: float) -> bool:
    return bool(costs[threshold_position(threshold)] == costs.min())


def cheapest_text(costs: Array) -> str:
    """Every threshold that `is_cheapest`, such as "19% to 21% and 24%"."""
    cheapest = np.flatnonzero(costs == costs.min())
    stretches = np.split(THRESHOLDS[cheapest], np.flatnonzero(np.diff(cheapest) > 1) + 1)
    return listed([" to ".join(map(threshold_text, sorted({each[0], each[-1]}))) for each in stretches])


def _exhibit(values: Values, picture: Picture) -> Exhibit:
    run, example, threshold = picture.run, values["example"], values["threshold"]
    _, miss, false_alarm = _JOBS[example]
    counts = evaluate(run.model, run.data).across(THRESHOLDS)
    costs = mistake_costs(counts, miss, false_alarm)
    cost = numbers(costs, "threshold")
    bill: list[Part] = [
        numbers(counts.false_negatives, "threshold"),
        f" missed × {miss} + ",
        numbers(counts.false_positives, "threshold"),
        noun(counts.false_positives, " false alarm", " false alarms", "threshold"),
        f" × {false_alarm} = a cost of ",
        strong(cost),
        f". The lowest is {count(costs.min())}, at {cheapest_text(costs)}.",
    ]
    drawn = [
        marks.line(numbers(THRESHOLDS), numbers(costs), "train", width=3),
        marks.rule(x=controls.THRESHOLD_VALUES),
        marks.point(controls.THRESHOLD_VALUES, cost, "train"),
    ]
    prices = text("faint small one-line", f"a miss costs {miss}, a false alarm {false_alarm}")
    halfway, strict = (costs[threshold_position(at)].item() for at in (0.5, 0.95))
    curve = chart(cost_figure(max(2 * halfway, 1.2 * strict)), drawn, bill)
    useless = example == "rare" and counts.recall[threshold_position(threshold)] < 0.1
    return Exhibit(
        [
            select("example", "Job", [(key, job[0]) for key, job in _JOBS.items()], example, "job"),
            controls.threshold_slider(),
        ],
        [text("", *bill)],
        panels(
            group(
                "column",
                group("card", heading("Cost of the mistakes", "mistake_cost", prices), curve),
                outcome_panel(picture),
            )
        ),
        holding(useless=useless, **{example: is_cheapest(costs, threshold)}) if run.finished else (),
    )


def cost_figure(highest: float) -> Figure:
    return figure(
        percent_axis("Threshold", fixedrange=True), axis("Cost", (0, highest), fixedrange=True), margin={"r": 18}
    )


def _on_my_data(work: Work, run: Run) -> Resumable[Trial]:
    """Decide's own choice, with its model, its team and any prices that were entered there."""
    data, plan = work.data, work.plan
    fitted = (yield from solving(data, work.settings.penalty)) if work.use_exact else run
    model = fitted.model.with_threshold(DEFAULTS.threshold)
    judged, training = yield from evaluating(model, data)
    population = yield from gathering(model, data, plan.among)
    money = plan.money or OutcomeValues(0, -1, -_MISS)
    decision = Decision(model, data, judged, training, population, money, plan.capacity)
    best = decision.best_value
    in_force = max(best, decision.lowest_threshold)
    prices = "at your own prices" if plan.money else f"if a miss costs as much as {_MISS} false alarms"
    return (
        f"The threshold is now {threshold_text(in_force)}: on your training rows, the best "
        f"{'that your team can handle ' * (in_force > best)}{prices}."
        f"{' Enter your own prices under Value.' * (not plan.money)}"
    ), {"threshold": best}


LESSON = Lesson(
    tab="Threshold",
    title="Where to say yes",
    story=(
        "The model gives a probability; you choose the threshold from which it counts as a yes. You can be wrong in "
        "two ways: miss a real yes, or raise a false alarm. A spam filter dreads binning real mail. A cancer screen "
        "dreads a missed tumour."
    ),
    question="Which of the two wants the lower threshold?",
    guesses=("Spam filter", "Cancer screen", "Both want 50%"),
    answer="Cancer screen",
    task=(
        "Drag Threshold to the lowest cost, then change Job and do it again. On the rare fault, drag it far right and "
        "see how often it is right."
    ),
    why=(
        "A lower threshold trades misses for false alarms, so the best one depends on what each costs you; the model "
        "itself does not change. And when yeses are rare, never saying yes is nearly always right: count what was "
        "caught, not just what was right."
    ),
    page="Decide",
    start={"example": "spam", "test_share": 0, "threshold": 0.5},
    goals={
        "spam": Goal("Best for spam", {"example": "spam", "threshold": 0.62}),
        "tumours": Goal("Best for cancer", {"example": "tumours", "threshold": 0.18}),
        "useless": Goal("Right but useless", {"example": "rare", "threshold": 0.99}),
    },
    exhibit=_exhibit,
    on_my_data=_on_my_data,
)
