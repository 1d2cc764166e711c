"""The controls for settings and for the playhead. Their ranges come from `logreg.settings`."""

from collections.abc import Sequence
from functools import cache
from math import inf, log

import numpy as np

from logreg.metrics.thresholds import THRESHOLDS, threshold_text
from logreg.model.run import Run, default_batch_size
from logreg.numerics.loss import Array
from logreg.numerics.optimizers import OPTIMIZERS
from logreg.numerics.round_numbers import ladder
from logreg.phrases import brief, count
from logreg.settings import DEFAULTS, RULES, START_NAMES, TRAINING, Settings, lasting, start_name
from logreg.stage.blocks import button, explanation, menu, select, slider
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


def _round_slider(name: str, value: float, mark: tuple[float, str] | None = None) -> Block:
    stops, texts = _round_stops(name)
    return slider(name, RULES[name].label, name, stops, texts, _nearest(stops, value), brief(value), mark)


def learning_rate_slider(settings: Settings, safe_rate: float | None = None) -> Block:
    mark = None
    if safe_rate and OPTIMIZERS[settings.optimizer].plain:  # the bound holds for no other
        stops, _ = _round_stops("learning_rate")
        share = float(np.interp(log(safe_rate), np.log(stops), np.linspace(0, 1, len(stops))))
        mark = share, f"safe up to {brief(safe_rate, 2)} (all rows)"
    return _round_slider("learning_rate", settings.learning_rate, mark)


def iterations_slider(settings: Settings) -> Block:
    return _round_slider("iterations", settings.iterations)


def batch_size_slider(settings: Settings, training_rows: int) -> Block:
    sizes = sorted({size for power in range(31) for size in (2**power, 3 * 2**power) if size < training_rows})
    texts = [*(f"{count(size)} rows" if size > 1 else "1 row" for size in sizes), f"all {count(training_rows)} rows"]
    size = settings.batch_size or inf
    position = len(sizes) if size >= training_rows else _nearest(sizes, size)
    shown = None if size >= training_rows or size in sizes else f"{count(size)} rows"
    return slider("batch_size", RULES["batch_size"].label, "batch_size", [*sizes, None], texts, position, shown)


def penalty_slider(settings: Settings) -> Block:
    stops, texts = _round_stops("l2")
    position = _nearest((0, *stops), settings.l2)
    shown = brief(settings.l2) if settings.l2 else None
    return slider("l2", RULES["l2"].label, "l2", (0, *stops), ("none", *texts), position, shown)


def seed_slider(settings: Settings) -> Block:
    seeds = range(_SEEDS + 1)
    position = min(settings.seed, _SEEDS)
    return slider("seed", RULES["seed"].label, "seed", list(seeds), list(map(str, seeds)), position, str(settings.seed))


def optimizer_select(settings: Settings) -> Block:
    options = [(name, optimizer.title) for name, optimizer in OPTIMIZERS.items()]
    return select("optimizer", RULES["optimizer"].label, options, settings.optimizer, "optimizer")


def start_select(settings: Settings) -> Block:
    own = [] if settings.start in START_NAMES else [(settings.start, start_name(settings.start))]
    options = [(start, name.capitalize()) for start, name in (*START_NAMES.items(), *own)]
    return select("start_kind", "Start from", options, settings.start, "start")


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
        "texts": words([f"{step:,}{last}" for step in steps.tolist()]),
        "buttons": {"play": "Play", "pause": "Pause", "back": "One step back", "forward": "One step forward"},
    }


def training_sliders(run: Run, safe_rate: float | None) -> dict[str, Block]:
    settings = run.settings
    return {
        "learning_rate": learning_rate_slider(settings, safe_rate),
        "iterations": iterations_slider(settings),
        "batch_size": batch_size_slider(settings, len(run.data.train_rows)),
        "l2": penalty_slider(settings),
    }


def more_menu(run: Run) -> Block:
    settings, usual = run.settings, DEFAULTS.but(batch_size=default_batch_size(run.data))
    tucked_away = ("l2", "seed", "optimizer")
    changed = sum(getattr(settings, name) != getattr(usual, name) for name in tucked_away)
    return menu(
        f"More ({changed} set)" if changed else "More",
        start_select(settings),
        penalty_slider(settings),
        seed_slider(settings),
        optimizer_select(settings),
        button("Reset the training settings", usual.but(start=lasting(settings.start)).only(TRAINING), "choice"),
    )
