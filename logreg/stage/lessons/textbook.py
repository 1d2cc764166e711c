"""Why do I get NaN at home? The scores of a run against the limits of the textbook formula, and the repair."""

from collections.abc import Iterable

import numpy as np

from logreg.analysis.lessons.textbook import ROUNDS_TO_ONE, ROUNDS_TO_ZERO, Case, TextbookSearch
from logreg.figures.lessons import reach_figure, squeezed
from logreg.figures.loss import stretched
from logreg.model.run import Run
from logreg.stage import controls, marks
from logreg.stage.blocks import chart, group, heading, legend, progress, strong, text
from logreg.stage.lessons.exhibit import scaling_switch
from logreg.stage.picture import panels, training_status
from logreg.stage.pieces import numbers
from logreg.stage.scene import Block, Scene
from logreg.text.lessons.textbook import CAUSE, REPAIR, finding, repaired_working, textbook_working
from logreg.text.numbers import count


def textbook_scene(run: Run, search: TextbookSearch | None) -> Scene:
    """There is no search until the run has finished."""
    case = search.case if search and search.finished else None
    status, bar = training_status(run)
    if search and case:
        title, sentence = finding(case)
        status = text("bad" if case.broken else "good", strong(f"{title}. "), sentence, announce=True)
    elif search:
        status = text("", strong("Checking every step. "), f"Step {count(search.step)} of {count(run.steps[-1])}.")
        bar = progress(search.step / max(run.steps[-1], 1), "Checking")
    question = text("", strong("Why do I get NaN at home? "), "Your own run, with the textbook's formula for the loss.")
    root = group(
        "screen learn working",
        group("controls", controls.learning_rate_slider(run.settings), scaling_switch(run.settings)),
        group("verdict", question, status, bar),
        panels(_reach_card(search, case), *_working_cards(case)) if search and case else None,
    )
    facts = {
        "state": "ready" if case else "training",
        "rows": run.data.rows_in_use,
        "learning-rate": run.settings.learning_rate,
    }
    return Scene(root, facts=facts, more=None if case else "now")


def _reach_card(search: TextbookSearch, case: Case) -> Block:
    run = search.run
    steps = numbers(stretched(run.steps))
    drawn = [
        *(marks.rule(y=float(squeezed(edge)), colour="bad", dashed=True) for edge in (ROUNDS_TO_ONE, ROUNDS_TO_ZERO)),
        marks.line(steps, numbers(squeezed(np.maximum.accumulate(search.highest))), "train"),
        marks.line(steps, numbers(squeezed(np.minimum.accumulate(search.lowest))), "test"),
        marks.point(float(stretched(np.array(case.step))), float(squeezed(case.score))),
    ]
    lowest, highest = min(search.lowest.min(), ROUNDS_TO_ZERO), max(search.highest.max(), ROUNDS_TO_ONE)
    return group(
        "card",
        heading("How far the scores go", "score_reach"),
        legend(
            ("line train", "highest so far"),
            ("line test", "lowest so far"),
            ("line limit", "p rounds to 1 or 0"),
            ("spot", f"row {count(case.row + 1)}"),
        ),
        chart(reach_figure(max(int(run.steps[-1]), 1), lowest, highest), drawn, [". ".join(finding(case))]),
    )


def _working_cards(case: Case) -> list[Block]:
    textbook = _lines(textbook_working(case), "bad" if case.broken else "good")
    return [
        group(
            "card",
            heading(f"The textbook formula, on row {count(case.row + 1)}", "textbook_loss"),
            textbook,
            text("", CAUSE),
        ),
        group("card", heading("The repair", "repaired_loss"), _lines(repaired_working(case), "good"), text("", REPAIR)),
    ]


def _lines(working: Iterable[tuple[str, str]], tone: str) -> Block:
    *lead_up, (formula, result) = working
    lines = [group("", text("", code), text("", value)) for code, value in lead_up]
    return group("code valued", *lines, group("", text("", formula), text(tone, strong(result))))
