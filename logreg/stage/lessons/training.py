"""The exhibits of the lessons that train: the Playground's own panels, with one or two of its controls."""

from collections.abc import Collection, Sequence

from logreg.analysis.diagnosis import diagnose
from logreg.analysis.lessons.costs import Costs
from logreg.analysis.terrain import terrain_of
from logreg.analysis.thresholds import THRESHOLDS, threshold_position
from logreg.figures.lessons import cost_figure
from logreg.model.run import Run
from logreg.model.solution import solve
from logreg.settings import RULES
from logreg.stage import controls, marks
from logreg.stage.blocks import Part, chart, group, heading, select, strong, text
from logreg.stage.boundary_panel import boundary_panel
from logreg.stage.lessons.exhibit import Exhibit, Values, holding, knob, scaling_switch
from logreg.stage.loss_panel import loss_panel
from logreg.stage.outcome_panel import outcome_panel, per_mille, rate_text
from logreg.stage.picture import panels
from logreg.stage.pieces import numbers
from logreg.stage.playground import verdict_sentence
from logreg.stage.scene import Block
from logreg.text.lessons import readings
from logreg.text.numbers import count, percent

# By example: the job's name, then the price of a miss and of a false alarm.
_JOBS = {"spam": ("Spam filter", 1, 5), "tumours": ("Cancer screen", 5, 1), "rare": ("Rare machine fault", 5, 1)}


def rate_exhibit(values: Values, run: Run, first_frame: int) -> Exhibit:
    sliders = [controls.learning_rate_slider(run.settings), controls.iterations_slider(run.settings)]
    reading = [verdict_sentence(run), text("", readings.stride_reading(run))]
    return _watched(run, first_frame, sliders, reading, {diagnose(run).verdict})


def batch_exhibit(values: Values, run: Run, first_frame: int) -> Exhibit:
    size = run.rows_per_step
    return _watched(
        run,
        first_frame,
        [controls.batch_size_slider(run.settings, len(run.data.train_rows))],
        [verdict_sentence(run), text("", readings.batch_reading(run))],
        holding(all=run.full_batch, few=24 <= size <= 96, one=size == 1),
    )


def scaling_exhibit(values: Values, run: Run, first_frame: int) -> Exhibit:
    scaled, verdict = run.settings.standardize, diagnose(run).verdict
    return _watched(
        run,
        first_frame,
        [controls.learning_rate_slider(run.settings), scaling_switch(run.settings)],
        [verdict_sentence(run), text("", readings.weights_reading(run))],
        {verdict} if scaled == (verdict == "converged") else (),
    )


def curves_exhibit(values: Values, run: Run, first_frame: int) -> Exhibit:
    settings, diagnosis = run.settings, diagnose(run)
    straight = terrain_of(solve(run.data.with_settings(settings.but(degree=1)))).test_loss
    title, sentence = readings.fit_of_curves(diagnosis, straight)
    overfitted = diagnosis.verdict == "overfitting"
    better = settings.degree > 1 and run.test_loss[-1] < straight and not overfitted
    degrees = list(range(1, int(RULES["degree"].high) + 1))
    return _watched(
        run,
        first_frame,
        [knob(values, "degree", RULES["degree"].label, "degree", degrees, str), controls.penalty_slider(settings)],
        [text("good" if better else "warning" if settings.degree > 1 else "", strong(f"{title}. "), sentence)],
        holding(bent=better, overfitted=overfitted, tamed=better and settings.l2 and settings.degree > 3),
    )


def _watched(
    run: Run, first_frame: int, sliders: Sequence[Block], reading: Sequence[Block], reached: Collection[str]
) -> Exhibit:
    picture = panels(boundary_panel(run, first_frame), loss_panel(run, first_frame))
    return Exhibit(sliders, reading, picture, reached, playable=True)


def threshold_exhibit(values: Values, run: Run, first_frame: int) -> Exhibit:
    example, threshold = values["example"], values["threshold"]
    costs = Costs(run, *_JOBS[example][1:])
    counts, cost = costs.counts, numbers(costs.total, "threshold")
    bill: list[Part] = [
        numbers(counts.false_negatives, "threshold"),
        f" missed × {costs.miss} + ",
        numbers(counts.false_positives, "threshold"),
        f" false alarms × {costs.false_alarm} = a cost of ",
        strong(cost),
        f". The lowest is {count(costs.total.min())}, at {percent(costs.cheapest)}.",
    ]
    accuracy: list[Part] = [
        "Accuracy is ",
        strong(rate_text(per_mille(counts.accuracy, "threshold"))),
        ", with ",
        numbers(counts.true_positives, "threshold"),
        f" of the {count(counts.yes[0])} {run.data.classes.yes} cases caught.",
    ]
    drawn = [
        marks.line(numbers(THRESHOLDS), numbers(costs.total), "train", width=3),
        marks.rule(x=controls.THRESHOLD_VALUES),
        marks.point(controls.THRESHOLD_VALUES, cost, "train"),
    ]
    prices = text("faint small one-line", f"a miss costs {costs.miss}, a false alarm {costs.false_alarm}")
    halfway, strict = (costs.total[threshold_position(at)].item() for at in (0.5, 0.95))
    curve = chart(cost_figure(max(2 * halfway, 1.2 * strict)), drawn, bill)
    useless = example == "rare" and counts.recall[threshold_position(threshold)] < 0.1
    return Exhibit(
        [
            select("example", "Job", [(key, job[0]) for key, job in _JOBS.items()], example, "job"),
            controls.threshold_slider(),
        ],
        [text("", *bill), text("", *accuracy)],
        panels(
            group(
                "column",
                group("card", heading("Cost of the mistakes", "mistake_cost", prices), curve),
                outcome_panel(run, first_frame),
            )
        ),
        holding(useless=useless, **{example: costs.is_cheap(threshold)}),
    )
