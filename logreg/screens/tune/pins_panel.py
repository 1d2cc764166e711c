"""Pinned runs: their loss curves together, what differs, and a table."""

import numpy as np

from logreg.diagnosis.sentences import HEADINGS
from logreg.numerics.loss import Array
from logreg.phrases import listed, loss_text
from logreg.screens.tune.comparison import ComparedRun, Comparison, difference_text, differing_settings, settings_table
from logreg.stage import marks
from logreg.stage.axes import SMALLEST_LOGGED, blows_up, loss_figure, stretched
from logreg.stage.blocks import button, chart, group, heading, select, table, text
from logreg.stage.buffers import numbers
from logreg.stage.scene import Block

ACROSS = {"steps": "Steps", "rows": "Rows seen"}
CURVES = {"train": "Training loss", "test": "Test loss"}

_ALWAYS_LISTED = ("learning rate", "iterations", "batch size")
_WILD = 1000  # times the tamest run's peak: a run that explodes leaves the picture
_SHORT_COUNTS = ((10**9, "B"), (10**6, "M"), (10**3, "k"), (1, ""))


def pins_panel(comparison: Comparison, across: str, curve: str, with_verdicts: bool = True) -> Block:
    entries = comparison.entries
    tested = any(_has_test_rows(entry) for entry in entries)
    curve = curve if tested else "train"
    if len(entries) > 1:
        sentence = difference_text([entry.trace for entry in entries])
    else:
        sentence = (
            "Now move a slider to compare." if comparison.pins else "Pin this run, then move a slider to compare."
        )
    if any(entry.other_data for entry in entries):
        sentence += " Dashed runs are on other data than the current one, so their losses do not compare directly."
    if waiting := [str(number) for number, trace in comparison.pins.items() if not trace]:
        sentence += f" Still training: run {listed(waiting)}."
    choices = group(
        "row push",
        select("curve", "Show", list(CURVES.items()), curve, "tune_curve") if tested else None,
        select("across", "Against", list(ACROSS.items()), across, "tune_across"),
    )
    return group(
        "card fill",
        heading("How do runs compare?", "tune_pins", choices),
        text("", sentence, announce=True),
        _curves([entry for entry in entries if curve == "train" or _has_test_rows(entry)], across, curve),
        group("scrolls", _table(entries, tested, with_verdicts)),
    )


def _has_test_rows(entry: ComparedRun) -> bool:
    return not np.isnan(entry.trace.test_loss[0])


def _curves(entries: list[ComparedRun], across: str, curve: str) -> Block:
    counts = [entry.trace.steps if across == "steps" else entry.trace.rows_seen for entry in entries]
    losses = [entry.trace.train_loss if curve == "train" else entry.trace.test_loss for entry in entries]
    everything = np.concatenate(losses)
    last = max(1, *(int(each[-1]) for each in counts))
    highest = float(min(everything.max(), _WILD * min(loss.max() for loss in losses)))
    axes = loss_figure(last, float(everything.min()), highest, blows_up(highest))
    layout = axes["layout"]
    layout["hovermode"] = "closest"
    layout["xaxis"] |= {
        "title": {"text": ACROSS[across], "standoff": 6},
        "ticktext": _ticks(layout["xaxis"]["tickvals"]),
    }
    layout["yaxis"] |= {"title": {"text": CURVES[curve], "standoff": 6}}

    drawn = []
    for entry, count, loss in zip(entries, counts, losses, strict=True):
        x, y = stretched(count), np.maximum(loss, SMALLEST_LOGGED)
        hover = f"{entry.name}: %{{y:.4~g}} after %{{customdata:,}} {across}"
        width, dashed = 2.5 if entry.current else 1.75, bool(entry.other_data)
        drawn += [
            marks.line(
                numbers(x), numbers(y), entry.colour, width, dashed=dashed, hover=hover, hover_values=numbers(count)
            ),
            marks.point(float(x[-1]), float(y[-1]), entry.colour),
        ]
    return chart(axes, drawn, [f"{CURVES[curve]} against {ACROSS[across].lower()}, for the runs in the table below."])


def _ticks(positions: Array) -> list[str]:
    """Rows seen run into billions, which would not fit in full."""
    return [
        next((f"{tick // unit}{letter}" for unit, letter in _SHORT_COUNTS if tick >= unit), "0")
        for tick in (round(10**position - 1) for position in positions.tolist())
    ]


def _table(entries: list[ComparedRun], tested: bool, with_verdicts: bool) -> Block:
    runs = [entry.trace for entry in entries]
    settings, names = settings_table(runs), dict.fromkeys([*_ALWAYS_LISTED, *differing_settings(runs)])
    mixed = any(entry.other_data for entry in entries)

    def facts(entry: ComparedRun) -> dict[str, str]:
        trace, at = entry.trace, entries.index(entry)
        return {
            **({"Data": entry.other_data or "as now"} if mixed else {}),
            **{name[0].upper() + name[1:]: settings[name][at] for name in names},
            "Training loss": loss_text(trace.train_loss[-1]),
            **({"Test loss": loss_text(trace.test_loss[-1])} if tested else {}),
            **({"Verdict": HEADINGS[trace.verdict] if trace.verdict else "Not yet known"} if with_verdicts else {}),
        }

    rows = [
        [
            text(f"key line strong {entry.colour}" + " dashed" * bool(entry.other_data), entry.name),
            *(text("wraps" * (name == "Data"), fact) for name, fact in facts(entry).items()),
            _actions(entry),
        ]
        for entry in entries
    ]
    return table("", ["Run", *facts(entries[0]), ""], rows)


def _actions(entry: ComparedRun) -> Block:
    number = entry.number
    return group(
        "row actions",
        None if entry.current else button(f"Load {number}", {"load": number}, "link"),
        button(f"Unpin {number}", {"unpin": number}, "link") if number else None,
    )
