"""The built-in tables, each with its question and good starting columns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd

from logreg.data import generators
from logreg.data.choices import Choices
from logreg.data.reading import read_table
from logreg.data.table import Table
from logreg.settings import Rule

SIZE = Rule("Rows", 50, 5000, whole=True)
NOISE = Rule("Noise", 0, 1)
USUAL_NOISE = 0.3
SHARE = Rule("Share of yes", 0.005, 0.5)


@dataclass(frozen=True)
class Example:
    title: str
    question: str
    choices: Choices
    credit: str = "Generated, not real data."
    generate: Callable[..., pd.DataFrame] | None = None
    size: int = 400
    share: float | None = None  # of yes, where that can be chosen
    settings: Mapping[str, Any] = field(default_factory=dict)  # where it starts from other than the defaults


EXAMPLES = {
    "tumours": Example(
        "Tumours",
        "Is this tumour malignant?",
        Choices("Diagnosis", ("malignant",), ("Radius", "Texture")),
        "Wolberg, Mangasarian and Street, UCI (CC BY 4.0).",
    ),
    "spam": Example(
        "Spam",
        "Is this email spam?",
        Choices("Email", ("spam",)),
        "Hopkins, Reeber, Forman and Suermondt, UCI Spambase (CC BY 4.0).",
    ),
    "penguins": Example(
        "Penguins",
        "Is this penguin male?",
        Choices("Sex", ("male",), ("Bill depth (mm)", "Body mass (g)")),
        "Gorman and Palmer Station LTER; Horst and Hill (CC0).",
    ),
    "clouds": Example(
        "Two clouds",
        "Which cloud is this dot from?",
        Choices("Group", ("east",)),
        generate=generators.clouds,
    ),
    "ring": Example(
        "Ring",
        "Is this dot in the centre?",
        Choices("Group", ("centre",)),
        generate=generators.ring,
        settings={"degree": 2},
    ),
    "moons": Example(
        "Moons",
        "Which moon is this dot from?",
        Choices("Group", ("upper",)),
        generate=generators.moons,
        settings={"degree": 3, "learning_rate": 2, "iterations": 3000, "batch_size": None},
    ),
    "xor": Example(
        "XOR",
        "Do this dot's two signs match?",
        Choices("Group", ("matching",)),
        generate=generators.xor,
        settings={"degree": 2},
    ),
    "rare": Example(
        "Rare event",
        "Is this machine faulty?",
        Choices("Machine", ("faulty",)),
        generate=generators.rare_event,
        size=2000,
        share=0.025,
    ),
    "hours": Example(
        "Hours studied",
        "Will this student pass?",
        Choices("Exam", ("passed",)),
        generate=generators.hours_studied,
        size=200,
    ),
}
FIRST_EXAMPLE = "tumours"


def example_table(key: str, size: int | None = None, noise: float = USUAL_NOISE, share: float | None = None) -> Table:
    """Size and noise apply to generated examples alone, and the share of yes to the rare event."""
    example = EXAMPLES[Rule("The example", options=tuple(EXAMPLES)).check(key)]
    if example.generate is None:
        raw = (files("logreg.data") / "bundled" / f"{key}.csv").read_bytes()
        return replace(read_table(raw, encoding="utf-8"), built_in=True)  # the detector is slow to start
    more = [SHARE.check(share or example.share)] if example.share else []
    frame = example.generate(SIZE.check(size or example.size), NOISE.check(noise), np.random.default_rng(1), *more)
    return Table(frame, built_in=True)
