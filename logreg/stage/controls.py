"""The controls for settings and for the playhead. Their ranges come from `logreg.settings`."""

from collections.abc import Collection, Sequence
from functools import cache
from math import inf, log

import numpy as np

from logreg.metrics.thresholds import THRESHOLDS, threshold_text
from logreg.model.run import Run, default_batch_size
from logreg.numerics.loss import Array
from logreg.numerics.optimizers import OPTIMIZERS
from logreg.numerics.round_numbers import ladder
from logreg.phrases import brief, count, first_few, shortened
from logreg.settings import DEFAULTS, RULES, START_NAMES, TRAINING, Settings, lasting
from logreg.stage.blocks import button, entry, explanation, group, menu, select, slider, text
from logreg.stage.buffers import numbers, words
from logreg.stage.scene import Block

_ROUND = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
_SEEDS = 20
THRESHOLD_VALUES = numbers(THRESHOLDS, "threshold")
THRESHOLD_TEXTS = words([*map(threshold_text, THRESHOLDS)], "threshold")


@cache
def _round_stops(name: str) -> tuple[tuple[float, ...], tuple[str, ...]]:
    """Round values, about evenly spaced on a log scale, with their texts."""
    rule = RULES[name]
    low, high = rule.control_range
    stops = sorted({high, *(value for value in ladder(low, high, _ROUND) if not (rule.whole and value % 1))})
    return tuple(stops), tuple(map(brief, stops))


def _nearest(stops: Sequence[float], value: float) -> int:
    return int(np.abs(np.log(np.maximum(stops, 1e-99)) - log(max(value, 1e-99))).argmin())


def typeable(setting_slider: Block, value: float) -> Block:
    """A value that is typed into it may lie between its stops or beyond them, up to the setting's limits."""
    rule = RULES[setting_slider["name"]]
    return setting_slider | {
        "typed": {"value": value, "min": rule.low, "max": min(rule.high, 2**53), "whole": rule.whole}
    }


def _round_slider(name: str, value: float, mark: tuple[float, str] | None = None) -> Block:
    stops, texts = _round_stops(name)
    return typeable(
        slider(name, RULES[name].label, name, stops, texts, _nearest(stops, value), brief(value, 6), mark), value
    )


def learning_rate_slider(settings: Settings, safe_rate: float | None = None) -> Block:
    mark = None
    if safe_rate and OPTIMIZERS[settings.optimizer].plain:  # the bound holds for no other
        stops, _ = _round_stops("learning_rate")
        share = float(np.interp(log(safe_rate), np.log(stops), np.linspace(0, 1, len(stops))))
        mark = share, f"safe up to {brief(safe_rate, 2)} (all rows)"
    return _round_slider("learning_rate", settings.learning_rate, mark)


def iterations_slider(settings: Settings, epochs_per_step: float | None = None) -> Block:
    epochs = brief(settings.iterations * epochs_per_step) if epochs_per_step else None
    return _round_slider("iterations", settings.iterations) | {
        "after": epochs and f"= {epochs} epoch{'s' * (epochs != '1')}"
    }


def batch_size_slider(settings: Settings, training_rows: int) -> Block:
    sizes = sorted({size for power in range(31) for size in (2**power, 3 * 2**power) if size < training_rows})
    texts = [*(f"{count(size)} rows" if size > 1 else "1 row" for size in sizes), f"all {count(training_rows)} rows"]
    size = settings.batch_size or inf
    position = len(sizes) if size >= training_rows else _nearest(sizes, size)
    shown = None if size >= training_rows or size in sizes else f"{count(size)} rows"
    drawn = slider("batch_size", RULES["batch_size"].label, "batch_size", [*sizes, None], texts, position, shown)
    return typeable(drawn, min(size, training_rows))


def penalty_slider(settings: Settings) -> Block:
    stops, texts = _round_stops("l2")
    position = _nearest((0, *stops), settings.l2)
    shown = brief(settings.l2) if settings.l2 else None
    return typeable(slider("l2", RULES["l2"].label, "l2", (0, *stops), ("none", *texts), position, shown), settings.l2)


def seed_slider(settings: Settings) -> Block:
    seeds = range(_SEEDS + 1)
    position = min(settings.seed, _SEEDS)
    drawn = slider(
        "seed", RULES["seed"].label, "seed", list(seeds), list(map(str, seeds)), position, str(settings.seed)
    )
    return typeable(drawn, settings.seed)


def optimizer_select(settings: Settings) -> Block:
    options = [(name, optimizer.title) for name, optimizer in OPTIMIZERS.items()]
    return select("optimizer", RULES["optimizer"].label, options, settings.optimizer, "optimizer")


def start_controls(run: Run) -> Block:
    """Weights of the visitor's own, dragged or typed, stand in a box."""
    start, names = run.settings.start, run.data.encoder.term_names
    own = start not in START_NAMES
    options = [*((kind, name.capitalize()) for kind, name in START_NAMES.items()), (None, "Weights that I type")]
    choice = select("start_kind", "Start from", options, None if own else start, "start")
    if not own or isinstance(start, str):
        return group("column", choice)
    weights = dict(start)
    typed = entry("start_typed", "Weights", ", ".join(f"{weights.get(name, 0):.6g}" for name in names))
    order = text("faint small", f"For {first_few(map(shortened, names), 6)}, in the table's own units.")
    return group("column typed", choice, typed, order)


def threshold_slider(lead: str | None = None) -> Block:
    """It moves the picture with no server, and tells the server when it is let go. `lead` explains its value."""
    label = RULES["threshold"].label
    return {
        "kind": "threshold",
        "label": label,
        "about": None if lead else explanation(label, "threshold"),
        "lead": lead,
        "stops": THRESHOLD_VALUES,
        "texts": THRESHOLD_TEXTS,
    }


def transport(steps: Array, iterations: int | None = None) -> Block:
    """Play, step back and forward, and the Step scrubber."""
    last = f" of {count(iterations or steps[-1])}"
    return {
        "kind": "transport",
        "label": "Step",
        "stops": numbers(steps),
        "texts": words([f"{step:,}{last}" for step in steps.tolist()]),
        "buttons": {"play": "Play", "pause": "Pause", "back": "One step back", "forward": "One step forward"},
    }


def training_sliders(run: Run, safe_rate: float | None, hidden: Collection[str] = ()) -> dict[str, Block]:
    settings = run.settings
    sliders = {
        "learning_rate": learning_rate_slider(settings, safe_rate),
        "iterations": iterations_slider(settings, run.epochs_per_step),
        "batch_size": batch_size_slider(settings, len(run.data.train_rows)),
        "l2": penalty_slider(settings),
    }
    return {name: each for name, each in sliders.items() if name not in hidden}


def more_menu(run: Run) -> Block:
    settings, usual = run.settings, DEFAULTS.but(batch_size=default_batch_size(run.data))
    tucked_away = ("l2", "seed", "optimizer")
    changed = sum(getattr(settings, name) != getattr(usual, name) for name in tucked_away)
    return menu(
        f"More ({changed} set)" if changed else "More",
        start_controls(run),
        penalty_slider(settings),
        seed_slider(settings),
        optimizer_select(settings),
        button("Match my course", {"course": True}, "choice"),
        button("Reset the training settings", usual.but(start=lasting(settings.start)).only(TRAINING), "choice"),
    )
