"""The only module that touches `st.session_state`: it joins a Streamlit session to its tab's Visit."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from threading import Thread
from typing import Any
from urllib.parse import parse_qs, urlencode

import streamlit as st

from logreg.settings import PREPARING
from logreg.state.address import is_bare, to_query
from logreg.state.keeping import Greeting, Keeper
from logreg.state.link import Query
from logreg.state.prefetch import Prefetches
from logreg.state.source import OWN_FILE
from logreg.state.streamlit_internals import ServerSession
from logreg.state.visit import Visit
from logreg.state.work import Work

_keeper = Keeper()
Thread(target=_keeper.tidy_for_ever, name="keeper", daemon=True).start()
_status_numbers, _widget_numbers = count(1), count(1)
_served: ContextVar[Visit | None] = ContextVar("served", default=None)


@dataclass
class _Bound:
    streamlit_key: str
    shown: object
    change: Callable[[Any], Any]
    edited: bool = False  # by the visitor, since it was last drawn
    on_page: bool = True


@dataclass
class Connection:
    """What the browser has been sent and has sent, in this load of the page."""

    visit: Visit
    secret: str
    travelled: int  # the browser's running total of redos less undos
    page: str = ""
    frame: Hashable = None  # as the shell last drew it
    views_on_page: set[str] = field(default_factory=set)
    answered: dict[str, str] = field(default_factory=dict)  # each stage's latest request
    widgets: dict[str, _Bound] = field(default_factory=dict)
    undrawn: set[str] = field(default_factory=set)  # widgets that have changed since they were last drawn
    to_save: dict[str, Work] = field(default_factory=dict)  # the work at each click on Save that awaits its file
    prefetches: Prefetches = field(default_factory=Prefetches)
    uploads: int = 0  # goes into the key of each uploader, which empties it


def has_begun() -> bool:
    return "connection" in st.session_state


def begin(hello: Mapping[str, Any]) -> None:
    """`hello` is from shell/tab.js."""
    query = parse_qs(hello["query"])
    greeting = Greeting(query, hello["secret"], hello["sameAddress"], hello["hadFile"])
    secret, visit = _keeper.welcome(ServerSession(), greeting)
    st.session_state["connection"] = Connection(visit, secret, hello["travelled"])


def connection() -> Connection:
    return st.session_state["connection"]


def visit() -> Visit:
    return _served.get() or connection().visit


@contextmanager
def serving(other: Visit) -> Iterator[None]:
    """Makes `visit` give this one, which may be a fork on a thread that has no session."""
    token = _served.set(other)
    try:
        yield
    finally:
        _served.reset(token)


def work() -> Work:
    return visit().work


def changing(change: Callable[..., Work]) -> Callable[..., Any]:
    """A callback that makes `change(work, *its arguments)` on the work as it is by then."""
    return lambda *given: visit().change(lambda work: change(work, *given))


def status() -> dict[str, Any]:
    """What the tab must know. It goes with every answer, numbered, because a fragment leaves the shell as it was."""
    now = connection()
    history = now.visit.history
    query = to_query(history.present) | open_views()
    return {
        "number": next(_status_numbers),
        "secret": now.secret,
        "query": urlencode(query, doseq=True),
        "isBare": is_bare(history.present, query),
        "details": history.present.view.details,
        "hasFile": history.present.on_table(OWN_FILE) is not None,
        "canUndo": bool(history.past),
        "canRedo": bool(history.future),
    }


def open_views() -> Query:
    """Which of this page's parts are open, as the address says it."""
    now = connection()
    return {name: [now.visit.views[name]] for name in sorted(now.views_on_page)}


def frame() -> Hashable:
    """All that the shell draws from."""
    now, refusal = work(), visit().refusal
    preparing = tuple(now.settings.only(PREPARING).values())
    banners = now.lent, bool(now.lent and visit().notes), refusal and refusal.message
    return (
        now.source.subject,
        now.source.is_blank,
        now.choices,
        preparing,
        now.view.presenting,
        now.view.details,
        banners,
    )


def redraw_if_stale() -> None:
    """For a fragment to call. Streamlit may also merge the change of a widget outside it into its run."""
    if connection().frame != frame() or connection().undrawn:
        st.rerun()


@contextmanager
def whole_run(page: str) -> Iterator[None]:
    """A run of the whole page, after which any widget that it did not draw is forgotten."""
    now = connection()
    if now.page not in ("", page):
        now.visit.notes.clear()
    now.page, now.frame = page, frame()
    now.views_on_page.clear()
    now.undrawn.clear()
    now.prefetches = Prefetches()
    for widget in now.widgets.values():
        widget.on_page = False
    yield
    now.widgets = {key: widget for key, widget in now.widgets.items() if widget.on_page}


def go_to(path: str, note: str) -> None:
    """Open another page, with a note above it."""
    connection().page = ""  # so that it does not count as leaving the note's page
    visit().notes = [note]
    st.switch_page(path)


def page_view(name: str, options: Sequence[str], former: Mapping[str, str] | None = None) -> str:
    """Which of a page's parts is open: as last set in `visit().views`, else the first.

    `former` gives the part that took the place of each that older links may name.
    """
    views = visit().views
    if former and views.get(name) in former:
        views[name] = former[views[name]]
    if views.setdefault(name, options[0]) not in options:
        views[name] = options[0]
        visit().note_refused(name)
    connection().views_on_page.add(name)
    return views[name]


def bound(
    widget: Callable[..., Any], label: str, key: str, value: Any, change: Callable[[Any], Any], **more: Any
) -> Any:
    """A widget that shows `value` and reports to `change`, so that the value lives with us and not in Streamlit."""
    now = connection()
    before = now.widgets.get(key)
    streamlit_key = before.streamlit_key if before else key
    if before and before.shown != value and not before.edited:
        # A request already on its way carries the old value, which would undo this change. So it becomes a new widget.
        streamlit_key = f"{key} {next(_widget_numbers)}"
    # Writing the same value again would undo an edit that is still on its way from the browser.
    if not before or before.shown != value or streamlit_key not in st.session_state:
        st.session_state[streamlit_key] = value
    now.widgets[key] = _Bound(streamlit_key, value, change)
    now.undrawn.discard(key)
    # Streamlit keeps the callbacks of widgets that are long gone, so this one must hold no table.
    return widget(
        label, key=streamlit_key, on_change=_report, args=(key,), **(_starting_at(widget, value, more) | more)
    )


def _report(key: str) -> None:
    # A request sent just as a widget is replaced still carries its value, which Streamlit takes for a change.
    widget = connection().widgets.get(key)
    if widget and (value := st.session_state.get(widget.streamlit_key, widget.shown)) != widget.shown:
        widget.shown, widget.edited = value, True
        connection().undrawn.add(key)
        widget.change(value)


def _starting_at(widget: Callable[..., Any], value: Any, more: dict[str, Any]) -> dict[str, Any]:
    """A widget that the browser loads late misses the written value, and would send its own default as a change."""
    if isinstance(widget, partial):  # it has been given its own start, such as None for a box that may be empty
        return {}
    if widget.__name__ in ("selectbox", "radio"):
        options = list(more["options"])
        return {"index": options.index(value)} if value in options else {}
    return {"default" if widget.__name__ in ("multiselect", "segmented_control") else "value": value}


def widget_value(key: str) -> Any:
    return st.session_state.get(key)
