"""The hill, with the current run, the one before it and the pinned ones."""

from logreg.model.run import Run
from logreg.phrases import listed, shortened
from logreg.screens.tune.comparison import Comparison
from logreg.stage.blocks import button, group, heading, menu, text
from logreg.stage.hill import Hill
from logreg.stage.panels.hill import hill_caption, hill_chart, hill_legend
from logreg.stage.picture import Ghost
from logreg.stage.scene import Block

_CORNERS = {"Top left": (-0.5, 0.5), "Top right": (0.5, 0.5), "Bottom left": (-0.5, -0.5), "Bottom right": (0.5, -0.5)}


def landscape_panel(hill: Hill, run: Run, first_frame: int, comparison: Comparison, before: Ghost | None) -> Block:
    """Only the whole ground takes a click: a place on a slice would also decide the weights that it does not show."""
    pinned = [entry for entry in comparison.entries if not entry.current]
    paths = {
        entry: path for entry in pinned if not entry.other_data and (path := hill.path_of(entry.trace)) is not None
    }
    left_out = [entry.name for entry in pinned if entry not in paths]
    if before and hill.path_of(before) is None:
        before = None
    others = [(path, entry.colour) for entry, path in paths.items()]
    [now] = (entry for entry in comparison.entries if entry.current)
    notes = [
        hill_caption(hill),
        "" if hill.is_slice else _directions(hill),
        f"Not drawn, being on other data or terms: {listed(left_out)}." if left_out else "",
    ]
    return group(
        "card landscape",
        heading("What ground does descent cross?", "tune_landscape", None if hill.is_slice else _start_menu()),
        hill_legend(
            hill,
            f"before ({before.label})" if before else None,
            *((f"line {entry.colour}", entry.name) for entry in ([*paths, now] if pinned else ())),
        ),
        hill_chart(
            hill,
            run,
            first_frame,
            before,
            others,
            None if hill.is_slice else "point",
            now.colour if pinned else "train",
        ),
        text("faint small", " ".join(filter(None, notes))),
    )


def _directions(hill: Hill) -> str:
    names = hill.encoder.term_names
    across, up = (
        f"the weight of {shortened(names[at])}" if at else "the intercept" for at in hill.basis.argmax(axis=0)
    )
    return f"Across is {across}, and up is {up}. Click anywhere to start from there."


def _start_menu() -> Block:
    """The keyboard's way to what a click does."""
    corners = (button(name, {"point": place}) for name, place in _CORNERS.items())
    return group("push", menu("Start in a corner", *corners))
