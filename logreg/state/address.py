"""The page's address: what it holds, and how it is read back. Nothing from a visitor's own file goes into it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from logreg.data.dataset import Choices
from logreg.data.examples import EXAMPLES, FIRST_EXAMPLE, NOISE, SIZE, USUAL_NOISE
from logreg.errors import InputError
from logreg.metrics.thresholds import THRESHOLDS, threshold_position
from logreg.settings import DEFAULTS, RULES, Rule, Settings
from logreg.state.view import PRESENTABLE, View
from logreg.state.workspace import Workspace, example_source

Query = dict[str, list[str]]

OWN_FILE = "own"
_COLUMN_LISTS = ("positive", "features", "categorical", "numeric")
_WORDS = {"all": None, "on": True, "off": False}


def to_query(workspace: Workspace) -> Query:
    """Only what differs from the defaults, so that the address stays short."""
    source, settings, view = workspace.source, workspace.settings, workspace.view
    example = EXAMPLES.get(source.example or "")
    usual = DEFAULTS.but(**example.settings) if example else DEFAULTS
    values: dict[str, Any] = {"data": source.example or OWN_FILE}
    values |= {name: value for name in RULES if (value := getattr(settings, name)) != getattr(usual, name)}
    values |= {name: value for name, value in vars(view).items() if value != getattr(View(), name) and name != "pair"}
    if example:
        choices = workspace.data.choices
        if choices != workspace.first_choices:
            values |= {name: getattr(choices, name) or () for name in ("target", *_COLUMN_LISTS)}
            values |= {"cutoff": () if choices.cutoff is None else choices.cutoff}
        if (source.size, source.noise) != (example.size, USUAL_NOISE):
            values |= {"size": source.size, "noise": source.noise}
        values |= {"pair": view.pair or (), "start": tuple(f"{term}:{weight!r}" for term, weight in settings.start)}
    if values.get("presented") == ():
        values["presented"] = "none"
    query = {
        name: list(map(_written, value if isinstance(value, tuple) else [value])) for name, value in values.items()
    }
    query = {name: texts for name, texts in query.items() if texts}
    return {} if query == {"data": [FIRST_EXAMPLE]} else query


def from_query(query: Query) -> tuple[Workspace, list[str]]:
    """The workspace that an address describes, and the names in it whose values could not be used."""
    refused: list[str] = []

    def attempt(name: str, read: Callable[[list[str]], Any], otherwise: Any) -> Any:
        try:
            return read(query[name]) if query.get(name) else otherwise
        except ValueError:
            refused.append(name)
            return otherwise

    def single(name: str, rule: Rule, otherwise: Any) -> Any:
        return attempt(name, lambda texts: rule.check(_parsed(texts[-1])), otherwise)

    key = single("data", Rule("Data", options=(*EXAMPLES, OWN_FILE)), FIRST_EXAMPLE)
    key = FIRST_EXAMPLE if key == OWN_FILE else key
    source = example_source(key, single("size", SIZE, None), single("noise", NOISE, USUAL_NOISE))
    usual = DEFAULTS.but(**EXAMPLES[key].settings)
    workspace = Workspace(source, EXAMPLES[key].choices, usual)

    def choose(texts: list[str]) -> None:
        lists: dict[str, Any] = {name: tuple(query[name]) for name in _COLUMN_LISTS if query.get(name)}
        cutoff = attempt("cutoff", lambda texts: float(texts[-1]), None)
        workspace.choose(Choices(texts[-1], cutoff=cutoff, **lists))
        _raise_problem(workspace)

    def tune(name: str, value: Any) -> None:
        workspace.tune(**{name: value})
        _raise_problem(workspace)

    attempt("target", choose, None)
    for name in RULES:
        attempt(name, lambda texts, name=name: tune(name, _parsed(texts[-1])), None)  # type: ignore[misc]
    attempt("start", lambda texts: tune("start", [_term_and_weight(text) for text in texts]), None)

    workspace.tune(threshold=THRESHOLDS[threshold_position(workspace.settings.threshold)])
    workspace.show_pair(query.get("pair"))
    if query.get("pair") and not workspace.view.pair:
        refused.append("pair")
    switch = Rule("A switch", options=(True, False))
    shown = query.get("presented")
    workspace.view = replace(
        workspace.view,
        log_loss=single("log_loss", switch, False),
        presenting=single("presenting", switch, False),
        presented=tuple(name for name in PRESENTABLE if name in shown) if shown else View().presented,
    )
    return workspace, refused


def settings_for_own_file(query: Query, workspace: Workspace) -> Settings | None:
    """A link made on someone's own file carries only the settings, which then wait for the first upload."""
    return workspace.settings if query.get("data") == [OWN_FILE] else None


def _raise_problem(workspace: Workspace) -> None:
    problem, workspace.problem = workspace.problem, None
    if problem:
        workspace.choices = workspace.data.choices
        raise InputError(problem)


def _written(value: Any) -> str:
    return next(
        (word for word, meaning in _WORDS.items() if value is meaning),
        str(value).removesuffix(".0") if isinstance(value, float) else str(value),
    )


def _parsed(text: str) -> Any:
    try:
        return float(text)
    except ValueError:
        return _WORDS.get(text, text)


def _term_and_weight(text: str) -> tuple[str, float]:
    term, _, weight = text.rpartition(":")
    return term, float(weight)
