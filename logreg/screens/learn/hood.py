"""Under the hood: two views of the visitor's own run, whose controls borrow its settings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from logreg.phrases import shortened
from logreg.screens.learn.by_hand import by_hand_scene, first_steps
from logreg.screens.learn.my_data import BLANK
from logreg.screens.learn.textbook import replaying, textbook_scene
from logreg.stage.blocks import button, group, page_link, tabs, text
from logreg.stage.scene import Block, Scene
from logreg.state.results import Results
from logreg.state.work import Work, settings_in

HOOD_VIEWS = {"step": "One step", "nan": "NaN at home?"}


def hood_scene(results: Results, view: str) -> Scene:
    """Its tabs send `hood`."""
    work = results.work
    if work.source.is_blank:
        said = text("", f"{BLANK} before there is a run to look into.")
        scene = Scene(group("verdict", group("row", said, page_link("Go on drawing", "Playground"))))
    else:
        scene = _by_hand(results) if view == "step" else _textbook(results)
    top = group("row hood", tabs("hood", list(HOOD_VIEWS.items()), view), *_borrowing_note(work))
    return replace(scene, root=group("", top, scene.root), subject=f"{view} {work.source.serial}", opens_at_top=True)


def borrow(work: Work, changes: Mapping[str, Any]) -> Work:
    return work.put_back() if changes.get("put_back") else work.borrowed(**settings_in(changes))


def _borrowing_note(work: Work) -> list[Block]:
    if work.source.is_blank:
        return []
    return [
        text("faint small", f"These controls change your own run, on {shortened(work.source.name)}."),
        page_link("Choose a table or columns", "Playground"),
        button("Put my settings back", {"put_back": True} if work.lent else None, "small offer push"),
    ]


def _by_hand(results: Results) -> Scene:
    run = results.run()
    job = results.job("first steps", (run.settings, run.overflowed), lambda: first_steps(run), "Stepping")
    return by_hand_scene(run, job.result)


def _textbook(results: Results) -> Scene:
    run = results.run()
    job = results.job("textbook", run, lambda: replaying(run), "Checking") if run.finished else None
    return textbook_scene(run, job.result if job else None, job.share if job else 0)
