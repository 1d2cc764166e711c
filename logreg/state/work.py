"""A visitor's work, as one immutable value. A change gives a new value, or raises InputError and gives nothing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, TypeVar

from logreg.cache import cached_property
from logreg.data.choices import Choices
from logreg.data.dataset import Dataset, build_dataset
from logreg.data.drawing import Drawing
from logreg.data.examples import EXAMPLES
from logreg.model.start import starting_weights
from logreg.settings import DEFAULTS, Settings, lasting
from logreg.state.pins import MOST_PINS, Pin, Recipe
from logreg.state.plan import Plan
from logreg.state.source import DRAWN, Source, StoredFile, drawn_source, example_source
from logreg.state.view import View

SETTINGS = tuple(each.name for each in fields(Settings))
_QUESTION = ("target", "positive", "negative", "cutoff", "class_names", "confirmed")
_NEW_RUN: dict[str, Any] = {"before": None, "from_start": False, "use_exact": False}


@dataclass(frozen=True)
class Part:
    """What one screen keeps in the work: a frozen subclass, with a default for every field."""

    outlives_table: ClassVar[bool] = False
    naming_columns: ClassVar[tuple[str, ...]] = ()  # the fields that must follow when a column is renamed


SomePart = TypeVar("SomePart", bound=Part)


@dataclass(frozen=True, eq=False)
class Hosted:
    """A file in the host's folder, and the work that it opens as."""

    name: str
    work: "Work"


@dataclass(frozen=True)
class Work:
    source: Source
    choices: Choices  # with every guess filled in
    settings: Settings
    guess: Choices  # those that the table opened with
    earlier_choices: tuple[Choices, ...] = ()  # the last for each other target, newest first
    dropped: frozenset[str] = frozenset()  # columns that stay out until they are chosen again
    view: View = View()
    before: Recipe | None = None  # the run that is drawn in grey
    from_start: bool = False  # the picture opens on step 0, because the start is what there is to see
    lent: tuple[tuple[str, Any], ...] = ()  # the visitor's own value of each setting that a lesson has changed
    use_exact: bool = False  # Decide and Model take the exact solution instead of the run
    pins: tuple[Pin, ...] = ()  # oldest first
    plan: Plan = Plan()
    awaits_file: bool = False  # the settings came in a link, for the first file that the visitor brings
    hosted: Hosted | None = None  # what it began as, if the host offers that
    parts: tuple[Part, ...] = ()
    shelf: tuple["Work", ...] = ()  # the work on each other table that has been open

    @classmethod
    def begun(cls, source: Source, choices: Choices, settings: Settings) -> "Work":
        data = build_dataset(source.table, choices, settings)
        return cls(source, data.choices, settings, data.choices)._holding(data)

    @classmethod
    def of_example(cls, key: str, *shape: Any) -> "Work":
        example = EXAMPLES[key]
        return cls.begun(example_source(key, *shape), example.choices, usual_settings(key))

    @classmethod
    def of_drawing(cls, drawing: Drawing) -> "Work":
        return cls.begun(drawn_source(drawing), drawing.choices, usual_settings(DRAWN))

    @property
    def key(self) -> str:
        """Its name in the address and under Table."""
        return self.hosted.name if self.hosted else self.source.key

    @cached_property
    def data(self) -> Dataset:
        """It follows from the fields and is not one, so `replace` gives an equal work that takes little memory."""
        return build_dataset(self.source.table, self.choices, self.settings)

    def but(self, **changes: Any) -> "Work":
        """With other fields, once it is known that they can be trained on."""
        work = replace(self, **changes)
        if (work.source, work.choices) == (self.source, self.choices):
            data = self.data.with_settings(work.settings)
        else:
            data = build_dataset(work.source.table, work.choices, work.settings)
        if data is not vars(self).get("data") or work.settings.start != self.settings.start:
            starting_weights(data, work.settings)
        return replace(work, choices=data.choices)._holding(data)

    def becoming(self, other: "Work") -> "Work":
        """The other work, on this one's dataset if that suits it."""
        return self.but(**{each.name: getattr(other, each.name) for each in fields(other)})

    def _holding(self, data: Dataset) -> "Work":
        vars(self)["data"] = data
        return self

    def tuned(self, **changes: Any) -> "Work":
        """Change any settings. Another degree clears starting weights, whose terms may be gone."""
        lent = self.lent
        if changes.get("degree", self.settings.degree) != self.settings.degree:
            changes.setdefault("start", lasting(self.settings.start))
            lent = lent if "degree" in dict(lent) else _without_start(lent)
        settings = self.settings.but(**changes)
        same_run = settings.of_the_run == self.settings.of_the_run
        return self.but(settings=settings, lent=lent, **({} if same_run else _NEW_RUN))

    def started(self, start: Any) -> "Work":
        """From another start, which is put on show."""
        return self.tuned(start=start).but(from_start=True)

    def borrowed(self, **changes: Any) -> "Work":
        """Change settings for a lesson, and keep the visitor's own to put back."""
        tuned = self.tuned(**changes)
        names = {name for name in changes if getattr(tuned.settings, name) != getattr(self.settings, name)}
        names |= {"start"} if "degree" in names else set()  # a start is in the terms of its degree
        own = self.settings.only(tuple(sorted(names))) | dict(self.lent)
        return tuned.but(lent=tuple(own.items()))

    def put_back(self) -> "Work":
        return self.tuned(**dict(self.lent)).but(lent=())

    def compared_with(self, earlier: "Work") -> "Work":
        """With the earlier run in grey, if that answers the same question. If it is this run, with its grey one."""
        if self._question != earlier._question or self.source.is_blank or earlier.source.is_blank:
            return self
        return self.but(before=earlier.before if earlier.recipe == self.recipe else earlier.recipe)

    @property
    def _question(self) -> tuple[Any, ...]:
        """With its wording, because a change of words alone gives no other run."""
        source = self.source
        return source.key, source.file, source.table.names, *(getattr(self.choices, name) for name in _QUESTION)

    def chosen(self, choices: Choices, source: Source | None = None) -> "Work":
        """Other columns, or with `source` the same table in another form. Starting weights go, as terms may have."""
        if choices == self.choices and not source:
            return self
        return self.but(
            source=source or self.source,
            choices=choices,
            settings=self.settings.but(start=lasting(self.settings.start)),
            lent=_without_start(self.lent),
            view=replace(self.view, pair=None),
            **_NEW_RUN,
        )

    def using(self, features: Sequence[str]) -> "Work":
        return self.chosen(self.choices.but(features=tuple(features))).but(dropped=self.dropping_all_but(features))

    def dropping_all_but(self, features: Sequence[str] | None) -> frozenset[str]:
        return self.dropped.union(self.choices.features or ()).difference(features) if features else self.dropped

    @property
    def recipe(self) -> Recipe:
        """Equal for equal runs: the threshold is no part of it, and a batch of all rows has one spelling."""
        size = self.settings.batch_size
        batch = size if size and size < len(self.data.train_rows) else None
        return Recipe(self.source, self.choices, self.settings.but(batch_size=batch, threshold=DEFAULTS.threshold))

    @property
    def pin_number(self) -> int | None:
        """That of the current run, if it is pinned."""
        recipe = self.recipe
        return next((pin.number for pin in self.pins if pin.recipe == recipe), None)

    def pinned(self) -> "Work":
        """With the current run pinned, in the place of the oldest if there is no other."""
        if self.pin_number:
            return self
        pins = self.pins[len(self.pins) == MOST_PINS :]
        number = min(set(range(1, MOST_PINS + 1)) - {pin.number for pin in pins})
        return self.but(pins=(*pins, Pin(number, self.recipe)))

    def unpinned(self, number: int) -> "Work":
        return self.but(pins=tuple(pin for pin in self.pins if pin.number != number))

    def loaded(self, recipe: Recipe) -> "Work":
        """With a pinned run as the current one."""
        settings = recipe.settings.but(threshold=self.settings.threshold)
        view = self.view if recipe.choices == self.choices else replace(self.view, pair=None)
        return self.but(source=recipe.source, choices=recipe.choices, settings=settings, view=view, lent=(), **_NEW_RUN)

    def planned(self, **changes: Any) -> "Work":
        return self.but(plan=replace(self.plan, **changes))

    def part(self, kind: type[SomePart]) -> SomePart:
        return next((part for part in self.parts if isinstance(part, kind)), kind())

    def with_part(self, kind: type[Part], **changes: Any) -> "Work":
        """With other fields in one screen's part."""
        parts = [*(part for part in self.parts if not isinstance(part, kind)), replace(self.part(kind), **changes)]
        return self.but(parts=in_order([part for part in parts if part != type(part)()]))

    def on_table(self, key: str) -> "Work | None":
        """The work on an example or on the visitor's own file, whether it is open or on the shelf."""
        return next((work for work in (self, *self.shelf) if work.key == key), None)

    def opened(self, other: "Work") -> "Work":
        """Turn to the work on another table. This one goes on the shelf."""
        aside = replace(self, shelf=(), parts=tuple(part for part in self.parts if not part.outlives_table))
        earlier = (aside, *self.shelf)
        shelf = tuple(work for work in earlier if not (other.key == work.key and other.source.replaces(work.source)))
        parts = [part for part in self.parts if part.outlives_table]
        parts += [part for part in other.parts if not part.outlives_table]
        return other.but(shelf=shelf, parts=in_order(parts))

    def turned_to(self, other: "Work") -> "Work":
        """As `opened`, for a choice of table, which leaves Details as it is."""
        return self.opened(other.but(view=replace(other.view, details=self.view.details)))

    def holdings(self) -> Iterator[Source | StoredFile]:
        """The tables and files that it keeps in memory."""
        for work in (self, *self.shelf):
            yield work.source
            yield from (recipe.source for recipe in (work.before, *(pin.recipe for pin in work.pins)) if recipe)
            yield from (held for part in work.parts for held in vars(part).values() if isinstance(held, StoredFile))


def usual_settings(key: str) -> Settings:
    """Those that a table opens with. A drawing learns from every dot, so that each one that is moved counts."""
    if key == DRAWN:
        return DEFAULTS.but(test_share=0, batch_size=None)
    return DEFAULTS.but(**EXAMPLES[key].settings) if key in EXAMPLES else DEFAULTS


def settings_in(changes: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in changes.items() if name in SETTINGS}


def _without_start(lent: tuple[tuple[str, Any], ...]) -> tuple[tuple[str, Any], ...]:
    return tuple((name, lasting(value) if name == "start" else value) for name, value in lent)


def in_order(parts: list[Part]) -> tuple[Part, ...]:
    """So that equal work compares equal."""
    return tuple(sorted(parts, key=lambda part: repr(type(part))))
