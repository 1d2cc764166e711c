"""A lesson as one HTML file that needs no server: its exhibits on a grid, and its words for every stage of progress."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from math import inf
from typing import Any

import numpy as np

from logreg.cache import Cache
from logreg.documents.offline import WorkingControls, finishing
from logreg.documents.page import page
from logreg.metrics.thresholds import THRESHOLDS
from logreg.numerics.resumable import Progress, Resumable, nested
from logreg.screens.learn.attempt import Attempt
from logreg.screens.learn.lesson import Exhibit, Lesson
from logreg.screens.learn.screen import lesson_scene, lesson_story
from logreg.settings import DEFAULTS, PREPARING, TRAINING
from logreg.stage.blocks import variants
from logreg.stage.scene import Block
from logreg.stage.store import Store, Values
from logreg.state.jobs import Jobs

_MOST_RUNS, _MOST_EXHIBITS = 130, 900  # where each exhibit has a run of its own, and where none has
_DRAWING_SHARE = 0.85  # of the progress
_FOOTER = "Saved from Logistic Regression Playground. Its pictures were worked out ahead, so controls move in steps."


def making_lesson_page(key: str, details: bool = False) -> Resumable[str]:
    """From its beginning, however far the visitor has got."""
    fresh, jobs, cache = Attempt(key), Jobs(), Cache()
    lesson = fresh.lesson
    opening = {"threshold": DEFAULTS.threshold, **lesson.start, "guess": None, "begun": False}
    first, _ = yield from finishing(jobs, lambda: fresh.exhibit(jobs, cache))
    axes = _axes(lesson, first)
    pitches = {name: _pitch(places) for name, places in lesson.saved_stops.items() if np.ndim(places) > 1}
    implied: dict[str, Values] = {name: {"begun": True} for name in (*axes, "guess")}
    implied["example"] = {**lesson.start, "begun": True}
    store = Store(tuple(axes), implied, tuple(pitches))
    stops: dict[str, dict[Any, str]] = {name: dict.fromkeys(values, "") for name, values in axes.items()}
    controls = WorkingControls(store, stops, pitches=pitches)
    story = _story(fresh, axes.get("example", [lesson.start.get("example")]))

    cells = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    for done, cell in enumerate(cells):
        attempt, progress = fresh.applied(cell), Progress(_DRAWING_SHARE * done / len(cells))
        exhibiting = finishing(jobs, partial(attempt.exhibit, jobs, cache, details=details))
        exhibit, picture = yield from nested(exhibiting, progress)
        for control in _choosers(exhibit.controls):
            stops[control["name"]][cell[control["name"]]] = (
                control.get("shown") or control["texts"][control["position"]]
            )
        met = {_met(goal): True for goal in lesson.goals if goal in exhibit.reached}
        store.add(cell, lesson_scene(attempt, exhibit, picture, story), met)
    packed = yield from nested(store.packing(opening, controls.kept), Progress(_DRAWING_SHARE))
    return page("web_page", title=lesson.title, store=packed, footer=[_FOOTER])


def _choosers(blocks: Iterable[Block | None]) -> Iterator[Block]:
    for block in filter(None, blocks):
        yield from [block] if block["kind"] in ("slider", "select") else _choosers(block.get("children", ()))


def _axes(lesson: Lesson, exhibit: Exhibit) -> dict[str, list[Any]]:
    """The values of each control: as many of its own stops as there is room for, its start, and those of the goals."""
    offered = {control["name"]: control["stops"] for control in _choosers(exhibit.controls)}
    if "threshold" in lesson.start:
        offered["threshold"] = THRESHOLDS.tolist()
    needed = [goal.changes for goal in lesson.goals.values()]
    stops: dict[str, Sequence[Any]] = (
        {name: [] for changes in needed for name in changes} | offered | dict(lesson.saved_stops)
    )
    room: float = _MOST_RUNS if stops.keys() & {*PREPARING, *TRAINING} else _MOST_EXHIBITS
    axes = {}
    for left, name in zip(range(len(stops), 0, -1), sorted(stops, key=lambda name: len(stops[name])), strict=True):
        stride = 1 if name in lesson.saved_stops else -int(-len(stops[name]) // room ** (1 / left))
        wanted = (each[name] for each in (lesson.start, *needed) if name in each)
        values = list(dict.fromkeys([*stops[name][:: stride or 1], *stops[name][-1:], *wanted]))
        axes[name] = values if name == "example" else sorted(values, key=lambda each: inf if each is None else each)
        room /= len(values)
    # The table and its preparation change most seldom.
    return dict(sorted(axes.items(), key=lambda axis: axis[0] not in ("example", *PREPARING)))


def _pitch(places: Sequence[Any]) -> list[float]:
    """How far apart a handle's places are, across and up."""
    return [float(np.diff(np.unique(each)).min()) if np.ptp(each) else 0 for each in np.array(places)[:, 0].T]


def _met(goal: str) -> str:
    return f"met {goal}"


def _story(fresh: Attempt, examples: Sequence[str | None]) -> Block:
    """The browser picks the words by the guess and the goals that are met."""
    lesson = fresh.lesson
    options = []
    progress = list(product((None, True), repeat=len(lesson.goals)))
    for example, guess, begun, flags in product(examples, (None, *lesson.guesses), (False, True), progress):
        reached = frozenset(goal for goal, flag in zip(lesson.goals, flags, strict=True) if flag)
        attempt = replace(fresh.applied({"example": example}), guess=guess, begun=begun, reached=reached)
        options.append(([example, guess, begun, *flags], _with_goals_spelt_out(lesson, lesson_story(attempt))))
    return variants(["example", "guess", "begun", *map(_met, lesson.goals)], options)


def _with_goals_spelt_out(lesson: Lesson, block: Block) -> Block:
    if goal := (block.get("changes") or {}).get("goal"):
        return block | {"changes": dict(lesson.goals[goal].changes)}
    if "children" in block:
        return block | {"children": [child and _with_goals_spelt_out(lesson, child) for child in block["children"]]}
    return block
