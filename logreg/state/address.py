"""The page's address: what it holds, and how it is read back. Nothing from a visitor's own file goes into it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from logreg.data.drawing import Drawing
from logreg.data.examples import EXAMPLES, FIRST_EXAMPLE, NOISE, SHARE, SIZE, USUAL_NOISE
from logreg.metrics.thresholds import THRESHOLDS, threshold_position
from logreg.settings import BAD_GUESS, PREPARING, RULES, START_NAMES, TRAINING, Rule, Settings, lasting
from logreg.stage.axes import STEP_AXES
from logreg.state.choices_link import choices_query, with_names_and_columns
from logreg.state.drawing_link import drawing_from, drawing_query, fits_a_link
from logreg.state.host_folder import hosted_names, hosted_work, is_table_name
from logreg.state.hosted_link import table_query, with_linked_table
from logreg.state.link import NOTHING, Link, Query, parsed, written
from logreg.state.source import DRAWN, OWN_FILE, Source
from logreg.state.view import HIDEABLE, PRESENTABLE, View
from logreg.state.work import SETTINGS, Work, usual_settings

_BEFORE = "before."  # leads the name of each setting in which the grey run differs
_NO_START = "zero"
_SWITCH = Rule("A switch", options=(True, False))
_STEP = Rule("The step", 0, RULES["iterations"].high, whole=True)  # the browser alone acts on it, and writes it


def to_query(work: Work) -> Query:
    """Only what differs from the defaults, so that the address stays short."""
    source, view = work.source, work.view
    offered = work.hosted.work if work.hosted else None
    public = bool(offered or source.example or (source.drawing and fits_a_link(source.drawing)))
    as_offered = offered and (offered.source, offered.choices) == (source, work.choices)
    usual, usual_view = (offered.settings, offered.view) if offered else (usual_settings(source.key), View())
    if offered and not as_offered:  # reading other columns clears the weights
        usual = usual.but(start=lasting(usual.start))
    values: dict[str, Any] = {"data": OWN_FILE if work.awaits_file else work.key}
    values |= _differences(work.settings, usual, public)
    if work.before and (work.before.source, work.before.choices) == (source, work.choices):
        differences = _differences(work.before.settings, work.recipe.settings, public)
        values |= {_BEFORE + name: value for name, value in differences.items()}
    for name, value in vars(view).items():
        if value != getattr(usual_view, name) and (public or name != "pair"):
            values[name] = NOTHING if value in ((), None) else value
    if work.use_exact != bool(offered and offered.use_exact):
        values["exact"] = work.use_exact
    if public:
        values |= table_query(work, offered) if offered else _table_query(source)
        if not as_offered:
            values |= choices_query(work, whole=bool(offered) or work.choices != work.guess)
    query = {name: list(map(written, value if isinstance(value, tuple) else [value])) for name, value in values.items()}
    return {name: texts for name, texts in query.items() if texts}


def _table_query(source: Source) -> dict[str, Any]:
    values = drawing_query(source.drawing) if source.drawing else {}
    values |= {"names": tuple(map(":".join, source.table.names))}
    example = EXAMPLES.get(source.key)
    if example and tuple(source.shape.values()) != (example.size, USUAL_NOISE, example.share):
        values |= {"size": source.size, "noise": source.noise, "share": source.share or ()}
    return values


def is_bare(work: Work, query: Query) -> bool:
    """Whether an address with no query gives the same as this one."""
    return work.from_start and query == {"data": [FIRST_EXAMPLE], "start": [BAD_GUESS]}


def from_query(query: Query, earlier: Work | None = None) -> tuple[Work, list[str]]:
    """The work that an address describes, and the names in it whose values could not be used.

    An InputError if it names a file of the host's that cannot be opened.

    From `earlier` work in the same tab come the visitor's own file, and what no address holds, such as pins.
    """
    if not query:
        return from_query({"start": [BAD_GUESS]}, earlier)[0].but(from_start=True), []
    link = Link(query)
    if is_table_name(name := query.get("data", [""])[-1]):  # without that table, the rest has no meaning
        hosted_work(name)
    key = link.single("data", Rule("Data", options=(*EXAMPLES, DRAWN, OWN_FILE, *hosted_names())), FIRST_EXAMPLE)
    unnamed = key == OWN_FILE or (key == DRAWN and "dots" not in query)  # the address cannot give this table
    if unnamed and earlier and (own := earlier.on_table(key)):
        work = own.tuned(**usual_settings(key).only(SETTINGS)).but(view=View(), before=None, from_start=False, lent=())
    elif key not in (*EXAMPLES, DRAWN, OWN_FILE):
        work = with_names_and_columns(_hosted(link, key, earlier), link)
    else:
        work = _drawing(link) if key == DRAWN else _example(link, FIRST_EXAMPLE if key == OWN_FILE else key, earlier)
        work = with_names_and_columns(work.but(awaits_file=key == OWN_FILE), link)
    work = _with_settings(work, link, "", SETTINGS)
    work = work.tuned(threshold=THRESHOLDS[threshold_position(work.settings.threshold)])
    work = work.compared_with(_with_settings(work, link, _BEFORE, PREPARING + TRAINING))
    link.single("step", _STEP, None)
    return _with_view(work, link), link.refused


def _differences(settings: Settings, usual: Settings, with_start: bool) -> dict[str, Any]:
    """Starting weights name columns, so they are left out for a visitor's own file."""
    values = {name: value for name in SETTINGS if (value := getattr(settings, name)) != getattr(usual, name)}
    start = settings.start if with_start else lasting(settings.start)
    values.pop("start", None)
    # Reading another degree clears the weights, so then they must be given even if they are the same.
    if start != (usual.start if with_start else lasting(usual.start)) or ("degree" in values and start):
        weights = start if isinstance(start, str) else tuple(f"{term}:{weight!r}" for term, weight in start)
        values["start"] = weights or _NO_START
    return values


def _drawing(link: Link) -> Work:
    return link.attempt("dots", lambda _: Work.of_drawing(drawing_from(link.query)), None) or Work.of_drawing(Drawing())


def _example(link: Link, key: str, earlier: Work | None) -> Work:
    size, noise = link.single("size", SIZE, None), link.single("noise", NOISE, USUAL_NOISE)
    work = Work.of_example(key, size, noise, link.single("share", SHARE, None))
    if not earlier or not (kept := earlier.on_table(key)):
        return work
    same = kept.source.shape == work.source.shape and not kept.source.table.names
    return work.but(source=(kept if same else work).source, pins=kept.pins, plan=kept.plan, parts=kept.parts)


def _hosted(link: Link, name: str, earlier: Work | None) -> Work:
    work = hosted_work(name)
    if earlier and (kept := earlier.on_table(name)) and kept.hosted is work.hosted:
        work = work.but(pins=kept.pins, plan=kept.plan, parts=kept.parts)
    return link.attempt("data", lambda _: with_linked_table(work, link.query), work)


def _with_settings(work: Work, link: Link, prefix: str, names: tuple[str, ...]) -> Work:
    def tuning(work: Work, name: str) -> Callable[[list[str]], Work]:
        return lambda texts: work.tuned(**{name: _start(texts) if name == "start" else parsed(texts[-1])})

    for name in names:
        work = link.attempt(prefix + name, tuning(work, name), work)
    return work


def _with_view(work: Work, link: Link) -> Work:
    usual = work.hosted.work.view if work.hosted else View()

    def listed(name: str, known: Iterable[str]) -> tuple[str, ...]:
        return tuple(each for each in known if each in link.query.get(name, getattr(usual, name)))

    view = replace(
        usual.applied({"pair": link.query.get("pair", usual.pair)}, work.data.features),
        step_axis=link.single("step_axis", Rule("The step axis", options=STEP_AXES), usual.step_axis),
        hidden=listed("hidden", HIDEABLE),
        presented=listed("presented", PRESENTABLE),
        **{name: link.single(name, _SWITCH, value) for name, value in vars(usual).items() if isinstance(value, bool)},
    )
    if link.query.get("pair", [NOTHING]) != [NOTHING] and not view.pair:
        link.refused.append("pair")
    if work.hosted and "verdict" in view.hidden and work.before is work.hosted.work.before:
        work = work.but(before=None)  # as in `as_shared`
    return work.but(
        view=view, use_exact=link.single("exact", _SWITCH, bool(work.hosted and work.hosted.work.use_exact))
    )


def _start(texts: list[str]) -> str | list[tuple[str, float]]:
    if texts[-1] in START_NAMES:
        return texts[-1]
    pairs = (text.rpartition(":") for text in texts if text != _NO_START)
    return [(term, float(weight)) for term, _, weight in pairs]
