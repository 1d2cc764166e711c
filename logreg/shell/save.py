"""The offer of the HTML report. Pages are handed it, because the report is made of several screens."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from logreg.documents.report import ReportOptions, reporting
from logreg.numerics.resumable import Resumable
from logreg.stage.glossary import explain
from logreg.state import session
from logreg.state.results import Results
from logreg.state.widgets.download import download


def offer_report() -> None:
    report_options()
    download("Download the report", "report.html", report_of, primary=True)


def report_options() -> None:
    _option(st.text_input, "Title", "report_title", max_chars=200)
    _option(st.text_area, "A note for the reader", "report_note", max_chars=5000)
    _option(st.checkbox, "Include individual rows", "report_rows", help=explain("report_rows"))


def _option(widget: Callable[..., Any], label: str, name: str, **more: Any) -> None:
    work, change = session.work(), session.changing(lambda work, value: work.planned(**{name: value}))
    session.bound(widget, label, f"{name} {work.source.serial}", getattr(work.plan, name), change, **more)


def report_of(results: Results) -> Resumable[str] | None:
    """None until the run and the decision are there."""
    work, run, decision = results.work, results.finished_run(), results.decision()
    options = ReportOptions(work.plan.report_title.strip(), work.plan.report_note.strip(), work.plan.report_rows)
    return reporting(run, decision, work.source.name, options, work.view.pair) if run and decision else None
